import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lookUp } from '../../helpers/core/elements/lookup.ts';
import { outlineEntries } from '../../helpers/core/elements/outline.ts';
import { isTextInput } from '../../helpers/core/elements/roles.ts';
import { entriesFor } from '../../helpers/core/steps/date-parts.ts';
import { blockerOf, pick } from '../../helpers/operations/steps/pick.ts';
import { containersOf } from '../../helpers/operations/steps/scroll.ts';
import { readView } from '../corpus/store.ts';

const driver = { front: (windows) => windows.at(-1) };
const sceneOf = ({ layers, elements }) => ({ windows: layers, elements });
const entriesOf = ({ elements, layers }) => outlineEntries(elements, layers);
const DRAWER = readView('gallery-drawer');
const renamed = (view, from, changes) => ({
  ...view,
  elements: view.elements.map((element) => (element.name === from ? { ...element, ...changes } : element)),
});

test('a modal drawer blocks what is behind it, and its rows scroll although no list holds them', () => {
  const scene = sceneOf(DRAWER);
  const blockerFor = (selector) => blockerOf(driver, scene, pick(driver, scene, selector, {}));
  assert.match(blockerFor('button:#2'), /drawer or menu is in the way/);
  assert.equal(blockerFor('Dial'), undefined);
  assert.deepEqual(
    containersOf(driver, scene).map(({ native_role }) => native_role),
    ['dialog'],
  );
});

test('a drawer that stands beside the content blocks nothing', () => {
  const drawer = DRAWER.elements.find(({ native_role }) => native_role === 'dialog');
  const elements = DRAWER.elements.map((element) =>
    element.parent_id && element.id < drawer.id
      ? { ...element, bounds: { ...element.bounds, x: element.bounds.x + drawer.bounds.width } }
      : element,
  );
  const scene = sceneOf({ ...DRAWER, elements });
  assert.equal(blockerOf(driver, scene, pick(driver, scene, 'button:#1', {})), undefined);
});

test('a row in the dialog in front wins over a button of its name behind, and a plain label does not', () => {
  const { layers, elements } = renamed(DRAWER, 'Gallery', { role: 'AXButton', name: 'Dial', value: null });
  const { id } = elements.find(({ native_role }) => native_role === 'dialog');
  const pickedWith = (role) => {
    const inDialog = (element) => ({ ...element, layer: 1, role: element.role === 'AXRow' ? role : element.role });
    const scene = {
      windows: [...layers, { kind: 'dialog' }],
      elements: elements.map((element) => (element.id >= id ? inDialog(element) : element)),
    };
    return pick(driver, scene, 'Dial', {}).role;
  };
  assert.deepEqual(['AXCell', 'AXStaticText'].map(pickedWith), ['AXCell', 'AXButton']);
});

test('a label and the control that it names are one target, even for a step of another kind', () => {
  const found = lookUp('Tint', readView('tint-gtk4').elements, { suits: isTextInput });
  assert.deepEqual(
    found.map(({ role }) => role),
    ['AXPopUpButton'],
  );
});

test("the outline has every item of a context menu, and every control of a tab's page", () => {
  const menu = entriesOf(readView('meld-context-menu')).filter(({ element }) => element.layer);
  assert.deepEqual([menu.length, menu[0].label, menu[0].element.enabled], [9, 'Undo', false]);
  const boxes = entriesOf(readView('gallery-page')).filter(({ element }) => element.role === 'AXCheckBox');
  assert.deepEqual(
    boxes.map(({ label }) => label),
    ['First', 'Second', 'Third'],
  );
});

test('an unnamed button keeps its ref when a page beside it brings another, and the two differ', () => {
  const unnamed = (view) =>
    entriesOf(view)
      .filter(({ element, label }) => element.role === 'AXButton' && label === null)
      .map(({ identity }) => identity);
  const view = readView('adwaita');
  const [own] = unnamed(view);
  const both = unnamed(renamed(view, 'Leaflet', { role: 'AXButton', name: null, value: null }));
  assert.deepEqual([both.length, both.filter((identity) => identity === own).length], [2, 1]);
});

test("a date or time is typed in the field's own order and clock, and any other text is refused", () => {
  const keysFor = (names, text) => entriesFor('Due', names, text).map(({ keys }) => keys);
  assert.deepEqual(keysFor(['Day Due', 'Month Due', 'Year Due'], '2031-07-04'), ['04', '07', '2031']);
  assert.deepEqual(keysFor(['Hours', 'Minutes', 'AM/PM'], '00:05'), ['12', '05', 'A']);
  assert.deepEqual(keysFor(['Hours', 'Minutes', 'AM/PM'], '12:00'), ['12', '00', 'P']);
  assert.deepEqual(keysFor(['Hours', 'Minutes'], '23:59'), ['23', '59']);
  for (const text of ['07/04/2031', '2031-07', '2031-07-04T10:00', ''])
    assert.throws(() => keysFor(['Month', 'Day', 'Year'], text), { message: 'the field "Due" takes YYYY-MM-DD' });
  assert.throws(() => keysFor(['Tag', 'Monat', 'Jahr'], '2031-07-04'), { message: /does not name its parts/ });
});
