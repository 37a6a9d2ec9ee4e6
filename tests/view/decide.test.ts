import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Blink } from '../../helpers/core/compare/blink.ts';
import { compareSettings } from '../../helpers/core/compare/settings.ts';
import { BLACK, paint, WHITE } from '../support/images.ts';
import { box, decideOn, viewOf } from './support.ts';

const RED = [255, 0, 0, 255];
const page = (...bars) => paint(100, 300, WHITE, ...bars);
const editor = (more = {}) => [
  { role: 'AXTextArea', value: 'text', focused: true, bounds: box(0, 0, 100, 300), ...more },
];
const CARET = { caret: box(50, 20, 0, 34) };

async function outcome(bar, field, more) {
  const { measured, mayBeCaret } = await decideOn(viewOf(page(), field), viewOf(page(bar), field, more));
  return [measured.status, mayBeCaret];
}

test('a bar is a caret where the tree says that the caret is, and nowhere else', async () => {
  assert.deepEqual(await outcome([50, 20, 2, 34, BLACK], editor(CARET)), ['pass', false]);
  assert.deepEqual(await outcome([8, 28, 4, 36, RED], editor(CARET)), ['fail', false]);
  assert.deepEqual(await outcome([46, 20, 2, 34, RED], editor(CARET)), ['fail', true]);
  assert.deepEqual(await outcome([50, 20, 2, 60, BLACK], editor(CARET)), ['fail', false]);
  assert.deepEqual(await outcome([50, 20, 2, 34, BLACK], editor({ ...CARET, focused: false })), ['fail', false]);
});

test('where the tree does not say, a bar fails unless it was seen to blink', async () => {
  const blink = new Blink();
  const bar = [50, 20, 2, 34, BLACK];
  for (const turn of [0, 1, 2])
    blink.explains([box(50, 20, 2, 34)], ...[page(), page(bar)][turn % 2 ? 'toReversed' : 'slice']());
  for (const field of [editor(), null]) {
    assert.deepEqual(await outcome(bar, field), ['fail', true]);
    assert.deepEqual(await outcome(bar, field, { blink: blink.found() }), ['pass', false]);
    assert.deepEqual(await outcome([8, 28, 4, 36, RED], field, { blink: blink.found() }), ['fail', true]);
  }
});

test('a bar the size of a scroll bar or a gutter is not even likely to be a caret', async () => {
  assert.deepEqual(await outcome([50, 20, 8, 100, BLACK], editor()), ['fail', false]);
  assert.deepEqual(await outcome([50, 20, 3, 200, BLACK], editor()), ['fail', false]);
});

test('a letter that looks like a caret is none, since the text differs', async () => {
  const typed = viewOf(page([50, 20, 2, 34, BLACK]), editor({ ...CARET, value: 'textl' }));
  assert.equal((await decideOn(viewOf(page(), editor(CARET)), typed, { carets: 'likely' })).measured.status, 'fail');
});

test('a popup fails against a baseline that says nothing of layers, whatever the tolerance', async () => {
  const layers = [...viewOf(page()).layers, { kind: 'popup', title: '', bounds: box(10, 10, 40, 20) }];
  const settings = compareSettings({ max_diff_percent: 100 });
  const decision = await decideOn(viewOf(page(), null, { layers: null }), viewOf(page(), null, { layers }), {
    settings,
  });
  assert.deepEqual([decision.measured.status, decision.changes[0].summary], ['fail', 'a popup appeared at 10,10']);
  assert.match(decision.warnings[0], /no picture of a popup/);
});

test('windows that neither picture shows are compared by their titles', async () => {
  const told = async (before, after) => {
    const { measured, changes } = await decideOn(
      viewOf(page(), null, { others: before }),
      viewOf(page(), null, { others: after }),
    );
    return [measured.status, ...changes.map(({ id, summary }) => `${id} ${summary}`)];
  };
  assert.deepEqual(await told(['Log', 'Log'], ['Log', 'Log']), ['pass']);
  assert.deepEqual(await told(['Log'], undefined), ['pass']);
  assert.deepEqual(await told(['Log', 'Log'], ['Log', 'Crash']), [
    'fail',
    '1 an unexpected window "Crash" is open',
    '2 the window "Log" is no longer open',
  ]);
});

test('what follows an awaited text that goes is held against what followed it in the baseline', async () => {
  const told = async (before, after) => {
    const views = [before, after].map((afterwards) => viewOf(page(), null, { afterwards }));
    const { measured, changes } = await decideOn(...views);
    return [measured.status, ...changes.map(({ summary }) => summary)];
  };
  assert.deepEqual(await told(['Ready'], ['Ready']), ['pass']);
  assert.deepEqual(await told(['Ready'], undefined), ['pass']);
  assert.deepEqual(await told(undefined, []), ['fail', 'the text that was waited for did not stay']);
  assert.deepEqual(await told(['Ready'], ['Ready', 'Error']), [
    'fail',
    'once the text that was waited for had gone, the window showed "Error"',
  ]);
});
