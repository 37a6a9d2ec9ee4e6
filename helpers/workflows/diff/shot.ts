import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { MotionReport } from '../../base/contracts/capture.ts';
import type { Finding } from '../../base/contracts/finding.ts';
import type { StepResult } from '../../base/contracts/steps.ts';
import type { AssertionOutcome } from '../../base/contracts/suite.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import type { Masks, UnmetCheck } from '../../base/contracts/verify.ts';
import type { ErrorCode } from '../../base/error-codes.ts';
import { SeerError } from '../../base/errors.ts';
import { text } from '../../base/loose.ts';
import type { Session } from '../../base/session.ts';
import { linesOf } from '../../base/words.ts';
import type { View } from '../../core/view/view.ts';
import { NO_MASKS } from '../../operations/evidence/baselines.ts';
import type { Subject } from '../../operations/evidence/subject.ts';
import { readSteps } from '../../operations/steps/step-fields.ts';
import { verifyOptions } from '../../operations/verify/verdict.ts';
import { logWarnings } from '../../operations/verify/warnings.ts';
import { asksAboutTime } from '../check/between.ts';
import { sight } from '../check/check.ts';
import type { Builds } from './builds.ts';
import type { Side } from './stage.ts';

/** A target that one side lacks is waited for in vain. A miss is tried again, with the whole timeout. */
const HASTY_STEP_SECONDS = 8;
/** So many that the warnings which an app always logs leave room for a new one. */
const MAX_LOG_LINES = 200;
/** What is wrong with this machine or with the request would be wrong for every screen. */
const FATAL: readonly ErrorCode[] = [
  'interrupted',
  'prepare_failed',
  'dependency_missing',
  'sandbox_unavailable',
  'platform_unsupported',
  'screen_recording_required',
  'accessibility_required',
  'invalid_arguments',
];
const CRASHES: readonly ErrorCode[] = ['app_exited', 'app_unresponsive'];
const DEAD_ENDS: readonly ErrorCode[] = ['window_not_found', 'target_covered'];

export interface Output {
  /** The log's tracebacks and critical messages. */
  logged: string[];
  /** The log's last lines. */
  printed: string[];
}

/** A screen as one start of one side showed it. */
export interface Seen extends Output, Pick<View, 'blink'> {
  subject: Subject;
  /** Undefined if it was not audited. */
  findings?: Finding[];
  failedAssertions: Pick<AssertionOutcome, 'condition' | 'summary'>[];
  log?: Buffer;
  steps?: StepResult[];
  /** What never kept still, and was left out of the wait. */
  restless: Masks;
}

export interface Missed extends Partial<Output> {
  miss: 'unreached' | 'crash' | 'error';
  reason: string;
  code?: ErrorCode;
  nextAction?: string;
  steps?: StepResult[];
  motion?: MotionReport;
  lastFrame?: string;
  appLog?: string;
}

export type Shot = Seen | Missed;

export interface Aim {
  /** What it is expected to look like. If it does, it has the same audit findings. */
  like?: Seen;
  /** Left out of the wait. */
  masks?: Masks;
  isPatient?: boolean;
}

export function isSeen(shot: Shot | undefined): shot is Seen {
  return shot !== undefined && 'subject' in shot;
}

export function joinMasks(...all: Partial<Masks>[]): Masks {
  const joined = (kind: keyof Masks): string[] => [...new Set(all.flatMap((masks) => masks[kind] ?? []))];
  return { ignore_elements: joined('ignore_elements'), ignore_rects: joined('ignore_rects') };
}

export function masksOf({ ignore_elements = [], ignore_rects = [] }: CheckFields): Masks {
  return { ignore_elements, ignore_rects: ignore_rects.map(String) };
}

/** Starts either side and takes it to a screen. */
export class Camera {
  readonly starts: Record<Side, number> = { base: 0, head: 0, bare: 0 };
  private readonly builds: Builds;
  private readonly loop: string;

  constructor(builds: Builds, loop: string) {
    this.builds = builds;
    this.loop = loop;
  }

