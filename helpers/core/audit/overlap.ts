import type { Box } from '../../base/geometry.ts';
import { area, containsBox, grow, intersect, union } from '../../base/geometry.ts';
import type { Node } from '../elements/nodes.ts';
import { labelOf } from '../elements/nodes.ts';
import { hasRole, isControl, isTextInput, scrolls } from '../elements/roles.ts';
import { drawsNothing } from '../writing/unaccounted.ts';
import type { Evidence, Flaw, Rule } from './evidence.ts';
import { isInList, isInPage, isReadable, lettersOf, nameOf, readIn } from './evidence.ts';

const MIN_SHARE = 0.15;
const MIN_DEPTH_POINTS = 6;
const BADGE_POINTS = 26;
/** A taller text in a page has wrapped, and its box then takes in its neighbours. */
const LINE_POINTS = 32;

export const overlap: Rule = {
  needsTree: true,
  wantsRead: (evidence) =>
    crossings(evidence).flatMap(({ pair }) => (pair.every(isControl) ? [] : pair.map(({ box }) => box))),
  find: (evidence) =>
    crossings(evidence).flatMap(({ pair: [under, over], shared }): Flaw[] => {
      // A label's box may be far larger than its text, so one of the texts must really be spoilt.
      const isSpoilt = (node: Node): boolean => {
        const text = evidence.texts.find(({ item }) => item === node)?.text ?? '';
        const reaches = evidence.texts.some(
          ({ item, rows }) =>
            item === node &&
            rows.some(
              (row) => intersect(grow(row.box, row.letterHeight), shared) && !containsBox(grow(shared, 1), row.box),
            ),
        );
        return (
          (reaches || isControl(node) || containsBox(shared, node.box)) &&
          isReadable(text) &&
          !readIn(evidence, node.box).includes(lettersOf(text))
        );
      };
      const areControls = isControl(under) && isControl(over);
      const texts = areControls ? [] : [under, over].filter((node) => !isControl(node) || node === under);
      if (!areControls && !(evidence.lines && texts.some(isSpoilt))) return [];
      const share = area(shared) / area(under.box);
      const how = !isControl(over)
        ? 'overlaps'
        : share > 0.9
          ? 'is covered by'
          : share > 0.4 && share < 0.6
            ? 'is half covered by'
            : 'is partly covered by';
      return [
        {
          severity: 'error',
          summary: `${nameOf(under)} ${how} ${nameOf(over)}`,
          element: under,
          box: union(under.box, over.box),
        },
      ];
    }),
};

function crossings({ nodes, image, scale }: Evidence): { pair: [Node, Node]; shared: Box }[] {
  const isBadge = ({ box }: Node): boolean => Math.max(box.width, box.height) <= BADGE_POINTS * scale;
  const takesPart = (node: Node): boolean =>
    node.isItem &&
    !isBadge(node) &&
    !isInList(node) &&
    (isControl(node) || (node.role === 'AXStaticText' && labelOf(node) !== null)) &&
    !(isInPage(node) && hasRole(node, 'AXStaticText', 'AXLink') && node.box.height > LINE_POINTS * scale) &&
    !hasRole(node, 'AXTab', 'AXMenuItem');
  const items = nodes.filter(takesPart);
  // What comes from another part of the tree is an overlay, and is there on purpose.
  const homesOf = (node: Node): (Node | null)[] => [
    node.parent,
    node.parent?.parent ?? null,
    ...(isInPage(node) ? [] : [node.parent?.parent?.parent ?? null]),
  ];
  return items.flatMap((under, index) =>
    items.slice(index + 1).flatMap((over) => {
      const shared = under.layer === over.layer && intersect(under.box, over.box);
      if (!shared || Math.min(shared.width, shared.height) < MIN_DEPTH_POINTS * scale || over.ancestors.includes(under))
        return [];
      const [small, large] = [under, over].sort((a, b) => area(a.box) - area(b.box)) as [Node, Node];
      const isInset =
        containsBox(grow(large.box, 2), small.box) && (isTextInput(large) || area(large.box) > 4 * area(small.box));
      const areKin =
        homesOf(under).some((home) => homesOf(over).includes(home)) &&
        under.ancestors.find(scrolls) === over.ancestors.find(scrolls);
      const isCrossing =
        area(shared) >= MIN_SHARE * area(small.box) && !isInset && areKin && !drawsNothing(image, shared);
      return isCrossing ? [{ pair: [under, over] as [Node, Node], shared }] : [];
    }),
  );
}
