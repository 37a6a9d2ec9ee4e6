import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { expectExit, ROOT, run, tempDir } from '../support/cli.ts';
import { doesTheMainJob, env, install, succeed } from './installing.ts';

async function offersTheApi(cwd, image) {
  const tool = (name) => join(ROOT, 'node_modules/.bin', name);
  const program = `import { assertPass, openSeer } from 'seer-toolkit';
    import manifest from 'seer-toolkit/package.json' with { type: 'json' };
    import schema from 'seer-toolkit/schemas/check.schema.json' with { type: 'json' };
    const seer = await openSeer();
    const result = await seer.compare({ baseline: ${JSON.stringify(image)}, current: ${JSON.stringify(image)} });
    await seer.close();
    assertPass(result);
    console.log(result.pixels_changed, manifest.name, typeof schema);`;
  writeFileSync(join(cwd, 'use.mjs'), program);
  for (const runtime of [['node', '--no-warnings'], [tool('deno'), 'run', '-A'], [tool('zx')]])
    assert.equal((await succeed(cwd, ...runtime, 'use.mjs')).stdout, '0 seer-toolkit object\n', runtime[0]);
  writeFileSync(join(cwd, 'use.mts'), `${program}\n// @ts-expect-error\nawait seer.verify({ name: 1 });`);
  await succeed(cwd, tool('tsc'), '--noEmit', '--strict', '--module', 'nodenext', 'use.mts');

  const [, example] = /```js\n([^`]*node:test[^`]*)```/.exec(readFileSync(join(ROOT, 'docs/api.md'), 'utf8'));
  writeFileSync(join(cwd, 'home.test.mjs'), example);
  writeFileSync(join(cwd, 'my-app'), '#!/bin/sh\nexec zenity --info --text Home', { mode: 0o755 });
  assert.match((await run('node', ['home.test.mjs'], { cwd, env })).stdout, /home ended with "needs_baseline"/);
  await succeed(cwd, 'node_modules/.bin/seer', 'approve', 'home');
  await succeed(cwd, 'node', 'home.test.mjs');
}

/** The API and the commands, on a real app, against the baseline that Node made. */
async function worksUnderDeno({ cwd }) {
  const deno = join(ROOT, 'node_modules/.bin/deno');
  const program = `import { openSeer } from 'seer-toolkit';
    const seer = await openSeer();
    const command = (text) => ['zenity', '--info', '--text', text];
    const results = await Promise.all([
      seer.check({ name: 'order', command: command('Total 12.80') }),
      seer.audit({ command: command('Fine') }),
    ]);
    await seer.close();
    console.log(results[0].changes?.[0].after ?? results[0], results[1].status, typeof globalThis.require);`;
  writeFileSync(join(cwd, 'check.mjs'), program);
  assert.equal((await succeed(cwd, deno, 'run', '-A', 'check.mjs')).stdout, 'Total 12.80 pass undefined\n');

  writeFileSync(join(cwd, 'deno.json'), 'not for Seer to read');
  const seer = (...args) => run('node_modules/.bin/seer', args, { cwd, env: { ...env, SEER_RUNTIME: deno } });
  assert.equal(expectExit(await seer('diagnostics'), 0).diagnostics.python.implementation, 'Deno');
  try {
    expectExit(await seer('run', '--detach', '--', 'zenity', '--entry', '--text', 'Name'), 0);
    assert.match((await seer('act', '--app', 'zenity', '--brief', 'type Zoë')).stdout, /^pass.*Zoë/s);
    expectExit(await seer('assert', '--app', 'zenity', '--text', 'Name', '--source', 'ocr'), 0);
  } finally {
    expectExit(await seer('run', '--stop'), 0);
  }
}

/** Addons, and programs for Linux, macOS or Windows, by their first bytes. */
function nativeFiles(folder) {
  const isNative = (path) => /^(7f454c46|cffaedfe|cafebabe|4d5a9000)/.test(readFileSync(path).toString('hex', 0, 4));
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => /(\.node|\.bare|\/binding\.gyp)$/.test(path) || isNative(path));
}

test('the packed tarball does the main job, finds all its assets and holds no native module', async () => {
  const packs = tempDir();
  // Not "npm pack" in the checkout, whose prepare script would rebuild dist under the other tests.
  const copy = tempDir();
  await succeed(ROOT, 'sh', '-c', 'tar -c --exclude=node_modules --exclude=./.git . | tar -x -C "$0"', copy);
  await succeed(copy, 'npm', 'pkg', 'delete', 'scripts.prepare');
  await succeed(copy, 'npm', 'pack', '--pack-destination', packs);
  const project = await install(join(packs, readdirSync(packs)[0]));
  const { current, artifacts } = await doesTheMainJob(project);

  writeFileSync(join(project.cwd, 'spec.json'), '[{ "type": "text", "x": 4, "y": 4, "text": "Привет" }]');
  for (const args of [
    ['seer', 'report', artifacts.bundle, '--out', 'run.md', '--export', 'run.zip', '--html', 'run.html'],
    ['seer', 'annotate', current, 'noted.png', '--spec', 'spec.json'],
    ['excalidraw-from-text', '--text', 'header: Trip; lib: coupon', '--preview', 'trip.png'],
    ['seer', 'setup', 'cursor', '--skill-only', '--skill-dest', 'skills'],
    ['seen', '--help'],
  ]) {
    const result = await project.bin(...args);
    assert.equal(result.code, 0, `${args.join(' ')}\n${result.stderr}`);
  }
  assert.deepEqual(nativeFiles(join(project.cwd, 'node_modules')), []);
  await offersTheApi(project.cwd, current);
  await worksUnderDeno(project);
});

test('nor does a library that is bundled rather than installed', () => {
  const bundled = JSON.parse(readFileSync(join(ROOT, 'dist/bundled-packages.json'), 'utf8'));
  assert.ok(bundled.some((path) => path.endsWith('/archiver')));
  assert.deepEqual(
    bundled.flatMap((path) => nativeFiles(join(ROOT, path))),
    [],
  );
  assert.notDeepEqual(nativeFiles(join(ROOT, 'node_modules/@odiff')), []);
});

test('the lock file names no registry, so it installs from any', () => {
  assert.doesNotMatch(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'), /"resolved"/);
});
