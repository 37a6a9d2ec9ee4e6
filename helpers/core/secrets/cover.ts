import { createHash } from 'node:crypto';
import type { Box } from '../../base/geometry.ts';
import { boxOf, grow, intersect, subtract } from '../../base/geometry.ts';
import { drawingOf } from '../assert/drawn.ts';
import { popupsAbove } from '../compare/views.ts';
import { textsOf } from '../elements/text.ts';
import type { Line } from '../explain/readings.ts';
import type { Image, Rgba } from '../image/image.ts';
import { crop, fillBox } from '../image/image.ts';
import type { View } from '../view/view.ts';
import { placedIn } from '../view/view.ts';

const STRIPE_PX = 6;
const GREYS: Rgba[] = [
  [112, 112, 112, 255],
  [160, 160, 160, 255],
];
/** OCR's box is tight around the ink, and may miss the letter at either end. */
const LINE_MARGIN = 0.5;

/** A place that shows a secret, and the text there once that is blanked. */
export interface Cover {
  box: Box;
  layer: number;
  text: string;
}

/** Where a view draws a text that holds one of these markers. `lines` are those that the tree does not give. */
export function findCovers(view: View, markers: string[], lines: Line[]): Cover[] {
  const isMarked = (text: string): boolean => markers.some((marker) => text.includes(marker));
  const placed = placedIn(view);
  const ofTree = placed.flatMap((element): Cover[] => {
    const { box, layer = 0, role, away } = element;
    const text = textsOf(element).find(
      (own) => isMarked(own) && (own === element.value || drawingOf(element, own, placed, view) !== 'undrawn'),
    );
    const seen = box && intersect(box, view.layers![layer]!.bounds);
    return seen && text !== undefined && role !== 'AXWindow' && !away ? [{ box: seen, layer, text }] : [];
  });
  const ofPixels = lines.flatMap(({ text, bounds }): Cover[] => {
    const layer = view.layers!.findLastIndex((other) => intersect(other.bounds, bounds));
    return isMarked(text) ? [{ box: grow(bounds, Math.ceil(LINE_MARGIN * bounds.height)), layer, text }] : [];
  });
  return [...ofTree, ...ofPixels];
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
    const bits = createHash('sha256').update(text).digest();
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
