import assert from 'node:assert/strict';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import fc from 'fast-check';
import { SeerError } from '../../helpers/base/errors.ts';
import { SEER } from '../../helpers/frontends/cli/table.ts';
import { admit, offeredProgram } from '../../helpers/frontends/mcp/policy.ts';
import { landingPlaces } from '../../helpers/frontends/mcp/real-paths.ts';
import { parseArguments } from '../../helpers/frontends/terminal/arguments.ts';
import { expectExit, seer, tempDir } from '../support/cli.ts';
import { plainApp, startDesktop } from '../support/desktop.ts';
import { BLUE, paint, RED, writePng } from '../support/images.ts';
import { connect, expectRefusal } from './mcp-client.ts';

const NEEDS_PERSON = 'baseline_approval_required';
const approved = tempDir();
let desktop;
let id;

before(async () => {
  desktop = await startDesktop();
  id = (await desktop.launch(plainApp([{ title: 'Plain' }]))).id;
  writePng(join(approved, 'red.png'), paint(8, 8, RED));
  writePng(join(approved, 'blue.png'), paint(8, 8, BLUE));
  for (const store of [[], ['--baseline-dir', 'golden']]) {
    expectExit(await seer(['verify', 'red.png', 'home', '--create-baseline', ...store], { cwd: approved }), 0);
  }
});
after(() => desktop.stop());

/** A server in a project with a baseline in each kind of store, which must be the same when the test ends. */
async function project(t, env = {}) {
  const root = tempDir();
  cpSync(approved, root, { recursive: true });
  const baselines = () =>
    ['.seer/loop/baselines', 'golden'].flatMap((folder) =>
      readdirSync(join(root, folder), { withFileTypes: true })
        .filter((entry) => !entry.isSymbolicLink())
        .map(({ name }) => [name, readFileSync(join(root, folder, name), 'hex')]),
    );
  const original = baselines();
  const server = await connect(t, root, { env: { ...desktop.env, ...env } });
  t.after(() => assert.deepEqual(baselines(), original));
  const link = (path, target) => {
    mkdirSync(join(root, path, '..'), { recursive: true });
    symlinkSync(target, join(root, path));
  };
  return { ...server, root, link, capture: (out) => server.run(['capture', '--window-id', id, '--out', out]) };
}

test('exactly these commands and output flags are offered', () => {
  const writes = ({ flags }) => Object.keys(flags).filter((name) => flags[name].writes);
  assert.deepEqual(
    Object.fromEntries(offeredProgram(SEER).commands.map((command) => [command.name, writes(command)])),
    {
      look: ['out'],
      audit: [],
      match: [],
      check: ['video', 'loop-dir'],
      verify: ['loop-dir'],
      windows: [],
      capture: ['out'],
      wait: ['out'],
      inspect: [],
      assert: [],
      doctor: [],
      report: ['out', 'export', 'html'],
      diagnostics: [],
    },
  );
});

test('a command or flag added later is refused until its row allows it', () => {
  const row = { usage: [''], output: 'envelope', flags: { safe: { mcp: true }, risky: {} } };
  const program = {
    commands: [
      { ...row, name: 'new' },
      { ...row, name: 'open', mcp: true },
    ],
  };
  assert.throws(() => admit(program, 'new', []), { code: 'mcp_invalid_arguments' });
  assert.throws(() => admit(program, 'open', ['--risky']), { code: 'mcp_invalid_arguments' });
  assert.ok(admit(program, 'open', ['--safe']).has('safe'));
});

test('whatever is admitted, the CLI reads as no approval and no program', () => {
  const check = SEER.commands.find((command) => command.name === 'check');
  const word = fc.constantFrom(
    ...'x -- - --app --app= --title --create-baseline --update-baseline=1 --create --UPDATE-BASELINE -update-baseline --resize'.split(
      ' ',
    ),
  );
  let admitted = 0;
  const holds = (words) => {
    try {
      admit(SEER, 'check', words);
    } catch (error) {
      return error instanceof SeerError;
    }
    admitted++;
    const args = parseArguments(check, words);
    return args.program.length === 0 && !args.has('create-baseline') && !args.has('update-baseline');
  };
  fc.assert(fc.property(fc.array(word, { maxLength: 5 }), holds), { seed: 1, numRuns: 2000 });
  assert.ok(admitted > 100);
});

