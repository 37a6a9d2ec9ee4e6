import { type Box, boxOf, containsPoint, intersect, type Size } from '../../base/geometry.ts';
import type { Window, WindowList } from '../common/desktop.ts';
import { isPopup } from '../common/desktop.ts';
import { type Connection, unlessRefused, XRequestError } from './connection.ts';
import { identifyApp, readTitle } from './identity.ts';

const VIEWABLE = 2;
const INPUT_OUTPUT = 1;
// Window managers nest a client at most a few frames deep.
const MAX_FRAME_DEPTH = 4;
const TYPES = ['DESKTOP', 'DOCK', 'NOTIFICATION', 'TOOLTIP', 'SPLASH', 'DIALOG'] as const;
const MOTIF_HAS_DECORATIONS = 2;
const INPUT_SHAPE = 2;
const HAS_INPUT_HINT = 1;
const SIZE_LIMITS_AT = 5;

export interface Attributes {
  mapState: number;
  klass: number;
  overrideRedirect: number | boolean;
}

/** Where a window's visible content is. */
export interface Placement {
  /** It bypasses the window manager, as menus do. */
  unmanaged: boolean;
  /** On the screen. */
  bounds: Box;
  /** Within the X window, which also holds the shadow of client-side decorations. */
  content: Box;
  /** The whole X window, on the screen. */
  surface: Box;
}

/** Walks the window tree rather than _NET_CLIENT_LIST, so that it needs no window manager. */
export async function listWindows(x: Connection): Promise<WindowList> {
  const [stack, screen, [activeId], pointer] = await Promise.all([
    x.children(x.root),
    x.screenSize(),
    x.numbers(x.root, '_NET_ACTIVE_WINDOW'),
    x.request<{ rootX: number; rootY: number }>('QueryPointer', x.root),
  ]);
  let windowsSkipped = 0;
  const described = await Promise.all(
    stack.reverse().map((topLevel) =>
      describe(x, topLevel, screen).catch((error) => {
        if (!(error instanceof XRequestError)) throw error;
        windowsSkipped++;
        return null;
      }),
    ),
  );
  const all = described.filter((window) => window !== null);
  const windows = all.filter((window) => !isPopup(window));
  const isPointedAt = ({ pid }: Window): boolean =>
    all.some(
      (other) =>
        other.pid === pid &&
        other.kind !== 'tooltip' &&
        containsPoint(other.bounds, { x: pointer.rootX, y: pointer.rootY }),
    );
  // With the pointer elsewhere, it is a message that the app chose to show.
  const popups = all.filter(isPopup).map((popup): Window => (isPointedAt(popup) ? popup : { ...popup, kind: 'popup' }));
  const active = windows.find((window) => window.id === activeId) ?? windows[0];
  for (const window of windows) {
    window.frontmost = window === active || (window.pid !== null && window.pid === active?.pid);
  }
  return { windows, popups, processesSkipped: 0, windowsSkipped };
}

/** Null unless the window exists and is shown. */
export function locate(x: Connection, id: number): Promise<Placement | null> {
  return unlessRefused(readPlacement(x, id));
}

async function describe(x: Connection, topLevel: number, screen: Size): Promise<Window | null> {
  const attributes = await x.request<Attributes>('GetWindowAttributes', topLevel);
  if (attributes.mapState !== VIEWABLE || attributes.klass !== INPUT_OUTPUT) return null;
  const id = (await findManagedClient(x, topLevel, MAX_FRAME_DEPTH)) ?? topLevel;
  const [placement, app, title, traits, [opacity]] = await Promise.all([
    readPlacement(x, id),
    identifyApp(x, id),
    readTitle(x, id),
    readTraits(x, id, Boolean(attributes.overrideRedirect)),
    x.numbers(id, '_NET_WM_WINDOW_OPACITY'),
  ]);
  if (!placement || !traits || opacity === 0 || !intersect(placement.bounds, boxOf(screen))) return null;
  return { id, ...app, title, frontmost: false, bounds: placement.bounds, ...traits };
}

