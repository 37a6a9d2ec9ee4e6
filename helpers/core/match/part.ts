import type { DifferenceKind } from '../../base/contracts/match.ts';
import type { Box } from '../../base/geometry.ts';
import { area, centre, containsPoint, intersect } from '../../base/geometry.ts';
import type { Node } from '../elements/nodes.ts';
import type { Image } from '../image/image.ts';
import type { Rgb } from './colours.ts';

/** Something that a picture shows. Everything in this folder is measured in points, from the window's corner. */
export interface Part {
  /** An "area" is a flat colour that is no rectangle; a "mark" is an icon, a picture or writing that was not read. */
  kind: 'text' | 'box' | 'area' | 'rule' | 'mark';
  box: Box;
  /** A text's ink, or a shape's fill. */
  colour: Rgb;
  /** What it stands on. */
  ground: Rgb;
  /** The same part in the other picture. */
  twin?: Part;
  writing?: Writing;
  radius?: number;
  /** How far its outline stands out from its fill, from 0 to 255. */
  outline?: number;
  /** Mostly of its one colour. */
  isSolid?: boolean;
  /** One of the boxes that dividers make of a larger one. */
  isPiece?: boolean;
  /** An icon or a picture, whose content may differ. */
  isArtwork?: boolean;
  /** Places in a box or an area that have its colour. */
  spots?: [number, number][];
  /** The app's element that draws it. */
  node?: Node;
  /** It is in a list or a field, whose content may differ. */
  isSample?: boolean;
}

export interface Writing {
  text: string;
  isSure: boolean;
  /** What the app's tree says is written there, if that is near what was read. */
  told?: string;
  /** The share of its box that is inked. */
  density: number;
  /** It was read in several pieces, which the other picture breaks elsewhere. */
  isJoined?: boolean;
}

/** A window at one pixel a point. */
export interface Side {
  image: Image;
  parts: Part[];
}

export interface Difference {
  kind: DifferenceKind;
  summary: string;
  mock: Box | null;
  app: Box | null;
  node?: Node;
  /** How much it catches the eye, among those of its kind. */
  weight: number;
  /** What it moved along. */
  pushed?: Set<Part>;
}

export interface Judgement {
  differences: Difference[];
  notCompared: string[];
  /** How many texts and other parts were found on both sides. */
  paired: { texts: number; shapes: number };
  /** Why having no differences would prove too little. */
  lack?: string;
}

/** Anything higher is a pane or a card. */
export const MAX_CONTROL_HEIGHT = 64;

export const isText = ({ kind }: Part): boolean => kind === 'text';

export function holds(outer: Box, inner: Box): boolean {
  return area(outer) > area(inner) && containsPoint(outer, centre(inner)) && shareInside(inner, outer) > 0.8;
}

export function shareInside(inner: Box, outer: Box): number {
  const common = intersect(inner, outer);
  return common ? area(common) / area(inner) : 0;
}

/** What two boxes have in common, as a share of what they cover. */
export function overlapOf(a: Box, b: Box): number {
  const common = shareInside(a, b) * area(a);
  return common / (area(a) + area(b) - common);
}

/** Between their nearest edges; 0 if they touch. */
export function gapBetween(a: Box, b: Box): number {
  const across = Math.max(0, a.x - b.x - b.width, b.x - a.x - a.width);
  const down = Math.max(0, a.y - b.y - b.height, b.y - a.y - a.height);
  return Math.sqrt(across * across + down * down);
}

export function least<T>(items: readonly T[], costOf: (item: T) => number): T | undefined {
  let [best, lowest]: [T | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const cost = costOf(item);
    if (cost < lowest) [best, lowest] = [item, cost];
  }
  return best;
}

export function medianOf(values: number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Pairs the cheapest first. A cost of Infinity forbids a pair. */
export function pairCheapest<A, B>(left: A[], right: B[], costOf: (a: A, b: B) => number): [A, B][] {
  const offers: { a: A; b: B; cost: number }[] = [];
  for (const a of left)
    for (const b of right) {
      const cost = costOf(a, b);
      if (cost < Infinity) offers.push({ a, b, cost });
    }
  const taken = new Set<A | B>();
  return offers
    .sort((one, other) => one.cost - other.cost)
    .flatMap(({ a, b }): [A, B][] => (taken.has(a) || taken.has(b) ? [] : taken.add(a).add(b) && [[a, b]]));
}
