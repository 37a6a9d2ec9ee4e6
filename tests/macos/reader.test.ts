import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { createImage, crop } from '../../helpers/core/image/image.ts';
import { visionLanguages } from '../../helpers/desktop/macos/vision-languages.ts';
import { notesApp } from '../support/macos/index.ts';
import { openFakeMac } from './support.ts';

const label = (value, extra = {}) => ({ role: 'AXStaticText', value, bounds: [10, 40, 50, 16], ...extra });
const group = (children, extra = {}) => ({ role: 'AXGroup', bounds: [0, 30, 320, 170], children, ...extra });
const values = (tree) => tree.elements.flatMap(({ value }) => (value && value !== 'Shopping' ? [value] : []));

async function read(app, scene = {}, id = 101) {
  const { desktop, window } = await openFakeMac({ apps: [app], ...scene });
  return desktop.readElements(await window(id));
}
const readNodes = (...elements) => read(notesApp({}, { elements }));

describe('the accessibility tree', () => {
  test('elements have window coordinates and states; a password is never asked for and is no issue', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp()] });
    const { elements, ...rest } = await desktop.readElements(await window());
    assert.deepEqual(rest, { issues: [], engine: 'ax' });
    assert.deepEqual(elements[2], {
      id: 3,
      parent_id: 1,
      role: 'AXTextField',
      native_role: 'AXTextField',
      identifier: 'name',
      name: 'Name',
      value: '',
      bounds: { x: 20, y: 66, width: 280, height: 22 },
      enabled: null,
      checked: null,
      selected: null,
      focused: true,
      confidence: null,
    });
    assert.deepEqual([elements[3].native_role, elements[3].value], ['AXSecureTextField', null]);
    assert.deepEqual([elements[4].checked, elements[6].enabled], [true, false]);
    assert.deepEqual(mac.scene().passwordReads, []);
  });

  test('a field that will not say whether it is a password is not read', async () => {
    const tree = await readNodes(label('hunter2', { role: 'AXTextField', errors: { AXSubrole: -25202 } }));
    assert.deepEqual([values(tree), tree.issues], [[], ['subrole_unavailable']]);
  });

  test('hidden and outside elements are left out, but not what shows of their children', async () => {
    const outside = { bounds: [0, 900, 100, 20] };
    const tree = await readNodes(
      group([label('hidden')], { hidden: true }),
      label('below', outside),
      group([label('scrolled away')], { role: 'AXScrollArea', bounds: [0, 100, 320, 100] }),
      group([label('pinned')], outside),
      label({ attributed: 'styled' }),
      label([1, 2], { bounds: undefined }),
      label(2, { role: 'AXCheckBox' }),
    );
    assert.deepEqual([values(tree), tree.issues], [['pinned', 'styled', 2], []]);
    assert.deepEqual([tree.elements[2].parent_id, tree.elements[4].bounds, tree.elements[5].checked], [1, null, null]);
  });

  test('every kind of gap is named once', async () => {
    const failing = (name) => label('x', { errors: { [name]: -25202 } });
    const tree = await readNodes(
      ...['AXHidden', 'AXRole', 'AXTitle', 'AXDescription', 'AXValue', 'AXEnabled', 'AXSize', 'AXChildren'].map(
        failing,
      ),
      label('x', { hidden: 'maybe' }),
      label('x'.repeat(1_000_001)),
      group('not a list'),
      group([{ same: 'loop' }], { key: 'loop' }),
      Array.from({ length: 100 }).reduce((inner) => group([inner]), label('deep')),
    );
    assert.deepEqual(tree.issues.toSorted(), [
      'accessibility_cycle_detected',
      'children_invalid',
      'children_unavailable',
      'depth_limit_reached',
      'element_bounds_unavailable',
      'enabled_unavailable',
      'hidden_state_invalid',
      'hidden_state_unavailable',
      'name_unavailable',
      'role_unavailable',
      'value_truncated',
      'value_unavailable',
    ]);
  });

  test('a tree as deep as a large Electron app is complete', async () => {
    const tree = await readNodes(Array.from({ length: 80 }).reduce((inner) => group([inner]), label('deep')));
    assert.deepEqual([values(tree), tree.issues], [['deep'], []]);
  });

  test('a failure for an attribute never offered, and a cell offered twice, are no gaps', async () => {
    const cell = label('cell', { key: 'cell', errors: { AXDescription: -25200 } });
    const tree = await readNodes(group([cell], { role: 'AXRow' }), group([{ same: 'cell' }], { role: 'AXColumn' }));
    assert.deepEqual([values(tree), tree.issues], [['cell'], []]);
  });

  test('a 10,000-row list stops at a limit, whether its rows show or not', async () => {
    const rows = (step) =>
      Array.from({ length: 10_000 }, (_, at) => label('r', { role: 'AXRow', bounds: [0, 30 + at * step, 99, 20] }));
    const [showing, scrolled] = [await readNodes(group(rows(0))), await readNodes(group(rows(20)))];
    assert.deepEqual([showing.elements.length, showing.issues], [2000, ['node_limit_reached']]);
    assert.deepEqual([values(scrolled).length, scrolled.issues], [9, ['node_limit_reached']]);
  });

  test('Electron is asked to build its tree, and waited for', async () => {
    const tree = await read(notesApp({ electron: true }));
    assert.deepEqual([values(tree)[0], tree.issues, tree.advice], ['Save changes?', [], undefined]);
  });

  test('a bare frame, or a browser without its page, is incomplete and comes with advice', async () => {
    const emptyPage = group([], { role: 'AXWebArea', description: 'index.html' });
    const trees = [
      readNodes(group([])),
      readNodes(label('Back'), emptyPage),
      read(notesApp({ bundleId: 'com.google.Chrome' })),
    ];
    for (const tree of await Promise.all(trees)) {
      assert.deepEqual(tree.issues, ['children_unavailable']);
      assert.match(tree.advice, /--force-renderer-accessibility.*--source ocr/);
    }
  });
});

