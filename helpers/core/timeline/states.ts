import type { Box } from '../../base/geometry.ts';
import { area, centre, containsPoint, grow, intersect, union } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';
import type { Film, Pane, Shot } from './film.ts';
import { boxOfCell, boxOfCells, CELL_PX, changedCells } from './film.ts';

/** A state of 50 ms can be drawn up to a frame shorter. */
export const HELD_MS = 32;
/** An animation's frames come closer together than this, even on a slow machine. */
const FRAME_MS = 160;
/** A state is held this many times as long as the frames that lead to it and from it. */
const HELD_FRAMES = 3;
const MIN_FRAMES = 4;
/** A change counts as part of the same movement if it is this large a share of the state's. */
const ALIKE_SHARE = 0.2;

/** One window through time: each shot in which it looked new, and the cells that did. */
export interface Reel {
  frames: { shot: Shot; pane: Pane; cells: number[] }[];
  /** It opened while the film ran. */
  isNew: boolean;
  /** When it closed, if it did. */
  closedMs?: number;
}

/** Some cells that changed together, stood for a while, and changed together again. `from` and `to` are frames. */
export interface BriefState {
  reel: Reel;
  from: number;
  to: number;
  atMs: number;
  endMs: number;
  cells: number[];
  box: Box;
  /** It neither faded nor slid, in or out. */
  isAbrupt: boolean;
}

export interface Movement {
  reel: Reel;
  frames: number[];
  box: Box;
}

export function reelsOf(film: Film): Reel[] {
  const reels: Reel[] = [];
  const open = new Map<number, Reel>();
  for (const [index, shot] of film.shots.entries()) {
    for (const [id, reel] of open)
      if (!shot.panes.some((pane) => pane.id === id)) {
        reel.closedMs = shot.atMs;
        open.delete(id);
      }
    for (const pane of shot.panes) {
      if (!open.has(pane.id)) open.set(pane.id, reels[reels.push({ frames: [], isNew: index > 0 }) - 1]!);
      const { frames } = open.get(pane.id)!;
      const last = frames.at(-1)?.pane.sheet;
      if (last !== pane.sheet) frames.push({ shot, pane, cells: last ? changedCells(last, pane.sheet) : [] });
    }
  }
  return reels;
}

/** The states that came and went in a window, largest first. What moves in `busy`, such as a pressed button, is no part of any. */
export function briefStatesIn(reel: Reel, busy: Box[], keep: (first: Shot, endMs: number) => boolean): BriefState[] {
  const { frames } = reel;
  const changedAt = new Map<number, number>();
  const states: BriefState[] = [];
  for (const [to, { shot, pane, cells }] of frames.entries()) {
    for (const group of groupBy(cells, (cell) => changedAt.get(cell) ?? 0)) {
      const from = changedAt.get(group[0]!) ?? 0;
      const [atMs, endMs] = [frames[from]!.shot.atMs, shot.atMs];
      if ((from === 0 && !reel.isNew) || endMs - atMs < HELD_MS || !keep(frames[from]!.shot, endMs)) continue;
      const state = { reel, from, to, atMs, endMs, cells: group, box: boxOfCells(group, pane.sheet), isAbrupt: true };
      const gaps = framesAround(state, busy);
      const usual = gaps.toSorted((a, b) => a - b)[gaps.length >> 1] ?? 0;
      if (gaps.length < 2 || endMs - atMs >= HELD_FRAMES * usual) states.push({ ...state, isAbrupt: gaps.length < 2 });
    }
    for (const cell of cells) changedAt.set(cell, to);
  }
  return states.sort((a, b) => b.cells.length - a.cells.length);
}

/** The times between the changes near a state that run up to its start, and on from its end. */
function framesAround({ reel: { frames }, from, to, cells, box }: BriefState, busy: Box[]): number[] {
  const near = grow(box, 2 * CELL_PX);
  const isOwn = cells.every((cell) => liesIn(cell, busy));
  const isAlike = (index: number): boolean =>
    frames[index]!.cells.filter((cell) => liesIn(cell, [near]) && (isOwn || !liesIn(cell, busy))).length >=
    ALIKE_SHARE * cells.length;
  const gaps: number[] = [];
  for (const [start, step] of [
    [from, -1],
    [to, 1],
  ] as const) {
    let [lastMs, count] = [frames[start]!.shot.atMs, 0];
    for (let index = start + step; index > 0 && frames[index] && count < MIN_FRAMES; index += step) {
      const gapMs = Math.abs(frames[index]!.shot.atMs - lastMs);
      if (gapMs > FRAME_MS) break;
      if (!isAlike(index)) continue;
      gaps.push(gapMs);
      [lastMs, count] = [frames[index]!.shot.atMs, count + 1];
    }
  }
  // What moves on all through the state is another thing's doing, unless the state is part of it.
  const within = frames.slice(from + 1, to).filter((_, at) => isAlike(from + 1 + at));
  return within.length > 1 ? [...gaps, (frames[to]!.shot.atMs - frames[from]!.shot.atMs) / (within.length + 1)] : gaps;
}

/** The runs of frames that follow each other closely, in time and in place. */
export function movementsIn(reel: Reel, busy: Box[]): Movement[] {
  const movements: Movement[] = [];
  for (const [index, { shot, pane, cells }] of reel.frames.entries()) {
    const moved = cells.filter((cell) => !liesIn(cell, busy));
    if (moved.length === 0) continue;
    const box = boxOfCells(moved, pane.sheet);
    const running = movements.findLast(
      (other) =>
        shot.atMs - reel.frames[other.frames.at(-1)!]!.shot.atMs <= FRAME_MS &&
        intersect(grow(other.box, 2 * CELL_PX), box) &&
        Math.min(area(box), area(other.box)) >= (ALIKE_SHARE / 4) * Math.max(area(box), area(other.box)),
    );
    if (running) Object.assign(running, { frames: [...running.frames, index], box: union(running.box, box) });
    else movements.push({ reel, frames: [index], box });
  }
  return movements.filter(({ frames }) => frames.length >= MIN_FRAMES);
}

export function liesIn(cell: number, boxes: Box[]): boolean {
  const middle = centre(boxOfCell(cell));
  return boxes.some((box) => containsPoint(box, middle));
}
