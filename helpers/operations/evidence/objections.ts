import { fields, list, text, texts } from '../../base/loose.ts';
import { countOf } from '../../base/words.ts';

type Json = Record<string, unknown>;

/** What approving cannot mend, each as a clause. It reads a run's report, or a check in a suite's result. */
export function objectionsTo(result: Json): string[] {
  const unmet = list(result.assertions)
    .map(fields)
    .filter(({ status }) => status !== 'pass');
  const errors = list(result.findings).filter((finding) => fields(finding).severity === 'error');
  return [
    unmet.length > 0 && `${unmet.length === 1 ? 'an assertion' : `${unmet.length} assertions`} did not hold`,
    errors.length > 0 && `the audit found ${countOf(errors.length, 'error')}`,
    Boolean(result.unstable) && 'its picture varies from run to run',
    result.fail_on_warning === true &&
      texts(result.warnings).some(isAboutLog) &&
      "it fails on a warning about the app's log",
  ].filter((clause) => clause !== false);
}

/**
 * The one rule for "approve --all" and for the review page's ways of ticking many: why a check's run may be approved
 * only by itself, or null if it may go with others.
 */
export function whyNotInBulk(result: Json): string | null {
  const objections = objectionsTo(result);
  if (objections.length > 0) return objections.join('; ');
  // One wrong display would otherwise replace every baseline.
  if (result.status === 'error')
    return `it ended in an error (${text(fields(result.error).message) ?? 'no cause is recorded'})`;
  return result.status === 'pass' ? 'it passed' : null;
}

/** A baseline records the title and the tree, so approving ends the warnings about those. It records no log. */
export function isAboutLog(warning: string): boolean {
  return warning.startsWith("The app's log");
}

export function imageMatches({ pixels_changed, changes }: Json): boolean {
  return pixels_changed === 0 && list(changes).length === 0;
}

/** Whether a check that failed has nothing to tell but its changes, which are listed by cause. */
export function isToldByCauses(check: Json): boolean {
  return (
    check.status === 'fail' &&
    list(check.changes).length > 0 &&
    objectionsTo(check).length === 0 &&
    !check.conditions_changed
  );
}