describe('finding the window', () => {
  const twins = (title) => {
    const app = notesApp();
    app.windows.push({ id: 102, title, bounds: app.windows[0].bounds, elements: [label('second')] });
    return app;
  };

  test('the window ID tells twins apart; without it the title must, or the window is ambiguous', async () => {
    assert.deepEqual(values(await read(twins('Shopping'), {}, 102)), ['second']);
    assert.deepEqual(values(await read(twins('Other'), { unbindable: ['_AXUIElementGetWindow'] }, 102)), [
      'second',
      'Other',
    ]);
    await assert.rejects(read(twins('Shopping'), { unbindable: ['_AXUIElementGetWindow'] }), {
      code: 'window_ambiguous',
    });
  });

  test('bounds may differ by one point, and no more', async () => {
    const shifted = (x) =>
      read(notesApp({}, { ax: { bounds: [x, 0, 320, 200] } }), { unbindable: ['_AXUIElementGetWindow'] });
    assert.equal((await shifted(1)).elements[0].name, 'Shopping');
    await assert.rejects(shifted(2), { code: 'window_unavailable', message: /no Accessibility counterpart/ });
  });

  test('a sheet is found under its window', async () => {
    const app = notesApp();
    app.windows.unshift({ id: 103, sheetOf: 101, bounds: [150, 110, 200, 100], elements: [label('Delete?')] });
    const tree = await read(app, {}, 103);
    assert.deepEqual([tree.elements[0].role, values(tree)], ['AXSheet', ['Delete?']]);
  });

  test('a frozen app, one that quits, one that refuses and a missing permission each have their own error', async () => {
    await Promise.all([
      assert.rejects(read(notesApp({ frozen: true })), { code: 'accessibility_timeout' }),
      assert.rejects(read(notesApp({ quitsAfterCalls: 12 })), { code: 'window_unavailable' }),
      assert.rejects(read(notesApp({ quitsAfterCalls: 0 })), { code: 'window_unavailable' }),
      assert.rejects(read(notesApp({ axError: -25208 })), { code: 'accessibility_failed', message: /-25208/ }),
      assert.rejects(read(notesApp(), { accessibility: false }), { code: 'accessibility_required' }),
    ]);
  });
});

describe('text recognition', () => {
  const request = { languages: [], scale: 2 };

  test('lines come in reading order, in pixels from the top left of the image given', async () => {
    const { desktop } = await openFakeMac({ apps: [notesApp()] });
    const image = crop((await desktop.captureWindow(101)).image, { x: 10, y: 20, width: 600, height: 370 });
    const lines = await desktop.readText(image, request);
    assert.deepEqual(
      lines.map(({ text }) => text),
      ['Save changes?', 'Cancel', 'Save'],
    );
    assert.deepEqual(lines[0].bounds, { x: 30, y: 60, width: 400, height: 32 });
  });

  test("languages reach Vision as its own tags; a sliver has no text; Vision's failure is quoted", async () => {
    const { mac, desktop } = await openFakeMac({});
    const image = createImage({ width: 9, height: 9 });
    await desktop.readText(image, { ...request, languages: ['rus+eng', 'en-GB'] });
    assert.deepEqual(mac.scene().ocrLanguages, ['ru-RU', 'en-US']);
    await assert.rejects(desktop.readText(image, { ...request, languages: ['heb'] }), { message: /no language "heb"/ });
    assert.deepEqual(await desktop.readText(createImage({ width: 9, height: 2 }), request), []);
    mac.change((scene) => Object.assign(scene, { visionError: 'no model' }));
    await assert.rejects(desktop.readText(image, request), { code: 'ocr_failed', message: /no model/ });
  });

  const supported = ['en-US', 'de-DE', 'fr-FR', 'zh-Hans', 'zh-Hant', 'ja-JP', 'ko-KR', 'vi-VT'];

  test('tesseract codes and language tags name the same languages', () => {
    const names = {
      ENG: 'en-US',
      deu: 'de-DE',
      fr_CA: 'fr-FR',
      chi_sim: 'zh-Hans',
      chi_tra: 'zh-Hant',
      'zh-TW': 'zh-Hant',
      jpn: 'ja-JP',
      kor: 'ko-KR',
      vie: 'vi-VT',
    };
    for (const [name, tag] of Object.entries(names)) assert.deepEqual(visionLanguages([name], supported), [tag], name);
  });

  test('any name gives a supported tag or an error that quotes it', () => {
    const holds = (name) => {
      try {
        return supported.includes(visionLanguages([name], supported)[0]);
      } catch (error) {
        return error.code === 'dependency_missing' && error.message.includes(JSON.stringify(name));
      }
    };
    fc.assert(fc.property(fc.oneof(fc.string(), fc.stringMatching(/^[a-z]{2,3}(-[A-Z]{2})?$/)), holds), { seed: 1 });
  });
});
