import type { Element, Layer } from '../../base/contracts/element.ts';
import type { Box } from '../../base/geometry.ts';
import { floatingIn } from '../elements/floating.ts';
import { bare } from '../elements/lookup.ts';
import { outlineEntries } from '../elements/outline.ts';
import { hasRole, hasTrait, isControl, isField } from '../elements/roles.ts';
import { textsOf } from '../elements/text.ts';
import { kinOf } from '../elements/tree.ts';

/** A sidebar or a group of settings has no more rows than this. A longer list holds data. */
export const MAX_DESIGNED_ROWS = 15;
/** A table that fewer rows fill may have been sized to fit them. */
const MIN_FULL_ROWS = 5;
const MAX_WORDING = 80;

/** What exploring needs of a view. Bounds are in points from the picture's corner. */
export interface Shown {
  elements: readonly Element[];
  layers: readonly Pick<Layer, 'kind' | 'title' | 'bounds'>[];
  /** The window that takes input, menus aside, as an index into `layers`. */
  front: number;
}

/** Something on a surface that a person would point at. */
export interface Part {
  element: Element;
  label: string;
  /** Its role and wording, which stay the same whatever the data. */
  token: string;
  /** Tells it from its namesakes too. */
  id: string;
  /** The row that it is, or is in, and the rows that go with that. */
  list?: { row: Element; rows: Element[]; isData: boolean };
}

/** The part of a view that takes input: an open menu, else what floats in the front window, else that window. */
export interface Surface {
  kind: 'window' | 'dialog' | 'panel' | 'menu';
  layer: number;
  title: string;
  /** What holds it, if it is drawn inside a window. */
  panel?: Element;
  frame: Box;
  elements: Element[];
  parts: Part[];
}

/** A text without what data puts into it. */
export function wording(text: string): string {
  return bare(text)
    .replace(/["“‘«].*?["”’»]/g, '"…"')
    .replace(/\d+([.,:/-]\d+)*/g, '#')
    .slice(0, MAX_WORDING);
}

/** An identifier with figures in it may have been counted out as the app ran. */
export function lastingIdentifier({ identifier }: Element): string | null {
  return identifier !== null && /\d/.test(identifier) ? null : identifier;
}

export function layerInFront({ layers, front }: Shown): number {
  const popup = layers.findLastIndex(({ kind }) => kind === 'popup');
  return popup < 0 ? front : popup;
}

/** Whether OCR read it. */
export function isDrawn({ confidence }: Element): boolean {
  return confidence !== null;
}

export function surfaceOf(shown: Shown): Surface {
  const { elements, layers } = shown;
  const layer = layerInFront(shown);
  const isPopup = layers[layer]!.kind === 'popup';
  const inLayer = (element: Element): boolean => (element.layer ?? 0) === layer;
  const panel = isPopup ? undefined : floatingIn(elements).findLast((floating) => inLayer(floating.panel))?.panel;
  const own = (panel ? kinOf(panel, elements).descendants : elements).filter(inLayer);
  const isMenu = isPopup || (panel !== undefined && hasRole(panel, 'AXMenu', 'AXPopover'));
  return {
    kind: isMenu ? 'menu' : panel ? 'panel' : layer === 0 ? 'window' : 'dialog',
    layer,
    title: panel ? (panel.name ?? '') : layers[layer]!.title,
    panel,
    frame: panel?.bounds ?? layers[layer]!.bounds,
    elements: own,
    parts: partsAmong(own, elements, layers),
  };
}

