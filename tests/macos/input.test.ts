import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { parseChord } from '../../helpers/core/steps/chord.ts';
import { expectError, expectExit } from '../support/cli.ts';
import { notesApp } from '../support/macos/index.ts';
import { onMac, openFakeMac, terminal } from './support.ts';

const item = (title, more = {}) => ({ role: 'AXMenuItem', title, enabled: true, action: title, ...more });
const menu = (title, children, more = {}) => item(title, { children: [{ role: 'AXMenu', children }], ...more });

describe('the menu bar', () => {
  const [live, dead] = [{ enabledWhenLastOpen: false }, { enabled: false, enabledWhenLastOpen: true }];
  const menus = [menu('File', [menu('Export', [item('PDF…', live), item('Text', dead)], live)])];

  test('an item is judged with its menu open, and no menu stays open', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp({ menus })] });
    const choose = async (name) => {
      const miss = await desktop.chooseMenu(await window(), ['File', 'Export', name]);
      const { chosen, openMenus } = mac.scene().apps[0];
      return [miss?.level, miss?.titles, chosen, openMenus];
    };
    assert.deepEqual(await choose('Text'), [2, null, undefined, []]);
    assert.deepEqual(await choose('Word'), [2, ['PDF…', 'Text'], undefined, []]);
    assert.deepEqual(await choose('PDF'), [undefined, undefined, 'PDF…', []]);
    const listed = await desktop.listMenus(await window());
    assert.deepEqual(
      [listed.map(({ path, enabled }) => `${path.at(-1)} ${enabled}`), mac.scene().apps[0].openMenus],
      [['PDF… true', 'Text false'], []],
    );
  });

  test('a menu that will not be cancelled gets an Escape for each level, and the window none', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp({ menus, ignoresCancel: true })] });
    await desktop.chooseMenu(await window(), ['File', 'Export', 'Text']);
    assert.deepEqual([mac.scene().apps[0].openMenus, mac.scene().escapes], [[], 2]);
  });

  test('nothing is pressed in a menu that did not open, nor called disabled', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp({ menus, keepsMenusShut: true })] });
    await assert.rejects(desktop.chooseMenu(await window(), ['File', 'Export', 'Text']), /"File" did not open/);
    assert.equal(mac.scene().apps[0].chosen, undefined);
    assert.deepEqual(
      (await desktop.listMenus(await window())).map(({ enabled }) => enabled),
      [true, true],
    );
  });
});

describe('keyboard layouts', () => {
  const shortcuts = { 'Select All': 'a', Quit: 'q', Close: 'w', Undo: 'z', Settings: ',' };
  const edit = Object.entries(shortcuts).map(([title, key]) => item(title, { key }));
  const menus = [menu('Edit', [item('All', { key: 'a', action: 'selectAll:' }), ...edit.slice(1)])];

  test('fill replaces the text on AZERTY, where the US key for A would quit', async () => {
    const app = notesApp({ menus });
    app.windows[0].elements[1].value = 'old';
    const mac = onMac({ apps: [app], layout: 'French' });
    expectExit(await mac.seer('act', '--app', 'Notes', 'fill Name = new'), 0);
    assert.equal(mac.scene().apps[0].chosen, 'selectAll:');
  });

  test('shortcuts and text follow the layout, also when it changes meanwhile', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp({ menus, readsKeyCodes: true })] });
    const notes = await window();
    const texts = { US: 'Qa1?', French: 'Qa1?é', Russian: 'Яф1?', 'DVORAK-QWERTYCMD': 'Qs1?' };
    for (const [layout, text] of Object.entries(texts)) {
      mac.change((scene) => Object.assign(scene, { layout, typed: {} }));
      for (const name of ['Close', 'Undo', 'Settings']) {
        await desktop.type(parseChord(`mod+${shortcuts[name]}`), notes);
        assert.equal(mac.scene().apps[0].chosen, name, layout);
      }
      await desktop.type(text, notes);
      await desktop.type(parseChord('?'), notes);
      assert.equal(mac.scene().typed[501], `${text}?`, layout);
    }
  });

  test('each chord has the code and flags of a real keyboard', async () => {
    const { mac, desktop } = await openFakeMac({ apps: [notesApp()] });
    for (const [layout, chord, key] of [
      ['US', 'Left', [123, 0xa00000]],
      ['US', 'F5', [96, 0x800000]],
      ['US', 'cmd+?', [44, 0x120000]],
      ['US', 'ctrl+Space', [49, 0x40000]],
      // With Shift, this would be the system's screenshot.
      ['French', 'cmd+3', [20, 0x100000]],
      ['French', '{', [23, 0x80000]],
      ['Russian', 'ctrl+c', [8, 0x40000]],
      ['US', 'shift+a', [0, 0x20000]],
    ]) {
      mac.change((scene) => Object.assign(scene, { layout, typed: {} }));
      await desktop.type(parseChord(chord), null);
      assert.deepEqual(mac.scene().lastKey, key, chord);
    }
    await desktop.type(parseChord('é'), null);
    assert.equal(mac.scene().typed[501], 'Aé');
    await assert.rejects(desktop.type(parseChord('cmd+é'), null), { code: 'invalid_input', message: /no key for "é"/ });
  });

  test('where the keys cannot be read, a shortcut is sent only on a layout that is named as US', async () => {
    const { mac, desktop } = await openFakeMac({ apps: [notesApp({ menus })], muteKeyEvents: true, layout: 'French' });
    await assert.rejects(desktop.type(parseChord('mod+a'), null), /keyboard layout.*French/);
    await desktop.type('aq', null);
    assert.deepEqual([mac.scene().apps[0].chosen, mac.scene().typed], [undefined, { 501: 'aq' }]);
    mac.change((scene) => Object.assign(scene, { layout: 'US' }));
    await desktop.type(parseChord('mod+a'), null);
    assert.equal(mac.scene().apps[0].chosen, 'selectAll:');
  });
});

