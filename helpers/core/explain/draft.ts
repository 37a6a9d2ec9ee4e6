import type { Box, Size } from '../../base/geometry.ts';
import type { Placed } from '../elements/placed.ts';
import type { Image } from '../image/image.ts';
import type { Cause, Offset } from './cause.ts';

export interface Side {
  image: Image;
  elements: readonly Placed[];
}

/** What comes first in the list. Causes go before the effects they tend to have. */
export const RANK = {
  wholeWindow: 0,
  choice: 1,
  addedOrRemoved: 2,
  reordered: 2,
  text: 3,
  state: 4,
  restyled: 5,
  resized: 6,
  swapped: 7,
  scrolled: 7,
  moved: 8,
  squeezed: 9,
  appearance: 10,
  nudged: 11,
  focus: 12,
  faint: 13,
} as const;

/** A change before it has its pixels. One that turns out to have none is dropped. */
export interface Draft {
  cause: Cause;
  rank: number;
  /** Where it happened; it takes the changed pixels here. */
  areas: Box[];
  /** Where it had knock-on effects; it takes what is left here once every draft has had its own. */
  wake?: Box[];
  /** Orders drafts of one rank, highest first; their pixel counts decide otherwise. */
  weight?: number;
  /** How much its element grew, which bounds how far it can have squeezed others. */
  growth?: Size;
  /** It is more than an effect of a new font or language. */
  standsOut?: boolean;
  /** Where a window grew or shrank. It stands even with no pixels, and takes those here that are no move or text. */
  strips?: Box[];
  pixels?: number;
  /** Around the pixels it has taken. */
  claimed?: Box;
}

/** A move this short is seldom seen, so it comes after whatever looks different. */
const NUDGE_PX = 2;

export function rankOfMove({ dx, dy }: Offset): number {
  return Math.max(Math.abs(dx), Math.abs(dy)) <= NUDGE_PX ? RANK.nudged : RANK.moved;
}

export function withPixels(drafts: Draft[]): Draft[] {
  return drafts.filter((draft) => draft.pixels || draft.strips).sort(byImportance);
}

export function byImportance(a: Draft, b: Draft): number {
  return a.rank - b.rank || (b.weight ?? 0) - (a.weight ?? 0) || (b.pixels ?? 0) - (a.pixels ?? 0);
}
