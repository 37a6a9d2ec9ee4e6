import { setMaxListeners } from 'node:events';
import { SeerError } from '../../base/errors.ts';
import type { Box } from '../../base/geometry.ts';
import { intersect, withBox } from '../../base/geometry.ts';
import { withCleanup } from '../../base/session.ts';
import { poll, sleep } from '../../base/time.ts';
import { isInvisible } from '../../core/image/image.ts';
import type { Patch, Seen } from '../../core/timeline/film.ts';
import { Film } from '../../core/timeline/film.ts';
import type { Input } from '../../core/timeline/input.ts';
import { answerTo } from '../../core/timeline/response.ts';
import type { Drawing, Window } from '../../desktop/common/desktop.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import { frame } from '../observe/framing.ts';
import { pickWindow } from '../observe/locate.ts';
import type { AppSession } from '../observe/watched.ts';

/** Between two shots of a window that keeps drawing. It sees any state of 50 ms. */
const SHOT_GAP_MS = 20;
const PING_GAP_MS = 100;
const TICK_MS = 25;
/** An app that takes this long over its events feels stuck. */
const FREEZE_MS = 500;
/** "Nothing changed" is said only after this, as a slow app looks still until it answers. */
export const LATE_ANSWER_MS = 2000;
/** The next input waits for this much quiet, so that its answer is not lost in the last one's. */
const REST = { ms: 200, atMostMs: 1000 };

export interface Stall {
  atMs: number;
  endMs: number;
}

/** Films an app's view while the work runs. */
export function withRecorder<T>(session: AppSession, work: (recorder: Recorder) => Promise<T>): Promise<T> {
  const recorder = new Recorder(session);
  return withCleanup(
    session,
    () => recorder.abandon(),
    () => work(recorder),
  );
}

/** Where the desktop tells of drawing, that wakes it, and a still window costs nothing. Elsewhere it samples. */
export class Recorder {
  readonly film: Film = new Film();
  readonly inputs: Input[] = [];
  /** When each step began. */
  readonly stepsAtMs: number[] = [];
  readonly stalls: Stall[] = [];
  readonly isSampling: boolean;
  private readonly startMs: number = performance.now();
  private readonly session: AppSession;
  private readonly ending: AbortController = new AbortController();
  private readonly stopListening?: () => void;
  private readonly filming: Promise<void>;
  private drawings: Drawing[];
  /** The view's windows, from back to front, and the one that the others are seen with. */
  private windows: Window[] = [];
  private mainId?: number;
  private lastShotMs: number = this.startMs;
  private isLastShot: boolean = false;
  private wake?: () => void;
  private askNow?: () => void;
  private asking?: Promise<void>;

  constructor(session: AppSession) {
    this.session = { ...session, signal: AbortSignal.any([session.signal, this.ending.signal]) };
    // Each window of the view is captured under it at once.
    setMaxListeners(0, this.session.signal);
    this.drawings = [{ atMs: this.startMs }];
    this.stopListening = session.desktop.onDrawing?.((drawing) => {
      this.drawings.push(drawing);
      this.wake?.();
    });
    this.isSampling = !this.stopListening;
    this.filming = this.keepFilming();
    this.filming.catch(() => {});
  }

  /** What came before this is no part of the story: the start of the app, or else the first input. */
  get fromMs(): number {
    return this.session.watched.launched ? this.startMs : (this.inputs[0]?.atMs ?? this.startMs);
  }

  note(input: Omit<Input, 'step'>): void {
    this.inputs.push({ ...input, step: this.stepsAtMs.length });
    this.asking ??= this.keepAsking().catch(() => {});
    this.askNow?.();
  }

  /** Waits until the step that has just run has been answered, and that answer has come to rest. */
  async awaitAnswer(limitMs: number): Promise<void> {
    const { film, inputs, session } = this;
    const last = inputs.at(-1);
    if (last?.step !== this.stepsAtMs.length || last.kind === 'hover') return;
    const polling = { intervalMs: TICK_MS, signal: session.signal };
    const timeoutMs = last.atMs + Math.max(limitMs, LATE_ANSWER_MS) - performance.now();
    let seen: unknown;
    await poll({ ...polling, timeoutMs }, () => {
      if (seen === film.shots.at(-1)) return false;
      seen = film.shots.at(-1);
      return answerTo(film, inputs, inputs.length - 1).atMs !== undefined;
    });
    await poll({ ...polling, timeoutMs: REST.atMostMs }, () => performance.now() - film.at(Infinity).atMs > REST.ms);
  }

  /** Takes a last shot if one is due, and ends the film. */
  async stop(): Promise<void> {
    if (this.ending.signal.aborted) return;
    this.isLastShot = true;
    this.wake?.();
    await this.filming.finally(() => this.abandon());
    await this.asking;
    this.film.endMs = performance.now();
  }

  abandon(): void {
    this.stopListening?.();
    this.ending.abort();
    this.wake?.();
    this.askNow?.();
  }

  private async keepFilming(): Promise<void> {
    for (let isLast = false; !isLast; ) {
      if (this.drawings.length === 0 && !this.isSampling && !this.isLastShot)
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
      this.session.signal.throwIfAborted();
      isLast = this.isLastShot;
      const startMs = performance.now();
      if (this.drawings.length > 0 || (this.isSampling && !isLast)) await this.shoot();
      if (!this.isLastShot) await sleep(startMs + SHOT_GAP_MS - performance.now(), this.session.signal);
    }
  }

