import { area, type Box, type Point, sameSize, scaleBox, translate } from '../../base/geometry.ts';
import type { ReadOptions } from '../common/desktop.ts';
import { profileOf, readExtents } from './app.ts';
import type { Reference } from './bus.ts';
import type { Subject } from './content.ts';
import type { Frame } from './frame.ts';
import { popupEntered } from './popups.ts';
import type { Position } from './profile.ts';

/** What one read of a window has found so far. */
export interface Walk extends Frame {
  seen: Set<string>;
  kept: number;
  issues: Set<string>;
  /** In the window's capture, back to front. */
  popups: Box[];
  /** The layers that have been entered. */
  taken: Set<number>;
  live: ReadOptions['live'];
}

/** What an object takes from those above it. */
export interface Scope extends Position {
  ancestors: string[];
  /** The part of the window in which it can be seen. */
  clip: Box;
  enabled: boolean;
  inScroller?: boolean;
  /** Pixels for each of the toolkit's units. */
  scale: number;
  parentBounds: Box;
  layer: number;
  /** Where the toolkit's 0,0 lies in the capture. */
  origin: Point;
  /** Of the table that it is in, if the headers there have yet to be moved by it. */
  tableScroll?: Point;
}

/** A new scope for an object that is the first in a popup or measures anew; `scope` itself for any other. */
export function scopeAt({ app: { profile }, popups, taken }: Walk, scope: Scope, native: string, extents: Box): Scope {
  const bounds = toCapture(extents, scope);
  const layer = popupEntered(profile, popups, taken, { ...scope, native, bounds });
  if (layer > 0) {
    taken.add(layer);
    const clip = popups[layer - 1]!;
    return { ...(profile.fillsPopup ? moved(scope, bounds, clip) : scope), layer, clip };
  }
  // A root pane fills its parent. LibreOffice measures its own as if the menu bar above it were not there.
  // Swing measures a drop-down's list from the drop-down, and not from the panel that it fills.
  const isRoot = (native === 'root pane' || native === 'popup menu') && sameSize(bounds, scope.parentBounds);
  return isRoot ? moved(scope, bounds, scope.parentBounds) : scope;
}

/** The scope of an object's children, moved to where they really are. */
export async function scopeAmong(
  walk: Walk,
  { object, extents, native }: Subject,
  children: Reference[],
  scope: Scope,
): Promise<Scope> {
  const { childOffset, misplacesIn = native } = profileOf(walk.app, object);
  if (!childOffset || !extents || misplacesIn !== native) return scope;
  const given = await Promise.all(children.map((child) => readExtents(walk.app, child)));
  const boxes = given.flatMap((box) => (box && area(box) > 0 ? box : []));
  if (boxes.length === 0) return scope;
  // A window alone is measured from its own content, so its corner says how far in that lies.
  const { x, y } = object === walk.object ? { x: -extents.x, y: -extents.y } : childOffset(extents, boxes, scope);
  return moved(scope, { x: 0, y: 0 }, { x: x * scope.scale, y: y * scope.scale });
}

/** A browser may measure a page in pixels, and the window around it in scaled units. The page fills its parent. */
export function pageScale({ width }: Box, { scale, parentBounds: { width: parentWidth } }: Scope): number {
  return Math.abs(width - parentWidth) < Math.abs(width * scale - parentWidth) ? 1 : scale;
}

export function toCapture(extents: Box, { scale, origin }: Pick<Scope, 'scale' | 'origin'>): Box {
  const { x, y, width, height } = translate(scaleBox(extents, scale), origin.x, origin.y);
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}

export function fromCapture(bounds: Box, { scale, origin }: Scope): Box {
  return scaleBox(translate(bounds, -origin.x, -origin.y), 1 / scale);
}

function moved(scope: Scope, from: Point, to: Point): Scope {
  return { ...scope, origin: { x: scope.origin.x + to.x - from.x, y: scope.origin.y + to.y - from.y } };
}
