import { availableParallelism } from 'node:os';
import type { SuiteChanges } from '../../base/contracts/explore.ts';
import { mapInLanes } from '../../base/lists.ts';
import type { Session } from '../../base/session.ts';
import { freeName } from '../../core/explore/names.ts';
import { nameStem } from '../../operations/evidence/names.ts';
import { EXPLORED, whereLeads } from './existing-checks.ts';
import type { Exploration, FoundScreen } from './find-screens.ts';
import type { Replayed } from './replay.ts';
import { provenCheck } from './replay.ts';
import type { SuiteTarget } from './suite-target.ts';

/** A screen that never settles takes all of this to say so. The check itself keeps the usual, longer time. */
const HURRIED_SECONDS = 12;
/** No second chance begins later than this after the first, since a restless app could use one up for each screen. */
const SECOND_CHANCES_MS = 90_000;

/** Adds a check for each screen that the file lacks. If it is interrupted, it adds those that it has proven so far. */
export async function writeSuite(
  session: Session,
  target: SuiteTarget,
  found: Exploration,
  ignored: string[],
): Promise<SuiteChanges> {
  const { screens, plan } = found;
  const quiet = { ...session, progress() {}, warn() {} };
  const lanes = Math.min(plan.jobs, availableParallelism() + 1);
  const unlessStopped = async <T>(work: () => Promise<T>, otherwise: T): Promise<T> =>
    session.signal.aborted
      ? otherwise
      : work().catch((error) => (session.signal.aborted ? otherwise : Promise.reject(error)));
  target.begin(plan.start);
  const { checks } = target.suite;
  const leads = await mapInLanes(checks, lanes, (entry) => {
    session.progress(`replaying the check ${entry.name}…`);
    return unlessStopped(() => whereLeads(quiet, target, entry, found), {});
  });
  const isCovered = (screen: FoundScreen): boolean => leads.some((lead) => lead.screen === screen);
  const lacking = screens.filter((screen) => !isCovered(screen));
  const nameFor = namer(target);
  const drafts = lacking.map((screen) => ({ screen, name: nameFor(screen.name) }));
  const prove = ({ screen, name }: (typeof drafts)[number], timeout?: number): Promise<Replayed> => {
    const draft = {
      ...target.entryFor(name, screen.check),
      keyboard: screen.focus_order && !target.suite.defaults?.keyboard ? true : undefined,
      audit_ignore: ignored.length > 0 ? ignored : undefined,
      description: EXPLORED,
    };
    return unlessStopped<Replayed>(() => provenCheck(quiet, target, screen, draft, timeout), {
      reason: 'it was not replayed before the interruption',
    });
  };
  let done = 0;
  const replayed = await mapInLanes(drafts, lanes, (draft) => {
    session.progress(`replaying new checks: ${done++} of ${drafts.length}`);
    return prove(draft, HURRIED_SECONDS);
  });
  const endMs = performance.now() + SECOND_CHANCES_MS;
  for (const [index, outcome] of replayed.entries()) {
    if (!('reason' in outcome && outcome.mayBeSlow) || performance.now() > endMs) continue;
    session.progress(`replaying ${drafts[index]!.name} alone…`);
    replayed[index] = await prove(drafts[index]!);
  }
  session.progress('');
  const proven = replayed.filter((outcome) => 'entry' in outcome);
  await target.append(proven);
  return {
    path: target.path,
    added: proven.map(({ entry }) => entry.name),
    covered: screens.filter(isCovered).map(({ name }) => name),
    left_out: replayed.flatMap((outcome, index) =>
      'reason' in outcome ? { name: lacking[index]!.name, reason: outcome.reason } : [],
    ),
    stale: leads.flatMap(({ stale }, index) => (stale ? { name: checks[index]!.name, reason: stale } : [])),
  };
}

/** Gives names whose baselines share no file with another check's, in any variant and on any disk. */
function namer({ suite: { checks, variants = {} } }: SuiteTarget): (wanted: string) => string {
  const filesOf = (name: string): string[] =>
    [name, ...Object.keys(variants).map((variant) => `${name}/${variant}`)].map((whole) =>
      nameStem(whole).toLowerCase(),
    );
  const taken = new Set(checks.flatMap(({ name }) => filesOf(name)));
  return (wanted) => {
    const name = freeName(wanted, (other) => filesOf(other).some((file) => taken.has(file)));
    for (const file of filesOf(name)) taken.add(file);
    return name;
  };
}
