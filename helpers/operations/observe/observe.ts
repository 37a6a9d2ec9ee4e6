import { hasCode, SeerError } from '../../base/errors.ts';
import { boxToArray, sameBox } from '../../base/geometry.ts';
import { poll, secondsSince, sleep, withDeadline } from '../../base/time.ts';
import { unmatchedMask } from '../../core/compare/element-masks.ts';
import { checkMasks } from '../../core/compare/metrics.ts';
import type { StillnessRules } from '../../core/view/stillness.ts';
import { Stillness } from '../../core/view/stillness.ts';
import type { ReadOptions, Window } from '../../desktop/common/desktop.ts';
import { looksLikeSplash, SPLASH_GRACE_MS } from '../../desktop/common/splash.ts';
import { watchStarving } from '../../desktop/processes/load.ts';
import { secretsOn } from '../../desktop/processes/secrets.ts';
import { startDrawingClock } from './drawing-clock.ts';
import { detailsOf } from './failure-details.ts';
import { giveFocus } from './focus.ts';
import { takeAlone, takeFrame } from './frame.ts';
import { listView } from './framing.ts';
import { awaitApp, proveAlive, unresponsive } from './health.ts';
import { layOut } from './layout.ts';
import { findWindow, pickWindow } from './locate.ts';
import type { Patience } from './patience.ts';
import type { Progress, Source, Wait } from './settle.ts';
import { settle } from './settle.ts';
import type { Reading } from './tree.ts';
import { readTree, withoutTree } from './tree.ts';
import type { AppSession, Framed, LiveView, Sighting } from './watched.ts';

/** An app that takes this long to answer was busy. */
const BUSY_MS = 500;
/** A window that has just opened may be blank for this long only because its app has not drawn yet. */
const BLANK_MS = 3000;
/** A window may close or change just as it is read. */
const ATTEMPTS = 3;
const MASK_WITHOUT_TREE =
  'An element mask needs the accessibility tree. "seer inspect" says how to turn it on; or use --ignore-rect.';

interface Wish {
  /** With "wanted", an app that gives no elements is seen without them. */
  elements?: 'wanted' | 'required';
  live?: ReadOptions['live'];
  /** The window without its dialogs and popups. */
  alone?: boolean;
}

/** The view as it is at this instant. */
export interface Glimpse extends Wish {
  pixels: boolean;
  windowId?: number;
  /** Or its windows, from a caller that has just listed them and does not mind if they change. */
  framed?: Framed;
}

/** The view once it is still. */
export interface Plan extends Wish, Omit<StillnessRules, 'overlooks'>, Pick<Wait, 'until' | 'isKept'> {
  patience: Patience;
  /** A view that has shown what is awaited, in case that has gone before the first frame. */
  glimpsed?: Sighting;
  /** A view from a moment ago, whose spinners count until the tree has been read again. */
  earlier?: LiveView;
  /** Refuses masks that do not fit the first frame. */
  masksMustFit?: boolean;
  /** A view that is known to be no splash screen, though it looks like one. */
  isKnown?(view: LiveView): Promise<boolean>;
}

export interface Observed extends LiveView {
  isSettled: boolean;
  /** It shows what was awaited, if anything was. */
  isAwaited: boolean;
  /** False if the app could not be told from a frozen one. */
  isKnownAlive: boolean;
  stillness: Stillness;
  samples: number;
  elapsedSeconds: number;
}

/** The one way that a command sees an app. */
export function observe(session: AppSession, plan: Plan): Promise<Observed>;
export function observe(session: AppSession, plan: Glimpse & { pixels: true }): Promise<LiveView>;
export function observe(session: AppSession, plan: Glimpse): Promise<Sighting>;
export async function observe(session: AppSession, plan: Plan | Glimpse): Promise<Sighting> {
  const view = await ('patience' in plan ? follow(session, plan) : glimpse(session, plan));
  const secrets = view.picture ? secretsOn(session) : [];
  return secrets.length > 0 ? (await import('./secrets.ts')).covered(session, view as LiveView, secrets) : view;
}

