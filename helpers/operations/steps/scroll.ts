import type { Element, LiveElement } from '../../base/contracts/element.ts';
import { hasCode } from '../../base/errors.ts';
import type { Box, Point } from '../../base/geometry.ts';
import { area, boxOf, centre, intersect, sameBox } from '../../base/geometry.ts';
import { sharesRow } from '../../core/elements/nodes.ts';
import { mayScroll, visiblePart, wheelPoint } from '../../core/elements/press-point.ts';
import { textsOf } from '../../core/elements/text.ts';
import { kinOf } from '../../core/elements/tree.ts';
import { observe } from '../observe/observe.ts';
import type { Patience } from '../observe/patience.ts';
import type { Driver, Scene } from './driver.ts';
import { blockerOf, pick } from './pick.ts';
import type { Reach, Spot } from './spot.ts';
import { frameIn, onScreen } from './spot.ts';

const FIRST_NOTCHES = 3;
const MAX_NOTCHES = 400;
const MAX_TURNS = 60;
const MAX_BLIND_TURNS = 10;
/** A tree may put what it hides at the smallest integer. */
const MAX_PLACE_POINTS = 1e8;
/** Content goes on moving for a moment after the wheel has stopped. */
const COASTING: Patience = { quietMs: 50, gapMs: 50, limitMs: 800, overlooks: 'restless' };
/** Paging keeps this share of a page in view, so that no row is skipped. */
const PAGE_SHARE = 0.7;
/** A fixed header or footer takes at most this share of a page. */
const BAR_SHARE = 0.3;

/** A container at one scroll position. */
interface Page {
  scene: Scene;
  container: LiveElement;
  texts: string[];
}

/** Scrolls towards an element that is out of view, if the app has one of that name. True if it paged through a list for it. */
export async function scrollToHidden(driver: Driver, selector: string, how: Reach): Promise<boolean> {
  const whole = await driver.read('all');
  const hidden = pick(driver, whole, selector, how);
  const isFound = ({ scene }: Page): boolean => pick(driver, scene, selector, how) !== undefined;
  if (hidden) {
    if (hidden.away && !blockerOf(driver, whole, hidden)) await scrollTowards(driver, hidden, whole, isFound);
    return false;
  }
  const isPartial = whole.tree!.issues.includes('node_limit_reached');
  if (!how.searches && !isPartial) return false;
  const scene = await driver.read();
  const lists = containersOf(driver, scene).filter((container) => isPartial || how.searches!(container, scene));
  for (const container of lists) if (await pageThrough(driver, container, isFound)) break;
  return lists.length > 0;
}

