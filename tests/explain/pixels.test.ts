import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readTheSame, textsRead } from '../../helpers/core/explain/readings.ts';
import { comparePixels } from '../../helpers/core/image/compare.ts';
import { expectError, expectExit, seer, tempDir } from '../support/cli.ts';
import { BLACK, BLUE, paint, RED, WHITE, writePng } from '../support/images.ts';

function compare(before, after, ...flags) {
  const cwd = tempDir();
  return seer(['compare', writePng(join(cwd, 'a.png'), before), writePng(join(cwd, 'b.png'), after), ...flags], {
    cwd,
  });
}

const badge = (x, y) => [
  [x, y, 40, 20, BLUE],
  [x + 5, y + 5, 12, 4, BLACK],
  [x + 22, y + 9, 6, 7, RED],
];

for (const [dx, dy, words] of [
  [-12, 0, '12 px left'],
  [90, 50, '90 px right and 50 px down'],
]) {
  test(`pixels alone show a move of ${words}, and name no element`, async () => {
    const [before, after] = [badge(50, 30), badge(50 + dx, 30 + dy)].map((parts) => paint(240, 160, WHITE, ...parts));
    const { changes } = expectExit(await compare(before, after), 1);
    assert.deepEqual(
      changes.map(({ kind, offset, element }) => [kind, offset, element]),
      [['moved', { dx, dy }, null]],
    );
    assert.match(changes[0].summary, new RegExp(`moved ${words}$`));
  });
}

test('what goes with the edge of a wider window is part of its new size', async () => {
  const [before, after] = [0, 60].map((more) => paint(240 + more, 160, WHITE, ...badge(150 + more, 30)));
  const { changes } = expectError(await compare(before, after), 'image_size_mismatch');
  assert.deepEqual(
    changes.map(({ summary }) => summary),
    ['the width grew by 60 px, from 240x160 to 300x160'],
  );
});

test('a sign that OCR drops is no edit, and one that has gone is', () => {
  const word = (ink) => [
    [20, 10, 8, 10, ink],
    [32, 10, 8, 10, ink],
    [44, 10, 8, 10, ink],
  ];
  const sign = [9, 14, 7, 2, BLACK];
  const line = (text, x) => [{ text, confidence: 1, bounds: { x, y: 10, width: 52 - x, height: 10 } }];
  const before = paint(100, 30, WHITE, sign, ...word(BLACK));
  const told = (after) =>
    textsRead([line('-250', 9), line('250', 20)], [before, after], comparePixels(before, after, []).map).length;
  assert.equal(told(paint(100, 30, WHITE, [9, 13, 7, 1, BLACK], ...word(BLACK))), 0);
  assert.equal(told(paint(100, 30, WHITE, ...word(BLACK))), 1);
  const centred = paint(100, 30, WHITE, [12, 10, 37, 10, BLACK]);
  const readings = [line('-250', 9), [{ ...line('250', 12)[0], bounds: { x: 12, y: 10, width: 37, height: 10 } }]];
  assert.equal(textsRead(readings, [before, centred], comparePixels(before, centred, []).map).length, 1);
});

test('other rows that share most of their words are not the same text in another font', () => {
  const rows = (...numbers) => numbers.map((number) => ({ text: `doc${number} plain text file`, confidence: 1 }));
  assert.equal(readTheSame([rows(2, 3, 4, 5), rows(26, 37, 48, 59)]), false);
  assert.equal(readTheSame([rows(2, 3, 4, 5), rows(2, 3, 4, 5)]), true);
});

test('a shape that only grew is not a move', async () => {
  const [before, after] = [30, 60].map((width) => paint(200, 100, WHITE, [20, 20, width, 20, BLUE]));
  const { changes } = expectExit(await compare(before, after), 1);
  assert.deepEqual(
    changes.map(({ summary }) => summary),
    ['the 30x20 px area at 50,20 changed from #ffffff to #0000ff'],
  );
});

test('a smoothed shape is said to change colour only if it keeps its shape', async () => {
  const strokes = (ink, ...coverages) =>
    paint(
      60,
      40,
      WHITE,
      ...coverages.map((coverage, n) => [
        20 + n,
        10,
        1,
        12,
        ink.map((level) => Math.round(255 - coverage * (255 - level))),
      ]),
    );
  const before = strokes(BLACK, 0.3, 1, 0.6, 0.1);
  const summary = async (after) => expectExit(await compare(before, after), 1).changes[0].summary;
  assert.match(await summary(strokes(RED, 0.3, 1, 0.6, 0.1)), /changed from #000000 to #ff0000$/);
  assert.match(await summary(strokes(RED, 1, 0.2, 0.1, 0.7)), /looks different$/);
});

test('the list is capped, and says how many were left out', async () => {
  const dots = Array.from({ length: 300 }, (_, n) => [
    (n % 20) * 30,
    Math.floor(n / 20) * 30,
    1,
    1,
    [n % 250, 0, 0, 255],
  ]);
  const result = expectExit(await compare(paint(600, 450, WHITE), paint(600, 450, WHITE, ...dots)), 1);
  assert.deepEqual([result.changes.length, result.changes_omitted], [20, 280]);
});

test('a size mismatch says which dimension changed, and by how much', async () => {
  expectError(
    await compare(paint(30, 20, WHITE), paint(30, 27, WHITE)),
    'image_size_mismatch',
    /7 px (taller|higher)|height.* 7/,
  );
});

test('--no-explain keeps the verdict and the diff, and lists no changes', async () => {
  const cwd = tempDir();
  const [before, after] = [50, 38].map((x) => writePng(join(cwd, `${x}.png`), paint(240, 160, WHITE, ...badge(x, 30))));
  expectExit(await seer(['verify', before, 'badge', '--create-baseline'], { cwd }), 0);
  const explained = expectExit(await seer(['verify', after, 'badge'], { cwd }), 1);
  const bare = expectExit(await seer(['verify', after, 'badge', '--no-explain'], { cwd }), 1);
  assert.deepEqual([bare.changes, bare.pixels_changed], [[], explained.pixels_changed]);
  assert.match(bare.summary, /^\d+ pixels .* changed\.$/);
  assert.deepEqual(readFileSync(bare.diff_image), readFileSync(explained.diff_image));
});

test('a window that grows until another colour is its commonest has no new theme, unless the old one went', async () => {
  const grey = [207, 207, 207, 255];
  const before = paint(200, 100, WHITE, [0, 0, 200, 75, grey]);
  const toldOf = async (after) =>
    expectExit(await compare(before, after), 2)
      .changes.map(({ summary }) => summary)
      .join();
  assert.doesNotMatch(await toldOf(paint(200, 130, WHITE, [0, 80, 200, 50, grey])), /whole window/);
  assert.match(await toldOf(paint(200, 130, BLACK, [0, 0, 200, 50, BLUE])), /whole window/);
});
