import { createHash } from 'node:crypto';
import type { Box } from '../../base/geometry.ts';
import { boxOf, centre, containsBox, sameSize } from '../../base/geometry.ts';
import { comparePixels } from '../image/compare.ts';
import type { Image } from '../image/image.ts';
import { crop, pixelWords } from '../image/image.ts';
import { findRegions } from '../image/regions.ts';

/** The words of one text lie closer than this. */
const WORD_GAP_PX = 12;
/** Either end of the new ink may be a caret, which comes and goes. */
const CARET_PX = 4;
/** A one-line field is at most this many times as high as its letters. Anything higher is a page or a bare window. */
const MAX_FIELD_TO_INK = 5;
/** Enough to tell that the ink has changed, and too few to work it out from. */
const PRINT_DIGITS = 4;

/** A field that no tree tells of, with what recognises the text that was typed into it. */
export interface TypedField {
  box: Box;
  ink: Box;
  print: string;
}

/** The empty boxes that gained ink from typing, unless it is a row of bullets. This needs no OCR, which misreads passwords. */
export function findTypedFields(before: Image, after: Image): TypedField[] {
  if (!sameSize(before, after)) return [];
  return findRegions(comparePixels(before, after, []).map, WORD_GAP_PX).flatMap(({ box: changed }) => {
    const ink = { ...changed, x: changed.x + CARET_PX, width: changed.width - 2 * CARET_PX };
    const box = ink.width > 0 && !repeats(after, ink) && fieldAround(before, after, ink);
    return box ? { box, ink, print: printOf(after, ink) } : [];
  });
}

export function stillHolds(image: Image, { ink, print }: TypedField): boolean {
  return containsBox(boxOf(image), ink) && printOf(image, ink) === print;
}

/** Its sides are looked for above the letters, as what stands in both pictures, so that no caret moves them. */
function fieldAround(before: Image, after: Image, ink: Box): Box | null {
  const [old, now, { width, height }] = [pixelWords(before), pixelWords(after), before];
  const [x, y] = [Math.floor(centre(ink).x), Math.floor(centre(ink).y)];
  const ground = old[y * width + x];
  let [left, right, top, bottom] = [x, x, y, y];
  while (top > 0 && old[(top - 1) * width + x] === ground) top--;
  while (bottom < height && old[bottom * width + x] === ground) bottom++;
  const isOpen = (column: number): boolean => [old, now].some((words) => words[top * width + column] === ground);
  while (left > 0 && isOpen(left - 1)) left--;
  while (right < width && isOpen(right)) right++;
  const box = { x: left, y: top, width: right - left, height: bottom - top };
  return containsBox(box, ink) && box.height <= MAX_FIELD_TO_INK * ink.height ? box : null;
}

function repeats(image: Image, ink: Box): boolean {
  const part = (from: number, step: number): Uint8Array =>
    crop(image, { ...ink, x: ink.x + from, width: ink.width - step }).data;
  for (let step = 1; step <= Math.min(ink.width / 2, 3 * ink.height); step++)
    if (Buffer.compare(part(0, step), part(step, step)) === 0) return true;
  return false;
}

function printOf(image: Image, box: Box): string {
  return createHash('sha256').update(crop(image, box).data).digest('hex').slice(0, PRINT_DIGITS);
}
