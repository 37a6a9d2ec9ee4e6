import { area, type Box, intersect, type Size, sizeOf, union } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';
import { byPlace, labelOf, type Node } from '../elements/nodes.ts';
import { isRowHeader } from '../elements/press-point.ts';
import type { Image } from '../image/image.ts';
import { type Cause, groupOf, type Presence, wordsOf } from './cause.ts';
import { type Draft, RANK } from './draft.ts';
import { keepsEdges } from './looks.ts';
import { viewports } from './out-of-view.ts';

/** Anything smaller, or with fewer words, is an element or a row. */
const PAGE = { minShare: 0.2, minTexts: 4 } as const;

export interface Shown {
  nodes: Node[];
  image: Image;
}

/** The items that `own` shows and `other` does not, but for those in `scrolled`. */
export function presenceChanges(own: Shown, other: Shown, kind: Presence, scrolled: Set<Node>): Draft[] {
  const [mine, theirs] = [own, other].map(({ nodes }) => countUnpaired(nodes));
  // It may be any of several namesakes on the other side, and so has not come or gone.
  const hasNamesake = (node: Node): boolean =>
    labelOf(node) !== null && (theirs!.get(keyOf(node)) ?? 0) >= mine!.get(keyOf(node))!;
  const isBlank = (node: Node): boolean => node.role === 'AXStaticText' && labelOf(node) === null;
  const runs: Node[][] = [];
  let previous: Node | undefined;
  // The numbers of a table's rows stay between the rows that come or go.
  for (const node of own.nodes.filter((one) => one.isItem && !(one.twin && isRowHeader(one)))) {
    const run = runs.at(-1);
    if (!node.twin && !scrolled.has(node) && !hasNamesake(node) && !isBlank(node)) {
      if (previous && run?.at(-1) === previous && belongTogether(previous, node)) run.push(node);
      else runs.push([node]);
    }
    previous = node;
  }
  // A new row may repeat most of the row that had its place.
  const hasStandIn = (node: Node): boolean =>
    other.nodes.some((there) => there.twin && intersect(there.box, node.box) && keyOf(there) === keyOf(node));
  // A page behind a modal dialog leaves the tree, and stays on screen.
  const isStillDrawn = (run: Node[]): boolean =>
    2 * run.filter((node) => keepsEdges(own.image, other.image, node.box) && !hasStandIn(node)).length > run.length;
  return runs.filter((run) => !isStillDrawn(run)).map((run) => presenceDraft(run, kind));
}

/** Much that comes where something else went, or under a new tab, is one new page. It is told by what it shows. */
export function withNewPage(presence: Draft[], nodes: Node[], image: Size): Draft[] {
  const boxOf = ({ areas }: Draft): Box => areas.reduce(union);
  const ofKind = (kind: Presence): Draft[] =>
    presence.filter(({ cause }) => cause.type === 'presence' && cause.kind === kind);
  const itemsIn = (box: Box): Node[] => nodes.filter((node) => node.isItem && !node.twin && intersect(node.box, box));
  const [page] = ofKind('added')
    .map(boxOf)
    .sort((a, b) => area(b) - area(a));
  if (!page || area(page) < PAGE.minShare * area(image)) return presence;
  const texts = wordsOf(itemsIn(page));
  const gone = ofKind('removed').filter((draft) => intersect(boxOf(draft), page));
  const [tab] = nodes.filter(({ role, selected, twin }) => role === 'AXTab' && selected && !twin).sort(byPlace);
  const isItsTab = tab !== undefined && tab.box.y + tab.box.height / 2 < page.y;
  if (texts.length < PAGE.minTexts || (gone.length === 0 && !isItsTab)) return presence;
  const parts = presence.filter(
    (draft) => intersect(boxOf(draft), page) || (isItsTab && intersect(boxOf(draft), tab.box)),
  );
  const [largest] = gone.sort((a, b) => area(boxOf(b)) - area(boxOf(a)));
  const cause: Cause = {
    type: 'page',
    title: (isItsTab && labelOf(tab)) || undefined,
    texts,
    insteadOf: largest?.cause.type === 'presence' && !isItsTab ? largest.cause.thing : undefined,
  };
  const draft = { cause, rank: RANK.choice, areas: parts.flatMap(({ areas }) => areas), wake: [page] };
  return [draft, ...presence.filter((other) => !parts.includes(other))];
}

function keyOf(node: Node): string {
  return `${node.role} ${labelOf(node)}`;
}

function countUnpaired(nodes: Node[]): Map<string, number> {
  const groups = groupBy(
    nodes.filter((node) => node.isItem && !node.twin),
    keyOf,
  );
  return new Map(groups.map((group) => [keyOf(group[0]!), group.length]));
}

function presenceDraft(run: Node[], kind: Presence): Draft {
  const wrappers = [...new Set(run.map(outermostNew))];
  const lead = run.toSorted(byPlace).find((node) => labelOf(node) !== null) ?? run[0]!;
  const row = wrappers.length === 1 && wrappers[0]!.role === 'AXRow' ? wrappers[0] : undefined;
  const areas = wrappers.map((node) => node.box);
  const subject = groupOf(row ? [row] : [lead, ...run.filter((node) => node !== lead)]);
  return {
    cause: { type: 'presence', ...subject, kind },
    rank: RANK.addedOrRemoved,
    // What is there now comes before what it replaced.
    weight: Number(kind === 'added'),
    areas,
    // A longer or shorter list has another scroll bar.
    wake: viewports(lead).flatMap((view) => (view.role === 'AXWebArea' ? [] : view.box)),
    growth: sizeOf(areas.reduce(union)),
  };
}

/** The largest container that came or went with the item. */
function outermostNew(item: Node): Node {
  return (
    item.ancestors.findLast(
      (outer) => !outer.twin && outer.descendants.every((inner) => !(inner.isItem && inner.twin)),
    ) ?? item
  );
}

function belongTogether(a: Node, b: Node): boolean {
  const gapPx = Math.max(b.box.y - (a.box.y + a.box.height), a.box.y - (b.box.y + b.box.height));
  return gapPx <= Math.max(a.box.height, b.box.height) || outermostNew(a) === outermostNew(b);
}
