import { area, type Box, intersect, type Size, sameBox, translate } from '../../base/geometry.ts';
import { likeness } from '../../base/words.ts';
import { contentOf, labelOf, type Node, sharesRow, unpair } from '../elements/nodes.ts';
import { hasTrait, isTextInput } from '../elements/roles.ts';
import { listOf, replacedRows } from './lists.ts';
import { outOfView, viewports } from './out-of-view.ts';

const MAX_RUN_DIFFERENCE = 3;
const SHARED_OPENING = 4;
const MIN_LIKENESS = 0.6;
/** With more unpaired texts than this, two are alike by chance. */
const MAX_EDITS = 12;

/**
 * Pairs the elements of two trees by setting `twin`. As in Heckel's file comparison, items that are unique
 * on both sides anchor the match and it spreads to their neighbours, so twenty equal "Delete" buttons
 * each stay with their own row. What is left is paired by name, likeness or place: those are the edits.
 * Returns the items of rows that others have replaced.
 */
export function matchNodes(beforeNodes: Node[], afterNodes: Node[], image: Size): Set<Node> {
  const itemsOf = (nodes: Node[]): Node[] => nodes.filter((node) => node.isItem);
  let [before, after] = [itemsOf(beforeNodes), itemsOf(afterNodes)];
  const swapped = swappedPage(beforeNodes, afterNodes);
  const contents = new Map(
    [...before, ...after].map((node) => [
      node,
      JSON.stringify([node.role, contentOf(node), swapped && pageName(node)]),
    ]),
  );
  const content = (node: Node): string => contents.get(node)!;
  const isAlike = (a: Node, b: Node): boolean => content(a) === content(b);
  const staysBeside = (a: Node, b: Node, anchor: Node): boolean => sameBox(carried(a, anchor), b.extent);

  // Being the only empty field says nothing of which field it is.
  const isEmptyField = (node: Node): boolean => isTextInput(node) && !node.name && !node.value;
  pairUnique(before, after, (node) => (isEmptyField(node) ? null : content(node)));
  spread(
    before,
    after,
    (a, b, anchor) => isAlike(a, b) && sharesRow(a.extent, anchor.extent) && sharesRow(b.extent, anchor.twin!.extent),
  );
  spread(before, after, (a, b, anchor) => isAlike(a, b) && staysBeside(a, b, anchor));
  pairContainers(beforeNodes, afterNodes);
  const replaced = swapped ? new Set<Node>() : replacedRows(beforeNodes, afterNodes);

  // A row pushed out of a list must not be taken for an edit of the row that pushed it.
  const pushed = new Set([beforeNodes, afterNodes].flatMap((nodes) => outOfView(nodes, image).filter(isInList)));
  // Nor is a control of one tab's page an edit of the one that had its place on another's.
  const isGone = (node: Node): boolean =>
    pushed.has(node) ||
    replaced.has(node) ||
    (swapped !== null && !node.twin && node.role !== 'AXTab' && intersect(swapped, node.box) !== null);
  [before, after] = [before.filter((node) => !isGone(node)), after.filter((node) => !isGone(node))];
  pairUnique(before, after, (node) => content(node) + place(node));
  pairUnique(before, after, (node) => node.identifier && `${node.role} ${node.identifier}`);
  pairUnique(before, after, (node) => node.name && `${node.role} ${node.name}`);
  pairInOrder(beforeNodes, afterNodes, isGone);
  pairSimilar(before, after);
  pairUnique(before, after, (node) => place(node) + listOf(node)?.role);
  spread(before, after, isAlike);
  const mayBeEdit = editTest(before, after);
  spread(before, after, (a, b, anchor) => mayBeEdit(a, b) && overlap(carried(a, anchor), b.extent));
  pairUnique(before, after, content);
  pairOverlapping(before, after, mayBeEdit);
  for (const node of before) if (node.twin && isOtherOption(node, node.twin)) unpair(node);
  pairContainers(beforeNodes, afterNodes);
  return replaced;
}

