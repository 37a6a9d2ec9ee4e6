import { type Box, centre, intersect, roundOutward, union } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';
import type { TextLine } from '../common/desktop.ts';
import type { Strip } from './sheet.ts';
import type { Word } from './tesseract.ts';

const DOUBTFUL = 0.8;
/** By how much a reading with widened spaces must beat the plain one. Two sound readings differ by less. */
const CLEARLY_BETTER = 0.03;
const UNSPACED: RegExp =
  /(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー、。]) (?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー、。])/gu;

/** The words of a sheet as lines of the image. A line is as certain as its least certain word. */
export function linesOf(words: Word[], strips: Strip[]): TextLine[] {
  return [...groupBy(strips, ({ source }) => source)].flatMap((spacings) =>
    spacings.map((strip) => readStrip(words, strip)).reduce((best, other) => (isBetter(other, best) ? other : best)),
  );
}

/** Judged by the longest line, since the others are icons. Wider spaces never change how many letters there are. */
function isBetter(widened: TextLine[], plain: TextLine[]): boolean {
  const letters = (lines: TextLine[]): number => lines.flatMap(({ text }) => text.match(/\S/g) ?? []).length;
  const certainty = (lines: TextLine[]): number =>
    lines.toSorted((a, b) => b.text.length - a.text.length)[0]?.confidence ?? 0;
  return letters(widened) === letters(plain) && certainty(widened) > certainty(plain) + CLEARLY_BETTER;
}

function readStrip(words: Word[], strip: Strip): TextLine[] {
  const { y, height } = strip.place;
  const lines = new Map<string, Word[]>();
  for (const word of words.filter(({ bounds }) => centre(bounds).y >= y && centre(bounds).y < y + height)) {
    lines.set(word.line, [...(lines.get(word.line) ?? []), word]);
  }
  return [...lines.values()].flatMap(setIconsApart).map((line) => ({
    text: line
      .map((word) => word.text)
      .join(' ')
      .replace(UNSPACED, ''),
    confidence: Math.min(...line.map((word) => word.confidence)),
    bounds: inImage(line.map((word) => word.bounds).reduce(union), strip),
  }));
}

/** A check box or an icon beside a label reads as a doubtful letter or two, which must not taint the label. */
function setIconsApart(line: Word[]): Word[][] {
  const isIcon = ({ text, confidence, bounds }: Word): boolean =>
    confidence < DOUBTFUL && text.length <= 3 && (bounds.width >= bounds.height * 0.8 || !/[\p{L}\p{N}]/u.test(text));
  const start = line.length > 1 && isIcon(line[0]!) ? 1 : 0;
  const end = line.length - start > 1 && isIcon(line.at(-1)!) ? line.length - 1 : line.length;
  return [line.slice(0, start), line.slice(start, end), line.slice(end)].filter((part) => part.length > 0);
}

function inImage(box: Box, { source, place, columns }: Strip): Box {
  const [across, down] = [columns.length / place.width, source.height / place.height];
  const columnAt = (x: number): number => columns[Math.max(0, Math.floor((x - place.x) * across))] ?? source.width;
  const [left, right] = [columnAt(box.x), columnAt(box.x + box.width - 1) + 1];
  const mapped = {
    x: source.x + left,
    y: source.y + (box.y - place.y) * down,
    width: right - left,
    height: box.height * down,
  };
  // The source has a margin of paper, and a label's box takes in the pixel after its last edge.
  const inked = { x: source.x + 1, y: source.y + 1, width: source.width - 3, height: source.height - 3 };
  return intersect(roundOutward(mapped), inked) ?? source;
}
