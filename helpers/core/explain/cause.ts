import type { Layer } from '../../base/contracts/element.ts';
import type { Box, Point, Size } from '../../base/geometry.ts';
import { contentOf, labelOf, type Node } from '../elements/nodes.ts';

/** An element, as far as a sentence needs it. */
export interface Thing {
  role: string | null;
  name: string | null;
  box: Box;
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
  | { type: 'restyled'; thing: Thing }
  | { type: 'look'; thing: Thing; part: Part; colours?: Colours; hasFaded?: boolean }
  // From the pixels alone.
  | { type: 'areaLook'; box: Box; places: number; colours?: Colours; hasFaded?: boolean }
  | { type: 'areaMoved'; at: Point; offset: Offset }
  | { type: 'faint'; places: number; levels: number }
  | { type: 'lineEdited'; before: string; after: string }
  | { type: 'linePresence'; text: string; kind: Presence }
  // Of whole windows and popups.
  | { type: 'window'; title: string; kind: Presence }
  | { type: 'popup'; texts: string[]; at: Point; kind: Presence }
  | { type: 'afterwards'; texts: string[] }
  | { type: 'title'; before: string; after: string }
  | { type: 'layerResized'; layer: Layer; after: Size }
  | { type: 'viewResized'; before: Size; after: Size }
  // All over the window.
  | { type: 'theme'; colours: Colours; isPartial: boolean; isFaint: boolean }
  | { type: 'language'; examples: Rewording[]; isRead: boolean }
  | { type: 'font' | 'style' | 'lettering' };

/** A cause, with the changed pixels that it accounts for. */
export interface Explanation {
  cause: Cause;
  bounds: Box;
  pixels: number;
}

export function thingOf(node: Node): Thing {
  const inner = node.isItem ? null : node.descendants.map(labelOf).find(Boolean);
  return { role: node.role, name: labelOf(node) ?? (contentOf(node).name || inner || null), box: node.box };
}

export function groupOf(nodes: Node[]): { thing: Thing; others: number } {
  return { thing: thingOf(nodes[0]!), others: nodes.length - 1 };
}
