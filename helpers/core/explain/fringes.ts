import { type Box, containsPoint, grow, intersect } from '../../base/geometry.ts';
import type { Pair } from '../elements/nodes.ts';
import type { Region } from '../image/regions.ts';
import { itemAround } from './appearance.ts';
import type { Draft } from './draft.ts';
import type { Unclaimed } from './unclaimed.ts';

const MAX_FRINGE_PX = 40;
const MAX_REGIONS = 200;

/**
 * Gives drafts the regions that only fringe them. A button's padding and border may lie outside its
 * bounds, as shadows and separators do.
 */
export function claimFringes(drafts: Draft[], regions: Region[], items: Pair[], unclaimed: Unclaimed): void {
  const reaches = drafts.flatMap((draft) =>
    draft.areas.map((box) => ({ draft, own: box, box: grow(box, Math.min(box.width, box.height, MAX_FRINGE_PX)) })),
  );
  for (const region of regions.slice(0, MAX_REGIONS)) {
    const near = reaches.filter(({ box }) => intersect(box, region.box));
    const item = itemAround(region.box, items);
    // A neighbour that changed by itself keeps its pixels.
    if (near.length === 0 || (item && !near.some(({ own }) => own === item.box))) continue;
    if (!isCovered(region.box, near, unclaimed)) continue;
    for (const { draft, box } of near) unclaimed.claim(draft, intersect(box, region.box)!);
  }
}

function isCovered(region: Box, reaches: { box: Box }[], { map }: Unclaimed): boolean {
  let last = reaches[0];
  for (let y = region.y; y < region.y + region.height; y++) {
    const row = map.rows[y];
    for (let x = region.x; row && x < region.x + region.width; x++) {
      if (row[x] === 0 || containsPoint(last!.box, { x, y })) continue;
      last = reaches.find(({ box }) => containsPoint(box, { x, y }));
      if (!last) return false;
    }
  }
  return true;
}
