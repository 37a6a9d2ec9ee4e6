import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { decodeImage, openImage } from '../../helpers/core/image/decode.ts';
import { encodePng } from '../../helpers/core/image/png-encode.ts';
import { packStripes } from '../../helpers/core/image/stripe-packer.ts';
import { buildPng, noise } from './png-builder.ts';

const images = fc
  .tuple(fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: 24 }), fc.nat(), fc.constantFrom(2, 3, 256))
  .map((parts) => noise(...parts));
const layouts = fc.record({
  channels: fc.constantFrom(3, 4),
  filters: fc.array(fc.integer({ min: 0, max: 4 }), { minLength: 1, maxLength: 8 }),
  idatBytes: fc.constantFrom(1, 7, 512, Infinity),
});

async function assertDecodesAsPngjs(file) {
  await (await openImage(file, 'x.png')).check();
  const [ours, theirs] = [await decodeImage(file, 'x.png'), PNG.sync.read(file)];
  assert.deepEqual([ours.width, ours.height], [theirs.width, theirs.height]);
  assert.ok(theirs.data.equals(ours.data));
}

test('the fast path decodes as pngjs does, for any size, filters and chunking', async () => {
  const property = fc.asyncProperty(images, layouts, (image, layout) => assertDecodesAsPngjs(buildPng(image, layout)));
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

for (const [what, width, height] of [
  ['rows that straddle the blocks in which data is unpacked', 1021, 701],
  ['the widest image allowed', 100_000, 7],
  ['the tallest image allowed', 3, 100_000],
]) {
  test(`the fast path and the encoder hold for ${what}`, async () => {
    const image = noise(width, height, width, 3);
    for (const channels of [3, 4]) {
      await assertDecodesAsPngjs(buildPng(image, { channels, filters: [4, 3, 2, 1, 0, 4, 2], idatBytes: 65536 }));
    }
    assert.ok(PNG.sync.read(await encodePng(image)).data.equals(image.data));
  });
}

test('images decoded and encoded at the same time do not disturb each other', async () => {
  const sources = [noise(900, 700, 1, 2), noise(1100, 500, 5, 2), noise(33, 9000, 9, 2)];
  const files = sources.map((image) => buildPng(image, { filters: [2, 4] }));
  const decoded = files.map((file) => decodeImage(file, 'x.png'));
  const encoded = sources.map((image) => encodePng(image));
  for (const [index, { data }] of sources.entries()) {
    assert.ok(data.equals((await decoded[index]).data));
    assert.ok(data.equals(PNG.sync.read(await encoded[index]).data));
  }
});

test('pngjs reads back exactly what the encoder was given, which is left unchanged', async () => {
  const property = fc.asyncProperty(images, async (image) => {
    const original = Buffer.from(image.data);
    const read = PNG.sync.read(await encodePng(image));
    assert.deepEqual([read.width, read.height], [image.width, image.height]);
    assert.ok(read.data.equals(original) && image.data.equals(original));
  });
  await fc.assert(property, { seed: 2, numRuns: 300 });
});

test('a stream of stripes unpacks to them, whichever of them were packed before or at the same time', async () => {
  const stripes = fc.array(fc.uint8Array({ minLength: 1, maxLength: 3, max: 2 }), { minLength: 1, maxLength: 80 });
  const scratch = new Uint8Array(3 * 40_000);
  const widened = (stripe) => Buffer.concat([...stripe].map((byte) => Buffer.alloc(40_000, 255 - byte)));
  const roundTrip = async (all) => {
    const packed = await packStripes(all.length, (index) => scratch.subarray(0, widened(all[index]).copy(scratch)));
    assert.ok(inflateSync(packed).equals(Buffer.concat(all.map(widened))));
  };
  const property = fc.asyncProperty(stripes, stripes, async (...streams) => {
    await Promise.all(streams.map(roundTrip));
  });
  await fc.assert(property, { seed: 3, numRuns: 30 });
});

test('DPI is written in whole pixels a metre, and read back unrounded', async () => {
  const file = await encodePng(noise(2, 2), { dpi: { x: 144, y: 72 } });
  assert.deepEqual((await openImage(file, 'x.png')).dpi, { x: 5669 * 0.0254, y: 2835 * 0.0254 });
});
