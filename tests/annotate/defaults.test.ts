import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { wrap } from '../../helpers/operations/annotate/wrap.ts';
import { readWords } from '../media/support.ts';
import { expectExit, tempDir } from '../support/cli.ts';
import { BLACK, paint, pixelAt, readPng, WHITE, writePng } from '../support/images.ts';
import { seerInProcess } from '../support/in-process.ts';
import { boxOfColour, draw, GREY } from './support.ts';

const LINE = [255, 59, 48, 255];
const LABEL = [219, 51, 41, 255];
const SLATE = [36, 41, 47, 255];
const ARROW = [10, 132, 255, 255];
const SENTENCE = 'The total leaves out the tax whenever the basket holds more than one kind of thing';

async function annotate(spec, before = paint(400, 240, GREY)) {
  const cwd = tempDir();
  writePng(join(cwd, 'in.png'), before);
  const args = ['annotate', 'in.png', 'out.png', '--spec', '-', '--json'];
  const { warnings, output_path } = expectExit(await seerInProcess(args, { cwd, input: JSON.stringify(spec) }), 0);
  return { warnings, path: output_path, image: readPng(output_path) };
}

const gapBetween = ([x, y, w, h], [left, top, width, height]) =>
  Math.max(left - x - w, x - left - width, top - y - h, y - top - height);

test('a doubtful fit leaves the box where it was put', async () => {
  const cases = [
    [[210, 20, 60, 20], /spans only 3%/],
    [[200, 11, 720, 38], /140 px off its centre/],
  ];
  for (const [content, reason] of cases) {
    const row = { type: 'rect', x: 200, y: 10, w: 1000, h: 40 };
    const { image, warnings } = await annotate([row], paint(1200, 60, GREY, [...content, BLACK]));
    assert.deepEqual(boxOfColour(image, LINE), [200, 10, 1000, 40]);
    assert.match(warnings.join(), reason);
  }
});

test('an anchored label lies beside its box and inside the image, wherever the box is', async () => {
  for (const x of [0, 170, 340]) {
    for (const y of [0, 105, 210]) {
      const { image, warnings } = await draw(
        [
          { type: 'rect', id: 'a', x, y, w: 60, h: 30, fit: false },
          { type: 'text', anchor: 'a', text: SENTENCE },
        ],
        paint(400, 240, GREY),
      );
      const label = boxOfColour(image, LABEL);
      assert.deepEqual([warnings, boxOfColour(image, LINE)], [[], [x, y, 60, 30]]);
      assert.equal(gapBetween(label, [x, y, 60, 30]), 4, `${x},${y}: ${label}`);
      assert.ok(label[0] > 0 && label[1] > 0 && label[0] + label[2] < 400 && label[1] + label[3] < 240);
    }
  }
});

test('a label avoids the text of the app and other labels, unless its side is given', async () => {
  const letters = Array.from({ length: 100 }, (_, index) => [4 * index, 70, 2, 28, BLACK]);
  const box = { type: 'rect', id: 'a', x: 150, y: 100, w: 100, h: 30, fit: false };
  const label = { type: 'text', anchor: 'a', text: 'Too wide' };
  const drawn = async (...labels) => (await annotate([box, ...labels], paint(400, 240, GREY, ...letters))).image;
  const two = await drawn(label, { ...label, bg: '#24292F' });
  assert.equal(boxOfColour(two, LABEL)[1], 134);
  assert.ok(gapBetween(boxOfColour(two, LABEL), boxOfColour(two, SLATE)) >= 0);
  assert.ok(boxOfColour(await drawn({ ...label, side: 'top' }), LABEL)[1] < 100);
  const atEdge = await annotate([
    { ...box, x: 300 },
    { ...label, side: 'right' },
  ]);
  assert.equal(gapBetween(boxOfColour(atEdge.image, LABEL), [300, 100, 100, 30]), 4);
});

