import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually, expectError, expectExit, ROOT, run, seer, tempDir, UNCOUNTED } from '../support/cli.ts';
import { PYTHON } from '../support/desktop.ts';

const TOKEN = 'marmalade  sandwich';
const TELLS = /marmalade|sandwich/i;
const LOGIN = [PYTHON, join(ROOT, 'tests/apps/shop.py'), 'login'];

/** No file below the folder tells the secret, in its bytes or to OCR. */
async function assertKept(folder, pictures) {
  const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  for (const path of files.filter((one) => statSync(one).isFile()))
    assert.doesNotMatch(readFileSync(path, 'latin1'), TELLS, path);
  for (const path of pictures) {
    const { stdout } = await run('sh', [
      '-c',
      'convert "$0" -resize 300% png:- | OMP_THREAD_LIMIT=1 tesseract - - --psm 11',
      path,
    ]);
    assert.match(stdout, /Log in|Confirm/);
    assert.doesNotMatch(stdout, TELLS, path);
  }
}

async function detached(context, command) {
  const cwd = tempDir();
  context.after(() => seer(['run', '--stop'], { cwd, env: UNCOUNTED }));
  const { app } = expectExit(await seer(['run', '--detach', '--', ...command], { cwd }), 0);
  return {
    cwd,
    app,
    on: ([name, ...args], env = {}) => seer([name, '--window-id', app.window_id, ...args], { cwd, env }),
  };
}

test('a secret stays out of all that later commands say and store, and out of the log', async (context) => {
  const { cwd, app, on } = await detached(context, LOGIN);
  const typed = await on(['act', 'fill Token = env:TOKEN', 'click Log in', 'fill Short = env:TOKEN', '--timeout', 2], {
    TOKEN,
  });
  assert.match(expectExit(typed, 1).summary, /Step 3 .* it holds another/);
  const seen = await on(['look']);
  assert.match(expectExit(seen, 0).outline, /window "Shop •••TOKEN".*"Token" = "•••TOKEN".*"Welcome •••TOKEN…"/s);
  const captured = await on(['capture']);
  const listed = await seer(['windows'], { cwd });
  expectExit(await on(['assert', '--text', `Welcome ${TOKEN}`]), 0);
  const crashed = await on(['act', 'click Crash']);
  expectError(crashed, 'app_exited', /SIGABRT/);
  await eventually(() => readFileSync(app.log, 'utf8').includes('lost •••TOKEN'), 'the last words');
  for (const { stdout, stderr } of [typed, seen, captured, listed, crashed])
    assert.doesNotMatch(stdout + stderr, TELLS);
  await assertKept(cwd, [seen.json.artifacts.current, captured.json.artifacts.current]);
});

test('a secret is covered in a window that has no tree', async (context) => {
  const { cwd, on } = await detached(context, [PYTHON, join(ROOT, 'tests/apps/plain_tk.py')]);
  expectExit(await on(['act', 'fill 100,25 = env:TOKEN'], { TOKEN }), 0);
  const seen = await on(['look', '--source', 'ocr']);
  assert.doesNotMatch(seen.stdout, TELLS);
  await assertKept(cwd, [expectExit(seen, 0).artifacts.current]);
});

test('a check that types a secret repeats, fails on other words around it, and reports none of it', async () => {
  const cwd = tempDir();
  const checks = [{ name: 'in', steps: ['fill Token = env:TOKEN', 'click Log in'] }];
  writeFileSync(
    join(cwd, 'seer.suite.json'),
    JSON.stringify({ baseline_dir: 'kept', defaults: { command: LOGIN, stable_for: 0.3, audit: true }, checks }),
  );
  const suite = (env) => seer(['suite', '--junit', 'j.xml', '--html', 'page.html'], { cwd, env: { TOKEN, ...env } });
  expectExit(await suite(), 3);
  expectExit(await seer(['approve', '--all'], { cwd }), 0);
  expectExit(await suite(), 0);
  const failed = await suite({ BUG: '1' });
  assert.match(expectExit(failed, 1).checks[0].summary, /"Welcome •••TOKEN…" now reads "Refused •••TOKEN…"/);
  assert.doesNotMatch(failed.stdout + failed.stderr, TELLS);
  await assertKept(cwd, [join(cwd, 'kept/in.png')]);
});