async function scrollTowards(
  driver: Driver,
  hidden: LiveElement,
  whole: Scene,
  isFound: (page: Page) => boolean,
): Promise<void> {
  if (hidden.handle) return reveal(driver, hidden.handle);
  const container = scrollerOf(whole, hidden);
  if (!container) return;
  // Hidden rows often have no place, so distance is counted in texts.
  const inside = textsInside(whole, container);
  const order = inside.map(({ text }) => text);
  const goal = Math.max(
    0,
    inside.findIndex(({ id }) => id >= hidden.id),
  );
  const positionOf = ({ texts }: Page): number => {
    const places = texts
      .filter((text) => order.indexOf(text) === order.lastIndexOf(text))
      .map((text) => order.indexOf(text))
      .filter((index) => index >= 0);
    return places[places.length >> 1] ?? Number.NaN;
  };
  let page = await pageOf(driver, container);
  const { axis, sign } = sideOf(hidden, container, whole);
  let [textsPerNotch, turnsInVain] = [0, 0];
  for (let turn = 0; page && !isFound(page) && turn < MAX_TURNS; turn++) {
    const distance = (axis === 'y' && goal - positionOf(page)) || sign;
    const notches =
      Math.sign(distance) *
      Math.min(MAX_NOTCHES, textsPerNotch > 0 ? Math.ceil(Math.abs(distance) / textsPerNotch) : FIRST_NOTCHES);
    const next = await turnWheel(driver, page, { x: 0, y: 0, [axis]: notches });
    // With no text in view, there is no telling whether it moved.
    if (next && !hasMoved(page, next) && (next.texts.length > 0 || ++turnsInVain > MAX_BLIND_TURNS)) return;
    textsPerNotch = (next && Math.abs((positionOf(next) - positionOf(page)) / notches)) || textsPerNotch;
    page = next;
  }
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

/** Scrolls a little towards an element that is partly cut off. False if nothing moved. */
export async function nudge(driver: Driver, scene: Scene, element: LiveElement): Promise<boolean> {
  if (element.handle) return reveal(driver, element.handle).then(() => true);
  const container = scrollerOf(scene, element);
  if (!container) return false;
  const [box, view] = [element.bounds!, container.bounds!];
  const towards = (axis: 'x' | 'y', extent: 'width' | 'height'): number =>
    box[extent] > view[extent]
      ? 0
      : box[axis] < view[axis]
        ? -1
        : Number(box[axis] + box[extent] > view[axis] + view[extent]);
  const notches = towards('y', 'height') ? { x: 0, y: towards('y', 'height') } : { x: towards('x', 'width'), y: 0 };
  if (notches.x === 0 && notches.y === 0) return false;
  const page = { scene, container, texts: [] };
  const next = await turnWheel(driver, page, notches);
  return next !== null && hasMoved(page, next);
}

/** Scrolls a covered element away from the top or bottom of its container, where a fixed bar may lie over it. */
export async function nudgeInwards(driver: Driver, scene: Scene, element: LiveElement): Promise<void> {
  const container = scrollerOf(scene, element);
  if (!container) return;
  const offset = (centre(element.bounds!).y - centre(container.bounds!).y) / container.bounds!.height;
  if (Math.abs(offset) > 0.5 - BAR_SHARE)
    await turnWheel(driver, { scene, container, texts: [] }, { x: 0, y: Math.sign(offset) });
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

export function wheelSpot(scene: Scene, container: Element): Pick<Spot, 'at' | 'window'> {
  const visible =
    visiblePart(container, kinOf(container, scene.elements).ancestors, frameIn(scene, container)) ?? container.bounds!;
  return {
    at: onScreen(
      scene,
      wheelPoint(
        visible,
        scene.elements.filter((other) => other.layer === container.layer),
      ),
    ),
    window: scene.windows[container.layer ?? 0]!,
  };
}

/** For lists that make their rows only as they come into view: down to the end, then up to the start. */
async function pageThrough(driver: Driver, container: LiveElement, isFound: (page: Page) => boolean): Promise<boolean> {
  const endMs = performance.now() + Math.max(driver.timeoutSeconds, 30) * 1000;
  let page = await pageOf(driver, container);
  let notches = 1;
  for (const direction of [1, -1]) {
    while (page && performance.now() < endMs) {
      const before: Page = page;
      page = await turnWheel(driver, before, { x: 0, y: direction * notches });
      if (!page || isFound(page)) return page !== null;
      if (!hasMoved(before, page)) break;
      const { texts } = page;
      const gone = before.texts.filter((text) => !texts.includes(text)).length;
      notches = Math.max(
        1,
        Math.min(2 * notches + 1, Math.floor((notches * PAGE_SHARE * before.texts.length) / Math.max(gone, 1))),
      );
    }
  }
  return false;
}

async function reveal(driver: Driver, handle: string): Promise<void> {
  await driver.send(async (signal) => driver.course.desktop.reveal?.(handle, signal));
  await driver.calm();
}

/** Turns the wheel, and waits until the content has come to rest. */
async function turnWheel(driver: Driver, { scene, container }: Page, notches: Point): Promise<Page | null> {
  const { at, window } = wheelSpot(scene, container);
  await driver.point({ kind: 'wheel', at, notches }, window, scene.windows);
  await driver.calm();
  // Without pictures, the tree alone must tell.
  await observe(driver.course, { patience: COASTING }).catch((error) => {
    if (!hasCode(error, 'screen_recording_required', 'window_unavailable', 'subprocess_failed')) throw error;
  });
  return pageOf(driver, container);
}

async function pageOf(driver: Driver, { role, bounds, layer }: Element): Promise<Page | null> {
  const scene = await driver.read();
  const container = scene.elements.find(
    (other) => other.role === role && other.layer === layer && other.bounds && sameBox(other.bounds, bounds!),
  );
  return container ? { scene, container, texts: textsInside(scene, container).map(({ text }) => text) } : null;
}

/** A scroll area stays put as it scrolls, whereas the list inside it may move. */
function scrollerOf(scene: Scene, element: LiveElement): LiveElement | undefined {
  const line = kinOf(element, scene.elements).ancestors.filter(
    (outer) =>
      mayScroll(outer, kinOf(outer, scene.elements)) && !outer.away && outer.bounds && outer.layer === element.layer,
  );
  return line.find(({ role, native_role }) => role === 'AXScrollArea' && native_role !== 'viewport') ?? line[0];
}

function textsInside({ elements }: Scene, container: Element): { id: number; text: string; bounds: Box | null }[] {
  return [container, ...kinOf(container, elements).descendants].flatMap((element) =>
    textsOf(element)
      .slice(0, 1)
      .map((text) => ({ id: element.id, text, bounds: element.bounds })),
  );
}

function hasMoved(before: Page, after: Page): boolean {
  const [was, is] = [before, after].map(({ scene, container }) =>
    JSON.stringify(textsInside(scene, container).map(({ text, bounds }) => [text, bounds])),
  );
  return was !== is;
}
