import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { compareSettings } from '../../helpers/core/compare/settings.ts';
import { placeElements } from '../../helpers/core/elements/placed.ts';
import { explainViews } from '../../helpers/core/explain/explain.ts';
import { comparePixels } from '../../helpers/core/image/compare.ts';
import { crop } from '../../helpers/core/image/image.ts';
import { pictureOf, stillOf } from '../../helpers/core/image/picture.ts';
import { decide } from '../../helpers/core/view/decide.ts';
import { paint, WHITE } from '../support/images.ts';

const SIZE = { width: 120, height: 90 };
const ROLES = [
  'AXButton',
  'AXStaticText',
  'AXCheckBox',
  'AXTextField',
  'AXTab',
  'AXGroup',
  'AXScrollArea',
  'AXRow',
  'AXSlider',
  'AXScrollBar',
];

const widget = fc.record({
  role: fc.constantFrom(...ROLES),
  name: fc.constantFrom(null, 'Save', 'Send', 'Total', 'Remove'),
  value: fc.constantFrom(null, 'a', 'b', 1, 2),
  enabled: fc.boolean(),
  checked: fc.option(fc.boolean()),
  selected: fc.option(fc.boolean()),
  focused: fc.boolean(),
  parent: fc.nat(),
  bounds: fc.record({
    x: fc.nat(90),
    y: fc.nat(70),
    width: fc.integer({ min: 1, max: 30 }),
    height: fc.integer({ min: 1, max: 20 }),
  }),
  shade: fc.nat(254),
});

/** Two windows that share some widgets as they are, some with one field changed, and have some of their own. */
const windows = fc
  .array(
    fc.tuple(
      widget,
      widget,
      fc.constantFrom(
        'same',
        'same',
        'added',
        'removed',
        'name',
        'value',
        'enabled',
        'checked',
        'selected',
        'bounds',
        'shade',
      ),
    ),
    { maxLength: 14 },
  )
  .map((rows) => [
    rows.flatMap(([one, , edit]) => (edit === 'added' ? [] : one)),
    rows.flatMap(([one, other, edit]) =>
      edit === 'removed' ? [] : { ...one, [edit]: other[edit], shade: edit === 'same' ? one.shade : other.shade },
    ),
  ]);

function side(widgets, withElements, size = SIZE) {
  const patches = widgets.map(({ bounds: { x, y, width, height }, shade }) => [
    x,
    y,
    width,
    height,
    [shade, 0, 99, 255],
  ]);
  const frame = { id: 1, parent_id: null, role: 'AXWindow', name: null, value: null, bounds: { x: 0, y: 0, ...size } };
  const elements = widgets.map((one, index) => ({
    ...one,
    id: index + 2,
    parent_id: 1 + (one.parent % (index + 1)),
    identifier: null,
  }));
  return {
    image: crop(paint(200, 200, WHITE, ...patches), frame.bounds),
    layers: [{ kind: 'window', title: '', bounds: frame.bounds }],
    elements: withElements ? placeElements({ elements: [frame, ...elements], scale: 1 }, size) : [],
  };
}

test('every changed pixel belongs to exactly one change, and no name is made up', async () => {
  const property = fc.asyncProperty(windows, fc.boolean(), async (both, withElements) => {
    const [before, after] = both.map((widgets) => side(widgets, withElements));
    const comparison = comparePixels(before.image, after.image, []);
    const { changes, omitted } = await explainViews({ before, after }, [before.image, after.image], comparison);
    fc.pre(omitted === 0);
    assert.equal(
      changes.reduce((sum, change) => sum + change.pixels_changed, 0),
      comparison.changed,
    );
    comparison.map.rows.forEach((row, y) => {
      row?.forEach((magnitude, x) => {
        const holds = ({ bounds: b }) => x >= b.x && x < b.x + b.width && y >= b.y && y < b.y + b.height;
        assert.ok(magnitude === 0 || changes.some(holds), `${x},${y} is in no change`);
      });
    });
    const names = [null, ...both.flat().flatMap(({ name, value }) => [name, value])];
    for (const { element, kind, pixels_changed } of changes) {
      assert.ok(pixels_changed > 0);
      if (withElements) assert.ok(names.includes(element?.name ?? null));
      else assert.ok(element === null && ['moved', 'appearance'].includes(kind));
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 600 });
});

test('a new size fails whatever is tolerated, is told, and leaves no pixel out or in two changes', async () => {
  const amount = fc.integer({ min: -20, max: 20 });
  const property = fc.asyncProperty(windows, amount, amount, fc.boolean(), async (both, dx, dy, withElements) => {
    fc.pre(dx !== 0 || dy !== 0);
    const sizes = [SIZE, { width: SIZE.width + dx, height: SIZE.height + dy }];
    const [before, after] = both.map((widgets, at) => viewOf(side(widgets, withElements, sizes[at])));
    const { measured, changes, causes, omitted } = await decide(before, after, rules({ max_diff_percent: 100 }));
    fc.pre(omitted === 0);
    assert.equal(measured.status, 'fail');
    assert.equal(causes.filter(({ cause }) => cause.type === 'viewResized').length, 1);
    assert.equal(
      changes.reduce((sum, change) => sum + change.pixels_changed, 0),
      measured.metrics.pixels_changed,
    );
    for (const { id, follows } of changes) assert.ok(!follows || (follows < id && !changes[follows - 1].follows));
  });
  await fc.assert(property, { seed: 25, numRuns: 200 });
});

test('a dialog that a wider window pushes along in the picture has not changed', async () => {
  const withDialog = (width, shade) => {
    const dialog = { x: width + 16, y: 0, width: 40, height: 30 };
    const image = paint(
      width + 56,
      50,
      [0, 0, 0, 0],
      [0, 0, width, 50, WHITE],
      [dialog.x, 0, 40, 30, WHITE],
      [dialog.x + 5, 5, 20, 9, [shade, 0, 0, 255]],
    );
    const layers = [
      { kind: 'window', title: '', bounds: { x: 0, y: 0, width, height: 50 } },
      { kind: 'dialog', title: 'About', bounds: dialog },
    ];
    return viewOf({ image, layers, elements: [] });
  };
  const kinds = async (...views) => (await decide(...views, rules())).changes.map(({ kind }) => kind);
  const property = fc.asyncProperty(fc.integer({ min: 61, max: 110 }), async (width) => {
    assert.deepEqual(await kinds(withDialog(60, 0), withDialog(width, 0)), ['resized']);
    assert.deepEqual(await kinds(withDialog(width, 0), withDialog(60, 200)), ['resized', 'appearance']);
  });
  await fc.assert(property, { seed: 25, numRuns: 20 });
});

function viewOf({ image, layers, elements }) {
  return { picture: stillOf(pictureOf(image)), scale: 1, title: '', layers, tree: { elements, issues: [] } };
}

function rules(fields = {}) {
  return { settings: compareSettings(fields), masks: [], skipDiff: true };
}
