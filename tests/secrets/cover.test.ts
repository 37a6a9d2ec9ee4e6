import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findCovers } from '../../helpers/core/secrets/cover.ts';
import { findTypedFields, stillHolds } from '../../helpers/core/secrets/typed-field.ts';
import { BLACK, paint, WHITE } from '../support/images.ts';
import { box, viewOf } from '../view/support.ts';

const GREY = [200, 200, 200, 255];
const FIELD = box(10, 10, 150, 24);
const form = (...ink) => paint(200, 100, GREY, [10, 10, 150, 24, WHITE], ...ink);
const caret = (x) => [x, 11, 2, 22, BLACK];
const letters = (widths) => widths.map((width, at) => [14 + 9 * at, 16, width, 12, BLACK]);
const WORD = letters([3, 6, 2, 5, 7, 4, 1, 6]);

test('a field that gained letters is found whole, in any phase of its caret, and for as long as it holds them', () => {
  for (const before of [form(), form(caret(12))])
    for (const after of [form(...WORD), form(...WORD, caret(84))]) {
      const fields = findTypedFields(before, after);
      assert.deepEqual(
        fields.map((field) => field.box),
        [FIELD],
      );
      assert.deepEqual(
        [form(...WORD), form(...WORD, caret(84)), form()].map((image) => stillHolds(image, fields[0])),
        [true, true, false],
      );
    }
});

test('bullets, and a label outside any field, are not taken for the typed text', () => {
  assert.deepEqual(findTypedFields(form(), form(...letters(Array(8).fill(5)))), []);
  assert.deepEqual(findTypedFields(form(), form([170, 50, 9, 8, BLACK], [182, 50, 14, 8, BLACK])), []);
});

test('of a long text only the rows are spared that are read as a paragraph with no secret', () => {
  const rows = [10, 30, 50].map((y) => [5, y, 80, 10, BLACK]);
  const text = { role: 'AXTextArea', value: 'Account of •••U\nBalance: 100\nAll is well', bounds: box(0, 0, 200, 100) };
  const line = (words, y) => ({ text: words, confidence: 0.9, bounds: box(5, y, 80, 10) });
  const covers = findCovers(
    viewOf(paint(200, 100, WHITE, ...rows), [text]),
    ['•••U'],
    [line('Account of', 10), line('Balance: 100', 30)],
  );
  assert.deepEqual(
    covers.map((cover) => cover.box),
    [box(0, 10, 200, 10), box(0, 50, 200, 10)],
  );
});

test('a bar that is named by a secret is covered, and a field or a page that is so named is not', () => {
  const coveredOf = (role, bounds, ...inner) =>
    findCovers(viewOf(paint(200, 100, WHITE), [{ role, name: 'for •••U', bounds }, ...inner]), ['•••U'], []).length;
  assert.equal(coveredOf('AXGroup', box(0, 78, 200, 22)), 1);
  assert.equal(coveredOf('AXTextField', box(0, 78, 200, 22)), 0);
  assert.equal(
    coveredOf('AXWebArea', box(0, 0, 200, 100), { role: 'AXGroup', parent_id: 2, bounds: box(0, 2, 9, 9) }),
    0,
  );
});
