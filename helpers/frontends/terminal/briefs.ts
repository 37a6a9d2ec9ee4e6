import type { Envelope } from '../../base/envelope.ts';
import { shortPath } from '../../base/paths.ts';
import { countOf, joinLines, printableJson } from '../../base/words.ts';
import type { OperationName, Results } from '../../workflows/operations.ts';
import { briefOf } from './brief.ts';
import { briefOfDiff } from './diff-brief.ts';
import { briefOfExploring } from './explore-brief.ts';
import { briefOfInspection } from './inspect-brief.ts';
import { briefOfMatch } from './match-brief.ts';
import { summariseApproval, summariseCleaning, summariseDoctor } from './summaries.ts';

type Briefs = { [N in OperationName]?: (result: Exclude<Results[N], number>, cwd: string) => string };

const RUN_ACTIONS = {
  started: 'a private desktop has started',
  reused: 'the private desktop was running',
  stopped: 'the private desktop has ended',
  not_running: 'no private desktop was running',
} as const;

/** For the results that the common form does not fit. */
const BRIEFS: Briefs = {
  diff: briefOfDiff,
  explore: briefOfExploring,
  match: briefOfMatch,
  inspect: briefOfInspection,
  approve: (result) => `${result.status}: ${summariseApproval(result)}`,
  clean: (result) => `${result.status}: ${summariseCleaning(result)}`,
  doctor: (result) => `${result.status}: ${summariseDoctor(result)}`,
  capture: ({ artifacts }, cwd) => joinLines([`pass: captured ${shortPath(cwd, artifacts.current)}`]),
  report: ({ artifacts: { export: archive, html, report } }, cwd) =>
    joinLines([
      `pass: wrote ${[archive, html, report].flatMap((path) => (path ? shortPath(cwd, path) : [])).join(', ')}`,
    ]),
  diagnostics: ({ schema_version: _, operation: __, status, ...facts }) =>
    joinLines([
      `${status}: the facts for a bug report`,
      ...Object.entries(facts).map(([name, value]) => `${name}: ${printableJson(value)}`),
    ]),
  run: ({ action, app }, cwd) =>
    joinLines([
      `pass: ${RUN_ACTIONS[action]}`,
      app && `app: pid ${app.pid}, window ${app.window_id ?? 'none yet'}, log ${shortPath(cwd, app.log)}`,
    ]),
  selftest({ status, checks }) {
    const having = (wanted: string): typeof checks => checks.filter((check) => check.status === wanted);
    return joinLines([
      `${status}: ${having('pass').length} of ${countOf(checks.length, 'row')} passed, ${having('skipped').length} skipped`,
      ...having('fail').map(({ name, detail }) => `- ${name}: ${detail}`),
    ]);
  },
};

/** The fields that show a result to be an operation's own, though it is an error. */
const OWN_FIELDS = ['screens', 'differences'];

/** Any command's result as a few lines for a model. The first word is its status. */
export function briefOfAny(result: Envelope, cwd: string): string {
  const isOwn = !result.error || OWN_FIELDS.some((field) => field in result);
  const brief = isOwn ? BRIEFS[result.operation as OperationName] : undefined;
  return brief ? brief(result as never, cwd) : briefOf(result, cwd);
}
