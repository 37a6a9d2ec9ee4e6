import type { Box } from '../../base/geometry.ts';
import { area, boxOf, grow, intersect, roundOutward } from '../../base/geometry.ts';
import type { Line } from '../explain/readings.ts';
import type { Image } from '../image/image.ts';
import { CHANNELS, rimColour } from './colours.ts';
import type { Part, Writing } from './part.ts';

/** A reading below this accuses nobody. */
const SURE = 0.8;
/** An icon is often read as up to this many characters. */
export const ICON_LETTERS = 2;
/** Smoothing leaves most of a stroke paler than its colour, so the colour is taken from the strongest pixels. */
const STRONGEST = 0.03;
const INKED = 0.35;

/** A text without what OCR cannot be trusted with: spaces, accents, most punctuation, and letters that look alike. */
export function keyOf(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, '')
    .replace(/[Il1|]/g, 'i')
    .replace(/[COSUVWXZKP]/g, (letter) => letter.toLowerCase())
    .replaceAll('0', 'o')
    .replaceAll('rn', 'm')
    .replace(/[^\p{L}\p{M}\p{N}$€£¥%]/gu, '');
}

/** The tree's words where they can be believed, and else OCR's. */
export function wordsOf({ writing }: Part): string {
  return writing?.told ?? writing?.text ?? '';
}

export function readAlike(mock: Writing, app: Writing): boolean {
  return keyOf(mock.text) === keyOf(app.text) || (app.told !== undefined && keyOf(mock.text) === keyOf(app.told));
}

/** The lines that OCR found, with their ink measured, in the image's own pixels. What is probably an icon is left out. */
export function textsIn(image: Image, lines: Line[]): Part[] {
  return lines.flatMap(({ text, confidence, bounds }) => {
    const letters = text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;
    const loose = intersect(grow(roundOutward(bounds), 1), boxOf(image));
    if (!loose || letters === 0 || (letters <= ICON_LETTERS + 1 && confidence < SURE)) return [];
    const ink = inkOf(image, loose);
    if (!ink) return [];
    const { density, ...looks } = ink;
    return { kind: 'text', ...looks, writing: { text, isSure: confidence >= SURE, density } };
  });
}

/** The hue is that of all the ink together, since subpixel smoothing and compression tint single pixels. */
function inkOf(image: Image, loose: Box): (Pick<Part, 'box' | 'colour' | 'ground'> & { density: number }) | null {
  const ground = rimColour(image, grow(loose, 1));
  const hue = [0, 0, 0];
  const strengths = new Float32Array(area(loose));
  for (let y = 0, at = 0; y < loose.height; y++)
    for (let x = 0; x < loose.width; x++, at++) {
      const from = 4 * ((loose.y + y) * image.width + loose.x + x);
      for (const channel of CHANNELS) {
        const step = image.data[from + channel]! - ground[channel]!;
        hue[channel]! += step;
        strengths[at]! += Math.abs(step);
      }
    }
  const total = hue.reduce((sum, step) => sum + Math.abs(step), 0);
  const peak = strengths.toSorted()[Math.floor((1 - STRONGEST) * strengths.length)]!;
  if (total === 0 || peak === 0) return null;
  let [left, right, top, bottom] = [loose.width, 0, loose.height, 0];
  for (let at = 0; at < strengths.length; at++) {
    if (strengths[at]! < INKED * peak) continue;
    const [x, y] = [at % loose.width, Math.floor(at / loose.width)];
    [left, right, top, bottom] = [Math.min(left, x), Math.max(right, x), Math.min(top, y), y];
  }
  const box = { x: loose.x + left, y: loose.y + top, width: right - left + 1, height: bottom - top + 1 };
  const colour = ground.map((value, channel) => Math.max(0, Math.min(255, value + (hue[channel]! * peak) / total)));
  return { box, colour, ground, density: total / peak / area(box) };
}
