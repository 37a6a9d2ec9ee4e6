import { poll, sleep } from '../../base/time.ts';
import { quoted } from '../../base/words.ts';
import { placeElements } from '../../core/elements/placed.ts';
import type { Image } from '../../core/image/image.ts';
import { crop } from '../../core/image/image.ts';
import type { Frame, Spot } from '../../core/keyboard/focus.ts';
import { focusAmong, inWords, isMarkable, spotsOf, typedInto } from '../../core/keyboard/focus.ts';
import { changesBeside, focusByPixels, showingOf } from '../../core/keyboard/sighting.ts';
import { Tour } from '../../core/keyboard/tour.ts';
import { parseChord } from '../../core/steps/chord.ts';
import type { Window } from '../../desktop/common/desktop.ts';
import { observe } from '../observe/observe.ts';
import type { AppSession, Framed } from '../observe/watched.ts';
import { Driver } from '../steps/driver.ts';

const INPUT_SECONDS = 10;
/** More than the time between two frames of an animation, and at most as long as a ring takes to fade in, unless it never rests. */
const DRAWING = { quietMs: 25, atMostMs: 300, restlessMs: 60, tickMs: 5 };
/** What would be a fault is looked at again after each of these, since a busy app may only be late. */
const SECOND_LOOKS_MS = [150, 450];

/** The walk cannot go on. The message says why. */
export class Lost extends Error {}

/** Moves the focus in one window, and tells the tour what each move showed. */
export class Follower {
  tour!: Tour;
  readonly driver: Driver;
  readonly window: Window;
  private readonly session: AppSession;
  private readonly framed: Framed;
  private readonly known: Set<number>;
  private readonly stale: Set<string> = new Set();
  private drawnAtMs: number = 0;
  /** How many waits in a row ended with the window still drawing. */
  private restlessWaits: number = 0;

  constructor(session: AppSession, window: Window, windows: Window[]) {
    this.session = session;
    this.window = window;
    this.framed = { windows: [window], stack: [window], asides: [], leftOut: [] };
    this.known = new Set(windows.map(({ id }) => id));
    this.driver = new Driver({ ...session, timeoutSeconds: INPUT_SECONDS });
  }

  get here(): Frame {
    return this.tour.last;
  }

  async follow(work: () => Promise<void>): Promise<void> {
    const stopListening = this.session.desktop.onDrawing?.(({ place }) => {
      if (place?.windowId === this.window.id) this.drawnAtMs = performance.now();
    });
    try {
      const atOnce = await this.read(false);
      // An app that was just activated may be late to say what has the focus, and that may be an editor.
      if (!atOnce.focus) await sleep(SECOND_LOOKS_MS[0]!, this.session.signal);
      const { scale, ...first } = atOnce.focus ? atOnce : await this.read(false);
      this.tour = new Tour(first, scale);
      await work();
    } finally {
      stopListening?.();
    }
  }

  async press(keys: string): Promise<Frame> {
    const { desktop } = this.session;
    await this.driver.send((signal) => desktop.type(parseChord(keys), this.window, signal));
    const before = this.here;
    const frame = await this.arrive(true);
    const field = keys.endsWith('Tab') && typedInto(before.spots, frame.spots);
    if (!field) return frame;
    // The tree gave no sign that it would. The key may have replaced a selection.
    await this.press(field.isOneMore ? 'BackSpace' : 'mod+z');
    throw new Lost(`${inWords(field.spot)} took Tab as text, which Seer took back`);
  }

  /** Puts the focus there with no key. False if the app does not allow that. */
  async jump(landing: Spot): Promise<boolean> {
    if (!(await this.obeys(landing))) return false;
    const { focus } = await this.arrive(false);
    return focus !== null && [focus, ...focus.ancestors, ...focus.descendants].some((spot) => spot.key === landing.key);
  }

  /** Asks the app to give it the focus, and tells whether the app agreed. */
  async obeys({ handle }: Spot): Promise<boolean> {
    const { desktop, signal } = this.session;
    return handle !== undefined && (await desktop.moveFocus?.(handle, signal)) === true;
  }

  /** The whole tree afresh, for the values in it. */
  async reread(): Promise<Frame> {
    this.tour.note(await this.read(false));
    return this.here;
  }

