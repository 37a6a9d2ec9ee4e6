import type { Step, StepEntry } from '../../base/contracts/steps.ts';
import { hasCode } from '../../base/errors.ts';
import { describeStep, menuPath, parsePhrase } from '../steps/phrase.ts';

/** The steps with one more move. An item of a menu that a `menu` step opened joins that step. */
export function withMove(steps: Step[], isInMenu: boolean, { step, level }: { step: Step; level?: string }): Step[] {
  if (level === undefined) return [...steps, step];
  const opener = isInMenu ? steps.at(-1)?.menu : undefined;
  if (opener !== undefined) return [...steps.slice(0, -1), menuStep([...menuPath(opener), level])];
  return [...steps, isInMenu ? step : menuStep([level])];
}

export function menuStep(path: string[]): Step {
  const line = path.join(' > ');
  return { menu: JSON.stringify(menuPath(line)) === JSON.stringify(path) ? line : path };
}

export function keyOf(steps: Step[]): string {
  return JSON.stringify(steps);
}

/** How many steps two routes share from their start. */
export function sharedSteps(a: Step[], b: Step[]): number {
  const first = a.findIndex((step, index) => index >= b.length || keyOf([step]) !== keyOf([b[index]!]));
  return first < 0 ? a.length : first;
}

/** The step as a phrase, if that says just the same. People read and edit those more easily. */
export function asPhrase(step: Step): StepEntry {
  const phrase = describeStep(step);
  try {
    return keyOf([parsePhrase(phrase)]) === keyOf([step]) ? phrase : step;
  } catch (error) {
    if (hasCode(error, 'invalid_arguments')) return step;
    throw error;
  }
}
