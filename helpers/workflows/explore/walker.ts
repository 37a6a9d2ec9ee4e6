import type { Crash } from '../../base/contracts/explore.ts';
import type { Step } from '../../base/contracts/steps.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { hasCode, messageOf, SeerError } from '../../base/errors.ts';
import { sameSize } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import { sleep } from '../../base/time.ts';
import type { Attempt, Outcome } from '../../core/explore/chart.ts';
import { stopAfter } from '../../core/explore/chart.ts';
import { declines, dismisses, endsInDots } from '../../core/explore/manners.ts';
import type { Move } from '../../core/explore/moves.ts';
import { ODDS } from '../../core/explore/moves.ts';
import type { Whereabouts } from '../../core/explore/next.ts';
import { isFitFor } from '../../core/explore/next.ts';
import { isSameScreen } from '../../core/explore/novelty.ts';
import { keyOf, sharedSteps } from '../../core/explore/route.ts';
import { structureOf } from '../../core/explore/sight.ts';
import { wording } from '../../core/explore/surface.ts';
import { backendOf } from '../../desktop/registry.ts';
import { withTurn } from '../../operations/launch/turn.ts';
import type { Patience } from '../../operations/observe/patience.ts';
import { AFTER_INPUT, AFTER_LAUNCH } from '../../operations/observe/patience.ts';
import type { AppSession } from '../../operations/observe/watched.ts';
import { runSteps } from '../../operations/steps/steps.ts';
import { ARRIVAL_SECONDS, travelTo, withWatched } from '../check/arrive.ts';
import type { Limits, Look } from './look-around.ts';
import { lookAround } from './look-around.ts';
import { LogWatch, troubleFrom } from './trouble.ts';

/** A control that was just seen is there at once, or not at all. */
const STEP_SECONDS = 3;
/** For a screen that was promised, as by "…", and has not come. */
const PATIENT: Patience = { ...AFTER_INPUT, quietMs: 1000, limitMs: 2500 };
/** Two presses within this on one spot are a double click. */
const DOUBLE_CLICK_MS = 500;
/** Submenus close one at a time. */
const MAX_ESCAPES = 5;
const ESCAPE: Step = { key: 'Escape' };

/** A crash, with all the steps that this start of the app had been through. */
export type Incident = Omit<Crash, 'repeats'>;

type End = Omit<Extract<Outcome, { end: string }>, 'start'>;

/** A step was not done. */
class Stuck extends Error {}

/** Starts the app, takes it through the user's own steps, and ends it after the work. */
export function withWalker<T>(
  session: Session,
  start: CheckFields,
  limits: Limits,
  work: (walker: Walker) => Promise<T>,
): Promise<T> {
  return withWatched(session, start, { givesFocus: !backendOf(session).launchesInactive }, (there) =>
    withTurn(there, async () => {
      const { failure } = await travelTo(there, start, async () => ({
        timeoutSeconds: start.timeout ?? ARRIVAL_SECONDS,
      }));
      if (failure instanceof SeerError) throw failure;
      if (failure)
        throw new SeerError('insufficient_evidence', `exploring could not begin: ${failure.replace(/\.$/, '')}`, {
          nextAction: 'Try the steps with "seer look".',
        });
      const first = await lookAround(there, AFTER_LAUNCH, limits);
      there.watched.isChosen = true;
      return work(new Walker(there, limits, first));
    }),
  );
}

/** One running app, and the way that it came. */
export class Walker implements Whereabouts {
  readonly session: AppSession;
  readonly incidents: Incident[] = [];
  /** Every step since the start. */
  readonly history: Step[] = [];
  start: Outcome['start'] = 'fresh';
  look: Look;
  /** It cannot be brought back, so the app must start afresh. */
  isSpent: boolean = false;
  private readonly limits: Limits;
  private readonly log: LogWatch;
  /** The start, then each step that has not been taken back. */
  private readonly trail: { look: Look; step?: Step; move?: Move }[];
  private pressedAtMs: number = -Infinity;