describe('the pointer', () => {
  const BOX = { x: 130, y: 215 };
  const WHOLE = { bounds: [0, 0, 720, 450], clickThrough: true, elements: null };
  const system = (pid, name, ...windows) => ({ pid, name, bundleId: `com.apple.${pid}`, windows });
  const overlays = [
    system(1, 'Dock', { id: 1, layer: 20, title: 'Dock', ...WHOLE }),
    { pid: 2, name: 'Dimmer', windows: [{ id: 2, layer: 3, ...WHOLE }] },
  ];

  test('a click goes through an overlay, but not through a banner or the Dock', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp(), ...overlays] });
    const notes = await window();
    await desktop.point({ kind: 'click', at: BOX }, notes);
    assert.equal(mac.scene().apps[0].windows[0].elements[3].value, 0);
    for (const [name, layer] of Object.entries({ 'Notification Center': 23, Dock: 20 })) {
      mac.change(({ apps }) => apps.splice(3, 1, system(9, name, { id: 9, layer, bounds: [100, 200, 99, 30] })));
      const covered = { code: 'target_covered', message: RegExp(`window of ${name} covers`) };
      await assert.rejects(desktop.point({ kind: 'click', at: BOX }, notes), covered);
      await assert.rejects(desktop.point({ kind: 'drag', at: { x: 130, y: 150 }, to: BOX }, notes), covered);
    }
    assert.equal(mac.scene().clicks.length, 1);
    assert.deepEqual(
      (await desktop.listWindows()).windows.filter(({ bundleId }) => /apple.\d/.test(bundleId)),
      [],
    );
  });

  test('a point off every display is refused, and one on a second display is not', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp({}, { bounds: [600, -60, 320, 200] })] });
    const click = { kind: 'click', at: { x: 800, y: -20 } };
    for (const target of [await window(), null])
      await assert.rejects(desktop.point(click, target), { code: 'target_covered', message: /on no display/ });
    mac.change(({ displays }) => displays.push({ id: 2, name: 'Desk', bounds: [720, -99, 400, 300], scale: 1 }));
    await desktop.point(click, await window());
    assert.deepEqual(mac.scene().clicks, [[800, -20]]);
  });

  test("without the system's hit test, another app's ordinary window still stops a click", async () => {
    const apps = [terminal, notesApp(), ...overlays];
    const { desktop, window } = await openFakeMac({ apps, lacksHitTest: true });
    await desktop.point({ kind: 'click', at: BOX }, await window());
    await assert.rejects(desktop.point({ kind: 'click', at: { x: 110, y: 90 } }, await window()), /Terminal covers/);
  });

  test('a drag rests at both ends, so that it drops', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp()] });
    await desktop.point({ kind: 'drag', at: BOX, to: { x: 300, y: 120 } }, await window());
    assert.deepEqual(mac.scene().dropped, [300, 120]);
  });
});

describe('a session that the user cannot see', () => {
  test('no input reaches the lock screen or another user, even if the Mac locks in the middle of a text', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp()], locksAfter: 3 });
    const notes = await window();
    await assert.rejects(desktop.type('secret', notes), { code: 'focus_failed', message: /locked.* 3 characters/ });
    for (const session of ['locked', 'switched']) {
      mac.change((scene) => Object.assign(scene, { session }));
      await assert.rejects(desktop.type('\n', null), /locked/);
      await assert.rejects(desktop.type(parseChord('Return'), notes), /locked/);
      await assert.rejects(desktop.point({ kind: 'click', at: { x: 130, y: 215 } }, notes), /locked/);
    }
    assert.deepEqual([mac.scene().typed, mac.scene().reachedLockScreen], [{ 501: 'sec' }, undefined]);
  });

  test("Codex's sandbox is named as the cause, and not the login or a permission", async () => {
    const denied = { session: 'none', screenRecording: false, accessibility: false };
    const mac = onMac(denied, { env: { CODEX_SANDBOX: 'seatbelt' } });
    // An app that is started there would crash.
    for (const command of [['windows'], ['look', '--', 'false'], ['capture', '--window-id', 101]]) {
      const { recovery } = expectError(await mac.seer(...command), 'platform_unsupported', /Codex's sandbox/);
      assert.match(recovery.next_action, /outside the sandbox/);
    }
    const { stdout } = await mac.seer('doctor');
    assert.match(stdout, /outside the sandbox/);
    assert.doesNotMatch(stdout, /Log in|turn on/);
  });

  test('advice names the Accessibility pane as old and new systems do', async () => {
    const { desktop } = await openFakeMac({ accessibility: false });
    const { nextAction } = await desktop.type('a', null).catch((error) => error);
    assert.match(nextAction, /Accessibility.*Device Control and Data Access/);
  });
});

test("a text that takes longer to type than a step's timeout arrives whole", async () => {
  const mac = onMac({ apps: [notesApp()] });
  const text = 'Sixteen letters.'.repeat(20);
  expectExit(await mac.seer('act', '--app', 'Notes', '--timeout', 2, `type ${text}`), 0);
  assert.equal(mac.scene().typed[501], text);
});
