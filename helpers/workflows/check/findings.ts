import type { CaretReport } from '../../base/contracts/comparison.ts';
import type { AssertionOutcome } from '../../base/contracts/suite.ts';
import type { CheckFacts } from '../../base/contracts/verify.ts';
import { worstOf } from '../../base/envelope.ts';
import type { Box } from '../../base/geometry.ts';
import { asSentence } from '../../base/words.ts';
import type { Window } from '../../desktop/common/desktop.ts';
import { isFullSized } from '../../desktop/common/target.ts';
import type { Observed } from '../../operations/observe/observe.ts';
import type { Verdict } from '../../operations/verify/verdict.ts';

export function describeWindow({ id, process, title, bounds }: Window): CheckFacts['window'] {
  return { window_id: id, process, title, bounds };
}

export function checkFacts(view: Observed, maskedCarets: Box[]): CheckFacts {
  const { elements, issues, advice = null, engine } = view.tree!;
  const [window] = view.windows;
  return {
    window: describeWindow(window),
    other_windows: [...view.stack.filter((other) => other !== window && isFullSized(other)), ...view.leftOut].map(
      describeWindow,
    ),
    elements: { count: elements.length, complete: issues.length === 0, note: advice, ...(engine && { engine }) },
    settle: { samples: view.samples, elapsed_seconds: view.elapsedSeconds },
    caret: caretReport(view.stillness.carets, maskedCarets),
  };
}

function caretReport(blinking: Box[], masked: Box[]): CaretReport {
  if (masked.length > 0) {
    return {
      action: 'masked',
      bounds: masked,
      note: "The caret was left out of the comparison; its field's text is unchanged.",
    };
  }
  if (blinking.length > 0) {
    return {
      action: 'ignored_while_settling',
      bounds: blinking,
      note: 'The caret blinked while the window settled; no pixel was left out of the comparison.',
    };
  }
  return { action: 'none', bounds: [], note: 'No caret needed handling.' };
}

type Unmet = Omit<AssertionOutcome, 'condition'>;

/** A result that the assertions and the audit have their say in. What they found comes first. */
export function withUnmet<R extends Pick<Verdict, 'status' | 'summary' | 'error' | 'recovery'>>(
  result: R,
  outcomes: Unmet[],
): R {
  const unmet = outcomes.filter(({ status }) => status !== 'pass');
  if (unmet.length === 0) return result;
  const { error, recovery } = [result, ...unmet].find((outcome) => outcome.error) ?? {};
  return {
    ...result,
    status: worstOf([result, ...unmet].map(({ status }) => status)),
    summary: [...unmet.map(({ summary }) => asSentence(summary)), result.summary].join(' '),
    error,
    recovery,
  };
}

/** Matching pixels do not make up for a failed assertion or audit. */
export function checkWithUnmet(verdict: Verdict, unmet: Unmet[], isRefused: boolean): Verdict {
  if (unmet.length === 0) return verdict;
  const refusal = ' The baseline was not written; "seer approve --despite-faults" takes this run all the same.';
  const summary = (verdict.status === 'pass' ? 'The picture passes.' : verdict.summary) + (isRefused ? refusal : '');
  return withUnmet({ ...verdict, summary, next_action: undefined }, unmet);
}
