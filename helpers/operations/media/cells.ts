import { area, type Size } from '../../base/geometry.ts';

// On a still window, x264 at CRF 18 to 30 moved samples by up to 39. A new glyph moves them by far more.
export const SAMPLE_CHANGE = 48;
// A fainter change counts when it is even across a cell, as a pressed or disabled button's is.
const MEAN_CHANGE = 6;
const CELL_PX = 16;
// Enough to see a tick in a box on a Retina screen; the averaging also evens out compression noise.
const ANALYSIS_PIXELS = 600_000;
// A caret is two pixels wide on a Retina screen, and colour is stored at half resolution.
const CARET_PX = 4;

export interface Difference {
  cells: number[];
  /** Those in which something appeared, went or moved, rather than only changed its shade. */
  sharp: number[];
}

/** The grid in which frames of this size are compared, once they are shrunk to its size. */
export function gridFor(frame: Size): CellGrid {
  const scale = Math.min(1, Math.sqrt(ANALYSIS_PIXELS / area(frame)));
  const size = { width: Math.ceil(frame.width * scale), height: Math.ceil(frame.height * scale) };
  return new CellGrid(size, Math.ceil(CARET_PX * scale) + (scale < 1 ? 1 : 0));
}

/** Compares frames of a compressed video, cell by cell. A frame is three full planes (Y, U, V) of `size`. */
export class CellGrid {
  readonly size: Size;
  readonly count: number;
  private readonly columns: number;
  private readonly caretWidth: number;

  /** A lone upright change up to `caretWidth` wide is a caret. */
  constructor(size: Size, caretWidth: number) {
    this.size = size;
    this.caretWidth = caretWidth;
    this.columns = Math.ceil(size.width / CELL_PX);
    this.count = this.columns * Math.ceil(size.height / CELL_PX);
  }

  /** The cell and those up to `reach` cells from it. */
  around(cell: number, reach: number): number[] {
    const column = cell % this.columns;
    const cells: number[] = [];
    for (let across = Math.max(0, column - reach); across <= Math.min(this.columns - 1, column + reach); across++) {
      for (let down = -reach; down <= reach; down++) {
        const near = cell - column + across + down * this.columns;
        if (near >= 0 && near < this.count) cells.push(near);
      }
    }
    return cells;
  }

  copy(cell: number, from: Uint8Array, to: Uint8Array): void {
    const { width, height } = this.size;
    const { x0, y0, x1, y1 } = this.edgesOf(cell);
    for (let plane = 0; plane < 3; plane++) {
      for (let y = y0; y < y1; y++) {
        const row = (plane * height + y) * width;
        for (let at = row + x0; at < row + x1; at++) to[at] = from[at]!;
      }
    }
  }

  /** Empty when all that differs is a caret. */
  compare(before: Uint8Array, after: Uint8Array, among: Iterable<number> = Array(this.count).keys()): Difference {
    const { width, height } = this.size;
    const cells: number[] = [];
    const sharp: number[] = [];
    let [left, right, top, bottom] = [width, -1, height, -1];
    for (const cell of among) {
      const { x0, y0, x1, y1 } = this.edgesOf(cell);
      let strong = false;
      let even = false;
      for (let plane = 0; plane < 3; plane++) {
        let sum = 0;
        for (let y = y0; y < y1; y++) {
          for (let x = x0, at = (plane * height + y) * width + x0; x < x1; x++, at++) {
            const change = after[at]! - before[at]!;
            sum += change;
            if (change < SAMPLE_CHANGE && change > -SAMPLE_CHANGE) continue;
            strong = true;
            left = Math.min(left, x);
            right = Math.max(right, x);
            top = Math.min(top, y);
            bottom = Math.max(bottom, y);
          }
        }
        even ||= Math.abs(sum) >= MEAN_CHANGE * CELL_PX * CELL_PX;
      }
      if (even && !strong) [left, right] = [0, width];
      if (even || strong) cells.push(cell);
      if (strong) sharp.push(cell);
    }
    const [across, down] = [right - left + 1, bottom - top + 1];
    return across <= this.caretWidth && down >= 2 * across && down <= 3 * CELL_PX
      ? { cells: [], sharp: [] }
      : { cells, sharp };
  }

  private edgesOf(cell: number): { x0: number; y0: number; x1: number; y1: number } {
    const x0 = (cell % this.columns) * CELL_PX;
    const y0 = Math.floor(cell / this.columns) * CELL_PX;
    return { x0, y0, x1: Math.min(this.size.width, x0 + CELL_PX), y1: Math.min(this.size.height, y0 + CELL_PX) };
  }
}
