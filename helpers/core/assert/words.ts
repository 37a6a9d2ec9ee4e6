import type { Assertion, Condition } from '../../base/contracts/query.ts';
import { quoted } from '../../base/words.ts';
import { subjectOf } from './judge.ts';

export function describeCondition(condition: Condition): string {
  const subject = quoted(subjectOf(condition));
  if ('text' in condition) return `the text ${subject}`;
  if ('text_absent' in condition) return `no text ${subject}`;
  return 'field' in condition
    ? `${subject} to hold ${quoted(condition.value)}`
    : `${subject} to be ${Object.keys(condition)[0]}`;
}

export function describeMiss({ reason, evidence }: Assertion): string {
  if (!reason) return '';
  const list = (texts: string[]): string =>
    texts
      .slice(0, 3)
      .map((text) => quoted(text))
      .join(', ');
  const similar = evidence.similar_texts.length > 0 ? ` (the window has ${list(evidence.similar_texts)})` : '';
  const findings = {
    text_not_found: `it is not there${similar}`,
    text_present: `the window has ${list(evidence.matched_texts)}`,
    control_not_found: `there is no such control${similar}`,
    control_disabled: 'it is disabled',
    control_enabled: 'it is enabled',
    control_checked: 'it is checked',
    control_unchecked: 'it is not checked',
    value_differs: `it holds ${list(evidence.matched_texts)}`,
  };
  return `, but ${findings[reason]}`;
}