  private async shoot(): Promise<void> {
    const startMs = performance.now();
    const drawings = this.drawings.splice(0);
    const rearranged = drawings.find(({ place }) => !place);
    const known = this.windows;
    try {
      const isAfresh = this.isSampling || rearranged !== undefined;
      if (isAfresh) this.windows = await this.listView();
      const panes = (
        await Promise.all(this.windows.map((window) => this.see(window, isAfresh ? undefined : drawings)))
      ).flat();
      const isNew = this.windows.some(({ id }) => !known.some((other) => other.id === id));
      const atMs = this.isSampling ? performance.now() : Math.max(this.lastShotMs, drawings.at(-1)!.atMs);
      const missedMs = this.isSampling
        ? atMs - this.lastShotMs
        : Math.max(overdrawn([...drawings, ...this.drawings]), isNew ? startMs - rearranged!.atMs : 0);
      this.film.add({ atMs, seenMs: performance.now(), missedMs: this.film.shots.length > 0 ? missedMs : 0 }, panes);
      this.lastShotMs = startMs;
    } catch (error) {
      if (!(error instanceof SeerError) || this.session.signal.aborted) throw error;
      // A window has gone under the capture, or something is wrong that the steps will meet and name.
      if (this.isLastShot)
        return this.film.add(
          { atMs: startMs, seenMs: startMs, missedMs: startMs - (drawings[0]?.atMs ?? startMs) },
          [],
        );
      this.drawings.unshift(...drawings, { atMs: startMs });
    }
  }

  /** With `drawings`, only those are read. Nothing for a popup that shows nothing. */
  private async see(window: Window, drawings?: Drawing[]): Promise<Seen[]> {
    const { desktop, signal } = this.session;
    const { id, title, bounds } = window;
    const pane = {
      id,
      title,
      bounds,
      kind: isPopup(window) ? 'popup' : id === this.mainId ? 'window' : 'dialog',
    } as const;
    if (drawings && pane.kind !== 'popup') {
      const boxes = drawings.flatMap(({ place }) => (place!.windowId === id ? place!.box : [])).reduce(withBox, []);
      const patchAt = async (box: Box): Promise<Patch> => ({
        ...box,
        image: await desktop.capturePart!(id, box, signal),
      });
      return [{ ...pane, patches: await Promise.all(boxes.map(patchAt)) }];
    }
    const { image } = await desktop.captureWindow(id, signal, { detached: this.windows.length > 1 });
    return pane.kind === 'popup' && isInvisible(image) ? [] : [{ ...pane, image }];
  }

  private async listView(): Promise<Window[]> {
    const { desktop, signal } = this.session;
    // A copy, since what is learnt here must not sway which window the command takes.
    const watched = { ...this.session.watched, isStrict: false, withTooltips: false };
    const list = await desktop.listWindows(signal);
    const open = (id: number | undefined): Window | undefined => list.windows.find((window) => window.id === id);
    const main =
      open(watched.window?.id) ??
      open(this.mainId) ??
      (await pickWindow(list.windows, { ...watched, target: { ...watched.target, title: undefined } }));
    this.mainId = main?.id;
    if (!main) return [];
    const { windows, stack } = await frame({ ...this.session, watched }, list, main);
    return [...stack.toReversed(), ...windows.filter(isPopup)];
  }

  /** Time in which this process was itself too busy to hear an answer is not held against the app, nor is a reading of its tree. */
  private async keepAsking(): Promise<void> {
    const { desktop, signal, watched } = this.session;
    while (desktop.awaitAnswer && !signal.aborted) {
      const main = this.windows.find(({ id }) => id === this.mainId);
      const stall = { atMs: performance.now(), endMs: performance.now() };
      const answer = main && !watched.readings && desktop.awaitAnswer(main, signal).then(() => true);
      for (let isAnswered = !answer; !isAnswered; ) {
        const tickMs = performance.now();
        isAnswered = (await Promise.race([answer, sleep(TICK_MS)])) === true;
        stall.endMs += Math.min(performance.now() - tickMs, 2 * TICK_MS);
        if (stall.endMs - stall.atMs >= FREEZE_MS && !this.stalls.includes(stall)) this.stalls.push(stall);
      }
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, PING_GAP_MS);
        this.askNow = (): void => resolve(clearTimeout(timer));
      });
    }
  }
}

/** The longest that something stood before it was drawn over, with no shot in between. */
function overdrawn(drawings: Drawing[]): number {
  // A burst of drawing is one frame, so only the pauses between bursts count.
  let [longestMs, burst]: [number, Drawing[]] = [0, []];
  let earlier: Drawing[] = [];
  for (const drawing of drawings) {
    if (burst.length > 0 && drawing.atMs - burst.at(-1)!.atMs >= SHOT_GAP_MS) [earlier, burst] = [burst, []];
    const { place } = drawing;
    const covers = ({ place: other }: Drawing): boolean =>
      place && other ? other.windowId === place.windowId && intersect(other.box, place.box) !== null : place === other;
    burst.push(drawing);
    if (earlier.some(covers)) [longestMs, earlier] = [Math.max(longestMs, burst[0]!.atMs - earlier.at(-1)!.atMs), []];
  }
  return longestMs;
}
