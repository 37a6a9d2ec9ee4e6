import type { Element, LiveElement } from '../../base/contracts/element.ts';
import { hasCode, SeerError } from '../../base/errors.ts';
import type { Point } from '../../base/geometry.ts';
import { sameBox } from '../../base/geometry.ts';
import { sleep, withWindingDown } from '../../base/time.ts';
import { countOf } from '../../base/words.ts';
import type { Chord } from '../../core/steps/chord.ts';
import type { Sent } from '../../core/timeline/input.ts';
import { controlsOf } from '../../core/timeline/input.ts';
import type { ElementTree, Gesture, ReadOptions, Window } from '../../desktop/common/desktop.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import { detailsOf } from '../observe/failure-details.ts';
import { frame } from '../observe/framing.ts';
import { awaitApp, refuseGone } from '../observe/health.ts';
import { pickWindow } from '../observe/locate.ts';
import { observe } from '../observe/observe.ts';
import type { AppSession, Framed, LiveView } from '../observe/watched.ts';
import type { Recorder } from '../timeline/recorder.ts';
import type { Refs } from './refs.ts';

const POLL_MS = 50;
/** An app gets this long to react to one input before the next is aimed. */
const REACTION_MS = 200;
/** Of one wait, so that a list that cannot be brought to rest does not hold a step for ever. */
const MAX_SCROLLING_MS = 60_000;
/** Time that goes into typing is not time spent waiting for the app. A Return or a Tab takes the longest. */
const SLOWEST_CHARACTERS_A_SECOND = 10;
/** Toolkits take two presses within this for one double click. */
const DOUBLE_CLICK = { ms: 500, points: 10 };

const SENT_BY: Partial<Record<Gesture['kind'], Sent['kind']>> = { hover: 'hover', wheel: 'move', drag: 'move' };

/** The app is not where a step needs it, though it may yet get there. The message says how. */
export class Miss extends Error {}

/** A step waited in vain. The message says what for. */
export class Unmet extends Error {}

/** For a reading that is of use only if there is one to be had. */
export function unlessMissed<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof Miss || hasCode(error, 'window_unavailable', 'window_ambiguous', 'accessibility_required'))
      return fallback;
    throw error;
  };
}

/** Null if the app has no tree, and is not about to have one. */
export function unlessTreeless(error: unknown): null {
  if (hasCode(error, 'window_unavailable') && detailsOf(error).tree_pending === false) return null;
  throw error;
}

/** The view at one moment. Bounds are from the corner of the first window. */
export interface Scene {
  windows: Window[];
  elements: LiveElement[];
  tree?: ElementTree;
  /** A menu has taken the keys and the pointer. */
  isHeld?: boolean;
}

export interface Course extends AppSession {
  timeoutSeconds: number;
  refs?: Refs;
  onPointer?: (at: Point) => void;
  /** The view as it was just before the first step, if it was seen to be still. It is read as for a step. */
  still?: ElementTree;
  /** Begin in the app's frontmost dialog, rather than in the window. */
  startsInFront?: boolean;
  recorder?: Recorder;
  /** Each step waits for the app's answer, for this long at least. */
  answerMs?: number;
}

/** Follows an app from window to window, and sends it input. */
export class Driver {
  readonly course: Course;
  /** Of the step that is running. */
  timeoutSeconds: number;
  /** The windows whose boxes were seen to fit their pixels. */
  readonly wellPlaced: Set<number> = new Set();
  /** The wheel has moved something. */
  hasScrolled: boolean = false;
  /** The app was seen to lose notches of the wheel that come together. */
  pacesWheel: boolean = false;
  /** The windows that steps have been in, the latest last. */
  private trail: Window[];
  private known: Set<number> | undefined;
  /** A dialog may tell only its tree that it is modal, and not the window system. */
  private readonly modalIds: Set<number> = new Set();
  private currentId: number | undefined;

  private scrolledMs: number = 0;
  private inputAtMs: number | undefined;
  private lastScene: Scene | undefined;
  private lastPress: { at: Point; atMs: number } | undefined;

  constructor(course: Course) {
    this.course = { ...course, withoutAsides: true };
    this.timeoutSeconds = course.timeoutSeconds;
    this.trail = [course.watched.window!];
  }

  /** The window that the steps are in, then its dialogs and popups. */
  async windows(): Promise<Window[]> {
    return (await this.framed()).windows;
  }

  /** The same, for a caller that has nothing to do once the window has closed. */
  openWindows(): Promise<Window[]> {
    return this.framed(false).then(({ windows }) => windows, unlessMissed([]));
  }

