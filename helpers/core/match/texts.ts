import type { Box } from '../../base/geometry.ts';
import { area, boxOf, grow, intersect, roundOutward, translate, union } from '../../base/geometry.ts';
import type { Line } from '../explain/readings.ts';
import type { Image } from '../image/image.ts';
import { glyphBoxes, inkIn } from '../writing/ink.ts';
import { rimColour } from './colours.ts';
import { least, type Part, type Writing } from './part.ts';

/** A reading below this accuses nobody. */
const SURE = 0.8;
/** An icon is often read as up to this many characters. */
export const ICON_LETTERS = 2;
/** Smoothing leaves most of a stroke paler than its colour, so the colour is taken from the strongest pixels. */
const STRONGEST = 0.03;
const INKED = 0.35;
/** An underline may be paler than its text. In heights of the line, it is thin, and longer than letters that touch. */
const UNDERLINE = { strength: 0.2, thickness: 0.2, length: 3 };
/** In heights of the line. A space is about half of that. */
const WIDE_GAP = 1;
/** Likewise beside what may be an icon, which stands nearer to its label than two labels do. */
const ICON_GAP = 0.65;
/** No letter is this much taller than the rest of its line. */
const ICON_HEIGHT = 1.15;
/** An icon is about square. */
const ICON_WIDTH = 1.3;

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
  return lines
    .flatMap((line) => splitLine(image, line))
    .flatMap(({ text, confidence, bounds }) => {
      const letters = text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;
      const loose = intersect(grow(roundOutward(bounds), 1), boxOf(image));
      if (!loose || letters === 0 || (letters <= ICON_LETTERS + 1 && confidence < SURE)) return [];
      if (letters <= ICON_LETTERS + 1 && isRowOfIcons(image, text, loose)) return [];
      const ink = inkOf(image, loose);
      if (!ink) return [];
      const { density, ...looks } = ink;
      return { kind: 'text', ...looks, writing: { text, isSure: confidence >= SURE, density } };
    });
}

/** The letters of a word stand closer together. */
function isRowOfIcons(image: Image, text: string, box: Box): boolean {
  const glyphs = /^\p{L}+$/u.test(text) ? glyphBoxes(inkIn(image, box), INKED) : [];
  return gapsOf(glyphs).some(({ from, to }) => to - from >= ICON_GAP * box.height);
}

function gapsOf(glyphs: Box[]): { from: number; to: number }[] {
  return glyphs.slice(1).map(({ x }, at) => ({ from: glyphs[at]!.x + glyphs[at]!.width, to: x }));
}

/** OCR may take a menu bar, or a check box and its label, for one line. */
function splitLine(image: Image, line: Line): Line[] {
  const box = line.text.includes(' ') && intersect(grow(roundOutward(line.bounds), 1), boxOf(image));
  const glyphs = box ? glyphBoxes(inkIn(image, box), INKED) : [];
  if (!box || glyphs.length < 2) return [line];
  const [, words] = /^\S{1,2} (.*[\p{Lu}bdfhkl].*)/u.exec(line.text) ?? [];
  const rest = glyphs.slice(1).reduce(union);
  if (words && glyphs[0]!.height >= ICON_HEIGHT * rest.height)
    return splitLine(image, { ...line, text: words, bounds: translate(rest, box.x, box.y) });
  const { from, to } = least(gapsOf(glyphs), (gap) => gap.from - gap.to)!;
  const { height } = glyphs.reduce(union);
  const isAfterIcon = /^\S{1,2} \S{3}/u.test(line.text) && from - glyphs[0]!.x <= ICON_WIDTH * height;
  if (to - from < (isAfterIcon ? ICON_GAP : WIDE_GAP) * height) return [line];
  const place = (from / (box.width - (to - from))) * line.text.length;
  const { index } = least([...line.text.matchAll(/ /g)], (space) => Math.abs(space.index - (isAfterIcon ? 0 : place)))!;
  if (!isAfterIcon && Math.abs(index - place) > 2 + 0.1 * line.text.length) return [line];
  return [
    { ...line, text: line.text.slice(0, index), bounds: { ...line.bounds, x: box.x + 1, width: from - 1 } },
    { ...line, text: line.text.slice(index + 1), bounds: { ...line.bounds, x: box.x + to, width: box.width - to - 1 } },
  ].flatMap((half) => splitLine(image, half));
}

/** The hue is that of all the ink together, since subpixel smoothing and compression tint single pixels. */
function inkOf(image: Image, loose: Box): (Pick<Part, 'box' | 'colour' | 'ground'> & { density: number }) | null {
  const ground = rimColour(image, grow(loose, 1));
  const hue = [0, 0, 0];
  const strengths = new Float32Array(area(loose));
  for (let y = 0, at = 0; y < loose.height; y++)
    for (let x = 0; x < loose.width; x++, at++) {
      const from = 4 * ((loose.y + y) * image.width + loose.x + x);
      for (let channel = 0; channel < 3; channel++) {
        const step = image.data[from + channel]! - ground[channel]!;
        hue[channel]! += step;
        strengths[at]! += Math.abs(step);
      }
    }
  const total = hue.reduce((sum, step) => sum + Math.abs(step), 0);
  const peak = strengths.toSorted()[Math.floor((1 - STRONGEST) * strengths.length)]!;
  if (total === 0 || peak === 0) return null;
  let [left, right] = [loose.width, 0];
  const rows: number[] = [];
  for (let at = 0; at < strengths.length; at++) {
    if (strengths[at]! < INKED * peak) continue;
    const row = Math.floor(at / loose.width);
    if (rows.at(-1) !== row) rows.push(row);
    left = Math.min(left, at % loose.width);
    right = Math.max(right, at % loose.width);
  }
  const [top, bottom] = [rows[0]!, lastRowOfLetters(rows)];
  const box = { x: loose.x + left, y: loose.y + top, width: right - left + 1, height: bottom - top + 1 };
  const colour = ground.map((value, channel) => Math.max(0, Math.min(255, value + (hue[channel]! * peak) / total)));
  return { box, colour, ground, density: (total - underlineIn(strengths, loose, peak, bottom)) / peak / area(box) };
}

/** Of the rows that have ink. A thin band below a blank row is a link's or a mnemonic's underline. */
function lastRowOfLetters(rows: number[]): number {
  const last = rows.findLastIndex((row, at) => rows[at + 1]! > row + 1);
  return last >= 0 && rows.length - 1 - last <= UNDERLINE.thickness * rows.length ? rows[last]! : rows.at(-1)!;
}

/** The ink below the letters' last row, and of strokes that are too long for a letter's, which would pass for weight. */
function underlineIn(strengths: Float32Array, { width, height }: Box, peak: number, bottom: number): number {
  let sum = 0;
  for (let y = height >> 1; y < height; y++)
    for (let x = 0, length = 0, ink = 0; x <= width; x++) {
      const strength = x < width ? strengths[y * width + x]! : 0;
      if (strength >= UNDERLINE.strength * peak) {
        length++;
        ink += strength;
        continue;
      }
      if (y > bottom + 1 || length >= UNDERLINE.length * height) sum += ink;
      length = ink = 0;
    }
  return sum;
}
