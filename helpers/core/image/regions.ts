import type { Box } from '../../base/geometry.ts';
import { type ChangeMap, columnsOf } from './compare.ts';

export interface Region {
  /** Tight around its changed pixels. */
  box: Box;
  pixels: number;
}

interface Extent {
  left: number;
  top: number;
  right: number;
  bottom: number;
  pixels: number;
}

/**
 * Groups changed pixels that lie near each other, largest group first. Pixels are binned into cells and
 * touching cells are joined, so time is linear and anything closer than `cellPx` is one region.
 */
export function findRegions(map: ChangeMap, cellPx: number, minMagnitude: number = 1): Region[] {
  // A spare column keeps the last cell of one row from touching the first of the next.
  const columns = Math.ceil(map.width / cellPx) + 1;
  const cells = new Map<number, Extent>();
  map.rows.forEach((row, y) => {
    if (row) binRow(row, columnsOf(map, y), y, Math.floor(y / cellPx) * columns, cellPx, minMagnitude, cells);
  });
  const neighbours = [-columns - 1, -columns, -columns + 1, -1, 1, columns - 1, columns, columns + 1];
  const regions: Region[] = [];
  for (const [first, extent] of cells) {
    cells.delete(first);
    const frontier = [first];
    for (let key = frontier.pop(); key !== undefined; key = frontier.pop()) {
      for (const step of neighbours) {
        const next = cells.get(key + step);
        if (!next) continue;
        cells.delete(key + step);
        frontier.push(key + step);
        extend(extent, next.left, next.top, next.right, next.bottom, next.pixels);
      }
    }
    const { left, top, right, bottom, pixels } = extent;
    regions.push({ box: { x: left, y: top, width: right - left + 1, height: bottom - top + 1 }, pixels });
  }
  return regions.sort((a, b) => b.pixels - a.pixels);
}

function binRow(
  row: Uint8Array,
  [from, to]: readonly [number, number],
  y: number,
  firstKey: number,
  cellPx: number,
  minMagnitude: number,
  cells: Map<number, Extent>,
): void {
  const skipped = Math.floor(from / cellPx);
  for (let start = skipped * cellPx, key = firstKey + skipped; start < to; start += cellPx, key++) {
    let left = -1;
    let right = 0;
    let pixels = 0;
    for (let x = start, end = Math.min(start + cellPx, row.length); x < end; x++) {
      if (row[x]! < minMagnitude) continue;
      if (left < 0) left = x;
      right = x;
      pixels++;
    }
    if (pixels === 0) continue;
    const cell = cells.get(key);
    if (cell) extend(cell, left, y, right, y, pixels);
    else cells.set(key, { left, top: y, right, bottom: y, pixels });
  }
}

function extend(extent: Extent, left: number, top: number, right: number, bottom: number, pixels: number): void {
  extent.left = Math.min(extent.left, left);
  extent.top = Math.min(extent.top, top);
  extent.right = Math.max(extent.right, right);
  extent.bottom = Math.max(extent.bottom, bottom);
  extent.pixels += pixels;
}