async function glimpse(session: AppSession, plan: Glimpse): Promise<Sighting> {
  const { framed, alone } = plan;
  const id = framed?.windows[0].id ?? plan.windowId!;
  const view = plan.pixels
    ? await (alone ? takeAlone(session, framed!.windows[0]) : takeFrame(session, id))
    : layOut(framed ?? (await listView(session, id)));
  if (!plan.elements) return view;
  const refuseChanged = async (): Promise<void> => (plan.framed ? undefined : checkUnchanged(session, view.windows[0]));
  const tree = await treeOf(session, view, plan).catch(async (error) => {
    // This follows from a window that closed or was resized under the read, which is the better thing to say.
    if (hasCode(error, 'window_unavailable')) await refuseChanged();
    throw error;
  });
  await refuseChanged();
  return { ...view, tree };
}

async function checkUnchanged({ desktop, signal }: AppSession, before: Window): Promise<void> {
  const after = (await desktop.listWindows(signal)).windows.find(({ id }) => id === before.id);
  if (after?.pid !== before.pid)
    throw new SeerError('stale_window', `window ${before.id} closed or was replaced while it was being read`);
  if (sameBox(before.bounds, after.bounds)) return;
  const change = `from ${boxToArray(before.bounds)} to ${boxToArray(after.bounds)}`;
  throw new SeerError('window_changed', `window ${before.id} went ${change} while it was being read`);
}

/** Finds the window and waits for its view. One that gives way to another, as a splash screen does, starts this over. */
async function follow(session: AppSession, plan: Plan): Promise<Observed> {
  const { desktop, signal, watched } = session;
  const { launched, isStrict } = watched;
  const choiceNow = async (): Promise<number | undefined> =>
    (await pickWindow((await desktop.listWindows(signal)).windows, watched))?.id;
  for (let attempt = 1; ; attempt++) {
    const window = await findWindow(session);
    const startMs = performance.now();
    const isStarting = (): boolean => Boolean(launched) && !watched.isChosen && performance.now() < watched.deadlineMs;
    try {
      const view = await awaitStill(session, window, plan);
      if (watched.isChosen || !view.isSettled || !(launched || isStrict) || plan.alone) return view;
      const isInDoubt = launched && looksLikeSplash(window, view.tree) && !(await plan.isKnown?.(view));
      const timeoutMs = isInDoubt ? Math.min(SPLASH_GRACE_MS, watched.deadlineMs - performance.now()) : 0;
      if (!(await poll({ timeoutMs, intervalMs: 100, signal }, async () => (await choiceNow()) !== window.id)))
        return view;
    } catch (error) {
      if (hasCode(error, 'accessibility_timeout', 'app_unresponsive') && !plan.alone) {
        // If it is the display server that has stopped, this says so.
        await desktop.listWindows(signal);
        if (error.code === 'app_unresponsive') throw error;
        // An app that is still starting may be busy for a while.
        if (attempt > 1 || !isStarting()) throw unresponsive(window, performance.now() - startMs);
        continue;
      }
      const mayPass =
        hasCode(error, 'window_unavailable', 'accessibility_failed') && detailsOf(error).tree_pending !== false;
      if (!mayPass || plan.alone || (attempt >= ATTEMPTS && !isStarting())) throw error;
    }
  }
}

