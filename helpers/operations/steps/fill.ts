import type { Element } from '../../base/contracts/element.ts';
import type { Step, StepText } from '../../base/contracts/steps.ts';
import { usageError } from '../../base/errors.ts';
import { centre } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { fieldInside, heldBy } from '../../core/elements/choice.ts';
import { isField, isTextInput } from '../../core/elements/roles.ts';
import { comparable } from '../../core/elements/text.ts';
import { parseChord } from '../../core/steps/chord.ts';
import { inFormOf, isMoment } from '../../core/steps/date-parts.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import { fillDate } from './date-field.ts';
import type { Driver, Scene } from './driver.ts';
import { unlessMissed } from './driver.ts';
import { focus, outcome, wrongKind } from './outcome.ts';
import type { Aim } from './pick.ts';
import { hasOpenMenu } from './pick.ts';
import { reach } from './reach.ts';
import { asSeen, isSecret, keptText, typeKeeping } from './secrets.ts';
import { setSlider } from './slider.ts';
import type { Spot } from './spot.ts';
import { onScreen, press } from './spot.ts';
import { checkTypable } from './typing.ts';

/** From a field's edge to its first digit. */
const FIRST_PART_POINTS = 10;

export async function fill(driver: Driver, step: Step, aim: Aim): Promise<Step> {
  const text = textFor(driver, step.text!);
  const spot = await reach(driver, step.fill!, {
    ...aim,
    verb: 'fill',
    suits: isField,
  });
  const role = spot.element?.role;
  if (role === 'AXSlider') await setSlider(driver, spot, text);
  else if (role === 'AXDateField') await fillDate(driver, spot, text);
  else if (typeof step.text === 'string' && takesMoment(spot.element, text)) await fillMoment(driver, spot, text);
  else return { fill: spot.lasting, text: keptText(step.text!, await replaceText(driver, spot, step.text!, text)) };
  return { fill: spot.lasting };
}

export function textFor({ course: { env } }: Driver, text: StepText): string {
  const value = typeof text === 'string' ? text : env[text.env];
  if (value === undefined) throw usageError(`the variable ${(text as { env: string }).env} is not set`);
  const keys = value.replace(/\r\n?/g, '\n');
  checkTypable(keys);
  return keys;
}

function takesMoment(field: Element | undefined, text: string): boolean {
  return (
    field !== undefined && isTextInput(field) && isMoment(String(field.value ?? '')) && isMoment(text.replace('T', ' '))
  );
}

/** A date or a time goes in as it is given, or else in the form that the field shows, or else part by part. */
async function fillMoment(driver: Driver, spot: Spot, text: string): Promise<void> {
  const { bounds, value, role } = spot.element!;
  const firstPart = { ...spot, at: { ...spot.at, x: onScreen(spot.scene, bounds!).x + FIRST_PART_POINTS } };
  const holds = async (wanted: string): Promise<boolean> => {
    await driver.calm();
    return (await outcome(driver, spot, 'hold the text', () => true))?.value === wanted;
  };
  const takes = (keys: string): Promise<boolean> => typeOver(driver, spot, keys, keys).then(() => holds(keys));
  // A text field may be meant to take any form, whereas a spinner has only its own. One that is not says so when it is left.
  if (role !== 'AXIncrementor' && (await takes(text))) {
    await leaveAndReturn(driver);
    if (await holds(text)) return;
  }
  const own = inFormOf(String(spot.lasting), String(value), text) ?? text;
  if (await takes(own)) return;
  // A field that moves on by itself after a full part may take the mark after it for another move.
  for (const keys of [own, own.replace(/\b\d\b/g, '0$&').replace(/\W/g, '')]) {
    await press(driver, firstPart, 'double_click');
    await driver.press(keys);
    if (await holds(own)) return;
  }
  await awaitText(driver, spot, own, false);
}

async function typeOver(driver: Driver, spot: Spot, given: StepText, text: string): Promise<void> {
  const hasTree = spot.element?.confidence === null;
  await (hasTree ? focus(driver, spot) : press(driver, spot).then(() => driver.calm()));
  // In some toolkits that have no tree, Ctrl+A only goes to the start of the line.
  for (const chord of hasTree ? ['mod+a'] : ['End', 'shift+Home', 'BackSpace', 'mod+a'])
    await driver.press(parseChord(chord));
  await (text === '' ? driver.press(parseChord('BackSpace')) : typeKeeping(driver, given, text));
}

/** Returns the field as it then is, if the tree has it. */
async function replaceText(driver: Driver, found: Spot, given: StepText, text: string): Promise<Element | undefined> {
  const inner = found.element && fieldInside(found.element, found.scene.elements);
  const spot = inner?.bounds ? { ...found, element: inner, at: onScreen(found.scene, centre(inner.bounds)) } : found;
  const field = spot.element?.confidence === null ? spot.element : undefined;
  if (field && !isTextInput(field)) throw wrongKind(field, 'a field or a slider');
  await typeOver(driver, spot, given, text);
  const filled = field && !isSecret(field) ? await awaitText(driver, spot, text, typeof given !== 'string') : field;
  // A list of completions would swallow the next press.
  if (!isPopup(spot.window) && (await hasOpenedList(driver, spot.scene))) await driver.press(parseChord('Escape'));
  return filled;
}

/** Such a list need not hold the keyboard. */
async function hasOpenedList(driver: Driver, before: Scene): Promise<boolean> {
  const windows = await driver.openWindows();
  if (await driver.isHeld(windows)) return true;
  const isNew = windows.some(({ id, kind }) => kind === 'popup' && !before.windows.some((old) => old.id === id));
  const scene = isNew ? await driver.read().catch(unlessMissed(null)) : null;
  return scene !== null && hasOpenMenu(scene);
}

export async function awaitText(
  driver: Driver,
  spot: Spot,
  text: string,
  isPrivate: boolean,
): Promise<Element | undefined> {
  const wanted = comparable(asSeen(driver, text));
  const held = ({ value }: Element): string => String(value ?? '');
  // A tree may show that a field is for a password only once it holds something.
  const holds = (now: Element): boolean =>
    isSecret(now) ||
    comparable(held(now)) === wanted ||
    (now.role === 'AXIncrementor' && Number(/-?[\d.]+/.exec(held(now))) === Number(text));
  const awaitHolding = (test: (now: Element) => boolean): Promise<Element | undefined> =>
    outcome(driver, spot, 'hold the text', (found, { elements }) => {
      const now = { ...found, value: heldBy(found, elements) };
      return test(now) || `it holds ${isPrivate ? 'another' : quoted(held(now))}`;
    });
  // A field that completes inline adds the rest a moment after the last key, and leaves it selected.
  await driver.calm();
  if (spot.element!.role === 'AXIncrementor') await commitNumber(driver, spot, holds);
  const typed = await awaitHolding((now) => holds(now) || (text !== '' && comparable(held(now)).startsWith(wanted)));
  if (!typed || holds(typed)) return typed;
  await driver.press(parseChord('Delete'));
  await driver.calm();
  return awaitHolding(holds);
}

/** A number field may tell what was typed only once the focus has left it. */
async function commitNumber(driver: Driver, spot: Spot, holds: (now: Element) => boolean): Promise<void> {
  const now = await outcome(driver, spot, 'hold the text', () => true);
  if (!now || holds(now) || now.value !== spot.element!.value || typeof now.value !== 'number') return;
  await leaveAndReturn(driver);
}

async function leaveAndReturn(driver: Driver): Promise<void> {
  for (const chord of ['Tab', 'shift+Tab']) await driver.press(parseChord(chord));
}
