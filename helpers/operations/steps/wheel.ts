import type { Element, LiveElement } from '../../base/contracts/element.ts';
import { hasCode } from '../../base/errors.ts';
import type { Box, Point } from '../../base/geometry.ts';
import { area, boxOf, intersect, sameBox } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';
import { sleep } from '../../base/time.ts';
import { floatingIn } from '../../core/elements/floating.ts';
import { visiblePart, wheelPoint } from '../../core/elements/press-point.ts';
import { textsOf } from '../../core/elements/text.ts';
import { kinOf } from '../../core/elements/tree.ts';
import { observe } from '../observe/observe.ts';
import type { Patience } from '../observe/patience.ts';
import type { Driver, Scene } from './driver.ts';
import type { Spot } from './spot.ts';
import { frameIn, onScreen } from './spot.ts';

/** In one turn of the wheel. */
const MAX_NOTCHES = 1000;
/** Content goes on moving for a moment after the wheel has stopped. */
const COASTING: Patience = { quietMs: 50, gapMs: 50, limitMs: 800, overlooks: 'restless' };
/** A list that glides to each notch's place moves by only one for a whole burst, so it is sent them one by one. */
const BURST = { notches: 8, leastPoints: 16 };
const PACED = { notches: 64, gapMs: 20 };
const GLIDE = { gapMs: 80, limitMs: 3000 };
/** A tree of this size can be read whole, and more than once, after every turn of the wheel. */
const CHEAP_ELEMENTS = 200;
const LEAST_SEARCH_SECONDS = 30;
const POPUP_ID = -1;

/** A container at one scroll position. */
export interface Page {
  scene: Scene;
  container: LiveElement;
  texts: string[];
  /** The scene also has what the list keeps ready beyond its edges. */
  isWhole?: boolean;
  /** The part of the container that is sure to take the wheel. */
  seen?: Box;
}

/** A menu may have more items than it shows, and no element that scrolls. Its panel or its whole popup then stands for one. */
export function fullMenuIn(scene: Scene, leastItems: number): LiveElement[] {
  const layer = scene.windows.findLastIndex(({ kind }) => kind === 'popup');
  const panel = floatingIn(scene.elements).at(-1)?.panel;
  const inside =
    layer < 0 && panel ? kinOf(panel, scene.elements).descendants : scene.elements.filter((one) => one.layer === layer);
  const items = inside.filter(({ role }) => role === 'AXMenuItem');
  if (items.length < leastItems) return [];
  return [layer < 0 ? panel! : { ...items[0]!, id: POPUP_ID, bounds: frameIn(scene, items[0]!) }];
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

export function searchMs({ timeoutSeconds }: Driver): number {
  return Math.max(timeoutSeconds, LEAST_SEARCH_SECONDS) * 1000;
}

export function mostNotches({ pacesWheel }: Driver): number {
  return pacesWheel ? PACED.notches : MAX_NOTCHES;
}

/** Turns the wheel, and waits until the content has come to rest. */
export function turnWheel(driver: Driver, page: Page, notches: Point): Promise<Page | null> {
  const { scene, container } = page;
  const count = Math.abs(notches.x + notches.y);
  return driver.scrolling(async () => {
    const { at, window } = wheelSpot(scene, { ...container, bounds: page.seen ?? container.bounds });
    const turn = (by: Point): Promise<void> => driver.point({ kind: 'wheel', at, notches: by }, window, scene.windows);
    if (!driver.pacesWheel) await turn(notches);
    else
      for (let sent = 0; sent < count; sent++) {
        await turn({ x: Math.sign(notches.x), y: Math.sign(notches.y) });
        await sleep(PACED.gapMs, driver.course.signal);
      }
    await driver.calm();
    // Without pictures, the tree alone must tell.
    await observe(driver.course, { patience: COASTING }).catch((error) => {
      if (!hasCode(error, 'screen_recording_required', 'window_unavailable', 'subprocess_failed')) throw error;
    });
    const next = await pageAtRest(driver, page);
    driver.hasScrolled ||= !next || hasMoved(page, next);
    const points = next ? distanceBetween(page, next) : 0;
    driver.pacesWheel ||= count >= BURST.notches && points > 0 && points < count * BURST.leastPoints;
    return next;
  });
}

/** A flicked list glides on for seconds, and on a busy machine its picture may stall meanwhile. */
async function pageAtRest(driver: Driver, from: Page): Promise<Page | null> {
  const endMs = performance.now() + GLIDE.limitMs;
  let [last, page] = [from, await pageOf(driver, from.container, from.isWhole)];
  while (page && isCheap(page.scene) && hasMoved(last, page) && performance.now() < endMs) {
    await sleep(GLIDE.gapMs, driver.course.signal);
    [last, page] = [page, await pageOf(driver, page.container, from.isWhole)];
  }
  return page;
}

export function isCheap({ elements }: Scene): boolean {
  return elements.length <= CHEAP_ELEMENTS;
}

/** How far the texts that both pages have did move; 0 if there are none. One that rows share tells nothing. */
function distanceBetween(before: Page, after: Page): number {
  const [was, is] = [before, after].map(({ scene, container }) =>
    groupBy(textsInside(scene, container), ({ text }) => text).flatMap((same) => (same.length === 1 ? same : [])),
  );
  const distances = was!.map(({ text, bounds }) => {
    const now = is!.find((other) => other.text === text)?.bounds;
    return bounds && now ? Math.hypot(now.x - bounds.x, now.y - bounds.y) : 0;
  });
  return distances.reduce((a, b) => Math.max(a, b), 0);
}

export async function pageOf(
  driver: Driver,
  { id, native_role, bounds, layer }: Element,
  isWhole: boolean = false,
): Promise<Page | null> {
  const scene = await driver.read(isWhole ? 'all' : 'shown');
  const kin = (id === POPUP_ID ? fullMenuIn(scene, 1) : scene.elements).filter(
    (other) =>
      other.native_role === native_role && other.layer === layer && other.bounds && isSamePlace(other.bounds, bounds!),
  );
  const container = kin.find((other) => sameBox(other.bounds!, bounds!)) ?? kin[0];
  return container ? { scene, container, isWhole, texts: textsInside(scene, container).map(({ text }) => text) } : null;
}

/** A list that has no element of its own takes its box from its rows, and so changes a little. */
function isSamePlace(a: Box, b: Box): boolean {
  return area(intersect(a, b) ?? boxOf({ width: 0, height: 0 })) > Math.max(area(a), area(b)) / 2;
}

export function textsInside(
  { elements }: Scene,
  container: LiveElement,
): { id: number; text: string; bounds: Box | null; away?: boolean }[] {
  const inside =
    container.id === POPUP_ID
      ? elements.filter(({ layer }) => layer === container.layer)
      : [container, ...kinOf(container, elements).descendants];
  return inside.flatMap((element) =>
    textsOf(element)
      .slice(0, 1)
      .map((text) => ({ id: element.id, text, bounds: element.bounds, away: element.away })),
  );
}

export function hasMoved(before: Page, after: Page): boolean {
  const [was, is] = [before, after].map(({ scene, container }) =>
    JSON.stringify(textsInside(scene, container).map(({ text, bounds }) => [text, bounds])),
  );
  return was !== is;
}
