import type { Change } from '../../base/contracts/comparison.ts';
import type { Box, Size } from '../../base/geometry.ts';
import { countOf, quoted } from '../../base/words.ts';
import { contentOf, labelOf, type Node } from '../elements/nodes.ts';
import { roleInWords } from '../elements/roles.ts';

const CONTEXT_CHARACTERS = 20;

export interface Offset {
  dx: number;
  dy: number;
}

export function identify(node: Node): NonNullable<Change['element']> {
  const inner = node.descendants.map(labelOf).find(Boolean);
  return { role: node.role, name: labelOf(node) ?? (contentOf(node).name || (node.isItem ? null : (inner ?? null))) };
}

/** `button "Send"`, or `the slider at 10,20` for an element with no name. */
export function mention(node: Node): string {
  const { name } = identify(node);
  return name
    ? `${roleInWords(node)} ${quoted(withoutMarkup(name))}`
    : `the ${roleInWords(node)} at ${node.box.x},${node.box.y}`;
}

/** Qt names a button after its tooltip, which may be rich text. */
function withoutMarkup(name: string): string {
  return /^<(p|html|qt)\b/.test(name)
    ? name
        .replace(/<[^<>]*>/g, ' ')
        .replace(/\s+/g, ' ')
        .trim()
    : name;
}

export function mentionGroup([first, ...rest]: Node[]): string {
  return rest.length === 0 ? mention(first!) : `${mention(first!)} and ${countOf(rest.length, 'other element')}`;
}

export function mentionArea(box: Box): string {
  return `the ${box.width}x${box.height} px area at ${box.x},${box.y}`;
}

/** Quotes two texts so that their first difference is in view, however long they are. */
export function quotePair(before: string, after: string): [string, string] {
  const [old, now] = [[...before], [...after]];
  const difference = old.findIndex((character, index) => character !== now[index]);
  const start = (difference < 0 ? old.length : difference) - CONTEXT_CHARACTERS;
  const quote = (text: string[]): string =>
    quoted(start > CONTEXT_CHARACTERS ? `…${text.slice(start).join('')}` : text.join(''));
  return [quote(old), quote(now)];
}

export function describeOffset({ dx, dy }: Offset): string {
  return describeAmounts([dx, 'right', 'left'], [dy, 'down', 'up']);
}

export function describeGrowth(before: Size, after: Size): string {
  return describeAmounts(
    [after.width - before.width, 'wider', 'narrower'],
    [after.height - before.height, 'taller', 'shorter'],
  );
}

export function hexColour(word: number): string {
  const channels = [0, 8, 16, 24].map((shift) => ((word >>> shift) & 255).toString(16).padStart(2, '0'));
  return `#${channels.join('').replace(/ff$/, '')}`;
}

function describeAmounts(...amounts: [number, string, string][]): string {
  return amounts
    .flatMap(([px, more, less]) => (px === 0 ? [] : `${Math.abs(px)} px ${px > 0 ? more : less}`))
    .join(' and ');
}
