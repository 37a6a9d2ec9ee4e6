import type { LiveElement } from '../../base/contracts/element.ts';
import { area } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { labelOf } from '../elements/nodes.ts';
import type { Placed } from '../elements/placed.ts';
import { hasRole, hasTrait, isControl, isTextInput, roleInWords } from '../elements/roles.ts';
import type { Kin } from '../elements/tree.ts';
import { kinOf } from '../elements/tree.ts';
import type { Image } from '../image/image.ts';

/** Of its window. */
const MIN_CANVAS_SHARE = 0.2;

/** An element that can be known again in the next reading of its window. */
export interface Spot extends Placed, LiveElement, Kin<Spot> {
  key: string;
}

/** The window after one move of the focus. */
export interface Frame {
  image: Image;
  spots: Spot[];
  /** Null if it is on nothing that the tree has. */
  focus: Spot | null;
  /** Toolkits may draw the focus only when a key has moved it. */
  isByKey: boolean;
}

/**
 * Without a handle, an element is known by its line of ancestors and its turn among its like.
 * One that the app has made anew since the `earlier` reading, just as it was, is the same.
 */
export function spotsOf(elements: (Placed & LiveElement)[], earlier: Spot[] = []): Spot[] {
  const present = new Set(elements.map(({ handle }) => handle));
  const kept = new Map(earlier.map(({ handle, key }) => [handle, key]));
  const looks = (spot: Spot): string => JSON.stringify([spot.role, spot.name, spot.bounds, spot.ancestors.length]);
  const gone = new Map(earlier.filter(({ handle }) => !present.has(handle)).map((spot) => [looks(spot), spot.key]));
  const spots = elements.map((element) => ({ ...element }) as Spot);
  const turns = new Map<string, number>();
  for (const spot of spots) {
    Object.assign(spot, kinOf(spot, spots));
    const line = `${spot.parent?.key ?? ''}/${spot.role}`;
    turns.set(line, (turns.get(line) ?? 0) + 1);
    spot.key = spot.handle
      ? (kept.get(spot.handle) ?? gone.get(looks(spot)) ?? spot.handle)
      : `${line}${turns.get(line)}`;
  }
  return spots;
}

/**
 * Containers may share the focus with what they hold, and a current tab or cell may claim it wherever it is.
 * `stale` gathers the keys of those that were seen to share it, which are not believed by themselves again.
 */
export function focusAmong(claimants: Spot[], stale: Set<string>): Spot | null {
  const inner = claimants.filter((spot) => !hasRole(spot, 'AXWindow'));
  const current = inner.filter((spot) => hasRole(spot, 'AXTab') || hasTrait(spot, 'listPart'));
  const others = inner.filter((spot) => !current.includes(spot));
  // A panel that hands its focus on to an editor claims it too.
  const sure = others.findLast((spot) => hasRole(spot, 'AXTextArea')) ?? others.findLast(isControl) ?? others.at(-1);
  if (!sure) return current.findLast(({ key }) => !stale.has(key)) ?? null;
  for (const spot of current) if (!sure.ancestors.includes(spot)) stale.add(spot.key);
  const isHolder = !isControl(sure) && !hasTrait(sure, 'list');
  return (isHolder && current.findLast((spot) => spot.parent === sure)) || sure;
}

/** A scrolled area, a page or a label is a stop in many toolkits, and none of them marks it. */
export function isMarkable(spot: Spot): boolean {
  return isControl(spot) || hasTrait(spot, 'list', 'listPart');
}

export function isInPage(spot: Spot): boolean {
  return [spot, ...spot.ancestors].some((outer) => hasRole(outer, 'AXWebArea'));
}

export function listOf(spot: Spot): Spot | undefined {
  return [spot, ...spot.ancestors].find((outer) => hasTrait(outer, 'list'));
}

