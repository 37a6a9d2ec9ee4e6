import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { spotsOf } from '../../helpers/core/keyboard/focus.ts';
import { turnsBack } from '../../helpers/core/keyboard/order.ts';
import { Tour } from '../../helpers/core/keyboard/tour.ts';
import { BLACK, paint, WHITE } from '../support/images.ts';

const box = (column, row) => ({ x: 120 * column, y: 40 * row, width: 100, height: 30 });
const size = fc.integer({ min: 3, max: 6 });
const grid = (columns, rows, place) => Array.from({ length: columns * rows }, (_, index) => place(index));

test('a grid that is read by rows, in either direction, or by columns turns back once, wherever the round begins', () => {
  fc.assert(
    fc.property(size, size, fc.nat(), (columns, rows, start) => {
      for (const place of [
        (index) => box(index % columns, Math.floor(index / columns)),
        (index) => box(columns - (index % columns), Math.floor(index / columns)),
        (index) => box(Math.floor(index / rows), index % rows),
      ]) {
        const boxes = grid(columns, rows, place);
        const at = start % boxes.length;
        assert.deepEqual(turnsBack([...boxes.slice(at), ...boxes.slice(0, at)]), [boxes.length - 1 - at]);
      }
    }),
    { seed: 27 },
  );
});

test('two fields that have changed places turn back once more', () => {
  assert.deepEqual(turnsBack([0, 2, 1, 3].map((row) => box(0, row))), [3, 1]);
});

test('a ring that is slow to fade out still shows, and lends nothing to a stop that has none', () => {
  const buttons = [0, 1, 2, 3, 4].map((row) => ({
    id: row + 1,
    parent_id: null,
    role: 'AXButton',
    box: box(0, 2 * row),
  }));
  const spots = spotsOf(buttons);
  const frame = (stop, ringed) => ({
    image: paint(120, 360, WHITE, ...ringed.map((row) => [0, 80 * row, 100, 2, BLACK])),
    spots,
    focus: spots[stop],
    isByKey: true,
  });
  const tour = new Tour(frame(0, [0]), 1);
  for (const next of [frame(1, [1]), frame(2, [1]), frame(3, [3]), frame(4, [4])]) tour.note(next);
  tour.close();
  assert.deepEqual(
    spots.map(({ key }) => tour.visits.get(key).showing),
    ['shown', 'shown', 'same', 'shown', 'shown'],
  );

  const back = new Tour(frame(0, [0, 0.75]), 1);
  for (const next of [frame(1, []), frame(2, [2]), frame(1, [])]) back.note(next);
  assert.equal(back.visits.get(spots[1].key).showing, 'same');
});
