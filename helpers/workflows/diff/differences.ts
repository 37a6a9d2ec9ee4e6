import type { Change } from '../../base/contracts/comparison.ts';
import type { DiffGroup } from '../../base/contracts/diff.ts';
import type { Finding } from '../../base/contracts/finding.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import type { Masks } from '../../base/contracts/verify.ts';
import { type Box, boxOf, intersect } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import { selectBoxes } from '../../core/compare/element-masks.ts';
import { signedChange } from '../../core/explain/signature.ts';
import { layoutOf } from '../../core/view/decide.ts';
import { NO_MASKS } from '../../operations/evidence/baselines.ts';
import { viewOf } from '../../operations/evidence/subject.ts';
import { type Judged, judge, verifyOptions } from '../../operations/verify/verdict.ts';
import { isSeen, type Seen, type Shot } from './shot.ts';

/** One thing that the branch changed or broke on a screen. */
export interface Difference {
  kind: DiffGroup['kind'];
  summary: string;
  signature: string;
  change?: Change;
  finding?: Finding;
}

/** One shot of the base against one of the working tree. */
export interface Contrast {
  judged: Judged;
  head: Seen;
  differences: Difference[];
  /** The faults that the base has too. */
  inherited: { logged: string[]; findings: Finding[] };
}

export interface Terms {
  name: string;
  fields: CheckFields;
  masks: Masks;
  loop: string;
}

/** Of the masks, those that name something in each of these. What only one side has is a change. */
export function masksFitting(masks: Masks, ...shots: Seen[]): Masks {
  const trees = shots.map(({ subject }) => layoutOf(viewOf(subject)).elements ?? []);
  return {
    ...masks,
    ignore_elements: masks.ignore_elements.filter((selector) =>
      trees.every((tree) => selectBoxes(selector, tree).length > 0),
    ),
  };
}

/** With no base, only the faults are differences. */
export async function contrast(
  session: Session,
  { name, fields, masks, loop }: Terms,
  base: Seen | null,
  head: Seen,
): Promise<Contrast> {
  const options = verifyOptions(session, {
    ...fields,
    ...masksFitting(masks, head, base ?? head),
    loop_dir: loop,
    fail_on_warning: false,
  });
  const baseline = base && { ...base.subject, masks: NO_MASKS };
  const judged = await judge(session, { ...options, name, current: head.subject, baseline, operation: 'check' }, head);
  const pictured = judged.verdict.status === 'fail' ? judged.verdict.changes : [];
  const [before, after] = [base ?? head, head].map(
    ({ subject }) => subject.elements?.window_title.normalize() ?? '',
  ) as [string, string];
  const title = { cause: { type: 'title', before, after }, bounds: boxOf({ width: 0, height: 0 }), pixels: 0 } as const;
  const changes = before === after ? pictured : [...pictured, signedChange(title, pictured.length)];
  const logged = byOrigin(head.logged, base?.logged, inGeneral);
  const findings = byOrigin(
    head.findings ?? [],
    base?.findings?.map((finding) => renamed(finding, changes)),
    findingKey,
  );
  const differences = [
    ...logged.brought.map(loggedFault),
    ...byOrigin(head.failedAssertions, base?.failedAssertions, conditionKey).brought.map((assertion) =>
      fault('assertion', `an assertion no longer holds: ${assertion.summary}`, conditionKey(assertion)),
    ),
    ...findings.brought.map(auditFault),
    ...changes.map(
      (change): Difference => ({ kind: 'change', summary: change.summary, signature: change.signature!, change }),
    ),
  ];
  return { judged, head, differences, inherited: { logged: logged.inherited, findings: findings.inherited } };
}

/** What a start logged or an audit found, whatever the other side has. */
export function faultsIn(shot: Shot): Difference[] {
  return [...(shot.logged ?? []).map(loggedFault), ...((isSeen(shot) && shot.findings) || []).map(auditFault)];
}

/** Not its summary, which may hold a time that differs at every start. */
function conditionKey({ condition }: { condition: object }): string {
  return JSON.stringify(condition);
}

function loggedFault(line: string): Difference {
  return fault('crash', line, inGeneral(line));
}

function auditFault(finding: Finding): Difference {
  const summary = `audit ${finding.severity} (${finding.rule}): ${finding.summary}`;
  return { ...fault('finding', summary, findingKey(finding)), finding };
}

function fault(kind: Difference['kind'], summary: string, signature: string): Difference {
  return { kind, summary, signature: `${kind} ${signature}` };
}

/** Whether another contrast shows this too, if only as some change in its place. */
export function recursIn({ signature, change }: Difference, { differences }: Contrast): boolean {
  const isThere = (box: Box | undefined): boolean => Boolean(change && box && intersect(change.bounds, box));
  return differences.some((other) => other.signature === signature || isThere(other.change?.bounds));
}

export function causesIn({ differences }: Pick<Contrast, 'differences'>): Difference[] {
  return differences.filter(({ change }) => !change?.follows);
}

export function findingKey({ rule, element, summary }: Finding): string {
  return JSON.stringify([rule, element?.name ? element : inGeneral(summary)]);
}

/** Without the figures and addresses that differ from start to start. */
export function inGeneral(text: string): string {
  return text.replace(/0x[\da-f]+|\d+/gi, '#');
}

/** The branch has brought what the base does not have as often. */
function byOrigin<T>(now: T[], old: T[] = [], keyOf: (item: T) => string): { brought: T[]; inherited: T[] } {
  const keys = old.map(keyOf);
  const sorted = { brought: [] as T[], inherited: [] as T[] };
  for (const item of now) {
    const at = keys.indexOf(keyOf(item));
    if (at >= 0) keys.splice(at, 1);
    sorted[at >= 0 ? 'inherited' : 'brought'].push(item);
  }
  return sorted;
}

/** A pale label that has been reworded is no new fault. */
function renamed(finding: Finding, changes: Change[]): Finding {
  const edit = changes.find(({ kind, before }) => kind === 'text' && before === finding.element?.name);
  return edit ? { ...finding, element: { ...finding.element!, name: String(edit.after) } } : finding;
}
