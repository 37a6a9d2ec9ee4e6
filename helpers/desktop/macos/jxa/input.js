const FIRST_TRY_SECONDS = 1;
const HID_EVENT_TAP = 0;
const MOUSE_MOVED = 5;
const LEFT = { button: 0, down: 1, up: 2, dragged: 6 };
const RIGHT = { button: 1, down: 3, up: 4 };
const WHEEL_IN_LINES = 1;
const LINES_A_NOTCH = 3;
const CLICK_STATE_FIELD = 1;
// An app begins a drag, and a target takes it, only once the button has rested.
const DRAG_REST_SECONDS = { start: 0.1, end: 0.25 };
const UTF16_LITTLE_ENDIAN = 0x94000100;

function gather(request, input) {
  // Without the permission, macOS drops posted events and reports nothing.
  if (!isTrusted()) return { outcome: 'untrusted' };
  // Posted events would reach the lock screen.
  if (isLocked()) return { outcome: 'locked', typed: request.before };
  const actions = {
    activate: focusWindow,
    point: usePointer,
    type: pressKeys,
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

/** A floating panel may take the keys only once a field in it is clicked. */
function gainsFocus(app, window, seconds) {
  const floats = /FloatingWindow$/.test(scalar(window, 'AXSubrole').value);
  return comesTrue(() => (floats ? isFrontmost(app) : hasFocus(app, window)), seconds);
}

function comesTrue(test, seconds) {
  for (const endMs = Date.now() + seconds * 1000; !test(); delay(0.02)) {
    if (Date.now() > endMs) return false;
  }
  return true;
}

/** The app is asked, because NSWorkspace lags behind. */
function isFrontmost(app) {
  return Boolean(scalar(app, 'AXFrontmost').value);
}

/** A window and its sheet count as one, since keys sent to the first go to the second. */
function hasFocus(app, window) {
  const focused = isFrontmost(app) && attribute(app, 'AXFocusedWindow').value;
  const holds = (outer, inner, depth = MAX_SHEET_DEPTH) => {
    const parent = depth > 0 && attribute(inner, 'AXParent').value;
    return Boolean(parent) && (parent.isEqual(outer) || holds(outer, parent, depth - 1));
  };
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
  let releasedAt;
  for (let clicks = 1; clicks <= presses; clicks++) {
    mouse(down, at, clicks);
    if (path.length > 0) delay(DRAG_REST_SECONDS.start);
    for (const point of path) mouse(LEFT.dragged, point, clicks);
    if (path.length > 0) delay(DRAG_REST_SECONDS.end);
    releasedAt = Date.now();
    mouse(up, path[path.length - 1] ?? at, clicks);
  }
  // Apps cap what one event may scroll.
  const [rows, columns] = notches ? [notches.y, notches.x].map((count) => -Math.sign(count) * LINES_A_NOTCH) : [];
  for (let left = notches ? Math.abs(notches.x + notches.y) : 0; left > 0; left--)
    post($.CGEventCreateScrollWheelEvent2($(), WHEEL_IN_LINES, 2, rows, columns, 0), 0.005);
  return { outcome: 'done', releasedAt };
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

/**
 * Each key has its code, and may carry its own text, which no layout need have. Modifiers travel as flags on the key's
 * own events, so none can stay down.
 */
function pressKeys({ pid, timeoutSeconds, before }, keys) {
  const app = pid === null ? null : appElement(pid, timeoutSeconds);
  for (const [index, { code, flags, text }] of keys.entries()) {
    if (isLocked()) return { outcome: 'locked', typed: before + index };
    if (app && !isFrontmost(app)) return { outcome: 'unfocused', typed: before + index };
    const units = text && $(text).dataUsingEncoding(UTF16_LITTLE_ENDIAN);
    for (const down of [true, false]) {
      const event = $.CGEventCreateKeyboardEvent($(), code, down);
      if (text) callC('CGEventKeyboardSetUnicodeString', event, text.length, units.bytes);
      // A key that is no text can move the focus, which must have settled before it is checked again.
      post(event, text || down ? 0.004 : 0.05, down ? flags : 0);
    }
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
