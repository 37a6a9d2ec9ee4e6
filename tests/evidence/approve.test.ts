import assert from 'node:assert/strict';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { expectError, expectExit, ROOT, run, seer, tempDir } from '../support/cli.ts';
import { paint, readPng, WHITE, writePng } from '../support/images.ts';
import { editJson, hashOf, legacyBundle, project, readJson, rewrite, snapshot } from './support.ts';

const BASELINES = '.seer/loop/baselines';

/** A project whose screens/ holds copies of its sample images, under these names. */
function withScreens(app, screens) {
  for (const [name, sample] of Object.entries(screens)) cpSync(app.path(sample), app.path('screens', `${name}.png`));
  return app;
}
const SUITE = ['suite', '--images', 'screens', '--baseline-dir', 'ui/shots'];
const names = (rows) => rows.map((row) => row.name).sort();

test('installs the bytes of the latest run, not the file as it is now, and keeps the old baseline', async () => {
  const app = project();
  const first = await app.failure('home');
  const blue = app.bytes('blue.png');
  const latest = expectExit(await app.run('verify', 'blue.png', 'home'), 1);
  cpSync(app.path('tall.png'), app.path('blue.png'));

  const { approved, warnings } = await app.pass('approve', 'home');
  assert.deepEqual([approved[0].run_id, approved[0].action, warnings], [latest.run_id, 'replaced', []]);
  assert.deepEqual(app.bytes(BASELINES, 'home.png'), blue);
  assert.deepEqual(readFileSync(approved[0].previous), app.bytes('white.png'));
  assert.equal((await app.pass('approve', 'home')).approved[0].action, 'unchanged');

  const picked = await app.pass('approve', 'home', '--run', first.run_id);
  assert.deepEqual(app.bytes(BASELINES, 'home.png'), app.bytes('red.png'));
  assert.match(picked.warnings[0], /not the one that the run was compared with/);

  await app.run('verify', approved[0].previous, 'home');
  await app.pass('approve', 'home');
  await app.pass('verify', 'white.png', 'home');
});

test("stores the run's masks, and at a new size drops those that no longer fit", async () => {
  const app = project();
  await app.failure('home', '--ignore-rect', '20,10,5,5', '--ignore-rect', '0,0,2,2');
  assert.deepEqual((await app.pass('approve', 'home')).approved[0].masks.ignore_rects, ['20,10,5,5', '0,0,2,2']);
  assert.equal((await app.pass('verify', 'red.png', 'home')).pixels_excluded, 29);

  expectError(await app.run('verify', 'small.png', 'home', '--ignore-element', 'clock'), 'image_size_mismatch');
  const { warnings } = await app.pass('approve', 'home');
  assert.match(
    warnings.join('\n'),
    /20,10,5,5 does not fit in 20x20.*\n.*"clock" matches no element.*\n.*size changed/,
  );
  assert.equal((await app.pass('verify', 'small.png', 'home')).pixels_excluded, 4);
});

test("a first check's next_action works as printed, and its elements and element masks go with it", async () => {
  const app = project();
  const check = ['check', '--loop-dir', "my 'runs'", '--baseline-dir', tempDir(), '--ignore-element', 'button:'];
  const window = ['--stable-for', '0.5', '--timeout', '120', "it's $HOME", '--', 'zenity', '--info', '--text', 'Hello'];
  const first = expectExit(await app.run(...check, ...window), 3);
  const env = { PATH: `${join(ROOT, 'scripts')}:${process.env.PATH}` };
  const { approved } = expectExit(
    await run('sh', ['-c', first.next_action.split('run: ')[1]], { cwd: app.cwd, env }),
    0,
  );
  assert.deepEqual([approved[0].action, approved[0].baseline], ['created', first.baseline]);
  assert.deepEqual(approved[0].masks.ignore_elements, ['button:']);
  assert.deepEqual(readFileSync(first.baseline), readFileSync(first.current));
  assert.deepEqual(readJson(`${first.baseline}.elements.json`), readJson(`${first.current}.elements.json`));
});

