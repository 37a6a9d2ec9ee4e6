import assert from 'node:assert/strict';
import { chmodSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import which from 'which';
import { expectExit, ROOT, run, SEER } from '../support/cli.ts';
import { newUser } from './home.ts';

const OTHER = { command: 'other', args: ['--x'], env: { KEY: 'secret' } };
const SEEN = { command: 'seen', args: ['mcp'] };

async function outcomes(user, tool, args, { code = 0, env } = {}) {
  return expectExit(await user.setup(tool, [...args, '--json'], env), code).steps.map((step) => step.outcome);
}

for (const [args, config, skills, seenSkills = skills] of [
  [['claude'], '~/.claude.json', '~/.claude/skills'],
  [['claude', '--project'], '.mcp.json', '.claude/skills'],
  [['codex'], '~/codex.json', '~/.agents/skills', '~/.codex/skills'],
  [['cursor'], '~/.cursor/mcp.json', '~/.cursor/skills'],
  [['cursor', '--project'], '.cursor/mcp.json', '.cursor/skills'],
  [['antigravity'], '~/.gemini/config/mcp_config.json', '~/.gemini/config/skills'],
  [['antigravity', '--project'], '.agents/mcp_config.json', '.agents/skills'],
]) {
  test(`setup ${args.join(' ')} installs both tools beside other servers, and is then current`, async () => {
    const user = newUser();
    user.write(config, { theme: 'dark', mcpServers: { other: OTHER } });
    for (const tool of ['seen', 'seer']) {
      assert.deepEqual(await outcomes(user, tool, args), ['applied', 'applied']);
      const written = statSync(user.path(config)).mtimeMs;
      assert.deepEqual(await outcomes(user, tool, args), ['already current', 'already current']);
      assert.equal(statSync(user.path(config)).mtimeMs, written);
      assert.equal(
        user.read(`${tool === 'seen' ? seenSkills : skills}/${tool}/SKILL.md`),
        readFileSync(join(ROOT, 'skills', tool, 'SKILL.md'), 'utf8'),
      );
    }
    const { other, seen, seer } = user.servers(config);
    assert.deepEqual([other, seen.command, seen.args, seer.command], [OTHER, 'seen', ['mcp'], 'seer']);
    assert.ok(seer.args.includes('--brief'));
    assert.equal(JSON.parse(user.read(config)).theme, 'dark');
  });
}

test('the registered server and the installed skill work at once, with Seer not on PATH', async () => {
  const user = newUser({ installed: false });
  assert.match((await user.setup('seer', ['claude'])).stdout, /Restart Claude Code/);
  const { command, args } = user.servers('~/.claude.json').seer;
  const input = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n';
  assert.equal(expectExit(await run(command, args, { env: user.env, input }), 0).result.tools.length, 2);
  const viaSkill = await run(user.path('~/.claude/skills/seer/scripts/seer'), ['diagnostics'], { env: user.env });
  assert.equal(expectExit(viaSkill, 0).status, 'pass');
  assert.match((await user.setup('seen', ['claude'])).stderr, /"seen".*not on PATH/);
});

test("a project's skill holds no path of this machine when Seer is on PATH", async () => {
  const user = newUser();
  await outcomes(user, 'seer', ['claude', '--project']);
  assert.ok(!user.has('.claude/skills/seer/scripts/.seer-location'));
  assert.equal((await run(user.path('.claude/skills/seer/scripts/seer'), ['--version'], { env: user.env })).code, 0);
});

test("Codex keeps Seer's skill in a project, and the server for the user", async () => {
  const user = newUser();
  assert.match((await user.setup('seer', ['codex', '--project'])).stderr, /no project scope for the MCP server/);
  assert.deepEqual([user.has('.agents/skills/seer/SKILL.md'), user.has('~/.agents')], [true, false]);
  assert.ok(user.servers('~/codex.json').seer);
});

test("a skill in Codex's former folder moves with the user's files, and never over another copy", async () => {
  const user = newUser();
  const setUp = () => user.setup('seer', ['codex', '--skill-only', '--yes']);
  for (const name of ['SKILL.md', 'notes.md']) user.write(`~/.codex/skills/seer/${name}`, 'mine');
  await setUp();
  assert.deepEqual([user.has('~/.codex/skills/seer'), user.read('~/.agents/skills/seer/notes.md')], [false, 'mine']);
  assert.match(user.read('~/.agents/skills/seer/SKILL.md'), /^---\nname: seer/);

  user.write('~/.codex/skills/seer/SKILL.md', 'again');
  assert.match((await setUp()).stderr, /another copy of the skill/);
  assert.equal(user.read('~/.codex/skills/seer/SKILL.md'), 'again');
});

test('"all" sets up what it finds, and one failure does not stop the rest', async () => {
  const user = newUser({ clis: ['codex'] });
  mkdirSync(user.path('~/.cursor'));
  user.write('.cursor/mcp.json', '{');
  const { code, stdout, stderr } = await user.setup('seen', ['--project']);
  assert.equal(code, 1);
  assert.match(
    stdout,
    /Claude Code: skipped.*\nCodex MCP server: applied.*\nCodex skill: applied.*\nCursor MCP server: failed/,
  );
  assert.match(stderr, /Codex has no project scope/);
  assert.match((await newUser({ clis: [] }).setup('seen', [])).stdout, /No harness was found/);
});

for (const [harness, config] of [
  ['cursor', '~/.cursor/mcp.json'],
  ['antigravity', '~/.gemini/config/mcp_config.json'],
]) {
  test(`${harness}: a byte-order mark, CRLF, tabs and a huge number survive`, async () => {
    const user = newUser();
    const head =
      '\ufeff{\r\n\t"id": 12345678901234567890,\r\n\t"mcpServers": {\r\n\t\t"설정": {\r\n\t\t\t"command": "x"\r\n\t\t}';
    user.write(config, `${head}\r\n\t}\r\n}\r\n`);
    await outcomes(user, 'seen', [harness]);
    assert.ok(user.read(config).startsWith(head));
    assert.doesNotMatch(user.read(config), /[^\r]\n/);
    assert.deepEqual(user.servers(config).seen, SEEN);
  });

  test(`${harness}: a file that cannot be merged fails untouched, and the skill is still tried`, async () => {
    const user = newUser();
    for (const text of [
      '{"a":',
      '[]',
      '{"mcpServers":[1]}',
      '{"mcpServers":null}',
      '{"mcpServers":{"seen":{"url":"x"}}}',
      '{"mcpServers":{},"mcpServers":{}}',
    ]) {
      user.write(config, text);
      const [mcp, skill] = await outcomes(user, 'seen', [harness], { code: 1 });
      assert.deepEqual([mcp, skill === 'failed', user.read(config)], ['failed', false, text]);
    }
  });
}

test('an empty file is {}, and an old entry keeps its environment, its link and its mode', async () => {
  const user = newUser();
  user.write('~/empty.json', ' \n');
  await outcomes(user, 'seen', ['cursor', '--config=~/empty.json']);
  assert.deepEqual(user.servers('~/empty.json'), { seen: SEEN });

  user.write('~/dotfiles/mcp.json', { mcpServers: { seen: OTHER } });
  chmodSync(user.path('~/dotfiles/mcp.json'), 0o600);
  symlinkSync(user.path('~/dotfiles/mcp.json'), user.path('link.json'));
  assert.match((await user.setup('seen', ['cursor', '--config', 'link.json'])).stdout, /it ran: other --x/);
  assert.deepEqual(user.servers('~/dotfiles/mcp.json').seen, { ...OTHER, ...SEEN });
  assert.ok(lstatSync(user.path('link.json')).isSymbolicLink());
  assert.equal(statSync(user.path('link.json')).mode & 0o777, 0o600);
});

for (const [harness, config] of [
  ['claude', '~/.claude.json'],
  ['codex', '~/codex.json'],
]) {
  const args = [harness, '--mcp-only'];

  test(`${harness}: another command is replaced with its environment; other settings need --yes`, async () => {
    const user = newUser();
    user.write(config, { mcpServers: { seen: OTHER } });
    assert.deepEqual(await outcomes(user, 'seen', args), ['applied']);
    assert.deepEqual(user.servers(config).seen, { ...OTHER, ...SEEN });

    const tuned = { ...OTHER, startup_timeout_sec: 90 };
    user.write(config, { mcpServers: { seen: tuned } });
    assert.deepEqual(await outcomes(user, 'seen', args, { code: 1 }), ['failed']);
    assert.deepEqual(user.servers(config).seen, tuned);
    assert.deepEqual(await outcomes(user, 'seen', [...args, '--yes']), ['applied']);
  });

  test(`${harness}: a CLI that refuses or is missing loses nothing and says why`, async () => {
    const user = newUser();
    user.write(config, { mcpServers: { seen: OTHER } });
    assert.match((await user.setup('seen', args, { ADD_FAILS: '1' })).stdout, /failed: .*blocked by policy/);
    assert.deepEqual(user.servers(config).seen, OTHER);

    const missing = await newUser({ clis: [] }).setup('seen', [harness]);
    assert.equal(missing.code, 1);
    assert.match(missing.stdout, new RegExp(`run: ${harness} mcp add seen (-s user )?-- seen mcp\n.*skill: applied`));
  });
}

test('Claude Code is asked when its config is not where we look', async () => {
  const user = newUser();
  const twice = () => outcomes(user, 'seen', ['claude', '--mcp-only'], { env: { CLAUDE_FILE: 'moved.json' } });
  assert.deepEqual([await twice(), await twice()], [['applied'], ['already current']]);
});

test('an edited skill is replaced only after a yes, and added files stay', async () => {
  const user = newUser();
  const args = ['cursor', '--skill-only', '--skill-dest', '~/skills'];
  const skill = '~/skills/seer/SKILL.md';
  const atTerminal = (input) =>
    run(which.sync('script'), ['-qec', '"$SEER" setup cursor --skill-only --skill-dest "~/skills"', '/dev/null'], {
      env: { ...user.env, SEER, SHELL: '/bin/sh' },
      input,
    });
  user.write(skill, 'mine');
  user.write('~/skills/seer/notes.md', 'notes');
  assert.deepEqual(await outcomes(user, 'seer', args, { code: 1 }), ['failed']);
  assert.match((await atTerminal('n\n')).stdout, /skipped/);
  assert.equal(user.read(skill), 'mine');
  assert.match((await atTerminal('Y\n')).stdout, /applied/);
  user.write(skill, 'mine');
  assert.deepEqual(await outcomes(user, 'seer', [...args, '--yes']), ['applied']);
  assert.match(user.read(skill), /^---\nname: seer/);
  assert.equal(user.read('~/skills/seer/notes.md'), 'notes');
});

test('requests that make no sense change nothing', async () => {
  const user = newUser();
  for (const [args, code] of [
    [['--mcp-only', '--skill-only'], 1],
    [['codex', '--project'], 1],
    [['emacs'], 64],
    [['claude', '--config', 'x.json'], 64],
    [['--skill-dest', 'x'], 64],
  ]) {
    const result = await user.setup('seen', args);
    assert.deepEqual([result.code, result.stdout], [code, ''], args.join(' '));
  }
  assert.ok(!user.has('~/calls.log'));
});
