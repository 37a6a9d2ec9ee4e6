import type { StepTarget } from '../../base/contracts/steps.ts';
import { usageError } from '../../base/errors.ts';
import type { Box, Point } from '../../base/geometry.ts';
import { centre, containsPoint, formatSize, sameBox } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { visiblePart } from '../../core/elements/press-point.ts';
import { hasTrait } from '../../core/elements/roles.ts';
import { kinOf } from '../../core/elements/tree.ts';
import type { Window } from '../../desktop/common/desktop.ts';
import { placeWindows } from '../observe/layout.ts';
import { refuseStale } from './drawn-text.ts';
import { type Driver, Miss } from './driver.ts';
import { freePoint } from './free-point.ts';
import { nudgeFromEdge } from './list-edge.ts';
import { nudge, nudgeFromArrow, nudgeInwards } from './nudges.ts';
import { blockerOf, isRef, lastingSelector, obstacleOf, pick } from './pick.ts';
import { checkPlaces } from './pixels.ts';
import { Search } from './search.ts';
import { asSeen } from './secrets.ts';
import type { Reach, Spot } from './spot.ts';
import { frameIn, onScreen } from './spot.ts';

const OCR_PREFIX = 'ocr:';
const MAX_NUDGES = 4;

/** Waits until the target is there, enabled, still and free, scrolling to it if need be. */
export function reach(driver: Driver, target: StepTarget, how: Reach): Promise<Spot> {
  if (Array.isArray(target))
    return driver.until(`the point ${target}`, async () => pointSpot(driver, await driver.windows(), target));
  const hasPrefix = target.startsWith(OCR_PREFIX);
  const search = new Search(driver, { ...how, ocr: how.ocr || hasPrefix });
  let selector = asSeen(driver, hasPrefix ? target.slice(OCR_PREFIX.length) : target);
  let [nudges, escapes] = [0, 0];
  let last: Box | undefined;
  let cover: string | undefined;

  return driver.until(`${quoted(selector)} to ${how.verb}`, async (isLast) => {
    const scene = await search.scene(selector);
    const element = pick(driver, scene, selector, how);
    if (!element) {
      if (last && nudges + escapes > 0) search.mayHaveLost();
      last = undefined;
      throw await search.widen(scene, selector, isLast);
    }
    const ocr = search.readsPixels;
    if (isRef(selector)) selector = lastingSelector(driver, scene, element, how) ?? selector;
    const blocker = (how.evenDisabled ? blockerOf : obstacleOf)(driver, scene, element);
    if (blocker) throw new Miss(blocker);

    const window = scene.windows[element.layer ?? 0]!;
    const box = onScreen(scene, element.bounds!);
    const wasAt = last;
    last = box;
    // Recognition is slow, and has seen a still picture already.
    if (!ocr && !(wasAt ? sameBox(wasAt, box) : isLast || driver.hasSeenStill(element)))
      throw new Miss(cover ?? 'it is still moving');

    if (!ocr) await checkPlaces(driver, scene, element, selector);

    const visible = visiblePart(element, kinOf(element, scene.elements).ancestors, frameIn(scene, element));
    // An app may scroll a half-hidden button into view as it goes down, and so from under the pointer.
    const needsAll = how.whole || hasTrait(element, 'faced', 'marked');
    const isCut =
      !visible || (needsAll ? !sameBox(visible, element.bounds!) : !containsPoint(visible, centre(element.bounds!)));
    if (isCut && !isLast && nudges++ < MAX_NUDGES && (await nudge(driver, scene, element)))
      throw new Miss('it is partly out of view');
    if (!isLast && escapes < MAX_NUDGES && (await nudgeFromArrow(driver, scene, element))) {
      escapes++;
      throw new Miss("it is under the menu's arrow");
    }
    if (!visible) throw new Miss('it is out of view');
    if (await nudgeFromEdge(driver, scene, element)) {
      escapes++;
      throw new Miss('its list may cut it off');
    }
    const free = await freePoint(driver, scene, element, visible);
    if (typeof free === 'string') {
      // A page may have clipped it without saying so; failing that, a fixed bar may lie over it.
      if (!isLast && escapes < MAX_NUDGES)
        await (escapes++ === 0 && element.handle ? nudge : nudgeInwards)(driver, scene, element);
      cover = free;
      throw new Miss(free);
    }
    if (sameBox(visible, element.bounds!)) await refuseStale(driver, scene, element);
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