test('approving, typing and starting a program are refused', async (t) => {
  const { run, root } = await project(t);
  expectRefusal(await run(['verify', 'blue.png', 'home', '--update-baseline']), NEEDS_PERSON, 'verify');
  expectRefusal(await run(['verify', '--create-baseline', '--', 'blue.png', 'new']), NEEDS_PERSON, 'verify');
  expectRefusal(await run(['check', 'new', '--window-id', id, '--create-baseline']), NEEDS_PERSON, 'check');
  for (const flag of ['--update', '--update-baseline=true', '--Update-Baseline']) {
    expectRefusal(await run(['verify', 'blue.png', 'home', flag]), 'invalid_arguments', 'verify');
  }
  for (const words of [
    ['check', 'new', '--', 'touch', 'started'],
    ['check', 'new', '--title', '--', '--', 'touch', 'started'],
    ['run', '--', 'touch', 'started'],
    ['loop-compare', 'blue.png', 'home', '--update-baseline'],
    ['type-into-app', '--window-id', id, '--text', 'a'],
    ...['approve', 'suite', 'clean', 'setup', 'mcp', 'selftest', '--help', ''].map((name) => [name]),
    ['verify', '-h'],
    ['verify', 'blue.png', 'home\0'],
  ]) {
    expectRefusal(await run(words), 'mcp_invalid_arguments', 'seer_run');
  }
  assert.ok(!existsSync(join(root, 'started')));
  // After "--" it is only a name.
  assert.equal(
    (await run(['verify', '--', 'blue.png', '--update-baseline'])).structuredContent.status,
    'needs_baseline',
  );
});

test('no output path reaches a baseline folder', async (t) => {
  const { run, capture, link, root } = await project(t);
  link('door', '.seer/loop/baselines');
  link('alias.png', 'golden/home.png');
  link('dangling.png', '.seer/loop/baselines/new.png');
  link('deep/loop', '../.seer/loop/runs');
  link('.seer/loop/baselines/linked.png', '../../../shots/linked.png');
  link('trap/latest', '../golden');
  for (const out of [
    '.seer/loop/baselines/home.png',
    join(root, '.seer/loop/runs/../baselines/new.png'),
    '.SEER/Loop/BASELINES/home.png',
    'elsewhere/baselines/new.png',
    '.seer/baselines/new.png',
    'golden/home.png',
    'golden/ios/new.png',
    'golden/home.png.approval.json',
    'mine/.seer-baselines',
    'door/home.png',
    'alias.png',
    'dangling.png',
    'deep/loop/../baselines/home.png',
    'shots/linked.png',
  ]) {
    expectRefusal(await capture(out), NEEDS_PERSON, 'capture');
  }
  const { bundle } = (await run(['verify', 'blue.png', 'home'])).structuredContent.artifacts;
  for (const words of [
    ['capture', '--window-id', id, '--out', 'fine.png', '--out=golden/home.png'],
    ['wait', '--stable', '--window-id', id, '--out', 'door/new.png'],
    ...['golden', 'door/inner', 'trap'].map((loop) => ['verify', 'blue.png', 'home', '--loop-dir', loop]),
    ['verify', 'blue.png', 'home', '--loop-dir', 'fresh', '--baseline-dir', 'fresh/latest'],
    ['report', bundle, '--out', 'door/new.png'],
    ['report', bundle, '--out', 'report.md', '--export', 'golden/new.png'],
  ]) {
    expectRefusal(await run(words), NEEDS_PERSON, words[0]);
  }
  assert.equal((await capture('shots/baselines-review.png')).structuredContent.status, 'pass');
  assert.equal((await run(['report', bundle, '--out', 'report.md'])).structuredContent.status, 'pass');
});

