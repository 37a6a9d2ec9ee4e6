import { createHash } from 'node:crypto';
import type { Box } from '../../base/geometry.ts';
import { boxOf, centre, containsBox, containsPoint, grow, intersect, subtract } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';
import { roomForCaption } from '../assert/drawn.ts';
import { popupsAbove } from '../compare/views.ts';
import { isField } from '../elements/roles.ts';
import { textsOf } from '../elements/text.ts';
import type { Line } from '../explain/readings.ts';
import type { Image, Rgba } from '../image/image.ts';
import { crop, fillBox } from '../image/image.ts';
import type { Picture } from '../image/picture.ts';
import type { View } from '../view/view.ts';
import { placedIn } from '../view/view.ts';
import { INEXACT, lettersOf } from './secret.ts';

const STRIPE_PX = 6;
const GREYS: Rgba[] = [
  [112, 112, 112, 255],
  [160, 160, 160, 255],
];
/** OCR's box is tight around the ink, and may miss the letter at either end. */
const LINE_MARGIN = 0.5;
/** An element up to this high holds one line, and is covered whole. */
const MAX_LINE_POINTS = 48;

type PicturedView = View & { picture: Picture };

/** A place that shows a secret, and the text there once that is blanked. */
export interface Cover {
  box: Box;
  layer: number;
  text: string;
}

/** Where a view draws a text that holds one of these markers. `lines` are what OCR read, in `partsToRead` at least. */
export function findCovers(view: PicturedView, markers: string[], lines: Line[]): Cover[] {
  const ofTree = markedIn(view, markers).flatMap((cover) => {
    if (!isTall(cover, view)) return cover;
    // Stripes hide faults too, so a row that is read as another paragraph of the text is spared.
    const others = cover.text
      .split('\n')
      .flatMap((paragraph) => (isMarked(paragraph, markers) ? [] : folded(paragraph)));
    return rowsOfInk(view.picture.image, cover.box).flatMap((box) => {
      const read = lines
        .flatMap(({ text, bounds }) => (containsPoint(box, centre(bounds)) ? folded(text) : []))
        .join('');
      return read !== '' && others.some((other) => other.includes(read)) ? [] : { ...cover, box };
    });
  });
  const ofPixels = lines.flatMap(({ text, bounds }): Cover[] => {
    const layer = view.layers!.findLastIndex((other) => intersect(other.bounds, bounds));
    const isCovered = ofTree.some(({ box }) => containsBox(box, bounds));
    return isMarked(text, markers) && !isCovered
      ? [{ box: grow(bounds, Math.ceil(LINE_MARGIN * bounds.height)), layer, text }]
      : [];
  });
  return [...ofTree, ...ofPixels];
}

export function partsToRead(view: View, markers: string[]): Box[] {
  return markedIn(view, markers).flatMap((cover) => (isTall(cover, view) ? cover.box : []));
}

/** The elements that may draw a secret. In doubt, they do. */
function markedIn(view: View, markers: string[]): Cover[] {
  const placed = placedIn(view);
  return placed.flatMap((element): Cover[] => {
    const { id, box, layer = 0, role, away, value } = element;
    const text = textsOf(element).find((own) => isMarked(own, markers));
    const seen = box && intersect(box, view.layers![layer]!.bounds);
    if (!seen || text === undefined || away || role === 'AXWindow') return [];
    const cover = { box: seen, layer, text };
    if (isMarked(String(value), markers)) return [{ ...cover, text: String(value) }];
    if (isField(element) || role === 'AXImage') return [];
    // A large container can draw its name only above what it holds.
    if (!isTall(cover, view) || !placed.some((inner) => inner.parent_id === id && inner.box)) return [cover];
    const caption = roomForCaption({ ...element, box: seen }, placed, view.scale);
    return caption ? [{ ...cover, box: caption }] : [];
  });
}

function isMarked(text: string, markers: string[]): boolean {
  return markers.some((marker) => text.includes(marker));
}

function isTall({ box }: Cover, { scale }: View): boolean {
  return box.height > MAX_LINE_POINTS * scale;
}

/** The runs of rows that differ from the box's commonest row. */
function rowsOfInk(image: Image, box: Box): Box[] {
  const rows = Array.from({ length: box.height }, (_, y) =>
    digestOf(crop(image, { ...box, y: box.y + y, height: 1 }).data).toString('hex'),
  );
  const [ground] = groupBy(rows, (row) => row).reduce((most, group) => (group.length > most.length ? group : most));
  const runs: Box[] = [];
  for (const [y, row] of rows.entries()) {
    if (row === ground) continue;
    if (y > 0 && rows[y - 1] !== ground) runs.at(-1)!.height++;
    else runs.push({ ...box, y: box.y + y, height: 1 });
  }
  return runs;
}

function folded(text: string): string {
  return lettersOf(text)
    .codes.map((code) => String.fromCharCode(code))
    .join('');
}

function digestOf(data: string | Uint8Array): Buffer {
  return createHash('sha256').update(data).digest();
}

/** The parts of the covers that no popup lies over. */
export function inSight(covers: Cover[], view: View): Cover[] {
  return covers.flatMap((cover) =>
    popupsAbove(cover, view.layers!)
      .reduce((parts, popup) => parts.flatMap((part) => subtract(part, popup)), [cover.box])
      .map((box) => ({ ...cover, box })),
  );
}

/** The stripes spell a hash of the blanked text, so that other words around a secret are still a change. */
export function withCovers(image: Image, covers: Cover[]): Image {
  const covered = crop(image, boxOf(image));
  for (const { box, text } of covers) {
    const bits = digestOf(text.replaceAll(INEXACT, ''));
    for (let stripe = 0; stripe * STRIPE_PX < box.width; stripe++) {
      const x = stripe * STRIPE_PX;
      fillBox(
        covered,
        { ...box, x: box.x + x, width: Math.min(STRIPE_PX, box.width - x) },
        GREYS[bits[stripe % bits.length]! & 1]!,
      );
    }
  }
  return covered;
}
