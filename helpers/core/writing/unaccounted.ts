import type { Layer, LiveElement } from '../../base/contracts/element.ts';
import type { Box } from '../../base/geometry.ts';
import { centre, containsPoint, grow, intersect, subtract } from '../../base/geometry.ts';
import type { Placed } from '../elements/placed.ts';
import { hasTrait, isControl, isTextInput } from '../elements/roles.ts';
import { textsOf } from '../elements/text.ts';
import { kinOf } from '../elements/tree.ts';
import type { Image } from '../image/image.ts';
import { crop } from '../image/image.ts';
import { findLabels } from './labels.ts';
import { contrast } from './marks.ts';

const SLACK_POINTS = 3;
/** A group's caption is drawn within this much of its top. */
const CAPTION_POINTS = 30;
const MAX_LETTER_POINTS = 72;
export const WORD_LETTERS = 3;
/** In letter heights: about that many letters, and the width of a narrow one. */
const WORD_WIDTH = 2.2;
const NARROW_LETTER = 0.25;
/** The share of the pixels around a word that may be edges. A photograph has many more. */
const MAX_BUSY_SURROUND = 0.25;
const VISIBLE_CONTRAST = 3;
/** An arrow and an icon, with their gaps. */
const LEAD_POINTS = 48;

/**
 * The rows of letters on a plain ground where no element of that layer has text. A row of fewer than `minLetters` is
 * left out, as it may be an icon.
 */
export function findUnaccounted(
  image: Image,
  view: { elements: (Placed & LiveElement)[]; layers: Layer[] | null; scale: number },
  minLetters: number = WORD_LETTERS,
): (Box & { layer: number })[] {
  const { scale, layers } = view;
  const elements = view.elements.filter(({ away }) => !away);
  const parents = new Set(elements.map(({ parent_id }) => parent_id));
  const accounted = elements.flatMap((element) => {
    // The icon of a control that gives no text is no letter.
    const isIconic = minLetters < WORD_LETTERS && isControl(element) && !isTextInput(element);
    const own = isIconic ? element.box : textBox(element, parents.has(element.id), scale);
    const box = own && withLead(own, element, elements, scale);
    return box ? { box: grow(box, Math.round(SLACK_POINTS * scale)), layer: element.layer ?? 0 } : [];
  });
  return findLabels(image).flatMap(({ box, letters, letterHeight }) => {
    const layer = Math.max(0, layers?.findLastIndex(({ bounds }) => containsPoint(bounds, centre(box))) ?? 0);
    const own = accounted.flatMap((part) => (part.layer === layer ? part.box : []));
    const isWriting =
      (letters >= 2 || minLetters < WORD_LETTERS) &&
      letterHeight <= MAX_LETTER_POINTS * scale &&
      box.height <= 2 * letterHeight &&
      widestGap(box, own) >= (minLetters < WORD_LETTERS ? NARROW_LETTER * minLetters : WORD_WIDTH) * letterHeight &&
      standsClear(image, box);
    return isWriting ? { ...box, layer } : [];
  });
}

export function drawsNothing(image: Image, box: Box): boolean {
  const { data, width } = crop(image, box);
  for (let at = 4; at < data.length; at += 4) {
    const neighbours = [(at / 4) % width > 0 ? at - 4 : at, at >= 4 * width ? at - 4 * width : at];
    if (neighbours.some((other) => contrast(data, at, other) >= VISIBLE_CONTRAST)) return false;
  }
  return true;
}

/** Where an element's own text may be drawn. A canvas with a name does not account for all that it paints. */
function textBox(element: Placed, hasChildren: boolean, scale: number): Box | null {
  const { box, role, placeholder } = element;
  if (!box || role === 'AXWindow') return null;
  if (role === 'AXSecureTextField' || hasTrait(element, 'mayDrawWords')) return box;
  if (textsOf(element).length === 0 && !placeholder) return null;
  if (isControl(element) || hasTrait(element, 'showsText') || typeof element.value === 'string') return box;
  const caption = Math.round(CAPTION_POINTS * scale);
  return hasChildren || box.height <= 2 * caption
    ? { ...box, height: Math.min(box.height, hasChildren ? caption : box.height) }
    : null;
}

/** A tree draws an arrow and an icon before a row's name, and they would pass for its first letters. */
function withLead(box: Box, element: Placed, elements: readonly Placed[], scale: number): Box {
  if (element.role !== 'AXCell') return box;
  const { parent, ancestors } = kinOf(element, elements);
  const followsIcon =
    parent?.role === 'AXCell' &&
    ancestors.some(({ role }) => role === 'AXOutline') &&
    kinOf(parent, elements).children.some((part) => part.id < element.id && textsOf(part).length === 0);
  const lead = followsIcon ? Math.round(LEAD_POINTS * scale) : 0;
  return { ...box, x: box.x - lead, width: box.width + lead };
}

/** The longest stretch of a row's middle line that no box covers. */
function widestGap(row: Box, boxes: Box[]): number {
  const line = { ...row, y: Math.floor(centre(row).y), height: 1 };
  const gaps = boxes
    .filter((box) => intersect(box, line))
    .reduce((left, box) => left.flatMap((part) => subtract(part, box)), [line]);
  return Math.max(0, ...gaps.map(({ width }) => width));
}

/** Whether the lines just above and below it are calm. */
function standsClear({ data, width, height }: Image, box: Box): boolean {
  return [box.y - 1, box.y + box.height].every((y) => {
    let busy = 0;
    for (let x = Math.max(1, box.x); y >= 0 && y < height && x < box.x + box.width; x++)
      if (contrast(data, (y * width + x) * 4, (y * width + x - 1) * 4) >= VISIBLE_CONTRAST) busy++;
    return busy <= MAX_BUSY_SURROUND * box.width;
  });
}
