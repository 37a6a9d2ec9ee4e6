import { boxOf } from '../../base/geometry.ts';
import { crop, isOneColour, paste } from '../../core/image/image.ts';
import { pictureOf, stillOf } from '../../core/image/picture.ts';
import type { Stillness } from '../../core/view/stillness.ts';
import type { DrawingClock } from './drawing-clock.ts';
import type { Patience } from './patience.ts';
import type { Reading } from './tree.ts';
import type { LiveView } from './watched.ts';

/** Two frames can match by chance when something blinks; three more, unevenly spaced, hardly can. */
const MIN_MATCHES = 3;
/** Multiples of the golden ratio spread evenly over any blink's period. */
const GOLDEN_FRACTION = 0.618034;
/** The first frames after an input are rarely the last, so the tree is not read sooner than this. */
const BRIEF_MS = 80;
/** A tree can lag behind the pixels, so one this old is read again if that costs no time. */
const FRESH_TREE_MS = 350;
/** After this many changes, the tree is asked whether a spinner is the cause. */
const RESTLESS_CHANGES = 3;
/** A still picture that lasts less than this share of the one before is that one fading out. */
const FADING_SHARE = 1 / 3;

/** An app that is always at work on a busy machine is always waiting, and must still get to rest. */
const MAX_STARVED_SHARE = 0.75;

/** Where frames and trees come from. */
export interface Source extends Partial<Pick<DrawingClock, 'lastDrawnMs'>> {
  frame(last?: LiveView): Promise<LiveView>;
  /** Absent if no elements are wanted. */
  tree?(frame: LiveView): Promise<Reading>;
  /** Waits until the app has answered, and says whether it was slow to: its window was then stuck rather than still. */
  wasBusy(frame: LiveView | undefined, isLast: boolean): Promise<boolean>;
  pause(ms: number): Promise<void>;
  /** Starts a clock of the time for which the app wants to run and cannot. */
  starving?(): () => number;
}

export interface Wait extends Patience {
  endMs: number;
  /** How long a window of one colour must stay so. Its app may not have drawn yet. */
  blankMs: number;
  /** Its picture will be saved. */
  isKept?: boolean;
  /** What the view must show. */
  until?(view: LiveView): Promise<boolean>;
}

/** How far the wait has got. It holds when a deadline cuts the wait off. */
export interface Progress {
  samples: number;
  latest?: LiveView;
  /** The last still view that showed what is awaited, for how long it did, and the latest one if that does not. */
  shown?: { view: LiveView; stillMs: number; later?: LiveView };
}

