import { type Box, type Point, sameSize } from '../../../base/geometry.ts';
import type { Position } from '../profile.ts';

/** The widest padding of a container in GTK's and libadwaita's style sheets. More room than that is left over. */
const MAX_PADDING_PX = 24;
/** A pill's, with its border. */
const MAX_BUTTON_PADDING_PX = 33;
/** Style sheets pad the ends of a column by at most this much more than its sides. */
const END_TO_SIDE = 1.5;
/**
 * libadwaita pads an alert's message and its buttons unevenly, and less in a short window. These are its style sheet's
 * top paddings, by the room that is free across and down.
 */
const ALERT_TOPS: Record<string, number> = { '0,41': 32, '48,36': 12, '0,33': 24, '36,27': 9 };

/**
 * GTK places a widget by adding up where each ancestor's outer box lies in its parent's content box
 * (gtk_widget_accessible_get_bounds), which drops every border and padding on the way. No call gives them,
 * but they are the room that a widget's children leave free, and are nearly always even on both sides.
 */
export function paddingOf(parent: Box, children: Box[], { parentNative, flow, inDialog }: Position): Point {
  // A stack's page has its child's box, so the child's place in the stack is counted twice.
  if (children.length === 1 && sameSize(parent, children[0]!) && parentNative === 'panel')
    return { x: parent.x - children[0]!.x, y: parent.y - children[0]!.y };
  const free = (start: 'x' | 'y', size: 'width' | 'height'): number => {
    const from = Math.min(...children.map((child) => child[start])) - parent[start];
    const to = Math.max(...children.map((child) => child[start] + child[size])) - parent[start];
    // What overflows is scrolled, and leaves nothing to go by.
    return from < -1 ? 0 : Math.max(0, parent[size] - to - from);
  };
  const total = { x: free('x', 'width'), y: free('y', 'height') };
  const [x, y] = [total.x >> 1, total.y >> 1];
  if (parentNative?.endsWith('button') && x <= MAX_BUTTON_PADDING_PX) return { x, y };
  // Icons are left out of the tree. No plain box is padded only at its sides, so room there is an icon's.
  if (parentNative === 'panel' && flow === 'across' && y === 0) return { x: 0, y };
  const side = x <= MAX_PADDING_PX ? x : null;
  const alertTop = inDialog && ALERT_TOPS[`${total.x},${total.y}`];
  if (alertTop) return { x, y: alertTop };
  // A row stretches its children to its height. A column may just not reach its end.
  const isRow =
    flow !== 'down' && children.every((child) => children.every((other) => child.y < other.y + other.height));
  // A sidebar keeps its rows off its sides by their margins, and off its ends by as much padding.
  const margin = parentNative === 'list' ? Math.min(...children.map((child) => child.x - parent.x)) : 0;
  const usual = side || (margin <= MAX_PADDING_PX ? Math.max(0, margin) : 0);
  const top = y <= (isRow && !margin ? MAX_PADDING_PX : usual * END_TO_SIDE) ? y : Math.min(y, usual);
  return { x: side ?? top, y: top };
}
