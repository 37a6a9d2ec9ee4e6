import { type Box, boxOf, containsBox, grow, roundOutward } from '../../base/geometry.ts';
import { hasEdge } from './framing.ts';
import { MAX_CONTROL_HEIGHT, type Part, type Side, shareInside } from './part.ts';

/** A field's arrows take no more than about a square, in heights of the field. */
const MAX_ARROWS_WIDTH = 1.2;
/** An outline lies this near to the fill that it surrounds. */
const OUTLINE_POINTS = 2;
/** Of a side, whose corners may be round. */
const STRAIGHT = 0.7;

/** A toolkit may rule a field's arrows off where a designer does not. The field is as wide as its outline. */
export function completeField(own: Part, mock: Side, app: Side): void {
  const twin = own.twin!;
  if (own.kind !== 'box' || twin.kind !== 'box' || own.box.height > MAX_CONTROL_HEIGHT) return;
  const [short, long, { image, parts }] = own.box.width < twin.box.width ? [own, twin, mock] : [twin, own, app];
  const box = roundOutward(short.box);
  const rest = { ...box, x: box.x + box.width, width: Math.round(long.box.width) - box.width };
  if (rest.width < box.height / 2 || rest.width > MAX_ARROWS_WIDTH * box.height) return;
  if (!containsBox(boxOf(image), grow(rest, OUTLINE_POINTS + 1))) return;
  if (parts.some((part) => part.kind === 'box' && part.twin && shareInside(part.box, grow(rest, OUTLINE_POINTS)) > 0.5))
    return;
  const isLine = (along: Box, axis: 'x' | 'y', at: number, share: number): boolean =>
    Array.from({ length: 2 * OUTLINE_POINTS + 1 }, (_, step) => at - OUTLINE_POINTS + step).some((line) =>
      hasEdge(image, along, axis, line, share),
    );
  // A button that stands apart leaves a break in the outline.
  const joint = { ...rest, x: rest.x - OUTLINE_POINTS, width: Math.round(STRAIGHT * rest.width) };
  const isOutlined =
    isLine(joint, 'y', box.y, 1) &&
    isLine(joint, 'y', box.y + box.height, 1) &&
    isLine(rest, 'x', rest.x + rest.width, STRAIGHT);
  if (isOutlined) short.box = { ...short.box, width: long.box.width };
}
