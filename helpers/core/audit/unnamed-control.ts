import { grow, intersect } from '../../base/geometry.ts';
import { captionOf } from '../elements/lookup.ts';
import type { Node } from '../elements/nodes.ts';
import { isControl, isField, roleInWords } from '../elements/roles.ts';
import { drawsNothing } from '../writing/unaccounted.ts';
import type { Rule } from './evidence.ts';
import { isInList } from './evidence.ts';
export const unnamedControl: Rule = {
  needsTree: true,
  find({ nodes, image }) {
    const hasName = (node: Node): boolean =>
      [node, ...node.descendants].some((part) => part.name?.trim() || (part.role === 'AXStaticText' && part.value)) ||
      (isField(node) && captionOf(node, nodes) !== null);
    // Arrows or a button that touch a field are a part of it.
    const isAttached = ({ parent, box }: Node): boolean =>
      Boolean(parent?.children.some((other) => isField(other) && hasName(other) && intersect(grow(box, 3), other.box)));
    // A text area is the document itself, and a row's controls go by their row.
    const needsName = (node: Node): boolean =>
      node.isItem &&
      isControl(node) &&
      node.role !== 'AXTextArea' &&
      !isInList(node) &&
      !drawsNothing(image, grow(node.box, 2));
    return nodes
      .filter((node) => needsName(node) && !hasName(node) && !isAttached(node))
      .map((node) => {
        const { x, y, width, height } = node.box;
        return {
          severity: 'warning',
          summary: `the ${width}×${height} ${roleInWords(node)} at ${x},${y} has no name`,
          element: node,
          box: node.box,
        };
      });
  },
};
