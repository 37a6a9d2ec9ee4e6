import type { Element, Layer, LiveLayer } from '../../base/contracts/element.ts';
import type { Alignment } from '../../base/contracts/verify.ts';
import type { Box, Size } from '../../base/geometry.ts';
import { area, boxOf, intersect, sameBox, sameSize, sizeOf, subtract, translate, union } from '../../base/geometry.ts';
import type { Placed } from '../elements/placed.ts';
import { countMasked } from '../image/compare.ts';
import type { Image } from '../image/image.ts';
import { createImage, crop, paste } from '../image/image.ts';

type Gap = NonNullable<Alignment['baseline']['gap']>;

const NOTHING: Size = { width: 0, height: 0 };

/** A picture of a window with its dialogs and popups, all in the picture's pixels. */
export interface View {
  size: Size;
  layers: LiveLayer[];
  /** Null unless the app exposed something beyond its frame. */
  elements: Placed[] | null;
}

/** Two views on one grid, with their windows' corners at the same place. */
export interface AlignedViews {
  before: View;
  after: View;
  alignment: Alignment;
}

type Which = 'baseline' | 'current';

export function alignViews(baseline: View, current: View): AlignedViews {
  const gaps = columnGaps(baseline, current);
  const [old, now] = [baseline, current].map(({ size, layers: [window] }, side) =>
    translate(boxOf({ ...size, width: size.width + (gaps[side]?.width ?? 0) }), -window!.bounds.x, -window!.bounds.y),
  ) as [Box, Box];
  const grid = union(old, now);
  const cornerOf = ({ x, y }: Box, gap?: Gap): Alignment[Which] => ({
    x: x - grid.x,
    y: y - grid.y,
    ...(gap && { gap }),
  });
  const alignment = { size: sizeOf(grid), baseline: cornerOf(old, gaps[0]), current: cornerOf(now, gaps[1]) };
  return {
    before: viewOnGrid(baseline, alignment, 'baseline'),
    after: viewOnGrid(current, alignment, 'current'),
    alignment,
  };
}

/** Dialogs stand to the right of the window, so a wider window or popup pushes them along in the picture alone. */
function columnGaps(...views: [View, View]): (Gap | undefined)[] {
  const starts = views.map(({ layers }) => {
    const dialog = layers.find(({ kind }) => kind === 'dialog');
    return dialog ? dialog.bounds.x - layers[0]!.bounds.x : NaN;
  });
  return views.map(({ layers }, side) => {
    const width = starts[1 - side]! - starts[side]!;
    if (!(width > 0)) return undefined;
    const column = layers[0]!.bounds.x + starts[side]!;
    const ends = layers.map(({ bounds }) => bounds.x + bounds.width).filter((end) => end < column);
    return ends.length > 0 ? { x: Math.max(...ends), width } : undefined;
  });
}

/** Where a box of one side's own picture lies on the grid. */
export function boxOnGrid(box: Box, alignment: Alignment, side: Which): Box {
  const { x, y, gap } = alignment[side];
  return translate(box, x + (gap && box.x >= gap.x ? gap.width : 0), y);
}

export function imageOnGrid(image: Image, alignment: Alignment, side: Which): Image {
  if (sameSize(image, alignment.size)) return image;
  const result = createImage(alignment.size);
  const cut = alignment[side].gap?.x ?? image.width;
  const left = { ...boxOf(image), width: cut };
  for (const part of [left, ...subtract(boxOf(image), left)])
    paste(result, crop(image, part), boxOnGrid(part, alignment, side));
  return result;
}

export function framed(image: Image, frame: Box): Image {
  return sameBox(frame, boxOf(image)) ? image : crop(image, frame);
}

function viewOnGrid(view: View, alignment: Alignment, side: Which): View {
  if (sameSize(view.size, alignment.size)) return view;
  const layers = view.layers.map((layer) => ({ ...layer, bounds: boxOnGrid(layer.bounds, alignment, side) }));
  const place = (element: Placed): Placed => {
    const index = layers[element.layer ?? 0] ? (element.layer ?? 0) : 0;
    const [from, to] = [view.layers[index]!.bounds, layers[index]!.bounds];
    const move = (box: Box | null): Box | null => box && translate(box, to.x - from.x, to.y - from.y);
    const box = move(element.box);
    return { ...element, box: box && intersect(box, boxOf(alignment.size)), extent: move(element.extent) };
  };
  return { size: alignment.size, layers, elements: view.elements?.map(place) ?? null };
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
  return shown.length === 2 && sameSize(shown[0]!, shown[1]!) ? 0 : area(size) - countMasked(shown, size);
}
