import type { DiffScreen } from '../../base/contracts/diff.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import type { RecordedResult } from '../../base/contracts/verify.ts';
import type { Session } from '../../base/session.ts';
import { countOf, quoted } from '../../base/words.ts';
import { describeStep } from '../../core/steps/phrase.ts';
import { readSteps } from '../../operations/steps/step-fields.ts';
import { record } from '../../operations/verify/record.ts';
import { causesIn, type Difference, inGeneral } from './differences.ts';
import type { Missed, Shot } from './shot.ts';
import type { Outcome, Trial } from './trial.ts';

const MAX_QUOTED_LOG = 120;
const SIDE_WORDS = { base: 'in the base', head: 'in the working tree', both: 'on both sides' } as const;

/** A screen's line in the result, with what the groups and the page need beside it. */
export interface Told {
  trial: Trial;
  screen: DiffScreen;
  differences: (Difference & { crop?: string })[];
  /** Of what was renamed on the way there. */
  wayCrop?: string;
}

/** Keeps a screen's run, with only what repeated, and puts its outcome into words. */
export async function tell(session: Session, trial: Trial, keepsSame: boolean): Promise<Told> {
  const { outcome, ways } = trial;
  const { status, missed, fleeting } = outcome;
  const unstable = [
    ...trial.unstable.ignore_elements.map((selector) => quoted(selector)),
    ...trial.unstable.ignore_rects.map((rect) => `the area ${rect}`),
    ...(trial.fleetingCrash ? [trial.fleetingCrash] : []),
    ...fleeting,
  ];
  const run = status !== 'same' || keepsSame ? await keepRun(session, outcome) : undefined;
  const [steps, baseSteps] = [wordsFor(ways.head), wordsFor(ways.base)];
  const isOtherWay = String(steps) !== String(baseSteps) && !missed;
  const reason =
    missed &&
    `${SIDE_WORDS[missed.side]}, ${missed.reason.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase())}`;
  const differences: Told['differences'] = [
    ...ofWholeScreen(trial).map((difference) => ({ ...difference, crop: run?.current ?? missed?.lastFrame })),
    ...outcome.differences.map((difference) => {
      const change = run?.changes.find(({ id }) => id === difference.change?.id);
      const whole = status === 'removed' ? missed?.lastFrame : undefined;
      return { ...difference, change, crop: change?.crop ?? difference.finding?.crop ?? whole };
    }),
  ];
  const [first, ...others] = causesIn({ differences });
  const paths = {
    bundle: run?.artifacts.bundle,
    before: status === 'removed' ? run?.current : run?.artifacts.baseline,
    after: status === 'removed' ? undefined : run?.current,
    diff: run?.artifacts.diff,
    last_frame: missed?.lastFrame,
    app_log: missed?.appLog ?? run?.artifacts.app_log,
  };
  const screen: DiffScreen = {
    name: trial.screen.name,
    status,
    summary: first
      ? `${first.summary}${others.length > 0 ? `, and ${countOf(others.length, 'more change')}` : ''}`
      : (reason ?? 'It looks as it did.'),
    reason,
    steps: status === 'removed' ? baseSteps : steps,
    base_steps: isOtherWay ? baseSteps : undefined,
    changes: differences.flatMap(({ change }) => change ?? []),
    changes_omitted: status === 'changed' ? (run?.changes_omitted ?? 0) : 0,
    unstable,
    warnings: outcome.contrast?.judged.decision?.treeWarnings ?? [],
    artifacts: Object.fromEntries(
      Object.entries(paths).filter((entry): entry is [string, string] => Boolean(entry[1])),
    ),
  };
  const { renaming } = trial;
  const way = renaming && (await keepRun(session, { contrast: renaming, differences: renaming.differences }));
  return { trial, screen, differences, wayCrop: way?.changes[0]?.crop ?? undefined };
}

function ofWholeScreen({ outcome: { status, missed }, screen: { name }, base }: Trial): Difference[] {
  if (status === 'added')
    return [{ kind: 'screen_added', summary: `a new screen: ${name}`, signature: `added ${name}` }];
  if (status === 'removed')
    return [
      { kind: 'screen_removed', summary: `a screen can no longer be reached: ${name}`, signature: `removed ${name}` },
    ];
  return status === 'changed' && missed ? [crashOf(missed, base)] : [];
}

/** Many screens may lie behind one step that crashes. */
function crashOf({ code, steps = [], printed }: Missed, base: Shot): Difference {
  const last = steps.findLast(({ status }) => status === 'done')?.summary;
  const event = `the app ${code === 'app_unresponsive' ? 'freezes' : 'ends'} ${last ? `after ${quoted(last)}` : 'as it starts'}`;
  // What the base prints too is no reason.
  const line = printed?.at(-1);
  const isNew = line && !base.printed?.map(inGeneral).includes(inGeneral(line));
  const summary = isNew ? `${event}; its log ends with ${quoted(line, MAX_QUOTED_LOG)}` : event;
  return { kind: 'crash', summary, signature: inGeneral(summary) };
}

function keepRun(
  session: Session,
  { contrast, differences }: Pick<Outcome, 'contrast' | 'differences'>,
): Promise<RecordedResult> | undefined {
  if (!contrast) return undefined;
  const { judged, head } = contrast;
  const ofKind = (kind: Difference['kind']): Difference[] =>
    differences.filter((difference) => difference.kind === kind);
  const verdict = {
    ...judged.verdict,
    changes: differences.flatMap(({ change }) => change ?? []),
    findings: ofKind('finding').length > 0 ? ofKind('finding').map(({ finding }) => finding!) : undefined,
    assertions: ofKind('assertion').map(({ summary }) => ({ status: 'fail', summary })),
    warnings: [...ofKind('crash').map(({ summary }) => summary), ...(judged.decision?.treeWarnings ?? [])],
    step_results: head.steps,
  };
  return record(session, { ...judged, verdict }, { appLog: head.log });
}

function wordsFor({ steps }: CheckFields): string[] {
  return readSteps(steps).map(describeStep);
}
