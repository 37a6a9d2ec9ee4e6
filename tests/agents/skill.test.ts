import assert from 'node:assert/strict';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ADVICE } from '../../helpers/base/error-codes.ts';
import { shellCommand } from '../../helpers/base/shell.ts';
import { findCommand, SEER as TABLE } from '../../helpers/frontends/cli/table.ts';
import { eventually, expectError, expectExit, ROOT, run, SEER, seer, tempDir } from '../support/cli.ts';
import { PYTHON } from '../support/desktop.ts';
import { barePath } from './home.ts';

const SKILL = join(ROOT, 'skills/seer');
const PAGES = ['SKILL.md', 'references/checks.md', 'references/media.md'];
const page = (name) => readFileSync(join(SKILL, name), 'utf8');
const json = (name) => JSON.parse(readFileSync(join(ROOT, name), 'utf8'));
const commandsOn = (name) =>
  [...page(name).matchAll(/```sh\n(.*?)```/gs)]
    .flatMap(([, block]) => block.split('\n').map((line) => line.trim()))
    .filter(Boolean);

function copyOfSkill(root = tempDir()) {
  cpSync(SKILL, join(root, 'skills/seer'), { recursive: true });
  return join(root, 'skills/seer/scripts/seer');
}

test('the loop that the skill shows works on an app with a menu and a dialog', async (t) => {
  const cwd = tempDir();
  writeFileSync(
    join(cwd, 'app.py'),
    readFileSync(join(ROOT, 'tests/apps/diary_gtk.py'), 'utf8').replace("'diary'", "'my-app'"),
  );
  writeFileSync(join(cwd, 'my-app'), `#!/bin/sh\nexec ${PYTHON} app.py 3\n`, { mode: 0o755 });
  const sh = (line) => run('sh', ['-c', line], { cwd, env: { PATH: `${join(SKILL, 'scripts')}:${process.env.PATH}` } });
  t.after(() => sh('seer run --stop'));
  expectExit(await sh(/`(seer run --detach .*?)`/.exec(page('SKILL.md'))[1]), 0);
  const [diff, look, act, prove, audit, , match, check] = commandsOn('SKILL.md');
  assert.match((await sh(prove)).stdout, /^pass: "Ready"/);
  assert.match((await sh(`${look} --out design.png`)).stdout, /@\d+ menu item "Edit"/);
  assert.match((await sh(match)).stdout, /^pass/);
  assert.match((await sh(act)).stdout, /"Ready" now reads "Autosave on"/);
  assert.match((await sh(audit)).stdout, /^pass: The audit found/);
  assert.match((await sh(check)).stdout, /^needs_baseline prefs: [\s\S]*next: .*seer approve prefs/);
  // Exploring twice is for the diff's own tests. Here the line gets as far as git.
  assert.match((await sh(diff)).stdout, /^error.*base_unavailable|^error.*not a git repository/);
});

test('every command that its references show runs against a real app', async (t) => {
  const cwd = tempDir();
  const writeApp = (enabled) => {
    const rows = [
      [{ type: 'entry', id: 'name' }],
      [{ type: 'label', text: 'Ready' }],
      [{ type: 'label', text: 'Synced at 12:00' }],
      [{ type: 'button', text: 'Save', enabled }],
    ];
    const scene = JSON.stringify({ title: 'Settings', size: [320, 200], focus: 'name', rows });
    writeFileSync(
      join(cwd, 'my-app'),
      `#!/bin/sh\nexec ${shellCommand([PYTHON, join(cwd, 'my-app.py'), 'gtk3', scene])}\n`,
      { mode: 0o755 },
    );
  };
  writeFileSync(
    join(cwd, 'my-app.py'),
    readFileSync(join(ROOT, 'tests/apps/scene.py'), 'utf8').replace('"scene"', '"my-app"'),
  );
  const env = { PATH: `${join(SKILL, 'scripts')}:${process.env.PATH}` };
  const sh = (line) => run('sh', ['-c', line], { cwd, env });
  const [launch, rest] = ['seer check settings -- ./my-app', PAGES.slice(1).flatMap(commandsOn)];

  writeApp(true);
  expectExit(await sh(launch), 3);
  expectExit(await sh('seer approve settings'), 0);
  writeApp(false);
  const failed = expectExit(await sh(launch), 1);

  assert.ok(existsSync(failed.changes[0].crop));

  writeApp(true);
  t.after(() => sh('seer run --stop'));
  expectExit(await sh(/`(seer run --detach .*?)`/.exec(page('SKILL.md'))[1]), 0);
  env.ID = (await eventually(async () => (await sh('seer windows')).json.windows[0], 'the window')).window_id;
  env.RUN = failed.artifacts.bundle;
  for (const line of rest) {
    if (line.startsWith('seer compare')) cpSync(join(cwd, 'shot.png'), join(cwd, 'before.png'));
    const { code, stdout, stderr } = await sh(line);
    // A bare capture shows the caret or not, as it happens; only check deals with that.
    assert.ok(code === 0 || (code === 1 && line.startsWith('seer verify')), `${line}\n${stdout}\n${stderr}`);
  }
});

