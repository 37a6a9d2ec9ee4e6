import type { SuiteCheck } from '../../base/contracts/suite.ts';
import type { Session } from '../../base/session.ts';
import { oneLine } from '../../base/words.ts';

const LISTED_CHECKS = 100;

/** Lists checks that need attention as they finish, for CI logs too, and keeps a count on a terminal. */
export function progressReporter(total: number, session: Session): (check: SuiteCheck) => void {
  let [done, unpassed, warned] = [0, 0, 0];
  session.progress(`[0/${total}] starting…`);
  return ({ name, status, summary, warnings = [] }) => {
    done++;
    if (status !== 'pass') {
      unpassed++;
      if (unpassed <= LISTED_CHECKS) session.note(logLine(status.replace('_', ' '), `${name}: ${summary}`));
      if (unpassed === LISTED_CHECKS + 1) session.note('… the result lists the rest');
    }
    for (const warning of warnings)
      if (++warned <= LISTED_CHECKS) session.note(logLine('warning', `${name}: ${warning}`));
    session.progress(`[${done}/${total}] ${done - unpassed} passed, ${unpassed} to look at; last: ${name}`);
  };
}

/** One line, since CI systems obey commands at the start of a line. */
export function logLine(label: string, text: string): string {
  return `${label.toUpperCase()} ${oneLine(text.replace(/\s+/g, ' '))}`;
}
