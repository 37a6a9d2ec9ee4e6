import { type Box, centre } from '../../../base/geometry.ts';
import type { Bus, Reference } from '../bus.ts';
import { COORDINATES, firstText, type Profile } from '../profile.ts';
import { paddingOf } from './gtk4-padding.ts';
import { OR_PIXELS } from './other.ts';

const LINE_GRANULARITY = 3;
/** A popover's size leaves out its arrow and part of its shadow. */
const POPOVER_SLACK_PX = 16;
const CLASS_NAME: RegExp = /^(Gtk|Adw)[A-Z][A-Za-z]+$/;

export const GTK4: Profile = {
  // It joins the bus when it is first idle, which an animation drawn with software OpenGL may never let it be.
  turnOn: `Start the app on this desktop's session bus, without GTK_A11Y=none, and with GSK_RENDERER=cairo if it animates, ${OR_PIXELS}`,
  givesAllProperties: true,
  coordinates: COORDINATES.window,
  inheritsDisabled: true,
  // Only windows are marked as showing.
  isShowing: ({ visible }) => visible,

  // A popover is reported as if it lay at its parent's corner.
  fillsPopup(size, popup) {
    const spare = [popup.width - size.width, popup.height - size.height];
    return spare.includes(0) && spare.every((px) => px >= 0 && px <= POPOVER_SLACK_PX);
  },

  // Early versions name every unnamed widget after its class.
  stockName: (name) => (CLASS_NAME.test(name) ? { hidesText: /^Gtk(Tree|Icon|Cell)View$/.test(name) } : null),

  async roleOf(bus, object, native, role) {
    // Elsewhere a "menu" is the item that opens one.
    if (native === 'menu') return 'AXMenu';
    return role === 'AXTextField' && (await isMasked(bus, object)) ? 'AXSecureTextField' : role;
  },
};

/** Before 4.10, states do not tell a page that was left from the one on show. */
export const EARLY_GTK4: Profile = {
  ...GTK4,
  isDrawn: containsOwnCentre,
  isClassName: (name) => /^([A-Z][a-z]+){2,}$/.test(name),
  // Every tab of a notebook is named "Tab".
  amend: ({ element, children }) =>
    element.role === 'AXTab' && element.name === 'Tab' ? { name: firstText(children) ?? element.name } : {},
};

/** From 4.16, a widget's box includes its padding, and its children's places leave that out. */
export const LATE_GTK4: Profile = { ...GTK4, childOffset: paddingOf, hidesWithoutBox: true };

/** A masked entry has the role of a plain one, and would hand over its real text. A line of it is what is drawn: one symbol, repeated. */
async function isMasked(bus: Bus, object: Reference): Promise<boolean> {
  const [drawn] = await bus.call<[string]>(object, 'Text.GetStringAtOffset', 'iu', 0, LINE_GRANULARITY);
  if (!/^([^\p{L}\p{N}])\1*$/u.test(drawn)) return false;
  // A path may be just "/".
  return (
    /^(\P{ASCII}|\*)/u.test(drawn) || (await bus.call<string>(object, 'Text.GetText', 'ii', 0, drawn.length)) !== drawn
  );
}

/** A widget contains no point unless it is drawn. */
function containsOwnCentre(bus: Bus, object: Reference, extents: Box): Promise<boolean> {
  const { x, y } = centre(extents);
  return bus.call(object, 'Component.Contains', 'iiu', Math.floor(x), Math.floor(y), COORDINATES.window);
}
