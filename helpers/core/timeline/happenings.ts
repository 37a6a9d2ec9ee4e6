import type { Box } from '../../base/geometry.ts';
import { area, boxOf, containsBox, containsPoint, grow, intersect, sameSize, union } from '../../base/geometry.ts';
import { lettersOf } from '../audit/evidence.ts';
import { reachOf } from '../elements/reach.ts';
import { SAME_SHAPE, shapeDistance, shapeIn } from '../explain/ink.ts';
import { comparePixels } from '../image/compare.ts';
import { isOneColour } from '../image/image.ts';
import type { Film, Pane, Sheet, Shot } from './film.ts';
import { boxOfCell, boxOfCells, CELL_PX, changedCells, imageOf, paneIn, scaleOf } from './film.ts';
import type { Input } from './input.ts';
import { inPane } from './input.ts';
import type { Jump } from './jumps.ts';
import { hasCorner, jumpOf } from './jumps.ts';
import type { Answer } from './response.ts';
import type { BriefState, Reel } from './states.ts';
import { briefStatesIn, HELD_MS, liesIn, movementsIn, reelsOf } from './states.ts';
import { realChanges } from './substance.ts';
import type { Read, Writing } from './writing.ts';
import { writingAt } from './writing.ts';

/** What ends within this of an input, or of the app's answer to it, was ended by that input. */
const REACTION_MS = 250;
/** Each costs a few milliseconds, and the largest come first. */
const MAX_STATES = 60;
/** A flash with no words must be this large, this long and, on average, this strong. */
const FLASH = { points: 24, ms: 80, magnitude: 32 };
/** A part is blank if it has lost all but this share of its marks. */
const BLANK_SHARE = 0.15;
/** A hover may have come since, over this share of what flashed. */
const RETURN_SLACK = 0.25;
/** OCR is less sure than this of what is no text at all. */
const LEGIBLE = 0.6;
const MIN_LETTERS = 2;
/** Writing that stands within this of its place at rest was only pushed. */
const PUSHED_PX = 200;
/** Until its app draws, a new window holds whatever lay on the screen there, and little of that stays. */
const FIRST_PAINT_SHARE = 0.5;

export interface Happening {
  kind: 'text' | 'jump' | 'flash' | 'blank' | 'window' | 'animation';
  atMs: number;
  endMs: number;
  /** What shows it, and where on that. */
  shot: Shot;
  pane: Pane;
  box: Box;
  /** What it said that was not there before it or after it. */
  lines: Read[];
  jump?: Jump;
}

export interface Account {
  film: Film;
  inputs: Input[];
  answers: Answer[];
  /** Null if nothing can be read here. */
  read(pieces: Writing[]): Promise<Map<string, Read> | null>;
}

/** A happening whose words have yet to be read. It is dropped if it needs some, and has none. */
interface Suspect extends Omit<Happening, 'lines'> {
  pieces: Writing[];
  /** What stood there before and afterwards. */
  usual: Writing[];
  otherwise?: Happening['kind'];
}

/** What came and went by itself, in order. */
export async function happeningsIn(account: Account): Promise<Happening[]> {
  const reels = reelsOf(account.film);
  const suspects = reels.flatMap((reel) => passingWindow(account, reel) ?? suspectsIn(account, reel));
  const pieces = suspects.flatMap((suspect) => [...suspect.pieces, ...suspect.usual]);
  const readings = pieces.length > 0 ? await account.read(pieces) : null;
  const found = suspects.flatMap(({ pieces, usual, otherwise, ...happening }): Happening[] => {
    const known = usual.map(({ key }) => lettersOf(readings?.get(key)?.text ?? '')).join(' ');
    const isNew = ({ text, confidence }: Read): boolean =>
      confidence >= LEGIBLE && lettersOf(text).length >= MIN_LETTERS && !known.includes(lettersOf(text));
    const own = pieces.filter(({ key }) => readings && isNew(readings.get(key)!));
    const lines = own.map(({ key }) => readings!.get(key)!);
    if (happening.kind !== 'text') return [{ ...happening, lines }];
    if (own.length > 0) return [{ ...happening, lines, box: own.map(({ box }) => box).reduce(union) }];
    return otherwise ? [{ ...happening, kind: otherwise, lines }] : readings ? [] : [{ ...happening, lines }];
  });
  const moving = reels.flatMap((reel) => animationsIn(account, reel, found));
  return [...found, ...moving].sort((a, b) => a.atMs - b.atMs);
}

