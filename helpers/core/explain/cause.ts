import type { Layer } from '../../base/contracts/element.ts';
import type { Box, Point, Size } from '../../base/geometry.ts';
import { byPlace, contentOf, labelOf, type Node, sharesRow } from '../elements/nodes.ts';
import { isControl } from '../elements/roles.ts';

/** A value and its label share a parent, or each has one wrapper of its own. */
export const KIN_LEVELS = 2;
/** A control that is taller than this many of a label is only level with it by chance. */
const MAX_LINES = 3;

/** An element, as far as a sentence needs it. */
export interface Thing {
  role: string | null;
  name: string | null;
  box: Box;
  /** For a control with no name: the label before it. */
  beside?: string;
}

export interface Offset {
  dx: number;
  dy: number;
}

export type Presence = 'added' | 'removed';
export type State = 'enabled' | 'checked' | 'selected' | 'focused';
/** As pixel words. */
export type Colours = readonly [before: number, after: number];
export type Rewording = [before: string, after: string];
export type Part = 'whole' | 'border' | 'icon' | 'text' | 'some';

/** Why two views differ. `others` counts the elements that did as `thing` did. Only sentences.ts puts it into words. */
export type Cause =
  | { type: 'text'; thing: Thing; before: string; after: string; isUndrawn: boolean; caption?: string }
  | { type: 'value'; thing: Thing; before: number; after: number }
  | { type: 'state'; thing: Thing; others: number; state: State; isOn: boolean; insteadOf?: Thing }
  | { type: 'presence'; thing: Thing; others: number; kind: Presence }
  | { type: 'moved'; thing: Thing; others: number; offset: Offset }
  | { type: 'resized'; thing: Thing; others: number; before: Size; after: Size }
  | { type: 'scrolled'; thing: Thing; way: 'up' | 'down' | 'left' | 'right' }
  | { type: 'zoomed'; thing: Thing; isLarger: boolean }
  | { type: 'swapped'; thing: Thing; second: string }
  | { type: 'reordered'; thing: Thing; first: string; second: string }
  | { type: 'refilled'; thing: Thing; before: string[]; after: string[] }
  | { type: 'page'; title?: string; texts: string[]; insteadOf?: Thing }
  | { type: 'restyled'; thing: Thing }
  | { type: 'look'; thing: Thing; others?: number; part: Part; colours?: Colours; hasFaded?: boolean }
  // From the pixels alone.
  | { type: 'areaLook'; box: Box; places: number; colours?: Colours; hasFaded?: boolean }
  | { type: 'areaMoved'; at: Point; offset: Offset; isHighlight: boolean }
  | { type: 'faint'; places: number; levels: number }
  | { type: 'lineEdited'; before: string; after: string }
  | { type: 'linePresence'; text: string; kind: Presence }
  // Of whole windows and popups.
  | { type: 'window'; title: string; kind: Presence }
  | { type: 'popup'; texts: string[]; at: Point; kind: Presence }
  | { type: 'afterwards'; texts: string[] }
  | { type: 'title'; before: string; after: string; isDialog?: boolean }
  | { type: 'layerResized'; layer: Layer; after: Size }
  | { type: 'viewResized'; before: Size; after: Size }
  // All over the window.
  | { type: 'covered'; kind: Presence; texts: string[] }
  | { type: 'dimmed'; kind: Presence }
  | { type: 'theme'; colours: Colours; isPartial: boolean; isFaint: boolean }
  | { type: 'language'; examples: Rewording[]; isRead: boolean }
  | { type: 'font' | 'style' | 'lettering' };

/** A cause, with the changed pixels that it accounts for. */
export interface Explanation {
  cause: Cause;
  bounds: Box;
  pixels: number;
  /** Nobody would see it beside another change. */
  isFaint?: boolean;
  /** Nobody would see it at all. */
  isUnseen?: boolean;
}

export function thingOf(node: Node): Thing {
  const inner = node.isItem ? null : node.descendants.map(labelOf).find(Boolean);
  const name = labelOf(node) ?? (contentOf(node).name || inner || null);
  return { role: node.role, name, box: node.box, beside: name === null ? labelBefore(node) : undefined };
}

/** The words of some elements, top to bottom and each once. */
export function wordsOf(nodes: Node[]): string[] {
  return [...new Set(nodes.toSorted(byPlace).flatMap((node) => thingOf(node).name ?? []))];
}

function labelBefore(node: Node): string | undefined {
  if (!isControl(node)) return undefined;
  const middle = { ...node.box, y: node.box.y + node.box.height / 2, height: 1 };
  const [nearest] = (node.ancestors.slice(0, KIN_LEVELS).at(-1)?.descendants ?? [])
    .filter(({ isItem, box }) => isItem && sharesRow(box, middle) && box.x + box.width <= node.box.x)
    .sort((a, b) => b.box.x - a.box.x);
  const isLabel = nearest?.role === 'AXStaticText' && nearest.box.height * MAX_LINES >= node.box.height;
  return (isLabel && labelOf(nearest)?.replace(/\s*:\s*$/, '')) || undefined;
}

export function groupOf(nodes: Node[]): { thing: Thing; others: number } {
  return { thing: thingOf(nodes[0]!), others: nodes.length - 1 };
}
