// JXA has no imports, so osascript.ts joins these files. Each script defines gather(request).
ObjC.import('AppKit');
ObjC.import('ApplicationServices');

/** Elements are bound as objects throughout: mixing that with the bridge's own pointer types crashes osascript. */
const SIGNATURES = {
  AEDeterminePermissionToAutomateTarget: ['int', ['void *', 'unsigned int', 'unsigned int', 'bool']],
  AXIsProcessTrusted: ['bool', []],
  AXUIElementCopyAttributeNames: ['int', ['id', 'id *']],
  AXUIElementCopyAttributeValue: ['int', ['id', 'id', 'id *']],
  AXUIElementCopyElementAtPosition: ['int', ['id', 'float', 'float', 'id *']],
  AXUIElementCopyMultipleAttributeValues: ['int', ['id', 'id', 'unsigned int', 'id *']],
  AXUIElementCreateApplication: ['id', ['int']],
  AXUIElementCreateSystemWide: ['id', []],
  AXUIElementPerformAction: ['int', ['id', 'id']],
  AXUIElementSetAttributeValue: ['int', ['id', 'id', 'id']],
  AXUIElementSetMessagingTimeout: ['int', ['id', 'float']],
  AXValueCreate: ['id', ['int', 'void *']],
  AXValueGetType: ['int', ['id']],
  AXValueGetTypeID: ['unsigned long', []],
  AXValueGetValue: ['bool', ['id', 'int', 'void *']],
  CFGetTypeID: ['unsigned long', ['id']],
  CGEventKeyboardSetUnicodeString: ['void', ['void *', 'unsigned long', 'void *']],
  CGGetActiveDisplayList: ['int', ['unsigned int', 'void *', 'void *']],
  CGPreflightScreenCaptureAccess: ['bool', []],
  _AXUIElementGetWindow: ['int', ['id', 'unsigned int *']],
};
const ON_SCREEN_WITHOUT_DESKTOP = 17;
const boundNames = new Set();

/** A C function is bound at its first call, so one that cannot be bound stops only what needs it. */
function callC(name, ...args) {
  if (!boundNames.has(name)) ObjC.bindFunction(name, SIGNATURES[name]);
  boundNames.add(name);
  return $[name](...args);
}

/** Null if the work throws, for a fact that Seer can do without. */
function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

/** Null if the system cannot be asked. Neither of these functions prompts. */
function isGranted(probe) {
  return attempt(() => Boolean(callC(probe)));
}

/** Front to back; undefined outside a graphical session. */
function windowsOnScreen() {
  return ObjC.deepUnwrap(ObjC.castRefToObject($.CGWindowListCopyWindowInfo(ON_SCREEN_WITHOUT_DESKTOP, 0)));
}

/** The screen is locked, or shows another user's session. */
function isLocked() {
  const session = ObjC.deepUnwrap(ObjC.castRefToObject($.CGSessionCopyCurrentDictionary()));
  return Boolean(session?.CGSSessionScreenIsLocked) || [false, 0].includes(session?.kCGSSessionOnConsoleKey);
}

/** Of those processes that are apps. */
function describeApps(pids) {
  return pids
    .map((pid) => $.NSRunningApplication.runningApplicationWithProcessIdentifier(pid))
    .filter((app) => !app.isNil())
    .map(describeApp);
}

function describeApp(app) {
  const fileName = (url) => (url.isNil() ? undefined : ObjC.unwrap(url.lastPathComponent));
  return {
    pid: Number(app.processIdentifier),
    name: ObjC.unwrap(app.localizedName),
    bundleId: ObjC.unwrap(app.bundleIdentifier),
    bundleName: fileName(app.bundleURL),
    executable: fileName(app.executableURL),
    hidden: Boolean(app.isHidden),
  };
}

/** The bridge hands over 64-bit integers, such as counts, as strings. */
function itemsOf(array) {
  return Array.from({ length: Number(array.count) }, (_, index) => array.objectAtIndex(index));
}

function boxOfRect({ origin, size }) {
  return { x: origin.x, y: origin.y, width: size.width, height: size.height };
}

function listScreens() {
  return itemsOf($.NSScreen.screens).map((screen) => {
    const id = Number(ObjC.unwrap(screen.deviceDescription.objectForKey('NSScreenNumber')));
    // Unlike the screen's own frame, these bounds share the windows' top-left origin.
    const bounds = boxOfRect($.CGDisplayBounds(id));
    return { id, name: ObjC.unwrap(screen.localizedName), bounds, scale: Number(screen.backingScaleFactor) };
  });
}
