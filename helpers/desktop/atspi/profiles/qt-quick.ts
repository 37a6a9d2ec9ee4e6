import { area, type Box, containsBox, intersect, subtract, union } from '../../../base/geometry.ts';
import { hasTrait, IMPLIED_LIST, isTextInput } from '../../../core/elements/roles.ts';
import { firstText, type Node, type Profile } from '../profile.ts';
import { plainText, QT } from './qt.ts';

const MARKUP: RegExp = /<(\w+)\b[^<>]*>.*<\/\1>|<br\/?>/s;
const MAX_TAB_PX = 160;
const MADE_UP: RegExp = /(_QML(TYPE)?_\d+|\.QQuick\w+)$/;

export const QT_QUICK: Profile = {
  ...QT,
  hidesWhatIsOutside: true,
  regroup: (children, role, { readsAway }) =>
    hasTrait({ role }, 'list') ? children : withLists(withBarsOnTop(children.map(unwrapped)), readsAway),
  amend: (node, states, position) => ({
    ...QT.amend!(node, states, position),
    ...(node.element.role === 'AXGroup' &&
      node.children.some((child) => isBar(child) || overflows(child, node)) && { role: 'AXScrollArea' }),
    ...(node.element.role === 'AXMenuBar' && position.parentNative === 'menu bar' && { role: 'AXMenuItem' }),
    // A label gives its markup as it was written.
    ...(MARKUP.test(node.element.name ?? '') && { name: plainText(node.element.name!) }),
    // A page has the role of its tab.
    ...(node.element.role === 'AXTab' &&
      (node.element.bounds?.height ?? 0) > MAX_TAB_PX && { role: 'AXGroup', selected: null }),
    // Qt 6 makes up an identifier from class names, which are numbered anew in each run.
    ...(MADE_UP.test(node.element.identifier ?? '') && { identifier: null }),
    // A number field keeps the focus in a part that it may not list.
    ...(node.element.role === 'AXIncrementor' && node.children.length === 0 && !states.focused && { focused: null }),
    ...(node.element.role === 'AXTab' && states.checked && { selected: true }),
  }),
};

/** Qt Quick 5 calls a greyed control enabled, and nothing on the bus tells its controls from widgets. */
export const QT5_QUICK: Profile = {
  ...QT_QUICK,
  amend: (node, states, position) => ({
    ...QT_QUICK.amend!(node, states, position),
    ...(node.element.enabled && { enabled: null }),
  }),
};

/** A form's row may pass for the field in it, and give that field's text as its own name, even a password. */
function unwrapped(node: Node): Node {
  const { element, children } = node;
  const [field, other] = children.filter((child) => isTextInput(child.element));
  if (element.role !== 'AXTextField' || !field || other) return node;
  const named = { ...field, element: { ...field.element, name: field.element.name ?? firstText(children) } };
  return {
    element: { ...element, role: 'AXGroup', name: null, value: null, focused: null, caret: undefined },
    children: children.map((child) => (child === field ? named : child)),
  };
}

/** Children come in the order of their making, whatever their `z`. A toolbar in the midst of an editor floats over it. */
function withBarsOnTop(nodes: Node[]): Node[] {
  const editsAround = (bar: Box, { element, children }: Node): boolean =>
    isTextInput(element)
      ? Boolean(element.bounds && containsBox(element.bounds, bar))
      : element.native_role !== 'dialog' && children.some((child) => editsAround(bar, child));
  const floats = ({ element: { role, bounds } }: Node, index: number): boolean =>
    role === 'AXToolbar' && bounds !== null && nodes.slice(index + 1).some((later) => editsAround(bounds, later));
  const bars = nodes.filter(floats);
  return [...nodes.filter((node) => !bars.includes(node)), ...bars];
}

function isBar({ element }: Node): boolean {
  return element.role === 'AXScrollBar';
}

/** A scroll view lists its bars only while they show. */
function overflows({ element: { bounds } }: Node, { element: { bounds: view } }: Node): boolean {
  return Boolean(bounds && view && area(bounds) > 0 && !containsBox(view, bounds));
}

/** A list has no object. Its rows lie among its neighbours, with those that it keeps ready beyond its edges. */
function withLists(nodes: Node[], readsAway?: boolean): Node[] {
  const runs: Node[][] = [];
  for (const node of nodes) {
    const last = runs.at(-1);
    if (last?.slice(0, 2).every((row) => areInLine(row, node))) last.push(node);
    else runs.push([node]);
  }
  return runs.flatMap((rows) => {
    const inWindow = rows.filter(({ element }) => !element.away);
    if (inWindow.length < 2) return rows;
    // A drawer or a menu lies over the list, and does not end it.
    const others = runs.flatMap((run) => (run.length === 1 && run[0]!.element.native_role !== 'dialog' ? run : []));
    const bounds = openPart(inWindow, others, (other) => nodes.indexOf(other) < nodes.indexOf(rows[0]!));
    // Rows come in the order of their making, which is another after a scroll upwards.
    const inOrder = rows.toSorted((a, b) => a.element.bounds!.y - b.element.bounds!.y);
    const shown = inOrder.flatMap((row): Node[] => {
      if (row.element.away || intersect(row.element.bounds!, bounds)) return [row];
      return readsAway ? [{ ...row, element: { ...row.element, away: true } }] : [];
    });
    const none = {
      away: undefined,
      identifier: null,
      name: null,
      value: null,
      checked: null,
      selected: null,
      focused: null,
    };
    return {
      element: { ...rows[0]!.element, ...none, role: 'AXList', native_role: IMPLIED_LIST, bounds },
      children: shown,
    };
  });
}

function areInLine({ element: first }: Node, { element: next }: Node): boolean {
  const [a, b] = [first, next].map(({ role, bounds }) => (role === 'AXRow' ? bounds : null));
  return Boolean(a && b && first.layer === next.layer && (a.x === b.x || a.y === b.y));
}

/** The stretch of the rows that no neighbour lies across. Neighbours that come earlier in the tree mostly lie before it. */
function openPart(rows: Node[], others: Node[], isEarlier: (other: Node) => boolean): Box {
  const boxes = rows.map(({ element }) => element.bounds!);
  const whole = boxes.reduce(union);
  const isColumn = boxes[0]!.x === boxes[1]!.x;
  const [axis, extent] = isColumn ? (['y', 'height'] as const) : (['x', 'width'] as const);
  const bands = others.flatMap((other) => {
    const { bounds, layer } = other.element;
    const shared = bounds && layer === rows[0]!.element.layer && intersect(bounds, whole);
    // What lies over only the far end of a row, as a floating button does, hides no row.
    const isAcross = shared && (isColumn ? shared.x < whole.x + whole.width / 2 : true) && area(shared) < area(whole);
    return isAcross ? { box: { ...whole, [axis]: shared[axis], [extent]: shared[extent] }, other } : [];
  });
  const parts = bands.reduce((free, { box }) => free.flatMap((part) => subtract(part, box)), [whole]);
  const fit = (part: Box): number =>
    part[extent] < boxes[0]![extent]
      ? -1
      : bands.filter(({ box, other }) => box[axis] < part[axis] === isEarlier(other)).length;
  return parts.sort((a, b) => fit(b) - fit(a) || area(b) - area(a))[0] ?? whole;
}
