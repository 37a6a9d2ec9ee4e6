import type { WindowsResult } from '../../base/contracts/capture.ts';
import type { FocusStop } from '../../base/contracts/finding.ts';
import type { ActResult } from '../../base/contracts/look.ts';
import type { Assertion, ConditionWait } from '../../base/contracts/query.ts';
import type { SuiteCheck, SuiteResult } from '../../base/contracts/suite.ts';
import type { TimelineEntry } from '../../base/contracts/timeline.ts';
import type { RecordedResult } from '../../base/contracts/verify.ts';
import type { Envelope } from '../../base/envelope.ts';
import { shortPath } from '../../base/paths.ts';
import { countOf, joinLines, namesInWords, printableJson, quoted } from '../../base/words.ts';
import { roleInWords } from '../../core/elements/roles.ts';
import { isToldByCauses } from '../../operations/evidence/objections.ts';
import { summariseAssertion, summariseWait, summariseWindows } from './summaries.ts';

const LISTED = 8;
const LISTED_STOPS = 40;
const OUTLINE_LINES = 400;

/** The form of brief that most results share. */
export function briefOf(envelope: Envelope, cwd: string): string {
  const result = envelope as Envelope &
    Partial<
      Omit<RecordedResult, keyof Envelope> &
        Pick<ActResult, 'outline' | 'notes' | 'steps'> &
        Pick<SuiteResult, 'checks' | 'groups'>
    >;
  const {
    operation,
    status,
    name,
    error,
    recovery,
    changes = [],
    since_last,
    outline,
    checks = [],
    findings = [],
  } = result;
  const artifacts: Record<string, string | null | undefined> = result.artifacts ?? {};
  const short = (path: string | null | undefined): string | undefined => (path ? shortPath(cwd, path) : undefined);
  const lines = (texts: string[], omitted: number = 0, most: number = LISTED): string[] => {
    const more = Math.max(0, texts.length - most) + omitted;
    return [...texts.slice(0, most), ...(more > 0 ? [`- and ${more} more`] : [])];
  };
  const bullets = (list: { summary: string }[]): string[] => list.map(({ summary }) => `- ${summary}`);
  const isTold = changes.length > 0 && result.summary?.includes(changes[0]!.summary);
  const isListed = changes.length > 1 || (changes.length === 1 && !isTold);
  const isAllListed = operation === 'act' && status === 'pass' && isListed && isTold;
  const isSameEdit = since_last && bullets(since_last.changes).join() === bullets(changes).join() && changes.length > 0;
  const picture = ['look', 'act', 'audit'].includes(operation!)
    ? (artifacts.marked ?? artifacts.current)
    : status !== 'pass' &&
      (artifacts.size_comparison ?? artifacts.last_frame ?? artifacts.html ?? (name && artifacts.current));
  const isListing = operation === 'windows' && !error;
  return joinLines([
    `${status}${name ? ` ${name}` : ''}: ${isAllListed ? countOf(changes.length + (result.changes_omitted ?? 0), 'change') : headline(envelope)}`,
    ...(isListing ? summariseWindows(envelope as WindowsResult).split('\n') : []),
    ...(isListed ? lines(bullets(changes), result.changes_omitted) : []),
    ...lines(noticed(result.timeline).map((moment) => `${moment.line} (${short(moment.picture)})`)),
    ...(!since_last
      ? []
      : isSameEdit
        ? ['since last run: just this']
        : since_last.changes.length === 0
          ? ['since last run: nothing changed']
          : ['since last run:', ...lines(bullets(since_last.changes))]),
    ...lines(suiteLines(checks, result.groups ?? []), 0, 20),
    ...lines(
      [
        ...(result.warnings ?? []),
        ...checks.flatMap((check) => check.warnings?.map((warning) => `${check.name}: ${warning}`) ?? []),
      ].map((warning) => `warning: ${warning}`),
    ),
    ...lines(
      findings.map(({ severity, rule, summary }, index) => `${index + 1}. ${severity} ${rule}: ${summary}`),
      result.findings_omitted,
      20,
    ),
    ...focusLines(result.focus_order ?? [], short(result.focus_picture)),
    ...(result.rules_not_run ?? []).map(({ rule, reason }) => `not run: ${rule}: ${reason}`),
    ...(outline ? lines(outline.split('\n'), 0, OUTLINE_LINES) : []),
    ...(result.notes ?? []).map((note) => `note: ${note}`),
    operation === 'act' && result.steps?.length && `steps: ${printableJson(result.steps)}`,
    picture && `${picture === artifacts.html ? 'page' : 'picture'}: ${short(picture)}`,
    result.video && `video: ${short(result.video)}`,
    recovery && (error || status === 'needs_baseline') && `next: ${recovery.next_action}`,
  ]);
}

function focusLines(stops: FocusStop[], picture: string | undefined): string[] {
  const names = stops.map(
    (stop, index) => `${index + 1} ${roleInWords(stop)}${stop.name ? ` ${quoted(stop.name, 30)}` : ''}`,
  );
  return stops.length > 0 ? [`tab order: ${namesInWords(names, LISTED_STOPS)} (${picture})`] : [];
}

/** What a person would have noticed between the stills. */
function noticed(timeline: TimelineEntry[] = []): { line: string; picture: string }[] {
  return timeline.flatMap(({ noticeable, at_ms, summary, picture }) =>
    noticeable ? { line: `at ${at_ms} ms: ${summary}`, picture } : [],
  );
}

/** Errors and faults, then each cause once, then the new checks. */
function suiteLines(checks: SuiteCheck[], groups: NonNullable<SuiteResult['groups']>): string[] {
  const line = ({ status, name, summary }: SuiteCheck): string => `- ${status} ${name}: ${summary}`;
  const having = (status: string): SuiteCheck[] => checks.filter((check) => check.status === status);
  return [
    ...[...having('error'), ...having('fail').filter((check) => !isToldByCauses(check))].map(line),
    ...groups.map(({ summary, screens }) => `- fail ${namesInWords(screens)}: ${summary}`),
    ...having('needs_baseline').map(line),
  ];
}

function headline(result: Envelope & { summary?: string }): string | undefined {
  const { operation, error, summary } = result;
  if (operation === 'windows' && !error) return countOf((result as WindowsResult).windows.length, 'window');
  if (error) return `${error.code}: ${summary ?? error.message}`;
  const told =
    operation === 'assert'
      ? summariseAssertion(result as Assertion)
      : operation === 'wait'
        ? summariseWait(result as ConditionWait)
        : summary;
  return told?.replace(/^(pass|fail): /, '');
}
