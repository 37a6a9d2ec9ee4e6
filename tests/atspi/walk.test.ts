import assert from 'node:assert/strict';
import { test } from 'node:test';
import { containsBox, translate } from '../../helpers/base/geometry.ts';
import { PeerLost } from '../../helpers/desktop/atspi/bus.ts';
import { replay } from './replay.ts';

function find({ elements }, name, role) {
  const found = elements.findLast((element) => element.name === name && (!role || element.role === role));
  assert.ok(found, `no ${name} among ${elements.map((element) => element.name)}`);
  return found;
}

const boxOf = (tree, name, role) => Object.values(find(tree, name, role).bounds);
const textOf = ({ elements }) => JSON.stringify(elements);

/** The recordings of the forms in tests/query/apps, and where each draws its swatch. */
const FORMS = {
  'gtk3-form': [90, 435, 90, 30],
  'gtk4-form': [90, 236, 90, 30],
  'gtk4.18-form': [90, 236, 90, 30],
  'chromium-page-2x': [16, 206, 180, 60],
  'webkit-page': [8, 121, 90, 30],
};

for (const [name, swatch] of Object.entries(FORMS)) {
  test(`${name} is read whole, in one vocabulary, without what is hidden or secret`, async () => {
    const tree = await replay(name);
    assert.deepEqual(tree.issues, []);
    assert.deepEqual(boxOf(tree, 'swatch'), swatch);
    assert.equal(find(tree, 'Sync', 'AXCheckBox').checked, true);
    assert.equal(find(tree, 'Save changes', 'AXButton').enabled, false);
    assert.equal(find(tree, 'Full name', 'AXTextField').value, '');
    assert.ok(tree.elements.some(({ role, value }) => role === 'AXSecureTextField' && value === null));
    assert.match(textOf(tree), /Front page/);
    assert.doesNotMatch(textOf(tree), /hunter2|Never shown|Scrolled away|Back page|Page that was left|Gtk[A-Z]/);
  });
}

for (const name of ['gtk3-form', 'qt-menu', 'chromium-page-2x', 'webkit-page']) {
  test(`what ${name} has scrolled away is read on request, and marked`, async () => {
    const { elements } = await replay(name, { live: 'all' });
    assert.equal(elements.find(({ value }) => value === 'Scrolled away').away, true);
  });
}

test('in a page, what is pinned on screen is found inside a parent that is not', async () => {
  for (const name of ['chromium-page-2x', 'webkit-page']) assert.match(textOf(await replay(name)), /Pinned notice/);
});

test("a GTK 3 popover's check item has an unknown state, and an ordinary one does not", async () => {
  const [stored, live] = [await replay('gtk3-popover'), await replay('gtk3-popover', { live: 'shown' })];
  assert.deepEqual([find(stored, 'Wrap lines').checked, find(stored, 'Plain').checked], [null, false]);
  assert.deepEqual([find(stored, 'Wrap lines').hidesState, find(live, 'Wrap lines').hidesState], [undefined, true]);
});

for (const [name, item] of [
  ['gtk4-drop-down', 'Large'],
  ['gtk4.18-menu', 'Preferences'],
  ['qt-menu', 'Rename'],
]) {
  test(`the items of ${name} lie in their popup`, async () => {
    const tree = await replay(name);
    const { x, y } = tree.target.window.bounds;
    assert.equal(find(tree, item).layer, 1);
    assert.ok(containsBox(translate(tree.popups[0].bounds, -x, -y), find(tree, item).bounds));
  });
}

test("Qt's tabs, scroll areas and rich-text names are put right, and it is never asked what crashes it", async () => {
  const tree = await replay('qt-menu');
  assert.deepEqual([find(tree, 'One', 'AXTab').selected, find(tree, 'Two', 'AXTab').selected], [true, false]);
  assert.ok(tree.elements.some(({ role }) => role === 'AXScrollArea'));
  assert.deepEqual(boxOf(tree, 'Find & replace', 'AXButton'), [11, 63, 24, 23]);
  assert.equal(find(tree, '<p>Literal</p>').role, 'AXRow');
  assert.deepEqual(
    tree.asked.filter((question) => question.includes('GetAll')),
    [],
  );
});

test('the padding that GTK 4.18 leaves out of its boxes is put back', async () => {
  // Labels where gtk_widget_compute_bounds put them: in a toolbar, a frame, a notebook, and a grid with room to spare.
  const gallery = { 'Tool 2': [113, 62], Framed: [23, 127], 'In tab': [23, 200], G4: [83, 437] };
  const alert = { Question: [29, 37], Yes: [181, 170] };
  for (const [name, drawn] of Object.entries({ 'gtk4.18-menu': gallery, 'gtk4.18-alert': alert })) {
    const tree = await replay(name);
    for (const [label, corner] of Object.entries(drawn)) {
      const box = boxOf(tree, label, 'AXStaticText');
      // A border on one side alone leaves a pixel in doubt.
      assert.ok(
        corner.every((edge, axis) => Math.abs(box[axis] - edge) <= 1),
        `${label} is at ${box}`,
      );
    }
  }
});

test("a dialog is found although its title has the app's name added, and another window starts at its corner", async () => {
  assert.equal((await replay('qt-retitled-dialog')).elements[0].name, 'Configure');
});

test('a Swing frame, which has no box of its own, is placed by its content', async () => {
  assert.deepEqual(boxOf(await replay('swing-decorated'), 'Hello', 'AXButton'), [0, 0, 298, 175]);
});

test('an app that has loaded Qt Quick 5 is believed only when it calls a control disabled', async () => {
  const tree = await replay('qt-menu', { mappedFiles: '/lib/libc.so.6\n/lib/libQt5QuickTemplates2.so.5\n' });
  assert.deepEqual([find(tree, 'Rename').enabled, find(tree, 'Delete').enabled], [null, false]);
  assert.equal(find(await replay('qt-menu'), 'Rename').enabled, true);
});

const withAnswer = (name, method, answer) =>
  replay('gtk3-form', {
    edit: ({ answers, pathOf }) => {
      const question = Object.keys(answers).find((key) => key.startsWith(`${pathOf(name)} ${method}`));
      answers[question] = answer;
      if (answers[question] === undefined) delete answers[question];
    },
  });

test('an object that vanishes leaves a gap that is reported, and the rest is read', async () => {
  const tree = await withAnswer('Save changes', 'Accessible.GetRole', undefined);
  assert.deepEqual(tree.issues, ['children_unavailable']);
  assert.doesNotMatch(textOf(tree), /Save changes/);
  find(tree, 'swatch');
});

test('a cycle and a null child are reported', async () => {
  const tree = await replay('gtk3-form');
  const window = tree.asked.find((question) => question.includes('Component.GetExtents')).split(' ', 2);
  const edit = ({ answers }) => answers[`${window.join(' ')} Accessible.GetChildren`].push(window, ['', '/null']);
  assert.deepEqual((await replay('gtk3-form', { edit })).issues, ['accessibility_cycle_detected', 'children_invalid']);
});

test('a lost app and a fault of our own end the read, rather than pass for a gap', async () => {
  for (const error of [new PeerLost('silent'), new TypeError('a bug')])
    await assert.rejects(withAnswer('Save changes', 'Accessible.GetRole', error), error);
});
