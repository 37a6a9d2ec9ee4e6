import { existsSync } from 'node:fs';
import type { VerifyRequest } from '../../base/contracts/requests.ts';
import type { MaskReport, NeedsBaselineResult, RecordedResult, SinceLast } from '../../base/contracts/verify.ts';
import { envelope, errorEnvelope } from '../../base/envelope.ts';
import { SeerError } from '../../base/errors.ts';
import { refuseTogether } from '../../base/fields.ts';
import { sameSize } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import { shellCommand } from '../../base/shell.ts';
import { listMasks, locateMasks } from '../../core/compare/masks.ts';
import type { CompareSettings } from '../../core/compare/settings.ts';
import { compareSettings } from '../../core/compare/settings.ts';
import {
  type Baseline,
  type BaselineStore,
  baselineExists,
  baselinePath,
  collapsedBaselinePath,
  loadBaseline,
  NO_MASKS,
  storeOf,
} from '../evidence/baselines.ts';
import { defaultLoopFolder } from '../evidence/loop.ts';
import type { Subject } from '../evidence/subject.ts';
import { type Judgement, judge, viewOf } from './judge.ts';
import { lineReader } from './line-reader.ts';
import { recordRun, type Verdict } from './record.ts';
import { explanationOf, leadingCause, summarise } from './summary.ts';
import { failedOnWarnings, logWarnings } from './warnings.ts';

