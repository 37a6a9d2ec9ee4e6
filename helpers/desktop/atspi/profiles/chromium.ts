import type { Profile } from '../profile.ts';
import { OR_PIXELS, OTHER } from './other.ts';

export const CHROMIUM: Profile = {
  ...OTHER,
  turnOn: `Start Chromium and Electron apps with --force-renderer-accessibility and ACCESSIBILITY_ENABLED=1, ${OR_PIXELS}`,
  // The browser's own toolbar is there even when the page is not.
  lacksContent(elements) {
    const parents = new Set(elements.map((element) => element.parent_id));
    return !elements.some(({ role, id }) => role === 'AXWebArea' && parents.has(id));
  },
  hasDirectLine: true,
  givesAllProperties: true,
  scalesByFractions: true,
  overflowsEmptyBoxes: true,
  repeatsOnlyChild: true,
  keepsChoiceInMenu: (selects) => !selects,
};
