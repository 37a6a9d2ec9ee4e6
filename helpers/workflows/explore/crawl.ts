import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { SeerError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { sleep } from '../../base/time.ts';
import { countOf } from '../../base/words.ts';
import type { RuleChoice } from '../../core/audit/choice.ts';
import type { Attempt, Chart, Outcome } from '../../core/explore/chart.ts';
import { chartOf } from '../../core/explore/chart.ts';
import type { Whereabouts } from '../../core/explore/next.ts';
import { nextAttempt } from '../../core/explore/next.ts';
import { keyOf } from '../../core/explore/route.ts';
import type { Sight } from '../../core/explore/sight.ts';
import { AFTER_INPUT } from '../../operations/observe/patience.ts';
import type { Limits } from './look-around.ts';
import type { Portrait } from './portrait.ts';
import { portraitOf } from './portrait.ts';
import type { Incident, Walker } from './walker.ts';
import { withWalker } from './walker.ts';

const IDLE_MS = 50;
/** An app that started once gets this many more chances in a row, as a busy machine may make one start fail. */
const MAX_FAILED_STARTS = 3;
const UNSTARTED: Whereabouts = { steps: [], start: 'fresh' };

export interface CrawlPlan extends Limits {
  start: CheckFields;
  rules: RuleChoice;
  maxSteps: number;
  maxSeconds: number;
  jobs: number;
}

/** Several starts of one app, each trying what the chart says is next. It can be read at any time. */
export class Crawl {
  readonly portraits: Map<string, Portrait> = new Map();
  /** Each with the steps that were meant at the time. */
  readonly incidents: (Incident & { meant: Incident['steps'] })[] = [];
  readonly effort = { presses: 0, starts: 0 };
  /** Undefined until the first screen has been seen. */
  chart: Chart | undefined;
  private readonly plan: CrawlPlan;
  private readonly outcomes: Map<string, Outcome> = new Map();
  private readonly taken: Set<string> = new Set();
  private first: Sight | undefined;

  constructor(plan: CrawlPlan) {
    this.plan = plan;
  }

  /** Resolves when nothing is left or the time is up, and all the apps have ended. */
  async run(session: Session): Promise<void> {
    const stopper = new AbortController();
    const over = new SeerError('interrupted', 'the time is up');
    const lanes = { ...session, signal: AbortSignal.any([session.signal, stopper.signal]), progress() {} };
    const endMs = performance.now() + 1000 * this.plan.maxSeconds;
    const timer = setInterval(() => {
      // However short the time, the first screen is waited for.
      if (this.chart && performance.now() > endMs) stopper.abort(over);
      session.progress(this.status(endMs));
    }, 5 * IDLE_MS);
    const stopAll = (error: unknown): void => stopper.abort(error);
    await Promise.all(Array.from({ length: this.plan.jobs }, (_, lane) => this.work(lanes, lane).catch(stopAll)));
    clearInterval(timer);
    session.progress('');
    if (lanes.signal.aborted && lanes.signal.reason !== over) throw lanes.signal.reason;
  }

  private status(endMs: number): string {
    if (!this.chart) return 'starting the app…';
    const { screens, open, waiting } = this.chart;
    const seconds = Math.max(0, Math.round((endMs - performance.now()) / 1000));
    return `${countOf(screens.length, 'screen')}, ${open.length + waiting.length} to try, ${seconds} s left: ${screens.at(-1)!.name}`;
  }

  private async work(session: Session, lane: number): Promise<void> {
    let attempt = lane === 0 ? undefined : await this.claim(session, UNSTARTED);
    for (let failures = 0; attempt || !this.chart; ) {
      let hasStarted = false;
      this.effort.starts++;
      await withWalker(session, this.plan.start, this.plan, async (walker) => {
        [hasStarted, failures] = [true, 0];
        if (!this.chart) await this.begin(walker);
        attempt ??= await this.claim(session, walker.isSpent ? UNSTARTED : walker);
        while (attempt && !walker.isSpent && (await this.make(attempt, walker)))
          attempt = await this.claim(session, walker.isSpent ? UNSTARTED : walker);
      }).catch((error) => {
        if (hasStarted || !this.chart || session.signal.aborted || ++failures > MAX_FAILED_STARTS) throw error;
      });
    }
  }

  private async begin(walker: Walker): Promise<void> {
    await this.portray(keyOf([]), walker);
    this.first = await walker.look.sight();
    await walker.noteTraceback();
    this.collect(walker, []);
    this.redraw();
  }

  /** Waits for something to try, for as long as another app may yet find more. */
  private async claim({ signal }: Session, here: Whereabouts): Promise<Attempt | undefined> {
    for (; ; await sleep(IDLE_MS, signal)) {
      if (!this.chart) continue;
      const next = nextAttempt(
        this.chart.open.filter(({ steps }) => !this.taken.has(keyOf(steps))),
        here,
      );
      if (next) this.taken.add(keyOf(next.steps));
      if (next || this.taken.size === 0) return next;
    }
  }

  /** False if it takes a fresh start. */
  private async make(attempt: Attempt, walker: Walker): Promise<boolean> {
    const key = keyOf(attempt.steps);
    const pressesBefore = walker.history.length;
    try {
      const outcome = await walker.attempt(attempt);
      if (!outcome) return false;
      this.outcomes.set(key, 'sight' in outcome ? await this.pictured(key, outcome, walker) : outcome);
    } finally {
      this.effort.presses += walker.history.length - pressesBefore;
      this.collect(walker, attempt.steps);
    }
    this.redraw();
    this.taken.delete(key);
    return true;
  }

  /** Takes the portrait, if this turns out to be a screen. */
  private async pictured(key: string, outcome: Outcome & { sight: Sight }, walker: Walker): Promise<Outcome> {
    const supposed = new Map(this.outcomes).set(key, { ...outcome, isPictured: true });
    if (!chartOf(this.first!, supposed, this.plan.maxSteps).stops.get(key)?.name) return outcome;
    try {
      // A second look, since a screen may fill in after it has first been still.
      const look = await walker.lookAgain(AFTER_INPUT);
      await this.portray(key, walker);
      return { ...outcome, sight: await look.sight(), isPictured: true };
    } catch (error) {
      return { start: outcome.start, ...(await walker.endOf(error)) };
    }
  }

  private async portray(key: string, walker: Walker): Promise<void> {
    const portrait = await portraitOf(walker.session, walker.look, this.plan.rules);
    this.portraits.set(key, portrait);
    // Tab may have scrolled or selected something, which a replay of the steps would not.
    if (portrait.focus_order?.length) walker.isSpent = true;
  }

  private collect(walker: Walker, meant: Incident['steps']): void {
    this.incidents.push(...walker.incidents.splice(0).map((incident) => ({ ...incident, meant })));
  }

  private redraw(): void {
    this.chart = chartOf(this.first!, this.outcomes, this.plan.maxSteps);
  }
}
