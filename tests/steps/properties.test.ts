import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { inFormOf } from '../../helpers/core/steps/date-parts.ts';
import { wayInOrder } from '../../helpers/core/steps/sorted-rows.ts';

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 23 });
const rowsOf = (names, x = 0) =>
  names.map((text, row) => ({ text, bounds: { x, y: 20 * row, width: 80, height: 20 } }));

test('a page of a sorted list says which way any row lies, in either sense and beside other columns', () => {
  const place = fc.integer({ min: 0, max: 9999 });
  holds(place, place, fc.boolean(), (top, wanted, isReversed) => {
    const nameOf = (row) => `Row ${isReversed ? 20_000 - row : row}`;
    const names = Array.from({ length: 6 }, (_, row) => nameOf(top + row));
    const texts = [...rowsOf(['b', 'a', 'd', 'c', 'f', 'e'], 90), ...rowsOf(names)];
    assert.equal(wayInOrder(nameOf(wanted), texts), wanted < top ? -1 : Number(wanted > top + 5));
  });
  const numbers = rowsOf(['7', '8', '9']).map(({ text, bounds }) => ({ text, bounds: { ...bounds, x: -40 } }));
  assert.equal(wayInOrder('Apple', [...numbers, ...rowsOf(['Fig', 'Lime', 'Pear'])]), -1);
  assert.equal(wayInOrder('Plum', rowsOf(['Pear', 'Apple', 'Fig', 'Lime'])), 0);
});

test('a date is written in the form of the one that a field shows', () => {
  const pad = (number) => String(number).padStart(2, '0');
  const forms = [(y, m, d) => `${m}/${d}/${y}`, (y, m, d) => `${d}.${m}.${y}`, (y, m, d) => `${y}/${m}/${d}`];
  const date = (leastDay) =>
    fc
      .tuple(
        fc.integer({ min: 1900, max: 2100 }),
        fc.integer({ min: 1, max: 12 }),
        fc.integer({ min: leastDay, max: 28 }),
      )
      .map((parts) => parts.map(pad));
  holds(fc.constantFrom(...forms), date(13), date(1), (form, shown, wanted) => {
    assert.equal(inFormOf('Due', form(...shown), wanted.join('-')), form(...wanted));
  });
});
