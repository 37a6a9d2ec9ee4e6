import type { Element, LiveElement } from '../../base/contracts/element.ts';
import type { Box, Point } from '../../base/geometry.ts';
import { centre, grow, intersect, sameBox, translate, union } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { floatingAbove } from '../../core/elements/floating.ts';
import { bare, captionOf } from '../../core/elements/lookup.ts';
import {
  coversOf,
  innerControls,
  isColumnHeader,
  isSolid,
  pressPoint,
  unlistedBars,
} from '../../core/elements/press-point.ts';
import { hasTrait, isField, roleInWords } from '../../core/elements/roles.ts';
import { textsOf } from '../../core/elements/text.ts';
import type { Driver, Scene } from './driver.ts';
import { Miss } from './driver.ts';
import { drawingOf } from './pixels.ts';
import { frameIn, onScreen } from './spot.ts';

const MARK_POINTS = 20;
const LEAST_DIGIT_POINTS = 7;
/** Clear of a border. */
const INSET_POINTS = 3;
const SIDES: Point[] = [-3, 3].flatMap((step) => [
  { x: step, y: 0 },
  { x: 0, y: step },
]);

type Cover = ReturnType<typeof coversOf>[number];

/** Where a press reaches the element; or what keeps it from doing so. */
export async function freePoint(
  driver: Driver,
  scene: Scene,
  element: LiveElement,
  visible: Box,
): Promise<Point | string> {
  const { desktop, signal } = driver.course;
  const { handle, layer = 0 } = element;
  const bounds = element.bounds!;
  const popups = scene.windows.flatMap((window, index) =>
    index > layer && window.kind === 'popup' ? frameIn(scene, { ...element, layer: index }) : [],
  );
  // A page knows best what lies on top; its tree also lists what it has clipped.
  const covers = handle ? [] : await trueCovers(driver, scene, element, visible);
  const taken = [...popups, ...covers.map(({ box }) => box)];
  const mark = await markOf(driver, scene, element);
  const bar = handle ? undefined : unlistedBars(element, scene.elements)?.right;
  const avoided = [...taken, ...innerControls(element, scene.elements), ...(bar ? [bar] : [])];
  const point = pressPoint(mark, intersect(mark, visible) ?? visible, avoided) ?? pressPoint(bounds, visible, taken);
  if (!point) return `it is covered by ${coverInWords(covers.map((cover) => cover.element))}`;
  if (!handle && (await isUnseen(driver, scene, element, visible, point)))
    return 'nothing of it shows, so something may cover it';
  // A page leaves what is disabled out of its hit test.
  if (!handle || !desktop.isHit || element.enabled === false) return point;
  const corners = [0.15, 0.85].flatMap((x) =>
    [0.2, 0.8].map((y) => ({ x: visible.x + x * visible.width, y: visible.y + y * visible.height })),
  );
  for (const candidate of [point, ...corners]) {
    const share = { x: (candidate.x - bounds.x) / bounds.width, y: (candidate.y - bounds.y) / bounds.height };
    if ((await desktop.isHit(handle, share, signal)) === false) continue;
    // The page answers for where the element is now, and its tree lags behind a scroll.
    const isThere = (now: LiveElement): boolean => now.handle === handle && sameBox(now.bounds!, bounds);
    if (driver.hasSeenStill(element) || (await driver.read()).elements.some(isThere)) return candidate;
    throw new Miss('it is still moving');
  }
  return 'something else on the page covers it';
}

