import type { Box } from '../../base/geometry.ts';
import { boxOf, containsBox, containsPoint, grow, intersect, sameBox, sameSize } from '../../base/geometry.ts';
import { hasTrait, isControl } from '../elements/roles.ts';
import { comparePixels, magnitude } from '../image/compare.ts';
import { pixelWords } from '../image/image.ts';
import { findRegions } from '../image/regions.ts';
import type { Frame, Spot } from './focus.ts';

/** A smaller step in a colour's channel is not seen at a glance. */
const MIN_MAGNITUDE = 10;
/** Less than the shortest caret. */
const MIN_POINTS = 8;
/** A ring lies within this of its control. */
const RING_POINTS = 6;
/** The mark may also be on a label or a frame around the control. */
const NEARBY_POINTS = 32;
/** A page hides a real control in a box this small, and draws another in its place. */
const TOKEN_POINTS = 3;
const REGION_CELL_PX = 8;

export type Showing = 'shown' | 'same' | 'out_of_sight' | 'unknown';

/**
 * Whether the focus can be seen in a frame. `others` are frames in which it is elsewhere, the nearest first.
 * A pixel is its mark only if it differs from two of them, which leaves out the marks of those two stops.
 */
export function showingOf(frame: Frame, others: Frame[], scale: number): Showing {
  const { box, away } = frame.focus!;
  const alike = others.filter(({ image }) => sameSize(image, frame.image));
  if (away || !box || Math.min(box.width, box.height) < TOKEN_POINTS * scale) {
    if (alike.length === 0 || !frame.focus!.extent) return 'unknown';
    const whole = boxOf(frame.image);
    const references = alike.slice(0, 2).map((other) => ({ other, box: whole }));
    return hasMark(frame, whole, whole, references, scale) ? 'shown' : 'out_of_sight';
  }
  const showing = alike.flatMap((other) => {
    const twin = other.spots.find(({ key }) => key === frame.focus!.key);
    return twin?.box && !twin.away && sameSize(twin.box, box) ? { other, box: twin.box } : [];
  });
  const unmoved = showing.filter((reference) => sameBox(reference.box, box));
  const references = (unmoved.length > 0 ? unmoved : showing).slice(0, 2);
  if (references.length === 0) return 'unknown';
  const region = grow(box, Math.round((unmoved.length > 0 ? NEARBY_POINTS : RING_POINTS) * scale));
  if (hasMark(frame, box, intersect(region, boxOf(frame.image))!, references, scale)) return 'shown';
  // A dialog's default button has the look of the focus too, for as long as no other button has the focus.
  const face = grow(box, -Math.round(scale));
  const isApart = ({ other }: { other: Frame }): boolean => !other.focus?.box || !intersect(other.focus.box, box);
  if (references.filter(isApart).some((reference) => hasMark(frame, box, face, [reference], scale))) return 'shown';
  // An editor has only its caret, which may be between two blinks or scrolled away.
  return frame.focus!.role === 'AXTextArea' ? 'unknown' : 'same';
}

function hasMark(
  { image }: Frame,
  own: Box,
  region: Box,
  references: { other: Frame; box: Box }[],
  scale: number,
): boolean {
  const words = pixelWords(image);
  const shifted = references.map(({ other, box }) => ({
    words: pixelWords(other.image),
    offset: (box.y - own.y) * image.width + box.x - own.x,
  }));
  // With one frame to go by, the other stop's mark is told only by its place.
  const rival = references.length === 1 ? references[0]!.other.focus?.box : undefined;
  const rivalRing = rival && !containsBox(rival, own) ? grow(rival, RING_POINTS * scale) : undefined;
  const isRivals = (x: number, y: number): boolean =>
    rivalRing !== undefined &&
    containsPoint(rivalRing, { x, y }) &&
    (containsPoint(rival!, { x, y }) || !containsPoint(own, { x, y }) || sameBox(own, region));
  let count = 0;
  for (let y = region.y; y < region.y + region.height; y++)
    for (let x = region.x, at = y * image.width + x; x < region.x + region.width; x++, at++) {
      const differs = shifted.every(
        (other) => magnitude(words[at]!, other.words[at + other.offset] ?? words[at]!) >= MIN_MAGNITUDE,
      );
      if (differs && !isRivals(x, y) && ++count >= MIN_POINTS * scale) return true;
    }
  return false;
}

/** For a frame in which no element claims the focus: the control or list that holds all that has changed, if there is one. */
export function focusByPixels(before: Frame, after: Frame, scale: number): Spot | null {
  // The ring that has gone may have been that of a control around the last stop.
  const around = before.focus?.ancestors.filter((outer) => isControl(outer) && outer.role !== 'AXTab') ?? [];
  const changes = changesBeside(before, after, [before.focus, ...around], scale);
  const holdsAll = ({ box }: Spot): boolean =>
    box !== null && changes.every((change) => containsBox(grow(box, RING_POINTS * scale), change));
  const holder =
    changes.length > 0 && after.spots.findLast((spot) => (isControl(spot) || hasTrait(spot, 'list')) && holdsAll(spot));
  // A tab may have its whole page under it.
  return holder && holder.role !== 'AXTab' ? holder : null;
}

/** Where two frames differ, apart from these elements with their rings, and from those that never rest. */
export function changesBeside(before: Frame, after: Frame, spots: (Spot | null)[], scale: number): Box[] {
  if (!sameSize(before.image, after.image)) return [boxOf(after.image)];
  const rings = [...spots, ...after.spots.filter((spot) => hasTrait(spot, 'animated'))].flatMap((stop) =>
    stop?.box ? (intersect(grow(stop.box, Math.round(RING_POINTS * scale)), boxOf(after.image)) ?? []) : [],
  );
  const { map } = comparePixels(before.image, after.image, rings);
  return findRegions(map, REGION_CELL_PX, MIN_MAGNITUDE).map(({ box }) => box);
}
