import { type Box, boxOf, grow, intersect } from '../../base/geometry.ts';
import { magnitude } from '../image/compare.ts';
import { type Image, pixelWords } from '../image/image.ts';
import { FAINT, mainColour, samplePixels, surroundingColour } from './looks.ts';

const CHANNEL_SHIFTS = [0, 8, 16];
/** How far the coverage of a smoothed edge may differ between the two inks, from 0 to 1. */
const COVERAGE_SLACK = 0.2;
const MIN_AGREEING_SHARE = 0.95;

/** The same words in other colours are nearer to each other than this. */
export const SAME_SHAPE = 0.25;

export interface InkSwap {
  /** Each image's colour furthest from the background. Thin strokes may never reach their true colour. */
  colours: [number, number];
  /** Whether the new ink has all but sunk into the background. */
  hasFaded: boolean;
}

/** The same shape in another colour on the same background. Smoothed text has no one colour that `colourSwap` could find. */
export function inkSwap(before: Image, after: Image, changed: Box): InkSwap | null {
  const box = intersect(grow(changed, 1), boxOf(before))!;
  const background = surroundingColour(before, box);
  if (background !== surroundingColour(after, box)) return null;
  const points = samplePixels(before, box);
  const [old, now] = [before, after].map((image) => inkOf(image, points, background));
  if (!old || !now || old.colour === now.colour) return null;
  const inked = points.map((_, index) => index).filter((index) => old.coverage[index] || now.coverage[index]);
  const agreeing = inked.filter((index) => Math.abs(old.coverage[index]! - now.coverage[index]!) <= COVERAGE_SLACK);
  if (agreeing.length < MIN_AGREEING_SHARE * inked.length) return null;
  return { colours: [old.colour, now.colour], hasFaded: now.contrast < FAINT && old.contrast >= FAINT };
}

/** How strongly each sampled point of a box is inked, from 0 to 1, whatever the colours. */
export function shapeIn(image: Image, box: Box): number[] {
  const points = samplePixels(image, box);
  return inkOf(image, points, mainColour(image, box))?.coverage ?? points.map(() => 0);
}

/** The share of their ink that two shapes of one size do not have in common. */
export function shapeDistance(a: number[], b: number[]): number {
  const apart = a.reduce((sum, ink, at) => sum + Math.abs(ink - b[at]!), 0);
  return apart / (a.reduce((sum, ink, at) => sum + Math.max(ink, b[at]!), 0) || 1);
}

function inkOf(
  image: Image,
  points: number[],
  background: number,
): { colour: number; contrast: number; coverage: number[] } | null {
  const words = pixelWords(image);
  const channel = (word: number, shift: number): number => (word >>> shift) & 255;
  // Summed over the channels, since subpixel smoothing covers each of them differently.
  const distanceOf = (word: number): number =>
    CHANNEL_SHIFTS.reduce((sum, shift) => sum + Math.abs(channel(word, shift) - channel(background, shift)), 0);
  const distances = points.map((point) => (words[point] === background ? 0 : distanceOf(words[point]!)));
  const furthest = distances.reduce((most, distance) => Math.max(most, distance));
  if (furthest === 0) return null;
  const colour = words[points[distances.indexOf(furthest)]!]!;
  return {
    colour,
    contrast: magnitude(colour, background),
    coverage: distances.map((distance) => distance / furthest),
  };
}
