import type { Element, LiveElement } from '../../base/contracts/element.ts';
import type { StepTarget } from '../../base/contracts/steps.ts';
import { SeerError, usageError } from '../../base/errors.ts';
import type { Box, Point } from '../../base/geometry.ts';
import {
  centre,
  containsPoint,
  formatSize,
  grow,
  intersect,
  roundOutward,
  sameBox,
  scaleBox,
  translate,
} from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { coversOf, innerControls, pressPoint, visiblePart } from '../../core/elements/press-point.ts';
import { hasTrait, roleInWords } from '../../core/elements/roles.ts';
import { textsOf } from '../../core/elements/text.ts';
import { kinOf } from '../../core/elements/tree.ts';
import { drawsNothing } from '../../core/writing/unaccounted.ts';
import type { Window } from '../../desktop/common/desktop.ts';
import { placeWindows } from '../observe/layout.ts';
import { isOnlyDrawn, recognised } from './drawn-text.ts';
import type { Scene } from './driver.ts';
import { type Driver, Miss } from './driver.ts';
import { absence, blockerOf, isRef, lastingSelector, pick } from './pick.ts';
import { nudge, scrollToHidden } from './scroll.ts';
import { asSeen } from './secrets.ts';
import type { Reach, Spot } from './spot.ts';
import { frameIn, onScreen } from './spot.ts';

const OCR_PREFIX = 'ocr:';
/** Reading what is scrolled away costs more, so a target that may just be late is not looked for there every time. */
const SEARCH_AWAY_MS = 1500;
/** An element may just be late, so its name is looked for in the pixels only after this. */
const LOOK_FOR_DRAWN_MS = 1000;
const MARK_POINTS = 20;

/** Waits until the target is there, enabled, still and free, scrolling to it if need be. */
export function reach(driver: Driver, target: StepTarget, how: Reach): Promise<Spot> {
  if (Array.isArray(target))
    return driver.until(`the point ${target}`, async () => pointSpot(driver, await driver.windows(), target));
  let ocr = how.ocr || target.startsWith(OCR_PREFIX);
  let selector = asSeen(driver, ocr && target.startsWith(OCR_PREFIX) ? target.slice(OCR_PREFIX.length) : target);
  let [searchedAtMs, lookedAtMs, nudges] = [-Infinity, performance.now(), 0];
  let last: Box | undefined;

  return driver.until(`${quoted(selector)} to ${how.verb}`, async (isLast) => {
    const scene = ocr ? await recognised(driver, selector) : await driver.read();
    const element = pick(driver, scene, selector, how);
    if (!element) {
      // GTK 3 exposes nothing of a menu that hangs from a button.
      if (scene.isHeld && scene.tree?.issues.includes('overlay_not_exposed')) ocr = true;
      if (!ocr && !isLast && performance.now() - searchedAtMs > SEARCH_AWAY_MS) {
        await scrollToHidden(driver, selector, { ...how, searches: how.searches && searchedAtMs === -Infinity });
        searchedAtMs = performance.now();
      }
      const isOverdue = !ocr && !isRef(selector) && (isLast || performance.now() - lookedAtMs > LOOK_FOR_DRAWN_MS);
      if (isOverdue && (await isOnlyDrawn(driver, scene, selector, how))) {
        if (how.suits || how.role || isLast)
          throw new SeerError(
            'insufficient_evidence',
            `${quoted(selector)} is drawn, but the app gives no element for it`,
            {
              nextAction: `Press it as ${quoted(`click ocr:${selector}`)}, or at a point.`,
            },
          );
        ocr = true;
      }
      if (isOverdue) lookedAtMs = performance.now() + LOOK_FOR_DRAWN_MS;
      throw absence(selector, scene);
    }
    if (isRef(selector)) selector = lastingSelector(driver, scene, element, how) ?? selector;
    const blocker =
      blockerOf(driver, scene, element) ?? (element.enabled === false && !how.evenDisabled && 'it is disabled');
    if (blocker) throw new Miss(blocker);

    const window = scene.windows[element.layer ?? 0]!;
    const box = onScreen(scene, element.bounds!);
    const wasAt = last;
    last = box;
    // Recognition is slow, and has seen a still picture already.
    if (!ocr && !(wasAt ? sameBox(wasAt, box) : isLast || driver.hasSeenStill(element)))
      throw new Miss('it is still moving');

    const visible = visiblePart(element, kinOf(element, scene.elements).ancestors, frameIn(scene, element));
    const isCut =
      !visible ||
      (how.searches ? !sameBox(visible, element.bounds!) : !containsPoint(visible, centre(element.bounds!)));
    if (isCut && !isLast && nudges++ < 4 && (await nudge(driver, scene, element)))
      throw new Miss('it is partly out of view');
    if (!visible) throw new Miss('it is out of view');
    const at = onScreen(scene, await freePoint(driver, scene, element, visible));
    return {
      at,
      window,
      scene,
      element,
      lasting: isRef(selector)
        ? [Math.round(at.x - window.bounds.x), Math.round(at.y - window.bounds.y)]
        : ocr
          ? target
          : selector,
    };
  });
}

