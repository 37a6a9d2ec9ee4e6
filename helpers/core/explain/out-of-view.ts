import {
  type Box,
  boxOf,
  centre,
  containsBox,
  containsPoint,
  type Point,
  type Size,
  sameBox,
  sameSize,
  translate,
} from '../../base/geometry.ts';
import type { Node } from '../elements/nodes.ts';
import { isColumnHeader, isRowHeader, mayScroll } from '../elements/press-point.ts';
import { IMPLIED_LIST, scrolls } from '../elements/roles.ts';

/**
 * The unmatched items that, moved as their neighbour was, would lie outside the other image or their
 * scrolling area. Those may only have been pushed out of view.
 */
export function outOfView(nodes: Node[], otherImage: Size): Node[] {
  const items = nodes.filter((node) => node.isItem);
  const clear = new Set(nodes.filter((node) => node.twin && scrolls(node) && isScrolledClear(node)));
  const [preceding, following] = [items, items.toReversed()].map(lastMatched);
  return items.filter((item) => {
    if (item.twin) return false;
    if (viewports(item).some((view) => clear.has(view) || leftTable(item, view))) return true;
    // A first row that is gone looks just like one scrolled away, unless the scroll bar tells.
    const carriers = [preceding!.get(item), hasScrolled(item) ? following!.get(item) : undefined];
    return carriers.some((carrier) => carrier && isCarriedOut(item, carrier, otherImage));
  });
}

/** For each item, the last matched one before it. Row numbers stay where they are as rows come and go, so they carry only their own kind. */
function lastMatched(items: Node[]): Map<Node, Node | undefined> {
  const latest = new Map<boolean, Node>();
  return new Map(
    items.map((item) => {
      if (item.twin) latest.set(isRowHeader(item), item);
      return [item, latest.get(isRowHeader(item))];
    }),
  );
}

/** Whether the item's scrolling area was itself scrolled or resized, which is cause enough for it to leave. */
export function viewChanged(item: Node): boolean {
  return (
    hasScrolled(item) ||
    viewports(item).some((view) => view.role === 'AXScrollArea' && !sameSize(view.box, view.twin!.box))
  );
}

/** An implied list's box is no witness to its size. */
export function keepsItsSize(view: Node): boolean {
  return view.native_role === IMPLIED_LIST ? wayOf(view) !== undefined : sameSize(view.box, view.twin!.box);
}

export function viewports(item: Node): Node[] {
  return item.ancestors.filter((outer) => outer.twin && mayScroll(outer, outer));
}

function hasScrolled(item: Node): boolean {
  return viewports(item).some(wayOf);
}

export function wayOf(view: Node): 'up' | 'down' | 'left' | 'right' | undefined {
  const bar = movedBar(view);
  if (!bar) return wayOfTable(view) ?? wayOfRows(view);
  const isForward = Number(bar.twin!.value) > Number(bar.value);
  return bar.box.height > bar.box.width ? (isForward ? 'down' : 'up') : isForward ? 'right' : 'left';
}

/** Whether a table's scroll took the item past its edge, or under a header. Headers go along one axis only. */
function leftTable(item: Node, view: Node): boolean {
  if (!wayOfTable(view)) return false;
  const [was, is] = [view.scroll!, view.twin!.scroll!];
  const there = translate(item.extent, isRowHeader(item) ? 0 : was.x - is.x, isColumnHeader(item) ? 0 : was.y - is.y);
  return !containsBox(view.twin!.box, there) || isUnderHeader(item, centre(there), view.twin!);
}

function isUnderHeader(item: Node, place: Point, view: Node): boolean {
  return view.descendants.some(
    (header) =>
      header.native_role !== item.native_role &&
      ((isColumnHeader(header) && place.y < header.box.y + header.box.height) ||
        (isRowHeader(header) && place.x >= header.box.x && place.x < header.box.x + header.box.width)),
  );
}

function wayOfTable({ scroll: was, twin }: Node): ReturnType<typeof wayOf> {
  const is = twin?.scroll;
  if (!was || !is || (was.x === is.x && was.y === is.y)) return undefined;
  return was.y !== is.y ? (is.y > was.y ? 'down' : 'up') : is.x > was.x ? 'right' : 'left';
}

/** With no bar to tell: the rows moved as one, and the first is cut at another height. Removing a row does not do that. */
function wayOfRows(view: Node): 'up' | 'down' | undefined {
  const rowsOf = ({ children }: Node): Node[] => children.filter(({ role }) => role === 'AXRow');
  // An implied list's box goes with its rows, so there it takes a first row that came or went.
  const isImplied = view.native_role === IMPLIED_LIST;
  const sides = [view, view.twin!];
  const [was, is] = sides.map((side) => (rowsOf(side)[0]?.extent.y ?? Infinity) - (isImplied ? 0 : side.extent.y));
  const isCut = isImplied ? sides.some((side) => rowsOf(side)[0]?.twin === null) : Math.min(was!, is!) < 0;
  if (was === is || !isCut) return undefined;
  const moves = rowsOf(view).flatMap(({ extent, twin }) => (twin ? twin.extent.y - extent.y : []));
  if (moves.length < 2 || moves.some((dy) => dy === 0 || dy !== moves[0])) return undefined;
  return moves[0]! < 0 ? 'down' : 'up';
}

/** Scrolled so far that nothing in it tells by how much. */
function isScrolledClear(view: Node): boolean {
  const movedAlong = (node: Node): boolean =>
    node.isItem && node.twin !== null && !sameBox(node.extent, node.twin.extent);
  return movedBar(view) !== undefined && !view.descendants.some(movedAlong);
}

/** A bar may be wrapped in a group. */
function movedBar({ children }: Node): Node | undefined {
  return children
    .flatMap((child) => (child.role === 'AXGroup' && child.children.length === 1 ? child.children : child))
    .find(({ role, value, twin }) => role === 'AXScrollBar' && twin !== null && hasTravelled(value, twin.value));
}

/** A bar that counts in pixels may round its value when its list is filled anew. Others count from 0 to 1. */
function hasTravelled(before: Node['value'], after: Node['value']): boolean {
  const [was, is] = [Number(before), Number(after)];
  return before !== after && !(Math.min(was, is) > 1 && Math.abs(was - is) < 1);
}

function isCarriedOut(item: Node, carrier: Node, otherImage: Size): boolean {
  const [dx, dy] = [carrier.twin!.extent.x - carrier.extent.x, carrier.twin!.extent.y - carrier.extent.y];
  if (dx === 0 && dy === 0 && !viewChanged(item)) return false;
  // A list that shrinks to fit its rows hides none; one that kept its size, or scrolls, does.
  const clips = (view: Node): boolean => view.role === 'AXScrollArea' || keepsItsSize(view);
  const views: Box[] = [boxOf(otherImage), ...viewports(item).flatMap((view) => (clips(view) ? view.twin!.box : []))];
  const point = centre(translate(item.extent, dx, dy));
  return (
    views.some((view) => !containsPoint(view, point)) ||
    (hasScrolled(item) && viewports(item).some((view) => isUnderHeader(item, point, view.twin!)))
  );
}
