import type { Element, LiveElement } from '../../base/contracts/element.ts';
import type { Box } from '../../base/geometry.ts';
import { centre, containsPoint, grow, intersect, union } from '../../base/geometry.ts';
import { likeness } from '../../base/words.ts';
import { clipsOf, unlistedBars } from '../../core/elements/press-point.ts';
import { IMPLIED_LIST } from '../../core/elements/roles.ts';
import { textsOf } from '../../core/elements/text.ts';
import { kinOf } from '../../core/elements/tree.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import { linesIn } from './drawn-text.ts';
import type { Driver, Scene } from './driver.ts';
import { hasMoved, type Page, turnWheel } from './wheel.ts';

/** Leaves room for a misread letter, and for a text that ends in an ellipsis. */
const SAME_WORDS = 0.6;
/** So many are read along with the last, of which OCR may miss one. */
const ROWS_ABOVE = 3;

/**
 * A list may show less than its box: an implied one ends anywhere, and another may have a scroll bar over its last row.
 * Only the stretch in which rows are read to show their own words is then sure. This scrolls an element that lies
 * beyond that towards it, and says whether the list moved. One that does not is at its end, where nothing is cut off.
 */
export async function nudgeFromEdge(driver: Driver, scene: Scene, element: LiveElement): Promise<boolean> {
  const [list] = clipsOf(element, kinOf(element, scene.elements).ancestors);
  const region = list && !element.handle && doubtfulPart(scene, list, element);
  const seen = region && (await rowsRead(driver, scene, list, region));
  if (!seen) return false;
  const [first, second] = kinOf(list, scene.elements).children.map(({ bounds }) => bounds!);
  const runsAcross = list.native_role === IMPLIED_LIST && second && first!.x !== second.x;
  const [axis, extent] = runsAcross ? (['x', 'width'] as const) : (['y', 'height'] as const);
  const offset = centre(element.bounds!)[axis] - seen[axis];
  if (offset >= 0 && offset <= seen[extent]) return false;
  const page: Page = { scene, container: list, texts: [], seen };
  const next = await turnWheel(driver, page, { x: 0, y: 0, [axis]: Math.sign(offset) });
  return !next || hasMoved(page, next);
}

function doubtfulPart({ elements, windows }: Scene, list: Element, element: Element): Box | null {
  if (list.native_role === IMPLIED_LIST) return list.bounds;
  const bar = isPopup(windows[list.layer ?? 0]!) ? undefined : unlistedBars(element, elements)?.bottom;
  if (!bar || centre(element.bounds!).y < bar.y) return null;
  return intersect(grow(bar, ROWS_ABOVE * element.bounds!.height), list.bounds!);
}

/** Undefined if no row's words can be read. */
async function rowsRead(driver: Driver, { elements }: Scene, list: Element, region: Box): Promise<Box | undefined> {
  const { descendants } = kinOf(list, elements);
  const isOwn = ({ value, bounds }: Element): boolean =>
    descendants.some(
      (part) =>
        part.bounds &&
        containsPoint(part.bounds, centre(bounds!)) &&
        textsOf(part).some((text) => likeness(text, String(value)) >= SAME_WORDS),
    );
  const boxes = (await linesIn(driver, region)).filter(isOwn).map(({ bounds }) => bounds!);
  return boxes.length > 0 ? boxes.reduce(union) : undefined;
}