/** Whether the place is blank where the element should be drawn, as under a panel that the tree leaves out. */
async function isUnseen(driver: Driver, scene: Scene, element: Element, visible: Box, at: Point): Promise<boolean> {
  const words = textsOf(element).length > 0 && (hasTrait(element, 'pressable', 'showsText') || element.value);
  const captions = !words && isField(element) ? [element.name, captionOf(element, scene.elements)] : [];
  // An empty field may be blank by itself, but then its label is not.
  const labels = scene.elements.filter(
    (other) =>
      other.role === 'AXStaticText' &&
      other.layer === element.layer &&
      captions.some((caption) => caption && bare(caption) === bare(other.name ?? '')),
  );
  if ((!words && labels.length === 0) || !driver.course.desktop.capturesQuietly) return false;
  const isBlankIn = async (now: Scene): Promise<boolean> => {
    const drawing = await drawingOf(driver, now, element);
    const isBlank = (box: Box): boolean => drawing?.isBlank(box) === true;
    // A swatch is plain too, but stands out from its ground. Beyond one side, a cover may end.
    const inside = grow(visible, -1);
    const sides = SIDES.filter(({ x, y }) => isBlank(union(inside, translate(inside, x, y))));
    return sides.length >= SIDES.length / 2 && labels.every(({ bounds }) => !bounds || isBlank(bounds));
  };
  if (!(await isBlankIn(scene))) return false;
  // Some buttons show only under the pointer.
  await driver.point({ kind: 'hover', at: onScreen(scene, at) }, scene.windows[element.layer ?? 0]!, scene.windows);
  await driver.calm();
  return isBlankIn({ ...scene });
}

/** A panel counts if it floats, or if nothing of the element shows through it. */
async function trueCovers(driver: Driver, scene: Scene, element: Element, visible: Box): Promise<Cover[]> {
  const floating = floatingAbove(element, scene.elements).map(({ panel }) => panel);
  const all = coversOf(element, scene.elements, frameIn(scene, element));
  const isSure = (cover: Cover): boolean => isSolid(cover.element) || floating.includes(cover.element);
  const face = grow(visible, -INSET_POINTS);
  const panels = all.filter((cover) => !isSure(cover) && intersect(cover.box, face));
  // An empty field or a canvas is blank by itself.
  const draws = hasTrait(element, 'pressable', 'showsText') || Boolean(element.value);
  const drawing = draws && panels.length > 0 ? await drawingOf(driver, scene, element) : undefined;
  return [...all.filter(isSure), ...panels.filter(({ box }) => drawing?.isBlank(intersect(box, face)!))];
}

function coverInWords(covers: Element[]): string {
  const named = covers.find((cover) => textsOf(cover).length > 0);
  if (named) return `the ${roleInWords(named)} ${quoted(textsOf(named)[0]!)}`;
  return covers[0] ? `an unnamed ${isSolid(covers[0]) ? roleInWords(covers[0]) : 'panel'}` : 'a popup';
}

/** A number field's arrows may reach its middle, or lie at both its ends. They are flat or square, and digits are not. */
async function digitsOf(driver: Driver, scene: Scene, element: Element): Promise<Box> {
  const bounds = element.bounds!;
  const drawing = driver.course.desktop.capturesQuietly ? await drawingOf(driver, scene, element) : undefined;
  const isDigit = (mark: Box): boolean =>
    mark.height >= LEAST_DIGIT_POINTS &&
    mark.height <= MARK_POINTS &&
    mark.width < 0.85 * mark.height &&
    Math.abs(centre(mark).y - centre(bounds).y) <= INSET_POINTS;
  const [digit] = (drawing?.marksIn(grow(bounds, -INSET_POINTS)) ?? []).filter(isDigit).sort((a, b) => a.x - b.x);
  return digit ?? { ...bounds, width: 0.6 * bounds.width };
}

/** A check box may be stretched far past its label, and need take no press out there. */
async function markOf(driver: Driver, scene: Scene, element: Element): Promise<Box> {
  const bounds = element.bounds!;
  if (element.role === 'AXIncrementor' && bounds.width < 8 * MARK_POINTS) return digitsOf(driver, scene, element);
  // A tall header may hold a filter under its title, which the tree leaves out.
  if (isColumnHeader(element) && bounds.height > 2 * MARK_POINTS) return { ...bounds, height: MARK_POINTS };
  if (!hasTrait(element, 'marked') || bounds.width <= 3 * MARK_POINTS) return bounds;
  const start = { ...bounds, width: MARK_POINTS };
  const drawing = driver.course.desktop.capturesQuietly ? await drawingOf(driver, scene, element) : undefined;
  if (!drawing) return start;
  const isDrawn = (box: Box): boolean => !drawing.isBlank(grow(box, -INSET_POINTS));
  const end = translate(start, bounds.width - MARK_POINTS, 0);
  return isDrawn(translate(start, (bounds.width - MARK_POINTS) / 2, 0))
    ? bounds
    : ([start, end].find(isDrawn) ?? bounds);
}
