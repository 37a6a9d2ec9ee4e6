import type { Box, Point, Size } from '../../base/geometry.ts';
import { boxOf, intersect, sameSize, sizeOf } from '../../base/geometry.ts';
import { MEBIBYTE } from '../../base/limits.ts';
import type { Image } from '../image/image.ts';
import { createImage, crop, paste, pixelWords } from '../image/image.ts';

/** A picture is compared in squares of this edge, and kept in tiles that are one row of so many. */
export const CELL_PX = 16;
const TILE_CELLS = 8;
/** A cell's number is its row times this, plus its column. */
const COLUMNS = 4096;
/** Beyond either, the film is thinned. A window of 1280×800 that redraws whole fills it in 32 frames. */
const BUDGET = { bytes: 128 * MEBIBYTE, shots: 1500 };
/** Thinning goes this far below the budget, so that it is not needed at every frame. */
const THINNED_SHARE = 0.75;
const SCRATCH: Uint8Array = new Uint8Array(4 * TILE_CELLS * CELL_PX ** 2);

interface Tile extends Image, Point {
  hashes?: Int32Array;
}

/** One window's picture. It shares with the one before every tile that has not changed. */
export interface Sheet extends Size {
  /** Row after row. */
  tiles: Tile[];
}

export interface Pane {
  id: number;
  kind: 'window' | 'dialog' | 'popup';
  title: string;
  /** In screen points. */
  bounds: Box;
  sheet: Sheet;
}

/** A view, from the moment that it was drawn until the next shot. It has no panes while the app shows no window. */
export interface Shot {
  atMs: number;
  /** When it had been captured. Nothing that came later is in it. */
  seenMs: number;
  /** The longest that something else may have shown, unseen, just before it. */
  missedMs: number;
  /** From back to front. */
  panes: Pane[];
}

/** A window's whole picture, or only the parts that may have changed since the last shot. */
export type Seen = Omit<Pane, 'sheet'> & ({ image: Image } | { patches: Patch[] });

export interface Patch extends Point {
  image: Image;
}

/** What an app showed over time, in bounded memory. */
export class Film {
  shots: Shot[] = [];
  endMs: number = 0;
  private bytes: number = 0;
  private readonly budget: typeof BUDGET;

  constructor(budget: typeof BUDGET = BUDGET) {
    this.budget = budget;
  }

  /** A view that is the same as the last adds only what may have been missed between the two. */
  add({ atMs, seenMs, missedMs }: Omit<Shot, 'panes'>, seen: Seen[]): void {
    const last = this.shots.at(-1);
    const panes = seen.map(({ id, kind, title, bounds, ...pixels }) => {
      const known = last && paneIn(last, id)?.sheet;
      const sheet = 'image' in pixels ? this.sheetOf(pixels.image, known) : this.patched(known!, pixels.patches);
      return { id, kind, title, bounds, sheet };
    });
    const keyOf = (all: Pane[]): string => JSON.stringify(all.map(({ id, title, bounds }) => [id, title, bounds]));
    const isSame =
      last && keyOf(last.panes) === keyOf(panes) && panes.every(({ sheet }, at) => sheet === last.panes[at]!.sheet);
    this.endMs = Math.max(this.endMs, atMs);
    if (isSame) last.missedMs = Math.max(last.missedMs, missedMs);
    else this.shots.push({ atMs: Math.max(atMs, last?.atMs ?? atMs), seenMs, missedMs, panes });
    if (this.isOver(1)) while (this.isOver(THINNED_SHARE) && this.shots.length > 2) this.thin();
  }

  /** The shot that was showing at a moment, or the first. */
  at(ms: number): Shot {
    return this.shots.findLast(({ atMs }) => atMs <= ms) ?? this.shots[0]!;
  }

  /** The last shot that is sure to be from before a moment, or the first. */
  before(ms: number): Shot {
    return this.shots.findLast(({ seenMs }) => seenMs <= ms) ?? this.shots[0]!;
  }

  /** What showed as a moment came, and all that followed. A drawing's own time can be a little early, so it does not decide. */
  since(ms: number): Shot[] {
    return this.shots.slice(this.shots.indexOf(this.before(ms)));
  }

  /** When the shot gave way to the next. */
  endOf(shot: Shot): number {
    return this.shots[this.shots.indexOf(shot) + 1]?.atMs ?? this.endMs;
  }

  private sheetOf(image: Image, last: Sheet | undefined): Sheet {
    if (last && sameSize(last, image)) return this.patched(last, [{ x: 0, y: 0, image }]);
    const tiles: Tile[] = [];
    for (let y = 0; y < image.height; y += CELL_PX)
      for (let x = 0; x < image.width; x += TILE_CELLS * CELL_PX) {
        const box = intersect({ x, y, width: TILE_CELLS * CELL_PX, height: CELL_PX }, boxOf(image))!;
        tiles.push({ x, y, ...crop(image, box) });
      }
    this.bytes += image.data.length;
    return { ...sizeOf(image), tiles };
  }