  private async arrive(isByKey: boolean): Promise<Frame> {
    const before = this.here;
    const isPlain = (frame: Frame): boolean =>
      frame.focus !== null &&
      frame.focus.key !== before.focus?.key &&
      (!isByKey || !isMarkable(frame.focus) || showingOf(frame, [before], this.tour.scale) === 'shown');
    await this.awaitDrawing();
    const followed = (frame: Frame): Frame => ({
      ...frame,
      focus: frame.focus ?? focusByPixels(before, frame, this.tour.scale),
    });
    let frame = followed(await this.glance(isByKey));
    for (const ms of SECOND_LOOKS_MS) {
      const isJudged = frame.focus?.key !== before.focus?.key && this.tour.visits.has(frame.focus?.key ?? '');
      if (isPlain(frame) || (isJudged && this.tour.visits.get(frame.focus!.key)!.showing !== 'unknown')) break;
      await sleep(ms, this.session.signal);
      await this.awaitDrawing();
      frame = followed(await this.read(isByKey));
    }
    this.tour.note(frame);
    await this.refuseNewWindow();
    return frame;
  }

  private async awaitDrawing(): Promise<void> {
    const startMs = performance.now();
    const timeoutMs = this.restlessWaits > 1 ? DRAWING.restlessMs : DRAWING.atMostMs;
    const isQuiet = await poll(
      { timeoutMs, intervalMs: DRAWING.tickMs, signal: this.session.signal },
      () => performance.now() - Math.max(startMs, this.drawnAtMs) >= DRAWING.quietMs,
    );
    this.restlessWaits = isQuiet ? 0 : this.restlessWaits + 1;
  }

  /** While only the two stops' pixels have changed, the last tree still holds, and only the focus need be asked for. */
  private async glance(isByKey: boolean): Promise<Frame> {
    const { desktop, signal } = this.session;
    const { here } = this;
    if (!desktop.focusedAmong) return this.read(isByKey);
    const handles = here.spots.flatMap(({ handle, focused }) => (handle && focused !== null ? handle : []));
    const focused = await desktop.focusedAmong(handles, signal);
    const focus = focusAmong(
      here.spots.filter(({ handle }) => focused.includes(handle!)),
      this.stale,
    );
    const { image } = await this.capture();
    const frame = { image, spots: here.spots, focus, isByKey };
    const isEnough =
      focus &&
      focus.key !== here.focus?.key &&
      !focus.away &&
      changesBeside(here, frame, [here.focus, focus], this.tour.scale).length === 0;
    return isEnough ? frame : this.read(isByKey);
  }

  /** The picture comes last, so that it is never older than the focus that the tree tells of. */
  private async read(isByKey: boolean): Promise<Frame & { scale: number }> {
    const { tree } = await observe(this.session, {
      framed: this.framed,
      pixels: false,
      elements: 'required',
      live: 'keyboard',
    });
    const { image, scale } = await this.capture();
    const spots = spotsOf(placeElements({ elements: tree!.elements, scale }, image), this.tour?.last.spots);
    const focus = focusAmong(
      spots.filter(({ focused }) => focused),
      this.stale,
    );
    return { image, spots, focus, isByKey, scale };
  }

  /** A dialog is cut from its view, since some systems capture it by itself only there. */
  private async capture(): Promise<{ image: Image; scale: number }> {
    const { session, framed, window } = this;
    const plan = this.known.size > 1 ? { windowId: session.watched.window!.id } : { framed, alone: true };
    const { picture, scale, windows, layers } = await observe(session, { ...plan, pixels: true });
    const layer = layers[windows.findIndex(({ id }) => id === window.id)];
    if (!layer) throw new Lost('the window closed when the focus moved');
    return { image: layers.length > 1 ? crop(picture.image, layer.bounds) : picture.image, scale };
  }

  /** The next key would go to it. */
  private async refuseNewWindow(): Promise<void> {
    const windows = await this.driver.openWindows();
    if (!windows.some(({ id }) => id === this.window.id)) throw new Lost('the window closed when the focus moved');
    const fresh = windows.filter(({ id, kind }) => !this.known.has(id) && kind !== 'tooltip');
    const dialog = fresh.find(({ kind }) => kind !== 'popup');
    if (dialog) throw new Lost(`the window ${quoted(dialog.title)} opened when the focus moved`);
    if (await this.driver.isHeld(fresh)) throw new Lost('a menu opened when the focus moved');
  }
}
