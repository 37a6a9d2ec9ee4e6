import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { comparePixels, countMasked } from '../../helpers/core/image/compare.ts';
import { encodeDiff } from '../../helpers/core/image/diff-pictures.ts';
import { findRegions } from '../../helpers/core/image/regions.ts';
import { BLACK, paint, pixelAt, RED, WHITE } from '../support/images.ts';
import { noise } from './png-builder.ts';

const scenes = fc.tuple(fc.integer({ min: 1, max: 45 }), fc.integer({ min: 1, max: 14 })).chain(([width, height]) => {
  const span = (limit) => fc.nat(limit - 1).chain((from) => fc.tuple(fc.constant(from), fc.nat(limit - from - 1)));
  const mask = fc.tuple(span(width), span(height)).map(([[x, w], [y, h]]) => ({ x, y, width: w + 1, height: h + 1 }));
  const edit = fc.tuple(fc.nat(width * height * 4 - 1), fc.oneof(fc.constantFrom(0, 1, 254), fc.nat(255)));
  const edits = fc.array(edit, { maxLength: 60, size: 'max' });
  return fc.tuple(fc.nat(), fc.constantFrom(2, 256), edits, fc.array(mask, { maxLength: 4 })).map((parts) => {
    const [before, after] = [0, 1].map(() => noise(width, height, parts[0], parts[1]));
    for (const [index, value] of parts[2]) after.data[index] = value;
    return { before, after, masks: parts[3] };
  });
});

function* naiveLoop({ before, after, masks }) {
  for (let y = 0; y < before.height; y++) {
    for (let x = 0; x < before.width; x++) {
      const [a, b] = [pixelAt(before, x, y), pixelAt(after, x, y)];
      const masked = masks.some((box) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height);
      const unseen = masked || (a[3] === 0 && b[3] === 0);
      yield { x, y, masked, magnitude: unseen ? 0 : Math.max(...a.map((value, at) => Math.abs(value - b[at]))) };
    }
  }
}

test('the comparison agrees with a naive loop on every pixel and total', () => {
  const property = fc.property(scenes, (scene) => {
    const expected = [...naiveLoop(scene)];
    const { map, changed, magnitudeSum } = comparePixels(scene.before, scene.after, scene.masks);
    for (const { x, y, magnitude } of expected) assert.equal(map.rows[y]?.[x] ?? 0, magnitude);
    assert.equal(changed, expected.filter((pixel) => pixel.magnitude > 0).length);
    assert.equal(
      magnitudeSum,
      expected.reduce((sum, pixel) => sum + pixel.magnitude, 0),
    );
    assert.equal(countMasked(scene.masks, scene.before), expected.filter((pixel) => pixel.masked).length);
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test('the diff is the current image, with each change solid red and each mask transparent', async () => {
  const property = fc.asyncProperty(scenes, async (scene) => {
    const { map } = comparePixels(scene.before, scene.after, scene.masks);
    const diff = PNG.sync.read(await encodeDiff(scene.after, map, scene.masks));
    for (const { x, y, masked, magnitude } of naiveLoop(scene)) {
      if (masked) assert.equal(pixelAt(diff, x, y)[3], 0);
      else assert.deepEqual(pixelAt(diff, x, y), magnitude > 0 ? RED : pixelAt(scene.after, x, y));
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 150 });
});

test('in a row as wide as a screen, a change is counted, grouped and marked wherever it lies', async () => {
  const column = fc.oneof(fc.nat(1099), fc.constantFrom(0, 255, 256, 587, 588, 843, 844, 1099));
  const property = fc.asyncProperty(fc.uniqueArray(column, { minLength: 1, maxLength: 3 }), async (columns) => {
    const after = paint(1100, 3, WHITE, ...columns.map((x) => [x, 1, 1, 1, BLACK]));
    const { map, changed } = comparePixels(paint(1100, 3, WHITE), after, []);
    const grouped = findRegions(map, 24).reduce((sum, { pixels }) => sum + pixels, 0);
    assert.deepEqual([changed, grouped], [columns.length, columns.length]);
    const diff = PNG.sync.read(await encodeDiff(after, map, []));
    for (const x of columns) assert.deepEqual(pixelAt(diff, x, 1), RED);
  });
  await fc.assert(property, { seed: 5, numRuns: 150 });
});
