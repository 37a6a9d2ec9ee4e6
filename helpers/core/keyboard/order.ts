import type { Box } from '../../base/geometry.ts';
import { centre, containsPoint } from '../../base/geometry.ts';
import { sharesRow } from '../elements/nodes.ts';

/** The places in a round of stops from which the next lies back against the reading direction, the longest way first. */
export function turnsBack(boxes: Box[]): number[] {
  const moves = boxes
    .map((from, index) => ({ index, from, to: boxes[(index + 1) % boxes.length]! }))
    .filter(({ from, to }) => !containsPoint(from, centre(to)) && !containsPoint(to, centre(from)));
  const across = moves.filter(({ from, to }) => sharesRow(from, to));
  const leftwards = across.filter(({ from, to }) => centre(to).x < centre(from).x);
  const direction = leftwards.length > 1 && 2 * leftwards.length > across.length ? -1 : 1;
  const onwards = ({ from, to }: (typeof moves)[number]): number => direction * (centre(to).x - centre(from).x);
  const isBack = (move: (typeof moves)[number]): boolean => {
    const { from, to } = move;
    // A tall neighbour, such as a sidebar, shares a row with everything.
    if (sharesRow(from, to)) return onwards(move) < 0 && to.y < from.y + from.height / 2;
    const isNextColumn = onwards(move) >= (from.width + to.width) / 2;
    return to.y < from.y && !isNextColumn;
  };
  const length = (move: (typeof moves)[number]): number => move.from.y - move.to.y - onwards(move) / 10;
  return moves
    .filter(isBack)
    .sort((a, b) => length(b) - length(a))
    .map(({ index }) => index);
}
