import { type Box, grow } from '../../base/geometry.ts';
import type { Image } from '../image/image.ts';
import { type Ink, inkedShare, inkIn } from '../writing/ink.ts';

const MAY_LACK_GLYPH = /[^\p{ASCII}\u00a1-\u00ff\p{sc=Latin}\p{P}\p{Z}\p{M}\p{Cf}]/gu;
const LOOKS_LIKE_BOX = /[\u56d7-\u571f口田日目曰ロㅁДд\u05dd\u25a0-\u25af\u2610-\u2612\u2b1b\u2b1c]/gu;
const OFTEN_FRAMED = /\p{sc=Han}|\p{sc=Hangul}/u;

const MIN_SIZE_PX = { width: 4, height: 7 } as const;
/** A box with six hex digits is the widest. */
const MAX_ASPECT = 1.6;
/** The frame may be half a pixel thick, and smoothing spreads that over two. */
const FAINT = 0.1;
/** Such a side covers no more than this of either column. A letter's stem does. */
const HAIRLINE = 0.35;
/** A straight line is about as strong at its ends as in its middle, where the side of a B or a D fades. */
const EVEN = 0.75;
/** The digits inside a frame darken a fainter side unevenly, but never make most of it this strong. */
const SOLID = 0.7;

/** Whether some of the text's characters are drawn as the boxes that stand for glyphs that no font has. */
export function hasMissingGlyphs(image: Image, box: Box, text: string): boolean {
  const rare = text.match(MAY_LACK_GLYPH)?.length ?? 0;
  if (rare === 0) return false;
  const found = findFrames(inkIn(image, box)).length - (text.match(LOOKS_LIKE_BOX)?.length ?? 0);
  // More frames than there can be missing glyphs show that this font's noughts pass for frames.
  const frames = found > rare ? found - (text.match(/0/g)?.length ?? 0) : found;
  return frames >= (OFTEN_FRAMED.test(text) ? Math.max(2, 0.6 * rare) : 1);
}

export function findFrames(ink: Ink): Box[] {
  const frames: Box[] = [];
  for (let x = 0; x < ink.width; x++) {
    const frame = boxesFrom(ink, x).find((box) => isFrame(ink, box));
    if (!frame) continue;
    frames.push(frame);
    // The next box may share this one's side.
    x += frame.width - 2;
  }
  return frames;
}

/** The boxes that could have an upright stroke in this column as their left side, narrowest first. */
function boxesFrom(ink: Ink, x: number): Box[] {
  const column = coverAlong(ink, { x, y: 0, width: 1, height: ink.height }).map((cover) => Number(cover > FAINT));
  return [...column.join('').matchAll(/1+/g)]
    .flatMap(({ index, 0: { length } }) =>
      // Smoothing may have lengthened either end by a pixel.
      [0, 1].flatMap((top) => [0, 1].map((bottom) => ({ x, y: index + top, height: length - top - bottom }))),
    )
    .filter(({ height }) => height >= MIN_SIZE_PX.height)
    .flatMap((side) => Array.from({ length: side.height * MAX_ASPECT }, (_, width) => ({ ...side, width: width + 1 })))
    .filter(({ width, height }) => width >= Math.max(MIN_SIZE_PX.width, height / 3) && x + width <= ink.width)
    .sort((a, b) => a.width - b.width);
}

function isFrame(ink: Ink, box: Box): boolean {
  const row = (y: number): number[] => coverAlong(ink, { ...box, y, height: 1 });
  const column = (x: number): number[] => coverAlong(ink, { ...box, x, width: 1 });
  const [top, bottom, right] = [box.y, box.y + box.height - 1, box.x + box.width - 1];
  const isOutermost = (y: number, beyond: number): boolean => Math.max(...row(beyond)) < median(row(y));
  const upright = (): number => {
    const strongest = Math.max(...[box.x, box.x + 1, right - 1, right].map((x) => median(column(x))));
    return strongest <= HAIRLINE ? strongest : 1;
  };
  return (
    isStraight(column(right)) &&
    isStraight(column(box.x)) &&
    [row(top), row(bottom)].every((line) => isStraight(line, upright())) &&
    isOutermost(top, top - 1) &&
    isOutermost(bottom, bottom + 1) &&
    inkedShare(ink, grow(box, -1), 0.5) < 0.7
  );
}

/** At a corner two faint lines cover only the product of their shares. `across` is the other one's, if that may be fainter. */
function isStraight(line: number[], across: number = 1): boolean {
  const [weakest, share] = [Math.min(...line), median(line)];
  // Between its corners, the side of a B fades at the waist.
  const isEven = share < SOLID || Math.min(...line.slice(1, -1)) >= EVEN * share;
  return weakest > FAINT && isEven && weakest >= EVEN * share * Math.min(share, across);
}

/** Of a row or a column. Beyond the top and the bottom there is no ink. */
function coverAlong({ width, cover }: Ink, line: Box): number[] {
  const step = line.width === 1 ? width : 1;
  return Array.from({ length: line.width * line.height }, (_, at) => cover[line.y * width + line.x + at * step] ?? 0);
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}