test('nothing is written outside the project and its output folders, or over a file of another kind', async (t) => {
  const [outside, output] = [tempDir(), tempDir()];
  const { run, capture, link, root } = await project(t, { SEER_OUT_DIR: output });
  const photo = writePng(join(outside, 'photo.png'), paint(8, 8, RED));
  link('away', outside);
  link('photo.png', photo);
  link('dangling.png', join(outside, 'new.png'));
  link('trap/latest', outside);
  mkdirSync(join(root, '.git'));
  for (const out of [photo, '../new.png', 'away/new.png', 'photo.png', 'dangling.png', '.git/index.lock', '.GIT/x'])
    expectRefusal(await capture(out), 'unsafe_path', 'capture');
  for (const words of [
    ['look', '--window-id', id, '--out', 'photo.png'],
    ['wait', '--stable', '--window-id', id, '--out', photo],
    ...[outside, 'trap'].map((loop) => ['verify', 'blue.png', 'photo', '--loop-dir', loop]),
    ['report', 'result.json', '--html', 'away/page.html'],
  ])
    expectRefusal(await run(words), 'unsafe_path', words[0]);
  assert.deepEqual(readdirSync(outside), ['photo.png']);
  assert.deepEqual(readFileSync(photo), readFileSync(join(root, 'red.png')));

  for (const name of ['notes.txt', 'shot.png.seer.json']) writeFileSync(join(root, name), 'my notes');
  expectRefusal(await run(['look', '--window-id', id, '--out', 'notes.txt']), 'output_exists', 'look');
  expectRefusal(await capture('shot.png'), 'output_exists', 'capture');
  for (const name of ['notes.txt', 'shot.png.seer.json'])
    assert.equal(readFileSync(join(root, name), 'utf8'), 'my notes');
  for (const out of ['blue.png', join(output, 'mine.png')])
    assert.equal((await capture(out)).structuredContent.status, 'pass');
});

test('a capture cannot be passed off as a baseline, in either order or in a later session', async (t) => {
  const { run, capture, link, root } = await project(t);
  const verifyIn = (folder, call = run) => call(['verify', 'red.png', 'home', '--baseline-dir', folder]);
  assert.equal((await verifyIn('golden')).structuredContent.status, 'pass');
  assert.equal((await verifyIn('planned')).structuredContent.status, 'needs_baseline');
  expectRefusal(await capture('planned/home.png'), NEEDS_PERSON);

  assert.equal((await capture('mine/home.png')).structuredContent.status, 'pass');
  expectRefusal(await verifyIn('mine'), NEEDS_PERSON);
  const later = await connect(t, root);
  link('door', 'golden/ios');
  expectRefusal(await verifyIn('door/../mine', later.run), NEEDS_PERSON);
  assert.match(expectRefusal(await verifyIn('mine', later.run), NEEDS_PERSON).recovery.next_action, /\.seer-baselines/);
});

test("a suite file's baseline folder is protected before its first approval", async (t) => {
  const { capture, root } = await project(t);
  writeFileSync(join(root, 'seer.suite.json'), '\ufeff{ // ours\r\n"baseline_dir": "screens", "checks": [] }');
  expectRefusal(await capture('screens/home.png'), NEEDS_PERSON);
});

test('default output folders are held to the same rule', async (t) => {
  const { run } = await project(t, { SEER_OUT_DIR: 'golden' });
  expectRefusal(await run(['capture', '--window-id', id]), NEEDS_PERSON);
  assert.equal((await run(['windows'])).structuredContent.status, 'pass');
});

test('no command follows its default folder out of the project', async (t) => {
  for (const [name, ...words] of [['capture'], ['inspect'], ['look'], ['audit'], ['match', 'red.png']]) {
    const { run, root } = await project(t);
    mkdirSync(join(root, '.seer'), { recursive: true });
    symlinkSync(tempDir(), join(root, '.seer', name));
    expectRefusal(await run([name, ...words, '--window-id', id]), 'unsafe_path');
  }
});

test('landing places include where the system itself resolves a path', () => {
  const root = tempDir();
  mkdirSync(join(root, 'a/b'), { recursive: true });
  for (const folder of ['', 'a', 'a/b']) {
    symlinkSync(join(root, 'a/b'), join(root, folder, 'far'));
    symlinkSync('..', join(root, folder, 'up'));
    symlinkSync('loop', join(root, folder, 'loop'));
  }
  const parts = fc.array(fc.constantFrom('a', 'b', 'far', 'up', 'loop', '..', '.', ''), { maxLength: 6 });
  const holds = (chosen) => {
    const path = [root, ...chosen].join('/');
    const places = landingPlaces(path);
    return !existsSync(path) || places.includes(realpathSync.native(path));
  };
  fc.assert(fc.property(parts, holds), { seed: 1, numRuns: 1000 });
});
