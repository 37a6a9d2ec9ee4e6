const FIRST_TRY_SECONDS = 1;
const HID_EVENT_TAP = 0;
const MOUSE_MOVED = 5;
const LEFT = { button: 0, down: 1, up: 2, dragged: 6 };
const RIGHT = { button: 1, down: 3, up: 4 };
const WHEEL_IN_LINES = 1;
const LINES_A_NOTCH = 3;
const CLICK_STATE_FIELD = 1;
const MAX_MENU_ITEMS = 2000;
const UTF16_LITTLE_ENDIAN = 0x94000100;
const KEY_CODES = { '\n': 36, '\t': 48, ' ': 49 };

function gather(request, input) {
  // Without the permission, macOS drops posted events and reports nothing.
  if (!isTrusted()) return { outcome: 'untrusted' };
  const actions = {
    activate: focusWindow,
    point: usePointer,
    type: typeText,
    press: pressKey,
    resize: resizeWindow,
    menu: chooseMenu,
    menus: listMenus,
  };
  return actions[request.action](request, input);
}

function focusWindow({ pid, window, timeoutSeconds }) {
  const app = appElement(pid, timeoutSeconds);
  const [target, rival] = findWindows(app, window).value ?? [];
  if (!target || rival) return { outcome: 'unfocused' };
  if (hasFocus(app, target)) return { outcome: 'done', already: true };
  turnOn(target, 'AXMain');
  callC('AXUIElementPerformAction', target, $('AXRaise'));
  // This way goes by the pid and opens no prompt, whereas System Events needs the Automation permission.
  if (turnOn(app, 'AXFrontmost') && gainsFocus(app, target, FIRST_TRY_SECONDS)) return { outcome: 'done' };
  try {
    // Not evaluated: a stored process is found again by its name, which two Electron or Python apps share.
    Application('System Events').applicationProcesses.whose({ unixId: pid })[0].frontmost = true;
  } catch (error) {
    return { outcome: 'refused', error: Number(error.errorNumber), message: String(error.message) };
  }
  callC('AXUIElementPerformAction', target, $('AXRaise'));
  return { outcome: gainsFocus(app, target, timeoutSeconds) ? 'done' : 'unfocused' };
}

function gainsFocus(app, window, seconds) {
  for (const endMs = Date.now() + seconds * 1000; Date.now() < endMs; delay(0.05)) {
    if (hasFocus(app, window)) return true;
  }
  return false;
}

/** The app is asked, because NSWorkspace goes stale in a process with no run loop. */
function isFrontmost(app) {
  return Boolean(scalar(app, 'AXFrontmost').value);
}

/** A window and its sheet count as one, since keys sent to the first go to the second. */
function hasFocus(app, window) {
  const focused = isFrontmost(app) && attribute(app, 'AXFocusedWindow').value;
  const holds = (outer, inner) => Boolean(attribute(inner, 'AXParent').value?.isEqual(outer));
  return Boolean(focused) && (focused.isEqual(window) || holds(window, focused) || holds(focused, window));
}

/** System Events' "click at" presses the element there, which does not put the caret in a text field. */
function usePointer({ kind, at, path, notches }) {
  const { button, down, up } = kind === 'right_click' ? RIGHT : LEFT;
  const mouse = (type, { x, y }, clicks) => {
    const event = $.CGEventCreateMouseEvent($(), type, { x, y }, button);
    if (clicks) $.CGEventSetIntegerValueField(event, CLICK_STATE_FIELD, clicks);
    post(event, 0.02);
  };
  mouse(MOUSE_MOVED, at);
  const presses = { hover: 0, wheel: 0, double_click: 2 }[kind] ?? 1;
  for (let clicks = 1; clicks <= presses; clicks++) {
    mouse(down, at, clicks);
    for (const point of path) mouse(LEFT.dragged, point, clicks);
    mouse(up, path[path.length - 1] ?? at, clicks);
  }
  // Apps cap what one event may scroll.
  const [rows, columns] = notches ? [notches.y, notches.x].map((count) => -Math.sign(count) * LINES_A_NOTCH) : [];
  for (let left = notches ? Math.abs(notches.x + notches.y) : 0; left > 0; left--)
    post($.CGEventCreateScrollWheelEvent2($(), WHEEL_IN_LINES, 2, rows, columns, 0), 0.005);
  return { outcome: 'done' };
}

