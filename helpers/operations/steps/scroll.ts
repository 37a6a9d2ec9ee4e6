import type { Element, LiveElement } from '../../base/contracts/element.ts';
import type { Point } from '../../base/geometry.ts';
import { area, boxOf, centre, intersect } from '../../base/geometry.ts';
import { nearNames } from '../../core/elements/lookup.ts';
import { sharesRow } from '../../core/elements/nodes.ts';
import { isColumnHeader, mayScroll } from '../../core/elements/press-point.ts';
import { kinOf } from '../../core/elements/tree.ts';
import type { Driver, Scene } from './driver.ts';
import { pageThrough } from './paging.ts';
import { blockerOf, obstacleOf, pick } from './pick.ts';
import type { Reach } from './spot.ts';
import {
  fullMenuIn,
  hasMoved,
  isCheap,
  mostNotches,
  type Page,
  pageOf,
  searchMs,
  textsInside,
  turnWheel,
} from './wheel.ts';

const FIRST_NOTCHES = 3;
const FLICK_POINTS = 600;
const MAX_BLIND_TURNS = 10;
/** A tree may put what it hides at the smallest integer. */
const MAX_PLACE_POINTS = 1e8;

/** A menu with fewer items than this shows them all. */
export const FULL_MENU_ITEMS = 15;

interface Scrolled {
  pagedInVain?: boolean;
  /** The element is there, and this keeps it out of view. */
  obstacle?: string;
}

interface Goal {
  /** The turns of the wheel that may lead forwards, the likeliest first. */
  ways: Point[];
  /** Whether to go forwards or back while the distance is unknown. */
  sign: number;
  /** The distance is in points, and needs the whole tree. */
  byPlace: boolean;
  distanceOf(page: Page): number;
  isShown(page: Page): boolean;
}

/** Scrolls towards an element that is out of view, if the app has one of that name. */
export async function scrollToHidden(driver: Driver, selector: string, how: Reach): Promise<Scrolled> {
  const whole = await driver.read('all');
  const hidden = pick(driver, whole, selector, how);
  // A list may hang under its drop-down, which the open list then blocks; or have no element that scrolls.
  const canBring = (scene: Scene, element: LiveElement): boolean =>
    !blockerOf(driver, scene, element) && Boolean(element.handle ?? scrollerOf(scene, element));
  const find = ({ scene }: Page): LiveElement | undefined => pick(driver, scene, selector, how);
  const isFound = (page: Page, found: LiveElement | undefined = find(page)): boolean =>
    found !== undefined && (!found.away || canBring(page.scene, found));
  const stuck = (element: Element): string =>
    obstacleOf(driver, whole, element) ?? 'it is out of view, and its area did not scroll to it';
  if (hidden && (!hidden.away || canBring(whole, hidden))) {
    if (!hidden.away || (await scrollTowards(driver, hidden, whole, find))) return {};
    return { obstacle: stuck(hidden) };
  }
  const isPartial = whole.tree!.issues.includes('node_limit_reached');
  const listsIn = (scene: Scene): LiveElement[] => {
    const own = containersOf(driver, scene).filter((container) => isPartial || how.searches?.(container, scene));
    return own.length > 0 ? own : fullMenuIn(scene, how.searches ? 1 : FULL_MENU_ITEMS);
  };
  const shown = listsIn(whole).length > 0 ? await driver.read() : undefined;
  const lists = shown ? listsIn(shown) : [];
  // Paging leaves a list scrolled, so those with a row of a like name go first.
  const likeness = (list: Element): number => nearNames(selector, kinOf(list, shown!.elements).descendants).length;
  for (const container of lists.toSorted((a, b) => Math.sign(likeness(b)) - Math.sign(likeness(a)))) {
    const page = await pageThrough(driver, container, selector, isFound, !isPartial);
    const row = page && find(page);
    if (row?.away) await scrollTowards(driver, row, page!.scene, find);
    if (row) return {};
  }
  return {
    pagedInVain: lists.length > 0,
    obstacle: hidden && lists.length === 0 ? stuck(hidden) : undefined,
  };
}

