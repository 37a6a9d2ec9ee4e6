import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { appendToList, parseJsonc } from '../../helpers/workflows/suite/jsonc.ts';

test('adding checks loses nothing of a suite file, however it is laid out, and a comment stays one', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' // a, ] note\n', '/* ], */');
  const layouts = fc.record({ count: fc.nat(3), gaps: fc.infiniteStream(gap), hasComma: fc.boolean() });
  const words = fc.string({ unit: fc.constantFrom(...'a"\\/*],\n\r\u2028é') });
  fc.assert(
    fc.property(layouts, words, ({ count, gaps, hasComma }, word) => {
      const own = Array.from({ length: count }, (_, index) => ({ name: `own ${index}` }));
      const items = own.map((check) => JSON.stringify(check) + gaps.next().value).join(`,${gaps.next().value}`);
      const text = `{${gaps.next().value}"checks": [${items}${hasComma && count > 0 ? ',' : ''}${gaps.next().value}], "name": "]" }`;
      const added = appendToList(text, 'checks', [{ comment: word, json: JSON.stringify({ name: word }) }]);
      assert.equal(
        JSON.stringify(parseJsonc(added, 'suite').value),
        JSON.stringify({ checks: [...own, { name: word }], name: ']' }),
      );
      for (const comment of ['// a, ] note', '/* ], */'])
        assert.equal(added.split(comment).length, text.split(comment).length);
    }),
    { seed: 7, numRuns: 500 },
  );
});
