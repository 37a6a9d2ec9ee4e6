// What ax.js and system-events.js share. Each of them defines the same functions for reading an element.
const AX_FAILURE = -25200;
const AX_CANNOT_COMPLETE = -25204;
const MAX_SHEET_DEPTH = 3;

/** `hung` is set once a call has waited out the timeout, after which no more are made. */
const patience = { timeoutMs: 0, hung: false };

function isScalar(value) {
  return ['string', 'number', 'boolean'].includes(typeof value);
}

/** The app's elements that could be this CoreGraphics window: gives { value: [...] } or { error }. */
function findWindows(app, target) {
  const windows = elementList(app, 'AXWindows');
  if (windows.error) return windows;
  const listed = windows.value ?? [];
  // A sheet is a window to CoreGraphics, but here a child of its window, or of another sheet.
  const isSheet = (child) => ['AXSheet', 'AXPopover'].includes(scalar(child, 'AXRole').value);
  for (let level = listed, depth = 0; level.length > 0 && depth <= MAX_SHEET_DEPTH; depth++) {
    const found = matching(level, target);
    if (found.length > 0) return { value: found };
    level = level.flatMap(childrenOf).filter(isSheet);
  }
  return patience.hung ? { error: AX_CANNOT_COMPLETE } : { value: [] };
}

function childrenOf(element) {
  return (element && elementList(element, 'AXChildren').value) || [];
}

function matching(elements, target) {
  const ids = elements.map(windowIdOf);
  if (ids.includes(target.id)) return [elements[ids.indexOf(target.id)]];
  return elements.filter((element, index) => {
    if (ids[index] !== null) return false;
    const [frame, title] = [frameOf(element).value, scalar(element, 'AXTitle').value];
    const near = frame && Object.keys(frame).every((key) => Math.abs(frame[key] - target.bounds[key]) <= 1);
    return near && (!title || !target.title || title === target.title);
  });
}
