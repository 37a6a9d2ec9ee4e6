import type { ActResult } from '../../base/contracts/look.ts';
import type { ActRequest } from '../../base/contracts/requests.ts';
import type { Step } from '../../base/contracts/steps.ts';
import { hasCode, usageError } from '../../base/errors.ts';
import type { Box, Point } from '../../base/geometry.ts';
import { area, boxOf, boxToArray, intersect, translate, union } from '../../base/geometry.ts';
import { outputPath, runStamp } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { chooseRules } from '../../core/audit/choice.ts';
import { listMasks } from '../../core/compare/masks.ts';
import { MISPLACED_IN_WORDS } from '../../core/compare/misplaced.ts';
import { compareSettings } from '../../core/compare/settings.ts';
import type { Witnessed } from '../../core/explain/witness.ts';
import { isRetold, witness, witnessClosing } from '../../core/explain/witness.ts';
import { countMasked } from '../../core/image/compare.ts';
import { decide } from '../../core/view/decide.ts';
import { momentOf, onlyShown } from '../../core/view/view.ts';
import { namedTarget } from '../../desktop/common/target.ts';
import type { Audited } from '../../operations/audit/audit-view.ts';
import { timingOf } from '../../operations/evidence/timing.ts';
import { AppGone, proveAlive, refuseGone } from '../../operations/observe/health.ts';
import { findWindow } from '../../operations/observe/locate.ts';
import type { Observed, Plan } from '../../operations/observe/observe.ts';
import { observe } from '../../operations/observe/observe.ts';
import { AFTER_INPUT, AFTER_JUDGED_INPUT, AT_REST } from '../../operations/observe/patience.ts';
import type { AppSession } from '../../operations/observe/watched.ts';
import { Driver } from '../../operations/steps/driver.ts';
import { readSteps } from '../../operations/steps/step-fields.ts';
import { runSteps } from '../../operations/steps/steps.ts';
import type { Recorder } from '../../operations/timeline/recorder.ts';
import { LATE_ANSWER_MS, withRecorder } from '../../operations/timeline/recorder.ts';
import type { Story } from '../../operations/timeline/story.ts';
import { drawTimeline } from '../../operations/timeline/story.ts';
import { lineReader } from '../../operations/verify/line-reader.ts';
import { withWatched } from '../check/arrive.ts';
import { asksAboutTime, endFilm } from '../check/between.ts';
import { describeWindow, withUnmet } from '../check/findings.ts';
import { refuseStrayRules, validateFields } from '../check/request.ts';
import {
  endingOf,
  entriesOf,
  hasMisplacedBoxes,
  outlineOf,
  refsOf,
  STEP_TIMEOUT_SECONDS,
  savePicture,
  savePng,
} from './visit.ts';

/** An app may close its window, and then fail as it saves. */
const QUITTING_MS = 2500;
const BLIND_STEPS = ['click', 'double_click', 'right_click', 'menu', 'key', 'type', 'drag'] as const;

/** Runs steps in a running app, and says what a person would have seen happen. */
export async function act(session: Session, request: ActRequest): Promise<ActResult> {
  checkRequest('act', request);
  namedTarget(request);
  validateFields(request);
  refuseStrayRules(request);
  const steps = readSteps(request.steps);
  if (steps.length === 0) throw usageError('give at least one step, such as "click Save"');
  return withWatched(session, request, {}, async (there) => {
    await findWindow(there, { beforeSteps: true });
    return withRecorder(there, (recorder) => actOn(there, request, steps, recorder));
  });
}

async function actOn(session: AppSession, request: ActRequest, steps: Step[], recorder: Recorder): Promise<ActResult> {
  const refs = await refsOf(session);
  const course = { ...session, refs, startsInFront: true, timeoutSeconds: request.timeout ?? STEP_TIMEOUT_SECONDS };
  // Getting the focus changes how a window looks, which is no effect of the steps.
  const driver = new Driver(course);
  const windows = await driver.windows();
  await driver.activate(driver.front(windows), windows);
  const first = await observe(session, { patience: AT_REST, elements: 'wanted', live: 'shown' });
  const before = onlyShown(first);
  const wereOpen = (await session.desktop.listWindows(session.signal)).windows.map(({ id }) => id);
  const pressed = refs.pointer ? [refs.pointer] : [];
  const isAtOnce = before.isSettled && steps[0]!.sleep === undefined && !steps[0]!.wait;
  const progress = await runSteps(
    {
      ...course,
      recorder,
      answerMs: request.max_response,
      still: isAtOnce ? first.tree! : undefined,
      onPointer: (at) => pressed.push(at),
    },
    steps,
  );
  refs.pointer = pressed.at(-1);

  const lateAtMs = performance.now() + (awaitsAnswer(progress.done, steps) ? LATE_ANSWER_MS : 0);
  // What is asked of every moment gets the longer look of a verdict.
  const isJudged = asksAboutTime(request) || request.audit === true;
  const patience = progress.done.length === 0 ? AT_REST : isJudged ? AFTER_JUDGED_INPUT : AFTER_INPUT;
  const wish = { patience, live: request.audit ? 'outside' : undefined } as const;
  let outcome = await see(session, before, wish, pressed, wereOpen);
  while (outcome.after && outcome.changes.length === 0 && performance.now() < lateAtMs)
    outcome = await see(session, before, wish, pressed, wereOpen);
  const { after, whole, gone, changes, omitted } = outcome;
  await recorder.stop();
  if (after) await proveAlive(session, after.windows);
  const isCutShort = progress.failure !== undefined;
  const stopped = { isCutShort, failedStep: isCutShort ? progress.done.length + 1 : undefined };
  const { story, assertions, video } = await endFilm(
    session,
    recorder,
    request,
    after ? [before, after] : [before],
    stopped,
  );
  const audited = request.audit && whole && !isCutShort ? await auditAfter(session, request, whole, story) : undefined;
  const timing = timingOf(await drawTimeline(story, false), (png) => savePng(session, png));
  const wasEventful =
    changes.length === 0 && story.moments.some(({ happening, noticeable }) => happening && noticeable);
  const summary = gone
    ? `${gone.message}.`
    : wasEventful
      ? 'Something came and went, and nothing else changed.'
      : outcome.summary;
  const ending = withUnmet(endingOf(progress, summary, gone?.hasFailed ? gone : undefined), [
    ...(audited ? [audited.outcome] : []),
    ...assertions,
  ]);

  const known = new Set(entriesOf(before).map(({ identity }) => identity));
  const opened = after
    ? entriesOf(after).filter(({ identity, element }) => !known.has(identity) && !isRetold(element, changes))
    : [];
  const [moving] = after && !after.isSettled ? [movingIn(after)] : [];
  return {
    ...ending,
    operation: 'act',
    window: after && describeWindow(after.windows[0]),
    changes,
    changes_omitted: omitted,
    ...timing,
    video,
    ...(assertions.length > 0 && { assertions }),
    ...audited?.report,
    outline: after ? outlineOf(refs, after, opened, false) : '',
    settled: after?.isSettled ?? true,
    notes: [
      ...(progress.sizeMissed ? [progress.sizeMissed] : []),
      ...(after || gone ? [] : [`Seer has not seen ${before.windows[0].process} exit, so it may yet fail.`]),
      ...(after && hasMisplacedBoxes(after) ? [`The changes may name the wrong elements: ${MISPLACED_IN_WORDS}.`] : []),
      ...(moving
        ? [`The picture was still changing${moving[0] ? ` at ${boxToArray(moving.reduce(union))}` : ''}.`]
        : []),
    ],
    artifacts: { current: after && (await savePicture(session, request.out, after.picture)) },
  };
}

