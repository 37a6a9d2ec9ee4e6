import type { Shard, SuiteCheck, SuiteResult, UnusedBaseline } from '../../base/contracts/suite.ts';
import { envelope, errorEnvelope, type Status, worstOf } from '../../base/envelope.ts';
import type { SeerError } from '../../base/errors.ts';
import { countOf } from '../../base/words.ts';
import { groupByCause } from '../../core/explain/groups.ts';

/** What a suite or a merge found. */
export interface Findings {
  title: string;
  checks: SuiteCheck[];
  unused: UnusedBaseline[];
  allowUnused: boolean;
  filtered?: boolean;
  notes: string[];
  shard: Shard | null;
  missingShards?: number[];
  /** Makes the whole an error, whatever the checks say. */
  error?: SeerError;
}

export type Circumstances = Pick<SuiteResult, 'started_at' | 'elapsed_seconds' | 'loop_dir' | 'artifacts'>;

export function buildResult(operation: SuiteResult['operation'], findings: Findings, rest: Circumstances): SuiteResult {
  const { title, checks, unused, allowUnused, notes, shard, error } = findings;
  const count = (status: Status): number => checks.filter((check) => check.status === status).length;
  const counts = {
    total: checks.length,
    pass: count('pass'),
    fail: count('fail'),
    needs_baseline: count('needs_baseline'),
    error: count('error'),
  };
  const floor = error ? 'error' : unused.length > 0 && !allowUnused ? 'fail' : 'pass';
  return {
    ...envelope(operation, worstOf([floor, ...checks.map(({ status }) => status)])),
    summary: summarise(counts, findings),
    ...wayOut(findings, counts),
    title,
    counts,
    checks,
    groups: groupByCause(checks.filter(({ status }) => status !== 'pass')).map(({ summary, screens }) => ({
      summary,
      screens,
    })),
    unused_baselines: unused.map(({ name }) => name),
    unused_baseline_files: unused.map(({ file }) => file),
    allow_unused: allowUnused,
    filtered: findings.filtered || undefined,
    notes,
    shard,
    missing_shards: findings.missingShards,
    ...rest,
  };
}

function summarise(counts: SuiteResult['counts'], { shard, unused, allowUnused, missingShards }: Findings): string {
  const parts = [
    `${counts.pass} of ${countOf(counts.total, 'check')} passed`,
    counts.fail > 0 && `${counts.fail} failed`,
    counts.needs_baseline > 0 && `${counts.needs_baseline} new`,
    counts.error > 0 && countOf(counts.error, 'error'),
    unused.length > 0 && `${countOf(unused.length, 'unused baseline')}${allowUnused ? ' (allowed)' : ''}`,
    missingShards?.length && `${countOf(missingShards.length, 'shard')} missing`,
  ];
  return `${shard ? `Shard ${shard.index}/${shard.total}: ` : ''}${parts.filter(Boolean).join(', ')}.`;
}

function wayOut(findings: Findings, counts: SuiteResult['counts']): Pick<SuiteResult, 'error' | 'recovery'> {
  if (findings.error) {
    const { error, recovery } = errorEnvelope(null, findings.error);
    return { error, recovery };
  }
  const broken = findings.checks.find((check) => check.error);
  if (broken?.error) {
    const others = counts.error > 1 ? ` (and ${countOf(counts.error - 1, 'more error')})` : '';
    const message = `check ${JSON.stringify(broken.name)}${others}: ${broken.error.message.replace(/\s+/g, ' ')}`;
    return { error: { code: broken.error.code, message }, recovery: broken.recovery };
  }
  const steps = [
    counts.pass < counts.total &&
      'Show the failed and new checks to a person (--html writes a page). "seer approve --all" accepts those with no fault.',
    findings.unused.length > 0 &&
      !findings.allowUnused &&
      'Bring back the checks of the unused baselines, delete those baselines, or pass --allow-unused.',
  ].filter(Boolean);
  return steps.length > 0 ? { recovery: { retryable: false, next_action: steps.join(' ') } } : {};
}
