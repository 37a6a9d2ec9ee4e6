import { type Box, boxOf, containsPoint, grow, subtract, union } from '../../base/geometry.ts';
import type { ChangeMap } from '../image/compare.ts';
import { type Image, pixelWords } from '../image/image.ts';
import type { Presence } from './cause.ts';
import { SAME_SHAPE, shapeDistance, shapeIn } from './ink.ts';
import { commonest, FAINT, inkBox, sample } from './looks.ts';

/** How much of the contrast a scrim leaves. Less hides the window, and more is a tint. */
const KEPT_CONTRAST = { min: 0.15, max: 0.88 } as const;
/** A scrim and the smoothing of text round differently by up to this many levels. */
const SLACK = 6;
/** A drawer may leave only a strip of the window in sight. */
const MIN_DIMMED_SHARE = 0.12;
const MAX_DIMMED_SHARE_OF_PANEL = 0.3;
const SHADOW_PX = 16;
const MAX_STRAY_SHARE = 0.02;

export interface Dimming {
  /** Whether the scrim came or went. */
  kind: Presence;
  /** What lies over it undimmed, if anything does. */
  panel: Box | null;
}

/** A see-through scrim takes every colour under it the same share of the way to its own. A theme does not. */
export function findDimming(before: Image, after: Image, map: ChangeMap, window: Box): Dimming | null {
  const all = sample(window, (x, y) => [x, y] as const);
  // A scrim may spare a header bar.
  const points = all.filter(([, y]) => map.rows[y]);
  const keptShapes = (box: Box): boolean | undefined =>
    inkBox(before, box) || inkBox(after, box)
      ? shapeDistance(shapeIn(before, box), shapeIn(after, box)) <= SAME_SHAPE
      : undefined;
  for (const [kind, clear, dim] of [
    ['added', before, after],
    ['removed', after, before],
  ] as const) {
    const [from, to] = [clear, dim].map((image) => {
      const words = pixelWords(image);
      return points.map(([x, y]) => brightness(words[y * image.width + x]!));
    }) as [number[], number[]];
    const dims = scrimOf(from, to);
    if (!dims) continue;
    const isDimmed = points.map((_, at) => Math.abs(dims(from[at]!) - to[at]!) <= SLACK);
    const others = points.filter((_, at) => !isDimmed[at]);
    if (others.length <= MAX_STRAY_SHARE * points.length) return { kind, panel: null };
    const panel = others.map(([x, y]) => ({ ...boxOf({ width: 1, height: 1 }), x, y })).reduce(union);
    const inside = points.filter(([x, y]) => containsPoint(panel, { x, y })).length;
    const around = subtract(window, grow(panel, SHADOW_PX));
    const isPanel =
      points.length - inside >= MIN_DIMMED_SHARE * all.length &&
      inside - others.length <= MAX_DIMMED_SHARE_OF_PANEL * inside &&
      around.some(keptShapes) &&
      keptShapes(panel) !== true;
    if (isPanel) return { kind, panel };
  }
  return null;
}

/** The line through the commonest change of brightness, and the commonest of another brightness that fits a scrim. */
function scrimOf(from: number[], to: number[]): ((level: number) => number) | null {
  const swaps = from.map((level, at) => [level, to[at]!] as const);
  const likeliest = (among: (readonly [number, number])[]): number[] | undefined =>
    commonest(among.map(String))?.value.split(',').map(Number);
  const darkened = swaps.filter(([was, is]) => was - is >= SLACK && is <= KEPT_CONTRAST.max * was);
  if (darkened.length < MIN_DIMMED_SHARE * swaps.length) return null;
  const [was, is] = likeliest(darkened) as [number, number];
  const slopeTo = ([other, dimmed]: readonly number[]): number => (is - dimmed!) / (was - other!);
  const fits = (slope: number): boolean => slope >= KEPT_CONTRAST.min && slope <= KEPT_CONTRAST.max;
  const second = likeliest(
    swaps.filter((swap) => Math.abs(swap[0] - was) >= FAINT && swap[1] <= swap[0] + FAINT && fits(slopeTo(swap))),
  );
  return second ? (level) => is + slopeTo(second) * (level - was) : null;
}

function brightness(word: number): number {
  return Math.round(((word & 255) + ((word >>> 8) & 255) + ((word >>> 16) & 255)) / 3);
}
