import type { Element, LiveElement } from '../../base/contracts/element.ts';
import { centre, containsBox } from '../../base/geometry.ts';
import type { Driver, Scene } from './driver.ts';
import { FULL_MENU_ITEMS, reveal, scrollerOf, waysAcross } from './scroll.ts';
import { fullMenuIn, hasMoved, turnWheel } from './wheel.ts';

/** A fixed header or footer takes at most this share of a page. */
const BAR_SHARE = 0.3;
/** A menu that scrolls lays an arrow this high over each end. It takes the presses, and the tree leaves it out. */
const MENU_ARROW = { points: 24, notches: 2 };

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
  const ways = notches.x === 0 ? [{ x: 0, y: notches.y }] : waysAcross(scene, container);
  for (const { x, y } of ways) {
    const sense = notches.x || 1;
    const next = await turnWheel(driver, page, { x: x * sense, y: y * sense });
    if (!next || !hasMoved(page, next)) continue;
    const now = next.scene.elements.find((other) => other.name === element.name && other.role === element.role)?.bounds;
    const isWrongWay = notches.x !== 0 && (!now || Math.sign(now.x - box.x) === notches.x);
    if (isWrongWay) await turnWheel(driver, next, { x: -2 * x * sense, y: -2 * y * sense });
    return true;
  }
  return false;
}

/** Scrolls a covered element away from the top or bottom of its container, where a fixed bar may lie over it. */
export async function nudgeInwards(driver: Driver, scene: Scene, element: LiveElement): Promise<void> {
  const container = scrollerOf(scene, element);
  if (!container) return;
  const offset = (centre(element.bounds!).y - centre(container.bounds!).y) / container.bounds!.height;
  if (Math.abs(offset) > 0.5 - BAR_SHARE)
    await turnWheel(driver, { scene, container, texts: [] }, { x: 0, y: Math.sign(offset) });
}

/** Scrolls an item of a long menu out from under the arrow at either end. False if nothing moved. */
export async function nudgeFromArrow(driver: Driver, scene: Scene, item: LiveElement): Promise<boolean> {
  const [menu] = item.role === 'AXMenuItem' && item.layer && !item.handle ? fullMenuIn(scene, FULL_MENU_ITEMS) : [];
  if (!menu || menu.layer !== item.layer) return false;
  const view = menu.bounds!;
  const overhangs = ({ role, layer, bounds }: Element): boolean =>
    role === 'AXMenuItem' && layer === item.layer && bounds !== null && !containsBox(view, bounds);
  const offset = centre(item.bounds!).y - centre(view).y;
  if (view.height / 2 - Math.abs(offset) > MENU_ARROW.points) return false;
  if (!driver.hasScrolled && !scene.elements.some(overhangs)) return false;
  const page = { scene, container: menu, texts: [] };
  const next = await turnWheel(driver, page, { x: 0, y: Math.sign(offset) * MENU_ARROW.notches });
  return next !== null && hasMoved(page, next);
}