test("uses the run's own --baseline-dir and platform from any working directory, unless told otherwise", async () => {
  const app = project();
  await app.failure('ios/홈 1', '--baseline-dir', 'shots', '--per-platform');
  expectExit(await seer(['approve', 'ios/홈 1', '--loop-dir', app.path('.seer/loop')]), 0);
  assert.deepEqual(app.bytes('shots', process.platform, 'ios/홈_1.png'), app.bytes('red.png'));

  await app.failure('-odd');
  const { warnings } = await app.pass('approve', '--baseline-dir', 'other', '--per-platform', '--', '-odd');
  assert.deepEqual(app.bytes('other', process.platform, '-odd.png'), app.bytes('red.png'));
  assert.deepEqual(app.bytes(BASELINES, '-odd.png'), app.bytes('white.png'));
  assert.match(warnings[0], /is this the right folder/);
});

test('--all takes failed and new checks, and lists errors without approving them', async () => {
  const app = withScreens(project(), {
    changed: 'white.png',
    resized: 'white.png',
    same: 'white.png',
    cut: 'white.png',
  });
  expectError(await app.run('approve', '--all'), 'run_not_found', /last-suite/);
  expectExit(await app.run(...SUITE), 3);
  assert.equal((await app.pass('approve', '--all')).summary, 'Approved 4 baselines: 4 created.');
  await app.pass(...SUITE);
  assert.equal((await app.pass('approve', '--all')).summary, 'Nothing to approve.');

  withScreens(app, { changed: 'red.png', 'deep/new': 'blue.png' });
  const { width, height } = readPng(app.path('white.png'));
  writePng(app.path('screens/resized.png'), paint(2 * width, 2 * height, WHITE));
  writeFileSync(app.path('screens/cut.png'), 'cut');
  expectExit(await app.run(...SUITE), 2);
  const { approved, skipped } = await app.pass('approve', '--all');
  assert.deepEqual(
    [names(approved), names(skipped)],
    [
      ['changed', 'deep/new'],
      ['cut', 'resized'],
    ],
  );
  assert.deepEqual(app.bytes('ui/shots/resized.png'), app.bytes('white.png'));
  await app.pass('approve', /--run=\S+/.exec(skipped.find((row) => row.name === 'resized').reason)[0]);
  await withScreens(app, { cut: 'white.png' }).pass(...SUITE);
});

test('--all takes no first baseline whose assertion failed, and says when approving would not help', async () => {
  const app = project();
  const checks = [{ name: 'dialog', command: ['zenity', '--info', '--text', 'Hello'], assert: [{ text: 'Goodbye' }] }];
  writeFileSync(app.path('seer.suite.json'), JSON.stringify({ defaults: { stable_for: 0.5, timeout: 120 }, checks }));
  await app.run('suite');
  assert.deepEqual((await app.pass('approve', '--all')).approved, []);
  const first = await app.pass('approve', 'dialog', '--despite-faults');
  assert.deepEqual([names(first.approved), first.warnings.length], [['dialog'], 1]);
  expectExit(await app.run('suite'), 1);
  assert.match(
    (await app.pass('approve', '--all')).skipped[0].reason,
    /^its image matches already, but an assertion did not hold$/,
  );
});

