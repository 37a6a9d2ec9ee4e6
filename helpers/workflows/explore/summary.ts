import type { Restraint, SuiteChanges } from '../../base/contracts/explore.ts';
import { groupBy } from '../../base/lists.ts';
import { countOf } from '../../base/words.ts';
import type { Exploration } from './find-screens.ts';

/** Completes "3 controls …", for each reason that leaves the work unfinished. */
const GAPS: Partial<Record<Restraint, string>> = {
  time: 'left untried',
  depth: 'beyond the depth',
  unsafe: 'not pressed without a sandbox',
  failed: 'that a step could not press',
  unreachable: 'that no selector names',
};

export function summaryOf(found: Exploration, suite?: SuiteChanges): string {
  const { screens, crashes, not_pressed, complete, stoppedBy } = found;
  const findings = screens.flatMap((screen) => screen.findings);
  const faults = [
    ...groupBy(crashes, ({ kind }) => kind).map((group) =>
      countOf(group.length, group[0]!.kind).replace('crashs', 'crashes'),
    ),
    ...(['error', 'warning'] as const).flatMap((wanted) => {
      const count = findings.filter(({ severity }) => severity === wanted).length;
      return count > 0 ? countOf(count, `audit ${wanted}`) : [];
    }),
  ];
  const gaps = Object.entries(GAPS).flatMap(([gap, words]) => {
    const count = not_pressed.filter(({ reason }) => reason === gap).length;
    return count > 0 ? `${countOf(count, 'control')} ${words}` : [];
  });
  const unexamined = screens.filter(({ rules_not_run }) => rules_not_run.length > 0).length;
  return [
    `Found ${countOf(screens.length, 'screen')}, with ${faults.join(', ') || 'no crash and no audit finding'}.`,
    unexamined > 0 && `The audit could not examine all of ${countOf(unexamined, 'screen')}.`,
    stoppedBy && `It ended early: ${stoppedBy.message.split('\n')[0]}.`,
    complete ? 'Nothing was left to try.' : `There may be more${gaps.length > 0 ? `: ${gaps.join(', ')}` : ''}.`,
    suite && `Added ${countOf(suite.added.length, 'check')} to the suite.`,
  ]
    .filter(Boolean)
    .join(' ');
}
