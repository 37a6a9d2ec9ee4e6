import { type Box, intersect } from '../../base/geometry.ts';
import { lettersOf } from '../audit/evidence.ts';
import type { Line } from '../explain/readings.ts';
import { WORD_LETTERS } from '../writing/unaccounted.ts';

/** Above this, OCR gets at most a letter of a word wrong. */
const SURE = 0.85;
/** OCR may get one letter in so many wrong. */
const LETTERS_PER_SLIP = 5;

/** What OCR's reading of an element says of a text that it claims. "part" is some of that text and nothing else. */
export type Reading = 'agrees' | 'other_words' | 'part' | 'unclear';

/** The default OCR pack reads only Latin letters and digits. */
export function isLegible(text: string): boolean {
  return /^[a-z\d]+$/.test(lettersOf(text));
}

/** `wanted` is the part of the element's `text` that was asked about. */
export function compareReading(lines: Line[], text: string, wanted: string): Reading {
  const [whole, asked] = [lettersOf(text), lettersOf(wanted)];
  const words = lines.flatMap((line) =>
    line.text.split(/\s+/).map((word) => ({ letters: lettersOf(word), isSure: line.confidence >= SURE })),
  );
  // Such a word is set aside, or "Unmute" would bear out "Mute".
  const others = words.filter(({ letters, isSure }) => isSure && letters.length > 1 && !nearlyHolds(whole, letters));
  const own = words.filter((word) => !others.includes(word));
  const read = own.map(({ letters }) => letters).join('');
  const isPlainlyRead = lines.some((line) => line.text.includes(wanted));
  if (isPlainlyRead || nearlyHolds(read, whole) || nearlyHolds(read, asked)) return 'agrees';
  const unsure = own.reduce((count, { letters, isSure }) => count + (isSure ? 0 : letters.length), 0);
  if (unsure >= Math.min(WORD_LETTERS, asked.length)) return 'unclear';
  if (others.length > 0) return 'other_words';
  return read.length - unsure > 1 && whole.length - read.length >= WORD_LETTERS ? 'part' : 'unclear';
}

/** Whether OCR is sure that a mark is something other than the text. */
export function readsAsOther(lines: Line[], mark: Box, wanted: string): boolean {
  const own = lines.filter(({ bounds }) => intersect(bounds, mark));
  const isOther = ({ text, confidence }: Line): boolean =>
    confidence >= SURE && !lettersOf(text).includes(lettersOf(wanted));
  return isLegible(wanted) && own.length > 0 && own.every(isOther);
}

/** Whether the part is in the whole, but for a few slips. This is Sellers' edit distance to the best substring. */
function nearlyHolds(whole: string, part: string): boolean {
  let distances: number[] = new Array(whole.length + 1).fill(0);
  for (let row = 0; row < part.length; row++) {
    const next = [row + 1];
    for (let at = 0; at < whole.length; at++)
      next.push(Math.min(distances[at]! + Number(whole[at] !== part[row]), distances[at + 1]! + 1, next[at]! + 1));
    distances = next;
  }
  const slips = part.length < WORD_LETTERS ? 0 : Math.max(1, Math.floor(part.length / LETTERS_PER_SLIP));
  return Math.min(...distances) <= slips;
}
