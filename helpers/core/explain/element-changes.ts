import { type Box, intersect, type Size, sameBox, union } from '../../base/geometry.ts';
import { buildNodes, type Node, type Pair } from '../elements/nodes.ts';
import { type ChangeMap, countChanged } from '../image/compare.ts';
import type { Image } from '../image/image.ts';
import type { Draft, Side } from './draft.ts';
import { areasOf, faceEdit, stateEdits, textEdit, valueEdit } from './edits.ts';
import { canCause } from './effects.ts';
import { growthOf, layoutChanges } from './layout.ts';
import { listChanges } from './lists.ts';
import { matchNodes, swappedPage } from './match.ts';
import { outOfView, viewChanged } from './out-of-view.ts';
import { presenceChanges, withNewPage } from './presence.ts';
import { scrollChanges } from './scrolling.ts';
import { correctStaleCells } from './stale-cells.ts';
import { inLanguage, languageChange } from './sweeping.ts';

/** A tab's page starts within this many tab heights of the strip's top. */
const PAGE_START_TABS = 3;

export interface ElementChanges {
  /** Changes to what the window says or holds. */
  edits: Draft[];
  layout: Draft[];
  /** Items that are in both images, for naming whatever else changed. */
  items: Pair[];
  trees: [Node[], Node[]];
}

/** What two element trees say about the changed pixels. With either missing they say nothing. */
export function elementChanges(before: Side, after: Side, map: ChangeMap, sizes: Draft[]): ElementChanges {
  const [oldNodes, newNodes] = [buildNodes(before.elements), buildNodes(after.elements)];
  if (![oldNodes, newNodes].every((nodes) => nodes.some((node) => node.isItem)))
    return { edits: [], layout: [], items: [], trees: [[], []] };
  const images: [Image, Image] = [before.image, after.image];
  correctStaleCells(oldNodes, newNodes, images, map);
  const replaced = matchNodes(oldNodes, newNodes, before.image);
  const pairs = oldNodes.flatMap((node) => (node.twin ? { before: node, after: node.twin } : []));
  const items = pairs.filter((pair) => pair.before.isItem);
  const touched = items.filter((pair) => areasOf(pair).some((box) => countChanged(map, box) > 0));

  const edited = new Map<Pair, Draft>();
  for (const pair of touched) {
    const draft =
      textEdit(pair, before.image, after.image, items) ?? valueEdit(pair) ?? faceEdit(pair, before.image, after.image);
    if (draft) edited.set(pair, { ...draft, growth: growthOf(pair) });
  }
  const layout = layoutChanges(
    touched.filter((pair) => !edited.has(pair)),
    before.image,
    after.image,
  );
  const hasGrown = [...edited.values(), ...layout].some(({ growth }) => growth && growth.height !== 0);
  const scrolled = new Set([...scrolledItems([oldNodes, newNodes], before.image, hasGrown), ...replaced]);
  const scrolls = scrollChanges(pairs, images, map);
  // A scroll bar that moved tells why a list shows other rows.
  const lists = listChanges(oldNodes, newNodes, replaced).filter(
    ({ cause, areas }) =>
      cause.type !== 'refilled' || !scrolls.some((scroll) => intersect(scroll.areas[0]!, areas[0]!)),
  );
  const [old, now] = [
    { nodes: oldNodes, image: before.image },
    { nodes: newNodes, image: after.image },
  ];
  const presence = [...presenceChanges(now, old, 'added', scrolled), ...presenceChanges(old, now, 'removed', scrolled)];
  const states = stateEdits(pairs);
  const arrivals = withNewPage(foldPages(states, presence, swappedPage(oldNodes, newNodes)), newNodes, before.image);
  const found = [...edited.values(), ...arrivals, ...lists, ...states];
  const language = languageChange(items);
  const edits = language ? inLanguage(language, found) : found;

  const reshaped = pairs.filter((pair) => !pair.before.isItem && !sameBox(pair.before.extent, pair.after.extent));
  const wake = [...reshaped.flatMap(areasOf), ...[...scrolled].map((node) => node.box)];
  return {
    edits,
    layout: [...foldKnockOns([...edits, ...sizes], layout, wake), ...scrolls],
    items,
    trees: [oldNodes, newNodes],
  };
}

/** The items that left the view, or entered it, because of something else. With no such cause they are the change. */
function scrolledItems(trees: Node[][], image: Size, hasGrown: boolean): Set<Node> {
  const [left = [], entered = []] = trees.map((nodes) => outOfView(nodes, image));
  const candidates = [...left, ...entered];
  const unmatched = trees.flat().filter((node) => node.isItem && !node.twin);
  const hasCause = hasGrown || unmatched.length > candidates.length || (left.length > 0 && entered.length > 0);
  return new Set(hasCause ? candidates : candidates.filter(viewChanged));
}

/** Choosing a tab swaps the page below it. Returns the comings and goings that this does not explain. */
function foldPages(states: Draft[], presence: Draft[], group: Box | null): Draft[] {
  const tab = states.find(
    ({ cause }) => cause.type === 'state' && cause.thing.role === 'AXTab' && cause.state === 'selected' && cause.isOn,
  );
  if (!tab?.areas.length) return presence;
  const strip = tab.areas.reduce(union);
  const boxes = new Map(presence.map((draft) => [draft, draft.areas.reduce(union)]));
  const top = { ...strip, height: PAGE_START_TABS * strip.height };
  const first = [...boxes.values()].filter((box) => box.y >= strip.y && box.y < top.y + top.height);
  const page = first.reduce(union, group ?? top);
  const swapped = presence.filter((draft) => intersect(boxes.get(draft)!, page));
  tab.areas.push(...swapped.map((draft) => boxes.get(draft)!));
  return presence.filter((draft) => !swapped.includes(draft));
}

/** Longer text squeezes its neighbours and stretches its containers. Those effects belong to their cause. */
function foldKnockOns(edits: Draft[], layout: Draft[], containers: Box[]): Draft[] {
  const causes = [...edits, ...layout].filter(
    (draft) => draft.growth && (draft.growth.width !== 0 || draft.growth.height !== 0),
  );
  causes.sort((a, b) => a.rank - b.rank || (b.weight ?? 0) - (a.weight ?? 0));
  const folded = new Set<Draft>();
  causes.forEach((effect, index) => {
    const cause =
      effect.cause.type === 'resized' &&
      causes.slice(0, index).find((other) => !folded.has(other) && canCause(other.growth!, effect.growth!));
    if (!cause) return;
    cause.wake = [...(cause.wake ?? []), ...effect.areas];
    folded.add(effect);
  });
  const owner = layout.find(({ cause }) => cause.type === 'moved') ?? causes[0];
  if (owner) owner.wake = [...(owner.wake ?? []), ...containers];
  return layout.filter((draft) => !folded.has(draft));
}
