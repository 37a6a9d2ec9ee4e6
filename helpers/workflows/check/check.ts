import type { CheckRequest } from '../../base/contracts/requests.ts';
import type { RecordedResult, UnmetCheck } from '../../base/contracts/verify.ts';
import { SeerError } from '../../base/errors.ts';
import { sizeOf } from '../../base/geometry.ts';
import { outputPath, runStamp } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { expectationOf } from '../../core/assert/expectation.ts';
import { blank } from '../../core/secrets/secret.ts';
import { describeStep } from '../../core/steps/phrase.ts';
import { cutTo } from '../../core/view/only-element.ts';
import { onlyShown } from '../../core/view/view.ts';
import { secretsOn } from '../../desktop/processes/secrets.ts';
import { platformOf } from '../../desktop/registry.ts';
import { subjectOf } from '../../operations/capture/files.ts';
import { forgetLastRun } from '../../operations/evidence/loop.ts';
import { viewOf } from '../../operations/evidence/subject.ts';
import type { Observed } from '../../operations/observe/observe.ts';
import type { AppSession } from '../../operations/observe/watched.ts';
import { runAssertions } from '../../operations/query/assertions.ts';
import { readSteps } from '../../operations/steps/step-fields.ts';
import type { Progress } from '../../operations/steps/steps.ts';
import type { Recorder } from '../../operations/timeline/recorder.ts';
import { withRecorder } from '../../operations/timeline/recorder.ts';
import { drawTimeline } from '../../operations/timeline/story.ts';
import { record } from '../../operations/verify/record.ts';
import type { Judged } from '../../operations/verify/verdict.ts';
import { baselineFor, judge, verifyOptions } from '../../operations/verify/verdict.ts';
import { logWarnings } from '../../operations/verify/warnings.ts';
import { ARRIVAL_SECONDS, awaitScreen, sizeUnlike, travelTo, withWatched } from './arrive.ts';
import { asksAboutTime, endFilm } from './between.ts';
import { changedConditions, withCauses } from './conditions.ts';
import { checkFacts, checkWithUnmet } from './findings.ts';
import { type Check, planFor, showsBaseline, watchFor } from './plan.ts';
import { launchConditions, withRememberedLaunch } from './remembered.ts';
import { checkTarget, rulesOf, validateFields } from './request.ts';
import { sinceLast } from './since-last.ts';
import { stepFailure, unmetResult, withEvidence } from './unfinished.ts';

/** Long enough for any caret to go off, come on and go off again. */
const BLINKING_MS = 2500;
/** On a busy machine, frames are so far apart that it takes this long to see as many. */
const MAX_BLINKING_MS = 20_000;
const UNTOLD_HEALTH = 'The app answers no question that Seer can ask, so it could not be told from a frozen one.';

/** Finds or starts the app, runs the steps, and observes one view. The comparison, the assertions and the audit all judge that. */
export async function check(session: Session, given: CheckRequest): Promise<RecordedResult | UnmetCheck> {
  checkRequest('check', given);
  checkTarget(given);
  validateFields(given);
  const options = verifyOptions(session, given);
  forgetLastRun(options.store.loop, given.name);
  const baseline = await baselineFor(options, given.name);
  // A baseline remembers how it was made, as it does its masks.
  const request: Check = {
    ...withRememberedLaunch(given, baseline?.elements?.conditions),
    ...options,
    baseline,
    isFilmed: true,
  };
  if (request.useStoredMasks) request.only_element ??= baseline?.elements?.only_element;
  const sighted = await sight(session, request);
  if (!('judged' in sighted)) return sighted;
  const { judged, blink, log } = sighted;
  const { verdict } = judged;
  const isPass = verdict.status === 'pass' && !(request.failOnWarning && verdict.warnings!.length > 0);
  const since_last = isPass ? undefined : await sinceLast(request, { ...viewOf(judged.request.current), blink });
  const { story, video } = request.between!;
  const timeline = { ...(await drawTimeline(story, verdict.status === 'fail' || verdict.status === 'error')), video };
  return record(session, { ...judged, verdict: { ...verdict, since_last } }, { appLog: log, timeline });
}

/** A view with its verdict, of which nothing has been kept yet. */
export interface Sighted extends Pick<Observed, 'blink'> {
  judged: Judged;
  log?: Buffer;
}

export function sight(session: Session, request: Check): Promise<Sighted | UnmetCheck> {
  if (request.steps?.length)
    request.stepResults = readSteps(request.steps).map((step) => ({ summary: describeStep(step), status: 'not_run' }));
  // Decoded while the window settles; a damaged file is reported when it is compared.
  void Promise.allSettled([request.baseline?.image.decode()]);
  session.progress(`checking ${request.name}…`);
  const run = (there: AppSession, recorder?: Recorder): Promise<Sighted | UnmetCheck> => {
    request.recorder = recorder;
    return checkOn(there, request).catch(async (error) => {
      throw error instanceof SeerError ? await withEvidence(there, request, error) : error;
    });
  };
  return withWatched(session, request, watchFor(session, request), (there) =>
    request.isFilmed || asksAboutTime(request) ? withRecorder(there, (recorder) => run(there, recorder)) : run(there),
  );
}