  shoot(side: Side, name: string, fields: CheckFields, aim: Aim = {}): Promise<Shot> {
    const steps = readSteps(fields.steps).map((step) =>
      aim.isPatient || fields.timeout || step.wait !== undefined || step.sleep !== undefined
        ? step
        : { timeout: HASTY_STEP_SECONDS, ...step },
    );
    const isAlone = fields.headless === false || fields.clean === false || asksAboutTime(fields);
    return this.builds.run(
      side,
      { ...fields, steps },
      (session, placed) => this.take(session, side, name, placed, aim),
      isAlone,
    );
  }

  /** A mask may name what only the other side has, and a spinner may need one, so this can take a few starts. */
  private async take(
    session: Session,
    side: Side,
    name: string,
    fields: CheckFields,
    { like, masks: known = NO_MASKS }: Aim,
  ): Promise<Shot> {
    let masks = joinMasks(masksOf(fields), known);
    let restless: Masks | undefined;
    for (;;) {
      this.starts[side]++;
      session.progress(`${name}, in ${side === 'head' ? 'the working tree' : 'the base'}…`);
      const request = { ...fields, ...masks, name, loop_dir: this.loop };
      const baseline = like ? { ...like.subject, masks: NO_MASKS } : null;
      const outcome = await sight(
        { ...session, progress() {} },
        {
          ...request,
          ...verifyOptions(session, request),
          baseline,
          skipExplaining: true,
          // The same picture says nothing of the Tab order, or of what came before it.
          auditsOnlyChanges: like?.findings !== undefined && !fields.keyboard && !asksAboutTime(fields),
        },
      ).catch((error) => (error instanceof SeerError && !FATAL.includes(error.code) ? error : Promise.reject(error)));
      session.signal.throwIfAborted();
      if (outcome instanceof SeerError) {
        const kept = masks.ignore_elements.filter((selector) => selector !== outcome.extras.fields?.mask);
        if (kept.length === masks.ignore_elements.length) return missedBy(outcome);
        masks = { ...masks, ignore_elements: kept };
      } else if ('judged' in outcome) {
        const { judged, blink, log } = outcome;
        const {
          findings,
          step_results: steps,
          assertions = [],
        } = judged.verdict as typeof judged.verdict & { assertions?: AssertionOutcome[] };
        const failedAssertions = assertions.flatMap(({ status, condition, summary }) =>
          status === 'pass' ? [] : { condition, summary },
        );
        return {
          subject: judged.request.current,
          blink,
          findings: findings ?? (fields.audit ? like?.findings : undefined),
          failedAssertions,
          ...outputIn(log),
          log,
          steps,
          restless: restless ?? NO_MASKS,
        };
      } else {
        const flags = outcome.motion?.suggested_flags ?? [];
        if (restless || flags.length === 0) return missedIn(outcome);
        const after = (flag: string): string[] => flags.filter((_, index) => flags[index - 1] === flag);
        restless = { ignore_elements: after('--ignore-element'), ignore_rects: after('--ignore-rect') };
        masks = joinMasks(masks, restless);
      }
    }
  }
}

function missedIn({ summary, motion, step_results: steps, artifacts }: UnmetCheck): Missed {
  const miss = motion ? 'error' : 'unreached';
  return {
    miss,
    reason: summary,
    steps,
    motion: motion ?? undefined,
    lastFrame: artifacts.last_frame,
    ...keptLog(artifacts.app_log),
  };
}

function missedBy({ code, message, nextAction, extras: { fields = {} } }: SeerError): Missed {
  return {
    miss: CRASHES.includes(code) ? 'crash' : DEAD_ENDS.includes(code) ? 'unreached' : 'error',
    ...{ reason: message, code, nextAction, steps: fields.step_results as StepResult[] | undefined },
    lastFrame: text(fields.last_frame),
    ...keptLog(text(fields.app_log)),
  };
}

function keptLog(appLog: string | undefined): Pick<Missed, 'appLog' | keyof Output> {
  return appLog ? { appLog, ...outputIn(readFileSync(appLog)) } : {};
}

function outputIn(log: Buffer | undefined): Output {
  const lines = linesOf(stripVTControlCharacters(log?.toString() ?? ''));
  return {
    logged: logWarnings(log, MAX_LOG_LINES),
    printed: lines.flatMap((line) => line.trim() || []).slice(-MAX_LOG_LINES),
  };
}
