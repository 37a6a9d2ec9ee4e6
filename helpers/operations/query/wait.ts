import type { StableWaitResult } from '../../base/contracts/capture.ts';
import type { ConditionWait } from '../../base/contracts/query.ts';
import type { WaitRequest } from '../../base/contracts/requests.ts';
import { FieldError, givenFields } from '../../base/fields.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { secondsSince } from '../../base/time.ts';
import { CONDITIONS, expectationOf } from '../../core/assert/expectation.ts';
import { checkWindowChoice, namedWindowId } from '../../desktop/common/target.ts';
import { impatient, withDesktop } from '../../desktop/registry.ts';
import { timingOf } from '../capture/settle.ts';
import { WAIT_TIMEOUT_SECONDS, waitStable } from '../capture/wait-stable.ts';
import { waitForCondition } from './await-condition.ts';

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
  checkWindowChoice(request);
  const { stable = false } = request;
  if (stable === givenFields(request, ...CONDITIONS).length > 0)
    throw new FieldError([], (spell) => `wait needs exactly one of ${['stable', ...CONDITIONS].map(spell).join(', ')}`);
  for (const [field, usual] of Object.entries(stable ? CONDITION_ONLY : STABLE_ONLY)) {
    if (givenFields(request, field as keyof WaitRequest).some((given) => request[given] !== usual))
      throw new FieldError(field, (spell) => `${stable ? 'does not go with' : 'needs'} ${spell('stable')}`);
  }
  if (stable) return waitStable(session, request);
  const query = { ...expectationOf(request), ...timingOf(request, WAIT_TIMEOUT_SECONDS) };
  return withDesktop(impatient(session, query.timeoutSeconds), async (there) => {
    const startMs = performance.now();
    const windowId = await namedWindowId(there, request, query.timeoutSeconds);
    const waited = request.window_id === undefined ? secondsSince(startMs) : 0;
    return waitForCondition(there, { ...query, windowId, timeoutSeconds: query.timeoutSeconds - waited });
  });
}