/** Modifiers travel as flags on the key's own events, so none can stay down. */
function pressKey({ pid, timeoutSeconds, code, flags, character }) {
  if (pid !== null && !isFrontmost(appElement(pid, timeoutSeconds))) return { outcome: 'unfocused' };
  for (const down of [true, false]) {
    const event = $.CGEventCreateKeyboardEvent($(), code, down);
    if (character)
      callC('CGEventKeyboardSetUnicodeString', event, 1, $(character).dataUsingEncoding(UTF16_LITTLE_ENDIAN).bytes);
    post(event, 0.02, down ? flags : 0);
  }
  return { outcome: 'done' };
}

/** `size` is the two doubles of a CGSize, in Base64. */
function resizeWindow({ pid, window, timeoutSeconds, size }) {
  const [target, rival] = findWindows(appElement(pid, timeoutSeconds), window).value ?? [];
  if (!target || rival) return { outcome: 'unfocused' };
  const data = $.NSData.alloc.initWithBase64EncodedStringOptions($(size), 0);
  // A window of a fixed size refuses, and the caller reports the size that it kept.
  callC('AXUIElementSetAttributeValue', target, $('AXSize'), callC('AXValueCreate', AX_SIZE, data.bytes));
  return { outcome: 'done' };
}

function childrenOf(element) {
  return (element && elementList(element, 'AXChildren').value) || [];
}

function titleOf(item) {
  return String(scalar(item, 'AXTitle').value ?? '').normalize();
}

function isEnabled(item) {
  const enabled = scalar(item, 'AXEnabled').value;
  return enabled !== false && enabled !== 0;
}

/** A separator has no title. The Apple menu, which holds Shut Down, and Services are the system's. */
function listMenus({ pid, timeoutSeconds }) {
  const items = [];
  const walk = (menu, above) => {
    for (const item of childrenOf(menu)) {
      const path = [...above, titleOf(item)];
      if (!path.at(-1) || path[0] === 'Apple' || items.length >= MAX_MENU_ITEMS) continue;
      const [submenu] = childrenOf(item);
      if (submenu && isEnabled(item) && path.at(-1) !== 'Services') walk(submenu, path);
      else items.push({ path, enabled: isEnabled(item) });
    }
  };
  walk(attribute(appElement(pid, timeoutSeconds), 'AXMenuBar').value, []);
  return { outcome: 'done', items };
}

/** Accessibility lists the items of closed menus too, and pressing one chooses it. */
function chooseMenu({ pid, timeoutSeconds, path }) {
  const bare = (title) => title.replace(/(…|\.\.\.)$/, '').trim();
  let items = childrenOf(attribute(appElement(pid, timeoutSeconds), 'AXMenuBar').value);
  for (const [level, wanted] of path.entries()) {
    const titles = items.map(titleOf);
    const exact = titles.indexOf(wanted.normalize());
    const item = items[exact >= 0 ? exact : titles.findIndex((title) => bare(title) === bare(wanted.normalize()))];
    if (!item) return { outcome: 'missed', level, titles: titles.filter(Boolean) };
    if (!isEnabled(item)) return { outcome: 'missed', level, titles: null };
    if (level < path.length - 1) items = childrenOf(childrenOf(item)[0]);
    else {
      // An item that opens a modal dialog does not answer until that closes.
      const error = callC('AXUIElementPerformAction', item, $('AXPress'));
      if (error !== 0 && error !== AX_CANNOT_COMPLETE) return { outcome: 'missed', level, titles: null };
    }
  }
  return { outcome: 'done' };
}

/** System Events' "keystroke" can only type what the keyboard layout has, so each event carries its own text. */
function typeText({ pid, timeoutSeconds, before }, text) {
  const app = pid === null ? null : appElement(pid, timeoutSeconds);
  let typed = before;
  for (const character of text) {
    if (app && !isFrontmost(app)) return { outcome: 'unfocused', typed };
    const units = $(character).dataUsingEncoding(UTF16_LITTLE_ENDIAN);
    for (const down of [true, false]) {
      const event = $.CGEventCreateKeyboardEvent($(), KEY_CODES[character] ?? 0, down);
      if (character >= ' ') callC('CGEventKeyboardSetUnicodeString', event, character.length, units.bytes);
      // Return and Tab can move the focus, which must have settled before it is checked again.
      post(event, character < ' ' && !down ? 0.05 : 0.004);
    }
    typed++;
  }
  return { outcome: 'done' };
}

function post(event, pauseSeconds, flags = 0) {
  // A modifier key that the user is holding must not turn text into shortcuts.
  $.CGEventSetFlags(event, flags);
  $.CGEventPost(HID_EVENT_TAP, event);
  server.hasPosted = true;
  delay(pauseSeconds);
}
