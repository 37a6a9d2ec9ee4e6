import type { LiveElement } from '../../base/contracts/element.ts';
import { sharesRow } from '../../core/elements/nodes.ts';
import { isColumnHeader } from '../../core/elements/press-point.ts';
import { wayInOrder } from '../../core/steps/sorted-rows.ts';
import type { Driver } from './driver.ts';
import { hasMoved, mostNotches, type Page, pageOf, searchMs, textsInside, turnWheel } from './wheel.ts';

/** Paging keeps this share of a page in view, so that no row is skipped. */
const PAGE_SHARE = 0.7;
const FIRST_LEAP_NOTCHES = 8;
/** Enough to halve the longest leap to one notch. More show that the list is not sorted after all. */
const MAX_PASSES = 10;

/** For lists that make their rows only as they come into view: to one end, then back to the other. */
export async function pageThrough(
  driver: Driver,
  container: LiveElement,
  name: string,
  isFound: (page: Page) => boolean,
  isWhole: boolean,
): Promise<Page | null> {
  let endMs = performance.now() + searchMs(driver);
  let page = await pageOf(driver, container, isWhole);
  if (!page) return null;
  const textsOn = ({ scene, container: now }: Page): ReturnType<typeof textsInside> =>
    textsInside(scene, now).filter(({ away }) => !away);
  const wayFrom = (now: Page): number => {
    const titles = new Set(now.scene.elements.filter(isColumnHeader).map(({ id }) => id));
    return wayInOrder(
      name,
      textsOn(now).filter(({ id }) => !titles.has(id)),
    );
  };
  const boxes = textsOn(page).flatMap(({ bounds }) => bounds ?? []);
  const axis = boxes.length > 2 && boxes.every((box) => sharesRow(box, boxes.at(-1)!)) ? 'x' : 'y';
  const turn = (from: Page, notches: number): Promise<Page | null> =>
    turnWheel(driver, from, { x: 0, y: 0, [axis]: notches });

  // In a sorted list, leaps double until they pass the row's place, and then halve each time that they pass it.
  let way = wayFrom(page);
  for (let [leap, passes] = [FIRST_LEAP_NOTCHES, 0]; way !== 0 && passes < MAX_PASSES && performance.now() < endMs; ) {
    const [before, wasPaced]: [Page, boolean] = [page, driver.pacesWheel];
    page = await turn(before, way * leap);
    if (!page || isFound(page)) return page;
    if (!hasMoved(before, page)) break;
    const next = wayFrom(page);
    // The row's place is now known to be near, which is worth a search's time again.
    if (next !== way && passes === 0) endMs = performance.now() + searchMs(driver);
    if (next !== way) [leap, passes] = [Math.max(1, leap >> 1), passes + 1];
    else if (passes === 0)
      leap = driver.pacesWheel === wasPaced ? Math.min(mostNotches(driver), 2 * leap) : FIRST_LEAP_NOTCHES;
    way = next;
  }

  let notches = 1;
  for (const direction of [way || 1, -(way || 1)]) {
    while (performance.now() < endMs) {
      const before: Page = page;
      page = await turn(before, direction * notches);
      if (!page || isFound(page)) return page;
      if (!hasMoved(before, page)) break;
      const { texts } = page;
      const gone = before.texts.filter((text) => !texts.includes(text)).length;
      // With nothing left of the last page, there is no telling how much was skipped.
      const fitting =
        gone === before.texts.length ? notches / 3 : (notches * PAGE_SHARE * before.texts.length) / Math.max(gone, 1);
      notches = Math.max(1, Math.min(2 * notches + 1, Math.floor(fitting)));
    }
  }
  return null;
}
