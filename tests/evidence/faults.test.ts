import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { expectError, expectExit, run, SEER, seer, start, UNCOUNTED } from '../support/cli.ts';
import { hashOf, killAtChange, noise, project, readJson, snapshot } from './support.ts';

/** A baseline in shots/, and `count` runs that each hold another image and another mask. */
async function rivals(count, side) {
  const app = project();
  const images = Array.from({ length: count + 1 }, (_, index) => noise(app.path(`${index}.png`), index, side));
  const hashes = images.map((path) => hashOf(readFileSync(path)));
  await app.pass('verify', images[0], 'home', '--create-baseline', '--baseline-dir', 'shots');
  const runs = [];
  for (let index = 1; index <= count; index++)
    runs.push(
      expectExit(
        await app.run('verify', images[index], 'home', '--baseline-dir', 'shots', '--ignore-rect', `0,0,1,${index}`),
        1,
      ),
    );
  return { app, hashes, runs };
}

test('eight processes approve one name, and a reader always sees one whole PNG', async () => {
  const { app, hashes, runs } = await rivals(8, 200);
  let finished = false;
  const approvals = Promise.all(runs.map(({ run_id: id }) => seer(['approve', '--run', id], { cwd: app.cwd }))).finally(
    () => {
      finished = true;
    },
  );
  const seen = new Set();
  for (; !finished; await nextTurn()) seen.add(hashes.indexOf(hashOf(app.bytes('shots/home.png'))));
  for (const result of await approvals) expectExit(result, 0);
  assert.ok(seen.size > 1 && !seen.has(-1), `saw ${[...seen]}`);

  const winner = hashes.indexOf(hashOf(app.bytes('shots/home.png')));
  const { image_sha256: hash, masks } = readJson(app.path('shots/home.png.approval.json'));
  assert.deepEqual([hash, masks.ignore_rects], [hashes[winner], [`0,0,1,${winner}`]]);
  assert.ok(Object.values(snapshot(app.path('.seer/loop/replaced'))).includes(hashes[0]));
});

test('kill -9 during approve leaves the old baseline or the new, and the next approve finishes the job', async () => {
  const { app, hashes, runs } = await rivals(2, 700);
  let killed = 0;
  for (const [round, moment] of [
    1,
    ...fc.sample(fc.noBias(fc.integer({ min: 1, max: 8 })), { seed: 7, numRuns: 7 }),
  ].entries()) {
    const [old, next] = [hashOf(app.bytes('shots/home.png')), round % 2];
    const approve = ['approve', '--run', runs[next].run_id];
    const { signal } = await killAtChange(start(SEER, approve, { cwd: app.cwd }), watch(app.path('shots')), moment);
    if (signal) killed++;
    assert.ok([old, hashes[next + 1]].includes(hashOf(app.bytes('shots/home.png'))));
    assert.ok(Object.values(snapshot(app.path('.seer/loop/replaced'))).includes(old));
    assert.equal(readJson(app.path('shots/home.png.approval.json')).name, 'home');

    await app.pass(...approve);
    assert.deepEqual(readdirSync(app.path('shots')).sort(), ['.seer-baselines', 'home.png', 'home.png.approval.json']);
    assert.equal(readJson(app.path('shots/home.png.approval.json')).image_sha256, hashes[next + 1]);
  }
  assert.ok(killed > 0);
});

test('kill -9 during an export leaves no output half-written', async () => {
  const { app, runs } = await rivals(1, 700);
  const report = (folder) => [
    'report',
    runs[0].artifacts.bundle,
    '--out',
    `${folder}/r.md`,
    '--export',
    `${folder}/r.zip`,
  ];
  await app.pass(...report('whole'));
  let killed = 0;
  for (const moment of [1, 2, 3, 5, 8]) {
    const folder = app.path(`out-${moment}`);
    mkdirSync(folder);
    const { signal } = await killAtChange(start(SEER, report(folder), { cwd: app.cwd }), watch(folder), moment);
    if (signal) killed++;
    const present = ['r.md', 'r.zip'].filter((name) => existsSync(join(folder, name)));
    for (const name of present) assert.ok(readFileSync(join(folder, name)).equals(app.bytes('whole', name)), name);
    if (present.length > 0) continue;
    await app.pass(...report(folder));
    assert.deepEqual(snapshot(folder), snapshot(app.path('whole')));
  }
  assert.ok(killed > 0);
});

test('a disk that takes no more changes no baseline and leaves no report', async () => {
  const { app, runs } = await rivals(1, 200);
  const before = snapshot(app.cwd);
  const limited = (...args) =>
    run('sh', ['-c', 'trap "" XFSZ; ulimit -f 40; exec "$@"', 'sh', SEER, ...args], {
      cwd: app.cwd,
      env: UNCOUNTED,
    });
  assert.deepEqual(expectError(await limited('approve', 'home'), 'filesystem_error').approved, []);
  expectError(
    await limited('report', runs[0].artifacts.bundle, '--out', 'r.md', '--export', 'r.zip'),
    'filesystem_error',
  );
  assert.deepEqual(snapshot(app.cwd), before);
});
