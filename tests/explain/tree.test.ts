import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { kinOf, pruned } from '../../helpers/core/elements/tree.ts';

const forests = fc
  .array(fc.tuple(fc.nat(), fc.boolean()), { maxLength: 30 })
  .map((rows) =>
    rows.map(([pick, isKept], index) => ({ id: index + 1, parent_id: pick % (index + 1) || null, isKept })),
  );

const lineOf = ({ parent_id }, elements) =>
  elements.filter(({ id }) => id === parent_id).flatMap((parent) => [parent, ...lineOf(parent, elements)]);
const ids = (elements) => elements.map(({ id }) => id);

test('kin are those that following the parents gives', () => {
  const property = fc.property(forests, (elements) => {
    for (const element of elements)
      assert.deepEqual(kinOf(element, elements), {
        parent: lineOf(element, elements)[0] ?? null,
        children: elements.filter(({ parent_id }) => parent_id === element.id),
        ancestors: lineOf(element, elements),
        descendants: elements.filter((other) => lineOf(other, elements).includes(element)),
      });
  });
  fc.assert(property, { seed: 21 });
});

test('pruning keeps the kept ancestors of each kept element', () => {
  const isKept = (element) => element.isKept;
  const property = fc.property(forests, (elements) => {
    const kept = pruned(elements, isKept);
    assert.deepEqual(
      kept.map((element) => ids(kinOf(element, kept).ancestors)),
      elements.filter(isKept).map((element) => ids(lineOf(element, elements).filter(isKept))),
    );
  });
  fc.assert(property, { seed: 21 });
});

test('a damaged file whose parents form a ring still gives a tree', () => {
  const ring = [
    { id: 1, parent_id: 2 },
    { id: 2, parent_id: 1 },
  ];
  assert.deepEqual(
    ring.map((element) => ids(kinOf(element, ring).ancestors)),
    [[], [1]],
  );
});
