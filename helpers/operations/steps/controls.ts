import type { Element, LiveElement } from '../../base/contracts/element.ts';
import type { Step, StepText } from '../../base/contracts/steps.ts';
import { type SeerError, usageError } from '../../base/errors.ts';
import { centre, intersect, translate } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { bare } from '../../core/elements/lookup.ts';
import { hasTrait, isTextInput, roleInWords } from '../../core/elements/roles.ts';
import { comparable, textsOf } from '../../core/elements/text.ts';
import { kinOf } from '../../core/elements/tree.ts';
import { parseChord } from '../../core/steps/chord.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import type { Scene } from './driver.ts';
import { type Driver, Miss } from './driver.ts';
import { closingOnFailure } from './menus.ts';
import type { Aim } from './pick.ts';
import { reach } from './reach.ts';
import { asSeen, isSecret, keptText, typeKeeping } from './secrets.ts';
import type { Spot } from './spot.ts';
import { frameIn, isSameControl, onScreen, press } from './spot.ts';
import { checkTypable } from './typing.ts';

/** An input has been sent; its effect shows within this. */
const EFFECT_SECONDS = 3;

export function textFor({ course: { env } }: Driver, text: StepText): string {
  const value = typeof text === 'string' ? text : env[text.env];
  if (value === undefined) throw usageError(`the variable ${(text as { env: string }).env} is not set`);
  const keys = value.replace(/\r\n?/g, '\n');
  checkTypable(keys);
  return keys;
}

export async function fill(driver: Driver, step: Step, aim: Aim): Promise<Step> {
  const text = textFor(driver, step.text!);
  const found = await reach(driver, step.fill!, {
    ...aim,
    verb: 'fill',
    suits: (element) => isTextInput(element) || element.role === 'AXPopUpButton',
  });
  // A drop-down that can be typed in has a field inside it.
  const inner =
    found.element?.role === 'AXPopUpButton' ? within(found.element, found.scene).find(isTextInput) : undefined;
  const spot = inner?.bounds ? { ...found, element: inner, at: onScreen(found.scene, centre(inner.bounds)) } : found;
  const field = spot.element?.confidence === null ? spot.element : undefined;
  if (field && !isTextInput(field)) throw wrongKind(field, 'a text field');
  await press(driver, spot);
  const hasFocus = (now: Element, { elements }: Scene): boolean =>
    now.focused !== false ||
    elements.some(
      (other) => other.focused && other.bounds && isTextInput(other) && intersect(other.bounds, now.bounds!),
    );
  if (field) await outcome(driver, spot, 'take the focus', (now, scene) => hasFocus(now, scene) || 'it did not');
  else await driver.calm();
  // Without a tree this may be Tk, where Ctrl+A only goes to the start of the line.
  for (const chord of field ? ['mod+a'] : ['End', 'shift+Home', 'BackSpace', 'mod+a'])
    await driver.press(parseChord(chord));
  await (text === '' ? driver.press(parseChord('BackSpace')) : typeKeeping(driver, step.text!, text));
  const held = ({ value }: Element): string => String(value ?? '');
  const [isPrivate, seen] = [typeof step.text !== 'string', asSeen(driver, text)];
  // GTK 4 shows that a field is for a password only once it holds something.
  const filled =
    field && !isSecret(field)
      ? await outcome(
          driver,
          spot,
          'hold the text',
          (now) =>
            isSecret(now) ||
            comparable(held(now)) === comparable(seen) ||
            (now.role === 'AXIncrementor' && Number(/-?[\d.]+/.exec(held(now))) === Number(text)) ||
            `it holds ${isPrivate ? 'another' : quoted(held(now))}`,
        )
      : field;
  // A list of completions would swallow the next press.
  if (!isPopup(spot.window) && (await driver.isHeld(await driver.openWindows())))
    await driver.press(parseChord('Escape'));
  return { fill: spot.lasting, text: keptText(step.text!, filled) };
}

