// While its app is active, an alert or other modal dialog rises from the normal layer, 0, to 8.
const WINDOW_LAYERS = [0, 8];
// The menu bar and its status items, which are many and no windows to a person.
const MENU_BAR = { layers: [24, 25], maxHeight: 40 };

function gather(request) {
  catchUp();
  const screenRecording = isGranted('CGPreflightScreenCaptureAccess');
  const accessibility = isGranted('AXIsProcessTrusted');
  const list = windowsOnScreen();
  const isInMenuBar = ({ kCGWindowLayer: layer, kCGWindowBounds: box }) =>
    MENU_BAR.layers.includes(layer) && box?.Height <= MENU_BAR.maxHeight;
  const windows = list ? list.filter((window) => window.kCGWindowLayer >= 0 && !isInMenuBar(window)) : null;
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
    apps: describeApps(pids),
    titles: asksApps ? windows?.map((window) => accessibleTitle(window, request.timeoutSeconds)) : undefined,
  };
}

const hungApps = new Set();

/** Null when the window cannot be read through Accessibility. */
function accessibleTitle(window, timeoutSeconds) {
  const { kCGWindowOwnerPID: pid, kCGWindowBounds: box } = window;
  if (hungApps.has(pid) || !box || !WINDOW_LAYERS.includes(window.kCGWindowLayer)) return null;
  const bounds = { x: box.X, y: box.Y, width: box.Width, height: box.Height };
  const found = findWindows(appElement(pid, timeoutSeconds), { id: window.kCGWindowNumber, bounds });
  if (patience.hung) hungApps.add(pid);
  return found.value?.length === 1 ? (scalar(found.value[0], 'AXTitle').value ?? '') : null;
}
