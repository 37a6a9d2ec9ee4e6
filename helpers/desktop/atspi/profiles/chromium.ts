import { area, containsBox, grow } from '../../../base/geometry.ts';
import { actionsOf } from '../actions.ts';
import type { Node, Profile } from '../profile.ts';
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
  hasLateNumberText: true,
  // Only its actions tell a box that scrolls from one that spills over.
  async inquire({ element: { role, bounds }, children }, bus, object) {
    const spills = ({ element }: Node): boolean =>
      Boolean(element.bounds && !containsBox(grow(bounds!, 1), element.bounds));
    const mayScroll = role === 'AXGroup' && bounds && area(bounds) > 0 && children.some(spills);
    return mayScroll && (await actionsOf(bus, object)).some((name) => name?.startsWith('scroll'))
      ? { role: 'AXScrollArea' }
      : {};
  },
  keepsChoiceInMenu: (selects) => !selects,
};
