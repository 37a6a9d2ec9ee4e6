import { centre, sameSize, union } from '../../../base/geometry.ts';
import type { Profile } from '../profile.ts';
import { OR_PIXELS, OTHER } from './other.ts';

const PART_OF: Record<string, string> = { list: 'AXRow', tree: 'AXRow', label: 'AXRow', table: 'AXCell' };

/** Swing and AWT, through the Java ATK Wrapper. */
export const JAVA: Profile = {
  ...OTHER,
  turnOn: `Install libatk-wrapper-java, and start the app with "seer run" or --clean, ${OR_PIXELS}`,
  // A frame has no box at all, and a dialog's includes its decoration.
  measuresByContent: true,
  ignoresDecoration: true,
  givesAllProperties: true,
  // The wrapper lists a window on WINDOW_OPENED, which AWT sends only once, and drops it when it is disposed of.
  forgetsWindows: true,
  // The wrapper makes a table's cells anew for each reading, and grows slower with each that it has made.
  mostChildren: 400,
  // A drop-down's list is said to lie at the drop-down's own corner.
  fillsPopup: sameSize,

  arrange(native, children) {
    // An open menu's items are listed again in their popup. A scroll bar's arrows are no controls of the app's.
    if (native === 'menu' || native === 'scroll bar') return [];
    return native === 'layered pane' || native === 'root pane' ? children.toReversed() : children;
  },

  // Items are placed as if their popup lay at the corner of what opened it. They fill the popup but for its border.
  misplacesIn: 'popup menu',
  childOffset(parent, children) {
    const [is, said] = [centre(parent), centre(children.reduce(union))];
    return { x: Math.round(is.x - said.x), y: Math.round(is.y - said.y) };
  },

  amend({ element: { native_role } }, _, { parentNative }) {
    // An open menu calls itself checked.
    if (native_role === 'menu') return { checked: null };
    // A row or a cell has the role of the label that draws it.
    return native_role === 'label' && parentNative && Object.hasOwn(PART_OF, parentNative)
      ? { role: PART_OF[parentNative] }
      : {};
  },
};