export function sameContent(a: Node, b: Node): boolean {
  return JSON.stringify(contentOf(a)) === JSON.stringify(contentOf(b));
}

/** A check box that has other words and another state has only taken the place of the first, as on the next page of a dialog. */
function isOtherOption(a: Node, b: Node): boolean {
  return (
    hasTrait(a, 'marked') &&
    a.checked !== b.checked &&
    likeness(labelOf(a) ?? '', labelOf(b) ?? '') < MIN_LIKENESS &&
    labelOf(a) !== labelOf(b)
  );
}

/** An edited text keeps most of its words, wherever it was pushed. Rows of data resemble each other anyway. */
function pairSimilar(before: Node[], after: Node[]): void {
  const [old, now] = [before, after].map((nodes) =>
    nodes.filter(
      (node) => !node.twin && labelOf(node) !== null && !node.ancestors.some((outer) => hasTrait(outer, 'list')),
    ),
  ) as [Node[], Node[]];
  if (Math.max(old.length, now.length) > MAX_EDITS) return;
  const isSimilar = (a: Node, b: Node): boolean =>
    a.role === b.role &&
    a.layer === b.layer &&
    likeness(labelOf(a)!, labelOf(b)!) >= MIN_LIKENESS &&
    sharesLine(a.extent, b.extent);
  for (const a of old) {
    const [b, rival] = now.filter((node) => isSimilar(a, node));
    if (b && !rival && old.filter((node) => isSimilar(node, b)).length === 1) pair(a, b);
  }
}

/** Things are pushed along a row or a column. */
function sharesLine(a: Box, b: Box): boolean {
  return sharesRow(a, b) || (a.x < b.x + b.width && b.x < a.x + a.width);
}

/** Where the page lies, if another tab has been chosen. */
export function swappedPage(before: Node[], after: Node[]): Box | null {
  const isOtherChoice = (tab: Node): boolean =>
    tab.role === 'AXTab' &&
    tab.selected === true &&
    before.some(
      (old) => old.role === 'AXTab' && old.name === tab.name && old.selected === false && intersect(old.box, tab.box),
    );
  const tab = after.find(isOtherChoice);
  // A tab group may be only the strip, with the page beside it in the tree.
  return tab?.ancestors.find(({ box }) => box.height > 3 * tab.box.height)?.box ?? null;
}

function pageName(node: Node): string | null | undefined {
  return node.ancestors.find(({ role }) => role === 'AXTab')?.name;
}

/** Siblings that are as many as they were keep their order, however far longer names have pushed them along. */
function pairInOrder(before: Node[], after: Node[], isGone: (node: Node) => boolean): void {
  const pairSiblings = (old: readonly Node[], now: readonly Node[], parent?: Node): void => {
    const fits = (a: Node, b: Node): boolean =>
      a.twin === b ||
      (isFree(a, b) &&
        a.role === b.role &&
        a.isItem === b.isItem &&
        !isGone(a) &&
        !isGone(b) &&
        sharesRow(parent ? carried(a, parent) : a.extent, b.extent));
    if (old.length === now.length && old.every((a, index) => fits(a, now[index]!)))
      for (const [index, a] of old.entries()) pair(a, now[index]!);
  };
  const outermost = (nodes: Node[]): Node[] => nodes.filter(({ parent }) => !parent);
  pairSiblings(outermost(before), outermost(after));
  for (const parent of before) if (parent.twin) pairSiblings(parent.children, parent.twin.children, parent);
}