/** False if the wheel was turned in vain. */
async function scrollTowards(
  driver: Driver,
  hidden: LiveElement,
  whole: Scene,
  find: (page: Page) => LiveElement | undefined,
): Promise<boolean> {
  if (hidden.handle) await reveal(driver, hidden.handle);
  const container = scrollerOf(whole, hidden);
  // A page may not bring up the options of a list box.
  if (!container || (hidden.handle && container.role !== 'AXList')) return true;
  const { axis, sign } = sideOf(hidden, container, whole);
  const across = axis === 'y' ? columnGoal(hidden, container, whole) : undefined;
  if (across && !(await scrollUntil(driver, container, across))) return false;
  const byPlace = axis === 'y' && hasPlace(hidden) && isCheap(whole);
  return scrollUntil(driver, container, {
    ways: axis === 'x' ? waysAcross(whole, container) : [{ x: 0, y: 1 }],
    sign,
    byPlace,
    distanceOf: byPlace ? pointsTo(find, 'y') : axis === 'y' ? textsTo(hidden, container, whole) : () => Number.NaN,
    isShown: (page) => find(page) !== undefined && !find(page)!.away,
  });
}

/** What brings an element's column into view, if that lies to one side. */
function columnGoal(hidden: LiveElement, container: LiveElement, whole: Scene): Goal | undefined {
  const column = hasPlace(hidden) ? hidden : headerOf(hidden, whole);
  const view = container.bounds!;
  if (!column || !hasPlace(column) || intersect({ ...column.bounds!, y: view.y }, view)) return undefined;
  const distanceOf = pointsTo(
    ({ scene }) => scene.elements.find(({ id, name }) => id === column.id && name === column.name),
    'x',
  );
  return {
    ways: waysAcross(whole, container),
    sign: Math.sign(column.bounds!.x - view.x),
    byPlace: true,
    distanceOf,
    // One that is no longer listed cannot be steered by.
    isShown: (page) => !(Math.abs(distanceOf(page)) >= Math.max(view.width, column.bounds!.width) / 2),
  };
}

/** A table that gives no place for a hidden cell still places its headers, and lists its cells row by row. */
function headerOf(hidden: LiveElement, { elements, tree }: Scene): LiveElement | undefined {
  const line = [hidden, ...kinOf(hidden, elements).ancestors];
  const depth = line.findIndex((outer) => kinOf(outer, elements).children.some(isColumnHeader));
  if (depth < 1 || tree!.issues.includes('node_limit_reached')) return undefined;
  const { children } = kinOf(line[depth]!, elements);
  const [headers, cells] = [children.filter(isColumnHeader), children.filter(({ role }) => role === 'AXCell')];
  return cells.length % headers.length === 0 ? headers[cells.indexOf(line[depth - 1]!) % headers.length] : undefined;
}

/** False if the wheel was turned in vain. */
async function scrollUntil(
  driver: Driver,
  container: LiveElement,
  { ways, sign, byPlace, distanceOf, isShown }: Goal,
): Promise<boolean> {
  const endMs = performance.now() + searchMs(driver);
  let page = await pageOf(driver, container, byPlace);
  let [perNotch, turnsInVain, blindSign] = [0, 0, sign];
  while (page && !isShown(page) && performance.now() < endMs) {
    const distance = distanceOf(page);
    // A list that is flicked goes many times as far for two notches as for one.
    const isNear = byPlace && driver.pacesWheel && !(Math.abs(distance) > FLICK_POINTS);
    const guess = perNotch > 0 && distance ? Math.ceil(Math.abs(distance) / perNotch) : byPlace ? 1 : FIRST_NOTCHES;
    const notches = Math.sign(distance || blindSign) * (isNear ? 1 : Math.min(mostNotches(driver), guess));
    // A list that recycles its rows loses one that it has gone too far past.
    if (byPlace && distance) blindSign = -Math.sign(distance);
    const next = await turnWheel(driver, page, { x: ways[0]!.x * notches, y: ways[0]!.y * notches });
    // With no text in view, there is no telling whether it moved.
    if (next && !hasMoved(page, next) && (next.texts.length > 0 || ++turnsInVain > MAX_BLIND_TURNS)) {
      ways.shift();
      if (ways.length === 0) return isShown(next);
    }
    perNotch = (next && Math.abs((distanceOf(next) - distance) / notches)) || perNotch;
    page = next;
  }
  return true;
}

