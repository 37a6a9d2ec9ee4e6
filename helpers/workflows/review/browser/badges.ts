import { area, type Box, boxOf, grow, intersect, type Size } from '../../../base/geometry.ts';

const HEIGHT_PX = 17;
const DIGIT_PX = 7;
/** An outline stands this far from its box. */
const CLEAR_PX = 5;
/** A badge may lie on a larger mark without hiding what changed. */
const SMALL_MARK_PX = 60;
const RINGS = 4;

/** A place in the pane for each mark's badge: near its box, and as far as possible off other badges and small marks. */
export function placeBadges(marks: { box: Box; digits: number }[], pane: Size): Box[] {
  const taken = marks.flatMap(({ box }) => (box.height <= SMALL_MARK_PX ? grow(box, CLEAR_PX - 1) : []));
  return marks.map(({ box, digits }) => {
    const size = { width: Math.max(HEIGHT_PX, (digits + 1) * DIGIT_PX), height: HEIGHT_PX };
    const hidden = (place: Box): number =>
      taken.reduce((sum, other) => sum + overlap(place, other), 0) + area(size) - overlap(place, boxOf(pane));
    const best = placesAround(box, size).reduce((a, b) => (hidden(b) < hidden(a) ? b : a));
    taken.push(best);
    return best;
  });
}

/** Nearest first. Words lie to the left and right of a changed digit, so the corners come before the sides. */
function placesAround(box: Box, size: Size): Box[] {
  const outside = Array.from({ length: RINGS }, (_, ring) => {
    const { x, y, width, height } = grow(box, CLEAR_PX);
    const [left, right] = [x - (ring + 1) * size.width, x + width + ring * size.width];
    return [y - size.height, y + height, y].flatMap((top) =>
      [left, right].map((side) => ({ ...size, x: side, y: top })),
    );
  });
  return [...outside.flat(), { ...size, x: box.x, y: box.y }];
}

function overlap(a: Box, b: Box): number {
  return area(intersect(a, b) ?? { width: 0, height: 0 });
}
