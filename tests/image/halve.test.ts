import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { halve } from '../../helpers/core/image/resize.ts';

test('each channel of a halved picture is within 1 of the mean of its four', () => {
  const edge = fc.integer({ min: 1, max: 13 });
  const images = fc.tuple(edge, edge).chain(([width, height]) => {
    const length = width * height * 4;
    return fc.uint8Array({ minLength: length, maxLength: length }).map((data) => ({ width, height, data }));
  });
  const holds = ({ width, height, data }) => {
    const half = halve({ width, height, data });
    if (width === 1 || height === 1) return assert.deepEqual(half, { width, height, data });
    assert.deepEqual([half.width, half.height], [width >> 1, height >> 1]);
    for (const [at, value] of half.data.entries()) {
      const [x, y] = [2 * ((at >> 2) % half.width), 2 * Math.floor((at >> 2) / half.width)];
      const of = (dx, dy) => data[4 * ((y + dy) * width + x + dx) + (at & 3)];
      assert.ok(Math.abs(value - (of(0, 0) + of(1, 0) + of(0, 1) + of(1, 1)) / 4) < 1);
    }
  };
  fc.assert(fc.property(images, holds), { seed: 1 });
});
