import type { Element, Layer } from '../../base/contracts/element.ts';
import type { Alignment } from '../../base/contracts/verify.ts';
import type { Box, Point, Size } from '../../base/geometry.ts';
import { area, boxOf, intersect, sameBox, sizeOf, translate, union } from '../../base/geometry.ts';
import type { Placed } from '../elements/placed.ts';
import { countMasked } from '../image/compare.ts';
import type { Image } from '../image/image.ts';
import { crop } from '../image/image.ts';

const NOTHING: Size = { width: 0, height: 0 };

/** A picture of a window with its dialogs and popups, all in the picture's pixels. */
export interface View {
  size: Size;
  layers: Layer[];
  /** Null unless the app exposed something beyond its frame. */
  elements: Placed[] | null;
}

/** Two views on one grid, with their windows' corners at the same place. */
export interface AlignedViews {
  before: View;
  after: View;
  alignment: Alignment;
}

export function alignViews(baseline: View, current: View): AlignedViews {
  const [old, now] = [baseline, current].map(({ size, layers: [window] }) =>
    translate(boxOf(size), -window!.bounds.x, -window!.bounds.y),
  ) as [Box, Box];
  const grid = union(old, now);
  const cornerOf = ({ x, y }: Box): Point => ({ x: x - grid.x, y: y - grid.y });
  const alignment = { size: sizeOf(grid), baseline: cornerOf(old), current: cornerOf(now) };
  return {
    before: reframe(baseline, frameOf(alignment, 'baseline')),
    after: reframe(current, frameOf(alignment, 'current')),
    alignment,
  };
}

/** The grid, in the pixels of one side's own picture. */
export function frameOf(alignment: Alignment, side: 'baseline' | 'current'): Box {
  return translate(boxOf(alignment.size), 0 - alignment[side].x, 0 - alignment[side].y);
}

/** The view as seen through a frame, which may reach past its picture. */
export function reframe(view: View, frame: Box): View {
  if (sameBox(frame, boxOf(view.size))) return view;
  const move = (box: Box): Box => translate(box, -frame.x, -frame.y);
  const place = (element: Placed): Placed => {
    const box = element.box && intersect(element.box, frame);
    return { ...element, box: box && move(box), extent: element.extent && move(element.extent) };
  };
  return {
    size: sizeOf(frame),
    layers: view.layers.map((layer) => ({ ...layer, bounds: move(layer.bounds) })),
    elements: view.elements?.map(place) ?? null,
  };
}

export function framed(image: Image, frame: Box): Image {
  return sameBox(frame, boxOf(image)) ? image : crop(image, frame);
}

/** For each layer of the baseline, the index of the same one now, or -1. A dialog goes by its title and a popup by its place. */
export function pairLayers(before: Layer[], after: Layer[]): number[] {
  const pairs: number[] = [];
  const isSame = (old: Layer, now: Layer): boolean =>
    old.kind === now.kind &&
    (old.kind === 'window' ||
      (old.kind === 'dialog'
        ? old.title.normalize() === now.title.normalize()
        : area(intersect(old.bounds, now.bounds) ?? NOTHING) > Math.min(area(old.bounds), area(now.bounds)) / 2));
  for (const old of before) pairs.push(after.findIndex((now, index) => !pairs.includes(index) && isSame(old, now)));
  return pairs;
}

export function hasSameLayers(before: Layer[], after: Layer[]): boolean {
  return before.length === after.length && !pairLayers(before, after).includes(-1);
}

/** The popups that lie over this element's layer. */
export function popupsAbove({ layer = 0 }: Pick<Element, 'layer'>, layers: Layer[]): Box[] {
  return layers.slice(layer + 1).flatMap(({ kind, bounds }) => (kind === 'popup' ? bounds : []));
}

/** The pixels between the layers, which show nothing and so must not dilute a tolerance. */
export function countBlank({ before, after, alignment: { size } }: AlignedViews): number {
  const shown = [...before.layers, ...after.layers].flatMap(({ bounds }) => intersect(bounds, boxOf(size)) ?? []);
  return shown.length === 2 ? 0 : area(size) - countMasked(shown, size);
}
