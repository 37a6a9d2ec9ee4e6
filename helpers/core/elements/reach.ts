import type { Box } from '../../base/geometry.ts';

/** A control's face and its focus ring reach this far past its box, which some toolkits give without the padding. */
const REACH_POINTS = { x: 24, y: 10 };

export function reachOf({ x, y, width, height }: Box): Box {
  const reach = REACH_POINTS;
  return { x: x - reach.x, y: y - reach.y, width: width + 2 * reach.x, height: height + 2 * reach.y };
}
