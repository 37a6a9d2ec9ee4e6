import type { Element, Layer } from '../../base/contracts/element.ts';
import { groupBy } from '../../base/lists.ts';
import { quoted } from '../../base/words.ts';
import { fieldInside, heldBy, isDropDown } from './choice.ts';
import { captionOf } from './lookup.ts';
import type { Node } from './nodes.ts';
import { buildNodes, contentOf, labelOf, sharesRow } from './nodes.ts';
import { hasTrait, isControl, isField, roleInWords, scrolls } from './roles.ts';

const MAX_TEXT = 80;

/** A line of the outline. */
export interface Entry {
  element: Element;
  depth: number;
  label: string | null;
  /** Stays the same for as long as the element is the same one to a person. */
  identity: string;
}

/** The elements that mean something to a person, in the tree's order. */
export function outlineEntries(elements: readonly Element[], layers: readonly Pick<Layer, 'kind'>[]): Entry[] {
  const byId = new Map(elements.map((element) => [element.id, element]));
  const nodes = buildNodes(elements.map((element) => ({ ...element, box: element.bounds, extent: element.bounds })));
  const labelFor = (node: Node): string | null => {
    const own = labelOf(node) ?? (isField(node) || !node.isItem ? null : contentOf(node).name || null);
    if (!isField(node) || node.role === 'AXTextArea' || (own !== null && !isNamedByChoice(node, elements))) return own;
    return captionOf(byId.get(node.id)!, elements) ?? (own === heldBy(node, elements) ? null : own);
  };
  const labels = new Map(nodes.map((node) => [node, labelFor(node)?.trim() || null]));
  const captions = new Set(nodes.filter(isField).map((field) => labels.get(field)));
  const means = (node: Node): boolean => {
    const label = labels.get(node);
    if (node.role === 'AXWindow') return false;
    if (node.role === 'AXStaticText') return node.isItem && label !== null && !captions.has(label);
    if (node.isItem) return label !== null || node.checked !== null || !hasTrait(node, 'mute');
    // A row that holds a control may draw its own words beside it.
    const isToldInside = (inner: Node): boolean => Boolean(labels.get(inner) && label?.includes(labels.get(inner)!));
    if (node.role === 'AXRow' && label !== null && !node.descendants.some(isToldInside)) return true;
    const isOwnList = node.role === 'AXList' && node.layer !== undefined;
    return !isOwnList && (hasTrait(node, 'landmark') || node.native_role === 'dialog');
  };
  const shown = new Set(nodes.filter(means));
  // What comes and goes in one part of the window says nothing of a namesake in another.
  const regionOf = (node: Node): (string | null)[] =>
    node.ancestors.flatMap((outer) =>
      hasTrait(outer, 'landmark') || (labels.get(node) === null && scrolls(outer)) ? [outer.role] : [],
    );
  const kinds = new Map(
    [...shown].map((node) => [
      node,
      JSON.stringify([layers[node.layer ?? 0]?.kind, regionOf(node), node.role, node.identifier, labels.get(node)]),
    ]),
  );
  const kindOf = (node: Node): string => kinds.get(node)!;
  const texts = nodes.filter((node) => !isControl(node) && node.isItem && labels.get(node));
  const twins = new Map(groupBy([...shown], kindOf).map((group) => [kindOf(group[0]!), group]));
  const identityOf = (node: Node): string => {
    const group = twins.get(kindOf(node))!;
    if (group.length === 1) return kindOf(node);
    // Namesakes are told apart by their turn, and by the text in their row, in case the list has moved.
    const beside = texts.find((other) => other.parent === node.parent && sharesRow(other.box, node.box));
    return kindOf(node) + JSON.stringify([group.indexOf(node), group.length, beside ? labels.get(beside) : null]);
  };
  return [...shown].map((node) => ({
    element: {
      ...byId.get(node.id)!,
      selected: node.selected || (node.parent?.role === 'AXRow' && node.parent.selected),
      value: heldBy(node, elements),
      focused: node.focused || (isField(node) && node.descendants.some((part) => part.focused && !part.isItem)),
    },
    depth: node.ancestors.filter((outer) => shown.has(outer) && outer.layer === node.layer).length,
    label: labels.get(node)!,
    identity: identityOf(node),
  }));
}

/** A drop-down is often named after its choice, which changes. One that can be typed in may keep the name of an earlier one. */
function isNamedByChoice(node: Node, elements: readonly Element[]): boolean {
  return isDropDown(node) && (node.name === node.value || fieldInside(node, elements) !== undefined);
}

export function outlineLine({ element, depth, label }: Entry, ref: number): string {
  const { value, enabled, checked, selected, focused, identifier } = element;
  const shown =
    typeof value === 'number'
      ? String(+value.toFixed(2))
      : typeof value === 'string' && value.trim() && value.trim() !== label && quoted(value, MAX_TEXT);
  const words = [
    `@${ref}`,
    roleInWords(element),
    label !== null && quoted(label, MAX_TEXT),
    label === null && identifier && `id ${quoted(identifier)}`,
    shown && checked === null && `= ${shown}`,
    checked && element.role !== 'AXTab' && 'checked',
    selected && 'selected',
    focused && element.role !== 'AXTab' && 'focused',
    enabled === false && 'disabled',
  ];
  return ' '.repeat(depth + 1) + words.filter(Boolean).join(' ');
}
