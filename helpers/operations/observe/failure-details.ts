import type { ConditionWait } from '../../base/contracts/query.ts';
import { SeerError } from '../../base/errors.ts';

/** What a failed reading adds to its error. */
export interface FailureDetails {
  artifacts?: ConditionWait['artifacts'];
  /** Set when the app has no tree: whether it uses a toolkit that may yet bring one. */
  tree_pending?: boolean;
}

export function detailsOf(error: unknown): FailureDetails {
  return ((error instanceof SeerError && error.extras.fields?.details) || {}) as FailureDetails;
}