/** The editor, terminal, canvas, table or list in which a Tab may be typed or may move the selection, if the focus is in one. */
export function takerOfTab(focus: Spot | null): Spot | undefined {
  if (!focus || hasRole(focus, 'AXTextArea')) return focus ?? undefined;
  if (isInPage(focus)) return undefined;
  if (isCanvas(focus)) return focus;
  const list = listOf(focus);
  if (!list) return undefined;
  const isGrid = !hasRole(list, 'AXList') && !isControl(focus);
  return isGrid || (focus !== list && list.children.some(({ selected }) => selected)) ? list : undefined;
}

/** A terminal or an editor that an app paints itself is a large element that tells nothing. */
function isCanvas(spot: Spot): boolean {
  if (/^(canvas|drawing area)$/.test(spot.native_role ?? '')) return true;
  const window = spot.ancestors.at(-1)?.box;
  const isLarge = Boolean(spot.box && window && area(spot.box) >= MIN_CANVAS_SHARE * area(window));
  return isLarge && hasRole(spot, 'AXGroup', 'AXUnknown') && spot.descendants.every((part) => hasTrait(part, 'mute'));
}

/** Ctrl+Tab is the usual way out of an editor, but a terminal takes it as text, and a browser or a row of tabs turns the page. */
export function mayLeaveByCtrlTab({ focus, spots }: Frame): boolean {
  const tabs = spots.filter((spot) => hasRole(spot, 'AXTab') || spot.native_role === 'AXTabButton');
  if (focus && !leavesOnlyList(focus)) return false;
  return focus !== null && focus.native_role !== 'terminal' && !isInPage(focus) && tabs.length < 2;
}

/** From a list or a canvas, Ctrl+Tab leaves the scrolled area, with whatever else is in that. With no such area it goes to the next row. */
function leavesOnlyList(focus: Spot): boolean {
  const list = isCanvas(focus) ? focus : listOf(focus);
  if (!list || hasRole(focus, 'AXTextArea')) return true;
  const scroller = list.ancestors.find((outer) => hasRole(outer, 'AXScrollArea'));
  const isBeside = (spot: Spot): boolean =>
    spot !== list && (isControl(spot) || hasTrait(spot, 'list')) && !spot.ancestors.includes(list);
  return scroller ? !scroller.descendants.some(isBeside) : !hasRole(list, 'AXList');
}

/** The field that a Tab has put white space into, if any has. */
export function typedInto(before: Spot[], after: Spot[]): { spot: Spot; isOneMore: boolean } | undefined {
  const tabsIn = (text: string): number => text.split('\t').length;
  for (const spot of alteredBetween(before, after).filter(isTextInput)) {
    const was = String(before.find(({ key }) => key === spot.key)!.value ?? '');
    const is = String(spot.value ?? '');
    const isIndented = hasRole(spot, 'AXTextArea') && is.replaceAll(' ', '') === was.replaceAll(' ', '');
    if (isIndented || tabsIn(is) > tabsIn(was)) return { spot, isOneMore: is.length === was.length + 1 };
  }
  return undefined;
}

/** What the walk left otherwise than it found it, such as a field that tidies its text when the focus leaves. */
export function alteredBetween(before: Spot[], after: Spot[]): Spot[] {
  const earlier = new Map(before.map((spot) => [spot.key, spot]));
  return after.filter((spot) => {
    const was = earlier.get(spot.key);
    if (!was) return false;
    if (hasRole(spot, 'AXRow')) return Boolean(spot.selected) && !was.selected;
    return isControl(spot) && (was.value !== spot.value || was.checked !== spot.checked);
  });
}

/** A row, or a control with no name of its own, goes by the first text in it. */
export function nameOf(spot: Spot): string | null {
  const parts = hasTrait(spot, 'listPart', 'pressable') ? spot.descendants : [];
  return [spot, ...parts].map(labelOf).find(Boolean) ?? null;
}

export function inWords(spot: Spot): string {
  const name = nameOf(spot);
  return `${roleInWords(spot)}${name ? ` ${quoted(name)}` : spot.box ? ` at ${spot.box.x},${spot.box.y}` : ''}`;
}