export interface Verification {
  name: string;
  current: Subject;
  store: BaselineStore;
  settings: CompareSettings;
  /** Only a person's explicit flag sets "create" or "update". */
  mode: 'compare' | 'create' | 'update';
  useStoredMasks: boolean;
  failOnWarning: boolean;
  operation: 'verify' | 'check';
  /** With no baseline, keep a run all the same, so that there is something to review and approve. */
  keepFirstRun: boolean;
  ignoreCaret?: boolean;
  skipExplaining?: boolean;
  /** Read changed text from the pixels. A check does so unasked. */
  ocr?: boolean;
  appLog?: Buffer;
  /** The baseline, if the caller has loaded it already. */
  baseline?: Baseline | null;
  /** The comparison, if the caller has made it already. */
  judgement?: Judgement;
  warnings?: string[];
  /** Changes that fail the check whatever the pixels say. */
  failures?: Judgement['changes'];
  /** Asked only if the verdict is not a pass. */
  sinceLast?: () => Promise<SinceLast | undefined>;
  /** Lets a caller add to the result before the run is written. */
  amend?: (verdict: Verdict, judgement: Judgement | null) => Verdict;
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

/** Compares an image with its baseline and records the evidence. */
export async function verifySubject(
  session: Session,
  request: Verification,
): Promise<RecordedResult | NeedsBaselineResult> {
  const { name, current, store, settings, mode, ignoreCaret, skipExplaining } = request;
  const path = baselinePath(store, name);
  if (mode === 'create' && existsSync(path)) throw baselineExists(path);
  const baseline =
    mode === 'create'
      ? { ...current, masks: NO_MASKS }
      : (request.baseline ?? (await loadBaseline(store, name, current)));
  const masks = listMasks(settings, request.useStoredMasks ? baseline?.masks : undefined);
  if (!baseline) return withoutBaseline(session, request, masks);

  const read = request.ocr || request.operation === 'check' ? lineReader(session, request.ocr === true) : undefined;
  const judged =
    request.judgement ?? (await judge(baseline, current, { settings, masks, ignoreCaret, skipExplaining, read }));
  const error = mode === 'compare' ? lostEvidence(request, baseline, masks) : null;
  const judgement = withFailures(error ? { ...judged, error, measured: undefined } : judged, request.failures);
  const installs = mode !== 'compare' && !judgement.error;
  const verdict = verdictOf(request, baseline, judgement);
  if (installs && mode === 'create') {
    Object.assign(verdict, { operation: 'baseline_create', baseline_created: path, summary: 'Saved as the baseline.' });
  }
  const amended = request.amend?.(verdict, judgement) ?? verdict;
  return recordRun(session, {
    ...request,
    verdict: {
      ...(request.failOnWarning && !installs ? failedOnWarnings(amended) : amended),
      baseline_updated: installs && mode === 'update',
    },
    operation: mode === 'create' ? 'baseline_create' : request.operation,
    baseline,
    judgement,
    commit: installs ? () => install(request, baseline) : undefined,
  });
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

function warningsOf({ warnings = [], appLog }: Verification, judgement?: Judgement): string[] {
  return [...warnings, ...(judgement?.warnings ?? []), ...logWarnings(appLog)];
}

function withFailures(judgement: Judgement, failures: Judgement['changes'] = []): Judgement {
  if (failures.length === 0) return judgement;
  const changes = [...failures, ...judgement.changes].map((change, index) => ({ ...change, id: index + 1 }));
  return judgement.error
    ? { ...judgement, changes }
    : { ...judgement, changes, measured: { ...judgement.measured, status: 'fail' } };
}

async function install({ store, name, current, useStoredMasks, mode }: Verification, old: Baseline): Promise<unknown> {
  const { installBaseline } = await import('../evidence/baseline-install.ts');
  // An update keeps the approved masks, which mean nothing at another size.
  const masks =
    useStoredMasks && old.masks !== NO_MASKS && sameSize(old.image.size, current.image.size) ? old.masks : null;
  return installBaseline(store, name, {
    png: current.image.bytes,
    sidecar: current.capture.sidecar,
    elements: current.elements,
    masks,
    onlyFirst: mode === 'create',
  });
}

function verdictOf(request: Verification, baseline: Subject, judgement: Judgement): Verdict {
  const explained = { ...explanationOf(judgement), warnings: warningsOf(request, judgement) };
  const { name, operation } = request;
  if (judgement.measured) {
    const { status, metrics } = judgement.measured;
    const summary = summarise(metrics, explained.changes, judgement.omitted, status === 'pass');
    return {
      ...envelope(operation, status),
      name,
      summary,
      ...explained,
      ...metrics,
      ...optionsOf(request, judgement.masks),
    };
  }
  const { error, recovery } = errorEnvelope(operation, judgement.error);
  const isMismatch = ['image_size_mismatch', 'image_scale_mismatch'].includes(error.code);
  const dpiOf = (subject: Subject): number[] | null => subject.capture.sidecar?.dpi ?? null;
  return {
    ...envelope(operation, 'error'),
    name,
    summary: `${leadingCause(explained.changes)}Not compared: ${error.message}.`,
    error: isMismatch ? { ...error, details: judgement.facts } : error,
    recovery,
    ...explained,
    size_evidence: {
      ...judgement.facts,
      baseline_capture_dpi: dpiOf(baseline),
      current_capture_dpi: dpiOf(request.current),
      resized: false,
    },
    ...optionsOf(request, judgement.masks),
  };
}

async function withoutBaseline(
  session: Session,
  request: Verification,
  masks: MaskReport[],
): Promise<RecordedResult | NeedsBaselineResult> {
  const { name, current, store, keepFirstRun } = request;
  await current.image.check();
  const legacy = collapsedBaselinePath(store, name);
  const loopFlag = store.loop === defaultLoopFolder(session) ? [] : [`--loop-dir=${store.loop}`];
  const approve = shellCommand(['seer', 'approve', ...loopFlag, ...(name.startsWith('-') ? ['--'] : []), name]);
  const nextAction = `Show the current image to a person. If they approve it, ${keepFirstRun ? `run: ${approve}` : 'repeat this command with --create-baseline.'}`;
  const legacyNote = legacy
    ? ` Seer 0.9 may have kept it in ${legacy}, a file that other names shared; it is not used.`
    : '';
  const asked = {
    name,
    summary: `There is no baseline yet.${legacyNote}`,
    legacy_baseline: legacy,
    next_action: nextAction,
    recovery: { retryable: false, next_action: nextAction },
  };
  const baseline = baselinePath(store, name);
  if (!keepFirstRun) {
    const { thresholds } = optionsOf(request, masks);
    return { ...envelope('verify', 'needs_baseline'), ...asked, baseline, current: current.sourcePath!, thresholds };
  }
  // These masks would be approved with the image, so they must work on it.
  const located = locateMasks(masks, null, viewOf(current));
  const unexplained = { changes: [], changes_omitted: 0, color_profile_mismatch: null, warnings: warningsOf(request) };
  const verdict: Verdict = {
    ...envelope(request.operation, 'needs_baseline'),
    ...asked,
    ...unexplained,
    ...optionsOf(request, located),
  };
  return recordRun(session, {
    ...request,
    verdict: request.amend?.(verdict, null) ?? verdict,
    baseline,
    judgement: null,
  });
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