  /** The view as a picture. */
  async look(): Promise<LiveView> {
    const [{ id: windowId }] = (await this.framed()).windows;
    return observe(this.course, { windowId, pixels: true }).catch((error) => {
      throw hasCode(error, 'window_unavailable') ? new Miss(error.message, { cause: error }) : error;
    });
  }

  private async framed(needsApp: boolean = true): Promise<Framed> {
    const { desktop, signal, watched, startsInFront } = this.course;
    const list = await desktop.listWindows(signal);
    const open = this.trail.flatMap(({ id }) => list.windows.find((window) => window.id === id) ?? []);
    const base = open.at(-1) ?? (await pickWindow(list.windows, { ...watched, isChosen: true, isStrict: false }));
    if (!base && needsApp) await refuseGone(this.course);
    if (!base) throw new Miss('the window has closed');
    const framed = await frame(this.course, list, base);
    const { windows } = framed;
    this.markModal(windows);
    const followed = (window: Window): boolean =>
      this.known ? this.inputAtMs !== undefined && !this.known.has(window.id) : startsInFront === true;
    this.currentId = list.windows.find((window) => windows.includes(window) && followed(window))?.id ?? this.currentId;
    this.known = new Set(
      [...(this.known ?? []), ...windows.map(({ id }) => id)].filter((id) =>
        list.windows.some((window) => window.id === id),
      ),
    );
    return framed;
  }

  /** The window that takes input now, menus aside: a modal dialog, or else the one last used or opened. */
  front(windows: Window[]): Window {
    const modals = windows.filter((window) => window.modal && !isPopup(window));
    const innermost = modals.filter(({ id }) => !modals.some(({ parent }) => parent === id));
    const isCurrent = ({ id }: Window): boolean => id === this.currentId;
    const overModal = windows.find((window) => isCurrent(window) && innermost.some(({ id }) => id === window.parent));
    return overModal ?? innermost.find(isCurrent) ?? innermost.at(-1) ?? windows.find(isCurrent) ?? windows[0]!;
  }

  /** Whether the element was at this very place before, with no input since. */
  hasSeenStill({ role, name, bounds }: Element): boolean {
    const earlier = this.inputAtMs === undefined ? this.course.still?.elements : undefined;
    return Boolean(
      earlier?.some(
        (other) => other.role === role && other.name === name && other.bounds && sameBox(other.bounds, bounds!),
      ),
    );
  }

  enter(window: Window): void {
    this.trail = [...this.trail.filter(({ id }) => id !== window.id), window];
    this.currentId = window.id;
  }

  async read(live: ReadOptions['live'] = 'shown'): Promise<Scene> {
    const framed = await this.framed();
    const { windows } = framed;
    const { still } = this.course;
    const isStill =
      still?.elements.length &&
      live === 'shown' &&
      !this.lastScene &&
      this.inputAtMs === undefined &&
      windows.length === 1 &&
      !still.elements.some(({ layer }) => layer);
    const { tree } = isStill
      ? { tree: still }
      : await observe(this.course, { framed, pixels: false, elements: 'required', live }).catch((error) => {
          if (!hasCode(error, 'window_unavailable', 'accessibility_failed')) throw error;
          if (detailsOf(error).tree_pending !== false) throw new Miss(error.message, { cause: error });
          throw error.with({ nextAction: 'Name the target as "ocr:NAME", or give a point.' });
        });
    for (const { isModal, role, layer = 0 } of tree!.elements)
      if (isModal && role === 'AXWindow') this.modalIds.add(windows[layer]!.id);
    this.markModal(windows);
    this.lastScene = { windows, elements: tree!.elements, tree: tree!, isHeld: await this.isHeld(windows) };
    return this.lastScene;
  }

  private markModal(windows: Window[]): void {
    for (const window of windows) if (this.modalIds.has(window.id)) window.modal = true;
  }

  async lacksTree(): Promise<boolean> {
    if (this.course.still?.elements.length) return false;
    return (await this.read().catch(unlessTreeless).catch(unlessMissed(undefined))) === null;
  }

  async isHeld(windows: Window[]): Promise<boolean> {
    const popup = windows.findLast(({ kind }) => kind === 'popup');
    return popup !== undefined && this.course.desktop.holdsKeys(popup, this.course.signal);
  }

