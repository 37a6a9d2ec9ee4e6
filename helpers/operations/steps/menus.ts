import type { Element } from '../../base/contracts/element.ts';
import type { Step } from '../../base/contracts/steps.ts';
import { boxOf, intersect, sameBox } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { floatingIn } from '../../core/elements/floating.ts';
import { hasRole, hasTrait } from '../../core/elements/roles.ts';
import { parseChord } from '../../core/steps/chord.ts';
import { menuPath } from '../../core/steps/phrase.ts';
import type { Window } from '../../desktop/common/desktop.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import type { Scene } from './driver.ts';
import { type Driver, Miss, unlessMissed } from './driver.ts';
import { awaitReaction } from './outcome.ts';
import { hasOpenMenu, isRef, pick } from './pick.ts';
import { reach } from './reach.ts';
import type { Spot } from './spot.ts';
import { isSameControl, onScreen, press } from './spot.ts';

export async function chooseFromMenu(driver: Driver, step: Step): Promise<Step> {
  const { desktop } = driver.course;
  const path = menuPath(step.menu!);
  const asksOcr = step.source === 'ocr' || path[0]!.startsWith('ocr:');
  const windows = await driver.until('the window', () => driver.windows());
  const isOpen = windows.some(({ kind }) => kind === 'popup');
  const triesBar = desktop.chooseMenu && !asksOcr && !isRef(path[0]!) && !(await driver.isHeld(windows));
  if (triesBar && (await chooseFromMenuBar(driver, path, windows))) return { menu: step.menu };
  const ocr = asksOcr || (await driver.lacksTree());
  const lasting: string[] = [];
  let opener: Spot | undefined;
  await closingOnFailure(driver, async () => {
    for (const [level, name] of path.entries()) {
      const last = opener;
      // The next level is in a popup of its own, or has taken the place of the last.
      const among = (element: Element, scene: Scene): boolean =>
        !last ||
        (element.layer
          ? !sameBox(
              onScreen(scene, element.bounds ?? boxOf({ width: 0, height: 0 })),
              onScreen(last.scene, last.element!.bounds!),
            ) || element.name !== last.element!.name
          : !scene.windows.some(({ kind }) => kind === 'popup') &&
            !last.scene.elements.some((old) =>
              ocr ? holdsText(old, element) : old.name === element.name && isSameControl(old, element),
            ));
      if (level === 0 && isOpen && !ocr && !mayOffer(driver, await driver.read(), name)) await closeMenus(driver);
      opener = await reach(driver, name, {
        verb: 'choose',
        among,
        ocr,
        suits: (element) => hasTrait(element, 'menuEntry'),
      });
      lasting.push(String(opener.lasting));
      const isLast = level === path.length - 1;
      // An app may light up what lay under its menu, and leave it so when a new window covers that.
      await press(driver, opener, 'click', ocr && isLast);
      if (level === 0) await awaitReaction(driver, opener);
      if (!isLast) await openSubmenu(driver, opener);
    }
  });
  return { menu: path.some(isRef) ? lasting : step.menu };
}

/** Whether an open menu has the item, or gives no elements and so may have it. */
function mayOffer(driver: Driver, scene: Scene, name: string): boolean {
  const among = ({ layer = 0 }: Element): boolean => isPopup(scene.windows[layer]!);
  return scene.tree!.issues.includes('overlay_not_exposed') || pick(driver, scene, name, { among }) !== undefined;
}

/** A press that comes with the pointer may only select the item that opens a submenu. */
async function openSubmenu(driver: Driver, { element, window, scene }: Spot): Promise<void> {
  await driver.calm();
  const opensPopup = isPopup(window) && element!.native_role === 'menu';
  const isOpen = async (): Promise<boolean> => {
    const windows = await driver.openWindows();
    return windows.at(-1)?.id !== window.id || windows.length > scene.windows.length;
  };
  if (opensPopup && !(await isOpen())) await driver.press(parseChord('Right'));
}

function holdsText(line: Element, words: Element): boolean {
  return intersect(line.bounds!, words.bounds!) !== null && String(line.value).includes(String(words.value));
}

/** False if the menu bar has no such menu, which may then be a button in the window. */
async function chooseFromMenuBar(driver: Driver, path: string[], windows: Window[]): Promise<boolean> {
  const front = driver.front(windows);
  await driver.activate(front, windows);
  return driver.until(`${quoted(path.join(' > '))} to choose`, async () => {
    const miss = await driver.send((signal) => driver.course.desktop.chooseMenu!(front, path, signal));
    if (!miss || miss.level === 0) return !miss;
    throw new Miss(
      miss.titles
        ? `there is no ${quoted(path[miss.level]!)} among ${miss.titles.map((title) => quoted(title)).join(', ')}`
        : `${quoted(path[miss.level]!)} is disabled`,
    );
  });
}

/** A menu that a failed step left open would swallow the next input. */
export async function closingOnFailure<T>(driver: Driver, work: () => Promise<T>): Promise<T> {
  return work().catch(async (error) => {
    // Why the step failed matters more than why its menu stayed open.
    await Promise.allSettled([closeMenus(driver)]);
    throw error;
  });
}

async function closeMenus(driver: Driver): Promise<void> {
  for (let depth = 0; depth < 6; depth++) {
    const scene = (await driver.read().catch(unlessMissed(null))) ?? {
      windows: [],
      elements: [],
      isHeld: await driver.isHeld(await driver.windows()),
    };
    const isInWindow = floatingIn(scene.elements).some(
      ({ panel, isModal }) => isModal && hasRole(panel, 'AXMenu', 'AXPopover'),
    );
    if (!hasOpenMenu(scene) && !isInWindow) return;
    await driver.press(parseChord('Escape'));
    await driver.calm();
  }
}
