const ON_SCREEN_WITHOUT_DESKTOP = 17;
// While its app is active, an alert or other modal dialog rises from the normal layer, 0, to 8.
const WINDOW_LAYERS = [0, 8];
// Floating panels, menus, and the tooltips of older and newer systems.
const POPUP_LAYERS = [3, 101, 102, 103, 200];

function gather(request) {
  catchUp();
  const screenRecording = isGranted('CGPreflightScreenCaptureAccess');
  const accessibility = isGranted('AXIsProcessTrusted');
  const list = ObjC.deepUnwrap(ObjC.castRefToObject($.CGWindowListCopyWindowInfo(ON_SCREEN_WITHOUT_DESKTOP, 0)));
  const windows = list
    ? list.filter((window) => [...WINDOW_LAYERS, ...POPUP_LAYERS].includes(window.kCGWindowLayer))
    : null;
  const pids = [...new Set((windows ?? []).map((window) => window.kCGWindowOwnerPID))];
  const front = $.NSWorkspace.sharedWorkspace.frontmostApplication;
  // Without Screen Recording, CoreGraphics withholds the titles.
  const lacksTitles =
    !screenRecording && !windows?.some((window) => window.kCGWindowLayer === 0 && window.kCGWindowName);
  const asksApps = accessibility && (request.titles === 'always' || (request.titles === 'missing' && lacksTitles));
  return {
    screenRecording,
    accessibility,
    windows,
    screens: attempt(listScreens),
    front: front.isNil() ? null : describeApp(front),
    apps: pids
      .map((pid) => $.NSRunningApplication.runningApplicationWithProcessIdentifier(pid))
      .filter((app) => !app.isNil())
      .map(describeApp),
    titles: asksApps ? windows?.map((window) => accessibleTitle(window, request.timeoutSeconds)) : undefined,
  };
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

const hungApps = new Set();

/** Null when the window cannot be read through Accessibility. */
function accessibleTitle(window, timeoutSeconds) {
  const { kCGWindowOwnerPID: pid, kCGWindowBounds: box } = window;
  if (hungApps.has(pid) || !box || POPUP_LAYERS.includes(window.kCGWindowLayer)) return null;
  const bounds = { x: box.X, y: box.Y, width: box.Width, height: box.Height };
  const found = findWindows(appElement(pid, timeoutSeconds), { id: window.kCGWindowNumber, bounds });
  if (patience.hung) hungApps.add(pid);
  return found.value?.length === 1 ? (scalar(found.value[0], 'AXTitle').value ?? '') : null;
}
