import { usageError } from '../../base/errors.ts';
import { quoted } from '../../base/words.ts';
import { parseChord } from '../../core/steps/chord.ts';
import type { Driver } from './driver.ts';
import { Miss } from './driver.ts';
import { focus, outcome } from './outcome.ts';
import type { Spot } from './spot.ts';

/** The long stride, then the short one. Which key of a pair raises the value depends on the slider. */
const KEY_PAIRS = [
  ['PageUp', 'PageDown'],
  ['Right', 'Left'],
] as const;
/** Each press is an event for the app, and takes a moment. */
const MAX_PRESSES = 300;
/** Some toolkits keep a value in single precision. */
const PRECISION = 1e-6;

/** Moves a slider with the keys. It tells neither its range nor its step, so each key is tried once. */
export async function setSlider(driver: Driver, spot: Spot, text: string): Promise<void> {
  const name = quoted(String(spot.lasting));
  const goal = text.trim() === '' ? Number.NaN : Number(text);
  if (!Number.isFinite(goal)) throw usageError(`the slider ${name} takes a number`);
  if (typeof spot.element!.value !== 'number')
    throw usageError(`the slider ${name} does not say what it holds`, 'Move it with "drag" or "key".');
  const isGoal = (value: number): boolean => Math.abs(value - goal) <= PRECISION * Math.max(1, Math.abs(goal));
  if (isGoal(spot.element!.value)) return;
  const valueAfter = async (key: string, times: number = 1): Promise<number> => {
    for (let turn = 0; turn < times; turn++) await driver.press(parseChord(key));
    await driver.calm();
    return Number((await outcome(driver, spot, 'move', () => true))?.value);
  };

  await focus(driver, spot);
  // The press may have left it between two of its steps.
  let value = await valueAfter('Home');
  let takesKeys = false;
  for (const pair of KEY_PAIRS) {
    for (const [key, opposite] of [pair, pair.toReversed()]) {
      if (isGoal(value)) return;
      const before = value;
      value = await valueAfter(key!);
      if (value === before) continue;
      takesKeys = true;
      const strides = (goal - value) / (value - before);
      // A long stride stops short, since one that hit the end would be cut, and would leave the steps' grid.
      const presses = pair === KEY_PAIRS[0] ? Math.floor(strides + PRECISION) : Math.round(strides);
      if (presses !== 0)
        value = await valueAfter(presses > 0 ? key! : opposite!, Math.min(Math.abs(presses), MAX_PRESSES));
      break;
    }
  }
  if (isGoal(value)) return;
  if (!takesKeys) throw new Miss(`the slider ${name} takes no keys, and now holds ${value}; move it with "drag"`);
  throw new Miss(`the keys took the slider ${name} no nearer than ${+value.toPrecision(6)}`);
}
