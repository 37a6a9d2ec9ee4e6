import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findCarets } from '../../helpers/core/compare/caret.ts';
import { comparePixels } from '../../helpers/core/image/compare.ts';
import { BLACK, paint, WHITE } from '../support/images.ts';

const FIELD = { x: 0, y: 0, width: 60, height: 40 };
const BAR = { x: 4, y: 4, width: 1, height: 15 };
const grey = (level) => [level, level, level, 255];

function knownCarets(...images) {
  const field = { role: 'AXTextArea', value: 'Dear', focused: true, box: FIELD, extent: FIELD, caret: BAR };
  const sides = images.map((image) => ({ image, elements: [field], scale: 1 }));
  return findCarets(comparePixels(...images, []).map, ...sides).known;
}

test("a caret that inverts a letter's edge is one, and another mark there is not", () => {
  const edge = paint(60, 40, WHITE, [4, 7, 1, 9, grey(48)]);
  const barOver = (level) => paint(60, 40, WHITE, [4, 4, 1, 15, BLACK], [4, 7, 1, 9, grey(level)]);
  assert.deepEqual(knownCarets(edge, barOver(207)), [BAR]);
  assert.deepEqual(knownCarets(edge, barOver(150)), []);
});
