import type { Box, Size } from '../../base/geometry.ts';
import { area, boxOf, intersect, union } from '../../base/geometry.ts';
import type { Image } from '../image/image.ts';
import { crop, pixelWords } from '../image/image.ts';

/** A box's pixels as ink on a ground. */
export interface Ink extends Size {
  ground: number[];
  /** The share of the box that has the ground's colour, or nearly. */
  groundShare: number;
  /** For each channel, the value furthest from the ground. Smoothing leaves thin strokes paler than their colour. */
  colour: number[];
  /** From 0 for the ground to 1 for the ink, row by row. */
  cover: Float32Array;
}

const CHANNELS = [0, 1, 2];
const NEAR_GROUND = 18;

export function inkIn(image: Image, box: Box): Ink {
  const { data, width, height } = crop(image, intersect(box, boxOf(image)) ?? box);
  const counts = new Map<number, number>();
  for (const word of pixelWords({ data })) counts.set(word, (counts.get(word) ?? 0) + 1);
  const [commonest] = [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best));
  const ground = CHANNELS.map((channel) => (commonest >>> (8 * channel)) & 255);
  const distances = Float32Array.from(
    { length: width * height },
    (_, at) =>
      Math.abs(data[4 * at]! - ground[0]!) +
      Math.abs(data[4 * at + 1]! - ground[1]!) +
      Math.abs(data[4 * at + 2]! - ground[2]!),
  );
  const furthest = distances.reduce((most, distance) => Math.max(most, distance), 0);
  const colour = [...ground];
  for (const [at, distance] of distances.entries())
    for (const channel of distance > 0.7 * furthest ? CHANNELS : [])
      if (Math.abs(data[4 * at + channel]! - ground[channel]!) > Math.abs(colour[channel]! - ground[channel]!))
        colour[channel] = data[4 * at + channel]!;
  const groundShare =
    distances.filter((distance) => distance <= Math.min(NEAR_GROUND, furthest / 4)).length / distances.length;
  return { width, height, ground, groundShare, colour, cover: distances.map((distance) => distance / (furthest || 1)) };
}

/** From a colour's strongest channel to its weakest; 0 for a grey. */
export function spreadOf(channels: number[]): number {
  return Math.max(...channels) - Math.min(...channels);
}

/** The boxes of the runs of inked columns, from the left. */
export function glyphBoxes({ width, height, cover }: Ink, threshold: number): Box[] {
  const boxes: Box[] = [];
  for (let x = 0; x < width; x++) {
    const rows = Array.from({ length: height }, (_, y) => y).filter((y) => cover[y * width + x]! > threshold);
    if (rows.length === 0) continue;
    const column = { x, y: rows[0]!, width: 1, height: rows.at(-1)! - rows[0]! + 1 };
    const last = boxes.at(-1);
    if (last && last.x + last.width === x) boxes[boxes.length - 1] = union(last, column);
    else boxes.push(column);
  }
  return boxes;
}

export function inkedShare({ width, cover }: Ink, box: Box, threshold: number): number {
  let inked = 0;
  for (let y = box.y; y < box.y + box.height; y++)
    for (let x = box.x; x < box.x + box.width; x++) inked += Number(cover[y * width + x]! > threshold);
  return inked / area(box);
}
