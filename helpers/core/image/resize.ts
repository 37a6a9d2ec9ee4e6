import { type Size, sameSize } from '../../base/geometry.ts';
import { createImage, type Image, pixelWords } from './image.ts';

/** Lanczos resampling. An image that already has the size is returned as it is. */
export async function resize(image: Image, size: Size): Promise<Image> {
  if (sameSize(image, size)) return image;
  const { Pica } = await import('pica');
  const data = await new Pica({ features: ['js', 'wasm'] }).resizeBuffer({
    // Pica reads the whole buffer behind a view, and a decoded image is only part of one.
    src: image.data.length === image.data.buffer.byteLength ? image.data : new Uint8Array(image.data),
    width: image.width,
    height: image.height,
    toWidth: size.width,
    toHeight: size.height,
    filter: 'lanczos3',
  });
  return { width: size.width, height: size.height, data };
}

/** Each pixel is the mean of four, which is many times as quick as resampling. An odd last row or column is dropped. */
export function halve(image: Image): Image {
  const half = createImage({ width: Math.max(1, image.width >> 1), height: Math.max(1, image.height >> 1) });
  const [from, to] = [pixelWords(image), pixelWords(half)];
  const [right, below] = [Math.min(1, image.width - 1), image.height > 1 ? image.width : 0];
  // All four channels at once, with no carry between them. One mean rounds down and the other up, so there is no drift.
  const low = (a: number, b: number): number => ((a & b) + (((a ^ b) >>> 1) & 0x7f7f7f7f)) | 0;
  const high = (a: number, b: number): number => (a | b) - (((a ^ b) >>> 1) & 0x7f7f7f7f);
  for (let y = 0, out = 0; y < half.height; y++)
    for (let x = 0, at = 2 * y * image.width; x < half.width; x++, at += 2)
      to[out++] = high(low(from[at]!, from[at + right]!), low(from[at + below]!, from[at + below + right]!));
  return half;
}

/** The size at which the longest edge is at most `maxEdge`. It keeps the aspect and never enlarges. */
export function fitWithin({ width, height }: Size, maxEdge: number): Size {
  const scale = Math.min(1, maxEdge / Math.max(width, height));
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}
