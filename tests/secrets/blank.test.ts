import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { blank, secretOf } from '../../helpers/core/secrets/secret.ts';

const share = fc.double({ min: 0.01, max: 1, maxExcluded: true, noNaN: true });
const seed = fc.tuple(share, share);
const one = (text) => [secretOf(text, '•', [0.3, 0.7])];

test('any secret is blanked wherever it stands, and a text without it is left alone', () =>
  fc.assert(
    fc.property(
      fc.string({ unit: 'grapheme', minLength: 3, maxLength: 200 }),
      fc.lorem(),
      seed,
      (given, words, numbers) => {
        const secret = `<${given}>`;
        const secrets = [secretOf(secret, '•', numbers)];
        assert.ok(!blank(`${words} ${secret} ${words} ${secret}`, secrets).includes(secret));
        assert.equal(blank(`| ${'-'.repeat(words.length)} |`, secrets), `| ${'-'.repeat(words.length)} |`);
      },
    ),
    { seed: 1, numRuns: 300 },
  ));

test('what is kept of a secret holds no part of it, and differs each time', () => {
  const kept = [0.3, 0.4].map((number) => JSON.stringify(secretOf('correct horse battery staple', '•', [number, 0.7])));
  assert.doesNotMatch(kept[0], /corr|horse|batt|staple/);
  assert.notEqual(kept[0], kept[1]);
});

test('a secret is known in another case or spacing, by its lines, by either end if it is long, and beside an ellipsis', () => {
  const long = 'sk-live-4eC39HqLyjWDarjtT1zdp7dcXyZ';
  for (const [secret, text, blanked] of [
    ['two  spaces here', 'a TWO spaces\nhere b', 'a •… b'],
    ['ada\thunter2', 'user ada, key hunter2', 'user •, key •'],
    [long, `key=${long}, is bad`, 'key=•, is bad'],
    [long, `key ${long.slice(0, 20)} is bad`, 'key •… is bad'],
    [long, `key …${long.slice(-15)} is bad`, 'key •… is bad'],
    ['Zq7-marvox-Kestrel9', 'key Zq7-marvox-Ke… is bad', 'key •… is bad'],
    ['Zq7-marvox-Kestrel9', 'Zq7-marv...estrel9 or Zq7-marble', '•… or Zq7-marble'],
    ['admin', 'Delete administrator admin.', 'Delete administrator •.'],
    ['1234', 'Total 1,234 for 1234', 'Total 1,234 for •'],
    ['ab', 'about', 'about'],
  ])
    assert.equal(blank(text, one(secret)), blanked);
});
