import assert from 'node:assert/strict';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { expectError, expectExit, ROOT, run, SEER, tempDir, UNCOUNTED } from '../support/cli.ts';
import { startDesktop } from '../support/desktop.ts';

const RUNTIMES = {
  zx: [process.execPath, '--import', import.meta.resolve('tsx'), join(ROOT, 'node_modules/.bin/zx')],
  Deno: [join(ROOT, 'node_modules/.bin/deno'), 'run', '-A'],
};

for (const [runtime, [program, ...flags]] of Object.entries(RUNTIMES)) {
  describe(`under ${runtime}`, () => {
    let desktop;
    before(async () => {
      desktop = await startDesktop();
    });
    after(() => desktop.stop());
    const source = (name, args, { env, input } = {}) =>
      desktop.run(program, [...flags, join(ROOT, `scripts/${name}.ts`), ...args], {
        env: { ...UNCOUNTED, ...env },
        input,
      });

    test('the scripts capture, settle and compare through a pipe', async () => {
      const { id } = await desktop.launch(['zenity', '--info', '--text', 'Saved']);
      const captured = await source('capture-window', ['--window-id', id, 'first.png']);
      assert.equal(captured.stdout, 'first.png\n', captured.stderr);
      expectExit(await source('loop-compare', ['--create-baseline', '-', 'saved'], { input: captured.stdout }), 0);
      const settled = await source('wait-stable', ['--window-id', id, '--timeout', 60]);
      assert.equal(
        expectExit(await source('loop-compare', ['-', 'saved'], { input: settled.stdout }), 0).pixels_changed,
        0,
      );
      expectError(await source('loop-compare', ['-', 'saved']), 'upstream_failed');
    });

    test('the dispatcher checks an app on a desktop of its own', async () => {
      const check = (text) =>
        source('seer', ['check', 'order', '--', 'zenity', '--info', '--text', text], { env: { DISPLAY: '' } });
      expectExit(await check('Total 12.50'), 3);
      expectExit(await source('seer', ['approve', 'order']), 0);
      assert.equal(expectExit(await check('Total 12.80'), 1).changes[0].after, 'Total 12.80');
    });
  });
}

test('the launcher works through a chain of links, from any folder', async () => {
  const cwd = tempDir();
  mkdirSync(join(cwd, "it's bin"));
  symlinkSync(SEER, join(cwd, "it's bin/seer"));
  symlinkSync("it's bin/seer", join(cwd, 'look'));
  assert.equal(expectExit(await run('./look', ['diagnostics'], { cwd }), 0).operation, 'diagnostics');
});

test('unbuilt, it names the command that builds it', async () => {
  const clone = tempDir();
  cpSync(SEER, join(clone, 'scripts/seer'));
  const { recovery } = expectError(
    await run(join(clone, 'scripts/seer'), ['doctor']),
    'dependency_missing',
    /not built/,
  );
  assert.equal(recovery.next_action, `Run: npm install --prefix '${clone}'`);
});

test('the launcher takes Deno where there is no Node, and names a runtime that is missing', async () => {
  const PATH = tempDir();
  expectError(await run(SEER, ['doctor'], { env: { SEER_RUNTIME: 'absent' } }), 'dependency_missing', /SEER_RUNTIME/);
  // The deno in node_modules/.bin may be a script for Node.
  const { stdout } = await run(RUNTIMES.Deno[0], ['eval', 'console.log(Deno.execPath())']);
  symlinkSync(stdout.trim(), join(PATH, 'deno'));
  const { diagnostics } = expectExit(await run(SEER, ['diagnostics'], { env: { PATH } }), 0);
  assert.equal(diagnostics.python.implementation, 'Deno');
});