function pointsTo(find: (page: Page) => LiveElement | undefined, axis: 'x' | 'y'): (page: Page) => number {
  return (page) => {
    const now = find(page);
    return now && hasPlace(now) ? centre(now.bounds!)[axis] - centre(page.container.bounds!)[axis] : Number.NaN;
  };
}

/** Hidden rows often have no place, and their distance is then counted in texts. */
function textsTo(hidden: Element, container: LiveElement, whole: Scene): (page: Page) => number {
  const inside = textsInside(whole, container);
  const order = inside.map(({ text }) => text);
  const goal = Math.max(
    0,
    inside.findIndex(({ id }) => id >= hidden.id),
  );
  return ({ texts }) => {
    const places = texts
      .filter((text) => order.indexOf(text) === order.lastIndexOf(text))
      .map((text) => order.indexOf(text))
      .filter((index) => index >= 0);
    return goal - (places[places.length >> 1] ?? Number.NaN);
  };
}

/** From right to left, some toolkits turn the wheel's sense round. Others take only the usual wheel, if nothing lies below. */
export function waysAcross({ elements }: Scene, container: Element): Point[] {
  const scrollsDown = kinOf(container, elements).descendants.some(
    ({ role, bounds }) => role === 'AXScrollBar' && bounds && bounds.height > bounds.width,
  );
  return [{ x: 1, y: 0 }, { x: -1, y: 0 }, ...(scrollsDown ? [] : [1, -1].map((y) => ({ x: 0, y })))];
}

/** Where an element lies from its container. One that does not say goes on the row of its neighbours, or else is below. */
function sideOf(hidden: Element, { bounds: view }: Element, { elements }: Scene): { axis: 'x' | 'y'; sign: number } {
  if (hasPlace(hidden)) {
    const axis = sharesRow(hidden.bounds!, view!) ? 'x' : 'y';
    return { axis, sign: hidden.bounds![axis] < view![axis] ? -1 : 1 };
  }
  const content = kinOf(hidden, elements).ancestors.find(hasPlace);
  if (!content || content.bounds!.width <= view!.width || content.bounds!.height > view!.height)
    return { axis: 'y', sign: 1 };
  const shown = kinOf(content, elements).children.filter(hasPlace);
  const runsLeft = shown.length > 1 && shown.at(-1)!.bounds!.x < shown[0]!.bounds!.x;
  return { axis: 'x', sign: hidden.id < (shown[0]?.id ?? 0) === runsLeft ? 1 : -1 };
}

function hasPlace({ bounds }: Element): boolean {
  return bounds !== null && area(bounds) > 0 && Math.abs(bounds.y) <= MAX_PLACE_POINTS;
}

/** What can be scrolled in the part of the view that takes input, the largest first. */
export function containersOf(driver: Driver, scene: Scene, withTexts: boolean = false): LiveElement[] {
  const usable = scene.elements.filter(
    (element) =>
      (mayScroll(element, kinOf(element, scene.elements)) || (withTexts && element.role === 'AXTextArea')) &&
      element.bounds &&
      !blockerOf(driver, scene, element),
  );
  const repeats = (element: LiveElement): boolean =>
    kinOf(element, scene.elements).ancestors.some(
      (outer) =>
        usable.includes(outer) &&
        area(intersect(outer.bounds!, element.bounds!) ?? boxOf({ width: 0, height: 0 })) > 0.8 * area(outer.bounds!),
    );
  const front = scene.windows.indexOf(driver.front(scene.windows));
  const isFront = ({ layer = 0 }: Element): number => Number(layer === front);
  return usable
    .filter((element) => !repeats(element))
    .sort((a, b) => isFront(b) - isFront(a) || area(b.bounds!) - area(a.bounds!));
}

export async function reveal(driver: Driver, handle: string): Promise<void> {
  await driver.send(async (signal) => driver.course.desktop.reveal?.(handle, signal));
  await driver.calm();
}

/** A scroll area stays put as it scrolls, whereas the list inside it may move. */
export function scrollerOf(scene: Scene, element: LiveElement): LiveElement | undefined {
  const line = kinOf(element, scene.elements).ancestors.filter(
    (outer) =>
      mayScroll(outer, kinOf(outer, scene.elements)) && !outer.away && outer.bounds && outer.layer === element.layer,
  );
  return line.find(({ role, native_role }) => role === 'AXScrollArea' && native_role !== 'viewport') ?? line[0];
}
