import { ADVICE, type ErrorCode } from '../../base/error-codes.ts';
import { fields, list, number, text, texts } from '../../base/loose.ts';
import { countOf } from '../../base/words.ts';
import { objectionsTo } from '../../operations/evidence/objections.ts';
import type { Mark, PageCheck } from './model.ts';
import { boxesOf } from './run-report.ts';

type Json = Record<string, unknown>;
type Account = Pick<PageCheck, 'description' | 'variant' | 'objections' | 'problems' | 'nextAction' | 'steps'>;

const NEXT = {
  step: 'Look for what the failed step needs in the picture. If the app is wrong, fix it; if it has changed on purpose, edit the step.',
  assertion: 'If the app is wrong, fix it; if it has changed on purpose, edit the assertion.',
} as const;

/** What a result says beside its comparison. No schema has checked it. Its boxes are on the current image. */
export function accountOf(result: Json): Account {
  return {
    description: text(result.description),
    variant: text(result.variant),
    objections: objectionsTo(result),
    problems: problemsOf(result),
    nextAction: nextActionOf(result),
    steps: list(result.step_results)
      .map(fields)
      .map(({ summary, status }) => ({ summary: text(summary) ?? '', status: text(status) ?? '' })),
  };
}

function problemsOf(result: Json): Mark[] {
  const mark = (kind: string, summary: unknown, boxes?: unknown): Mark => ({
    kind,
    summary: text(summary) ?? '',
    boxes: boxesOf(boxes),
  });
  const omitted = number(result.findings_omitted);
  return [
    ...list(result.assertions)
      .map(fields)
      .flatMap(({ status, summary, found }) => (status === 'pass' ? [] : mark('assertion', summary, found))),
    ...(list(fields(result.motion).regions).length > 0
      ? [mark('moving', 'The picture kept changing here.', fields(result.motion).regions)]
      : []),
    ...texts(fields(result.unstable).varies).map((varies) => mark('varies', varies)),
    ...list(result.findings)
      .map(fields)
      .map(({ severity, summary, bounds }) => mark(severity === 'error' ? 'error' : 'warning', summary, [bounds])),
    ...(omitted ? [mark('warning', `The audit has ${countOf(omitted, 'more finding')}.`)] : []),
    ...texts(result.warnings).map((warning) => mark('warning', warning)),
  ];
}

/** A run's own report keeps no advice, so its error's usual one stands in. */
function nextActionOf({ error, recovery, step_results, assertions }: Json): string | undefined {
  const code = text(fields(error).code);
  const has = (entries: unknown, status: string): boolean =>
    list(entries).some((entry) => fields(entry).status === status);
  if (!code && has(step_results, 'failed')) return NEXT.step;
  if (!code && has(assertions, 'fail')) return NEXT.assertion;
  const usual = code && Object.hasOwn(ADVICE, code) ? ADVICE[code as ErrorCode] : undefined;
  return code && (text(fields(recovery).next_action) ?? usual);
}
