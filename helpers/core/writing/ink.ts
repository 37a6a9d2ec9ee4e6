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
  const words = pixelWords({ data });
  const counts = new Map<number, number>();
  for (let at = 0, run = 1; at < words.length; at += run) {
    for (run = 1; words[at + run] === words[at]; ) run++;
    counts.set(words[at]!, (counts.get(words[at]!) ?? 0) + run);
  }
  const [commonest] = [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best));
  const ground = CHANNELS.map((channel) => (commonest >>> (8 * channel)) & 255);
  const cover = new Float32Array(words.length);
  let furthest = 0;
  for (let at = 0; at < cover.length; at++) {
    cover[at] =
      Math.abs(data[4 * at]! - ground[0]!) +
      Math.abs(data[4 * at + 1]! - ground[1]!) +
      Math.abs(data[4 * at + 2]! - ground[2]!);
    furthest = Math.max(furthest, cover[at]!);
  }
  const colour = [...ground];
  let bare = 0;
  for (let at = 0; at < cover.length; at++) {
    const distance = cover[at]!;
    if (distance <= Math.min(NEAR_GROUND, furthest / 4)) bare++;
    cover[at] = distance / (furthest || 1);
    if (distance <= 0.7 * furthest) continue;
    for (const channel of CHANNELS)
      if (Math.abs(data[4 * at + channel]! - ground[channel]!) > Math.abs(colour[channel]! - ground[channel]!))
        colour[channel] = data[4 * at + channel]!;
  }
  return { width, height, ground, groundShare: bare / cover.length, colour, cover };
}

/** From a colour's strongest channel to its weakest; 0 for a grey. */
export function spreadOf(channels: number[]): number {
  return Math.max(...channels) - Math.min(...channels);
}

/** The boxes of the runs of inked columns, from the left. */
export function glyphBoxes({ width, height, cover }: Ink, threshold: number): Box[] {
  const boxes: Box[] = [];
  for (let x = 0; x < width; x++) {
    let [top, bottom] = [0, height - 1];
    while (top < height && cover[top * width + x]! <= threshold) top++;
    if (top === height) continue;
    while (cover[bottom * width + x]! <= threshold) bottom--;
    const column = { x, y: top, width: 1, height: bottom - top + 1 };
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
