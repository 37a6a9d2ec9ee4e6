import { existsSync } from 'node:fs';
import type { VerifyRequest } from '../../base/contracts/requests.ts';
import type { MaskReport, RecordedResult } from '../../base/contracts/verify.ts';
import { envelope, errorEnvelope, type Recovery } from '../../base/envelope.ts';
import { SeerError } from '../../base/errors.ts';
import { refuseTogether } from '../../base/fields.ts';
import type { Session } from '../../base/session.ts';
import { shellCommand } from '../../base/shell.ts';
import { listMasks } from '../../core/compare/masks.ts';
import type { CompareSettings } from '../../core/compare/settings.ts';
import { compareSettings } from '../../core/compare/settings.ts';
import { type Decision, decide } from '../../core/view/decide.ts';
import type { View } from '../../core/view/view.ts';
import type { Baseline, BaselineStore } from '../evidence/baselines.ts';
import { baselineExists, baselinePath, collapsedBaselinePath, loadBaseline, storeOf } from '../evidence/baselines.ts';
import { defaultLoopFolder } from '../evidence/loop.ts';
import { type Subject, viewOf } from '../evidence/subject.ts';
import { lineReader } from './line-reader.ts';
import { explanationOf, summarise, summariseRefusal } from './summary.ts';
import { staleWarnings } from './warnings.ts';

/** The part of a result that does not depend on where its files go. */
export type Verdict = Omit<RecordedResult, 'run_id' | 'baseline' | 'current' | 'diff_image' | 'artifacts'>;

export interface Verification {
  name: string;
  current: Subject;
  /** Null if there is none, or if one is to be created. */
  baseline: Baseline | null;
  store: BaselineStore;
  settings: CompareSettings;
  /** Only a person's explicit flag sets "create" or "update". */
  mode: 'compare' | 'create' | 'update';
  useStoredMasks: boolean;
  failOnWarning: boolean;
  operation: 'verify' | 'check';
  refusesNewSize?: boolean;
  skipExplaining?: boolean;
  /** Read changed text from the pixels. A check does so unasked. */
  ocr?: boolean;
}

/** What an image comes to against its baseline. Nothing has been written. */
export interface Judged {
  request: Verification;
  verdict: Verdict;
  decision: Decision | null;
}

export type VerifyOptions = Pick<
  Verification,
  'store' | 'settings' | 'mode' | 'useStoredMasks' | 'failOnWarning' | 'ocr'
>;

/** What the fields that verify, check and suite share come to. */
export function verifyOptions(session: Session, request: Omit<VerifyRequest, 'image' | 'name'>): VerifyOptions {
  refuseTogether(request, 'create_baseline', 'update_baseline');
  return {
    store: storeOf(session, request),
    settings: compareSettings(request),
    mode: request.create_baseline ? 'create' : request.update_baseline ? 'update' : 'compare',
    useStoredMasks: !request.no_stored_masks,
    failOnWarning: request.fail_on_warning ?? false,
    ocr: request.ocr,
  };
}

/** The baseline that a request is held against. */
export async function baselineFor(
  { store, mode }: VerifyOptions,
  name: string,
  current?: Subject,
): Promise<Baseline | null> {
  if (mode !== 'create') return loadBaseline(store, name, current);
  if (existsSync(baselinePath(store, name))) throw baselineExists(baselinePath(store, name));
  return null;
}

export function masksOf({
  settings,
  useStoredMasks,
  baseline,
}: Pick<Verification, 'settings' | 'useStoredMasks' | 'baseline'>): MaskReport[] {
  return listMasks(settings, useStoredMasks ? baseline?.masks : undefined);
}

/** `seen` is what only the live view knew. */
export async function judge(session: Session, request: Verification, seen?: Pick<View, 'blink'>): Promise<Judged> {
  const { current, settings, mode, operation, ocr, skipExplaining, refusesNewSize } = request;
  const baseline = mode === 'create' ? current : request.baseline;
  const masks = masksOf(request);
  if (!baseline) return { request, verdict: await withoutBaseline(session, request, masks), decision: null };
  const isCheck = operation === 'check';
  const read = ocr || isCheck ? lineReader(session, ocr === true) : undefined;
  const rules = {
    settings,
    masks,
    skipExplaining,
    refusesNewSize,
    read,
    carets: isCheck ? ('known' as const) : undefined,
  };
  const decided = await decide(viewOf(baseline), { ...viewOf(current), blink: seen?.blink }, rules);
  const error = mode === 'compare' ? lostEvidence(request, baseline, masks) : null;
  const decision = error ? { ...decided, error, measured: undefined } : decided;
  return { request, verdict: verdictOf(request, baseline, decision), decision };
}

