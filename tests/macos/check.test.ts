import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openSession } from '../../helpers/base/session.ts';
import { prepareLaunch } from '../../helpers/desktop/macos/launch.ts';
import { cleanEnv, eventually, expectError, expectExit, isRunning, run, SEER, start } from '../support/cli.ts';
import { onMac, QUICK, sampleCommand } from './support.ts';

const check = (mac, ...flags) => mac.seer('check', 'notes', '--app', 'Notes', ...QUICK, ...flags);

test('check passes an unchanged window, names a changed label, and explains another display', async () => {
  const mac = onMac();
  expectExit(await check(mac, '--create-baseline'), 0);
  expectExit(await check(mac), 0);

  mac.change(({ apps: [, { windows }] }) => {
    windows[0].text[0].text = 'Save chances?';
    windows[0].elements[0].value = 'Save chances?';
  });
  const changed = expectExit(await check(mac), 1);
  assert.equal(changed.pixels_changed, 400 * 32 - 2 * 2, 'all of the bar but its hole');
  assert.match(JSON.stringify(changed.changes), /Save changes\?.*Save chances\?|Save chances\?.*Save changes\?/);

  mac.change((scene) => Object.assign(scene, { profile: 'Studio Display' }));
  assert.match((await check(mac)).stdout, /Color LCD.*Studio Display|Studio Display.*Color LCD/);
  mac.change(({ displays }) => Object.assign(displays[0], { scale: 1 }));
  expectError(await check(mac), 'image_size_mismatch', /scale/);
});

test('the wallpaper never becomes a baseline', async () => {
  const mac = onMac({ screenRecording: false, wallpaperWhenDenied: true });
  assert.match(expectExit(await check(mac, '--create-baseline'), 2).error.message, /lacks the Screen Recording/);
  assert.ok(!existsSync(join(mac.cwd, '.seer/loop/baselines/notes.png')));
});

test('without Accessibility, check still compares the pixels', async () => {
  const mac = onMac({ accessibility: false });
  expectExit(await check(mac, '--create-baseline'), 0);
  mac.change(({ apps }) => Object.assign(apps[1].windows[0], { patches: [[50, 100, 1, 1, [0, 0, 0, 255]]] }));
  assert.equal(expectExit(await check(mac), 1).pixels_changed, 4);
});

test('an alert over an unchanged window fails the check, although macOS lifts it out of the normal layer', async () => {
  const mac = onMac();
  expectExit(await check(mac, '--create-baseline'), 0);
  mac.change(({ apps }) => apps[1].windows.unshift({ id: 77, title: '', bounds: [200, 90, 260, 180], layer: 8 }));
  assert.match(expectExit(await check(mac), 1).changes[0].summary, /unexpected window/);
});

const samples = (mac) => mac.scene().apps.filter(({ real }) => real);

/** As with open(1), the app gets the caller's environment, but is neither its descendant nor in its group. */
function opened(mac) {
  const launch = `const [name, ...args] = process.argv.slice(1);
    child_process.spawn(name, args, { detached: true, stdio: 'ignore' }).unref();`;
  return [process.execPath, '-e', launch, ...sampleCommand(mac)];
}

test('an app started as "open" does is found and closed, and another copy of it is left alone', async (t) => {
  const mac = onMac();
  const [program, ...args] = sampleCommand(mac);
  const { child } = start(program, args, { env: mac.env });
  t.after(() => child.kill('SIGKILL'));
  await eventually(() => samples(mac).length === 1, 'the other copy');
  mac.change(({ apps }) => Object.assign(apps.at(-1).windows[0], { id: 55, title: 'Older' }));

  const result = await mac.seer('check', 'order', '--stable-for', 0.1, '--timeout', 60, '--', ...opened(mac));
  assert.equal(expectExit(result, 3).window.title, 'Order');
  await eventually(() => samples(mac).length === 1, 'the app to close');
  assert.equal(samples(mac)[0].pid, child.pid);
});