export function partsAmong(own: readonly Element[], elements: readonly Element[], layers: Shown['layers']): Part[] {
  const wanted = new Map(own.map((element) => [element.id, element]));
  const lists = listsIn(own, elements);
  const turns = new Map<string, number>();
  const entries = outlineEntries(elements, layers);
  const listed = new Set(entries.map(({ element }) => element.id));
  // An open expander may pass for a button, and the little that it holds for its label.
  const unfolded = entries
    .filter(({ element }) => element.role === 'AXToggleButton' && element.checked)
    .flatMap(({ element }) =>
      kinOf(element, elements).descendants.filter(
        ({ id, role, name }) => role === 'AXStaticText' && name && name !== element.name && !listed.has(id),
      ),
    )
    .map((element) => ({ element, label: element.name }));
  return [...entries, ...unfolded].flatMap(({ element: { id, selected }, label }) => {
    const element = wanted.get(id);
    if (!element) return [];
    const list = [element, ...kinOf(element, elements).ancestors].map((outer) => lists.get(outer)).find(Boolean);
    // A drop-down is often named after its choice.
    const isChoice = hasTrait(element, 'opens') && isField(element) && label === element.name;
    const name = list?.isData || isChoice ? '' : wording(label ?? lastingIdentifier(element) ?? '');
    const token = `${element.role}:${name}`;
    turns.set(token, (turns.get(token) ?? 0) + 1);
    return { element: { ...element, selected }, label: label ?? '', token, id: `${token}#${turns.get(token)}`, list };
  });
}

/** For each outermost row or cell, the list that it is in. */
function listsIn(own: readonly Element[], elements: readonly Element[]): Map<Element, Part['list']> {
  const byHolder = new Map<Element, Element[]>();
  for (const row of own.filter((element) => hasTrait(element, 'listPart'))) {
    const { ancestors, parent } = kinOf(row, elements);
    if (!parent || ancestors.some((outer) => hasTrait(outer, 'listPart') && outer.layer === row.layer)) continue;
    if (!byHolder.get(parent)?.push(row)) byHolder.set(parent, [row]);
  }
  const lists = new Map<Element, Part['list']>();
  for (const [holder, rows] of byHolder) {
    // Cells are one row if they lie at one height.
    const heights = new Set(rows.map(({ bounds }) => bounds?.y));
    const isLong = heights.size > MAX_DESIGNED_ROWS || rows.length > 3 * MAX_DESIGNED_ROWS;
    const isData = isLong || fillsTable(rows, holder) || goesOn(rows, elements);
    for (const row of rows) lists.set(row, { row, rows, isData });
  }
  return lists;
}

/** Not every tree lists a table's scroll bar, but one with no room for another row has more. */
function fillsTable(rows: Element[], holder: Element): boolean {
  const { bounds: table } = holder;
  if (!table || !hasRole(holder, 'AXTable', 'AXOutline')) return false;
  const reachesEnd = ({ bounds }: Element): boolean =>
    bounds !== null && bounds.y + 2 * bounds.height > table.y + table.height;
  return new Set(rows.map(({ bounds }) => bounds?.y)).size >= MIN_FULL_ROWS && rows.some(reachesEnd);
}

/** Whether these are rows of one make that are all there is in something that scrolls. */
function goesOn(rows: Element[], elements: readonly Element[]): boolean {
  const inside = (outer: Element): readonly Element[] => kinOf(outer, elements).descendants;
  const area = kinOf(rows[0]!, elements).ancestors.find((outer) => inside(outer).some(isUprightBar));
  if (!area || !hasTrait(area, 'scrolls')) return false;
  const inRows = new Set(rows.flatMap((row) => [row, ...inside(row)]));
  const makes = new Set(
    rows.slice(1, -1).map((row) =>
      inside(row)
        .filter(isControl)
        .map(({ role }) => role)
        .join(),
    ),
  );
  return (
    makes.size <= 1 &&
    !inside(area).some((other) => other.role === 'AXStaticText' && !inRows.has(other) && !isHeading(other, elements))
  );
}

export function isUprightBar({ role, bounds }: Element): boolean {
  return role === 'AXScrollBar' && bounds !== null && bounds.height > bounds.width;
}

/** Whether it names a column of a table, or is part of what does. */
export function isHeading(element: Element, elements: readonly Element[]): boolean {
  const { ancestors } = kinOf(element, elements);
  const table = ancestors.findIndex((outer) => hasRole(outer, 'AXTable', 'AXOutline'));
  return table >= 0 && !ancestors.slice(0, table).some((outer) => hasTrait(outer, 'listPart'));
}

/** What a row says, itself or through the first label in it. */
export function rowLabel(row: Element, elements: readonly Element[]): string {
  const texts = [row, ...kinOf(row, elements).descendants].filter((part) => !isControl(part)).flatMap(textsOf);
  return texts[0]?.trim() ?? '';
}
