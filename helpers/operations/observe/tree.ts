import type { Element } from '../../base/contracts/element.ts';
import { hasCode, type SeerError } from '../../base/errors.ts';
import type { Point } from '../../base/geometry.ts';
import { centre, containsPoint, translate } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { hasRole } from '../../core/elements/roles.ts';
import { textsOf } from '../../core/elements/text.ts';
import type { DesktopSession, ElementTree, ReadOptions, Window } from '../../desktop/common/desktop.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import { NO_TREE } from '../../desktop/common/no-tree.ts';
import { anchorsOf } from './layout.ts';

/** A tree, or why there is none. */
export interface Reading extends ElementTree {
  failure?: SeerError;
}

/** One tree for a view's windows. Bounds are from the first one's corner, and `layer` is an index into `windows`. */
export async function readTree(
  { desktop, signal }: DesktopSession,
  windows: Window[],
  live?: ReadOptions['live'],
): Promise<ElementTree> {
  const anchors = anchorsOf(windows);
  const ownerOf = (index: number): number => (isPopup(windows[anchors[index]!]!) ? 0 : anchors[index]!);
  const whole: ElementTree = { elements: [], issues: [] };
  for (const [owner, window] of windows.entries()) {
    if (ownerOf(owner) !== owner) continue;
    const members = [...windows.keys()].filter((index) => ownerOf(index) === owner);
    const popups = members.slice(1).map((index) => windows[index]!);
    const tree = await desktop.readElements(window, signal, { popups, live }).catch((error): ElementTree => {
      if (owner === 0 || !hasCode(error, 'window_unavailable', 'window_ambiguous', 'accessibility_failed')) throw error;
      return { elements: [], issues: [] };
    });
    if (owner === 0) Object.assign(whole, { advice: tree.advice, engine: tree.engine });
    whole.issues.push(...tree.issues);
    append(whole.elements, withoutSheets(tree.elements, window, windows), members, window.bounds, windows[0]!.bounds);
  }
  const exposed = new Set(whole.elements.filter((element) => textsOf(element).length > 0).map(({ layer }) => layer));
  if (windows.some((_, index) => index > 0 && !exposed.has(index))) whole.issues.push('overlay_not_exposed');
  if (whole.elements.splice(LIMITS.elements).length > 0) whole.issues.push('node_limit_reached');
  return { ...whole, issues: [...new Set(whole.issues)] };
}

/** A dialog's tree hangs under the window's, so that there is one root. */
function append(all: Element[], elements: Element[], layers: number[], own: Point, corner: Point): void {
  const ids = new Map(elements.map(({ id }, index) => [id, all.length + index + 1]));
  for (const element of elements) {
    const layer = layers[element.layer ?? 0]!;
    all.push({
      ...element,
      id: ids.get(element.id)!,
      parent_id: ids.get(element.parent_id ?? 0) ?? (all.length > 0 ? 1 : null),
      bounds: element.bounds && translate(element.bounds, own.x - corner.x, own.y - corner.y),
      ...(layer > 0 && { layer }),
    });
  }
}

/** macOS lists a sheet among its window's children. Where it is a layer of its own, it is read there. */
function withoutSheets(elements: Element[], owner: Window, windows: Window[]): Element[] {
  const dropped = new Set<number | null>();
  const isLayer = ({ role, parent_id, bounds }: Element): boolean =>
    parent_id !== null &&
    bounds !== null &&
    hasRole({ role }, 'AXSheet', 'AXPopover') &&
    windows.some(
      (other) =>
        other !== owner &&
        other.kind === 'dialog' &&
        containsPoint(other.bounds, centre(translate(bounds, owner.bounds.x, owner.bounds.y))),
    );
  for (const element of elements) if (dropped.has(element.parent_id) || isLayer(element)) dropped.add(element.id);
  return elements.filter(({ id }) => !dropped.has(id));
}

/** For a caller that can do without elements. */
export function withoutTree(error: unknown): Reading {
  if (!hasCode(error, ...NO_TREE)) throw error;
  return {
    elements: [],
    issues: [error.code],
    failure: error,
    advice: `${error.message.replace(/; assert, inspect.*/, '')}. Steps can name a target as "ocr:NAME" or as a point, and "look --source ocr" lists the text.`,
  };
}
