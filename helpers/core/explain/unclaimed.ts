import { type Box, boxOf, intersect, union } from '../../base/geometry.ts';
import type { ChangeMap } from '../image/compare.ts';
import type { Draft } from './draft.ts';

/** The changed pixels that no change accounts for yet. Each is handed out exactly once. */
export class Unclaimed {
  readonly map: ChangeMap;
  count: number;

  constructor(map: ChangeMap, count: number) {
    this.map = { ...map, rows: map.rows.map((row) => row?.slice()) };
    this.count = count;
  }

  claimOne(draft: Draft): void {
    let wanted = 1;
    for (const box of draft.areas) if (wanted > 0) this.claim(draft, box, () => wanted-- > 0);
  }

  /** Gives the draft the pixels in the box, or those of them that pass the test. */
  claim(draft: Draft, box: Box, accepts?: (x: number, y: number) => boolean): void {
    const area = intersect(box, boxOf(this.map));
    if (!area || this.count === 0) return;
    let [left, right, top, bottom, taken] = [area.x + area.width, -1, -1, -1, 0];
    for (let y = area.y; y < area.y + area.height; y++) {
      const row = this.map.rows[y];
      for (let x = area.x; row && x < area.x + area.width; x++) {
        if (row[x] === 0 || (accepts && !accepts(x, y))) continue;
        row[x] = 0;
        taken++;
        if (x < left) left = x;
        if (x > right) right = x;
        if (top < 0) top = y;
        bottom = y;
      }
    }
    if (taken === 0) return;
    const extent = { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
    draft.claimed = union(draft.claimed ?? extent, extent);
    draft.pixels = (draft.pixels ?? 0) + taken;
    this.count -= taken;
  }
}