async function checkOn(session: AppSession, request: Check): Promise<Sighted | UnmetCheck> {
  const progress = await travelTo(session, request, async () => ({
    timeoutSeconds: request.timeout ?? ARRIVAL_SECONDS,
    recorder: request.recorder,
    answerMs: request.max_response,
  }));
  const { done, failure } = progress;
  for (const [index, result] of request.stepResults?.slice(0, done.length + 1).entries() ?? [])
    result.status = index < done.length ? 'done' : 'failed';
  if (failure) return stepFailure(session, request, failure);

  // A secret is blanked in the view, so it must be in the masks too.
  const secrets = secretsOn(session);
  request.settings.ignoreElements = request.settings.ignoreElements.map((selector) => blank(selector, secrets));
  const plan = planFor(request);
  let view = await awaitScreen(session, request, plan);
  if (view.unmet !== undefined) return unmetResult(session, request, view, view.unmet);
  request.between = request.recorder && (await endFilm(session, request.recorder, request, [view]));
  // A walk moves the focus, so it waits until the picture is final.
  const unwalked = request.keyboard ? { ...request, audit: false, keyboard: false, mode: 'compare' as const } : request;
  let judged = await judgeView(session, unwalked, view, progress);
  if (judged.decision?.mayBeCaret && !view.afterwards) {
    const patience = { ...plan.patience, quietMs: BLINKING_MS, limitMs: MAX_BLINKING_MS };
    const longer = await awaitScreen(session, request, { ...plan, patience });
    if (longer.blink && longer.unmet === undefined)
      [view, judged] = [longer, await judgeView(session, unwalked, longer, progress)];
  }
  const log = await session.watched.launched?.log();
  if (request.keyboard) judged = await judgeView(session, request, view, progress);
  const verdict = { ...judged.verdict, warnings: [...judged.verdict.warnings!, ...logWarnings(log)] };
  return { judged: { ...judged, verdict }, blink: view.blink, log };
}

async function judgeView(session: AppSession, request: Check, whole: Observed, progress: Progress): Promise<Judged> {
  const { only_element, baseline } = request;
  const rules = rulesOf(request);
  const view = onlyShown(whole);
  const assertions = [
    ...(await runAssertions(session, view, (request.assert ?? []).map(expectationOf))),
    ...(request.between?.assertions ?? []),
  ];
  const conditions = {
    platform: platformOf(session),
    scale: +view.scale.toFixed(2),
    ...launchConditions(request),
    ...(await session.desktop.conditionsOf(view.windows[0])),
  };
  const audited =
    rules && !(request.auditsOnlyChanges && (await showsBaseline(baseline, whole)))
      ? await (await import('../../operations/audit/audit-view.ts')).auditView(
          session,
          whole,
          rules,
          outputPath(session, 'audit', runStamp()),
          { unlike: sizeUnlike(request, progress, view), story: request.between?.story },
        )
      : undefined;
  const unmet = [...(audited ? [audited.outcome] : []), ...assertions].filter(({ status }) => status !== 'pass');
  const compared = only_element ? cutTo(view, only_element) : view;
  const other_windows = only_element ? [] : view.leftOut.map(({ title, bounds }) => ({ title, size: sizeOf(bounds) }));
  const current = await subjectOf(compared, { conditions, only_element, other_windows });
  // A screen that fails an assertion or the audit does not become a baseline.
  const isRefused = unmet.length > 0 && request.mode !== 'compare';
  const judged = await judge(
    session,
    { ...request, mode: isRefused ? 'compare' : request.mode, current, operation: 'check' },
    compared,
  );
  const verdict = {
    ...withCauses(judged.verdict, changedConditions(baseline?.elements?.conditions, conditions)),
    ...checkFacts(view, judged.decision?.carets ?? []),
    ...audited?.report,
    ...(assertions.length > 0 && { assertions }),
    step_results: request.stepResults,
    warnings: [
      ...new Set([
        ...assertions.flatMap(({ warnings = [] }) => warnings),
        ...(progress.sizeMissed ? [progress.sizeMissed] : []),
        ...(audited?.notes ?? []),
        ...(view.isKnownAlive ? [] : [UNTOLD_HEALTH]),
        ...judged.verdict.warnings!,
      ]),
    ],
  };
  return { ...judged, verdict: checkWithUnmet(verdict, unmet, isRefused) };
}
