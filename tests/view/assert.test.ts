import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SeerError } from '../../helpers/base/errors.ts';
import { expectationOf } from '../../helpers/core/assert/expectation.ts';
import { assertOn } from '../../helpers/core/assert/pixel-guard.ts';
import { chooseRules } from '../../helpers/core/audit/choice.ts';
import { examine } from '../../helpers/core/audit/examine.ts';
import { viewOf } from '../corpus/replay.ts';
import { readView } from '../corpus/store.ts';

const failing = (code) => () => Promise.reject(new SeerError(code, 'no OCR'));

/** A recorded view, with each element changed or, for null, left out of its tree. */
function edited(name, edit = (element) => element, tree = {}) {
  const view = viewOf(readView(name));
  return {
    ...view,
    tree: { ...view.tree, ...tree, elements: view.tree.elements.flatMap((element) => edit(element) ?? []) },
  };
}

async function ask(view, entry, read = async () => []) {
  const inspection = {
    source: 'accessibility',
    complete: true,
    issues: [],
    region: null,
    elements: view.tree.elements,
  };
  const { status, reason, evidence, warnings } = await assertOn(
    { ...view, read },
    inspection,
    expectationOf(entry).condition,
  );
  return { outcome: status === 'error' ? evidence.basis : (reason ?? status), guard: evidence.pixel_guard, warnings };
}

test('a name is text on screen only if it is drawn', async () => {
  const player = edited('player-gtk3');
  assert.equal((await ask(player, { text: 'Rename' })).outcome, 'pass');
  const icon = await ask(player, { text: 'pause' });
  assert.deepEqual(
    [icon.outcome, icon.warnings],
    ['text_not_found', ['An element has the accessible name "Play or pause", but does not draw it.']],
  );
  assert.equal((await ask(player, { text_absent: 'pause' })).outcome, 'pass');
  for (const role of ['AXTextField', 'AXSlider', 'AXGroup', 'AXStaticText']) {
    const named = edited('order-gtk3', (element) =>
      element.role === role ? { ...element, name: 'dialog-error' } : element,
    );
    assert.equal((await ask(named, { text: 'error' })).outcome, 'text_not_found', role);
  }
});

test('a name is held against what OCR reads on its element, with allowance for slips', async () => {
  const outcomeFor = async (name, text, confidence = 0.96, wanted = name) => {
    const view = edited('names-qt', (element) => (element.name === 'Delete' ? { ...element, name } : element));
    const read = async ({ width }) =>
      width === view.picture.size.width ? [] : [{ text, confidence, bounds: { x: 127, y: 14, width: 40, height: 11 } }];
    return (await ask(view, { text: wanted }, read)).outcome;
  };
  for (const stands of [
    ['Cancel', 'CANCEL'],
    ['Cancel', 'Cancet'],
    ['Löschen', 'Loschen'],
    ['Cancel', 'Gomel', 0.4],
    ['Отмена', 'OTMeHa'],
    ['Close tab', 'Close', 0.96, 'Close'],
    ['Close tab', 'Clo...'],
  ])
    assert.equal(await outcomeFor(...stands), 'pass', stands.join());
  for (const belied of [
    ['Mute', 'Unmute'],
    ['Enabled', 'Disabled'],
    ['Close tab', 'Close'],
  ])
    assert.equal(await outcomeFor(...belied), 'text_not_found', belied.join());
});

test('a secret that was painted over is still on screen', async () => {
  const view = { ...edited('names-qt'), markers: ['Up'] };
  assert.equal((await ask(view, { text_absent: 'Up' })).outcome, 'text_present');
});

test('with no picture, an icon is known by its size', async () => {
  const unseen = { ...edited('player-gtk3'), picture: undefined };
  assert.deepEqual(
    [(await ask(unseen, { text: 'Rename' })).outcome, (await ask(unseen, { text: 'pause' })).outcome],
    ['pass', 'text_not_found'],
  );
});

test('text that is drawn without an element is neither absent nor missing, however short', async () => {
  const without = (text) => edited('order-gtk3', (element) => (element.value === text ? null : element));
  const read = async () => [{ text: 'Damson', confidence: 0.9, bounds: { x: 14, y: 269, width: 50, height: 12 } }];
  for (const entry of [{ text: 'Damson' }, { text_absent: 'Damson' }])
    assert.equal((await ask(without('Damson'), entry, read)).outcome, 'text_like_ink_without_element');
  assert.equal((await ask(without('Damson'), { text: 'Quince' }, read)).outcome, 'text_not_found');
  assert.equal(
    (await ask(without('Fig'), { text_absent: 'F', match: 'exact' })).outcome,
    'text_like_ink_without_element',
  );
  assert.equal((await ask(edited('order-gtk3'), { text_absent: 'Q' })).outcome, 'pass');
});

test('the guard does not say that it ran when OCR did not', async () => {
  const [missing, broken] = await Promise.all(
    ['dependency_missing', 'ocr_failed'].map((code) =>
      ask(edited('order-gtk3'), { text_absent: 'Error' }, failing(code)),
    ),
  );
  assert.deepEqual(
    [missing.outcome, missing.guard, broken.outcome, broken.guard],
    ['pass', 'not_run', 'ocr_failed', 'not_run'],
  );
  assert.match(missing.warnings[0], /did not run/);
  const present = (code) => ask(edited('order-gtk3'), { text: 'Damson' }, failing(code));
  assert.deepEqual(await present('dependency_missing'), { outcome: 'pass', guard: 'not_run', warnings: undefined });
  assert.equal((await present('ocr_failed')).outcome, 'ocr_failed');
});

test('an audit has evidence for a pass only if the tree or the pixels cover all that is written', async () => {
  const lackIn = async (view, read = async () => [], rules = []) =>
    (await examine(view, true, chooseRules(rules, []), read)).lack?.message;
  const cut = (tree) => edited('order-gtk3', (element) => (element.id > 63 ? null : element), tree);
  const gap = { issues: ['node_limit_reached'] };
  assert.equal(await lackIn(edited('order-gtk3', undefined, gap)), undefined);
  assert.match(
    await lackIn(cut(gap)),
    /^text_clipped, overlap, outside_window could not .* leaves out the text at 1\d,39\d/,
  );
  assert.equal(await lackIn(cut(gap), undefined, ['broken_text']), undefined);
  assert.match(await lackIn(cut({}), failing('dependency_missing')), /OCR is not available/);
  const read = async () => [{ text: 'Total NaN', confidence: 0.9, bounds: { x: 12, y: 391, width: 71, height: 12 } }];
  assert.match(await lackIn(cut({}), read), /"Total NaN" shows the raw value NaN/);

  const painted = edited('painted-gtk3-cut', (element) =>
    element.role === 'AXButton' ? { ...element, role: 'AXStaticText' } : element,
  );
  assert.match(await lackIn(painted), /^text_clipped could not .* runs into an edge/);

  const whole = cut({});
  const dialog = { kind: 'dialog', title: 'Saving', bounds: { x: 0, y: 385, width: 520, height: 70 } };
  assert.match(await lackIn({ ...whole, layers: [...whole.layers, dialog] }), /its window gives no elements/);
});
