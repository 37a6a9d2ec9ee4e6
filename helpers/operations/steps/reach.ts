import type { StepTarget } from '../../base/contracts/steps.ts';
import { SeerError, usageError } from '../../base/errors.ts';
import type { Box, Point } from '../../base/geometry.ts';
import { centre, containsPoint, formatSize, sameBox } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { visiblePart } from '../../core/elements/press-point.ts';
import { hasTrait } from '../../core/elements/roles.ts';
import { kinOf } from '../../core/elements/tree.ts';
import type { Window } from '../../desktop/common/desktop.ts';
import { placeWindows } from '../observe/layout.ts';
import { isOnlyDrawn, recognised } from './drawn-text.ts';
import { type Driver, Miss, unlessTreeless } from './driver.ts';
import { freePoint } from './free-point.ts';
import { absence, blockerOf, isRef, lastingSelector, obstacleOf, pick } from './pick.ts';
import { checkPlaces } from './pixels.ts';
import { nudge, nudgeInwards, scrollToHidden } from './scroll.ts';
import { asSeen } from './secrets.ts';
import type { Reach, Spot } from './spot.ts';
import { frameIn, onScreen } from './spot.ts';

const OCR_PREFIX = 'ocr:';
/** Reading what is scrolled away costs more, so a target that may just be late is not looked for there every time. */
const SEARCH_AWAY_MS = 1500;
/** An element may just be late, so its name is looked for in the pixels only after this. */
const LOOK_FOR_DRAWN_MS = 1000;
const MAX_NUDGES = 4;

/** Waits until the target is there, enabled, still and free, scrolling to it if need be. */
export function reach(driver: Driver, target: StepTarget, how: Reach): Promise<Spot> {
  if (Array.isArray(target))
    return driver.until(`the point ${target}`, async () => pointSpot(driver, await driver.windows(), target));
  let ocr = how.ocr || target.startsWith(OCR_PREFIX);
  let selector = asSeen(driver, ocr && target.startsWith(OCR_PREFIX) ? target.slice(OCR_PREFIX.length) : target);
  let [searchedAtMs, lookedAtMs, nudges, escapes] = [-Infinity, performance.now(), 0, 0];
  let last: Box | undefined;
  let obstacle: string | undefined;
  let { searches } = how;
  // Pixels tell neither a role nor a state.
  const mayBeDrawn = !how.suits && !how.role && !isRef(selector);

  return driver.until(`${quoted(selector)} to ${how.verb}`, async (isLast) => {
    const read = ocr ? null : await driver.read().catch(mayBeDrawn ? unlessTreeless : undefined);
    ocr = read === null;
    const scene = read ?? (await recognised(driver, selector));
    const element = pick(driver, scene, selector, how);
    if (!element) {
      // A tree may hold nothing of a menu that hangs from a button.
      if (scene.isHeld && scene.tree?.issues.includes('overlay_not_exposed')) ocr = true;
      if (!ocr && !isLast && performance.now() - searchedAtMs > SEARCH_AWAY_MS) {
        const search = await scrollToHidden(driver, selector, { ...how, searches });
        if (search.hasPaged) searches = undefined;
        obstacle = search.obstacle;
        searchedAtMs = performance.now();
      }
      const isOverdue = !ocr && !isRef(selector) && (isLast || performance.now() - lookedAtMs > LOOK_FOR_DRAWN_MS);
      if (isOverdue && (await isOnlyDrawn(driver, scene, selector, how))) {
        if (!mayBeDrawn || isLast)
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
      throw obstacle ? new Miss(obstacle) : absence(driver, selector, scene, how.searches !== undefined);
    }
    if (isRef(selector)) selector = lastingSelector(driver, scene, element, how) ?? selector;
    const blocker = (how.evenDisabled ? blockerOf : obstacleOf)(driver, scene, element);
    if (blocker) throw new Miss(blocker);

    const window = scene.windows[element.layer ?? 0]!;
    const box = onScreen(scene, element.bounds!);
    const wasAt = last;
    last = box;
    // Recognition is slow, and has seen a still picture already.
    if (!ocr && !(wasAt ? sameBox(wasAt, box) : isLast || driver.hasSeenStill(element)))
      throw new Miss('it is still moving');

    if (!ocr) await checkPlaces(driver, scene, element, selector);

    const visible = visiblePart(element, kinOf(element, scene.elements).ancestors, frameIn(scene, element));
    // An app may scroll a half-hidden button into view as it goes down, and so from under the pointer.
    const needsAll = how.whole || hasTrait(element, 'faced', 'marked');
    const isCut =
      !visible || (needsAll ? !sameBox(visible, element.bounds!) : !containsPoint(visible, centre(element.bounds!)));
    if (isCut && !isLast && nudges++ < MAX_NUDGES && (await nudge(driver, scene, element)))
      throw new Miss('it is partly out of view');
    if (!visible) throw new Miss('it is out of view');
    const free = await freePoint(driver, scene, element, visible);
    if (typeof free === 'string') {
      // A page may have clipped it without saying so; failing that, a fixed bar may lie over it.
      if (!isLast && escapes < MAX_NUDGES)
        await (escapes++ === 0 && element.handle ? nudge : nudgeInwards)(driver, scene, element);
      throw new Miss(free);
    }
    const at = onScreen(scene, free);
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
