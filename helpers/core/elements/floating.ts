import type { Element } from '../../base/contracts/element.ts';
import { area, containsBox, grow, intersect } from '../../base/geometry.ts';
import { visiblePart } from './press-point.ts';
import { hasRole, isControl } from './roles.ts';
import { kinOf } from './tree.ts';

/** A window's shadow takes up the rest. */
const FILLING_SHARE = 0.85;

/** A dialog, drawer, menu or popover that is drawn inside its window, over other content. */
export interface Floating<E> {
  panel: E;
  /** A press outside it only closes it, or is swallowed. */
  isModal: boolean;
}

const found: WeakMap<readonly Element[], Floating<Element>[]> = new WeakMap();

/** The topmost comes last. Those of a web page are left out, as a page can be asked what lies on top. */
export function floatingIn<E extends Element>(elements: readonly E[]): Floating<E>[] {
  if (!found.has(elements))
    found.set(
      elements,
      elements.flatMap((panel) => asFloating(panel, elements) ?? []),
    );
  return found.get(elements) as Floating<E>[];
}

/** The floating panels that lie above an element, wherever in its window they are. */
export function floatingAbove<E extends Element>(element: Element, elements: readonly E[]): Floating<E>[] {
  const own = floatingIn(elements).filter(({ panel }) => panel.layer === element.layer);
  const { ancestors } = kinOf(element, elements);
  return own.filter(({ panel }) => panel.id > element.id && !ancestors.includes(panel));
}

function asFloating(panel: Element, elements: readonly Element[]): Floating<Element> | null {
  const { bounds, layer, name, native_role } = panel;
  const { parent, ancestors, descendants } = kinOf(panel, elements);
  const window = ancestors.find((outer) => outer.role === 'AXWindow')?.bounds;
  if (!bounds || !window || parent!.layer !== layer || descendants.length === 0) return null;
  const isDialog = hasRole(panel, 'AXSheet', 'AXMenu', 'AXPopover') || /^(dialog|alert)$/.test(native_role ?? '');
  const isOutermost = parent!.role === 'AXWindow';
  if (!(isDialog || isOutermost) || ancestors.some(({ role }) => role === 'AXWebArea')) return null;
  const fills = area(bounds) >= FILLING_SHARE * area(window);
  const hasFocus = [panel, ...descendants].some(({ focused }) => focused);
  // A popover that is not modal is a plain group, which only its place and the focus give away.
  if (!isDialog && (fills || !hasFocus || name || panel.role !== 'AXGroup')) return null;
  // A dialog may give neither its modality nor its focus. One that asks something, and is docked at no side, is taken for modal.
  const isDocked = bounds.width >= FILLING_SHARE * window.width !== bounds.height >= FILLING_SHARE * window.height;
  const isAtEdge = !containsBox(grow(window, -1), bounds);
  if (isOutermost && native_role === 'dialog' && !(isDocked && isAtEdge) && descendants.some(isControl))
    return { panel, isModal: true };
  const liesUnder = (other: Element): boolean => {
    const box = visiblePart(other, kinOf(other, elements).ancestors, window);
    const shared = box && intersect(box, bounds);
    return shared !== null && area(shared) > Math.min(area(box!), area(bounds)) / 2;
  };
  const earlier = elements.filter(
    (other) => other.id < panel.id && other.layer === layer && !ancestors.includes(other),
  );
  return earlier.some(liesUnder) ? { panel, isModal: isDialog && (fills || (isOutermost && hasFocus)) } : null;
}
