import { type Box, boxOf, centre, containsBox, roundOutward } from '../../base/geometry.ts';
import type { ChangeMap } from '../../core/image/compare.ts';
import type { Mark } from './model.ts';

/** Narrows a change from its element, which may be a whole text area, to the pixels that changed in it. */
export function narrowed(change: Mark, map: ChangeMap): Mark {
  const box = change.boxes[0] && roundOutward(change.boxes[0]);
  if (!box || !containsBox(boxOf(map), box)) return change;
  let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
  eachChanged(map, box, (x, y) => {
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = y;
  });
  if (right < 0) return change;
  const tight = { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  const middle = centre(tight);
  let [spot, least] = [middle, Infinity];
  eachChanged(map, tight, (x, y) => {
    const distance = (x - middle.x) ** 2 + (y - middle.y) ** 2;
    if (distance >= least) return;
    least = distance;
    spot = { x: x + 0.5, y: y + 0.5 };
  });
  return { ...change, boxes: [tight], spot };
}

function eachChanged({ rows }: ChangeMap, box: Box, visit: (x: number, y: number) => void): void {
  for (let y = box.y; y < box.y + box.height; y++) {
    const row = rows[y];
    for (let x = box.x; row && x < box.x + box.width; x++) if (row[x] !== 0) visit(x, y);
  }
}