  constructor(session: AppSession, limits: Limits, first: Look) {
    this.session = session;
    this.limits = limits;
    this.look = first;
    this.trail = [{ look: first }];
    this.log = new LogWatch(session.watched.launched!);
  }

  get steps(): Step[] {
    return this.trail.flatMap(({ step }) => step ?? []);
  }

  /** Undefined if it takes a fresh start. */
  async attempt(attempt: Attempt): Promise<Outcome | undefined> {
    const { steps, move } = attempt;
    const isFresh = this.history.length === 0;
    let isUnderWay = isFresh;
    const startNow = (): Outcome['start'] => (isFresh ? 'fresh' : this.start);
    try {
      if (!(await this.goBack(sharedSteps(this.steps, steps.slice(0, -1)))) || !isFitFor(this, attempt))
        return this.giveUp();
      while (this.trail.length < steps.length) {
        const stop = stopAfter(attempt.from, this.trail.length);
        const isThere = (): boolean => isSameScreen(structureOf(this.look.surface), stop.sight);
        await this.advance(stop.steps.at(-1)!, stop.move!, isThere);
        if (!isThere() && !isFresh) return this.giveUp();
      }
      isUnderWay = true;
      const before = this.look.posture.shape;
      await this.advance(steps.at(-1)!, move, () => !promisesScreen(move) || this.hasLeft(before));
      const end = strayEnd(this.look);
      this.isSpent = end !== undefined;
      return { start: startNow(), ...(end ?? { sight: await this.look.sight(), gained: this.gained() }) };
    } catch (error) {
      const end = await this.endOf(error);
      return isUnderWay ? { start: startNow(), ...end } : undefined;
    }
  }

  /** Runs steps that no move stands for. True if all were done. */
  async follow(steps: Step[]): Promise<boolean> {
    try {
      for (const step of steps) await this.take(step);
      await this.lookAgain(AFTER_LAUNCH);
      return true;
    } catch (error) {
      await this.endOf(error);
      return false;
    }
  }

  async lookAgain(patience: Patience): Promise<Look> {
    this.look = await lookAround(this.session, patience, this.limits);
    await this.noteTraceback();
    return this.look;
  }

  async noteTraceback(): Promise<void> {
    const traceback = await this.log.newTraceback();
    if (traceback) this.incidents.push({ ...traceback, steps: [...this.history] });
  }

  /** What an error says of the app, which is of no more use. Any that is not the app's doing is thrown again. */
  async endOf(error: unknown): Promise<End> {
    this.session.signal.throwIfAborted();
    this.isSpent = true;
    if (!(error instanceof Stuck || error instanceof SeerError) || hasCode(error, 'filesystem_error')) throw error;
    const { click, key } = this.history.at(-1) ?? {};
    const wasDeclined = this.look.surface.kind === 'window' && (key === ESCAPE.key || declines(String(click)));
    const trouble = await troubleFrom(error, this.session, wasDeclined);
    if (trouble === 'quit') await this.noteTraceback();
    if (trouble === 'quit') return { end: 'quits' };
    if (!trouble && hasCode(error, 'app_unresponsive')) return { end: 'failed', detail: 'the app was slow to answer' };
    if (!trouble) return { end: 'failed', detail: messageOf(error).replace(/^step 1:? |\.$/gi, '') };
    this.incidents.push({ ...trouble, steps: [...this.history] });
    return { end: 'crashed' };
  }

  /** Whether something has come since the app was in this shape, other than a menu that has closed. */
  private hasLeft(shape: string): boolean {
    return ![shape, ...this.trail.map(({ look }) => look.posture.shape)].includes(this.look.posture.shape);
  }

