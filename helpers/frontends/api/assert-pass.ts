import { fields, list, text } from '../../base/loose.ts';
import { joinLines } from '../../base/words.ts';
import type { AssertPass } from './types.ts';

const EVIDENCE = [
  'baseline',
  'current',
  'diff',
  'size_comparison',
  'last_frame',
  'app_log',
  'bundle',
  'html',
  'report',
];

export const assertPass: AssertPass = (result) => {
  if (result instanceof Promise) throw new TypeError('assertPass needs a result; put "await" before the call');
  if (result.status === 'pass') return;
  const failedChecks = list(fields(result).checks).filter((check) => fields(check).status !== 'pass');
  throw Object.assign(new Error(joinLines([result, ...failedChecks].flatMap(describe))), { result });
};

function describe(outcome: unknown): string[] {
  const result = fields(outcome);
  const { status, name, operation, summary, error, reason, condition, recovery } = result;
  const unmet = text(reason) && `${String(reason).replaceAll('_', ' ')}: ${JSON.stringify(condition)}`;
  const paths = { ...result, diff: result.diff_image, ...fields(result.artifacts) } as Record<string, unknown>;
  return [
    `${name ?? operation} ended with "${status}": ${text(summary) ?? text(fields(error).message) ?? unmet}`,
    ...list(result.changes).map((change) => `  - ${fields(change).summary}`),
    ...EVIDENCE.flatMap((role) => (text(paths[role]) ? `  ${role}: ${paths[role]}` : [])),
    ...(recovery ? [`  next: ${fields(recovery).next_action}`] : []),
  ];
}
