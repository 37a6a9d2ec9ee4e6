import { click, hover, pressKey, turnWheel } from '../controls.ts';
import { windowsOnScreen } from '../scene.ts';
import { rect } from './foundation.ts';
import { misuse, nativeOf, pointer } from './runtime.ts';

/** An app starts a drag, and a target takes it, only if the button rests this long at each end. */
const DRAG_REST_MS = 60;
const [PRESSES, RELEASES, MOVED, DRAGGED] = [[1, 3], [2, 4], 5, 6];
/** CGEventKeyboardSetUnicodeString drops what comes after this many UTF-16 units. */
const MAX_EVENT_UNITS = 20;

export function coreGraphics(machine) {
  const { scene } = machine;
  const bridged = (takes, call) => ({ bridged: true, takes, call });
  const eventOf = (reference) => nativeOf(reference, 'CGEventRef');
  let [last, carries] = [{ kind: 0, atMs: 0 }, false];
  let preflight: boolean | undefined;
  let [pointerAt, pressedAt] = [undefined, undefined];

  const post = (tap, reference) => {
    const event = eventOf(reference);
    if (tap !== 0) misuse('only the HID event tap is modelled');
    // Without the permission, events vanish and nothing says so.
    if (!scene.accessibility) return;
    const apply = (edit, ...args) => machine.change((now) => edit(now, ...args));
    if (scene.session) return event.down === false || apply(Object.assign, { reachedLockScreen: true });
    const hasRested = machine.pausedMs - last.atMs >= DRAG_REST_MS;
    if (event.kind === DRAGGED && last.kind !== DRAGGED) carries = hasRested;
    if (event.kind === RELEASES[0] && last.kind === DRAGGED && carries && hasRested)
      apply(Object.assign, { dropped: [event.point.x, event.point.y] });
    last = { kind: event.kind, atMs: machine.pausedMs };
    if (event.down) apply(pressKey, event);
    if (event.lines) apply(turnWheel, pointerAt, event.lines);
    if (event.kind === MOVED) apply(hover, event.point);
    if (RELEASES.includes(event.kind) && pressedAt)
      apply(click, { ...event, from: pressedAt, isRight: event.kind === RELEASES[1] });
    if (event.kind !== DRAGGED) pressedAt = PRESSES.includes(event.kind) ? event.point : undefined;
    pointerAt = event.point ?? pointerAt;
  };

  return {
    name: 'CoreGraphics',
    functions: {
      CGPreflightScreenCaptureAccess: {
        returns: 'bool',
        takes: [],
        // A process is told the same for as long as it lives.
        call: () => (preflight ??= scene.probeSays ?? scene.screenRecording),
      },
      CGWindowListCopyWindowInfo: bridged(['int', 'int'], (options, relativeTo) => {
        if (options !== 17 || relativeTo !== 0) misuse('only the on-screen list without desktop elements is modelled');
        return pointer('CFArrayRef', scene.session === 'none' ? null : windowInfo(scene));
      }),
      CGSessionCopyCurrentDictionary: bridged([], () => {
        const session = {
          kCGSSessionOnConsoleKey: scene.session !== 'switched',
          ...(scene.session === 'locked' && { CGSSessionScreenIsLocked: true }),
        };
        return pointer('CFDictionaryRef', scene.session === 'none' ? null : session);
      }),
      CGDisplayBounds: bridged(['int'], (id) =>
        rect(scene.displays.find((display) => display.id === id)?.bounds ?? [0, 0, 0, 0]),
      ),
      CGGetActiveDisplayList: {
        returns: 'int',
        takes: ['unsigned int', 'void *', 'void *'],
        call(most, ids, count) {
          const active = activeDisplays(scene).slice(0, most);
          for (const [index, { id }] of active.entries()) nativeOf(ids, 'void *').writeUInt32LE(id, 4 * index);
          nativeOf(count, 'void *').writeUInt32LE(active.length);
          return 0;
        },
      },
      CGEventCreateKeyboardEvent: bridged(['nullable', 'int', 'bool'], (_, code, down) =>
        pointer('CGEventRef', { down, code }),
      ),
      CGEventCreateMouseEvent: bridged(['nullable', 'int', 'CGPoint', 'int'], (_, kind, point) =>
        pointer('CGEventRef', { kind, point }),
      ),
      CGEventKeyboardSetUnicodeString: {
        returns: 'void',
        takes: ['void *', 'unsigned long', 'void *'],
        call(event, length, units) {
          eventOf(event).carried = nativeOf(units, 'void *').toString(
            'utf16le',
            0,
            2 * Math.min(length, MAX_EVENT_UNITS),
          );
        },
      },
      CGEventSetFlags: bridged(['void *', 'int'], (event, flags) => void Object.assign(eventOf(event), { flags })),
      CGEventSetIntegerValueField: bridged(
        ['void *', 'int', 'int'],
        (event, _field, clicks) => void Object.assign(eventOf(event), { clicks }),
      ),
      CGEventCreateScrollWheelEvent2: bridged(
        ['nullable', 'int', 'int', 'int', 'int', 'int'],
        (_, unit, _wheels, lines) =>
          unit === 1 ? pointer('CGEventRef', { lines }) : misuse('only lines are modelled'),
      ),
      CGEventPost: bridged(['int', 'void *'], post),
    },
  };
}

/** Only the main display's place is promised, so the others come in a different order from NSScreen's. */
export function activeDisplays({ displays: [main, ...others] }) {
  return [main, ...others.toReversed()];
}

function windowInfo(scene) {
  const menuBar = {
    app: { pid: 150, name: 'Window Server' },
    window: { id: 3, layer: 24, title: 'Menubar', bounds: [0, 0, 720, 24] },
  };
  const menus = scene.apps.flatMap((app) =>
    (app.openMenus ?? []).map((_, level) => ({
      app,
      window: { id: 8000 + level, layer: 101, bounds: [0, 24, 200, 100] },
    })),
  );
  return [...menus, menuBar, ...windowsOnScreen(scene)].map(({ app, window }) => {
    const [X, Y, Width, Height] = window.bounds;
    // Without the permission, only the system's windows and those of the app that runs the script give anything away.
    const isOpen = scene.screenRecording || app === menuBar.app || app.bundleId === 'com.apple.Terminal';
    return {
      kCGWindowNumber: window.id,
      kCGWindowOwnerPID: app.pid,
      kCGWindowOwnerName: app.name,
      kCGWindowLayer: window.layer ?? 0,
      kCGWindowAlpha: window.alpha ?? 1,
      kCGWindowBounds: { X, Y, Width, Height },
      kCGWindowIsOnscreen: true,
      kCGWindowSharingState: Number(isOpen && window.shared !== false),
      ...(isOpen && { kCGWindowName: window.title ?? '' }),
    };
  });
}
