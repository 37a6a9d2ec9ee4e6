import type { Box } from '../../base/geometry.ts';
import { grow, union } from '../../base/geometry.ts';
import type { Image } from '../image/image.ts';
import { glyphBoxes, type Ink, inkIn } from './ink.ts';
import { drawsNothing } from './unaccounted.ts';

/** Smoothing joins neighbouring letters only with ink fainter than this. */
const STROKE = 0.5;
/** The least width of a character, in heights of its row. */
const MIN_WIDTH = { narrow: 0.1, other: 0.55 };
const NARROW = /[^\p{L}\p{N}]|[1IJfijlrt]/u;
/** These can be drawn so that no row or column crosses them twice. */
const ONE_STROKE = /^([^\p{L}\p{N}]|[1IJLTlrt一])$/u;
/** A word whose letters all touch is longer than this, in heights. */
const MAX_ICON_ASPECT = 1.6;
/** A dash or a border is thinner than any word. */
const MIN_LETTER_PX = 5;

/** Whether a short mark has room for the text, and is not a plain shape such as an arrow or a dot. */
export function couldSpell(image: Image, mark: Box, text: string): boolean {
  if (isBar(image, mark)) return false;
  const glyphs = glyphBoxes(inkIn(image, mark), STROKE);
  return (
    glyphs.length > 0 && hasRoomFor(glyphs.reduce(union), text) && (ONE_STROKE.test(text) || !isPlainShape(image, mark))
  );
}

/** No row or column crosses it twice. */
function isPlainShape(image: Image, mark: Box): boolean {
  const ink = inkIn(image, mark);
  const rows = Array.from({ length: ink.height }, (_, y) => strokesAlong(ink, y * ink.width, 1, ink.width));
  const columns = Array.from({ length: ink.width }, (_, x) => strokesAlong(ink, x, ink.width, ink.height));
  return Math.max(...rows, ...columns) <= 1;
}

/** Whether a box holds too few shapes for the text, and none that could be several letters run together. */
export function holdsOnlyIcons(image: Image, box: Box, text: string): boolean {
  const shapes = glyphBoxes(inkIn(image, box), STROKE);
  // A word on its side is one tall shape.
  const isSingle = ({ x, y, width, height }: Box): boolean =>
    Math.min(width, height) < MIN_LETTER_PX ||
    Math.max(width, height) < MAX_ICON_ASPECT * Math.min(width, height) ||
    isPlainShape(image, grow({ x: box.x + x, y: box.y + y, width, height }, 1));
  const isTooFew = 2 * shapes.length <= text.replace(/\s/g, '').length && shapes.every(isSingle);
  return isTooFew || (text.length === 2 && !hasRoomFor(shapes.reduce(union), text));
}

/** Such as a scroll bar's thumb. Letters are not one colour all along their middle. */
function isBar(image: Image, { x, y, width, height }: Box): boolean {
  return (
    width > 3 * height &&
    drawsNothing(image, { x: x + height, y: y + (height >> 1), width: width - 2 * height, height: 1 })
  );
}

function hasRoomFor({ width, height }: Box, text: string): boolean {
  return (
    width + 1 >= height * [...text].reduce((sum, one) => sum + MIN_WIDTH[NARROW.test(one) ? 'narrow' : 'other'], 0)
  );
}

function strokesAlong({ cover }: Ink, start: number, step: number, length: number): number {
  const isInked = (at: number): boolean => at >= 0 && cover[start + at * step]! > STROKE;
  return Array.from({ length }, (_, at) => isInked(at) && !isInked(at - 1)).filter(Boolean).length;
}
