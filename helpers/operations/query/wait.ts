import type { StableWaitResult } from '../../base/contracts/capture.ts';
import type { ConditionWait } from '../../base/contracts/query.ts';
import type { WaitRequest } from '../../base/contracts/requests.ts';
import { FieldError, givenFields } from '../../base/fields.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { CONDITIONS, expectationOf } from '../../core/assert/expectation.ts';
import { namedTarget } from '../../desktop/common/target.ts';
import { WAIT_TIMEOUT_SECONDS, waitStable } from '../capture/wait-stable.ts';
import { USUAL_TIMING } from '../observe/patience.ts';
import type { AppSession } from '../observe/watched.ts';
import { waitForCondition } from './await-condition.ts';
import { type Query, withQuery } from './inspect.ts';

/** The fields of each kind of wait, with any default. The other kind tolerates a field only at its default. */
const STABLE_ONLY = {
  stable_for: 1,
  max_diff_percent: 0,
  ignore_rects: null,
  ignore_elements: null,
  out: null,
  elements: null,
};
const CONDITION_ONLY = {
  source: 'ax',
  match: 'contains',
  min_confidence: 0.8,
  region: null,
  role: null,
  value: null,
  lang: null,
};

/** Waits until a window stops changing, or meets a condition. */
export async function wait(session: Session, request: WaitRequest): Promise<StableWaitResult | ConditionWait> {
  checkRequest('wait', request);
  namedTarget(request);
  const { stable = false } = request;
  if (stable === givenFields(request, ...CONDITIONS).length > 0)
    throw new FieldError([], (spell) => `wait needs exactly one of ${['stable', ...CONDITIONS].map(spell).join(', ')}`);
  for (const [field, usual] of Object.entries(stable ? CONDITION_ONLY : STABLE_ONLY)) {
    if (givenFields(request, field as keyof WaitRequest).some((given) => request[given] !== usual))
      throw new FieldError(field, (spell) => `${stable ? 'does not go with' : 'needs'} ${spell('stable')}`);
  }
  if (stable) return waitStable(session, request);
  const { condition } = expectationOf(request);
  const { timeout = WAIT_TIMEOUT_SECONDS, interval: intervalSeconds = USUAL_TIMING.interval } = request;
  const awaitOn = (there: AppSession, query: Query): Promise<ConditionWait> => {
    const timeoutSeconds = Math.max(0, there.watched.deadlineMs - performance.now()) / 1000;
    return waitForCondition(there, {
      ...query,
      condition,
      intervalSeconds,
      timeoutSeconds: request.window_id ? timeout : timeoutSeconds,
    });
  };
  return withQuery(session, { ...request, timeout }, awaitOn, timeout);
}
