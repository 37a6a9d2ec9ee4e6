import assert from 'node:assert/strict';
import { existsSync, lutimesSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { after, before, test } from 'node:test';
import { expectExit, ROOT, seer, tempDir } from '../support/cli.ts';
import { PYTHON, plainApp, startDesktop } from '../support/desktop.ts';

let desktop;
let window;
before(async () => {
  desktop = await startDesktop();
  window = ['--window-id', (await desktop.launch(plainApp([{ title: 'Plain' }]))).id];
});
after(() => desktop.stop());

function inProject(env = {}) {
  const cwd = tempDir();
  return { cwd, run: (...args) => desktop.seer(args, { cwd, env }) };
}

function age(path, minutes) {
  const time = new Date(Date.now() - minutes * 60_000);
  lutimesSync(path, time, time);
  return path;
}

function put(path, minutes) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, 'x');
  return age(path, minutes);
}

const captureName = (number) => `app-window-${number.toString(16).padStart(32, '0')}.png`;
/** Newest first. */
const captures = (folder, count, minutes) =>
  Array.from({ length: count }, (_, index) => put(join(folder, captureName(index)), minutes + index / 1000));

test('clean removes what every looking command left, apart from what the user named', async () => {
  const { cwd, run } = inProject();
  const first = expectExit(await run('look', ...window), 0).artifacts.current;
  const named = [first, join(cwd, '.seer/capture', captureName(1)), join(cwd, '.seer/look/mine.png')];
  await Promise.all([
    run('look', ...window, '--out', named[0]),
    run('capture-window', ...window, named[1]),
    run('look', ...window, '--out', named[2]),
    run('look', ...window),
    run('capture', ...window, '--elements'),
    run('capture-window', ...window),
    run('wait', '--stable', ...window, '--stable-for', 0.1),
    run('inspect', ...window, '--source', 'ocr', '--region', '0,0,50,50'),
  ]);
  put(join(cwd, '.seer/audit/20250102-030405-12-345/finding-1.png'), 0);
  put(join(cwd, '.seer/logs/app-20250102-030405-12-345.log'), 0);
  const left = () =>
    readdirSync(join(cwd, '.seer'), { recursive: true })
      .filter((name) => name.includes('/'))
      .map((name) => join(cwd, '.seer', name));
  assert.ok(left().length > 18, left().join('\n'));
  assert.deepEqual(expectExit(await run('clean'), 0).removed, []);
  assert.ok(expectExit(await run('clean', '--keep', 0), 0).bytes_freed > 1000);
  const unnumbered = left().filter((path) => !basename(path).startsWith('refs-'));
  assert.deepEqual(unnumbered.sort(), [...named, `${named[1]}.seer.json`].sort());
});

test('the refs and the log of an app stay for as long as it runs', async (context) => {
  const cwd = tempDir();
  const run = async (...args) => expectExit(await seer(args, { cwd }), 0);
  context.after(() => run('run', '--stop'));
  const scene = JSON.stringify({ title: 'Live', size: [200, 80], rows: [[{ type: 'button', text: 'Save' }]] });
  const { app } = await run('run', '--detach', '--', PYTHON, join(ROOT, 'tests/apps/scene.py'), 'gtk3', scene);
  await run('look', '--window-id', app.window_id);
  const leftByClean = async () => {
    await run('clean', '--keep', 0);
    return ['look', 'logs'].flatMap((folder) => readdirSync(join(cwd, '.seer', folder))).join(' ');
  };
  assert.match(await leftByClean(), /^(refs-\w+\.json) \1\.pid (app-\S+\.log) \2\.pid$/);
  await run('run', '--stop');
  assert.equal(await leftByClean(), '');
});

test('a command prunes what is both old and behind a hundred newer ones, and nothing that is still wanted', async () => {
  const { cwd, run } = inProject({ SEER_OUT_DIR: '.' });
  const folder = join(cwd, 'capture');
  const capture = async (...flags) => expectExit(await run('capture', ...window, ...flags), 0).artifacts;
  const [named, verified, plain] = [
    await capture('--out', join(folder, captureName(999))),
    await capture(),
    await capture(),
  ];
  expectExit(await run('verify', verified.current, 'home', '--create-baseline', '--loop-dir', 'elsewhere'), 0);
  symlinkSync(put(join(cwd, 'precious.png'), 99), join(folder, captureName(998)));
  const wanted = [...Object.values(named), ...Object.values(verified), join(folder, captureName(998))];
  wanted.push(put(join(folder, 'holiday.png'), 99));
  for (const path of [...wanted, ...Object.values(plain)]) age(path, 99);
  const old = captures(folder, 110, 11);

  expectExit(await run('windows'), 0);
  const returned = await Promise.all([capture(), capture(), capture()]);
  assert.deepEqual(
    [...wanted, ...returned.flatMap(Object.values)].filter((path) => !existsSync(path)),
    [],
  );
  assert.deepEqual(Object.values(plain).filter(existsSync), []);
  // Whichever command prunes may not yet see the other two's captures.
  const kept = old.filter(existsSync);
  assert.ok(kept.length >= 97 && kept.length <= 100, `${kept.length} kept`);
  assert.deepEqual(kept, old.slice(0, kept.length));

  expectExit(await run('clean', '--keep', 0, '--loop-dir', 'elsewhere'), 0);
  const { removed } = expectExit(await run('clean', '--older-than', '1h'), 0);
  assert.deepEqual(
    removed.map((path) => basename(path)).sort(),
    Object.values(verified).map((path) => basename(path)),
  );
});

test('however many there are, nothing from the last ten minutes is pruned', async () => {
  const { cwd, run } = inProject();
  const recent = captures(join(cwd, '.seer/capture'), 120, 5);
  expectExit(await run('capture', ...window), 0);
  assert.deepEqual(recent.filter(existsSync), recent);
});
