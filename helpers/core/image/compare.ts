import { type Box, type Size, sizeOf } from '../../base/geometry.ts';
import { type Image, pixelWords } from './image.ts';

/** Which pixels differ. A row with no change has no entry, so a small change costs little memory. */
export interface ChangeMap extends Size {
  /** For each changed pixel, its magnitude: the largest difference in any channel, from 1 to 255. */
  rows: (Uint8Array | undefined)[];
  /** For each row, the columns that all of its changes lie between. */
  columns?: Span[];
}

type Span = readonly [number, number];

/** Equal stretches this long are passed over by the runtime's own comparison, which needs no warming up. */
const STRETCH_PX = 256;

export interface Comparison {
  map: ChangeMap;
  changed: number;
  magnitudeSum: number;
}

/** Compares two images of one size, exactly. Masked pixels are skipped, and all invisible pixels are equal. */
export function comparePixels(baseline: Image, current: Image, masks: readonly Box[]): Comparison {
  const { width, height } = baseline;
  const result = noChanges(baseline);
  const columns: Span[] = new Array(height);
  result.map.columns = columns;
  const [before, after] = [pixelWords(baseline), pixelWords(current)];
  const [beforeBytes, afterBytes] = [asBuffer(baseline), asBuffer(current)];
  const isSame = (from: number, to: number): boolean =>
    beforeBytes.compare(afterBytes, from * 4, to * 4, from * 4, to * 4) === 0;
  for (let y = 0; y < height; y++) {
    const start = y * width;
    if (isSame(start, start + width)) continue;
    let [first, last] = [0, width];
    while (isSame(start + first, start + Math.min(first + STRETCH_PX, width))) first += STRETCH_PX;
    while (isSame(start + Math.max(last - STRETCH_PX, 0), start + last)) last -= STRETCH_PX;
    columns[y] = [first, last];
    const row = new Uint8Array(width);
    const changedBefore = result.changed;
    for (const span of unmaskedSpans(masks, y, width)) {
      const [left, right] = [Math.max(first, span[0]), Math.min(last, span[1])];
      compareSpan(
        before.subarray(start + left, start + right),
        after.subarray(start + left),
        row.subarray(left),
        result,
      );
    }
    if (result.changed > changedBefore) result.map.rows[y] = row;
  }
  return result;
}

export function columnsOf({ columns, width }: ChangeMap, y: number): Span {
  return columns?.[y] ?? [0, width];
}

export function noChanges(size: Size): Comparison {
  return { map: { ...sizeOf(size), rows: new Array(size.height).fill(undefined) }, changed: 0, magnitudeSum: 0 };
}

/** The area of the masks' union. */
export function countMasked(masks: readonly Box[], { width, height }: Size): number {
  let masked = 0;
  for (let y = 0; y < height && masks.length > 0; y++) {
    masked += unmaskedSpans(masks, y, width).reduce((rest, [left, right]) => rest - (right - left), width);
  }
  return masked;
}

export function countChanged(map: ChangeMap, box: Box): number {
  let count = 0;
  for (let y = Math.max(0, box.y); y < Math.min(map.height, box.y + box.height); y++) {
    const row = map.rows[y];
    if (!row) continue;
    const [from, to] = columnsOf(map, y);
    for (let x = Math.max(from, box.x); x < Math.min(to, box.x + box.width); x++) if (row[x] !== 0) count++;
  }
  return count;
}

export function magnitude(before: number, after: number): number {
  if ((before | after) >>> 24 === 0) return 0;
  return Math.max(
    Math.abs((before & 255) - (after & 255)),
    Math.abs(((before >>> 8) & 255) - ((after >>> 8) & 255)),
    Math.abs(((before >>> 16) & 255) - ((after >>> 16) & 255)),
    Math.abs((before >>> 24) - (after >>> 24)),
  );
}

function compareSpan(before: Int32Array, after: Int32Array, row: Uint8Array, totals: Comparison): void {
  let changed = 0;
  let sum = 0;
  for (let x = 0; x < before.length; x++) {
    if (before[x] === after[x]) continue;
    const difference = magnitude(before[x]!, after[x]!);
    row[x] = difference;
    sum += difference;
    if (difference > 0) changed++;
  }
  totals.changed += changed;
  totals.magnitudeSum += sum;
}

function unmaskedSpans(masks: readonly Box[], y: number, width: number): [number, number][] {
  const spans: [number, number][] = [];
  let x = 0;
  for (const mask of masks.filter((box) => y >= box.y && y < box.y + box.height).sort((a, b) => a.x - b.x)) {
    if (mask.x > x) spans.push([x, mask.x]);
    x = Math.max(x, mask.x + mask.width);
  }
  if (x < width) spans.push([x, width]);
  return spans;
}

function asBuffer({ data }: Image): Buffer {
  return Buffer.from(data.buffer, data.byteOffset, data.length);
}