  private gained(): string[] {
    const [now, ...earlier] = this.trail.toReversed().map(({ look }) => structureOf(look.surface));
    const known = new Set(earlier.flatMap(({ controls, texts }) => [...controls, ...texts]));
    return [...now!.controls, ...now!.texts].filter((token) => !known.has(token));
  }

  private giveUp(): undefined {
    this.isSpent = true;
    return undefined;
  }

  private async advance(step: Step, move: Move, isThere: () => boolean): Promise<void> {
    await this.take(step);
    if (!isThere()) await this.lookAgain(PATIENT);
    this.trail.push({ look: this.look, step, move });
  }

  private async take(step: Step): Promise<void> {
    const { session, history, look } = this;
    if (step.click && keyOf([step]) === keyOf(history.slice(-1)))
      await sleep(this.pressedAtMs + DOUBLE_CLICK_MS - performance.now(), session.signal);
    history.push(step);
    if (this.start === 'fresh') this.start = 'restored';
    const still =
      look.view.isSettled && look.view.tree!.elements.every(({ away }) => !away) ? look.view.tree! : undefined;
    const { failure } = await runSteps({ ...session, timeoutSeconds: STEP_SECONDS, startsInFront: true, still }, [
      step,
    ]);
    this.pressedAtMs = performance.now();
    if (failure) throw failure instanceof SeerError ? failure : new Stuck(failure);
    await this.lookAgain(AFTER_INPUT);
  }

  /** Takes steps back until only so many are left. False if that does not restore the app. */
  private async goBack(kept: number): Promise<boolean> {
    const { trail } = this;
    while (trail.length > kept + 1) {
      const { move, look: left } = trail.pop()!;
      const placeNow = (): number => trail.findLastIndex(({ look }) => look.posture.shape === this.look.posture.shape);
      const isIdle = placeNow() >= 0;
      for (let tries = 0; placeNow() < 0; tries++) {
        const step = await this.wayBack(move!, trail.at(-1)!.look, tries);
        if (!step) return false;
        await this.take(step);
      }
      trail.length = placeNow() + 1;
      const hasOnlyOpened = !isIdle && (move!.odds === ODDS.likely || left.surface.kind === 'menu');
      if (!hasOnlyOpened || trail.at(-1)!.look.posture.exact !== this.look.posture.exact) this.start = 'touched';
    }
    return true;
  }

  /** The next thing to try, to get from here to an earlier look. */
  private async wayBack(move: Move, earlier: Look, tries: number): Promise<Step | undefined> {
    const { surface, view } = this.look;
    const hasOpened = view.windows.length > earlier.view.windows.length || (surface.panel && !earlier.surface.panel);
    const undo =
      move.kind === 'toggle' && move.level !== undefined ? this.history.findLast(({ menu }) => menu) : move.undo;
    if (surface.kind === 'menu' && (hasOpened || !undo)) return tries < MAX_ESCAPES ? ESCAPE : undefined;
    if (!hasOpened && undo) return tries === 0 ? undo : undefined;
    if (tries === 0) return ESCAPE;
    const { moves } = tries === 1 ? await this.look.sight() : { moves: [] };
    return moves.find(({ label, restraint }) => dismisses(label) && (!restraint || restraint === 'unsafe'))?.step;
  }
}

/** For a window in front that is another program's, or a second copy of the first. */
function strayEnd({ view: { windows }, surface }: Look): End | undefined {
  const [own, front] = [windows[0], windows[surface.layer]!];
  if (front.pid !== own.pid && front.process !== own.process)
    return { end: 'external', detail: `it opened ${front.process}` };
  const isCopy =
    front !== own &&
    front.kind === 'window' &&
    wording(front.title) === wording(own.title) &&
    sameSize(front.bounds, own.bounds);
  return isCopy ? { end: 'window', detail: 'it opens a second main window' } : undefined;
}

function promisesScreen({ kind, label, odds }: Move): boolean {
  return endsInDots(label) || (odds === ODDS.likely && (kind === 'item' || kind === 'menu'));
}
