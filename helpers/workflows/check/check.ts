import { join } from 'node:path';
import type { CheckRequest } from '../../base/contracts/requests.ts';
import type { StepResult } from '../../base/contracts/steps.ts';
import type { MaskReport, RecordedResult, SinceLast, UnmetCheck } from '../../base/contracts/verify.ts';
import { envelope } from '../../base/envelope.ts';
import { SeerError } from '../../base/errors.ts';
import { refuseTogether } from '../../base/fields.ts';
import { writeAtomic } from '../../base/files.ts';
import { scaleBox, sizeOf } from '../../base/geometry.ts';
import { runStamp } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { expectationOf } from '../../core/assert/expectation.ts';
import { listMasks, maskBoxes, masksToStore } from '../../core/compare/masks.ts';
import { describeStep } from '../../core/steps/phrase.ts';
import type { DesktopSession, Window } from '../../desktop/common/desktop.ts';
import { backendOf, impatient, platformOf } from '../../desktop/registry.ts';
import type { Timing } from '../../operations/capture/settle.ts';
import { timingOf } from '../../operations/capture/settle.ts';
import type { Shot } from '../../operations/capture/shot.ts';
import { pixelsPerPoint } from '../../operations/capture/shot.ts';
import { subjectOfShot } from '../../operations/capture/shot-subject.ts';
import { type Baseline, loadBaseline } from '../../operations/evidence/baselines.ts';
import { forgetLastRun } from '../../operations/evidence/loop.ts';
import { runStem } from '../../operations/evidence/names.ts';
import type { Subject } from '../../operations/evidence/subject.ts';
import type { App } from '../../operations/launch/app.ts';
import { runAssertions } from '../../operations/query/assertions.ts';
import { endsHovering, readSteps } from '../../operations/steps/step-fields.ts';
import { judge, viewOf } from '../../operations/verify/judge.ts';
import { lineReader } from '../../operations/verify/line-reader.ts';
import type { Verdict } from '../../operations/verify/record.ts';
import type { VerifyOptions } from '../../operations/verify/verdict.ts';
import { verifyOptions, verifySubject } from '../../operations/verify/verdict.ts';
import { changedConditions, withCauses } from './conditions.ts';
import { placeCulprits } from './culprits.ts';
import { distanceFrom, inApprovedPhase, withExcused, withPopupTexts } from './final-shot.ts';
import {
  checkFacts,
  compareWindows,
  describeWindow,
  uncomparedWarnings,
  windowAdded,
  windowRemoved,
  withAssertions,
} from './findings.ts';
import { CheckFraming } from './framing.ts';
import { type Observation, observe, type Plan } from './observe.ts';
import { cutTo } from './only-element.ts';
import { checkTarget, validateFields } from './request.ts';
import { sinceLast } from './since-last.ts';
import { withTarget } from './with-target.ts';

const CHECK_TIMEOUT_SECONDS = 30;

type Check = CheckRequest & VerifyOptions & { timing: Timing; stepResults?: StepResult[] };

/** Finds or starts the app, runs the steps, lets it settle, captures it with its elements, asserts and verifies. */
export async function check(session: Session, given: CheckRequest): Promise<RecordedResult | UnmetCheck> {
  checkRequest('check', given);
  checkTarget(given);
  validateFields(given);
  const request: Check = { ...given, ...verifyOptions(session, given), timing: timingOf(given, CHECK_TIMEOUT_SECONDS) };
  const { name, store } = request;
  forgetLastRun(store.loop, name);
  const baseline = request.mode === 'create' ? null : await loadBaseline(store, name);
  refuseTogether(given, 'clean', 'no_clean');
  // A baseline remembers how it was made, as it does its masks.
  request.clean ??= !given.no_clean && given.command !== undefined && baseline?.elements?.conditions?.clean === true;
  if (request.useStoredMasks) request.only_element ??= baseline?.elements?.only_element;
  if (given.steps?.length)
    request.stepResults = readSteps(given.steps).map((step) => ({ summary: describeStep(step), status: 'not_run' }));
  session.progress(`checking ${name}…`);
  const timed = impatient(session, request.timing.timeoutSeconds);
  return withTarget(timed, request, (there, app) =>
    checkOn(there, app, request, baseline).catch(async (error) => {
      throw error instanceof SeerError
        ? error.with({
            fields: { step_results: request.stepResults, ...(app && { app_log: await saveLog(request, app) }) },
          })
        : error;
    }),
  );
}

