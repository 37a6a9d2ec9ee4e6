import type { MotionReport } from '../../base/contracts/capture.ts';
import type { Step, StepResult } from '../../base/contracts/steps.ts';
import { hasCode, SeerError } from '../../base/errors.ts';
import { poll, secondsSince, sleep } from '../../base/time.ts';
import { countOf, quoted } from '../../base/words.ts';
import { DEFAULT_MIN_CONFIDENCE } from '../../core/assert/expectation.ts';
import { placeElements } from '../../core/elements/placed.ts';
import type { DesktopSession, Window } from '../../desktop/common/desktop.ts';
import { unresponsive } from '../../operations/capture/alive.ts';
import type { Settled, SettleRequest } from '../../operations/capture/settle.ts';
import { settle } from '../../operations/capture/settle.ts';
import type { Shot } from '../../operations/capture/shot.ts';
import { pixelsPerPoint } from '../../operations/capture/shot.ts';
import { readShot, shootView } from '../../operations/capture/view-shot.ts';
import { waitForVerdict } from '../../operations/query/await-condition.ts';
import { detailsOf } from '../../operations/query/failure-details.ts';
import { resizeFirst, runSteps } from '../../operations/steps/steps.ts';
import type { CheckFraming } from './framing.ts';
import type { Located, Search } from './locate.ts';
import { awaitWindow, looksLikeSplash, pickWindow, SPLASH_GRACE_MS } from './locate.ts';
import { masksAround } from './only-element.ts';

/** A window goes a moment before its process does. */
const EXIT_NOTICE_MS = 150;
const TEXT_POLL_SECONDS = 0.1;

/** Errors of a step that the window's picture helps to understand. */
const NEED_A_PICTURE = ['selector_ambiguous', 'window_ambiguous', 'insufficient_evidence'];

export interface Plan {
  search: Search;
  framing: CheckFraming;
  /** Its timeout covers everything here but the steps. */
  settling: SettleRequest;
  waitText?: { text: string; source: 'ax' | 'ocr' };
  steps: Step[];
  /** One for each step, brought up to date here, so that it holds however the check ends. */
  stepResults: StepResult[];
  /** Saves the picture of a check that makes no run, and returns its path. */
  keepFrame(shot: Shot): Promise<string>;
  windowSize?: string;
  onlyElement?: string;
  /** The environment that steps take their secrets from. */
  env: NodeJS.ProcessEnv;
  isApproved(shot: Shot): Promise<boolean>;
}

export type Observation =
  | (Located & { shot: Shot; settled: Settled; elapsedSeconds: number; unmet?: undefined })
  | (Located & { shot: Shot; unmet: string; motion?: MotionReport | null });

