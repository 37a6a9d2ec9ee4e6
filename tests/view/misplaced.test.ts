import assert from 'node:assert/strict';
import { test } from 'node:test';
import { translate } from '../../helpers/base/geometry.ts';
import { listMasks } from '../../helpers/core/compare/masks.ts';
import { isMisplaced, placeOf } from '../../helpers/core/compare/misplaced.ts';
import { compareSettings } from '../../helpers/core/compare/settings.ts';
import { isControl } from '../../helpers/core/elements/roles.ts';
import { decide } from '../../helpers/core/view/decide.ts';
import { placedIn } from '../../helpers/core/view/view.ts';
import { checkPlaces } from '../../helpers/operations/steps/pixels.ts';
import { replayAudit, viewOf } from '../corpus/replay.ts';
import { readCases, readView } from '../corpus/store.ts';

const shifted = (view, dx, dy) => ({
  ...view,
  elements: view.elements.map((element) =>
    element.bounds && element.parent_id ? { ...element, bounds: translate(element.bounds, dx, dy) } : element,
  ),
});
const isAstray = (view) =>
  view.layers.some((_, layer) => isMisplaced(view.image, { ...view, elements: placedIn(viewOf(view)) }, layer));

test('of all the recorded views, only the one whose toolkit misplaced its boxes is said to', () => {
  const names = [...new Set(readCases().flatMap(({ views }) => views))];
  assert.deepEqual(
    names.filter((name) => isAstray(readView(name))),
    ['zenity-astray'],
  );
});

test('a shifted tree is noticed in each toolkit, unless it is off by too little to matter', () => {
  for (const name of ['accounts-chromium', 'accounts-gtk3', 'adwaita', 'form-gtk4', 'order-gtk4', 'planted-qt']) {
    const view = readView(name);
    const offsets = [12, -12, 3].map((points) => isAstray(shifted(view, points, points)));
    assert.deepEqual([name, ...offsets], [name, true, true, false]);
  }
});

test("a sidebar's icons, stretched to their rows, do not make the labels beside them miss their boxes", () => {
  const view = readView('errands-lists');
  const isOtherLabel = ({ role, name }) => role === 'AXStaticText' && !/^(Today|Tags|Trash|Add new Task)$/.test(name);
  const elements = view.elements.map((one) => (isOtherLabel(one) ? { ...one, name: null, value: null } : one));
  assert.equal(isAstray({ ...view, elements }), false);
});

const strayedIn = (view) => {
  const placed = { ...view, elements: placedIn(viewOf(view)) };
  return view.elements.filter((element) => isControl(element) && placeOf(view.image, placed, element.id) === 'strayed');
};

test('one button that lies beside its box is noticed, and no control of a sound view is taken for such', () => {
  const names = [...new Set(readCases().flatMap(({ views }) => views))];
  assert.deepEqual(
    names
      .filter((name) => name !== 'zenity-astray')
      .flatMap((name) => strayedIn(readView(name)).map((one) => `${name} ${one.name}`)),
    [],
  );
  const view = readView('order-gtk4');
  const button = view.elements.findLast(({ role }) => role === 'AXButton');
  const moved = shifted(view, 0, -button.bounds.height).elements;
  const elements = view.elements.map((element, index) =>
    [element.id, element.parent_id].includes(button.id) ? moved[index] : element,
  );
  assert.deepEqual(
    strayedIn({ ...view, elements }).map(({ id }) => id),
    [button.id],
  );
});

test('in a shifted tree, a control is near enough to press only if its middle still lies on it', () => {
  let near = 0;
  for (const name of ['accounts-gtk3', 'adwaita', 'form-gtk4', 'planted-qt']) {
    const view = readView(name);
    for (const [dx, dy] of [
      [0, 6],
      [0, -12],
      [14, 14],
      [0, 18],
    ]) {
      const placed = { ...view, elements: placedIn(viewOf(shifted(view, dx, dy))) };
      for (const { id, bounds } of view.elements.filter(isControl)) {
        if (placeOf(view.image, placed, id) !== 'near') continue;
        near++;
        assert.ok(dx < bounds.width / 2 && Math.abs(dy) < bounds.height / 2, `${name} ${id} ${dx},${dy}`);
      }
    }
  }
  assert.ok(near > 0);
});

test('the audit accuses no element by a misplaced box, and does not pass either', async () => {
  const { findings, lack } = await replayAudit(shifted(readView('adwaita'), 12, 12), async () => []);
  assert.deepEqual(findings, []);
  assert.match(lack.message, /boxes do not fit the picture \(boxes_misplaced\)/);
});

test('an element mask is refused if either side misplaces it', async () => {
  const view = readView('adwaita');
  const settings = compareSettings({ ignore_elements: ['Leaflet'] });
  const errorOf = async (before, after) =>
    (await decide(viewOf(before), viewOf(after), { settings, masks: listMasks(settings), skipDiff: true })).error;
  assert.equal(await errorOf(view, view), undefined);
  assert.match((await errorOf(view, shifted(view, 12, 12))).message, /"Leaflet" cannot be placed.*boxes_misplaced/);
  assert.equal((await errorOf(shifted(view, 12, 12), view)).code, 'mask_unmatched');
});

test('a step does not aim by a misplaced box', async () => {
  const aimIn = (name) => {
    const view = { ...viewOf(readView(name)), windows: [{ id: 1 }] };
    return checkPlaces(
      { wellPlaced: new Set(), look: async () => view },
      view,
      view.tree.elements.findLast(({ role }) => role === 'AXButton'),
      'Yes',
    );
  };
  await aimIn('adwaita');
  await assert.rejects(aimIn('zenity-astray'), ({ cause }) => {
    assert.deepEqual(
      [cause.code, cause.nextAction],
      ['insufficient_evidence', 'Name it as "ocr:Yes", or give a point.'],
    );
    return true;
  });
});
