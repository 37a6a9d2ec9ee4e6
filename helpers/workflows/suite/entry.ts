import type { AssertionOutcome, SuiteCheck } from '../../base/contracts/suite.ts';
import type { Timing } from '../../base/contracts/timeline.ts';
import type { MaskReport, RecordedResult, UnmetCheck } from '../../base/contracts/verify.ts';
import { errorEnvelope } from '../../base/envelope.ts';
import { toSeerError } from '../../base/errors.ts';
import { secondsSince } from '../../base/time.ts';

const LISTED_ARTIFACTS = ['bundle', 'baseline', 'current', 'diff', 'size_comparison', 'last_frame', 'app_log'];

/** A check's line in the suite's result, before it is named and timed. */
export type Entry = Omit<SuiteCheck, 'name' | 'elapsed_seconds'>;

/** Runs one check. Whatever it throws becomes its result, so that the others still run. */
export async function runIsolated(name: string, work: () => Promise<Entry>): Promise<SuiteCheck> {
  const startMs = performance.now();
  const entry = await work().catch(entryOfError);
  return { name, ...entry, elapsed_seconds: secondsSince(startMs) };
}

/** The gist of a result; the whole of it is in the run. */
export function entryOf(result: (RecordedResult & { assertions?: AssertionOutcome[] }) | UnmetCheck): Entry {
  const { status, summary, step_results } = result;
  const artifacts = artifactsIn(result.artifacts);
  if (!('run_id' in result))
    return {
      status,
      summary,
      run_id: null,
      step_results,
      motion: result.motion ?? undefined,
      ...withLoose(result, artifacts),
    };
  const { run_id, pixels_changed, assertions, error, recovery } = result;
  return {
    status,
    summary,
    run_id,
    changes: result.changes.map(({ kind, summary, signature, follows }) => ({ kind, summary, signature, follows })),
    conditions_changed: result.conditions_changed,
    pixels_changed,
    warnings: result.warnings?.length ? result.warnings : undefined,
    fail_on_warning: result.fail_on_warning,
    findings: result.findings,
    focus_order: result.focus_order,
    stored_masks: storedMasks(result.masks),
    step_results,
    assertions,
    ...timingIn(result),
    ...(error && { error: { code: error.code, message: error.message }, recovery }),
    artifacts,
  };
}

export function storedMasks(masks: MaskReport[]): string[] | undefined {
  const stored = masks.filter(({ source }) => source === 'baseline');
  return stored.length > 0 ? stored.map(({ value }) => value) : undefined;
}

export function entryOfError(thrown: unknown): Entry {
  const { error, recovery } = errorEnvelope(null, thrown);
  const { fields = {} } = toSeerError(thrown).extras;
  const step_results = fields.step_results as Entry['step_results'];
  return {
    status: 'error',
    summary: error.message,
    run_id: null,
    step_results,
    error,
    recovery,
    ...withLoose(fields, artifactsIn(fields)),
  };
}

function artifactsIn(fields: object): Record<string, string> {
  return Object.fromEntries(Object.entries(fields).filter(([key, path]) => path && LISTED_ARTIFACTS.includes(key)));
}

function timingIn({ timeline = [], response_ms }: Partial<Timing>): Pick<Entry, 'timeline' | 'response_ms'> {
  return {
    timeline: timeline.length > 0 ? timeline.map(({ picture: _, ...moment }) => moment) : undefined,
    response_ms: response_ms ?? undefined,
  };
}

/** With no run to hold the timeline's pictures, they are listed, so that they travel with a shard. */
function withLoose(timing: Partial<Timing>, artifacts: Record<string, string>): Partial<Entry> {
  const pictures = (timing.timeline ?? []).map(({ picture }, index) => [`timeline_${index + 1}`, picture]);
  return { ...timingIn(timing), artifacts: { ...artifacts, ...Object.fromEntries(pictures) } };
}
