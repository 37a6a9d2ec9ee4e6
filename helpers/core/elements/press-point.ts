import type { Element } from '../../base/contracts/element.ts';
import type { Box, Point } from '../../base/geometry.ts';
import { area, centre, containsBox, containsPoint, grow, intersect, subtract } from '../../base/geometry.ts';
import { hasRole, hasTrait, isControl, isTextInput, scrolls } from './roles.ts';
import type { Kin } from './tree.ts';
import { kinOf } from './tree.ts';

/** Clear of a border, and of a scroll bar that is drawn over the content. */
const INSET_POINTS = 3;
const SCROLL_BAR_POINTS = 20;
/** An icon in a field also takes the presses in its padding. */
const ICON_PADDING_POINTS = 9;

/** The ancestors that show nothing beyond their own box. */
export function clipsOf<E extends Element>({ layer }: Element, ancestors: readonly E[]): E[] {
  return ancestors.filter((outer) => (scrolls(outer) || outer.role === 'AXSplitGroup') && outer.layer === layer);
}

/** Whether the wheel may move what it holds. A list may have no element of its own, and leave its rows to whatever is around it. */
export function mayScroll(element: Element, { children, ancestors }: Kin<Element>): boolean {
  return (
    scrolls(element) ||
    (children.filter(({ role }) => role === 'AXRow').length > 1 && clipsOf(element, ancestors).length === 0)
  );
}

/** The part of an element that its containers and its window let through. `frame` is that window. */
export function visiblePart(element: Element, ancestors: readonly Element[], frame: Box): Box | null {
  const clips = clipsOf(element, ancestors).flatMap(({ bounds }) => bounds ?? []);
  return [frame, ...clips].reduce((part: Box | null, clip) => part && intersect(part, clip), element.bounds);
}

/** What else in the same window lies over this element, unnamed panels included. Later siblings lie on top, and headers on cells. */
export function coversOf(element: Element, elements: readonly Element[], frame: Box): { element: Element; box: Box }[] {
  const { parent } = kinOf(element, elements);
  const mayCover = (other: Element): boolean =>
    (other.id > element.id || (isHeader(other) && !isHeader(element) && other.parent_id === parent?.id)) &&
    other.layer === element.layer &&
    // A column is only another way to list a table's cells.
    other.role !== 'AXColumn' &&
    Boolean(other.bounds && intersect(other.bounds, element.bounds!));
  return elements.filter(mayCover).flatMap((other) => {
    const line = kinOf(other, elements).ancestors;
    const box = visiblePart(other, line, frame);
    // The parts of one cell or control may all report its box.
    const isPart = line.includes(element) || (line[0] === parent && (isControl(parent) || parent.role === 'AXCell'));
    return box && !isPart ? { element: other, box } : [];
  });
}

export function isColumnHeader({ native_role }: Pick<Element, 'native_role'>): boolean {
  return native_role === 'table column header';
}

export function isRowHeader({ native_role }: Pick<Element, 'native_role'>): boolean {
  return native_role === 'table row header';
}

function isHeader(element: Element): boolean {
  return isColumnHeader(element) || isRowHeader(element);
}

/** Where scroll bars may lie over an element, in a list that has no elements for them. */
export function unlistedBars(element: Element, elements: readonly Element[]): { right: Box; bottom: Box } | undefined {
  const [list, outer] = clipsOf(element, kinOf(element, elements).ancestors);
  if (!list?.bounds || !hasTrait(list, 'list')) return undefined;
  if (kinOf(outer ?? list, elements).children.some(({ role }) => role === 'AXScrollBar')) return undefined;
  const { x, y, width, height } = list.bounds;
  return {
    right: { ...list.bounds, x: x + width - SCROLL_BAR_POINTS, width: SCROLL_BAR_POINTS },
    bottom: { ...list.bounds, y: y + height - SCROLL_BAR_POINTS, height: SCROLL_BAR_POINTS },
  };
}

/** Whether it surely takes a press. A panel may as well be transparent, and let the press through. */
export function isSolid(cover: Element): boolean {
  return isControl(cover) || isHeader(cover) || hasRole(cover, 'AXStaticText', 'AXImage', 'AXRow');
}

/** The element's centre if that is free, or else the centre of the largest free part. */
export function pressPoint(bounds: Box, visible: Box, covers: Box[]): Point | null {
  const free = covers.reduce((parts, cover) => parts.flatMap((part) => subtract(part, cover)), [visible]);
  const middle = centre(bounds);
  const around = { x: middle.x - 1, y: middle.y - 1, width: 2, height: 2 };
  if (containsPoint(visible, middle) && !covers.some((cover) => intersect(cover, around))) return middle;
  const [largest] = free
    .filter(({ width, height }) => Math.min(width, height) > INSET_POINTS)
    .sort((a, b) => area(b) - area(a));
  return largest ? centre(largest) : null;
}

/** A column where the wheel cannot turn a drop-down or a slider instead. The scroll bar is the last resort, as some drop quick notches there. */
export function wheelPoint(container: Box, elements: readonly Element[]): Point {
  const turnable = elements.flatMap(({ role, bounds }) =>
    bounds && hasTrait({ role }, 'turns') && intersect(bounds, container) && !containsBox(bounds, container)
      ? bounds
      : [],
  );
  const right = container.x + container.width;
  const columns = [
    right - SCROLL_BAR_POINTS - INSET_POINTS,
    container.x + 2 * INSET_POINTS,
    centre(container).x,
  ].filter((x) => x > container.x);
  return {
    x: columns.find((x) => !turnable.some((box) => x >= box.x && x < box.x + box.width)) ?? right - 2 * INSET_POINTS,
    y: centre(container).y,
  };
}

/** Controls of their own inside an element, such as the close button of a tab, or the icon that clears a field. */
export function innerControls(element: Element, elements: readonly Element[]): Box[] {
  if (element.role === 'AXPopUpButton') return [];
  const parts = kinOf(element, elements).descendants.filter(({ layer, bounds }) => layer === element.layer && bounds);
  return isTextInput(element)
    ? parts.filter(({ role }) => role === 'AXImage').map(({ bounds }) => grow(bounds!, ICON_PADDING_POINTS))
    : parts.filter((inner) => isControl(inner) && inner.name !== element.name).map(({ bounds }) => bounds!);
}
