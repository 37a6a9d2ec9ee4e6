import { join } from 'node:path';
import type { Timing } from '../../base/contracts/timeline.ts';
import type { UnmetCheck } from '../../base/contracts/verify.ts';
import { envelope } from '../../base/envelope.ts';
import { hasCode, SeerError } from '../../base/errors.ts';
import { writeAtomic } from '../../base/files.ts';
import { runStamp } from '../../base/locations.ts';
import { onlyShown, placedIn } from '../../core/view/view.ts';
import { runStem } from '../../operations/evidence/names.ts';
import { timingOf } from '../../operations/evidence/timing.ts';
import type { Observed } from '../../operations/observe/observe.ts';
import { observe } from '../../operations/observe/observe.ts';
import { AT_REST } from '../../operations/observe/patience.ts';
import type { AppSession, LiveView } from '../../operations/observe/watched.ts';
import { drawTimeline } from '../../operations/timeline/story.ts';
import { endFilm } from './between.ts';
import { describeWindow } from './findings.ts';
import type { Check } from './plan.ts';
import { sinceLast } from './since-last.ts';

/** Errors of a step that the window's picture helps to understand. */
const NEED_A_PICTURE = ['selector_ambiguous', 'window_ambiguous', 'insufficient_evidence'];

/** An app that never gets where a step expects it has failed; the check itself worked. */
export async function stepFailure(
  session: AppSession,
  request: Check,
  failure: string | SeerError,
): Promise<UnmetCheck> {
  if (failure instanceof SeerError && !NEED_A_PICTURE.includes(failure.code)) throw failure;
  const there = { ...session, watched: { ...session.watched, isChosen: true, isStrict: false, deadlineMs: 0 } };
  const seen = observe(there, { patience: AT_REST, elements: 'wanted' });
  if (typeof failure === 'string') return unmetResult(session, request, await seen, failure, false);
  const view = await seen.catch((error) =>
    hasCode(error, 'window_unavailable', 'app_exited') ? null : Promise.reject(error),
  );
  throw failure.with({ fields: view ? { last_frame: await saveFrame(request, view) } : {} });
}

/** The result of a check that compared nothing, and so made no run. */
export async function unmetResult(
  session: AppSession,
  request: Check,
  view: Observed,
  summary: string,
  isUnsettled: boolean = view.isAwaited,
): Promise<UnmetCheck> {
  return {
    ...envelope('check', 'fail'),
    reason: 'timeout',
    name: request.name,
    summary,
    changes: [],
    step_results: request.stepResults,
    motion: isUnsettled ? view.stillness.motion.report(placedIn(view)) : null,
    window: describeWindow(view.windows[0]),
    ...(await timingSoFar(session, request, view)),
    artifacts: { last_frame: await saveFrame(request, view), app_log: await saveLog(session, request) },
    since_last: await sinceLast(request, onlyShown(view)),
  };
}

/** The error that ended a check, with what there is to see of it. */
export async function withEvidence(session: AppSession, request: Check, error: SeerError): Promise<SeerError> {
  const { stepResults = [] } = request;
  const { window } = session.watched;
  // The screen still holds what a frozen app last drew.
  const frozen =
    error.code === 'app_unresponsive' && window
      ? await observe(session, { pixels: true, windowId: window.id }).catch((other) =>
          other instanceof SeerError ? null : Promise.reject(other),
        )
      : null;
  const fields = {
    step_results: request.stepResults,
    app_log: await saveLog(session, request),
    ...(await timingSoFar(session, request, frozen).catch((other) =>
      other instanceof SeerError ? {} : Promise.reject(other),
    )),
    ...(frozen && { last_frame: await saveFrame(request, frozen) }),
  };
  const last = stepResults.findLastIndex(({ status }) => status === 'done');
  if (error.code !== 'app_exited' || last < 0) return error.with({ fields });
  return new SeerError(
    'app_exited',
    `the app ended after step ${last + 1}, ${stepResults[last]!.summary}: ${error.message}`,
    {
      fields: { ...error.extras.fields, ...fields },
      nextAction: 'The command did start the app. Read its log for why it ended at that step.',
    },
  );
}

/** How the check came to stop. */
async function timingSoFar(session: AppSession, request: Check, view: LiveView | null): Promise<Partial<Timing>> {
  const { recorder, stepResults = [] } = request;
  if (!recorder || session.signal.aborted) return {};
  const failedStep = stepResults.findIndex(({ status }) => status === 'failed') + 1;
  request.between ??= await endFilm(session, recorder, request, view ? [view] : [], { isCutShort: true, failedStep });
  const { story, video } = request.between;
  return { ...timingOf(await drawTimeline(story, true), (png) => save(request, '.png', png)), video };
}

async function saveLog({ watched: { launched } }: AppSession, request: Check): Promise<string | undefined> {
  return launched ? save(request, '.log', await launched.log()) : undefined;
}

async function saveFrame(request: Check, view: LiveView): Promise<string> {
  return save(request, '.png', await view.picture.png());
}

function save({ store, name }: Check, ending: string, bytes: Buffer): string {
  const path = join(store.loop, 'unfinished', `${runStem(name)}-${runStamp()}${ending}`);
  writeAtomic(path, bytes);
  return path;
}
