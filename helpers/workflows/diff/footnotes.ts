import type { DiffResult, DiffScreen } from '../../base/contracts/diff.ts';
import { groupBy } from '../../base/lists.ts';
import { countOf, namesInWords } from '../../base/words.ts';

const MAX_OF_A_KIND = 5;

/** What a reader should know beside the causes: what they leave out, and then all that changes no verdict. */
export function footnotesOf({ screens, inherited, notes }: DiffResult): { unseen: string[]; asides: string[] } {
  const shared = (label: string, textsOf: (screen: DiffScreen) => string[]): string[] => {
    const groups = groupBy(
      screens.flatMap((screen) => textsOf(screen).map((text) => ({ text, name: screen.name }))),
      ({ text }) => text,
    );
    const lines = groups.map((group) => `${label}: ${group[0]!.text} [${namesInWords(group.map(({ name }) => name))}]`);
    return [
      ...lines.slice(0, MAX_OF_A_KIND),
      ...(lines.length > MAX_OF_A_KIND ? [`${label}: ${lines.length - MAX_OF_A_KIND} more`] : []),
    ];
  };
  const faults = [
    inherited.crashes > 0 &&
      `${inherited.crashes} ${inherited.crashes === 1 ? 'crash or traceback' : 'crashes or tracebacks'}`,
    inherited.findings > 0 && countOf(inherited.findings, 'audit finding'),
  ].filter(Boolean);
  return {
    unseen: [
      ...shared('not compared', ({ status, reason }) => (status === 'not_compared' ? [reason!] : [])),
      ...shared('not listed', ({ changes_omitted: more }) => (more > 0 ? [countOf(more, 'smaller change')] : [])),
    ],
    asides: [
      ...notes,
      ...shared('unstable, so set apart', ({ unstable }) => unstable),
      ...shared('not on screen', ({ warnings }) => warnings),
      ...(faults.length > 0 ? [`Inherited from the base: ${faults.join(' and ')}.`] : []),
    ],
  };
}
