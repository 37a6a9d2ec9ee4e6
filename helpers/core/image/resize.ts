import { type Size, sameSize } from '../../base/geometry.ts';
import { createImage, type Image } from './image.ts';
import { kernels, OVERRUN_BYTES } from './kernels.ts';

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

/** Each pixel is the mean of four, which is many times as quick as resampling. An odd last row or column is dropped, unless it is the only one. */
export function halve(image: Image): Image {
  if (image.width === 1 || image.height === 1) return image;
  const half = createImage({ width: image.width >> 1, height: image.height >> 1 });
  const [rowBytes, halfBytes] = [image.width * 4, half.width * 4];
  const output = 2 * rowBytes + OVERRUN_BYTES;
  const { heap, halveRows } = kernels(output + halfBytes + OVERRUN_BYTES);
  for (let y = 0; y < half.height; y++) {
    heap.set(image.data.subarray(2 * y * rowBytes, (2 * y + 2) * rowBytes));
    halveRows(0, rowBytes, output, half.width);
    half.data.set(heap.subarray(output, output + halfBytes), y * halfBytes);
  }
  return half;
}

/** The size at which the longest edge is at most `maxEdge`. It keeps the aspect and never enlarges. */
export function fitWithin({ width, height }: Size, maxEdge: number): Size {
  const scale = Math.min(1, maxEdge / Math.max(width, height));
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}
