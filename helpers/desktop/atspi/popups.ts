import type { Box } from '../../base/geometry.ts';
import { area, containsBox, grow, intersect } from '../../base/geometry.ts';
import type { App } from './app.ts';
import type { Reference } from './bus.ts';
import { optional } from './bus.ts';
import type { Position, Profile } from './profile.ts';
import { nativeRole } from './roles.ts';

const OPENER: RegExp = /^(menu|menu item|combo box)$/;
const ALWAYS_FLOATS: RegExp = /^(popup menu|window|tool tip)$/;

interface Placed extends Position {
  native: string;
  bounds: Box;
  layer: number;
}

/**
 * The layer of the popup that an object opens into, or 0. AT-SPI knows no X windows, and toolkits hang a popup's
 * objects under their opener or at the top, so role and geometry must do. `popups` lie in the window's capture.
 */
export function popupEntered({ fillsPopup }: Profile, popups: Box[], taken: Set<number>, position: Placed): number {
  const { native, parentNative, bounds, layer } = position;
  const fits = (popup: Box, index: number): boolean => {
    if (fillsPopup) return !taken.has(index + 1) && fillsPopup(bounds, popup);
    if (parentNative !== null && OPENER.test(parentNative) && containsBox(grow(popup, 2), bounds)) return true;
    const shared = intersect(popup, bounds);
    const isSamePlace = shared !== null && area(shared) > Math.max(area(popup), area(bounds)) / 2;
    return isSamePlace && (parentNative === null || ALWAYS_FLOATS.test(native) || OPENER.test(parentNative));
  };
  return area(bounds) > 0 ? popups.findIndex((popup, index) => index >= layer && fits(popup, index)) + 1 : 0;
}

const BATCH = 128;
const MAX_PROBES = 8192;

/** The menus that hang under nothing, among the numbers near those of the objects that the walk has `seen`. */
export async function findLooseMenus(
  { bus, root, profile: { firstObjectNumber } }: App,
  seen: Set<string>,
): Promise<Reference[]> {
  const prefix = '/org/a11y/atspi/accessible/';
  const numbers = [...seen].map((key) => Number(key.split(prefix)[1])).filter(Number.isInteger);
  if (firstObjectNumber === undefined || numbers.length === 0) return [];
  const [lowest, highest] = [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];
  const menus: Reference[] = [];
  for (let first = Math.max(lowest - BATCH, firstObjectNumber); first < lowest + MAX_PROBES; first += BATCH) {
    const objects = Array.from(
      { length: BATCH },
      (_, offset): Reference => [root[0], prefix + (first + offset)],
    ).filter((object) => !seen.has(object.join('')));
    const roles = await Promise.all(objects.map((object) => optional(bus.call<number>(object, 'Accessible.GetRole'))));
    menus.push(...objects.filter((_, index) => /^(popup )?menu$/.test(nativeRole(roles[index] ?? 0))));
    if (first > highest && roles.every((role) => role === undefined)) break;
  }
  return menus;
}
