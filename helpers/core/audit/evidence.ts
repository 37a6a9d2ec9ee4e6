import type { Layer, LiveElement } from '../../base/contracts/element.ts';
import type { Finding } from '../../base/contracts/finding.ts';
import type { Box } from '../../base/geometry.ts';
import { area, centre, containsBox, containsPoint, grow, intersect } from '../../base/geometry.ts';
import { popupsAbove } from '../compare/views.ts';
import { floatingAbove } from '../elements/floating.ts';
import type { Node } from '../elements/nodes.ts';
import { buildNodes, labelOf } from '../elements/nodes.ts';
import type { Placed } from '../elements/placed.ts';
import { clipsOf } from '../elements/press-point.ts';
import { hasRole, hasTrait, isControl, isTextInput, scrolls } from '../elements/roles.ts';
import { kinOf } from '../elements/tree.ts';
import { mention } from '../explain/sentences.ts';
import type { Image } from '../image/image.ts';
import type { Label } from '../writing/labels.ts';
import { findLabels } from '../writing/labels.ts';

/** Everything that a rule may go by. Boxes are in the picture's pixels. */
export interface Evidence {
  image: Image;
  /** Pixels per point. */
  scale: number;
  layers: Layer[];
  /** What can be seen, or should be. With no tree, these are the lines that OCR read. */
  nodes: Node[];
  /** Elements that lie wholly beyond their window. */
  beyond: Placed[];
  texts: Shown[];
  hasTree: boolean;
  /** Toolkits fade a window that does not have the focus. */
  isActive: boolean;
  /** What OCR read where the rules asked; null if there is no OCR. */
  lines: { text: string; confidence: number; bounds: Box }[] | null;
}

/** A text of the interface, and the rows of letters that are drawn for it. */
export interface Shown {
  /** The innermost element that has the text. */
  node: Node;
  /** The control that it is part of, or else itself. */
  item: Node;
  text: string;
  /** The part of the element that its containers let through. */
  box: Box;
  rows: Label[];
}

export interface Flaw {
  severity: Finding['severity'];
  summary: string;
  element: Placed | null;
  box: Box;
}

export interface Rule {
  needsTree: boolean;
  /** Where it wants OCR before it decides. */
  wantsRead?(evidence: Evidence): Box[];
  find(evidence: Evidence): Flaw[];
}

export function gatherEvidence(
  given: Pick<Evidence, 'image' | 'scale' | 'layers' | 'hasTree' | 'isActive' | 'lines'>,
  elements: (Placed & LiveElement)[],
): Evidence {
  const { image, layers } = given;
  const isHidden = (element: Placed & LiveElement): boolean =>
    element.away === true &&
    (kinOf(element, elements).ancestors.some(scrolls) ||
      intersect(element.extent!, layers[element.layer ?? 0]!.bounds) !== null);
  const inLayer = elements
    .filter((element) => !isHidden(element))
    .map((element) => ({
      ...element,
      box: element.extent && intersect(element.extent, layers[element.layer ?? 0]!.bounds),
    }));
  const all = buildNodes(inLayer).filter(({ role }) => role !== 'AXWindow');
  // A page dims whatever lies behind its own dialog, and so does a window. A menu or a popover dims nothing.
  const sheet = all.findLast(
    (node) => /^(dialog|alert)$/.test(node.native_role ?? '') && isInPage(node) && node.descendants.some(isControl),
  );
  const isBehind = (node: Node): boolean =>
    (sheet !== undefined && isInPage(node) && !node.ancestors.includes(sheet)) ||
    popupsAbove(node, layers).some((popup) => intersect(popup, node.box)) ||
    floatingAbove(node, inLayer).some(
      ({ panel, isModal }) =>
        (isModal && !hasRole(panel, 'AXMenu', 'AXPopover')) || (panel.box && intersect(panel.box, node.box)),
    );
  const nodes = all.filter((node) => !isBehind(node));
  const labels = findLabels(image);
  const texts = nodes.flatMap((node): Shown[] => {
    const text = ownText(node);
    const box = clipsOf(node, node.ancestors).reduce(
      (part: Box | null, clip) => part && intersect(part, clip.box),
      node.box,
    );
    if (!text || !box || node.descendants.some((inner) => inner.layer === node.layer && ownText(inner) === text))
      return [];
    const item = [node, ...node.ancestors].find(({ isItem }) => isItem) ?? node;
    const rows = labels.flatMap((label) => {
      const part = intersect(label.box, box);
      return part && part.height > label.box.height / 2 && part.width > Math.min(label.box.width, box.width) / 3
        ? { ...label, box: part }
        : [];
    });
    return [{ node, item: containsBox(grow(item.box, 2), node.box) ? item : node, text, box, rows }];
  });
  return { ...given, nodes, texts, beyond: inLayer.filter(({ box, extent }) => !box && extent && area(extent) > 0) };
}

/** What a person typed, or opened, is theirs and not the interface's. */
function ownText(node: Node): string | null {
  const isPageText = node.role === 'AXGroup' && typeof node.value === 'string' && isInPage(node);
  if (!(hasTrait(node, 'writesName') || isPageText)) return null;
  const isDocument = ({ role, native_role }: Node): boolean =>
    isTextInput({ role }) || /^document (text|spreadsheet|presentation)$/.test(native_role ?? '');
  if (node.ancestors.some(isDocument)) return null;
  return (isPageText ? String(node.value) : labelOf(node))?.trim() || null;
}

export function isInPage(node: Node): boolean {
  return node.ancestors.some(({ role, layer }) => role === 'AXWebArea' && layer === node.layer);
}

export function isInList(node: Node): boolean {
  return [node, ...node.ancestors].some((outer) => hasTrait(outer, 'list', 'listPart') && outer.layer === node.layer);
}

/** What OCR read in a box, as letters and digits alone. */
export function readIn({ lines }: Evidence, box: Box): string {
  return lettersOf(
    (lines ?? [])
      .filter(({ bounds }) => containsPoint(grow(box, 2), centre(bounds)))
      .map(({ text }) => text)
      .join(''),
  );
}

export function lettersOf(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/ß/g, 'b')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/[1i]/g, 'l')
    .replace(/0/g, 'o');
}

/** The default OCR pack reads Latin letters only. */
export function isReadable(text: string): boolean {
  return /^[a-z\d]{3,}$/.test(lettersOf(text));
}

export function nameOf(element: Placed, text: string | null = labelOf(element)): string {
  return mention({ thing: { role: element.role, name: text, box: element.extent! } });
}

/** A shortcut's label draws key caps, and not the text that it is named by. */
export function isMadeOfCaps({ role, children }: Node): boolean {
  return role === 'AXStaticText' && children.some((child) => child.role === 'AXGroup');
}
