import assert from 'node:assert/strict';
import { test } from 'node:test';
import { notesApp } from '../support/macos/index.ts';
import { openFakeMac, terminal } from './support.ts';

const behind = (app = {}, scene = {}) => openFakeMac({ apps: [terminal, notesApp(app)], ...scene });

test('text is typed exactly, and never appears among the arguments', async () => {
  const { mac, desktop, window } = await behind();
  const target = await window();
  await desktop.activate(target);
  await desktop.point({ kind: 'click', at: { x: 130, y: 155.5 } }, null);
  await desktop.type('s3cret "\\ \'é e\u0301 Я한👩‍👩‍👧\t$(x)\r\n', target);
  assert.deepEqual(mac.scene().typed, { 501: 's3cret "\\ \'é e\u0301 Я한👩‍👩‍👧\t$(x)\n' });
  assert.deepEqual(mac.scene().clicks, [[130, 155.5]]);
  assert.doesNotMatch(JSON.stringify([mac.calls('osascript'), mac.calls('request')]), /s3cret/);
});

test('activating raises the chosen window of an app, and a window with a sheet counts as focused', async () => {
  const app = notesApp();
  app.windows.push({ id: 102, bounds: [0, 30, 90, 90] }, { id: 103, sheetOf: 101, bounds: [150, 110, 99, 50] });
  const { mac, desktop, window } = await openFakeMac({ apps: [app] });
  const front = () => mac.scene().apps[0].windows[0].id;
  await desktop.activate(await window(102));
  assert.equal(front(), 102);
  await desktop.activate(await window(103));
  await desktop.activate(await window(101));
  assert.equal(front(), 103);
});

test('nothing is typed into an app that did not come to the front', async () => {
  const { mac, desktop, window } = await behind({ refusesFocus: true });
  await assert.rejects(desktop.activate(await window()), { code: 'focus_failed' });
  await assert.rejects(desktop.type('abc', await window()), { code: 'focus_failed' });
  assert.deepEqual(mac.scene().typed, {});
});

test('typing stops when another app takes the focus, and says how far it got', async () => {
  const { mac, desktop, window } = await behind({}, { frontmost: 501, stealFocus: { pid: 300, after: 3 } });
  await assert.rejects(desktop.type('abcdef', await window()), { code: 'focus_failed', message: /after 3 characters/ });
  assert.deepEqual(mac.scene().typed, { 501: 'abc' });
});

test('a permission error names both permissions, and the setting of the missing one', async () => {
  const { mac, desktop, window } = await behind({ ignoresAxFrontmost: true }, { automation: 'denied' });
  const refusal = (setting) => (error) => {
    assert.equal(error.code, 'accessibility_required');
    assert.match(error.message, /Terminal lacks.*Accessibility and Automation → System Events/);
    assert.match(error.nextAction, setting);
    return true;
  };
  await assert.rejects(desktop.activate(await window()), refusal(/Automation, turn on System Events under Terminal/));
  mac.change((scene) => Object.assign(scene, { accessibility: false }));
  await assert.rejects(desktop.type('a', null), refusal(/Accessibility .*, turn on Terminal/));
  await assert.rejects(
    desktop.point({ kind: 'click', at: { x: 1, y: 1 } }, null),
    refusal(/Accessibility .*, turn on Terminal/),
  );
});

test('a timeout stays a timeout, even behind a consent dialog', async () => {
  const { desktop, window } = await behind({ ignoresAxFrontmost: true }, { automation: 'unanswered' });
  await assert.rejects(desktop.activate(await window(), AbortSignal.timeout(500)), { name: 'TimeoutError' });
});

for (const [way, app, automation] of [
  ['Accessibility, with no Automation permission', {}, 'denied'],
  ['System Events', { ignoresAxFrontmost: true }, 'granted'],
]) {
  test(`the second of two apps of one name is activated through ${way}`, async () => {
    const twin = notesApp({ pid: 400, name: 'Electron' }, { id: 40 });
    const apps = [terminal, twin, notesApp({ name: 'Electron', ...app })];
    const { mac, desktop, window } = await openFakeMac({ apps, automation });
    await desktop.activate(await window());
    assert.equal(mac.scene().frontmost, 501);
  });
}