/** Null for a part of the desktop itself. */
async function readTraits(
  x: Connection,
  id: number,
  bypassesManager: boolean,
): Promise<Pick<Window, 'kind' | 'parent' | 'modal' | 'bare'> | null> {
  const [types, known, [parent], states, modal, [motifFlags = 0, , decorations], inert] = await Promise.all([
    x.numbers(id, '_NET_WM_WINDOW_TYPE'),
    Promise.all(TYPES.map((type) => x.atom(`_NET_WM_WINDOW_TYPE_${type}`))),
    x.numbers(id, 'WM_TRANSIENT_FOR'),
    x.numbers(id, '_NET_WM_STATE'),
    x.atom('_NET_WM_STATE_MODAL'),
    x.numbers(id, '_MOTIF_WM_HINTS'),
    isInert(x, id),
  ]);
  const type = TYPES.find((_, index) => types.includes(known[index]!));
  if (type === 'DESKTOP' || type === 'DOCK') return null;
  const isTip = type === 'TOOLTIP' || (bypassesManager && parent && (await takesNoPointer(x, id)));
  const kindOf = (): Window['kind'] => {
    if (isTip) return 'tooltip';
    if (bypassesManager || type === 'NOTIFICATION') return 'popup';
    if (type === 'SPLASH' || (inert && !parent)) return 'splash';
    // GTK 4 types a message box with no parent as normal, but says that it is modal.
    return type === 'DIALOG' || parent || states.includes(modal) ? 'dialog' : 'window';
  };
  const bare = (motifFlags & MOTIF_HAS_DECORATIONS) !== 0 && decorations === 0;
  return { kind: kindOf(), parent: parent || null, modal: states.includes(modal), bare };
}

/** GTK 4 calls its tooltips menus, but lets the pointer through them. */
async function takesNoPointer(x: Connection, id: number): Promise<boolean> {
  const shape = await x.extension('shape');
  const region =
    shape && (await unlessRefused(x.ask<{ rectangles: unknown[] }>(shape, 'GetRectangles', id, INPUT_SHAPE)));
  return region?.rectangles.length === 0;
}

/** It names no app, refuses the keys and cannot be resized. Java's splash screen says no more of itself than that. */
async function isInert(x: Connection, id: number): Promise<boolean> {
  const [windowClass, [flags = 0, takesKeys], sizeHints] = await Promise.all([
    x.property(id, 'WM_CLASS'),
    x.numbers(id, 'WM_HINTS'),
    x.numbers(id, 'WM_NORMAL_HINTS'),
  ]);
  const [minWidth, minHeight, maxWidth, maxHeight] = sizeHints.slice(SIZE_LIMITS_AT);
  const isFixed = Boolean(minWidth) && minWidth === maxWidth && minHeight === maxHeight;
  return !windowClass && (flags & HAS_INPUT_HINT) !== 0 && takesKeys === 0 && isFixed;
}

async function findManagedClient(x: Connection, window: number, depth: number): Promise<number | null> {
  if (await x.property(window, 'WM_STATE')) return window;
  if (depth === 0) return null;
  const found = await Promise.all(
    (await x.children(window)).map((child) => unlessRefused(findManagedClient(x, child, depth - 1))),
  );
  return found.find((client) => client !== null) ?? null;
}

async function readPlacement(x: Connection, id: number): Promise<Placement | null> {
  const [attributes, size, origin, [left = 0, right = 0, top = 0, bottom = 0], states, minimised] = await Promise.all([
    x.request<Attributes>('GetWindowAttributes', id),
    x.request<Size>('GetGeometry', id),
    x.request<{ destX: number; destY: number }>('TranslateCoordinates', id, x.root, 0, 0),
    x.numbers(id, '_GTK_FRAME_EXTENTS'),
    x.numbers(id, '_NET_WM_STATE'),
    x.atom('_NET_WM_STATE_HIDDEN'),
  ]);
  if (attributes.mapState !== VIEWABLE || attributes.klass !== INPUT_OUTPUT || states.includes(minimised)) return null;
  const content = { x: left, y: top, width: size.width - left - right, height: size.height - top - bottom };
  if (content.width <= 0 || content.height <= 0) return null;
  // The package reads these signed 16-bit coordinates as unsigned.
  const signed = (value: number): number => (value << 16) >> 16;
  const surface = { x: signed(origin.destX), y: signed(origin.destY), width: size.width, height: size.height };
  return {
    content,
    surface,
    unmanaged: Boolean(attributes.overrideRedirect),
    bounds: { ...content, x: surface.x + left, y: surface.y + top },
  };
}
