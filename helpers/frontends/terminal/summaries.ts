import type { StableWaitResult, WindowsResult } from '../../base/contracts/capture.ts';
import type { Metrics } from '../../base/contracts/comparison.ts';
import type { ApproveResult, CleanResult, ReportResult } from '../../base/contracts/evidence.ts';
import type { Assertion, ConditionWait, Inspection } from '../../base/contracts/query.ts';
import type { NeedsBaselineResult, RecordedResult, UnmetCheck } from '../../base/contracts/verify.ts';
import { formatSize } from '../../base/geometry.ts';
import { countOf, joinLines, oneLine, printableJson } from '../../base/words.ts';
import { describeAmount } from '../../core/compare/metrics.ts';
import type { Results } from '../../workflows/operations.ts';

// What a person at a terminal reads on stderr, made from the same result as the JSON.

const LISTED_CHANGES = 8;

export function summariseVerdict(result: RecordedResult | NeedsBaselineResult | UnmetCheck): string {
  const title = `${result.status.replace('_', ' ').toUpperCase()} ${result.name}`;
  if (!('run_id' in result)) return oneLine(`${title}: ${result.summary}`);
  const { changes, artifacts } = result;
  const listed = result.status === 'pass' ? [] : changes.slice(0, LISTED_CHANGES);
  const unlisted = changes.length - listed.length + result.changes_omitted;
  const amount =
    result.pixels_changed && listed.length > 0 ? `${describeAmount(result as Metrics)} changed` : undefined;
  return joinLines([
    `${title}: ${amount ?? result.summary}`,
    ...(amount ? (result.conditions_changed ?? []) : []).map((cause) => `  ${cause}`),
    ...(amount || result.error ? listed.map((change) => `  - ${change.summary}`) : []),
    amount && unlisted > 0 && `  - and ${countOf(unlisted, 'more change')}`,
    result.color_profile_mismatch && `  ${result.color_profile_mismatch.message}`,
    ...(result.findings ?? []).slice(0, LISTED_CHANGES).map(({ severity, summary }) => `  ${severity}: ${summary}`),
    ...(result.warnings ?? []).map((warning) => `  warning: ${warning}`),
    result.masks.length > 0 && `  masked: ${result.masks.map((mask) => mask.value).join('; ')}`,
    result.status !== 'pass' && `  see: ${artifacts.diff ?? artifacts.size_comparison ?? artifacts.current}`,
  ]);
}

export function summariseWindows({ windows }: WindowsResult): string {
  const lines = windows.map(
    ({ window_id, process, bounds, title }) => `${window_id}  ${process}  ${formatSize(bounds)}  ${title}`,
  );
  return joinLines(lines) || 'No app window is on screen.';
}

export function summariseInspection({ elements, complete, advice }: Inspection): string {
  return oneLine(`${countOf(elements.length, 'element')}${complete ? '' : ', incomplete'}. ${advice ?? ''}`).trimEnd();
}

export function summariseAssertion({ status, reason, condition, evidence }: Assertion): string | undefined {
  if (status === 'error') return undefined;
  const subject =
    printableJson(Object.values(condition)[0]) +
    (reason === 'value_differs' ? ` holds ${printableJson(evidence.matched_texts[0])}` : '');
  const [kind] = Object.keys(condition);
  const holds = 'field' in condition ? `holds ${printableJson(condition.value)}` : `is ${kind!.replace('text_', '')}`;
  if (!reason) return kind === 'text' ? `pass: ${subject}` : `pass: ${subject} ${holds}`;
  const similar = evidence.similar_texts.map((text) => printableJson(text)).join(', ');
  return `fail: ${reason.replaceAll('_', ' ')}: ${subject}${similar && `; the window has ${similar}`}`;
}

export function summariseWait(result: StableWaitResult | ConditionWait): string | undefined {
  if (result.status === 'error') return undefined;
  if ('last_assertion' in result) return `${summariseAssertion(result.last_assertion!)} (${result.elapsed_seconds} s)`;
  if (result.status === 'pass') return `Stable: ${result.artifacts.current}`;
  return oneLine(`Timed out. ${result.motion?.message ?? 'Allow a longer --timeout.'}`);
}

export function summariseApproval({ summary, approved, skipped, removed = [] }: ApproveResult): string {
  return joinLines([
    summary,
    ...approved.map(({ action, name, baseline }) => `  ${action} ${name}: ${baseline}`),
    ...removed.map(({ name, previous }) => `  removed ${name}; it is kept as ${previous}`),
    ...skipped.map(({ name, reason }) => `  skipped ${name}: ${reason}`),
  ]);
}

export function summariseReport({ artifacts }: ReportResult): string {
  return [artifacts.export, artifacts.html, artifacts.report]
    .flatMap((path) => (path ? `wrote ${path}` : []))
    .join('\n');
}

export function summariseCleaning({ dry_run, removed, skipped, summary }: CleanResult): string {
  const left = skipped.map(({ path, reason }) => `  left ${path}: ${reason}`);
  return joinLines([summary, ...(dry_run ? removed.map((path) => `  ${path}`) : []), ...left]);
}

export function summariseDoctor({ status, problems }: Results['doctor']): string {
  const lines = problems.map(({ name, affects, fix }) => `${name} is missing, for ${affects}: ${fix}`);
  return [...(status === 'pass' ? ['Ready to find and capture windows.'] : []), ...lines].join('\n');
}
