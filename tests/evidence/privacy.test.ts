import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { expectExit, seer } from '../support/cli.ts';
import { project } from './support.ts';

process.umask(0o022);
const modeOf = (path) => statSync(path).mode & 0o777;

/** The files below a folder that another user could open. */
function exposedIn(folder) {
  return readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    if ((modeOf(path) & 0o077) === 0) return [];
    return statSync(path).isDirectory() ? exposedIn(path).map((inner) => join(name, inner)) : name;
  });
}

test('.seer is private, even one from an earlier release; baselines to commit and named files are not', async () => {
  const app = project();
  await app.failure('ios/home', '--baseline-dir', 'golden');
  assert.equal(modeOf(app.path('.seer')), 0o700);
  chmodSync(app.path('.seer'), 0o755);
  await app.pass('approve', 'ios/home');
  expectExit(await app.run('compare', 'white.png', 'red.png', '--diff-out', 'out/diff.png'), 1);
  assert.equal(modeOf(app.path('.seer')), 0o700);
  const shared = ['golden', 'golden/ios', 'golden/ios/home.png', 'golden/.seer-baselines', 'out', 'out/diff.png'];
  assert.deepEqual(
    shared.map((path) => modeOf(app.path(path))),
    [0o755, 0o755, 0o644, 0o644, 0o755, 0o644],
  );
});

test("a folder that the user chose keeps its permissions, and only Seer's part of it is hidden", async () => {
  for (const [env, flags] of [
    [{ SEER_OUT_DIR: 'shared' }, []],
    [{}, ['--loop-dir', 'shared']],
    [{ SEER_OUT_DIR: 'link' }, []],
  ]) {
    const app = project();
    mkdirSync(app.path('shared/reports'), { recursive: true });
    writeFileSync(app.path('shared/reports/sales.txt'), 'ours');
    symlinkSync('shared', app.path('link'));
    const run = (...args) => seer([...args, ...flags], { cwd: app.cwd, env });
    expectExit(await run('verify', 'white.png', 'home', '--create-baseline'), 0);
    expectExit(await run('verify', 'red.png', 'home', '--update-baseline'), 1);
    assert.deepEqual([modeOf(app.path('shared')), exposedIn(app.path('shared'))], [0o755, ['reports/sales.txt']]);
  }
});

test('with the project as the output folder, a --baseline-dir in it stays readable', async () => {
  const app = project();
  const args = ['verify', 'white.png', 'home', '--create-baseline', '--baseline-dir', 'baselines'];
  expectExit(await seer(args, { cwd: app.cwd, env: { SEER_OUT_DIR: '.' } }), 0);
  assert.deepEqual(
    ['loop', 'baselines', 'baselines/home.png'].map((path) => modeOf(app.path(path))),
    [0o700, 0o755, 0o644],
  );
});