test('long text wraps, and every word can be read', async () => {
  for (const place of [
    { x: 20, y: 20 },
    { x: 390, y: 235 },
  ]) {
    const { path, warnings } = await annotate([{ type: 'text', ...place, text: SENTENCE, color: '#000', bg: '#fff' }]);
    assert.deepEqual([readWords(path).trim().split(/\s+/).join(' '), warnings], [SENTENCE, []]);
  }
  const narrow = await annotate([{ type: 'text', x: 20, y: 20, text: SENTENCE, max_width: 120 }]);
  assert.ok(boxOfColour(narrow.image, SLATE)[2] <= 120 + 16);
  const { warnings } = await annotate([{ type: 'text', text: SENTENCE.repeat(20) }]);
  assert.match(warnings.join(), /more text than fits in the 400x240 image/);
});

test('lines break where each script allows, and lose nothing', () => {
  const linesOf = (text, width) => wrap(text, width, (line) => [...line].length).map((line) => line.text);
  assert.deepEqual(linesOf('one (two), three', 8), ['one', '(two),', 'three']);
  assert.deepEqual(linesOf('保存、「設定」。保存', 5), ['保存、', '「設定」。', '保存']);
  assert.deepEqual(linesOf('e\u0301e\u0301e\u0301', 3), Array(3).fill('e\u0301'));
  assert.deepEqual(linesOf('אבג GTK', 4), ['אבג', '\u200fGTK']);
  const text = fc.string({ unit: fc.constantFrom(...'ab 保ก(,-\n'), maxLength: 60 });
  fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 20 }), (given, width) => {
      const lines = linesOf(given, width);
      assert.equal(lines.join('').replace(/\s/g, ''), given.replace(/\s/g, ''));
      assert.ok(lines.every((line) => line.length <= width));
    }),
    { seed: 4 },
  );
});

test('text on a solid background has no halo, unless it needs one or asks for one', async () => {
  const hasDarkPixels = async (look) => {
    const { image } = await annotate([{ type: 'text', x: 20, y: 20, text: 'Save', ...look }]);
    return image.data.some((level, at) => at % 4 === 2 && level < 100);
  };
  assert.equal(await hasDarkPixels({ bg: '#0A84FF' }), false);
  assert.equal(await hasDarkPixels({ bg: '#0A84FF', outline: true }), true);
  assert.equal(await hasDarkPixels({ bg: '#FFFFFF', color: '#FFFFFF' }), true);
});

test('a thin line outshines its halo', async () => {
  const rect = { type: 'rect', x: 20, y: 20, w: 60, h: 40, width: 1, fit: false };
  const { image } = await annotate([rect], paint(100, 80, BLACK));
  const [before, outside, line, inside] = [18, 19, 20, 21].map((x) => pixelAt(image, x, 40));
  assert.deepEqual([before, line], [BLACK, LINE]);
  assert.ok([outside, inside].every(([level]) => level > 0 && level < 70));
});

test("an arrow has a head five times its shaft's width, and stops at its target's edge", async () => {
  const box = { type: 'rect', id: 'a', x: 200, y: 100, w: 100, h: 41, fit: false };
  const { image } = await annotate([box, { type: 'arrow', x1: 50, y1: 120.5, to: 'a' }], paint(400, 240, WHITE));
  const [x, , width, height] = boxOfColour(image, ARROW);
  assert.ok(height >= 15 && x + width > 192 && x + width < 200, `${x} ${width} ${height}`);
});

test('an arrow without a tail starts nearby and inside the image', async () => {
  for (const [x, y] of [
    [0, 0],
    [340, 210],
  ]) {
    const { image } = await annotate([
      { type: 'rect', id: 'a', x, y, w: 60, h: 30, fit: false },
      { type: 'arrow', to: 'a' },
    ]);
    const arrow = boxOfColour(image, ARROW);
    assert.ok(gapBetween(arrow, [x, y, 60, 30]) < 8 && Math.max(arrow[2], arrow[3]) > 30 && arrow[2] < 90, `${arrow}`);
  }
});
