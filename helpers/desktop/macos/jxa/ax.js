// Reads elements through the AXUIElement functions.
const AX_ATTRIBUTE_UNSUPPORTED = -25205;
const AX_NO_VALUE = -25212;
const AX_POINT = 1;
const AX_SIZE = 2;
const AX_ERROR = 5;
const POPUP_SLACK_POINTS = 40;

function isTrusted() {
  return callC('AXIsProcessTrusted');
}

function appElement(pid, timeoutSeconds) {
  setTimeLimit(timeoutSeconds);
  patience.hung = false;
  return callC('AXUIElementCreateApplication', pid);
}

function setTimeLimit(seconds) {
  // Set on any other element, the timeout would hold for that element alone.
  callC('AXUIElementSetMessagingTimeout', callC('AXUIElementCreateSystemWide'), seconds);
  patience.timeoutMs = seconds * 1000;
}

/** The latest batch, from which attribute() answers. */
let batch = { element: null };

/** Reads several attributes in one round trip. If the app refuses that, they are asked for one by one. */
function prefetch(element, names) {
  const slot = Ref();
  const ask = () => callC('AXUIElementCopyMultipleAttributeValues', element, $(names), 0, slot);
  const values = attempt(() => timed(ask)) === 0 ? ObjC.unwrap(slot[0]) : [];
  const offered = batch.element === element ? batch.offered : undefined;
  batch = { element, offered, values, names: values.length === names.length ? names : [] };
}

function timed(call) {
  if (patience.hung) return AX_CANNOT_COMPLETE;
  const startMs = Date.now();
  const error = call();
  patience.hung = error === AX_CANNOT_COMPLETE && Date.now() - startMs > patience.timeoutMs / 2;
  return error;
}

/** Gives { value }, { error }, or {} when the element has no such attribute. Strings, numbers and arrays come unwrapped. */
function attribute(element, name) {
  const index = batch.element === element ? batch.names.indexOf(name) : -1;
  const slot = index < 0 ? Ref() : [batch.values[index]];
  let error = index < 0 ? timed(() => callC('AXUIElementCopyAttributeValue', element, $(name), slot)) : 0;
  if (error === 0) {
    const value = slot[0] ? ObjC.unwrap(slot[0]) : null;
    if (isScalar(value) || Array.isArray(value)) return { value };
    if (!slot[0] || slot[0].isNil()) return {};
    error = errorIn(slot[0]);
    if (error === 0) return { value: slot[0] };
  }
  if (error === AX_ATTRIBUTE_UNSUPPORTED || error === AX_NO_VALUE) return {};
  return error === AX_FAILURE && !mayHave(element, name) ? {} : { error };
}

/** In a batch, an attribute that failed is a null, or an AXValue that holds the 32 bits of its AXError. */
function errorIn(value) {
  if (Number(callC('CFGetTypeID', value)) !== Number(callC('AXValueGetTypeID')))
    return value.isKindOfClass($.NSNull) ? AX_NO_VALUE : 0;
  if (callC('AXValueGetType', value) !== AX_ERROR) return 0;
  return new Int32Array(Float64Array.of(twoDoubles(value, AX_ERROR)?.x ?? 0).buffer)[0] || AX_FAILURE;
}

/** Some views answer with a general failure for an attribute that they never offered. */
function mayHave(element, name) {
  const known = batch.element === element ? batch : {};
  if (known.offered === undefined) {
    const slot = Ref();
    known.offered = callC('AXUIElementCopyAttributeNames', element, slot) === 0 ? ObjC.deepUnwrap(slot[0]) : null;
  }
  return known.offered?.includes(name) ?? true;
}

/** As attribute(), with a string, number or boolean for the value; anything else becomes null. */
function scalar(element, name) {
  const read = attribute(element, name);
  if (read.value === undefined || isScalar(read.value)) return read;
  const isStyled = !Array.isArray(read.value) && read.value.isKindOfClass($.NSAttributedString);
  return { value: isStyled ? ObjC.unwrap(read.value.string) : null };
}

/** As attribute(), with an array for the value, or null if it is no array. */
function elementList(element, name) {
  const read = attribute(element, name);
  return read.value === undefined || Array.isArray(read.value) ? read : { value: null };
}

function frameOf(element) {
  const position = attribute(element, 'AXPosition');
  if (!position.value) return position;
  const size = attribute(element, 'AXSize');
  if (!size.value) return size;
  const [origin, extent] = [twoDoubles(position.value, AX_POINT), twoDoubles(size.value, AX_SIZE)];
  if (!origin || !extent) return { error: AX_FAILURE };
  return { value: { x: origin.x, y: origin.y, width: extent.x, height: extent.y } };
}

/** A Ref('CGPoint') reads back as 0, so the struct goes through raw bytes. */
function twoDoubles(value, type) {
  const data = $.NSMutableData.dataWithLength(16);
  if (!callC('AXValueGetValue', value, type, data.mutableBytes)) return null;
  const pair = $.NSValue.valueWithBytesObjCType(data.bytes, '{CGPoint=dd}').pointValue;
  return Number.isFinite(pair.x) && Number.isFinite(pair.y) ? pair : null;
}

function windowIdOf(element) {
  if (patience.hung) return null;
  const slot = Ref();
  // The function is private, so its absence is no fault.
  return attempt(() => callC('_AXUIElementGetWindow', element, slot) === 0 && Number(slot[0])) || null;
}

function turnOn(element, name) {
  return callC('AXUIElementSetAttributeValue', element, $(name), $.NSNumber.numberWithBool(true)) === 0;
}

/** A set that goes by isEqual:, since the bridge wraps an element anew each time. */
function elementSet() {
  const set = $.NSMutableSet.set;
  return {
    add: (element) => set.addObject(element),
    delete: (element) => set.removeObject(element),
    has: (element) => set.containsObject(element),
  };
}

/** Menus are not among an app's windows, so a popup is found from what lies at its centre. */
function popupAt(app, bounds, maxDepth) {
  const slot = Ref();
  if (
    patience.hung ||
    callC('AXUIElementCopyElementAtPosition', app, bounds.x + bounds.width / 2, bounds.y + bounds.height / 2, slot) !==
      0
  )
    return null;
  for (
    let element = slot[0], depth = 0;
    element && depth < maxDepth;
    element = attribute(element, 'AXParent').value, depth++
  ) {
    if (!['AXMenu', 'AXPopover', 'AXWindow'].includes(scalar(element, 'AXRole').value)) continue;
    // The window behind a popup that has no elements is no answer.
    const frame = frameOf(element).value;
    return frame && Math.abs(frame.x - bounds.x) + Math.abs(frame.width - bounds.width) <= POPUP_SLACK_POINTS
      ? element
      : null;
  }
  return null;
}