async function checkOn(
  session: DesktopSession,
  app: App | null,
  request: Check,
  baseline: Baseline | null,
): Promise<RecordedResult | UnmetCheck> {
  const { desktop, signal } = session;
  // Decoded while the window settles; a damaged file is reported when it is compared.
  baseline?.image.decode().catch(() => {});
  const plan = { ...planFor(session, request, app, baseline), env: { ...session.env, ...request.env } };
  const comparing = { settings: request.settings, masks: masksOf(request, baseline), ignoreCaret: true };
  const since = (current: Subject): Promise<SinceLast | undefined> =>
    sinceLast(request.store.loop, request.name, current, comparing);
  const seen = await observe(session, plan);
  if (seen.unmet !== undefined)
    return { ...(await unmetResult(request, seen, app)), since_last: await since(await subjectOfShot(seen.shot)) };
  const stage = {
    ...session,
    window: seen.window,
    framing: plan.framing.whole,
    timeoutSeconds: request.timing.timeoutSeconds,
  };
  const assertions = await runAssertions(stage, (request.assert ?? []).map(expectationOf));

  const { only_element, clean } = request;
  const view = await withPopupTexts(session, await inApprovedPhase(seen, baseline), baseline);
  const shot = only_element ? cutTo(view, only_element) : view;
  const conditions = {
    platform: platformOf(session),
    scale: +pixelsPerPoint(view).toFixed(2),
    clean: app ? clean : undefined,
    ...(await desktop.conditionsOf(seen.window)),
  };
  const others = only_element ? [] : seen.others;
  const subjectOf = async (taken: Shot): Promise<Subject> => {
    const subject = await subjectOfShot(taken, others);
    return { ...subject, elements: subject.elements && { ...subject.elements, conditions, only_element } };
  };
  const compared = await subjectOf(shot);
  const whole = only_element ? null : await withExcused(session, shot, plan.framing);
  const { unexpected, missing } = compareWindows(baseline ? others : [], baseline?.elements, whole ?? shot);
  const causes = changedConditions(baseline?.elements?.conditions, conditions);
  const pictureOf = (window: Window): Promise<Buffer | null> =>
    desktop.captureWindow(window.id, signal).then(
      (picture) => picture.png(),
      () => null,
    );
  const current = whole ? await subjectOf(whole) : compared;
  const audited = request.audit
    ? await (await import('./audited.ts')).auditOf(session, whole ?? view, request)
    : (verdict: Verdict): Verdict => verdict;
  const outcomes = assertions.map((assertion) => placeCulprits(assertion, whole ?? view));
  const result = await verifySubject(session, {
    ...request,
    current,
    sinceLast: () => since(current),
    judgement:
      whole && baseline
        ? await judge(baseline, compared, { ...comparing, read: lineReader(session, false) })
        : undefined,
    warnings: [
      ...(whole ? uncomparedWarnings(whole, shot, request.name) : []),
      ...new Set(assertions.flatMap(({ warnings = [] }) => warnings)),
    ],
    baseline,
    operation: 'check',
    keepFirstRun: true,
    ignoreCaret: true,
    appLog: await app?.log(),
    failures: [
      ...(await Promise.all(unexpected.map(async (window) => windowAdded(window, seen, await pictureOf(window))))),
      ...missing.map(windowRemoved),
    ],
    amend: (verdict, judgement) =>
      audited(
        withAssertions(
          {
            ...withCauses(verdict, causes),
            ...checkFacts(seen, judgement?.carets ?? []),
            step_results: request.stepResults,
          },
          outcomes,
        ),
      ),
  });
  return result as RecordedResult;
}

function masksOf({ settings, useStoredMasks }: Check, baseline: Baseline | null): MaskReport[] {
  return listMasks(settings, useStoredMasks ? baseline?.masks : undefined);
}

function planFor(
  session: DesktopSession,
  request: Check,
  app: App | null,
  baseline: Baseline | null,
): Omit<Plan, 'env'> {
  const steps = readSteps(request.steps);
  const { wait_text: text, source = 'ax' } = request;
  const target = { app: request.app, windowId: request.window_id, title: request.title };
  const masks = masksOf(request, baseline);
  const size = baseline
    ? sizeOf(scaleBox(viewOf(baseline).layers[0]!.bounds, 1 / (baseline.elements?.scale ?? 1)))
    : undefined;
  return {
    framing: new CheckFraming(session, app, baseline, {
      tooltips: endsHovering(steps),
      givesFocus: backendOf(session).launchesInactive
        ? app !== null && (!baseline || baseline.elements?.conditions?.active === true)
        : request.clean === true,
    }),
    windowSize: request.window_size,
    onlyElement: request.only_element,
    isApproved: async (shot) => (await distanceFrom(baseline, shot)) === 0,
    search: { target, app, expected: { title: baseline?.elements?.window_title, size } },
    settling: {
      ...request.timing,
      // A tolerance for the baseline must not let a window that is still drawing count as settled.
      maxDiffPercent: 0,
      masks: maskBoxes(masks),
      ignoreElements: masksToStore(masks).ignore_elements,
      elements: 'wanted',
      ignoreCaret: true,
      distrustBlank: app !== null,
    },
    waitText: text === undefined ? undefined : { text, source },
    steps,
    stepResults: request.stepResults ?? [],
    keepFrame: (shot) => saveFrame(request, shot),
  };
}

async function unmetResult(
  request: Check,
  seen: Extract<Observation, { unmet: string }>,
  app: App | null,
): Promise<UnmetCheck> {
  return {
    ...envelope('check', 'fail'),
    reason: 'timeout',
    name: request.name,
    summary: seen.unmet,
    changes: [],
    step_results: request.stepResults,
    motion: seen.motion ?? null,
    window: describeWindow(seen.window),
    artifacts: {
      last_frame: await saveFrame(request, seen.shot),
      app_log: app ? await saveLog(request, app) : undefined,
    },
  };
}

async function saveFrame(request: Check, shot: Shot): Promise<string> {
  const path = leftoverPath(request, '.png');
  writeAtomic(path, await shot.picture.png());
  return path;
}

async function saveLog(request: Check, app: App): Promise<string> {
  const path = leftoverPath(request, '.log');
  writeAtomic(path, await app.log());
  return path;
}

/** For the evidence of a check that made no run. */
function leftoverPath({ store, name }: Check, ending: string): string {
  return join(store.loop, 'unfinished', `${runStem(name)}-${runStamp()}${ending}`);
}
