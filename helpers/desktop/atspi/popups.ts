import type { Box } from '../../base/geometry.ts';
import { area, containsBox, grow, intersect } from '../../base/geometry.ts';
import type { Position, Profile } from './profile.ts';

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
