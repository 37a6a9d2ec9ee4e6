import type { Element, LiveElement } from '../../base/contracts/element.ts';
import type { Step } from '../../base/contracts/steps.ts';
import { usageError } from '../../base/errors.ts';
import type { Box, Point } from '../../base/geometry.ts';
import { centre, grow, intersect } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { choicesShown } from '../../core/elements/choice.ts';
import { floatingIn } from '../../core/elements/floating.ts';
import { bare } from '../../core/elements/lookup.ts';
import { hasTrait, roleInWords } from '../../core/elements/roles.ts';
import { textsOf } from '../../core/elements/text.ts';
import { kinOf } from '../../core/elements/tree.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import type { Driver, Scene } from './driver.ts';
import { closingOnFailure } from './menus.ts';
import { awaitReaction, outcome, wrongKind } from './outcome.ts';
import { type Aim, pick } from './pick.ts';
import { drawingOf } from './pixels.ts';
import { reach } from './reach.ts';
import { asSeen } from './secrets.ts';
import type { Spot } from './spot.ts';
import { isSameControl, onScreen, press } from './spot.ts';

/** Larger than a letter, and no larger than a row's icon. */
const TICK_BOX_POINTS = { least: 12, most: 24 };

/** This near its end, a row holds no control. */
const ROW_END_POINTS = 3;

export async function setChecked(driver: Driver, selector: string, checked: boolean, aim: Aim): Promise<string> {
  const verb = checked ? 'check' : 'uncheck';
  const suits = (element: Element): boolean => element.checked !== null || element.role === 'AXCheckBox';
  const spot = await reach(driver, selector, { ...aim, verb, suits, evenDisabled: true });
  const { element } = spot;
  if (element!.checked === checked) return String(spot.lasting);
  const hasNoState = element!.checked === null;
  const tick = hasTrait(element!, 'listPart') || element!.hidesState ? await tickBoxOf(driver, spot) : undefined;
  // What is known to have a box is as its box is drawn.
  const isAsDrawn = element!.hidesState && tick !== undefined;
  if (isAsDrawn && tick.isEmpty !== checked) return String(spot.lasting);
  // A row may give its state only while it is checked. An empty box is reason enough to press, but never to pass.
  const saysState =
    !hasNoState || (element!.role === 'AXCheckBox' && !element!.hidesState) || (checked && tick?.isEmpty);
  if (!saysState && !isAsDrawn)
    throw usageError(
      `the ${roleInWords(element!)} ${quoted(selector)} does not say whether it is checked`,
      hasTrait(element!, 'listPart')
        ? 'If it has a check box, click that at its point.'
        : 'If it can be checked, use "click" or "menu", which toggles it.',
    );
  const ready = element!.enabled === false ? await reach(driver, selector, { ...aim, verb, suits }) : spot;
  await press(driver, { ...ready, at: tick?.at ?? ready.at });
  await outcome(driver, spot, `be ${verb}ed`, async (now, scene) => {
    const drawn = isAsDrawn && now.hidesState ? await tickBoxOf(driver, { ...spot, scene, element: now }) : undefined;
    return (
      (drawn ? !drawn.isEmpty : tick || now.hidesState ? Boolean(now.checked) : now.checked) === checked || 'it is not'
    );
  });
  return String(spot.lasting);
}

/** A row draws its check box without an element for it: the square nearest to one of its ends. */
async function tickBoxOf(
  driver: Driver,
  { scene, element }: Spot,
): Promise<{ at: Point; isEmpty: boolean } | undefined> {
  const row = element!.bounds!;
  const drawing = await drawingOf(driver, scene, element!);
  const isSquare = ({ width, height }: Box): boolean =>
    Math.min(width, height) >= TICK_BOX_POINTS.least &&
    Math.max(width, height) <= TICK_BOX_POINTS.most &&
    Math.abs(width - height) <= height / 4;
  const fromEnd = ({ x, width }: Box): number => Math.min(x - row.x, row.x + row.width - x - width);
  const [box] = (drawing?.marksIn(row) ?? []).filter(isSquare).sort((a, b) => fromEnd(a) - fromEnd(b));
  return box && { at: onScreen(scene, centre(box)), isEmpty: drawing!.isBlank(grow(box, -box.width / 4)) };
}

