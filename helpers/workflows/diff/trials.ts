import { causesIn, faultsIn } from './differences.ts';
import type { Lookout } from './lookout.ts';
import { type Screen, wayOf } from './screens.ts';
import { Trial } from './trial.ts';

/** Compares the screens. A cause that has repeated on one screen, now or in an earlier call, need not on the others. */
export async function runTrials(lookout: Lookout, screens: Screen[]): Promise<Trial[]> {
  const begin = async (some: Screen[]): Promise<Trial[]> => {
    const begun = some.map((screen) => new Trial(lookout, screen));
    await allOf(begun.map((trial) => trial.begin()));
    return begun;
  };
  const current = await begin(screens.filter(({ isOld }) => !isOld));
  // What only the base knew may have turned out to be the old way to one of those.
  const oldWays = current.flatMap(({ isRenamed, ways }) => (isRenamed ? wayOf(ways.base) : []));
  const trials = [
    ...current,
    ...(await begin(screens.filter(({ isOld, fields }) => isOld && !oldWays.includes(wayOf(fields))))),
  ];
  const repeated = new Set(lookout.memory.fact<string[]>('repeated'));
  const doubtsOf = ({ outcome, screen }: Trial): string[] =>
    outcome.missed
      ? [screen.name]
      : causesIn(outcome).flatMap(({ signature }) => (repeated.has(signature) ? [] : signature));
  const open = new Set(trials);
  for (;;) {
    const covered = new Set<string>();
    const chosen = [...open]
      .sort((a, b) => doubtsOf(b).length - doubtsOf(a).length)
      .filter((trial) => {
        const known = covered.size;
        for (const doubt of doubtsOf(trial)) covered.add(doubt);
        return covered.size > known;
      });
    if (chosen.length === 0) break;
    await allOf(chosen.map((trial) => trial.confirm()));
    for (const trial of chosen) {
      open.delete(trial);
      if (!trial.outcome.missed) for (const { signature } of causesIn(trial.outcome)) repeated.add(signature);
    }
  }
  // A screen that came or went has no twin to tell its own faults from those of the window behind it, or of any start.
  const inherited = new Set(trials.flatMap(({ base }) => faultsIn(base).map(({ signature }) => signature)));
  for (const { outcome } of trials.filter((trial) => trial.outcome.missed))
    outcome.differences = outcome.differences.filter(({ signature }) => !inherited.has(signature));
  lookout.memory.keepFact('repeated', [...repeated]);
  return trials;
}

/** Ends only once all have, so that no app is left running on a stage that the next call will use. */
async function allOf<T>(work: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