  /** Repeats the probe for as long as it misses. */
  async until<T>(
    awaited: string,
    probe: (isLast: boolean) => Promise<T>,
    seconds: number = this.timeoutSeconds,
  ): Promise<T> {
    const endMs = performance.now() - this.scrolledMs + seconds * 1000;
    const mostScrolledMs = this.scrolledMs + MAX_SCROLLING_MS;
    for (;;) {
      const leftMs = endMs + Math.min(this.scrolledMs, mostScrolledMs) - performance.now();
      try {
        return await probe(leftMs <= 0);
      } catch (error) {
        if (!(error instanceof Miss)) throw error;
        if (leftMs <= 0)
          throw error.cause ?? new Unmet(`waited ${countOf(seconds, 'second')} for ${awaited}, but ${error.message}`);
      }
      await sleep(Math.min(POLL_MS, leftMs), this.course.signal);
    }
  }

  /** Time that goes into scrolling towards a target is not time spent waiting for it. */
  async scrolling<T>(work: () => Promise<T>): Promise<T> {
    const startMs = performance.now();
    return work().finally(() => {
      this.scrolledMs += performance.now() - startMs;
    });
  }

  /** Resolves once the app has had time to react to the last input. */
  async calm(): Promise<void> {
    if (this.inputAtMs === undefined) return;
    await awaitApp(this.course, (await this.openWindows()).slice(0, 1));
    await sleep(this.inputAtMs + REACTION_MS - performance.now(), this.course.signal);
  }

  /** Activating a window would close its menus, so that is left out while one is open. */
  async activate(window: Window, windows: Window[]): Promise<void> {
    const { desktop, signal } = this.course;
    if (isPopup(window)) return;
    this.currentId = window.id;
    if (await this.isHeld(windows)) return;
    if (await desktop.activate(window, signal)) await sleep(REACTION_MS, signal);
  }

  async point(gesture: Gesture, window: Window, windows: Window[]): Promise<void> {
    await this.activate(window, windows);
    for (const at of gesture.kind === 'drag' ? [gesture.at, gesture.to] : [gesture.at]) this.course.onPointer?.(at);
    const isPress = gesture.kind !== 'wheel' && gesture.kind !== 'hover';
    const last = isPress ? this.lastPress : undefined;
    if (last && Math.hypot(gesture.at.x - last.at.x, gesture.at.y - last.at.y) <= DOUBLE_CLICK.points)
      await sleep(last.atMs + DOUBLE_CLICK.ms - performance.now(), this.course.signal);
    const sent: Sent = { kind: SENT_BY[gesture.kind] ?? 'press', at: gesture.at };
    const onPress = (atMs: number): void => void Object.assign(sent, { atMs });
    const timed = gesture.kind === 'wheel' || gesture.kind === 'drag' ? gesture : { ...gesture, onPress };
    await this.send((signal) => this.course.desktop.point(timed, window, signal), sent);
    if (isPress) this.lastPress = { at: gesture.at, atMs: performance.now() };
  }

  async press(keys: string | Chord): Promise<void> {
    const windows = await this.until('a window to type into', () => this.windows());
    const front = this.front(windows);
    const popup = windows.findLast(({ kind }) => kind === 'popup');
    const characters = typeof keys === 'string' ? keys.length : 0;
    const kind = characters > 1 ? 'text' : 'key';
    const type = (target: Window): Promise<void> =>
      this.send((signal) => this.course.desktop.type(keys, target, signal), { kind }, characters);
    if (popup && (await this.isHeld(windows))) return type(popup);
    await this.activate(front, windows);
    await type(front);
  }

  async send<T>(
    input: (signal: AbortSignal) => Promise<T>,
    sent: Sent = { kind: 'key' },
    characters: number = 0,
  ): Promise<T> {
    const { signal, recorder, still, watched } = this.course;
    const startMs = performance.now();
    const typingSeconds = Math.floor(characters / SLOWEST_CHARACTERS_A_SECOND);
    const seconds = Math.max(this.timeoutSeconds, this.course.timeoutSeconds) + typingSeconds;
    const late = new SeerError('query_timeout', `the app did not take the input in ${countOf(seconds, 'second')}`);
    const result = await withWindingDown(seconds * 1000, late, signal, input);
    const endMs = performance.now();
    this.inputAtMs = endMs;
    const { elements, windows } = this.lastScene ?? { elements: still?.elements ?? [], windows: [watched.window!] };
    recorder?.note({ atMs: startMs, ...sent, startMs, endMs, ...controlsOf(sent, elements, windows[0]!.bounds) });
    return result;
  }
}
