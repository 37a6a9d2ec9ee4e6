import type { Box } from '../../base/geometry.ts';
import { area, centre, containsPoint, formatSize, scaleBox } from '../../base/geometry.ts';
import { namesInWords, quoted } from '../../base/words.ts';
import type { Placed } from '../elements/placed.ts';
import { hasRole, hasTrait, roleInWords } from '../elements/roles.ts';
import { scaleOf } from './film.ts';
import type { Happening } from './happenings.ts';

/** An element stands for what happened if it holds this share of it, and its size is within these multiples of that. */
const NAMING = { share: 0.8, smallest: 0.25, largest: 12 };
const WHOLE_WINDOW_SHARE = 0.6;
const VERBS: Record<string, string> = { blank: 'was blank', flash: 'flashed', animation: 'was animated' };

/** "120 ms" or "2.5 s". A frame is 16 ms, so no more digits would be true. */
export function durationInWords(ms: number): string {
  return ms < 995 ? `${Math.round(ms / 10) * 10} ms` : `${+(ms / 1000).toFixed(1)} s`;
}

export function happeningInWords(happening: Happening, elements: Placed[]): { summary: string; element?: Placed } {
  const element = holderOf(happening, elements);
  const named =
    element && (element.name ? `${roleInWords(element)} ${quoted(element.name)}` : `the ${roleInWords(element)}`);
  return { summary: sentenceOf(happening, named ?? placeInWords(happening)), element };
}

function sentenceOf(happening: Happening, subject: string): string {
  const { kind, atMs, endMs, pane, lines, jump } = happening;
  const time = durationInWords(endMs - atMs);
  const said = namesInWords(lines.map(({ text }) => quoted(text)));
  if (kind === 'text') return `${said || `text in ${subject}`} showed for ${time}`;
  if (kind === 'window') {
    const name = pane.kind === 'dialog' && pane.title ? `the dialog ${quoted(pane.title)}` : `a ${pane.kind}`;
    return `${name} showed for ${time}${said && `, with ${said}`}`;
  }
  if (!jump) return `${subject} ${VERBS[kind]} for ${time}`;
  const { dx, dy } = jump.offset;
  const ways = [
    dy && `${Math.abs(dy)} px ${dy > 0 ? 'down' : 'up'}`,
    dx && `${Math.abs(dx)} px ${dx > 0 ? 'right' : 'left'}`,
  ];
  const way = ways.filter(Boolean).join(' and ');
  return `${subject} jumped ${way}${jump.cameBack ? ` and back, for ${time}` : `, ${time} after it was drawn`}`;
}

function holderOf({ box, jump }: Happening, elements: Placed[]): Placed | undefined {
  const parts: Box[] = jump?.moved ?? [box];
  const holds = (outer: Box): boolean =>
    parts.filter((part) => containsPoint(outer, centre(part))).length >= NAMING.share * parts.length;
  return elements
    .filter(
      (element) =>
        element.box &&
        !hasRole(element, 'AXWindow', 'AXWebArea') &&
        (element.name || hasTrait(element, 'list', 'animated', 'editable')) &&
        area(element.box) <= NAMING.largest * area(box) &&
        NAMING.smallest * area(box) <= area(element.box) &&
        holds(element.box),
    )
    .sort((a, b) => area(a.box!) - area(b.box!))[0];
}

function placeInWords({ box, pane, jump }: Happening): string {
  const own = pane.kind === 'window' ? '' : ` of the ${pane.kind}`;
  if (jump) return `the content${own}`;
  if (area(box) >= WHOLE_WINDOW_SHARE * area(pane.sheet)) return `the ${pane.kind}`;
  const { x, y, width, height } = scaleBox(box, 1 / scaleOf(pane));
  const size = formatSize({ width: Math.round(width), height: Math.round(height) });
  return `the ${size} px area at ${Math.round(x)},${Math.round(y)}${own}`;
}