async function freePoint(driver: Driver, scene: Scene, element: LiveElement, visible: Box): Promise<Point> {
  const { desktop, signal } = driver.course;
  const { handle, layer = 0 } = element;
  const bounds = element.bounds!;
  const popups = scene.windows.flatMap((window, index) =>
    index > layer && window.kind === 'popup' ? frameIn(scene, { ...element, layer: index }) : [],
  );
  // A page knows best what lies on top; its tree also lists what it has clipped.
  const covers = handle ? [] : coversOf(element, scene.elements, frameIn(scene, element));
  const taken = [...popups, ...covers.map(({ box }) => box)];
  const mark = await markOf(driver, scene, element);
  const point =
    pressPoint(mark, intersect(mark, visible) ?? visible, [...taken, ...innerControls(element, scene.elements)]) ??
    pressPoint(bounds, visible, taken);
  if (!point) {
    const [cover] = covers.map((other) => other.element);
    throw new Miss(
      `it is covered by ${cover ? `the ${roleInWords(cover)} ${quoted(textsOf(cover)[0] ?? '')}` : 'a popup'}`,
    );
  }
  if (!handle || !desktop.isHit) return point;
  const corners = [0.15, 0.85].flatMap((x) =>
    [0.2, 0.8].map((y) => ({ x: visible.x + x * visible.width, y: visible.y + y * visible.height })),
  );
  for (const [turn, candidate] of [point, point, ...corners].entries()) {
    const share = { x: (candidate.x - bounds.x) / bounds.width, y: (candidate.y - bounds.y) / bounds.height };
    if ((await desktop.isHit(handle, share, signal)) === false) {
      if (turn === 0) await desktop.reveal?.(handle, signal);
    } else if (
      turn === 0 ||
      (await driver.read()).elements.some((now) => now.handle === handle && sameBox(now.bounds!, bounds))
    )
      return candidate;
    else throw new Miss('it is still moving');
  }
  throw new Miss('something else on the page covers it');
}

/** A check box may be stretched far past its label, and Qt takes no press out there. A number field's arrows may reach its middle. */
async function markOf(driver: Driver, scene: Scene, element: Element): Promise<Box> {
  const bounds = element.bounds!;
  if (element.role === 'AXIncrementor' && bounds.width < 8 * MARK_POINTS)
    return { ...bounds, width: 0.6 * bounds.width };
  if (!hasTrait(element, 'marked') || bounds.width <= 3 * MARK_POINTS) return bounds;
  const start = { ...bounds, width: MARK_POINTS };
  if (!driver.course.desktop.capturesQuietly) return start;
  const frame = frameIn(scene, element);
  const { windows, pictures } = await driver.look();
  const image = pictures[windows.findIndex(({ id }) => id === scene.windows[element.layer ?? 0]!.id)]?.image;
  if (!image) throw new Miss('its window has closed');
  const isDrawn = (box: Box): boolean =>
    !drawsNothing(
      image,
      roundOutward(scaleBox(grow(translate(box, -frame.x, -frame.y), -3), image.width / frame.width)),
    );
  const end = translate(start, bounds.width - MARK_POINTS, 0);
  return isDrawn(translate(start, (bounds.width - MARK_POINTS) / 2, 0))
    ? bounds
    : ([start, end].find(isDrawn) ?? bounds);
}

/** A point is from the corner of a modal dialog if one is open, and else of the window. Past that, it is where `look` draws it. */
function pointSpot(driver: Driver, windows: Window[], [x, y]: [number, number]): Spot {
  const front = driver.front(windows);
  const home = front.modal ? front : windows[0]!;
  const spot = (at: Point, window: Window): Spot => ({ at, window, scene: { windows, elements: [] }, lasting: [x, y] });
  const own = { x: home.bounds.x + x, y: home.bounds.y + y };
  const under = (at: Point, window: Window): Window =>
    windows.findLast((other) => other.kind === 'popup' && containsPoint(other.bounds, at)) ?? window;
  if (containsPoint(under(own, home).bounds, own)) return spot(own, under(own, home));
  const boxes = placeWindows(windows);
  const drawn = { x: boxes[0]!.x + x, y: boxes[0]!.y + y };
  const index = boxes.findLastIndex((box) => containsPoint(box, drawn));
  if (index <= 0)
    throw usageError(
      `${x},${y} is outside the ${home === windows[0] ? 'window' : 'open dialog'}, which is ${formatSize(home.bounds)} points`,
    );
  const { bounds } = windows[index]!;
  return spot({ x: bounds.x + drawn.x - boxes[index]!.x, y: bounds.y + drawn.y - boxes[index]!.y }, windows[index]!);
}
