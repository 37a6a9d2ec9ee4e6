import type { ComparisonResult } from '../../base/contracts/comparison.ts';
import type { WaitRequest } from '../../base/contracts/requests.ts';
import type { Box } from '../../base/geometry.ts';
import { boxOf } from '../../base/geometry.ts';
import { sleep, withDeadline } from '../../base/time.ts';
import { checkMasks } from '../../core/compare/metrics.ts';
import { crop, isOneColour, paste } from '../../core/image/image.ts';
import { pictureOf } from '../../core/image/picture.ts';
import type { Motion } from '../../core/view/motion.ts';
import type { Desktop, Window } from '../../desktop/common/desktop.ts';
import { awaitApp, unresponsive } from './alive.ts';
import { FrameJudge, type JudgeRules } from './frame-judge.ts';
import { type Shot, takeShot } from './shot.ts';
import type { Framing } from './view.ts';
import { shootView } from './view-shot.ts';

/** Two frames can match by chance when something blinks; three more, unevenly spaced, hardly can. */
const MIN_MATCHES = 3;
// Multiples of the golden ratio spread evenly over any blink's period.
const GOLDEN_FRACTION = 0.618034;
const BLANK_SECONDS = 3;
/** An app that takes this long to answer was busy, so its window was not still but stuck. */
const BUSY_MS = 500;

export interface Timing {
  timeoutSeconds: number;
  intervalSeconds: number;
  stableForSeconds: number;
}

export function timingOf(
  request: Pick<WaitRequest, 'timeout' | 'interval' | 'stable_for'>,
  timeoutSeconds: number,
): Timing {
  return {
    timeoutSeconds: request.timeout ?? timeoutSeconds,
    intervalSeconds: request.interval ?? 0.25,
    stableForSeconds: request.stable_for ?? 1,
  };
}

export interface SettleRequest extends Timing, JudgeRules {
  /** A window that has just opened may be blank only because its app has not drawn yet. */
  distrustBlank?: boolean;
  /** Refuse masks that do not fit the first frame. A check leaves that to the comparison, which knows the baseline. */
  masksMustFit?: boolean;
  /** Settles the whole view, and only while the app answers. */
  framing?: Framing;
}

export interface Settled {
  /** Null if time ran out. */
  shot: Shot | null;
  samples: number;
  lastComparison: ComparisonResult | null;
  motion: Motion;
  /** Where a caret was seen to blink. */
  carets: Box[];
  /** The shot has a caret that only its blinking gave away in the off phase. This is the other phase. */
  withCaret?: Shot;
}

/** Waits until every frame for `stableForSeconds` matches the first of them, so that slow drift cannot pass. */
export async function settle(
  desktop: Desktop,
  window: Window,
  request: SettleRequest,
  parent?: AbortSignal,
): Promise<Settled> {
  const judge = new FrameJudge(desktop, request);
  let samples = 0;
  let latest: Shot | undefined;
  let askedAtMs: number | undefined;
  let wasBusy = false;

  const sample = async (signal: AbortSignal): Promise<Shot> => {
    const { framing } = request;
    const startMs = performance.now();
    askedAtMs = startMs;
    if (framing) await awaitApp(desktop, latest?.layers?.map((layer) => layer.window) ?? [window], signal);
    askedAtMs = undefined;
    wasBusy = performance.now() - startMs > BUSY_MS;
    latest = await (framing
      ? shootView(desktop, window.id, framing, signal, latest)
      : takeShot(desktop, window, signal));
    samples++;
    return latest;
  };

  const untilStill = async (signal: AbortSignal): Promise<Shot> => {
    let anchor = await sample(signal);
    if (request.masksMustFit) checkMasks(request.masks, anchor.picture.image);
    let frameMs = performance.now();
    let stillAtMs = frameMs + stillMs(anchor, request);
    for (let matches = 0; ; ) {
      const mayBeLast = matches + 1 >= MIN_MATCHES && frameMs < stillAtMs;
      const dueMs = Math.min(frameMs + gapMs(samples, request), mayBeLast ? stillAtMs + 1 : Infinity);
      await sleep(dueMs - performance.now(), signal);
      frameMs = performance.now();
      const frame = await sample(signal);
      if (!(await judge.matches(anchor, frame, signal)) || wasBusy) {
        [anchor, matches, stillAtMs] = [frame, 0, performance.now() + stillMs(frame, request)];
        continue;
      }
      matches++;
      // Elements count only if a later frame still matches.
      if (judge.needsElements(stillAtMs - performance.now())) await judge.readElements(frame, signal);
      else if (matches >= MIN_MATCHES && frameMs >= stillAtMs) return judge.finalShot(anchor, frame, signal);
      // Encoded while we wait anyway; the last frame usually has the same pixels.
      if (matches === 1) anchor.picture.png().catch(() => {});
    }
  };

  const timedOut = new Error('deadline');
  const shot = await withDeadline(request.timeoutSeconds * 1000, timedOut, parent, untilStill).catch((error) =>
    error === timedOut ? null : Promise.reject(error),
  );
  if (!shot && askedAtMs !== undefined && performance.now() - askedAtMs > 2 * BUSY_MS)
    throw unresponsive(window, performance.now() - askedAtMs);
  if (!shot) judge.refuseUnmatchedMask();
  const settled = { shot, samples, lastComparison: judge.lastComparison, motion: judge.motion, carets: judge.carets };
  const blink = judge.blink.found();
  if (!shot || !blink) return settled;
  const [off, on] = blink.frames.map((frame) => inPhase(shot, frame, blink.box));
  return { ...settled, shot: off!, withCaret: on, carets: [blink.box] };
}

/** The final shot, with the caret's bar as another frame had it. */
function inPhase(shot: Shot, frame: Shot, bar: Box): Shot {
  const image = crop(shot.picture.image, boxOf(shot.picture.image));
  paste(image, crop(frame.picture.image, bar), bar);
  return Buffer.compare(image.data, frame.picture.image.data) === 0
    ? { ...shot, picture: frame.picture }
    : { ...shot, picture: pictureOf(image, shot.picture.dpi) };
}

function gapMs(samples: number, request: SettleRequest): number {
  const longestSeconds = Math.min(request.intervalSeconds, request.stableForSeconds / MIN_MATCHES);
  return longestSeconds * 1000 * (1 - ((samples * GOLDEN_FRACTION) % 1) / 2);
}

function stillMs(anchor: Shot, { stableForSeconds, timeoutSeconds, distrustBlank }: SettleRequest): number {
  const blank = distrustBlank && isOneColour(anchor.picture.image);
  return 1000 * Math.max(stableForSeconds, blank ? Math.min(BLANK_SECONDS, timeoutSeconds / 2) : 0);
}
