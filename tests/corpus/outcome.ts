import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import type { Change } from '../../helpers/base/contracts/comparison.ts';
import type { Image } from '../../helpers/core/image/image.ts';
import { type Reader, replayAct, replayAssertion, replayAudit, replayChange } from './replay.ts';
import { type Case, type Recorded, readView } from './store.ts';

/** What Seer says of a case now, in the form of its expected lines. */
export async function outcomeOf({ kind, views, pointers, expected }: Case, read: Reader): Promise<string[]> {
  const [first, second] = views.map(readView) as [Recorded, Recorded];
  if (kind === 'audit') {
    const { findings, rules_not_run } = await replayAudit(first, read);
    const notRun = rules_not_run.map(({ rule }) => rule).join(', ');
    return [
      ...findings.map(({ severity, rule, summary }) => `${severity} ${rule}: ${summary}`),
      ...(notRun ? [`not run: ${notRun}`] : []),
    ];
  }
  if (kind === 'assert') {
    const answers: string[] = [];
    // Each expected line starts with its question.
    for (const line of expected) {
      const [question, field, text] = /^(\w+) (".*")/.exec(line)!;
      const { status, reason, evidence } = await replayAssertion(first, { [field!]: JSON.parse(text!) }, read);
      answers.push(`${question}: ${status === 'error' ? `lacks evidence, ${evidence.basis}` : (reason ?? status)}`);
    }
    return answers;
  }
  if (kind === 'act') {
    const { summary, changes } = await replayAct(first, second, pointers, read);
    return [summary, ...changes.map(lineOf)];
  }
  const { changes, omitted, pixels, warnings } = await replayChange(first, second, read);
  const accounted = changes.reduce((sum, change) => sum + change.pixels_changed, 0);
  if (pixels !== undefined && omitted === 0) assert.equal(accounted, pixels, 'each pixel belongs to one change');
  return [
    ...changes.map(lineOf),
    ...(omitted ? [`omitted: ${omitted}`] : []),
    ...warnings.map((text) => `warning: ${text}`),
  ];
}

export function hashOf({ data }: Image): string {
  return createHash('sha256').update(data).digest('hex').slice(0, 16);
}

function lineOf({ kind, summary, element, before, after, offset, source }: Change): string {
  const fields = JSON.stringify({ ...element, before, after, ...offset, source }, (_, value) => value ?? undefined);
  return `${kind}: ${summary}${fields === '{}' ? '' : `  ${fields}`}`;
}
