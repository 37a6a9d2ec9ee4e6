import type { DiffGroup, DiffResult, DiffScreen } from '../../base/contracts/diff.ts';
import { envelope } from '../../base/envelope.ts';
import { ADVICE } from '../../base/error-codes.ts';
import { countOf, oneLine, quoted } from '../../base/words.ts';
import { findingKey, inGeneral } from './differences.ts';
import type { Told } from './evidence.ts';
import { isFault } from './groups.ts';

type Facts = Pick<DiffResult, 'base' | 'complete' | 'notes' | 'effort' | 'artifacts'> & {
  inheritedCrashes: number;
  /** For an app that ends on both sides. */
  startAdvice: string;
};

export function resultOf(
  told: Told[],
  groups: DiffGroup[],
  { inheritedCrashes, startAdvice, ...facts }: Facts,
): DiffResult {
  const screens = told.map(({ screen }) => screen);
  const count = (status: DiffScreen['status']): number => screens.filter((screen) => screen.status === status).length;
  const counts = {
    total: screens.length,
    same: count('same'),
    changed: count('changed'),
    added: count('added'),
    removed: count('removed'),
    not_compared: count('not_compared'),
  };
  const unseen = told.find(({ screen }) => screen.status === 'not_compared');
  const missed = unseen?.trial.outcome.missed;
  const inherited = inheritedIn(told);
  return {
    ...envelope('diff', unseen ? 'error' : groups.length > 0 ? 'fail' : 'pass'),
    summary: headline(counts, groups, facts),
    counts,
    groups,
    inherited: { ...inherited, crashes: Math.max(inherited.crashes, inheritedCrashes) },
    screens,
    ...facts,
    ...(unseen && {
      error: {
        code: 'not_compared',
        message: oneLine(`screen ${quoted(unseen.screen.name)}: ${unseen.screen.reason}`),
      },
      recovery: {
        retryable: false,
        next_action: (missed?.miss === 'crash' && startAdvice) || (missed?.nextAction ?? ADVICE.not_compared),
      },
    }),
  };
}

function headline(
  { total, same, not_compared }: DiffResult['counts'],
  groups: DiffGroup[],
  { base, complete }: Pick<Facts, 'base' | 'complete'>,
): string {
  const against = `against ${base.name}${base.commit && !base.commit.startsWith(base.name) ? ` (${base.commit.slice(0, 7)})` : ''}`;
  const compared = total - not_compared;
  const faults = groups.filter(isFault).length;
  const causes = [
    faults > 0 && countOf(faults, 'new fault'),
    groups.length > faults && countOf(groups.length - faults, 'change'),
  ].filter(Boolean);
  const found =
    compared === 0
      ? `No screen could be compared ${against}`
      : causes.length > 0
        ? `${causes.join(' and ')} on ${compared - same} of ${countOf(total, 'screen')}, ${against}`
        : `No change on ${countOf(compared, 'screen')}, ${against}`;
  const caveats = [
    not_compared > 0 && compared > 0 && `${not_compared} not compared`,
    !complete && compared > 0 && 'there may be more screens',
  ];
  return `${[found, ...caveats.filter(Boolean)].join('; ')}.`;
}

/** The faults that both sides have, each counted once. */
function inheritedIn(told: Told[]): DiffResult['inherited'] {
  const [crashes, findings] = [new Set<string>(), new Set<string>()];
  for (const { outcome } of told.map(({ trial }) => trial)) {
    const { missed, contrast } = outcome;
    if (missed?.miss === 'crash' && missed.side === 'both') crashes.add(inGeneral(missed.reason));
    for (const line of contrast?.inherited.logged ?? []) crashes.add(inGeneral(line));
    for (const finding of contrast?.inherited.findings ?? []) findings.add(findingKey(finding));
  }
  return { crashes: crashes.size, findings: findings.size };
}
