import type { SuiteCheck, SuiteResult } from '../../base/contracts/suite.ts';
import { oneLine } from '../../base/words.ts';

interface TestCase {
  name: string;
  seconds?: number;
  problem?: { tag: 'failure' | 'error' | 'skipped'; type: string; message: string; details?: string[] };
  attachments?: string[];
  /** Shown for a test that passed, too. */
  output?: string[];
}

/** JUnit XML. Whatever turns the exit code from 0 is a failed test here, a missing baseline included. */
export function junitReport(result: SuiteResult): string {
  const cases = [...result.checks.map(caseOf), ...unusedCases(result), ...wholeSuiteCases(result)];
  const count = (tag: string): number => cases.filter(({ problem }) => problem?.tag === tag).length;
  const { title, shard } = result;
  const totals = {
    name: shard ? `${title} ${shard.index}/${shard.total}` : title,
    tests: cases.length,
    failures: count('failure'),
    errors: count('error'),
    time: result.elapsed_seconds.toFixed(3),
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes(totals)}>`,
    `  <testsuite${attributes({ ...totals, skipped: count('skipped'), timestamp: result.started_at.slice(0, 19) })}>`,
    ...cases.map((testCase) => caseXml(testCase, title)),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

function caseOf(check: SuiteCheck): TestCase {
  const { name, status, summary, changes = [], assertions = [], artifacts = {} } = check;
  const findings = (check.findings ?? []).map(({ severity, rule, summary: text }) => `${severity} ${rule}: ${text}`);
  const passed = {
    name,
    seconds: check.elapsed_seconds,
    output: [...findings, ...(check.warnings ?? []).map((text) => `warning: ${text}`)],
  };
  if (status === 'pass') return passed;
  const causes = [...assertions.filter((assertion) => assertion.status !== 'pass'), ...changes];
  const details = [
    ...causes.map((cause) => `- ${cause.summary}`),
    ...findings.map((finding) => `- ${finding}`),
    ...(check.recovery ? [check.recovery.next_action] : []),
    ...(check.run_id ? [`Run: ${check.run_id}`] : []),
  ];
  return {
    ...passed,
    problem: {
      tag: status === 'error' ? 'error' : 'failure',
      type: check.error?.code ?? status,
      message: summary,
      details,
    },
    attachments: ['diff', 'size_comparison', 'last_frame', 'current', 'baseline'].flatMap(
      (key) => artifacts[key] ?? [],
    ),
  };
}

function unusedCases({ unused_baselines, unused_baseline_files, allow_unused }: SuiteResult): TestCase[] {
  return unused_baselines.map((name, index) => ({
    name: `unused baseline: ${name}`,
    problem: {
      tag: allow_unused ? 'skipped' : 'failure',
      type: 'unused_baseline',
      message: `No check uses ${unused_baseline_files[index]}.`,
    },
  }));
}

function wholeSuiteCases({ operation, error, recovery, counts, missing_shards }: SuiteResult): TestCase[] {
  if (!error || (counts.error > 0 && !missing_shards?.length)) return [];
  const details = recovery && [recovery.next_action];
  return [{ name: `seer ${operation}`, problem: { tag: 'error', type: error.code, message: error.message, details } }];
}

function caseXml({ name, seconds = 0, problem, attachments = [], output = [] }: TestCase, classname: string): string {
  const opening = `    <testcase${attributes({ name, classname, time: seconds.toFixed(3) })}`;
  const lines = (texts: string[]): string => texts.map((text) => xmlText(oneLine(text))).join('\n');
  if (!problem)
    return output.length > 0 ? `${opening}><system-out>${lines(output)}</system-out></testcase>` : `${opening}/>`;
  const { tag, type, message, details = [] } = problem;
  // Jenkins and GitLab show files that are named in this form.
  const attached = lines(attachments.map((path) => `[[ATTACHMENT|${path}]]`));
  const labels = attributes(tag === 'skipped' ? { message } : { type, message });
  return [
    `${opening}>`,
    `      <${tag}${labels}>${lines([message, ...details])}</${tag}>`,
    ...(attached ? [`      <system-out>${attached}</system-out>`] : []),
    '    </testcase>',
  ].join('\n');
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${xmlText(String(value))}"`)
    .join('');
}

/** XML cannot hold most control characters even as references, so those are spelled out. */
function xmlText(text: string): string {
  return text
    .replace(/[<>&"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(
      /[\p{Cc}\p{Cs}\ufffe\uffff]/gu,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}