/** Finds the window, waits for it to be ready and still, and captures its view. A splash screen that gives way starts this over. */
export async function observe(session: DesktopSession, plan: Plan): Promise<Observation> {
  const { desktop, signal } = session;
  const { search, framing, settling, waitText } = plan;
  let deadlineMs = performance.now() + settling.timeoutSeconds * 1000;
  const secondsLeft = (): number => Math.max(0, deadlineMs - performance.now()) / 1000;
  const pendingSteps = [...plan.steps];
  const locateNow = async (): Promise<Located | null> =>
    pickWindow((await desktop.listWindows(signal)).windows, search);
  const givesWay = async ({ id }: Window): Promise<boolean> => {
    const polling = { timeoutMs: Math.min(SPLASH_GRACE_MS, secondsLeft() * 1000), intervalMs: 100, signal };
    return (await poll(polling, async () => (await locateNow())?.window.id !== id)) === true;
  };

  const attempt = async (located: Located): Promise<Observation | null> => {
    let { window } = located;
    const unmet = async (reason: string): Promise<Observation> => ({
      ...located,
      window,
      shot: await shootView(desktop, window.id, framing.whole, signal),
      unmet: reason,
    });
    const course = {
      ...session,
      env: plan.env,
      window,
      timeoutSeconds: settling.timeoutSeconds,
      framing: framing.whole,
    };
    if (plan.windowSize) for (const note of await resizeFirst(course, plan.windowSize)) session.warn(note);
    if (pendingSteps.length > 0) {
      const stepsStartMs = performance.now();
      // Typing is never done twice.
      const { done, failure, notes } = await framing.during(session, (onInput) =>
        runSteps({ ...course, onInput }, pendingSteps.splice(0)),
      );
      for (const [index, result] of plan.stepResults.slice(0, done.length + 1).entries())
        result.status = index < done.length ? 'done' : 'failed';
      if (failure instanceof SeerError && NEED_A_PICTURE.includes(failure.code)) {
        const last = await unmet('').catch(() => null);
        throw failure.with({ fields: last ? { last_frame: await plan.keepFrame(last.shot) } : {} });
      }
      if (failure instanceof SeerError) throw failure;
      // As with the text, an app that never gets there has failed; the check itself worked.
      if (failure) return unmet(failure);
      for (const note of notes) session.warn(note);
      deadlineMs += performance.now() - stepsStartMs;
      // The steps may have led to another window.
      search.current = search.target.title === undefined ? window.id : undefined;
      window = (await awaitWindow(desktop, search, deadlineMs, signal)).window;
    }
    if (waitText && !(await showsText(session, window, waitText, secondsLeft())))
      return unmet(
        `The window did not show ${quoted(waitText.text)} in ${countOf(settling.timeoutSeconds, 'second')}.`,
      );

    const around = plan.onlyElement
      ? await masksAround(session, window, framing.whole, plan.onlyElement, secondsLeft())
      : [];
    if (!around)
      return unmet(
        `The window did not show ${quoted(plan.onlyElement!)} in ${countOf(settling.timeoutSeconds, 'second')}.`,
      );

    const startMs = performance.now();
    const settled = await settle(
      desktop,
      window,
      {
        ...settling,
        masks: plan.onlyElement ? around : settling.masks,
        framing: framing.compared,
        timeoutSeconds: secondsLeft(),
      },
      signal,
    );
    if (!settled.shot) {
      const last = await unmet('');
      const tree = await readShot(desktop, last.shot, signal).catch(() => undefined);
      const motion = settled.motion.report(
        placeElements({ elements: tree?.elements ?? [], scale: pixelsPerPoint(last.shot) }, last.shot.picture.image),
      );
      const cause = motion?.message ?? 'Allow a longer --timeout.';
      return {
        ...last,
        shot: { ...last.shot, tree },
        motion,
        unmet: `The window did not settle in ${countOf(settling.timeoutSeconds, 'second')}. ${cause}`,
      };
    }
    const elapsedSeconds = secondsSince(startMs);
    const isInDoubt = search.app !== null && plan.steps.length === 0 && looksLikeSplash(settled.shot);
    if (isInDoubt && !(await plan.isApproved(settled.shot)) && (await givesWay(window))) return null;
    const now = await locateNow();
    return now?.window.id === window.id ? { ...now, shot: settled.shot, settled, elapsedSeconds } : null;
  };

  for (let silences = 0; ; ) {
    const located = await awaitWindow(desktop, search, deadlineMs, signal, pendingSteps.length > 0);
    const startMs = performance.now();
    const observation = await attempt(located).catch(async (error) => {
      if (hasCode(error, 'accessibility_timeout', 'app_unresponsive')) {
        // If it is the display server that has stopped, this says so.
        await desktop.listWindows(signal);
        if (error.code === 'app_unresponsive') throw error;
        // An app that is still starting may be busy for a while.
        if (++silences === 1 && secondsLeft() > 0 && plan.steps.length === 0) return null;
        throw unresponsive(located.window, performance.now() - startMs);
      }
      if (
        !hasCode(error, 'window_unavailable', 'window_not_found', 'stale_window', 'accessibility_failed') ||
        !search.app
      )
        throw error;
      await sleep(EXIT_NOTICE_MS, signal);
      await search.app.assertRunning();
      const willNeverHaveTree = detailsOf(error).tree_pending === false;
      if (secondsLeft() === 0 || plan.steps.length > 0 || willNeverHaveTree) throw error;
      return null;
    });
    await search.app?.assertRunning();
    if (observation) return observation;
  }
}

async function showsText(
  session: DesktopSession,
  window: Window,
  { text, source }: NonNullable<Plan['waitText']>,
  timeoutSeconds: number,
): Promise<boolean> {
  const condition = { text, match: 'contains' as const, min_confidence: DEFAULT_MIN_CONFIDENCE };
  const request = {
    windowId: window.id,
    source,
    condition,
    timeoutSeconds,
    intervalSeconds: TEXT_POLL_SECONDS,
    saveEvidence: false,
  };
  return (await waitForVerdict(session, request)).status === 'pass';
}
