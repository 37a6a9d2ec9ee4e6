import { type Box, boxOf, intersect, sameSize, subtract, translate } from '../../base/geometry.ts';
import type { View } from '../compare/views.ts';
import { hasSameLayers, pairLayers } from '../compare/views.ts';
import { createImage, crop, type Image, paste } from '../image/image.ts';

/** A dialog's place in the earlier picture, and in the later one. */
export interface Push {
  layer: number;
  from: Box;
  to: Box;
}

/** Dialogs stand in a column, so a new one or a tall popup pushes the others along it. On the screen they stay put. */
export function pushedDialogs(before: View, after: View): Push[] {
  const pairs = pairLayers(before.layers, after.layers);
  const hasPusher =
    !hasSameLayers(before.layers, after.layers) ||
    before.layers.some(({ bounds }, index) => !sameSize(bounds, after.layers[pairs[index]!]!.bounds));
  if (!hasPusher) return [];
  return before.layers.flatMap(({ kind, bounds: from }, layer) => {
    const to = after.layers[pairs[layer]!]?.bounds;
    return kind === 'dialog' && to && to.y !== from.y && sameSize(from, to) ? { layer, from, to } : [];
  });
}

/** The earlier view, had its dialogs stood where they stand now. */
export function pushedView(view: View, pushes: Push[]): View {
  const moved = (box: Box, index: number): Box => {
    const push = pushes.find(({ layer }) => layer === index);
    return push ? translate(box, push.to.x - push.from.x, push.to.y - push.from.y) : box;
  };
  return {
    ...view,
    layers: view.layers.map((layer, index) => ({ ...layer, bounds: moved(layer.bounds, index) })),
    elements:
      view.elements?.map((element) => {
        const { box, extent, layer = 0 } = element;
        return { ...element, box: box && moved(box, layer), extent: extent && moved(extent, layer) };
      }) ?? null,
  };
}

/** What is left of an area of the earlier picture. A popup's part over a dialog goes along with that. */
export function pushedArea(area: Box, pushes: Push[]): Box[] {
  const stayed = pushes.reduce((parts, { to }) => parts.flatMap((part) => subtract(part, to)), [area]);
  const carried = pushes.flatMap(({ from, to }) => {
    const over = intersect(area, from);
    return over ? translate(over, to.x - from.x, to.y - from.y) : [];
  });
  return [...stayed, ...carried];
}

export function pushedImage(image: Image, pushes: Push[]): Image {
  const result = crop(image, boxOf(image));
  for (const { from } of pushes) paste(result, createImage(from), from);
  for (const { from, to } of pushes) paste(result, crop(image, from), to);
  return result;
}
