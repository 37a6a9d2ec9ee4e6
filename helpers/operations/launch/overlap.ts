import { availableParallelism } from 'node:os';
import type { Session } from '../../base/session.ts';
import { sleep } from '../../base/time.ts';
import { hasFreeCore, hasFreeMemory } from '../../desktop/processes/load.ts';

/** A check of a small app works for about a fifth of its time. */
const MOST_FOR_A_CORE = 5;
const MOST = 32;
/** Time for the one that has just been let in to show as load. */
const ADMISSION_MS = 30;

/**
 * Does the work for each item. With `jobs`, that many at once. Without, one for each core, and more while memory
 * lasts and either a core is free or some of those that run are only waiting.
 */
export async function overlapping<T>(
  items: T[],
  jobs: number | undefined,
  work: (item: T, onRest: Session['onRest']) => Promise<void>,
): Promise<void> {
  const least = jobs ?? availableParallelism();
  const most = jobs ?? Math.max(least, Math.min(MOST, MOST_FOR_A_CORE * least));
  const running = new Set<Promise<void>>();
  let resting = 0;
  const hasRoom = (): boolean => (running.size - resting < least || hasFreeCore()) && hasFreeMemory();
  for (const item of items) {
    while (running.size >= least) {
      await Promise.race([...running, ...(running.size < most ? [sleep(ADMISSION_MS)] : [])]);
      if (running.size < most && hasRoom()) break;
    }
    const started = work(item, (isResting) => {
      resting += isResting ? 1 : -1;
    }).finally(() => running.delete(started));
    running.add(started);
  }
  await Promise.all(running);
}
