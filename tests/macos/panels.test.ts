import assert from 'node:assert/strict';
import { test } from 'node:test';
import { expectExit } from '../support/cli.ts';
import { notesApp } from '../support/macos/index.ts';
import { onMac, openFakeMac, requests } from './support.ts';

const box = (title) => [{ role: 'AXCheckBox', title, value: 0, enabled: true, bounds: [10, 30, 80, 18] }];
const PANEL = { id: 102, layer: 3, title: 'Inspector', bounds: [450, 80, 150, 200], elements: box('Bold') };
const SHEET = { id: 103, sheetOf: 101, title: 'Save', bounds: [160, 108, 200, 80], elements: box('Hide extension') };
const withWindows = (...windows) => notesApp({ windows: [...windows, ...notesApp().windows] });
const described = async (desktop) => {
  const { windows, popups } = await desktop.listWindows();
  return [...windows, ...popups].map(({ id, kind, parent, modal }) =>
    [id, kind, parent && `of ${parent}`, modal && 'modal'].filter(Boolean).join(' '),
  );
};

test('steps reach a window and its floating panel alike', async () => {
  const mac = onMac({ apps: [withWindows(PANEL)] });
  expectExit(await mac.seer('act', '--app', 'Notes', 'uncheck Remember', 'check Bold'), 0);
  assert.equal(mac.scene().clicks.length, 2);
});

test('a window that is always on top is found, on whichever level', async () => {
  const { mac, desktop } = await openFakeMac({});
  for (const [layer, title] of [
    [3, 'Timer'],
    [3, ''],
    [8, 'Timer'],
    [25, 'Timer'],
    [1000, 'Timer'],
  ]) {
    const window = { id: layer + title.length, layer, title, ax: { modal: false, subrole: 'AXStandardWindow' } };
    mac.change((scene) => Object.assign(scene, { apps: [notesApp({ bundleId: 'org.example.timer' }, window)] }));
    assert.deepEqual(await described(desktop), [`${window.id} window`]);
  }
});

test('each thing that floats or is modal is told from the others', async () => {
  const plain = (id, more) => ({ id, bounds: [120, 100, 200, 120], ...more });
  const windows = [
    plain(1, { layer: 3, bounds: [200, 150, 84, 77], ax: { subrole: 'AXDialog' } }),
    plain(2, { layer: 3, elements: null }),
    plain(3, { layer: 3 }),
    plain(4, { layer: 8, title: 'Alert' }),
    plain(5, { title: 'Alert of an inactive app', ax: { modal: true } }),
    plain(6, { layer: 25, title: 'Item-0', bounds: [600, 0, 30, 24] }),
  ];
  const { desktop } = await openFakeMac({ apps: [{ ...withWindows(...windows), bundleId: 'org.example.notes' }] });
  assert.deepEqual(await described(desktop), [
    '4 dialog modal',
    '5 dialog modal',
    '101 window',
    '3 dialog',
    '1 tooltip',
    '2 popup',
  ]);
});

test('a sheet is modal to its window, with a title or on another sheet, and the app is not asked at each listing', async (t) => {
  const inner = { id: 104, sheetOf: 103, bounds: [180, 120, 160, 50] };
  const { mac, desktop } = await openFakeMac({ apps: [withWindows(inner, SHEET)] });
  t.mock.method(performance, 'now', () => 0);
  for (const _ of [1, 2])
    assert.deepEqual(await described(desktop), ['104 dialog of 103 modal', '101 window', '103 dialog of 101 modal']);
  assert.equal(requests(mac, 'natures').length, 1);
});

test('a titled sheet is not taken for the window, and no click is sent behind it', async () => {
  const mac = onMac({ apps: [withWindows(SHEET)] });
  assert.equal(expectExit(await mac.seer('capture', '--process', 'Notes'), 0).capture.window_id, 101);
  const act = (...words) => mac.seer('act', '--app', 'Notes', ...words);
  const behind = await act('--timeout', 3, 'click Cancel');
  assert.deepEqual([behind.code, mac.scene().clicks], [1, []]);
  assert.match(behind.stdout, /the dialog ..Save.. is in the way/);
  expectExit(await act('check Hide extension'), 0);
});

test('nor is one sent behind a sheet that has only just come', async () => {
  const { mac, desktop, window } = await openFakeMac({ apps: [notesApp()] });
  const notes = await window();
  mac.change(({ apps }) => apps[0].windows.unshift(SHEET));
  await assert.rejects(desktop.point({ kind: 'click', at: { x: 260, y: 250 } }, notes), { code: 'target_covered' });
});
