import type { Element } from '../../base/contracts/element.ts';
import { hasCode } from '../../base/errors.ts';
import type { Box } from '../../base/geometry.ts';
import { centre, containsPoint, union } from '../../base/geometry.ts';
import { likeness } from '../../base/words.ts';
import { IMPLIED_LIST } from '../../core/elements/roles.ts';
import { textsOf } from '../../core/elements/text.ts';
import { kinOf } from '../../core/elements/tree.ts';
import { recogniseText } from '../query/recognise.ts';
import type { Driver, Scene } from './driver.ts';
import { hasMoved, type Page, turnWheel } from './wheel.ts';

/** Leaves room for a misread letter, and for a text that ends in an ellipsis. */
const SAME_WORDS = 0.6;

/**
 * An implied list may end well before its box, and its outer rows then lie under whatever comes next. So only the
 * stretch in which rows are read to show their own words is sure. This scrolls an element that lies beyond that
 * towards it, and says whether the list moved. One that does not is at its end, where nothing is cut off.
 */
export async function nudgeFromEdge(driver: Driver, scene: Scene, element: Element): Promise<boolean> {
  const list = kinOf(element, scene.elements).ancestors.find(({ native_role }) => native_role === IMPLIED_LIST);
  const seen = list && (await rowsRead(driver, scene, list));
  if (!seen) return false;
  const [first, second] = kinOf(list, scene.elements).children.map(({ bounds }) => bounds!);
  const [axis, extent] = second && first!.x !== second.x ? (['x', 'width'] as const) : (['y', 'height'] as const);
  const offset = centre(element.bounds!)[axis] - seen[axis];
  if (offset >= 0 && offset <= seen[extent]) return false;
  const page: Page = { scene, container: list, texts: [], seen };
  const next = await turnWheel(driver, page, { x: 0, y: 0, [axis]: Math.sign(offset) });
  return !next || hasMoved(page, next);
}

/** Undefined if no row's words can be read. */
async function rowsRead(driver: Driver, { elements }: Scene, list: Element): Promise<Box | undefined> {
  const lines = await recogniseText(driver.course, await driver.look(), { region: list.bounds! }).catch((error) =>
    hasCode(error, 'dependency_missing', 'ocr_failed') ? undefined : Promise.reject(error),
  );
  const { descendants } = kinOf(list, elements);
  const isOwn = ({ value, bounds }: Element): boolean =>
    descendants.some(
      (part) =>
        part.bounds &&
        containsPoint(part.bounds, centre(bounds!)) &&
        textsOf(part).some((text) => likeness(text, String(value)) >= SAME_WORDS),
    );
  const boxes = lines?.elements.filter(isOwn).map(({ bounds }) => bounds!) ?? [];
  return boxes.length > 0 ? boxes.reduce(union) : undefined;
}
