import assert from 'node:assert/strict';
import { once } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually, expectError, expectExit, ROOT, seer, start, tempDir } from '../support/cli.ts';
import { PYTHON, plainApp, startDesktop } from '../support/desktop.ts';
import { pixelAt, readPng } from '../support/images.ts';

const onLinux = { skip: process.platform !== 'linux' };

/** Starts a program for the length of the test, and gives the first line that it prints. */
async function serve(t, program, args) {
  const { child } = start(program, args);
  t.after(() => child.kill());
  return String((await once(child.stdout, 'data'))[0]).trim();
}

for (const [depth, tolerance] of [
  [16, 8],
  [30, 1],
]) {
  test(`a window of an odd width is captured on a ${depth}-bit display`, onLinux, async (t) => {
    const colour = [200, 100, 50];
    const number = await serve(t, 'Xvfb', ['-displayfd', 1, '-nolisten', 'tcp', '-screen', 0, `320x240x${depth}`]);
    const env = { DISPLAY: `:${number}`, NO_AT_BRIDGE: '1' };
    const [program, ...args] = plainApp([{ title: 'Odd', at: [10, 10], size: [161, 120], colour }]);
    const { child } = start(program, args, { env });
    t.after(() => child.kill());
    const { window_id } = await eventually(
      async () => (await seer(['windows'], { env })).json.windows?.[0],
      'the window',
    );
    const result = await seer(['wait', '--stable', '--window-id', window_id, '--stable-for', 0.5], { env });
    const image = readPng(expectExit(result, 0).artifacts.current);
    assert.equal(image.width, 161);
    for (const pixel of [pixelAt(image, 0, 0), pixelAt(image, 160, 119)])
      assert.ok(
        [...colour, 255].every((value, at) => Math.abs(pixel[at] - value) <= tolerance),
        String(pixel),
      );
  });
}

test('a bus behind an abstract socket is read, or Node is named as the cause', onLinux, async (t) => {
  const desktop = await startDesktop();
  t.after(() => desktop.stop());
  const config = '--config-file=/usr/share/defaults/at-spi2/accessibility.conf';
  const address = await serve(t, 'dbus-daemon', [config, `--address=unix:abstract=${tempDir()}`, '--print-address']);
  const env = { AT_SPI_BUS_ADDRESS: address };
  desktop.start('/usr/libexec/at-spi2-registryd', [], { env });
  const { id } = await desktop.launch([PYTHON, join(ROOT, 'tests/desktop/form.py')], { env });
  const args = ['assert', '--window-id', id, '--text', 'Save changes?'];
  const result = await desktop.seer(args, { env });
  // Debian 13's Node 20 has the libuv of Node 22.
  if (Number(process.versions.uv.split('.')[1]) >= 48) return void expectExit(result, 0);
  const { recovery } = expectError(result, 'accessibility_required', /abstract socket, which Node 2[01]\./);
  assert.match(recovery.next_action, /Node 22 or later/);
  assert.equal((await desktop.seer(['doctor'], { env })).json.problems[0].fix, recovery.next_action);
  const deno = await desktop.run(
    join(ROOT, 'node_modules/.bin/deno'),
    ['run', '-A', join(ROOT, 'scripts/seer.ts'), ...args],
    { env },
  );
  expectExit(deno, 0);
});