  private patched(last: Sheet, patches: Patch[]): Sheet {
    const tiles = [...last.tiles];
    for (const { x, y, image } of patches)
      for (const index of tilesAt(last, { x, y, ...sizeOf(image) })) {
        const tile = tiles[index]!;
        const next = { x: tile.x, y: tile.y, ...sizeOf(tile), data: SCRATCH.subarray(0, tile.data.length) };
        next.data.set(tile.data);
        paste(next, image, { x: x - tile.x, y: y - tile.y });
        if (Buffer.compare(tile.data, next.data) === 0) continue;
        tiles[index] = { ...next, data: next.data.slice() };
        this.bytes += next.data.length;
      }
    return tiles.every((tile, index) => tile === last.tiles[index]) ? last : { ...last, tiles };
  }

  private isOver(share: number): boolean {
    return this.bytes > share * this.budget.bytes || this.shots.length > share * this.budget.shots;
  }

  /** Drops the shots that stood for the least time, but no two in a row, nor the first or the last. */
  private thin(): void {
    const { shots } = this;
    const lasted = (index: number): number => shots[index + 1]!.atMs - shots[index]!.atMs + shots[index]!.missedMs;
    const dropped = new Set<number>();
    const inner = [...shots.keys()].slice(1, -1).sort((a, b) => lasted(a) - lasted(b));
    for (const index of inner.slice(0, Math.ceil(inner.length / 4)))
      if (!dropped.has(index - 1) && !dropped.has(index + 1)) dropped.add(index);
    for (const index of dropped) shots[index + 1]!.missedMs = Math.max(shots[index + 1]!.missedMs, lasted(index));
    this.shots = shots.filter((_, index) => !dropped.has(index));
    const tiles = new Set<Tile>();
    for (const { sheet } of this.shots.flatMap(({ panes }) => panes)) for (const tile of sheet.tiles) tiles.add(tile);
    this.bytes = [...tiles].reduce((sum, { data }) => sum + data.length, 0);
  }
}

export function paneIn({ panes }: Shot, id: number): Pane | undefined {
  return panes.find((pane) => pane.id === id);
}

/** Pixels per point. */
export function scaleOf({ sheet, bounds }: Pane): number {
  return sheet.width / bounds.width;
}

/** Whatever part of the box lies outside the sheet is transparent. */
export function imageOf(sheet: Sheet, box: Box = boxOf(sheet)): Image {
  const image = createImage(box);
  for (const index of tilesAt(sheet, box)) {
    const tile = sheet.tiles[index]!;
    paste(image, tile, { x: tile.x - box.x, y: tile.y - box.y });
  }
  return image;
}

function tilesAt(sheet: Sheet, box: Box): number[] {
  const [seen, tilePx] = [intersect(box, boxOf(sheet)), TILE_CELLS * CELL_PX];
  const indices: number[] = [];
  if (!seen) return indices;
  for (let row = Math.floor(seen.y / CELL_PX); row * CELL_PX < seen.y + seen.height; row++)
    for (let column = Math.floor(seen.x / tilePx); column * tilePx < seen.x + seen.width; column++)
      indices.push(row * Math.ceil(sheet.width / tilePx) + column);
  return indices;
}

/** The numbers of the cells that differ, among those that both sheets have. */
export function changedCells(before: Sheet, after: Sheet): number[] {
  const cells: number[] = [];
  const isAlike = sameSize(before, after);
  for (let index = 0; index < after.tiles.length; index++) {
    const tile = after.tiles[index]!;
    const old = before.tiles[isAlike ? index : (tilesAt(before, tile)[0] ?? -1)];
    if (!old || old === tile) continue;
    const [was, is] = [hashesOf(old), hashesOf(tile)];
    for (let column = 0; column < Math.min(was.length, is.length); column++)
      if (was[column] !== is[column]) cells.push((tile.y * COLUMNS + tile.x) / CELL_PX + column);
  }
  return cells;
}

export function boxOfCell(cell: number): Box {
  return { x: (cell % COLUMNS) * CELL_PX, y: Math.floor(cell / COLUMNS) * CELL_PX, width: CELL_PX, height: CELL_PX };
}

/** The box around some cells, of which there is at least one. */
export function boxOfCells(cells: number[], within: Size): Box {
  let [left, right, top, bottom] = [COLUMNS, 0, Infinity, 0];
  for (const cell of cells) {
    const [column, row] = [cell % COLUMNS, Math.floor(cell / COLUMNS)];
    [left, right, top, bottom] = [
      Math.min(left, column),
      Math.max(right, column + 1),
      Math.min(top, row),
      Math.max(bottom, row + 1),
    ];
  }
  const box = {
    x: left * CELL_PX,
    y: top * CELL_PX,
    width: (right - left) * CELL_PX,
    height: (bottom - top) * CELL_PX,
  };
  return intersect(box, boxOf(within)) ?? box;
}

function hashesOf(tile: Tile): Int32Array {
  if (tile.hashes) return tile.hashes;
  const { width, height } = tile;
  const [words, hashes] = [pixelWords(tile), new Int32Array(Math.ceil(width / CELL_PX))];
  for (let column = 0; column < hashes.length; column++) {
    const [left, right] = [column * CELL_PX, Math.min(width, (column + 1) * CELL_PX)];
    let hash = 1;
    for (let row = 0; row < height * width; row += width)
      for (let at = row + left; at < row + right; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ words[at]!, 0x01000193);
    hashes[column] = hash;
  }
  tile.hashes = hashes;
  return hashes;
}
