import type { Box } from '../../base/geometry.ts';
import { area, containsBox, grow, intersect, sameBox, union } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';
import { byPlace, type Node, type Pair } from '../elements/nodes.ts';
import { reachOf } from '../elements/reach.ts';
import { hasTrait, isControl } from '../elements/roles.ts';
import type { ChangeMap } from '../image/compare.ts';
import { countChanged, magnitude } from '../image/compare.ts';
import type { Image } from '../image/image.ts';
import type { Region } from '../image/regions.ts';
import { findRegions } from '../image/regions.ts';
import { groupOf } from './cause.ts';
import type { Draft } from './draft.ts';
import { RANK } from './draft.ts';
import { listOf } from './lists.ts';
import { FAINT } from './looks.ts';
import { recolouring } from './recolouring.ts';

/** Shadows and focus rings reach this far outside an element's box. */
export const HALO_PX = 4;
/** Regions past this many are only counted; they could not make the list. */
const DESCRIBED_REGIONS = 200;
/** The soft edge of a plain change, such as its shadow, may be this wide. */
const SOFT_EDGE_PX = 12;
const SPECK_PX = 2;
const MAX_FAINT_ENTRIES = 3;
const MIN_RECOLOURED_SHARE = 0.8;

/** The regions that a person would notice. One that is faint but for a few spots gives just those spots. */
export function plainRegions(map: ChangeMap, cellPx: number): Region[] {
  const spots = findRegions(map, cellPx, FAINT);
  if (spots.length === 0 || spots.length > DESCRIBED_REGIONS) return spots;
  const unplaced = new Set(spots);
  return findRegions(map, cellPx)
    .flatMap((region) => {
      const own = [...unplaced].filter(({ box }) => containsBox(region.box, box));
      for (const spot of own) unplaced.delete(spot);
      const plainArea = own.reduce((sum, { box }) => sum + area(grow(box, SOFT_EDGE_PX)), 0);
      return 2 * plainArea >= area(region.box) ? region : own;
    })
    .sort((a, b) => b.pixels - a.pixels);
}

/** Describes what nothing else explains. An element is named only if the change lies within it in both images. */
export function appearanceChanges(
  before: Image,
  after: Image,
  regions: Region[],
  items: Pair[],
  map: ChangeMap,
): Draft[] {
  // Close neighbours make one region, whose colours tell only when each is taken alone.
  const recolouredWithin = (box: Box): Node[] => {
    const inside = items.flatMap(({ before: old, after: now }) =>
      sameBox(old.box, now.box) && containsBox(grow(box, HALO_PX), old.box) ? old : [],
    );
    const filled = inside
      .slice(0, DESCRIBED_REGIONS)
      .filter((item) => recolouring(before, after, map, item.box, item).colours);
    return filled.reduce((sum, item) => sum + countChanged(map, item.box), 0) >=
      MIN_RECOLOURED_SHARE * countChanged(map, box)
      ? filled
      : [];
  };
  const described = regions.slice(0, DESCRIBED_REGIONS).flatMap(({ box }) => {
    const item = itemAround(box, items) ?? buttonFilling(box, items);
    const parts = item ? [] : recolouredWithin(box);
    return parts.length > 0 ? parts.map((part) => ({ box: part.box, item: part as Node | undefined })) : { box, item };
  });
  const places = groupBy(described, (place) => place.item ?? place).map((group) => {
    const boxes = group.map((place) => place.box);
    const { item } = group[0]!;
    return { boxes, item, ...recolouring(before, after, map, boxes.reduce(union), item) };
  });
  // One colour replaced by another in several places is one change, such as a new accent colour.
  // So are the rows of one list that are all drawn anew.
  const sharedBy = (place: (typeof places)[number]): unknown =>
    place.colours
      ? area(place.boxes[0]!) > 1
        ? String(place.colours)
        : place
      : (place.item && !isControl(place.item) && listOf(place.item)) || place;
  return groupBy(places, sharedBy).map((group) => {
    const { item, part, colours, hasFaded } = group[0]!;
    const areas = group.flatMap((place) => place.boxes);
    const named = group.flatMap((place) => place.item ?? []).sort(byPlace);
    return {
      cause:
        item && named.length === group.length
          ? {
              type: 'look',
              ...groupOf(named),
              part: group.every((place) => place.part === part) ? part : 'whole',
              colours,
              hasFaded,
            }
          : { type: 'areaLook', box: areas.reduce(union), places: group.length, colours, hasFaded },
      rank: area(areas.reduce(union)) <= SPECK_PX ? RANK.faint : RANK.appearance,
      areas,
      standsOut: colours !== undefined && part === 'whole' && magnitude(...colours) >= 2 * FAINT,
    };
  });
}

/** A few faint changes are described one by one; more are one change. */
export function faintChanges(regions: Region[], described: Draft[], map: ChangeMap): Draft[] {
  if (described.length <= MAX_FAINT_ENTRIES && regions.length <= DESCRIBED_REGIONS)
    return described.map((draft) => ({ ...draft, rank: RANK.faint }));
  const levels = map.rows.reduce((most, row) => row?.reduce((a, b) => Math.max(a, b), most) ?? most, 0);
  const areas = [regions.map(({ box }) => box).reduce(union)];
  return [{ cause: { type: 'faint', places: regions.length, levels }, rank: RANK.faint, areas }];
}

export function itemAround(box: Box, items: Pair[]): Node | undefined {
  const around = items.filter(({ before, after }) =>
    [before, after].every((node) => containsBox(grow(node.box, HALO_PX), box)),
  );
  const isInside = ({ before }: Pair): number => Number(containsBox(before.box, box));
  return around.sort((a, b) => isInside(b) - isInside(a) || area(a.before.box) - area(b.before.box))[0]?.before;
}

/** The one item in a box, if that is a button and the rest may be its padding. */
function buttonFilling(box: Box, items: Pair[]): Node | undefined {
  const [only, ...others] = items.filter(
    ({ before, after }) => intersect(before.box, box) || intersect(after.box, box),
  );
  if (!only || others.length > 0 || !hasTrait(only.before, 'faced') || !sameBox(only.before.box, only.after.box))
    return undefined;
  return containsBox(box, only.before.box) && containsBox(reachOf(only.before.box), box) ? only.before : undefined;
}