/** Without the masks or dialogs that were approved, neither a pass nor a failure would mean what it says. */
function lostEvidence(
  { operation, useStoredMasks }: Verification,
  { stale }: Subject,
  masks: MaskReport[],
): SeerError | null {
  const lost = stale.find(({ kind, bearsOnVerdict }) =>
    kind === 'approval'
      ? bearsOnVerdict && useStoredMasks
      : (bearsOnVerdict && operation === 'check') || masks.some((mask) => mask.kind === 'element'),
  );
  if (!lost) return null;
  const held = lost.kind === 'approval' ? 'masks' : lost.bearsOnVerdict ? 'dialogs or popups' : 'masked elements';
  return new SeerError('invalid_evidence', `${lost.path} holds the ${held} of another picture than the baseline`, {
    nextAction: 'Restore the baseline and the files beside it from version control, or have a person approve this run.',
  });
}

function verdictOf(request: Verification, baseline: Subject, decision: Decision): Verdict {
  const explained = {
    ...explanationOf(decision),
    warnings: [...staleWarnings(baseline, request.current), ...decision.warnings],
  };
  const { name, operation } = request;
  if (decision.measured) {
    const { status, metrics } = decision.measured;
    const summary = summarise(metrics, explained.changes, decision.omitted, status === 'pass');
    return {
      ...envelope(operation, status),
      name,
      summary,
      ...explained,
      ...metrics,
      ...optionsOf(request, decision.masks),
    };
  }
  const { error, recovery } = errorEnvelope(operation, decision.error);
  const isMismatch = ['image_size_mismatch', 'image_scale_mismatch'].includes(error.code);
  const dpiOf = (subject: Subject): number[] | null => subject.capture.sidecar?.dpi ?? null;
  return {
    ...envelope(operation, 'error'),
    name,
    summary: summariseRefusal(decision),
    error: isMismatch ? { ...error, details: decision.facts } : error,
    recovery,
    ...explained,
    size_evidence: {
      ...decision.facts,
      baseline_capture_dpi: dpiOf(baseline),
      current_capture_dpi: dpiOf(request.current),
      resized: false,
    },
    ...optionsOf(request, decision.masks),
  };
}

async function withoutBaseline(session: Session, request: Verification, masks: MaskReport[]): Promise<Verdict> {
  const { name, current, store } = request;
  await current.image.check();
  const legacy = collapsedBaselinePath(store, name);
  const loopFlag = store.loop === defaultLoopFolder(session) ? [] : [`--loop-dir=${store.loop}`];
  const approve = shellCommand(['seer', 'approve', ...loopFlag, ...(name.startsWith('-') ? ['--'] : []), name]);
  const legacyNote = legacy
    ? ` Seer 0.9 may have kept it in ${legacy}, a file that other names shared; it is not used.`
    : '';
  return {
    ...envelope(request.operation, 'needs_baseline'),
    name,
    summary: `There is no baseline yet.${legacyNote}`,
    legacy_baseline: legacy,
    ...askApproval(`run: ${approve}`),
    changes: [],
    changes_omitted: 0,
    color_profile_mismatch: null,
    warnings: [],
    ...optionsOf(request, masks),
  };
}

export function askApproval(how: string): { next_action: string; recovery: Recovery } {
  const next_action = `Show the current image to a person. If they approve it, ${how}`;
  return { next_action, recovery: { retryable: false, next_action } };
}

function optionsOf(
  { settings, failOnWarning }: Verification,
  masks: MaskReport[],
): Pick<Verdict, 'masks' | 'fail_on_warning' | 'tolerance' | 'thresholds' | 'comparison_options' | 'baseline_updated'> {
  return {
    masks,
    fail_on_warning: failOnWarning || undefined,
    tolerance: {
      max_diff_pixels: settings.maxDiffPixels,
      ignore_antialiasing: settings.ignoreAntialiasing,
      color_threshold: settings.colorThreshold,
    },
    thresholds: { max_diff_percent: settings.maxDiffPercent },
    comparison_options: {
      resize: settings.resize,
      ignore_rects: settings.ignoreRects,
      max_diff_percent: settings.maxDiffPercent,
    },
    baseline_updated: false,
  };
}
