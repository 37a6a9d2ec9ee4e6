import type { Crash } from '../../base/contracts/explore.ts';
import type { Step } from '../../base/contracts/steps.ts';
import { SeerError } from '../../base/errors.ts';
import { groupBy } from '../../base/lists.ts';
import type { Session } from '../../base/session.ts';
import { keyOf } from '../../core/explore/route.ts';
import { shrink } from '../../core/explore/shrink.ts';
import { clockOf } from '../../operations/launch/launch-request.ts';
import type { Crawl, CrawlPlan } from './crawl.ts';
import { withWalker } from './walker.ts';

/** Each costs a start of the app. */
const MAX_REPLAYS = 16;
/** For all crashes together, so that an app which falls over at random cannot keep the command from ending. */
const MAX_REPLAY_MS = 60_000;

type Noted = Crawl['incidents'][number];

/** Each crash once, with the fewest steps that were seen to bring it about. */
export async function crashesOf(session: Session, plan: CrawlPlan, incidents: Noted[]): Promise<Crash[]> {
  const endMs = performance.now() + MAX_REPLAY_MS;
  const crashes: Crash[] = [];
  for (const group of groupBy(incidents, causeOf)) {
    const [{ meant, ...shortest }] = group.sort(
      (a, b) => a.steps.length - b.steps.length || keyOf(a.steps).localeCompare(keyOf(b.steps)),
    ) as [Noted];
    const repeats = (steps: Step[]): Promise<boolean> =>
      performance.now() > endMs ? Promise.resolve(false) : bringsAbout(session, plan, steps, shortest);
    const last = shortest.steps.at(-1);
    if (shortest.steps.length === 0 || keyOf(shortest.steps) === keyOf(meant))
      crashes.push({ ...shortest, repeats: true });
    else if (
      shortest.kind === 'traceback' &&
      last &&
      keyOf([last]) === keyOf(meant.slice(-1)) &&
      (await repeats(meant))
    )
      crashes.push({ ...shortest, steps: meant, repeats: true });
    else if (await repeats(shortest.steps))
      crashes.push({ ...shortest, steps: await shrink(shortest.steps, repeats, MAX_REPLAYS), repeats: true });
    else crashes.push({ ...shortest, repeats: false });
  }
  return crashes.sort((a, b) => a.steps.length - b.steps.length || keyOf(a.steps).localeCompare(keyOf(b.steps)));
}

/** The stopped clock is Seer's own doing, and not every app can bear it. True if the first crash needs it. */
export async function isClockToBlame(session: Session, plan: CrawlPlan, [crash]: Crash[]): Promise<boolean> {
  if (!crash?.repeats || clockOf(plan.start) === undefined) return false;
  const real = { ...plan, start: { ...plan.start, clock: 'real' } };
  return !(await bringsAbout(session, real, crash.steps, crash)) && !session.signal.aborted;
}

/** A traceback names its cause. A signal does not, so there the last step must. */
function causeOf({ kind, summary, steps }: Noted): string {
  return JSON.stringify([kind, summary.replace(/0x[0-9a-f]+|\d+/g, '#'), kind === 'traceback' ? null : steps.at(-1)]);
}

async function bringsAbout(
  session: Session,
  plan: CrawlPlan,
  steps: Step[],
  { kind, summary }: Omit<Noted, 'meant'>,
): Promise<boolean> {
  if (session.signal.aborted) return false;
  session.progress(`looking for the fewest steps to a ${kind}…`);
  return withWalker(session, plan.start, plan, async (walker) => {
    await walker.follow(steps);
    return walker.incidents.some((incident) => incident.kind === kind && incident.summary === summary);
  }).catch((error) => (error instanceof SeerError ? false : Promise.reject(error)));
}