function pairContainers(before: Node[], after: Node[]): void {
  for (const { parent, twin } of before.toReversed()) {
    if (parent && twin?.parent && !parent.isItem && isFree(parent, twin.parent) && parent.role === twin.parent.role)
      pair(parent, twin.parent);
  }
  const layout = (nodes: Node[]): Node[] => nodes.filter((node) => !node.isItem);
  pairUnique(layout(before), layout(after), place);
  // A list that takes its box from its rows has another once they have scrolled.
  const lists = (nodes: Node[]): Node[] => layout(nodes).filter((node) => hasTrait(node, 'list'));
  pairOverlapping(lists(before), lists(after), (a, b) => lineage(a) === lineage(b) && a.name === b.name);
}

/** When a whole page gives way to another, two labels that happen to share a place are not one label edited. */
function editTest(before: Node[], after: Node[]): (a: Node, b: Node) => boolean {
  const runs = new Map<Node, { length: number }>();
  for (const nodes of [before, after]) {
    let run = { length: 0 };
    for (const node of nodes) {
      if (node.twin) run = { length: 0 };
      else runs.set(node, run).get(node)!.length++;
    }
  }
  const opening = (node: Node): string => (labelOf(node) ?? '').slice(0, SHARED_OPENING);
  return (a, b) =>
    a.role === b.role &&
    listOf(a)?.role === listOf(b)?.role &&
    (opening(a) === opening(b) ||
      (Math.abs(runs.get(a)!.length - runs.get(b)!.length) <= MAX_RUN_DIFFERENCE &&
        (lineage(a) === lineage(b) || runs.get(a)!.length + runs.get(b)!.length === 2)));
}

/** An edit leaves an element in the same kinds of containers. */
function lineage(node: Node): string {
  return [node, ...node.ancestors].map(({ role }) => role).join();
}

function place(node: Node): string {
  return JSON.stringify([node.role, node.extent]);
}

function isInList(node: Node): boolean {
  return viewports(node).some((view) => view.role !== 'AXWebArea');
}

function pairUnique(before: Node[], after: Node[], keyOf: (node: Node) => string | null): void {
  const index = (nodes: Node[]): Map<string, Node | null> => {
    const byKey = new Map<string, Node | null>();
    for (const node of nodes) {
      const key = node.twin ? null : keyOf(node);
      if (key) byKey.set(key, byKey.has(key) ? null : node);
    }
    return byKey;
  };
  const candidates = index(after);
  for (const [key, node] of index(before)) {
    const twin = candidates.get(key);
    if (node && twin) pair(node, twin);
  }
}

/** Pairs the neighbours of each pair, forwards and then backwards, for as long as they fit. */
function spread(before: Node[], after: Node[], fits: (a: Node, b: Node, anchor: Node) => boolean): void {
  const positions = new Map(after.map((node, position) => [node, position]));
  for (const step of [1, -1]) {
    for (let index = step > 0 ? 0 : before.length - 1; before[index]; index += step) {
      const anchor = before[index]!;
      const a = before[index + step];
      const b = anchor.twin && after[positions.get(anchor.twin)! + step];
      if (a && b && isFree(a, b) && fits(a, b, anchor)) pair(a, b);
    }
  }
}

function pairOverlapping(before: Node[], after: Node[], fits: (a: Node, b: Node) => boolean): void {
  const free = after.filter((node) => !node.twin);
  for (const a of before.filter((node) => !node.twin)) {
    const b = free.find((node) => !node.twin && overlap(a.extent, node.extent) && fits(a, node));
    if (b) pair(a, b);
  }
}

/** Where a node would be had it moved with its neighbour. */
function carried(node: Node, anchor: Node): Box {
  const moved = anchor.twin!.extent;
  return translate(node.extent, moved.x - anchor.extent.x, moved.y - anchor.extent.y);
}

function overlap(a: Box, b: Box): boolean {
  const shared = intersect(a, b);
  return shared !== null && area(shared) >= Math.min(area(a), area(b)) / 2;
}

function isFree(a: Node, b: Node): boolean {
  return !a.twin && !b.twin;
}

function pair(a: Node, b: Node): void {
  a.twin = b;
  b.twin = a;
}