export async function setChecked(driver: Driver, selector: string, checked: boolean, aim: Aim): Promise<string> {
  const verb = checked ? 'check' : 'uncheck';
  const spot = await reach(driver, selector, {
    ...aim,
    verb,
    evenDisabled: true,
    suits: (element) => element.checked !== null || element.role === 'AXCheckBox',
  });
  const { element } = spot;
  if (element!.checked === checked) return String(spot.lasting);
  if (element!.hidesState || (element!.checked === null && element!.role !== 'AXCheckBox'))
    throw usageError(
      `the ${roleInWords(element!)} ${quoted(selector)} does not say whether it is checked`,
      'If it can be checked, use "click" or "menu", which toggles it.',
    );
  await press(driver, element!.enabled === false ? await reach(driver, selector, { ...aim, verb }) : spot);
  await outcome(
    driver,
    spot,
    `be ${verb}ed`,
    (now) => (now.hidesState ? false : now.checked) === checked || 'it is not',
  );
  return String(spot.lasting);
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
    const item = await reach(driver, option, { verb: 'select', among });
    // A text speaks through the option that it is part of, and through nothing around that.
    const isChosen = (now: Element, { elements }: Scene): boolean => {
      const line = [now, ...kinOf(now, elements).ancestors];
      const option = line.findIndex((part) => hasTrait(part, 'option', 'pressable'));
      const holder = line.findIndex((part) => isSameControl(control, part));
      return line
        .slice(0, option >= 0 && option < holder ? option + 1 : Math.max(1, holder))
        .some(({ selected, checked }) => selected || checked);
    };
    if (!isChosen(item.element!, item.scene)) await press(driver, item);
    await outcome(driver, item, 'be selected', (now, scene) => isChosen(now, scene) || 'it is not');
    return done;
  }
  const shown = (now: Element, scene: Scene): unknown[] =>
    now.value
      ? [now.value]
      : [
          ...within(now, scene)
            .filter(({ role }) => role !== 'AXMenuItem')
            .flatMap(textsOf),
          now.name,
        ];
  if (shown(control, spot.scene).some(isOption)) return done;
  const box = onScreen(spot.scene, control.bounds!);
  // Its text may be for typing in; the arrow at its end always opens it.
  await press(driver, { ...spot, at: { ...spot.at, x: box.x + box.width - Math.min(10, box.width / 2) } });
  await driver.calm();
  const isListed = (element: Element, { windows }: Scene): boolean =>
    isPopup(windows[element.layer ?? 0]!) || hasTrait(element, 'option');
  await press(driver, await closingOnFailure(driver, () => reach(driver, option, { verb: 'select', among: isListed })));
  await outcome(
    driver,
    spot,
    `show ${quoted(option)}`,
    (now, scene) => shown(now, scene).some(isOption) || `it shows ${quoted(String(shown(now, scene)[0] ?? ''))}`,
  );
  return done;
}

/** Waits until the element that was pressed is as it should be. `test` gives true, or what is wrong. One in a menu goes with it. */
async function outcome(
  driver: Driver,
  { element, window, scene: before, lasting }: Spot,
  awaited: string,
  test: (now: LiveElement, scene: Scene) => true | string,
): Promise<Element | undefined> {
  const was = translate(element!.bounds!, -frameIn(before, element!).x, -frameIn(before, element!).y);
  return driver.until(
    `${quoted(String(lasting))} to ${awaited}`,
    async () => {
      const scene = await driver.read();
      const layer = scene.windows.findIndex(({ id }) => id === window.id);
      if (layer < 0 && isPopup(window)) return undefined;
      const kin = scene.elements.filter(
        (other) =>
          (other.layer ?? 0) === layer &&
          (other.role === element!.role || (isTextInput(other) && isTextInput(element!))) &&
          other.bounds,
      );
      const distance = (other: Element): number =>
        Math.hypot(
          other.bounds!.x - frameIn(scene, other).x - was.x,
          other.bounds!.y - frameIn(scene, other).y - was.y,
        );
      const [now] = kin
        .filter((other) => other.name === element!.name || distance(other) < was.height)
        .sort((a, b) => distance(a) - distance(b));
      const verdict = now ? test(now, scene) : 'it has gone';
      if (verdict !== true) throw new Miss(verdict);
      return now;
    },
    Math.min(driver.timeoutSeconds, EFFECT_SECONDS),
  );
}

function within(outer: Element, { elements }: Scene): Element[] {
  return kinOf(outer, elements).descendants.filter(({ layer }) => layer === outer.layer);
}

function wrongKind(element: Element, wanted: string): SeerError {
  return usageError(
    `${quoted(textsOf(element)[0] ?? '')} is a ${roleInWords(element)}, not ${wanted}`,
    'Run "seer look" to see the roles and names.',
  );
}
