import type { Step } from '../../base/contracts/steps.ts';
import type { Attempt, Outcome } from './chart.ts';
import { sharedSteps } from './route.ts';

/** A likely move this many steps further in is worth as much as a less likely one here. */
const STEPS_PER_ODDS = 2;
/** An app may finish where it is before it goes to what ranks this much better. */
const SLACK = 1;
const UNUSED_FIRST: Outcome['start'][] = ['fresh', 'restored', 'touched'];

/** Where a running app is, and what it has been through. */
export interface Whereabouts {
  steps: Step[];
  start: Outcome['start'];
}

export function isFitFor({ start }: Pick<Whereabouts, 'start'>, { needs }: Attempt): boolean {
  return UNUSED_FIRST.indexOf(start) <= UNUSED_FIRST.indexOf(needs);
}

/** Breadth first, and the likeliest first. Among near equals, what this app can do with the least going back. */
export function nextAttempt(open: Attempt[], here: Whereabouts): Attempt | undefined {
  // One that is tried again has already shown something.
  const rankOf = ({ steps, move, needs }: Attempt): number =>
    steps.length + (needs === 'touched' ? STEPS_PER_ODDS * move.odds : 0);
  const best = Math.min(...open.map(rankOf));
  const effortOf = (attempt: Attempt): number => {
    const way = attempt.steps.slice(0, -1);
    const shared = sharedSteps(way, here.steps);
    return isFitFor(here, attempt) ? way.length + here.steps.length - 2 * shared : Number.MAX_SAFE_INTEGER;
  };
  return open
    .filter((attempt) => rankOf(attempt) <= best + SLACK)
    .sort((a, b) => effortOf(a) - effortOf(b) || rankOf(a) - rankOf(b))[0];
}
