import type { Box } from '../../base/geometry.ts';
import { intersect } from '../../base/geometry.ts';
import type { Node } from '../elements/nodes.ts';
import { hasRole, isControl, scrolls } from '../elements/roles.ts';
import type { Flaw, Rule } from './evidence.ts';
import { isInPage, nameOf } from './evidence.ts';

/** Themes let a border or a focus ring hang over the edge. */
const SLACK_POINTS = 6;
/** Further out than this, an element has been parked there on purpose. */
const PARKED_POINTS = 3000;

export const outsideWindow: Rule = {
  needsTree: true,
  find({ nodes, beyond, layers, scale }) {
    const inScroller = (node: Node): boolean =>
      node.ancestors.some((outer) => scrolls(outer) && outer.role !== 'AXWebArea' && outer.layer === node.layer);
    const cut = nodes.filter((node) => node.isItem && !inScroller(node));
    const outer = new Set([...cut, ...beyond].filter(isControl).map(({ id }) => id));
    return [...cut, ...beyond.filter(({ parent_id }) => !outer.has(parent_id ?? 0))].flatMap((element): Flaw[] => {
      const { kind, bounds: frame } = layers[element.layer ?? 0]!;
      const box = element.extent!;
      if (!isControl(element) || kind === 'popup' || hasRole(element, 'AXTab', 'AXTextArea', 'AXMenuItem')) return [];
      const past = {
        right: box.x + box.width - frame.x - frame.width,
        bottom: box.y + box.height - frame.y - frame.height,
        left: frame.x - box.x,
        top: frame.y - box.y,
      };
      const [edge, px] = Object.entries(past).reduce((worst, side) => (side[1] > worst[1] ? side : worst));
      // No layout pushes things upward; the hidden one of two tabbed docks may be kept there.
      if (past.top >= box.height) return [];
      // A page nearly always scrolls down, and its tree does not say whether it scrolls across.
      const inPage = cut.some((node) => node === element && isInPage(node));
      if (px <= SLACK_POINTS * scale || px > PARKED_POINTS * scale || (inPage && edge !== 'right')) return [];
      const summary = `${nameOf(element)} runs ${px} px past the ${edge} edge${element.box ? '' : ', and cannot be seen'}`;
      return [
        { severity: inPage ? 'warning' : 'error', summary, element, box: element.box ?? nearestInside(box, frame) },
      ];
    });
  },
};

function nearestInside(box: Box, frame: Box): Box {
  const clamp = (start: number, size: number, from: number, room: number): number =>
    Math.max(from, Math.min(start, from + room - size));
  return intersect(
    { ...box, x: clamp(box.x, box.width, frame.x, frame.width), y: clamp(box.y, box.height, frame.y, frame.height) },
    frame,
  )!;
}
