import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { eventually, expectExit, isRunning, ROOT, run, SEER, start } from '../support/cli.ts';
import { notesApp } from '../support/macos/index.ts';
import { onMac, openFakeMac, requests, terminal } from './support.ts';

const servers = (mac) => [...new Set(mac.calls('request').map(([{ server }]) => server))];
const asked = (mac, script) => eventually(() => requests(mac, script).length > 0, `a request of ${script}`);
const ended = (pid) => eventually(() => !isRunning(pid), 'osascript to end');

describe('what a command costs', () => {
  for (const command of [['look'], ['act', 'click Remember'], ['act', 'fill Name = Ann']]) {
    test(`${command.join(' ')} starts osascript once, and leaves none behind`, async () => {
      const mac = onMac();
      expectExit(await mac.seer(...command, '--app', 'Notes'), 0);
      assert.equal(mac.calls('osascript').length, 1);
      assert.deepEqual(servers(mac).filter(isRunning), []);
    });
  }

  test('an element costs at most 3 Accessibility calls, and an app that refuses batches reads the same', async () => {
    const app = notesApp();
    const odd = { role: 'AXImage', bounds: [5, 30, 9, 9], errors: { AXSubrole: -25200, AXTitle: -25200 } };
    app.windows[0].elements.push(odd);
    const { mac, desktop, window } = await openFakeMac({ apps: [app] });
    const tree = await desktop.readElements(await window());
    const [counts] = mac.calls('axCalls');
    // The first two are the app and the window, which is also found, and measured before and after.
    assert.deepEqual([counts.length, Math.max(...counts.slice(2))], [tree.elements.length + 1, 3]);
    assert.ok(counts.reduce((sum, count) => sum + count) <= 3 * tree.elements.length);
    mac.change(({ apps }) => Object.assign(apps[0], { refusesBatches: true }));
    assert.deepEqual(await desktop.readElements(await window()), tree);
  });
});

describe('a desktop that stays open', () => {
  test('calls that overlap each get their own answer, and captures go on while it types', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp(), terminal] });
    const [notes, text] = [await window(), 'word '.repeat(10)];
    const [, tree, list, picture] = await Promise.all([
      desktop.type(text, notes),
      desktop.readElements(notes),
      desktop.listWindows(),
      desktop.captureWindow(101),
    ]);
    assert.deepEqual([tree.elements[0].name, list.windows.length, picture.image.width], ['Shopping', 2, 640]);
    assert.equal(mac.scene().typed[501], text);
    const order = mac.calls('request').map(([{ script, action }]) => action ?? script);
    assert.ok(order.indexOf('windows', order.indexOf('type')) < order.lastIndexOf('type'));
  });

  test('it follows the app in front, and the displays', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp(), terminal] });
    assert.equal((await window()).frontmost, true);
    mac.change((scene) => Object.assign(scene, { frontmost: 300 }));
    assert.deepEqual([(await window()).frontmost, servers(mac).length], [false, 1]);
    mac.change(({ displays }) => displays.push({ id: 2, name: 'Desk', bounds: [720, 0, 400, 300], scale: 1 }));
    assert.equal((await desktop.listDisplays())[1].name, 'Desk');
  });

  test('a hung request holds up no other, and its osascript is ended once the call is aborted', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp()], faults: { hangsIn: 'tree' } });
    const abort = new AbortController();
    const reading = desktop.readElements(await window(), abort.signal);
    await asked(mac, 'tree');
    assert.equal((await desktop.captureWindow(101)).image.width, 640);
    abort.abort(new Error('enough'));
    await assert.rejects(reading, /enough/);
    const [hung, spare] = servers(mac);
    await ended(hung);
    await window();
    assert.deepEqual(servers(mac), [hung, spare]);
    await desktop.close();
    assert.equal(isRunning(spare), false);
  });

  test('an aborted reading gives its answer to no other call, and input that is still waiting is never sent', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp()] });
    const [notes, abort] = [await window(), new AbortController()];
    const calls = [desktop.readElements(notes, abort.signal), desktop.type('x', notes, abort.signal)];
    abort.abort(new Error('enough'));
    await Promise.all(calls.map((call) => assert.rejects(call, /enough/)));
    assert.deepEqual([(await window()).title, mac.scene().typed], ['Shopping', {}]);
  });

  test('typing that is aborted has stopped by the time the call ends', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp()] });
    const abort = new AbortController();
    const typing = desktop.type('x'.repeat(5000), await window(), abort.signal);
    await eventually(() => mac.scene().typed[501], 'a letter');
    abort.abort(new Error('enough'));
    await assert.rejects(typing, /enough/);
    const { typed } = mac.scene();
    await desktop.close();
    assert.deepEqual([mac.scene().typed, typed[501].length < 5000], [typed, true]);
  });

  test('an osascript that has died, or has grown old, is replaced', async (t) => {
    const { mac, window } = await openFakeMac({ apps: [notesApp()] });
    await window();
    process.kill(servers(mac)[0], 'SIGKILL');
    await ended(servers(mac)[0]);
    assert.equal((await window()).id, 101);
    const later = Date.now() + 3_600_000;
    const clock = t.mock.method(Date, 'now', () => later);
    await window();
    clock.mock.restore();
    assert.equal(servers(mac).length, 3);
    await ended(servers(mac)[1]);
  });
});

describe('no osascript outlives Seer', () => {
  test('a hung one is ended after kill -9', async () => {
    const mac = onMac({ faults: { hangsIn: 'tree' } });
    const { child } = start(SEER, ['look', '--app', 'Notes'], mac);
    await asked(mac, 'tree');
    child.kill('SIGKILL');
    await ended(servers(mac)[0]);
  });

  const program = `const { openSession } = await import('${ROOT}/helpers/base/session.ts');
    const { openMacDesktop } = await import('${ROOT}/helpers/desktop/macos/index.ts');
    console.log((await (await openMacDesktop(openSession())).listWindows()).windows.length + ' windows');`;
  for (const [name, command] of Object.entries({
    Node: [process.execPath, '--import', 'tsx', '--input-type=module', '-e'],
    Deno: [join(ROOT, 'node_modules/.bin/deno'), 'eval'],
  })) {
    test(`a desktop that is never closed lets ${name} end`, async () => {
      const mac = onMac();
      const { stdout, code } = await run(command[0], [...command.slice(1), program], { env: mac.env, cwd: ROOT });
      assert.deepEqual([stdout, code], ['2 windows\n', 0]);
      await ended(servers(mac)[0]);
    });
  }
});
