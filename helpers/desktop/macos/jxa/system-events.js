// Reads elements through System Events: slower, but with no C function to bind.
// Elements are named by their index and never evaluated, since a stored one is found again by its name alone.
const offered = new Map();

/** Without the permission, System Events says so itself. */
function isTrusted() {
  return true;
}

function appElement(pid) {
  return Application('System Events').applicationProcesses.whose({ unixId: pid })[0];
}

function ask(read) {
  try {
    return { value: read() };
  } catch (error) {
    return { error: Number(error.errorNumber) || AX_FAILURE };
  }
}

/** System Events has one error for an attribute that is lacking and one that failed, so the names are listed first. */
function ifOffered(element, name, read) {
  if (!offered.has(element))
    offered.set(
      element,
      ask(() => element.attributes.name()),
    );
  const names = offered.get(element);
  if (names.error) return names;
  return names.value.includes(name) ? ask(read) : {};
}

function scalar(element, name) {
  const read = ifOffered(element, name, () => element.attributes.byName(name).value());
  if (read.value === undefined) return read;
  if (read.value === null) return {};
  return isScalar(read.value) ? read : { value: null };
}

function elementList(element, name) {
  // A column repeats its table's cells, and here no element can be told from its twin.
  if (name === 'AXChildren' && scalar(element, 'AXRole').value === 'AXColumn') return {};
  const list = name === 'AXWindows' ? element.windows : element.uiElements;
  return ask(() => Array.from({ length: list.length }, (_, index) => list[index]));
}

function frameOf(element) {
  return ifOffered(element, 'AXPosition', () => {
    const [[x, y], [width, height]] = [element.position(), element.size()];
    return { x, y, width, height };
  });
}

function elementSet() {
  return new Set();
}

// System Events offers no batches, window IDs or hit test, and Seer only reads through it.
function prefetch() {}

function windowIdOf() {
  return null;
}

function popupAt() {
  return null;
}

function turnOn() {
  return false;
}