test('--from finds runs in a loop folder, above it, among shards, in a merge and in an unpacked export', async () => {
  const [download, unpacked, merged] = [tempDir(), tempDir(), tempDir()];
  const runs = [];
  for (const index of [1, 2]) {
    const ci = withScreens(project(), { 'a/one': 'red.png', two: 'red.png' });
    runs.push(...expectExit(await ci.run(...SUITE, '--shard', `${index}/2`), 3).checks);
    await ci.pass('report', runs.at(-1).artifacts.bundle, '--out', 'r.md', '--export', join(download, `${index}.zip`));
    cpSync(ci.path('.seer'), join(download, `shard-${index}/.seer`), { recursive: true });
    rmSync(ci.cwd, { recursive: true });
  }
  await run('unzip', [join(download, '2.zip'), '-d', unpacked]);
  expectExit(await seer(['merge', download], { cwd: merged }), 3);
  const before = snapshot(download);
  const approves = async (expected, ...flags) => {
    const laptop = project();
    const { approved, warnings } = await laptop.pass('approve', ...flags);
    assert.deepEqual(names(approved), names(expected));
    for (const { name } of expected) assert.deepEqual(laptop.bytes(`ui/shots/${name}.png`), laptop.bytes('red.png'));
    return warnings.join();
  };
  assert.equal(await approves(runs, '--all', '--from', download), '');
  await approves(runs, '--all', '--from', merged);
  await approves(runs, ...runs.map((run) => `--run=${run.run_id}`), '--from', download);
  await approves([runs[1]], runs[1].name, '--from', join(download, 'shard-2'));
  await approves([runs[1]], '--run', runs[1].run_id, '--from', unpacked);
  assert.match(
    await approves([runs[0]], '--all', '--from', join(download, 'shard-1/.seer/loop')),
    /only 1 of the suite's 2 shards/,
  );
  assert.deepEqual(snapshot(download), before);
  expectError(await seer(['approve', '--all', '--from', join(download, '1.zip')]), 'filesystem_error', /not a folder/);
  expectError(
    await seer(['approve', '--all', '--per-platform', '--from', download]),
    'invalid_arguments',
    /which platform/,
  );
});

test('a verify that found no baseline leaves no older image to be approved in its place', async () => {
  const app = project();
  await app.failure('home');
  expectExit(await app.run('verify', 'blue.png', 'home', '--baseline-dir', 'shots'), 3);
  expectError(await app.run('approve', 'home'), 'run_not_found');
});

test("an artifact's manifest cannot direct a write out of the project, or over a file that is no baseline", async () => {
  const ci = project();
  const { run_id: id } = await ci.failure('logo', '--baseline-dir', 'shots');
  const [laptop, outside] = [project(), tempDir()];
  cpSync(ci.path('.seer/loop'), laptop.path('artifact'), { recursive: true });
  symlinkSync(outside, laptop.path('link'));
  mkdirSync(laptop.path('assets'));
  cpSync(laptop.path('blue.png'), laptop.path('assets/logo.png'));
  const claim = (fields) =>
    editJson(
      laptop.path('artifact/runs', id, 'manifest.json'),
      (manifest) => void Object.assign(manifest.approval, fields),
    );

  for (const folder of [outside, '../escaped', 'a/../../escaped', 'link/new', '.GIT/hooks', 'a\0b', 'assets']) {
    claim({ baseline_dir: folder });
    expectError(await laptop.run('approve', '--run', id, '--from', 'artifact'), 'unsafe_path', /baseline folder/);
  }
  claim({ baseline_dir: outside });
  expectError(await laptop.run('approve', 'logo', '--loop-dir', 'artifact'), 'unsafe_path');
  assert.deepEqual(snapshot(outside), {});
  assert.deepEqual(laptop.bytes('assets/logo.png'), laptop.bytes('blue.png'));

  claim({ platform: '../../up' });
  const { approved } = await laptop.pass('approve', 'logo', '--from', 'artifact', '--baseline-dir', 'mine');
  assert.equal(approved[0].baseline, laptop.path('mine/_..__.._up/logo.png'));
});

