import type { Box } from '../../base/geometry.ts';
import { boxOf, containsBox, translate } from '../../base/geometry.ts';
import type { Offset } from '../explain/cause.ts';
import { voteOnOffsets } from '../explain/pixel-moves.ts';
import type { Image } from '../image/image.ts';
import { crop } from '../image/image.ts';
import { boxOfCell, boxOfCells, imageOf, scaleOf } from './film.ts';
import type { BriefState } from './states.ts';

/** A word or a small button. */
const MIN_CELLS = 4;
/** The rest of a state may be whatever did the pushing, and its going. */
const MOVED_SHARE = 0.4;
const RETURNED_SHARE = 0.25;
/** A pressed look shifts a label by less. */
const MIN_POINTS = 4;
/** What is drawn and put in its place within this has not been seen in the wrong one. */
const SETTLING = { ms: 90, points: 8 };

export interface Jump {
  /** How far it went at first, in points. */
  offset: Offset;
  /** It was where it ended before, too. */
  cameBack: boolean;
  /** The cells that moved, at the place where they ended. */
  moved: Box[];
  box: Box;
}

/** Whether what a state showed was then put somewhere else, all at once. */
export function jumpOf({ reel, from, to, atMs, endMs, cells, box, isAbrupt }: BriefState): Jump | undefined {
  if (!isAbrupt || cells.length < MIN_CELLS) return undefined;
  const { pane } = reel.frames[to - 1]!;
  const [state, after] = [imageOf(pane.sheet), imageOf(reel.frames[to]!.pane.sheet, boxOf(pane.sheet))];
  const marked = cells.filter((cell) => hasCorner(crop(state, boxOfCell(cell))));
  const foundIn = (other: Image, { dx, dy }: Offset, among: number[]): number[] =>
    among.filter((cell) => {
      const there = translate(boxOfCell(cell), dx, dy);
      return (
        containsBox(boxOf(other), there) &&
        Buffer.compare(crop(state, boxOfCell(cell)).data, crop(other, there).data) === 0
      );
    });
  if (marked.length < MIN_CELLS) return undefined;
  const [best] = voteOnOffsets(state, after, [box])
    .map((offset) => ({ ...offset, moved: foundIn(after, offset, marked) }))
    .sort((a, b) => b.moved.length - a.moved.length);
  if (!best || best.moved.length < Math.max(MIN_CELLS, MOVED_SHARE * marked.length)) return undefined;
  const before = from > 0 ? imageOf(reel.frames[from - 1]!.pane.sheet, boxOf(pane.sheet)) : undefined;
  const cameBack =
    before !== undefined && foundIn(before, best, best.moved).length >= RETURNED_SHARE * best.moved.length;
  const scale = scaleOf(pane) * (cameBack ? -1 : 1);
  const offset = { dx: Math.round(best.dx / scale), dy: Math.round(best.dy / scale) };
  const points = Math.max(Math.abs(offset.dx), Math.abs(offset.dy));
  if (cameBack ? points < MIN_POINTS : points < SETTLING.points || endMs - atMs < SETTLING.ms) return undefined;
  const moved = best.moved.map((cell) => translate(boxOfCell(cell), best.dx, best.dy));
  return { offset, cameBack, moved, box: boxOfCells(best.moved, state) };
}

/** A flat fill or a straight line is found at any offset along it. */
export function hasCorner({ data, width }: Image): boolean {
  const rowBytes = 4 * width;
  const rowsDiffer = Buffer.compare(data.subarray(rowBytes), data.subarray(0, -rowBytes)) !== 0;
  return rowsDiffer && data.some((value, at) => at % rowBytes >= 4 && value !== data[at - 4]);
}
