import type { Box } from '../../base/geometry.ts';
import type { Image } from '../image/image.ts';

/** Connected pixels of one class. */
export interface Patch {
  box: Box;
  pixels: Int32Array;
}

/** 1 for each pixel within `noise` of its four neighbours, and 0 for the others. */
export function flatPixels({ data, width, height }: Image, noise: number): Uint8Array {
  const flat = new Uint8Array(width * height).fill(1);
  for (let y = 0, index = 0; y < height; y++)
    for (let x = 0; x < width; x++, index++) {
      if (x > 0 && stepBetween(data, index, index - 1) > noise) flat[index] = flat[index - 1] = 0;
      if (y > 0 && stepBetween(data, index, index - width) > noise) flat[index] = flat[index - width] = 0;
    }
  return flat;
}

/** How far apart two pixels are, by their indexes. */
export function stepBetween(data: Uint8Array, a: number, b: number): number {
  return Math.max(
    Math.abs(data[4 * a]! - data[4 * b]!),
    Math.abs(data[4 * a + 1]! - data[4 * b + 1]!),
    Math.abs(data[4 * a + 2]! - data[4 * b + 2]!),
  );
}

/** The patches of the mask's ones. It clears the mask. */
export function patchesOf(mask: Uint8Array, width: number): Patch[] {
  const queue = new Int32Array(mask.length);
  const patches: Patch[] = [];
  let end = 0;
  const reach = (index: number): void => {
    if (mask[index] !== 1) return;
    mask[index] = 0;
    queue[end++] = index;
  };
  for (let seed = mask.indexOf(1); seed >= 0; seed = mask.indexOf(1, seed)) {
    const start = end;
    let [left, right, last] = [width, 0, seed];
    reach(seed);
    for (let next = start; next < end; next++) {
      const index = queue[next]!;
      const x = index % width;
      if (x < left) left = x;
      if (x > right) right = x;
      if (index > last) last = index;
      if (x > 0) reach(index - 1);
      if (x < width - 1) reach(index + 1);
      if (index >= width) reach(index - width);
      if (index + width < mask.length) reach(index + width);
    }
    const y = Math.floor(seed / width);
    const box = { x: left, y, width: right - left + 1, height: Math.floor(last / width) - y + 1 };
    patches.push({ box, pixels: queue.subarray(start, end) });
  }
  return patches;
}

/** For each of a patch's rows, and then each of its columns, how far it stays from the box's two sides. */
export function insetsOf(
  { box, pixels }: Patch,
  imageWidth: number,
): Record<'left' | 'right' | 'top' | 'bottom', Int32Array> {
  const [left, right] = [0, 0].map(() => new Int32Array(box.height).fill(box.width)) as [Int32Array, Int32Array];
  const [top, bottom] = [0, 0].map(() => new Int32Array(box.width).fill(box.height)) as [Int32Array, Int32Array];
  for (let at = 0; at < pixels.length; at++) {
    const x = (pixels[at]! % imageWidth) - box.x;
    const y = ((pixels[at]! / imageWidth) | 0) - box.y;
    if (x < left[y]!) left[y] = x;
    if (box.width - 1 - x < right[y]!) right[y] = box.width - 1 - x;
    if (y < top[x]!) top[x] = y;
    if (box.height - 1 - y < bottom[x]!) bottom[x] = box.height - 1 - y;
  }
  return { left, right, top, bottom };
}