test('it is closed after kill -9 too', async () => {
  const mac = onMac();
  const { child } = start(SEER, ['check', 'order', '--stable-for', 100, '--timeout', 200, '--', ...opened(mac)], {
    env: mac.env,
  });
  await eventually(() => samples(mac).length === 1, 'the app');
  child.kill('SIGKILL');
  await eventually(() => samples(mac).length === 0, 'the app to close');
});

test('where ps is forbidden, check says so and still closes the app', async () => {
  const mac = onMac();
  const refusal = '#!/bin/sh\necho "ps: Operation not permitted" >&2\nexit 126\n';
  writeFileSync(join(mac.env.PATH.split(':')[0], 'ps'), refusal, { mode: 0o755 });
  const pidFile = join(mac.cwd, 'pid');
  const result = await mac.seer('check', 'order', '--', 'sh', '-c', 'echo $$ >"$0"; exec sleep 100', pidFile);
  expectError(result, 'subprocess_failed', /ps cannot list.*not permitted/);
  await eventually(() => !isRunning(Number(readFileSync(pidFile, 'utf8'))), 'the app to close');
});

/** One of Apple's own apps, whose environment ps does not show. */
function withInstalledApp() {
  const mac = onMac();
  const installed = [{ name: 'Order Book', bundleId: 'com.apple.OrderBook', command: sampleCommand(mac) }];
  mac.change((scene) => Object.assign(scene, { installed }));
  return mac;
}

test('a restricted app is found however "open" names it, and only the new copy is closed', async (t) => {
  const mac = withInstalledApp();
  await run('open', ['-a', 'Order Book'], { env: mac.env });
  const [older] = await eventually(() => samples(mac).length === 1 && samples(mac), 'the other copy');
  t.after(() => process.kill(older.pid, 'SIGKILL'));
  const refused = await mac.seer('check', 'order', '--', 'open', '-a', 'Order Book');
  assert.match(expectError(refused, 'app_exited').recovery.next_action, /open -n/);

  for (const args of [
    ['-na', 'order book'],
    ['-n', '-b', 'com.apple.OrderBook'],
    ['-n', '/System/Applications/Order Book.app/'],
  ]) {
    const { window } = expectExit(await mac.seer('check', 'order', ...QUICK, '--', 'open', ...args), 3);
    assert.notEqual(window.window_id, older.windows[0].id);
    await eventually(() => samples(mac).length === 1, 'the app to close');
  }
  assert.equal(samples(mac)[0].pid, older.pid);
});

test("a suite's DYLD_* variables reach the app through sh and open, which lose their own", async () => {
  const env = { DYLD_LIBRARY_PATH: "/a b/$(it's)" };
  const mac = withInstalledApp();
  // As System Integrity Protection does to /bin/sh.
  const protectedShell = async (command) => {
    const session = openSession({ env: cleanEnv({ ...mac.env, ...env }) });
    const [, ...args] = (await prepareLaunch(session, ['/bin/sh', '-c', command], 'MARK')).command;
    return run('/bin/sh', args);
  };
  assert.equal((await protectedShell('printf %s "$DYLD_LIBRARY_PATH"')).stdout, env.DYLD_LIBRARY_PATH);

  for (const command of [['open', '-na', 'Order Book'], 'open -na "Order Book"']) {
    mac.change((scene) => Object.assign(scene, { dyld: {} }));
    const checks = [{ name: 'order', command, env, stable_for: 0.05 }];
    writeFileSync(join(mac.cwd, 'seer.suite.json'), JSON.stringify({ checks }));
    expectExit(await mac.seer('suite'), 3);
    assert.deepEqual(mac.scene().dyld, env);
  }
});

test('an app that misses a library is told how to pass DYLD_* variables', async () => {
  const result = await onMac().seer(
    'check',
    'order',
    '--',
    'sh',
    '-c',
    'echo "dyld[7]: Library not loaded: a.dylib" >&2; exit 134',
  );
  assert.match(expectError(result, 'app_exited').recovery.next_action, /-- env DYLD_LIBRARY_PATH=/);
});
