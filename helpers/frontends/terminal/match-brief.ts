import type { MatchResult } from '../../base/contracts/match.ts';
import { shortPath } from '../../base/paths.ts';
import { countOf, joinLines } from '../../base/words.ts';

const LISTED = 20;

/** The differences, numbered as in the picture, and then what was left out. */
export function briefOfMatch(result: MatchResult, cwd: string): string {
  const { status, summary, error, differences, not_compared, notes, artifacts, recovery } = result;
  const total = differences.length + result.differences_omitted;
  const picture = artifacts.marked ?? artifacts.current;
  return joinLines([
    `${status}: ${error ? `${error.code}: ` : ''}${total > 0 ? countOf(total, 'difference') : summary}`,
    ...differences.slice(0, LISTED).map((difference, index) => `${index + 1}. ${difference.summary}`),
    total > LISTED && `- and ${total - LISTED} more`,
    ...not_compared.map((line) => `not compared: ${line}`),
    ...notes.map((note) => `note: ${note}`),
    `picture: ${shortPath(cwd, picture)}`,
    recovery && `next: ${recovery.next_action}`,
  ]);
}
