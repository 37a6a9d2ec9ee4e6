import { type Box, containsBox, grow } from '../../base/geometry.ts';
import { choiceAmong, isDropDown } from './choice.ts';
import type { Placed } from './placed.ts';
import { hasTrait, isControl, isField, isTextInput } from './roles.ts';
import type { Kin } from './tree.ts';
import { kinOf, pruned } from './tree.ts';

/** A visible element in its tree. */
export interface Node extends Placed, Kin<Node> {
  box: Box;
  extent: Box;
  /** Something a person would point at, rather than layout around such things. */
  isItem: boolean;
  /** The same element in the other image. */
  twin: Node | null;
}

/** An element that is in both images. */
export interface Pair {
  before: Node;
  after: Node;
}

const MAX_PARTS = 12;
/** A control that is this many times as high as a field or a named control inside it holds lines of content. */
const MIN_LINES = 3;

/** The elements that have a place in the image, in reading order, without the window itself. */
export function buildNodes(elements: readonly Placed[]): Node[] {
  const nodes = pruned(
    elements,
    ({ box, extent, parent_id }) => Boolean(box && extent) && parent_id !== null,
  ) as Node[];
  for (const node of nodes) Object.assign(node, kinOf(node, nodes), { twin: null });
  const holdsItems = new Set<Node | null>();
  for (const node of nodes.toReversed()) {
    const standsAlone = !holdsItems.has(node) && (labelOf(node) !== null || !hasTrait(node, 'layout'));
    node.isItem = (isControl(node) && !isBareMenu(node)) || standsAlone;
    if (node.isItem || holdsItems.has(node)) holdsItems.add(node.parent);
  }
  // A button's own label and icon are part of the button.
  for (const part of nodes.filter(isControl).flatMap(partsOf)) part.isItem = false;
  return nodes;
}

/** A context menu may have the role of an item that opens one, though nothing opens it. */
function isBareMenu(node: Node): boolean {
  return (
    node.role === 'AXMenuItem' &&
    labelOf(node) === null &&
    node.children.some(({ role, layer }) => role === 'AXMenuItem' && layer === node.layer)
  );
}

/** What the element is called: its name, else the text it shows. A field's content is not its name. */
export function labelOf(node: Placed): string | null {
  const shown = typeof node.value === 'string' && !isTextInput(node) && node.value.trim() ? node.value : null;
  const name = node.name?.trim() ? node.name : null;
  return node.role === 'AXStaticText' ? (shown ?? name) : (name ?? shown);
}

/** Top to bottom, then left to right. Some containers list their children backwards. */
export function byPlace(a: Node, b: Node): number {
  return sharesRow(a.box, b.box) ? a.box.x - b.box.x : a.box.y - b.box.y;
}

export function sharesRow(a: Box, b: Box): boolean {
  return a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Some toolkits hang a tab's whole page, a menu's items or an expander's content under the control; those are not parts. */
function partsOf(control: Node): Node[] {
  const inner = control.descendants.filter(({ layer }) => layer === control.layer);
  const standsApart = (part: Node): boolean =>
    isControl(part) &&
    (labelOf(part) !== null || isField(part)) &&
    ((part.role === 'AXMenuItem' && control.role === 'AXMenuItem') || part.box.height < control.box.height / MIN_LINES);
  const isCompact = inner.length <= MAX_PARTS && control.role !== 'AXDisclosureTriangle' && !inner.some(standsApart);
  return isCompact ? inner.filter((part) => containsBox(grow(control.box, 2), part.box)) : [];
}

/** All the text of an item, its parts' included, as a name and a value. */
export function contentOf(node: Node): { name: string; value: string } {
  const parts = node.descendants.filter((part) => !part.isItem && part.layer === node.layer);
  const shown = isDropDown(node)
    ? choiceAmong(node, parts)[0]
    : [node, ...parts].find((part) => typeof part.value === 'string' && part.value !== '')?.value;
  // An icon may be all that a button shows, whereas one in a field says nothing of what that is for.
  const name = node.name ?? parts.find((part) => part.name && !(isField(node) && part.role === 'AXImage'))?.name ?? '';
  return { name, value: String(shown ?? (node.role === 'AXIncrementor' ? (node.value ?? '') : '')) };
}

export function unpair(node: Node): void {
  if (node.twin) node.twin.twin = null;
  node.twin = null;
}