async function awaitStill(session: AppSession, window: Window, plan: Plan): Promise<Observed> {
  const { patience, until } = plan;
  const startMs = performance.now();
  const endMs = patience.limitMs === undefined ? session.watched.deadlineMs : startMs + patience.limitMs;
  const blankMs = session.watched.launched ? Math.min(BLANK_MS, (endMs - startMs) / (patience.isExact ? 2 : 1)) : 0;
  const stillness = new Stillness({ ...plan, overlooks: patience.overlooks });
  if (plan.earlier?.windows[0].id === window.id) stillness.learn(plan.earlier);
  const glimpsed =
    plan.glimpsed?.picture &&
    plan.glimpsed.tree &&
    plan.glimpsed.windows[0].id === window.id &&
    (plan.glimpsed as LiveView);
  const progress: Progress = { samples: 0, ...(glimpsed && { shown: { view: glimpsed, stillMs: 0 } }) };
  const health: Health = { isKnownAlive: true };
  const late = new SeerError('window_unsettled', `no frame of window ${window.id} was captured in time`);
  const clock = patience.quietMs > 0 && !patience.isExact ? startDrawingClock(session.desktop) : undefined;
  const settled = await withDeadline(patience.isExact ? endMs - startMs : Infinity, late, session.signal, (signal) =>
    settle(
      { ...sourceOf({ ...session, signal }, window, plan, health), lastDrawnMs: clock?.lastDrawnMs },
      stillness,
      { ...plan, ...patience, endMs, blankMs },
      progress,
    ),
  )
    .finally(clock?.stop)
    .catch(async (error) => {
      if (error !== late) throw error;
      const silentMs = performance.now() - (health.askedAtMs ?? Infinity);
      if (silentMs > 2 * BUSY_MS) throw unresponsive(window, silentMs);
      if (progress.shown?.later) return { view: progress.shown.view, isSettled: true };
      if (plan.alone && !progress.latest) throw late;
      const view = plan.alone ? progress.latest! : await takeFrame(session, window.id, progress.latest);
      return { view: plan.alone ? view : { ...view, tree: await treeOf(session, view, plan) }, isSettled: false };
    });
  let { view } = settled;
  const later = progress.shown?.later;
  // Some apps build their tree only once it has been asked for.
  if (
    settled.isSettled &&
    !later &&
    patience.isExact &&
    (view.tree?.advice || stillness.unmatched) &&
    !view.tree?.failure
  ) {
    view = { ...view, tree: await treeOf(session, view, plan) };
    stillness.learn(view);
  }
  const isAwaited = !until || (settled.isSettled && progress.shown !== undefined) || (await until(view));
  if (stillness.unmatched !== undefined && isAwaited) throw unmatchedMask(stillness.unmatched);
  return {
    ...view,
    isSettled: settled.isSettled,
    isAwaited,
    afterwards: later && stillness.textsGained(view, later),
    isKnownAlive: health.isKnownAlive || (view.tree !== null && !view.tree.failure),
    stillness,
    samples: progress.samples,
    elapsedSeconds: secondsSince(startMs),
  };
}

interface Health {
  isKnownAlive: boolean;
  /** When the question that the app has not yet answered was put. */
  askedAtMs?: number;
}

function sourceOf(session: AppSession, window: Window, plan: Plan, health: Health): Source {
  const { alone, patience, selectors = [], rects = [] } = plan;
  const hasTree = plan.elements !== undefined || selectors.length > 0;
  return {
    async frame(last) {
      // Elements are placed by the window's bounds, which may have changed.
      const now = alone && hasTree && last ? (await listView(session, window.id)).windows[0] : window;
      const frame = await (alone ? takeAlone(session, now) : takeFrame(session, window.id, last));
      if (!last && plan.masksMustFit) checkMasks(rects, frame.picture.size);
      if (session.watched.givesFocus) await giveFocus(session, frame);
      return frame;
    },
    tree: hasTree ? (frame) => treeOf(session, frame, plan) : undefined,
    async pause(ms) {
      session.onRest?.(true);
      await sleep(ms, session.signal).finally(() => session.onRest?.(false));
    },
    starving: window.pid === null ? undefined : () => watchStarving(window.pid!),
    async wasBusy(frame, isLast) {
      // A glance asks once. Only a verdict pays for the proof that an app gives to no other question.
      if (alone ? !(isLast && patience.isExact) : !patience.isExact && frame) return false;
      const startMs = performance.now();
      health.askedAtMs = startMs;
      if (isLast) health.isKnownAlive = await proveAlive(session, frame!.windows);
      else await awaitApp(session, frame?.windows ?? [window]);
      health.askedAtMs = undefined;
      return performance.now() - startMs > BUSY_MS;
    },
  };
}

function treeOf(session: AppSession, { windows }: Sighting, plan: Wish & Partial<Plan>): Promise<Reading> {
  const { watched } = session;
  watched.readings = (watched.readings ?? 0) + 1;
  return readTree(session, windows, plan.live)
    .finally(() => watched.readings!--)
    .catch((error) => {
      const masksElements = (plan.selectors?.length ?? 0) > 0;
      if (masksElements && hasCode(error, 'window_unavailable')) throw error.with({ nextAction: MASK_WITHOUT_TREE });
      return masksElements || plan.elements !== 'wanted' ? Promise.reject(error) : withoutTree(error);
    });
}