/** Whether one of Seer's own inputs put an end to what showed from this shot on. */
function isEndedByInput({ inputs, answers }: Account, { atMs, seenMs }: Shot, endMs: number): boolean {
  return inputs.some(({ kind, startMs, atMs: sentMs, endMs: doneMs }, index) => {
    const isUnder = kind === 'text' || kind === 'move' ? atMs < doneMs : seenMs <= sentMs;
    return isUnder && endMs >= startMs && endMs <= Math.max(doneMs, answers[index]!.atMs ?? 0) + REACTION_MS;
  });
}

/** A dialog or a popup that opened and closed with no input to it. */
function passingWindow(account: Account, { frames, isNew, closedMs }: Reel): Suspect[] | undefined {
  const [{ shot: first }, { shot, pane }] = [frames[0]!, frames.at(-1)!];
  if (!isNew || closedMs === undefined || pane.kind === 'window') return undefined;
  const wasUsed = account.inputs.some(
    ({ startMs, at }) => startMs > first.atMs && startMs < closedMs && (!at || containsPoint(pane.bounds, at)),
  );
  if (wasUsed || isEndedByInput(account, first, closedMs)) return undefined;
  if (closedMs - first.atMs < HELD_MS || isOneColour(imageOf(pane.sheet))) return [];
  const pieces = isPainted(shot, pane) ? writingAt(pane.sheet, boxOf(pane.sheet)) : [];
  return [{ kind: 'window', atMs: first.atMs, endMs: closedMs, shot, pane, box: boxOf(pane.sheet), pieces, usual: [] }];
}

/** False if the pane only shows the window behind it. */
function isPainted({ panes }: Shot, pane: Pane): boolean {
  return !panes.some((other) => {
    const [behind] = other === pane ? [] : inPane([pane.bounds], other);
    return (
      behind &&
      sameSize(behind, pane.sheet) &&
      comparePixels(imageOf(other.sheet, behind), imageOf(pane.sheet), []).changed === 0
    );
  });
}

function busyIn({ inputs }: Account, { frames }: Reel): Box[] {
  return inPane(
    inputs.flatMap(({ own, restless }) => [...own, ...restless].map(reachOf)),
    frames.at(-1)!.pane,
  );
}

function suspectsIn(account: Account, reel: Reel): Suspect[] {
  const suspects: Suspect[] = [];
  const busy = busyIn(account, reel);
  const restless = inPane(
    account.inputs.flatMap((input) => input.restless),
    reel.frames.at(-1)!.pane,
  );
  const states = briefStatesIn(reel, busy, (first, endMs) => !isEndedByInput(account, first, endMs)).filter(
    ({ cells }) => !cells.every((cell) => restless.some((box) => intersect(box, boxOfCell(cell)))),
  );
  for (const state of states.slice(0, MAX_STATES)) {
    const { from, to, atMs, endMs, box } = state;
    const overlapping = suspects.filter((other) => other.atMs < endMs && atMs < other.endMs);
    if (overlapping.some((other) => containsBox(grow(other.box, CELL_PX), box))) continue;
    const { shot, pane } = reel.frames[to - 1]!;
    const rests = restsAround(account, state);
    if (from === 0 && !keepsItsPaint(reel, rests.at(-1)!)) continue;
    const base = { atMs, endMs, shot, pane, box, pieces: [], usual: [] };
    const lastInput = account.inputs.findLast(({ startMs }) => startMs <= endMs);
    const jump = lastInput?.kind === 'move' || overlapping.some((other) => other.jump) ? undefined : jumpOf(state);
    if (jump) suspects.push({ ...base, kind: 'jump', box: jump.box, jump });
    const otherwise = jump || overlapping.length > 0 ? undefined : flashOf(state, rests, busy);
    const taken = new Set(suspects.flatMap(({ pieces }) => pieces.map(({ key }) => key)));
    const fresh = newWriting(state, rests).filter(({ key }) => !taken.has(key));
    const near = fresh.length > 0 ? rests.flatMap((rest) => writingAt(rest, grow(box, PUSHED_PX))) : [];
    const pieces = fresh.filter(({ key }) => !near.some((other) => other.key === key));
    const usual = near.filter((other) => intersect(other.box, box));
    if (pieces.length > 0) suspects.push({ ...base, kind: 'text', pieces, usual, otherwise });
    else if (otherwise) suspects.push({ ...base, kind: otherwise });
  }
  return suspects;
}

/** The window as it was when the input before the state was sent, if it was open, and as it came to rest afterwards. */
function restsAround({ film, inputs }: Account, { reel, atMs, endMs }: BriefState): Sheet[] {
  const { id, sheet: last } = reel.frames.at(-1)!.pane;
  const startMs = inputs.findLast((input) => input.startMs <= atMs)?.startMs ?? -Infinity;
  const nextMs = inputs.find((input) => input.startMs >= endMs)?.startMs ?? Infinity;
  const before = paneIn(film.at(startMs), id)?.sheet;
  return [...(before ? [before] : []), paneIn(film.at(nextMs), id)?.sheet ?? last];
}