test('one bad run, or two that clash, and nothing changes', async () => {
  const app = project();
  const [good, bad] = [await app.failure('good'), await app.failure('bad')];
  const other = expectExit(await app.run('verify', 'blue.png', 'good'), 1);
  const [lower, upper, plus] = [
    await app.failure('menu'),
    await app.failure('Menu', '--loop-dir', 'x'),
    await app.failure('menu++', '--loop-dir', 'y'),
  ];
  const before = snapshot(app.path(BASELINES));
  const { bundle, manifest } = bad.artifacts;
  cpSync(bundle, app.path('saved'), { recursive: true });
  const forgeries = [
    ['evidence_tampered', () => writeFileSync(bad.current, app.bytes('blue.png'))],
    [
      'evidence_tampered',
      () => editJson(manifest, (value) => void value.approval.masks.ignore_rects.push('0,0,39,30')),
    ],
    ['evidence_tampered', () => editJson(manifest, (value) => void Object.assign(value.approval, { name: 'good' }))],
    ['invalid_image', () => rewrite(bundle, 'current', app.bytes('red.png').subarray(0, -12))],
    [
      'evidence_tampered',
      () => {
        editJson(manifest, ({ files, paths, images }) => {
          files.current.path = paths.current = images.current.path = 'unseen.png';
        });
        rewrite(bundle, 'current', app.bytes('blue.png'));
      },
    ],
  ];
  for (const [code, forge] of forgeries) {
    forge();
    expectError(await app.run('approve', '--run', good.run_id, '--run', bad.run_id), code);
    cpSync(app.path('saved'), bundle, { recursive: true });
  }
  expectError(
    await app.run('approve', '--run', good.run_id, '--run', other.run_id),
    'invalid_arguments',
    /both would become/,
  );
  for (const clash of [upper, plus])
    expectError(
      await app.run('approve', '--run', lower.run_id, '--run', clash.run_id, '--from', '.', '--baseline-dir', 'new'),
      'name_collision',
    );
  expectError(await app.run('approve', 'menu#'), 'name_collision', /is a run of "menu"/);
  expectError(await app.run('approve', 'good', 'never'), 'run_not_found', /"never" has no latest run/);
  expectError(await app.run('approve', 'bad', '--run', good.run_id), 'invalid_arguments', /not a run of "bad"/);
  expectError(await app.run('approve', 'good', 'bad', '--run', good.run_id), 'invalid_arguments', /no --run is given/);
  expectError(await app.run('approve', '--run', `../runs/${good.run_id}`), 'run_not_found');
  assert.match(expectError(await app.run('approve', good.run_id), 'run_not_found').recovery.next_action, /--run=/);
  expectError(await app.run('approve'), 'invalid_arguments');
  expectError(await app.run('approve', '--all', 'good'), 'invalid_arguments');
  assert.deepEqual(snapshot(app.path(BASELINES)), before);
  assert.ok(!existsSync(app.path('new')));
});

test('a read-only destination is found before the first install', { skip: process.getuid() === 0 }, async () => {
  const app = project();
  for (const name of ['open/a', 'locked/b']) await app.failure(name, '--baseline-dir', 'shots');
  const before = snapshot(app.path('shots'));
  chmodSync(app.path('shots/locked'), 0o555);
  const result = await app.run('approve', 'open/a', 'locked/b');
  chmodSync(app.path('shots/locked'), 0o755);
  expectError(result, 'filesystem_error', /locked/);
  assert.deepEqual(snapshot(app.path('shots')), before);
});

test('a run of Seer 0.9 is approved by its ID, with its name where the ID cannot tell it', async () => {
  const app = project();
  const plain = legacyBundle(app.path('.seer/loop'), 'my_screen');
  assert.ok(
    expectError(await app.run('approve', 'my screen'), 'run_not_found').recovery.next_action.includes(plain.id),
  );
  await app.pass('approve', '--run', plain.id);
  assert.equal(readJson(app.path(BASELINES, 'my_screen.png.seer.json')).image_sha256, hashOf(plain.current));
  await app.pass('verify', join(plain.folder, 'current.png'), 'my screen');

  const masked = legacyBundle(app.path('.seer/loop'), 'the_clock', { ignoreRects: ['30,20,2,2'] });
  expectError(await app.run('approve', '--run', masked.id), 'invalid_arguments', /did not record the name/);
  await app.pass('approve', 'the clock', '--run', masked.id);
  await app.pass('verify', 'white.png', 'the clock');

  const renamed = masked.id.replace('the_clock', 'other');
  renameSync(masked.folder, app.path('.seer/loop/runs', renamed));
  expectError(await app.run('approve', '--run', renamed), 'evidence_tampered', /holds the run/);
});
