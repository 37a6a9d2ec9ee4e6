import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { expectError, expectExit, SEER, seer, start } from '../support/cli.ts';
import { legacyBundle, project, snapshot } from './support.ts';

function put(path, content = 'x') {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

test("--keep keeps each name's newest, and --dry-run lists the same files without removing any", async () => {
  // Loose files are named by their process.
  const app = project(seer);
  await app.failure('home');
  const kept = [expectExit(await app.run('verify', 'blue.png', 'home'), 1), await app.failure('home-2')];
  assert.deepEqual((await app.pass('clean')).removed, []);

  const before = snapshot(app.cwd);
  const planned = await app.pass('clean', '--keep', '1', '--dry-run');
  assert.deepEqual(snapshot(app.cwd), before);
  const done = await app.pass('clean', '--keep', '1');
  assert.deepEqual([done.removed, done.bytes_freed], [planned.removed, planned.bytes_freed]);
  assert.deepEqual([done.runs_removed, done.runs_kept], [3, 2]);
  for (const [folder, key] of Object.entries({
    runs: 'bundle',
    history: 'history',
    diffs: 'legacy_diff',
    reports: 'report',
  })) {
    const left = readdirSync(app.path('.seer/loop', folder)).map((name) => app.path('.seer/loop', folder, name));
    assert.deepEqual(left.sort(), kept.map((run) => run.artifacts[key]).sort());
  }
  await app.pass('approve', 'home');
});

test('--older-than goes by when a run was made, and with --keep both must hold', async () => {
  const app = project();
  const fresh = await app.failure('home');
  const [old, lone] = ['home', 'lone'].map((stem) => legacyBundle(app.path('.seer/loop'), stem).folder);
  const log = put(app.path('.seer/loop/unfinished/home-20250102-030405-12-345.log'));
  for (const age of ['9999w', '99999', '99999 days'])
    assert.deepEqual((await app.pass('clean', '--older-than', age)).removed, []);
  assert.deepEqual((await app.pass('clean', '--older-than', '1h', '--keep', '1')).removed, [old]);
  assert.deepEqual((await app.pass('clean', '--older-than', '30m')).removed, [lone, log]);
  assert.ok(existsSync(fresh.artifacts.bundle));
  for (const age of ['6M', '2months', '-1d', 'd', ''])
    expectError(await app.run('clean', `--older-than=${age}`), 'invalid_arguments');
  expectError(await app.run('clean', '--keep=-1'), 'invalid_arguments');
});

test("leaves baselines, replaced baselines, other people's files and work in progress", async () => {
  const app = project();
  const loop = (...parts) => app.path('.seer/loop', ...parts);
  const lookalike = 'home-20250102-030405-77';
  await app.failure(lookalike);
  await app.pass('approve', lookalike);
  const { child, done } = start(SEER, ['--version']);
  await done;
  const leftovers = [
    dirname(put(loop(`runs/.partial-${child.pid}-home-20250102-030405-0123456789ab/current.png`))),
    put(loop(`baselines/.partial-${child.pid}-0-1`)),
  ];
  const annotated = legacyBundle(loop(), 'annotated').folder;
  renameSync(loop('diffs'), app.path('elsewhere'));
  symlinkSync(app.path('elsewhere'), loop('diffs'));
  cpSync(legacyBundle(app.path('other'), 'copied').folder, loop('runs/mine-20250102-030405-0123456789ab'), {
    recursive: true,
  });
  const foreign = [
    put(`${annotated}/notes.txt`),
    put(loop('runs/photos-20250102-030405-0123456789ab/cat.png')),
    put(loop('history/holiday.png')),
    put(loop(`reports/${lookalike}.json`), '{"sales": 3}'),
    put(loop(`runs/.partial-${process.pid}-home-20250102-030405-0123456789ab/current.png`)),
    put(loop(`.partial-${child.pid}-download.iso`)),
  ];
  const spared = [loop('baselines'), loop('replaced'), app.path('elsewhere'), annotated];
  const withoutLeftovers = (folder) =>
    Object.entries(snapshot(folder)).filter(([name]) => !name.startsWith('.partial-'));
  const before = spared.map(withoutLeftovers);

  const { runs_removed: count, skipped } = await app.pass('clean', '--keep', '0');
  assert.deepEqual([count, skipped.length], [2, 4]);
  assert.match(skipped[0].reason, /notes\.txt/);
  assert.deepEqual(spared.map(withoutLeftovers), before);
  assert.deepEqual(foreign.filter(existsSync), foreign);
  assert.deepEqual(leftovers.filter(existsSync), []);
  assert.deepEqual(readdirSync(loop('last-run')), []);
  await app.pass('verify', 'red.png', lookalike);
});

test('with no loop folder it removes nothing and creates nothing', async () => {
  const app = project();
  assert.equal((await app.pass('clean')).summary, 'Nothing to remove; 0 runs kept.');
  assert.ok(!existsSync(app.path('.seer')));
});
