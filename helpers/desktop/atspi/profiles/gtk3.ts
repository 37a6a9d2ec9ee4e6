import { actionsOf } from '../actions.ts';
import type { Profile } from '../profile.ts';
import { OR_PIXELS, OTHER } from './other.ts';

export const GTK3: Profile = {
  ...OTHER,
  turnOn: `Start the app on this desktop's session bus, without NO_AT_BRIDGE, as "seer run" does, ${OR_PIXELS}`,
  hasDirectLine: true,
  givesAllProperties: true,
  firstObjectNumber: 1,

  shownInHidden({ selected, visible }, { parentNative, readsAway }) {
    // A notebook may hide the selected tab, though not the page inside it.
    if (selected) return 'all';
    // A viewport is said to be off screen once it has been scrolled by more than its height.
    if (visible) return parentNative === 'scroll pane' && !readsAway ? 'all' : null;
    // WebKitGTK hangs a page under objects that have no states at all.
    return parentNative === null ? null : 'embedded';
  },

  // A cell that toggles says nothing until it is checked.
  async inquire({ element: { native_role, name, value, checked }, children }, bus, object) {
    const mayToggle = native_role === 'table cell' && !name && value === null && checked === null && !children[0];
    return mayToggle && (await actionsOf(bus, object)).includes('toggle') ? { checked: false } : {};
  },

  amend({ element: { native_role } }, { checked, modal }, { inModalPanel }) {
    // A cell keeps its words until its row changes, even if the app works them out as it draws.
    if (native_role === 'table cell') return { mayBeStale: true };
    if (native_role === 'panel' && modal) return { role: 'AXPopover' };
    // The check and radio items of a popover never say that they are checked, and pass for ordinary buttons.
    return inModalPanel && !checked && (native_role === 'check box' || native_role === 'radio button')
      ? { checked: null, hidesState: true }
      : {};
  },
};

export const WX: Profile = { ...GTK3, labelsByOrder: true };