async function auditAfter(session: AppSession, request: ActRequest, view: Observed, story: Story): Promise<Audited> {
  const { auditView } = await import('../../operations/audit/audit-view.ts');
  const choice = chooseRules(request.audit_rules ?? [], request.audit_ignore ?? []);
  return auditView(session, view, choice, outputPath(session, 'audit', runStamp()), { story });
}

/** Whether all was done, and the last step was an input whose effect it does not wait for itself. */
function awaitsAnswer(done: unknown[], steps: Step[]): boolean {
  return done.length === steps.length && BLIND_STEPS.some((kind) => kind in steps.at(-1)!);
}

async function see(
  session: AppSession,
  before: Observed,
  wish: Pick<Plan, 'patience' | 'live'>,
  pressed: Point[],
  wereOpen: number[],
): Promise<Witnessed & { after: Observed | null; whole: Observed | null; gone?: AppGone }> {
  const seen = await observe(session, { ...wish, elements: 'wanted', isKept: true, earlier: before })
    .catch(async (error) => {
      if (hasCode(error, 'window_unavailable')) await refuseGone(session, QUITTING_MS);
      throw error;
    })
    .catch((error) => (hasCode(error, 'window_unavailable', 'app_exited') ? error : Promise.reject(error)));
  const whole: Observed | null = 'picture' in seen ? seen : null;
  // zlib packs the picture on its own thread while this one explains.
  void Promise.allSettled([whole?.picture.png()]);
  const after = whole && wish.live ? onlyShown(whole) : whole;
  return {
    ...(await changesBetween(session, before, after, pressed, wereOpen)),
    after,
    whole,
    gone: seen instanceof AppGone ? seen : undefined,
  };
}

async function changesBetween(
  session: Session,
  before: Observed,
  after: Observed | null,
  pressed: Point[],
  wereOpen: number[],
): Promise<Witnessed> {
  if (after?.windows[0].id !== before.windows[0].id) {
    const next = after?.windows[0];
    return witnessClosing(before.windows[0].title, next && !wereOpen.includes(next.id) ? next.title : undefined);
  }
  // What moved by itself before the steps, and still does, is no effect of theirs.
  const corner = before.layers[0]!.bounds;
  const [was, is] = [movingIn(before), movingIn(after)];
  const restless = was.filter((box) => is.some((other) => intersect(box, other)));
  const rects = [...restless, ...is.filter((box) => restless.some((other) => intersect(box, other)))].flatMap(
    (box) => intersect(translate(box, -corner.x, -corner.y), boxOf(corner)) ?? [],
  );
  const settings = compareSettings({
    ignore_rects: countMasked(rects, corner) < area(corner) ? rects.map(boxToArray) : [],
  });
  const read = lineReader(session, false);
  const rules = { settings, masks: listMasks(settings), carets: 'likely', skipDiff: true, read } as const;
  const [old, now] = [before, after].map((view) =>
    momentOf(
      view,
      view.windows.map(({ bounds }) => bounds),
    ),
  );
  return witness(
    await decide(withWindowIds(before), { ...withWindowIds(after), others: undefined }, rules),
    old!,
    now!,
    pressed,
  );
}

/** An assistant is the same window on its next page, though its title and its words are others. */
function withWindowIds(view: Observed): Observed {
  return { ...view, layers: view.layers.map((layer, index) => ({ ...layer, windowId: view.windows[index]!.id })) };
}

/** Spinners, and whatever else was still changing at the end. */
function movingIn({ stillness, isSettled }: Observed): Box[] {
  return [...stillness.spinning, ...(isSettled ? [] : stillness.motion.latest())];
}