test('the commands, flags, codes and pages that its prose names exist', () => {
  const text = PAGES.map(page).join('\n');
  const flags = new Set(['help', 'page', ...TABLE.commands.flatMap((command) => Object.keys(command.flags))]);
  for (const [, flag] of text.matchAll(/[ `]--([a-z][a-z-]*)/g)) assert.ok(flags.has(flag), flag);
  for (const [, name] of text.matchAll(/`seer ([a-z][a-z-]*)/g)) assert.ok(findCommand(TABLE, [name]), name);
  for (const [, code] of text.matchAll(/^\| `([a-z]+_[a-z_]+)`[ ,]+[|`]/gm)) assert.ok(code in ADVICE, code);
  for (const [, link] of text.matchAll(/\]\((.*?)\)/g)) assert.ok(existsSync(join(SKILL, link)), link);
});

test("each of Seer 0.9's script names forwards its arguments", async () => {
  const rows = [...page('references/media.md').matchAll(/^\| `(\w+\.(?:sh|py))` +\| `seer ([a-z-]+)/gm)];
  assert.equal(rows.length, 12);
  for (const [, script, command] of rows) {
    const { stdout } = await run(join(SKILL, 'scripts', script), ['--help']);
    assert.ok(stdout.includes(`usage: seer ${command} `), script);
  }
  const compared = await run(PYTHON, [join(SKILL, 'scripts/compare_images.py'), 'a $b.png', 'c.png']);
  expectError(compared, 'image_not_found', /a \$b\.png/);
});

test('copied alone, it names the command that it needs, and then uses the Seer on PATH', async () => {
  const [launcher, bin] = [copyOfSkill(), barePath()];
  const env = { PATH: `${join(launcher, '..')}:${bin}` };
  expectError(await run(launcher, ['windows'], { env }), 'dependency_missing', /npm install && npm link/);
  assert.equal((await run(launcher, ['mcp'], { env })).stdout, '');

  symlinkSync(SEER, join(bin, 'seer'));
  // Installers that unpack a ZIP lose the permission to execute.
  chmodSync(launcher, 0o644);
  const { stdout } = await run('sh', [join(launcher, '../loop_compare.sh'), '--help'], { env });
  assert.equal(stdout, (await seer(['loop-compare', '--help'])).stdout);
});

test('copied alone, it passes over another program that is called seer', async () => {
  const [launcher, bin, other] = [copyOfSkill(), barePath(), tempDir()];
  writeFileSync(join(other, 'seer'), '#!/bin/sh\necho "SEER_RUNTIME is not a marker"\n', { mode: 0o755 });
  symlinkSync(SEER, join(bin, 'seer'));
  const { stdout } = await run(launcher, ['--version'], { env: { PATH: `${other}:${bin}` } });
  assert.equal(stdout, (await seer(['--version'])).stdout);
});

test('in an unbuilt clone, it names the command that builds that clone', async () => {
  const clone = join(tempDir(), 'a plugin');
  for (const part of ['scripts/seer', 'schemas']) cpSync(join(ROOT, part), join(clone, part), { recursive: true });
  const link = join(tempDir(), 'seer');
  symlinkSync(copyOfSkill(clone), link);
  const result = expectError(await run(link, ['doctor'], { env: { PATH: barePath() } }), 'dependency_missing');
  assert.ok(result.recovery.next_action.includes(`'${clone}'`));
});

test("the plugin's server and its seen command work from the plugin's folder alone, through the Seer on PATH", async () => {
  const [plugin, bin] = [join(tempDir(), 'a plugin'), barePath()];
  cpSync(join(ROOT, json('.claude-plugin/marketplace.json').plugins[0].source), plugin, { recursive: true });
  // Claude Code would install every package that it lists, those for development too.
  assert.ok(!readdirSync(plugin).includes('package.json'));
  const { command, args } = json('skills/.claude-plugin/plugin.json').mcpServers.seer;
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'seer_help' } };
  const options = { env: { PATH: bin }, input: `${JSON.stringify(call)}\n` };
  const words = args.map((word) => word.replace(/\$\{CLAUDE_PLUGIN_ROOT\}/, plugin));
  const seen = join(plugin, 'seen/scripts/seen');
  for (const { stderr } of [await run(command, words, options), await run(seen, ['--help'], options)])
    assert.ok(stderr.includes('npm install && npm link'), stderr);

  for (const name of ['seer', 'seen']) symlinkSync(SEER, join(bin, name));
  assert.deepEqual(Object.keys((await run(command, words, options)).json.result), ['content', 'isError']);
  assert.match((await run(seen, ['--help'], options)).stdout, /usage: seen /);
});

test('the seen skill finds the package around it, and copied alone names the command that it needs', async () => {
  const [copy, env] = [join(tempDir(), 'skills/seen'), { PATH: barePath() }];
  assert.match((await run(join(ROOT, 'skills/seen/scripts/seen'), ['--help'], { env })).stdout, /usage: seen /);
  cpSync(join(ROOT, 'skills/seen'), copy, { recursive: true });
  const alone = await run(join(copy, 'scripts/seen'), ['targets'], { env });
  assert.deepEqual([alone.code, /npm install && npm link/.test(alone.stderr)], [1, true]);
});

test('the front matter and the plugin manifests agree with the package', () => {
  const [, description] = /^---\nname: seer\ndescription: (.*)\n/.exec(page('SKILL.md'));
  // A colon and a space would end a plain YAML value.
  assert.ok(description.length <= 1024 && !description.includes(': '));
  const plugin = json('skills/.claude-plugin/plugin.json');
  assert.deepEqual(
    [plugin.name, plugin.version, plugin.skills],
    ['seer-skill', json('package.json').version, ['./seer', './seen']],
  );
  const { name, plugins } = json('.claude-plugin/marketplace.json');
  assert.deepEqual([name, plugins[0].name, plugins[0].source], ['seer', plugin.name, './skills']);
});
