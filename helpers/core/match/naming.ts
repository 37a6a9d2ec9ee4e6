import type { Box, Size } from '../../base/geometry.ts';
import { area, grow } from '../../base/geometry.ts';
import { likeness, quoted } from '../../base/words.ts';
import { contentOf, type Node, sharesRow } from '../elements/nodes.ts';
import { hasRole, hasTrait, isControl, isField, roleInWords } from '../elements/roles.ts';
import { textsOf } from '../elements/text.ts';
import { gapBetween, holds, isText, least, overlapOf, type Part, type Side, shareInside } from './part.ts';
import { ICON_LETTERS, keyOf, wordsOf } from './texts.ts';

/** A tree's text this near what OCR read is what is written. */
const SAME_READING = 0.6;
const BESIDE_POINTS = 400;
const AT_EDGE_POINTS = 12;
const MAX_PADDING_POINTS = 80;

/** Gives the app's parts their elements. The tree only names and spells what the picture shows. */
export function attachNodes({ parts }: Side, nodes: Node[]): void {
  const lines = new Map(nodes.map((node) => [node, linesOf(node)]));
  for (const part of parts) {
    const around = nodes.filter(({ box }) => shareInside(part.box, grow(box, 2)) > 0.7);
    const smallest = (found: Node[]): Node | undefined => least(found, ({ box }) => area(box));
    const misfit = (node: Node): number => 1 - overlapOf(node.box, part.box) - (isControl(node) ? 0.1 : 0);
    if (part.kind === 'text' || part.kind === 'mark') part.node = smallest(around.filter(({ isItem }) => isItem));
    else part.node = least(nodes, (node) => (misfit(node) < 0.4 ? misfit(node) : Infinity));
    part.node = around.find((node) => hasRole(node, 'AXScrollBar')) ?? part.node;
    if (!part.writing) continue;
    const read = keyOf(part.writing.text);
    // A longer text is wrapped or cut, and the line shows only some of it.
    const fitting = around
      .flatMap((node) => lines.get(node)!)
      .filter(({ key }) => Math.abs(key.length - read.length) <= 1);
    const told = least(fitting, ({ key }) => -likeness(key, read));
    if (told?.words && likeness(told.key, read) >= SAME_READING)
      Object.assign(part.writing, { told: told.words.trim(), isSure: true });
    // A switch or an icon, read as letters.
    else if (read.length <= ICON_LETTERS && part.node && isControl(part.node) && !isField(part.node))
      Object.assign(part, { kind: 'mark', writing: undefined });
  }
  // Some toolkits give only the box of a button's content.
  for (const part of parts.filter(({ kind, node }) => kind === 'box' && !(node && isControl(node)))) {
    const inner = nodes.filter((node) => node.isItem && shareInside(node.box, part.box) > 0.7);
    if (
      inner.length === 1 &&
      isControl(inner[0]!) &&
      part.box.height <= 2.5 * inner[0]!.box.height &&
      part.box.width <= inner[0]!.box.width + MAX_PADDING_POINTS
    )
      part.node = inner[0];
  }
}

function linesOf(node: Node): { words: string; key: string }[] {
  return [...textsOf(node), node.placeholder ?? '']
    .flatMap((text) => text.split('\n'))
    .map((words) => ({ words, key: keyOf(words) }));
}

export function nameOfNode(node: Node): string {
  const { name } = contentOf(node);
  return name ? `${roleInWords(node)} ${quoted(name)}` : `the ${roleInWords(node)}`;
}

/** What a person would call a part of that side. */
export function nameOf(part: Part, side: Side): string {
  const { node, box, kind } = part;
  const name = node ? contentOf(node).name : '';
  if (isText(part)) {
    const isOwn = node && hasTrait(node, 'pressable') && keyOf(name) === keyOf(wordsOf(part));
    return isOwn ? nameOfNode(node) : quoted(wordsOf(part));
  }
  const isTrimming = node && kind === 'mark' && isField(node) && area(box) < area(node.box) / 4;
  if (node && name && !isTrimming && (isControl(node) || node.role === 'AXImage')) return nameOfNode(node);
  const place = kind === 'box' || kind === 'area' ? placeName(box, side.image) : undefined;
  if (place) return place;
  const isKnown = node && !isTrimming && (isControl(node) || hasTrait(node, 'list'));
  const noun = isKnown ? roleInWords(node) : kind === 'rule' ? 'line' : kind === 'mark' ? markNoun(box) : 'box';
  const texts = side.parts.filter(isText);
  const inside = least(texts, (text) => (holds(box, text.box) ? text.box.y + text.box.x / 100 : Infinity));
  if (inside) return `the ${noun} with ${quoted(wordsOf(inside))}`;
  const near = least(texts, (text) => gapBetween(box, text.box) / (sharesRow(box, text.box) ? 8 : 1));
  if (!near || gapBetween(box, near.box) > BESIDE_POINTS)
    return `the ${noun} at ${Math.round(box.x)},${Math.round(box.y)}`;
  const where = sharesRow(box, near.box) ? 'beside' : near.box.y < box.y ? 'below' : 'above';
  return `the ${noun} ${where} ${quoted(wordsOf(near))}`;
}

function markNoun({ width, height }: Box): string {
  return Math.max(width, height) <= 32 ? 'icon' : Math.min(width, height) >= 48 ? 'picture' : 'shape';
}

function placeName(box: Box, window: Size): string | undefined {
  const [left, top] = [box.x, box.y].map((gap) => gap <= AT_EDGE_POINTS);
  const right = window.width - box.x - box.width <= AT_EDGE_POINTS;
  const bottom = window.height - box.y - box.height <= AT_EDGE_POINTS;
  if (area(box) > area(window) / 2 && (left || right)) return 'the background';
  if (left !== right && box.height > window.height / 2 && box.width < window.width * 0.45)
    return left ? 'the sidebar' : 'the sidebar on the right';
  if (left && right && top !== bottom && box.height < window.height / 3)
    return `the bar at the ${top ? 'top' : 'bottom'}`;
  return undefined;
}
