import type { Layer } from '../../base/contracts/element.ts';
import type { Box, Point, Size } from '../../base/geometry.ts';
import { grow, intersect, sizeOf, translate, union } from '../../base/geometry.ts';
import type { Window } from '../../desktop/common/desktop.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import { MIN_EDGE_POINTS } from './framing.ts';
import type { Framed, Sighting } from './watched.ts';

const GAP_POINTS = 16;

/** The view of these windows, as yet without a picture or a tree. `sizes` are those of their captures. */
export function layOut(framed: Framed, sizes?: Size[]): Sighting {
  const { windows, leftOut } = framed;
  const [{ bounds: corner, title }] = windows;
  const scale = sizes ? sizes[0]!.width / corner.width : 1;
  const boxes = placeWindows(windows, scale, sizes);
  return {
    ...framed,
    scale,
    title,
    layers: windows.map((window, index) => ({
      kind: layerKind(window, index),
      title: isPopup(window) ? '' : window.title,
      bounds: boxes[index]!,
    })),
    shifts: windows.map(({ bounds }, index) => ({
      x: boxes[index]!.x / scale - (bounds.x - corner.x),
      y: boxes[index]!.y / scale - (bounds.y - corner.y),
    })),
    others: leftOut.map((window) => window.title),
    tree: null,
  };
}

/** For each of a view's windows, the index of the one that it opened from; its own if it stands alone. */
export function anchorsOf(windows: Window[]): number[] {
  const anchors: number[] = [];
  for (const [index, window] of windows.entries()) {
    const touched = windows
      .slice(0, index)
      .filter(({ bounds }) => intersect(grow(bounds, MIN_EDGE_POINTS), window.bounds));
    const opener = touched.find(({ id }) => id === window.parent) ?? touched.at(-1);
    anchors.push(isPopup(window) && opener ? anchors[windows.indexOf(opener)]! : index);
  }
  return anchors;
}

export function layerKind(window: Window, index: number): Layer['kind'] {
  return index === 0 ? 'window' : isPopup(window) ? 'popup' : 'dialog';
}

/**
 * Where a view's windows lie in its picture. A popup lies where it opened. Dialogs stand in a column to the right:
 * where they open is the window manager's choice, and they would hide the window.
 */
export function placeWindows(
  windows: Window[],
  scale: number = 1,
  sizes: Size[] = windows.map(({ bounds }) => sizeOf(bounds)),
): Box[] {
  const anchors = anchorsOf(windows);
  const boxes = windows.map(({ bounds }, index) => {
    const from = windows[anchors[index]!]!.bounds;
    return { x: Math.round((bounds.x - from.x) * scale), y: Math.round((bounds.y - from.y) * scale), ...sizes[index]! };
  });
  const gap = Math.round(GAP_POINTS * scale);
  let next: Point = { x: 0, y: 0 };
  for (const anchor of new Set(anchors)) {
    const group = [...windows.keys()].filter((index) => anchors[index] === anchor);
    const extent = group.map((index) => boxes[index]!).reduce(union);
    for (const index of group) boxes[index] = translate(boxes[index]!, next.x - extent.x, next.y - extent.y);
    next = anchor === 0 ? { x: extent.width + gap, y: boxes[0]!.y } : { ...next, y: next.y + extent.height + gap };
  }
  return boxes;
}