/** An item speaks through the option that it is part of, and through nothing around that. Where a row can be selected, a tick in it does not count. */
function optionParts(item: Element, holder: Element, { elements }: Scene): Element[] {
  const line = [item, ...kinOf(item, elements).ancestors];
  const inside = line.slice(
    0,
    Math.max(
      1,
      line.findIndex((part) => isSameControl(holder, part)),
    ),
  );
  const option = inside.findIndex((part) => hasTrait(part, 'option', 'pressable'));
  const row = inside.findIndex(({ selected }) => selected !== null);
  if (inside[option]?.role === 'AXRadioButton') return [{ ...inside[option], selected: null }];
  return inside.slice(Math.max(0, row), option >= 0 ? Math.max(row, option) + 1 : undefined);
}

export async function selectOption(driver: Driver, step: Step, aim: Aim): Promise<Step> {
  const option = asSeen(driver, step.option!);
  const suits = (element: Element): boolean => hasTrait(element, 'opens', 'holdsOptions') && element.role !== 'AXGroup';
  const spot = await reach(driver, step.select!, { ...aim, verb: 'select in', suits });
  const control = spot.element!;
  const done = { select: String(spot.lasting), option };
  const isOption = (text: unknown): boolean => typeof text === 'string' && bare(text) === bare(option);

  if (!hasTrait(control, 'opens')) {
    if (!hasTrait(control, 'holdsOptions')) throw wrongKind(control, 'a drop-down, list or group');
    const among = (element: LiveElement, scene: Scene): boolean =>
      kinOf(element, scene.elements).ancestors.some((outer) => isSameControl(control, outer));
    const searches = (list: Element): boolean =>
      hasTrait(control, 'list') && intersect(list.bounds!, control.bounds!) !== null && list.layer === control.layer;
    const item = await reach(driver, option, { verb: 'select', among, searches });
    const isChosen = (now: Element, scene: Scene): boolean => {
      const parts = optionParts(now, control, scene);
      return parts.some(({ selected, checked }) => (parts[0]!.selected === null ? selected || checked : selected));
    };
    const [row] = optionParts(item.element!, control, item.scene);
    const isTickInRow = row!.id !== item.element!.id && item.element!.checked !== null && row!.bounds;
    // A press on the row's check box would only toggle that.
    const end = isTickInRow && onScreen(item.scene, row!.bounds!);
    const at = end ? { ...item.at, x: end.x + end.width - ROW_END_POINTS } : item.at;
    if (!isChosen(item.element!, item.scene)) await press(driver, { ...item, at });
    await outcome(driver, item, 'be selected', (now, scene) => isChosen(now, scene) || 'it is not');
    return done;
  }
  const shown = (now: Element, { elements }: Scene): unknown[] => {
    const texts = choicesShown(now, elements);
    return texts.length > 0 ? texts : [now.name];
  };
  if (shown(control, spot.scene).some(isOption)) return done;
  const box = onScreen(spot.scene, control.bounds!);
  // Its text may be for typing in; the arrow at its end always opens it.
  await press(driver, { ...spot, at: { ...spot.at, x: box.x + box.width - Math.min(10, box.width / 2) } });
  await awaitReaction(driver, spot);
  await driver.calm();
  const isOpened = (element: Element, { windows, elements }: Scene): boolean =>
    isPopup(windows[element.layer ?? 0]!) || floatingIn(elements).at(-1)?.panel === element;
  const isListed = (element: Element, scene: Scene): boolean => isOpened(element, scene) || hasTrait(element, 'option');
  await closingOnFailure(driver, async () => {
    // The options of a page's drop-down keep their boxes as it scrolls, so a far one is chosen by typing its name.
    const far = control.handle ? pick(driver, await driver.read('all'), option, { among: isListed }) : undefined;
    if (far?.away && far.enabled !== false) await driver.press(`${textsOf(far)[0]!.trim()}\n`);
    else await press(driver, await reach(driver, option, { verb: 'select', among: isListed, searches: isOpened }));
  });
  await outcome(
    driver,
    spot,
    `show ${quoted(option)}`,
    (now, scene) => shown(now, scene).some(isOption) || `it shows ${quoted(String(shown(now, scene)[0] ?? ''))}`,
  );
  return done;
}
