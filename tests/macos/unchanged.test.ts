import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { expectError, expectExit } from '../support/cli.ts';
import { BLACK } from '../support/images.ts';
import { notesApp } from '../support/macos/index.ts';
import { onMac, QUICK, requests, sampleCommand, terminal } from './support.ts';

const check = (mac, ...flags) => mac.seer('check', 'notes', '--app', 'Notes', ...QUICK, ...flags);
const changeWindow = (mac, fields) => mac.change(({ apps }) => Object.assign(apps[0].windows.at(-1), fields));
const baselineFile = (mac, name) => join(mac.cwd, '.seer/loop/baselines', name);

describe("a window's rim", () => {
  for (const [cornerRadius, scale] of [
    [10, 2],
    [27, 2],
    [16, 1],
  ]) {
    test(`may differ between launches, but no pixel inside it may (radius ${cornerRadius} at ${scale}x)`, async () => {
      const displays = [{ id: 1, name: 'Main', bounds: [0, 0, 720, 450], scale }];
      const mac = onMac({ apps: [notesApp({}, { launch: 1 })], cornerRadius, displays });
      expectExit(await check(mac, '--create-baseline'), 0);
      changeWindow(mac, { launch: 2 });
      const { masks, pixels_excluded, pixels_image_total } = expectExit(await check(mac), 0);
      assert.deepEqual(
        masks.map(({ kind, value, source }) => [kind, value, source]),
        [['rim', 'window rim', 'capture']],
      );
      assert.ok(pixels_excluded < 0.04 * pixels_image_total);
      // Next to the ring, and where a close button starts.
      changeWindow(mac, {
        patches: [
          [1, 100, 1, 1, BLACK],
          [Math.max(9, cornerRadius - 8), Math.max(9, cornerRadius - 8), 1, 1, BLACK],
        ],
      });
      assert.equal(expectExit(await check(mac), 1).pixels_changed, 2 * scale ** 2);
    });
  }

  test('is left out of a menu too, and of one element at the edge', async () => {
    const app = notesApp({}, { launch: 1 });
    app.windows[0].elements.push({ role: 'AXList', title: 'Side', bounds: [0, 140, 100, 60] });
    app.windows.unshift({ id: 102, layer: 101, launch: 1, bounds: [380, 200, 100, 60] });
    const mac = onMac({ apps: [app] });
    const side = (...flags) =>
      mac.seer('check', 'side', '--app', 'Notes', '--only-element', 'Side', ...QUICK, ...flags);
    expectExit(await check(mac, '--create-baseline'), 0);
    expectExit(await side('--create-baseline'), 0);
    mac.change(({ apps }) => apps[0].windows.map((window) => Object.assign(window, { launch: 2 })));
    expectExit(await check(mac), 0);
    expectExit(await side(), 0);
  });

  test('is left out by verify, against a baseline that records none; corners of another shape still fail', async () => {
    const mac = onMac({ apps: [notesApp({}, { launch: 1 })], cornerRadius: 0 });
    const verify = async (...flags) => {
      expectExit(await mac.seer('capture', '--window-id', 101, '--out', 'a.png'), 0);
      return mac.seer('verify', 'a.png', 'notes', ...flags);
    };
    expectExit(await verify('--create-baseline'), 0);
    rmSync(baselineFile(mac, 'notes.png.seer.json'));
    changeWindow(mac, { launch: 2 });
    assert.equal(expectExit(await verify(), 0).masks[0].kind, 'rim');
    mac.change((scene) => Object.assign(scene, { cornerRadius: 10 }));
    const { run_id } = expectExit(await verify(), 1);
    // The rim is no mask of the user's, so approving stores none.
    expectExit(await mac.seer('approve', 'notes'), 0);
    assert.deepEqual([typeof run_id, expectExit(await verify(), 0).masks], ['string', []]);
  });
});

describe('the active state', () => {
  const launch = (mac, ...flags) => mac.seer('check', 'order', ...QUICK, ...flags, '--', ...sampleCommand(mac));
  const editConditions = (mac, edit) => {
    const path = baselineFile(mac, 'order.png.elements.json');
    const file = JSON.parse(readFileSync(path, 'utf8'));
    edit(file.conditions);
    writeFileSync(path, JSON.stringify(file));
  };
  const activations = (mac) => requests(mac, 'input').filter(({ action }) => action === 'activate').length;

  test('an app that comes up inactive is activated, as its baseline was', async () => {
    const mac = onMac();
    expectExit(await launch(mac, '--create-baseline'), 0);
    editConditions(mac, ({ active }) => assert.equal(active, true));
    mac.change((scene) => Object.assign(scene, { launchesInactive: true }));
    expectExit(await launch(mac), 0);
  });

  test('it is left alone if its baseline is inactive or records no state, and a mismatch is named', async () => {
    const mac = onMac({ launchesInactive: true, accessibility: false });
    expectExit(await launch(mac, '--create-baseline'), 0);
    const tried = activations(mac);
    mac.change((scene) => Object.assign(scene, { accessibility: true, launchesInactive: false }));
    assert.match(expectExit(await launch(mac), 1).summary, /^The window's focus differs .* it was off and is on/);
    mac.change((scene) => Object.assign(scene, { launchesInactive: true }));
    editConditions(mac, (conditions) => delete conditions.active);
    expectExit(await launch(mac), 0);
    assert.equal(activations(mac), tried);
  });

  test('a running app is never activated, and another of its windows in front counts as inactive', async () => {
    const app = notesApp({}, { showsFocus: true });
    app.windows.push({ id: 102, title: 'Other', bounds: [0, 30, 400, 300] });
    const mac = onMac({ apps: [app, terminal] });
    const shopping = (...flags) => check(mac, '--title', 'Shopping', ...flags);
    expectExit(await shopping('--create-baseline'), 0);
    mac.change(({ apps }) => apps[0].windows.reverse());
    assert.match(expectExit(await shopping(), 1).summary, /focus differs .* it was on and is off/);
    assert.equal(activations(mac), 0);
  });
});

describe('attached windows', () => {
  const withPopover = () => {
    const app = notesApp();
    app.windows.unshift({ id: 102, sheetOf: 101, bounds: [60, 200, 120, 150], elements: [] });
    return onMac({ apps: [app] });
  };

  test('one that reaches past its parent misplaces nothing, whichever of the two is captured', async () => {
    const mac = withPopover();
    const sizeOf = async (id) => expectExit(await mac.seer('capture', '--window-id', id), 0).capture.size;
    assert.deepEqual(
      [await sizeOf(101), await sizeOf(102)],
      [
        { width: 640, height: 400 },
        { width: 240, height: 300 },
      ],
    );
    const { elements } = expectExit(await mac.seer('inspect', '--window-id', 101, '--source', 'ocr'), 0);
    assert.deepEqual(elements[0].bounds, { x: 20, y: 40, width: 200, height: 16 });
  });

  test('a picture that never has the size of its window is an error', async () => {
    const mac = onMac({ faults: { screencapture: 'shadowed' } });
    expectError(
      await mac.seer('capture', '--window-id', 101),
      'capture_geometry_mismatch',
      /864x624 pixels for 320x200 points at 2x/,
    );
  });
});