/** The one wait for stillness. It gives up only if it is not exact; an exact one is cut off by its source. */
export async function settle(
  source: Source,
  stillness: Stillness,
  wait: Wait,
  progress: Progress,
): Promise<{ view: LiveView; isSettled: boolean }> {
  let [wasBusy, endMs] = [false, wait.endMs];
  const sample = async (): Promise<LiveView> => {
    const askedMs = performance.now();
    wasBusy = await source.wasBusy(progress.latest, false);
    // A stuck app draws its answer only afterwards.
    if (wasBusy) endMs += performance.now() - askedMs;
    progress.latest = await source.frame(progress.latest);
    progress.samples++;
    return progress.latest;
  };
  let read: { view: LiveView; endMs: number; tookMs: number; isAwaited?: boolean } | undefined;
  const withTree = async (view: LiveView): Promise<LiveView> => {
    const startMs = performance.now();
    read = { view: { ...view, tree: (await source.tree?.(view)) ?? null }, endMs: performance.now(), tookMs: 0 };
    read.tookMs = read.endMs - startMs;
    stillness.learn(read.view);
    return read.view;
  };
  const quietMsOf = ({ picture }: LiveView): number =>
    Math.max(wait.quietMs, isOneColour(picture.image) ? wait.blankMs : 0);
  const wantedMatches = wait.isExact ? MIN_MATCHES : 1;

  let anchor = await sample();
  let [frame, sinceMs, frameMs, quietMs] = [anchor, performance.now(), performance.now(), quietMsOf(anchor)];
  const clockStarving = (): (() => number) | undefined => (wait.quietMs > 0 ? source.starving?.() : undefined);
  let starvedMs = clockStarving();
  for (let [matches, changes] = [0, 0]; ; ) {
    const nowMs = performance.now();
    const isLate = !wait.isExact && nowMs > endMs;
    const spareMs = sinceMs + quietMs - nowMs;
    const isDue = read
      ? nowMs - read.endMs > FRESH_TREE_MS &&
        (read.isAwaited === false || (wait.isExact && 1.5 * read.tookMs < spareMs))
      : isLate ||
        nowMs - sinceMs >= Math.min(BRIEF_MS, quietMs / 3) ||
        (wait.overlooks === 'restless' && changes === RESTLESS_CHANGES);
    // The app is the slow side of a reading, which leaves time to encode what is usually the last picture.
    if (isDue && wait.isKept) void Promise.allSettled([(wait.quietMs === 0 ? frame : anchor).picture.png()]);
    if (isDue) await withTree(frame);
    if (!isDue || wait.isExact) {
      // What is awaited may show only briefly.
      const longestMs =
        wait.until && matches < MIN_MATCHES ? BRIEF_MS : wait.isExact ? quietMs / MIN_MATCHES : Infinity;
      const gapMs = Math.min(wait.gapMs, longestMs) * (1 - ((progress.samples * GOLDEN_FRACTION) % 1) / 2);
      const mayBeLast = matches + 1 >= wantedMatches && frameMs < sinceMs + quietMs;
      await source.pause(Math.min(frameMs + gapMs, mayBeLast ? sinceMs + quietMs + 1 : Infinity) - performance.now());
    }

    // Elements count only if a later frame still matches.
    const earlier = read;
    frameMs = performance.now();
    frame = await sample();
    const isSamePicture = (): boolean =>
      read !== undefined && Buffer.compare(read.view.picture.image.data, frame.picture.image.data) === 0;
    const frameWithTree = async (): Promise<LiveView> => (isSamePicture() ? read!.view : withTree(frame));
    const held = { ...anchor, tree: earlier?.view.tree ?? null };
    if (!(await stillness.matches(held, frame, frameWithTree, frameMs - sinceMs >= wait.quietMs)) || wasBusy) {
      if (isLate && earlier) return { view: { ...frame, tree: earlier.view.tree }, isSettled: false };
      // The quiet began with the last drawing, though only as far as the app could run since.
      const drawnMs = wasBusy ? undefined : source.lastDrawnMs?.(frame, stillness.motion.newest());
      sinceMs = Math.min(performance.now(), drawnMs === undefined ? Infinity : drawnMs + (starvedMs?.() ?? 0));
      [anchor, quietMs, matches, read] = [frame, quietMsOf(frame), 0, undefined];
      starvedMs = clockStarving();
      changes++;
      continue;
    }
    matches++;
    if (!earlier || !read) continue;
    // A glance takes the frame that its tree was read with, of which a spinner has since changed the picture.
    const view =
      wait.quietMs === 0 && !wait.isExact ? read.view : finished(anchor, { ...frame, tree: read.view.tree }, stillness);
    const stillMs = frameMs - sinceMs;
    // A starved app looks still, so only the time in which it could run counts.
    if (stillMs >= quietMs && starvedMs)
      quietMs = quietMsOf(anchor) + Math.min(Math.round(starvedMs()), MAX_STARVED_SHARE * stillMs);
    const isQuiet = (stillMs >= quietMs || (isLate && stillMs >= wait.quietMs)) && matches >= wantedMatches;
    read.isAwaited ??= (await wait.until?.(view)) ?? true;
    const { shown } = progress;
    if (shown) shown.later = read.isAwaited ? undefined : view;
    if (wait.until && read.isAwaited && stillMs >= FADING_SHARE * (shown?.stillMs ?? 0))
      progress.shown = { view, stillMs };
    if (!isQuiet || (!read.isAwaited && !shown && !isLate) || (await source.wasBusy(frame, true))) continue;
    return { view: read.isAwaited ? view : (shown?.view ?? view), isSettled: true };
  }
}

/** The frame with a caret that blinks and a focus ring that has gone shown, so that every capture of one screen is the same picture. */
function finished(anchor: LiveView, frame: LiveView, stillness: Stillness): LiveView {
  const blink = stillness.blink.found();
  const { picture } = frame;
  const { ring } = stillness;
  const image = blink || ring ? crop(picture.image, boxOf(picture.size)) : picture.image;
  if (ring) paste(image, crop(anchor.picture.image, ring), ring);
  if (blink) paste(image, blink.phases[0]!, blink.box);
  // A capture's own file may hold more than its pixels, and the anchor's may be encoded already.
  const same = [anchor.picture, picture].find((other) => Buffer.compare(other.image.data, image.data) === 0);
  return { ...frame, blink, picture: same ?? stillOf(pictureOf(image, picture.dpi, picture.rim)) };
}