function keepsItsPaint({ frames }: Reel, rest: Sheet): boolean {
  const { sheet } = frames[0]!.pane;
  return changedCells(sheet, rest).length * CELL_PX ** 2 < FIRST_PAINT_SHARE * area(sheet);
}

/** The writing in a state that neither rest has in that place, in any colour. */
function newWriting({ reel, to, cells, box }: BriefState, rests: Sheet[]): Writing[] {
  const { sheet } = reel.frames[to - 1]!.pane;
  const isSameShape = (rest: Sheet, place: Box): boolean => {
    const [was, is] = [imageOf(rest, place), imageOf(sheet, place)];
    return shapeDistance(shapeIn(was, boxOf(was)), shapeIn(is, boxOf(is))) <= SAME_SHAPE;
  };
  // Most states are a tint, which this tells without a search for writing.
  const isAsAtRest = (cell: number): boolean => rests.some((rest) => isSameShape(rest, boxOfCell(cell)));
  if (cells.every((cell) => isOneColour(imageOf(sheet, boxOfCell(cell))) || isAsAtRest(cell))) return [];
  return writingAt(sheet, box)
    .filter((piece) => piece.letters >= MIN_LETTERS && cells.some((cell) => intersect(boxOfCell(cell), piece.box)))
    .filter((piece) => !rests.some((rest) => isSameShape(rest, grow(piece.box, 1))));
}

/** A part that went blank, or that looked plainly different and then as before. */
function flashOf(state: BriefState, rests: Sheet[], busy: Box[]): 'flash' | 'blank' | undefined {
  const { reel, from, to, atMs, endMs, isAbrupt } = state;
  const { pane } = reel.frames[to - 1]!;
  const cells = state.cells.filter((cell) => !liesIn(cell, busy));
  if (!isAbrupt || from === 0 || rests.length < 2 || endMs - atMs < FLASH.ms || cells.length === 0) return undefined;
  if (rests.some((rest) => !sameSize(rest, pane.sheet))) return undefined;
  const box = boxOfCells(cells, pane.sheet);
  const changes = rests.map((rest) => realChanges(rest, pane, { own: [], tinted: [] }, busy));
  const least = (FLASH.points * scaleOf(pane)) ** 2;
  const isLarge = (boxes: Box[]): boolean =>
    boxes.reduce((sum, changed) => sum + area(intersect(changed, box) ?? { width: 0, height: 0 }), 0) >= least;
  if (!changes.every(isLarge)) return undefined;
  const marksIn = (sheet: Sheet): number => cells.filter((cell) => hasCorner(imageOf(sheet, boxOfCell(cell)))).length;
  if (rests.every((rest) => marksIn(pane.sheet) < BLANK_SHARE * marksIn(rest))) return 'blank';
  const [before, shown, after] = [rests[0]!, pane.sheet, rests[1]!].map((sheet) => imageOf(sheet, box));
  const { changed, magnitudeSum } = comparePixels(before!, shown!, []);
  const isBack = comparePixels(before!, after!, []).changed <= RETURN_SLACK * changed;
  return isBack && magnitudeSum >= FLASH.magnitude * changed ? 'flash' : undefined;
}

/** One entry for each, unless it only brought or took what is told already. */
function animationsIn(account: Account, reel: Reel, told: Happening[]): Happening[] {
  const { inputs } = account;
  const attention = { own: inputs.flatMap(({ own }) => own), tinted: inputs.flatMap(({ focused }) => focused) };
  return movementsIn(reel, busyIn(account, reel)).flatMap(({ frames, box }): Happening[] => {
    const [first, middle, last] = [0, frames.length >> 1, -1].map((at) => reel.frames[frames.at(at)!]!);
    const [atMs, endMs] = [first!.shot.atMs, last!.shot.atMs];
    const isOwnDoing = inputs.some(
      ({ kind, startMs, endMs: doneMs }) =>
        (kind === 'text' || kind === 'move') && atMs >= startMs && atMs <= doneMs + REACTION_MS,
    );
    const isPart = told.some(
      (other) =>
        other.pane.id === first!.pane.id &&
        intersect(other.box, box) &&
        atMs <= other.endMs + REACTION_MS &&
        other.atMs <= endMs + REACTION_MS,
    );
    if (isOwnDoing || isPart) return [];
    const moved = realChanges(first!.pane.sheet, middle!.pane, attention).filter((place) => intersect(place, box));
    if (moved.length === 0) return [];
    return [{ kind: 'animation', atMs, endMs, shot: middle!.shot, pane: middle!.pane, box, lines: [] }];
  });
}
