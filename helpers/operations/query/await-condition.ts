import type { Assertion, Condition, ConditionWait } from '../../base/contracts/query.ts';
import { envelope, errorEnvelope } from '../../base/envelope.ts';
import type { ErrorCode } from '../../base/error-codes.ts';
import { SeerError, toSeerError } from '../../base/errors.ts';
import { boxToArray } from '../../base/geometry.ts';
import { poll, secondsSince } from '../../base/time.ts';
import { countOf } from '../../base/words.ts';
import { detailsOf } from '../observe/failure-details.ts';
import type { AppSession } from '../observe/watched.ts';
import { judgeView, needsPixels } from './assertions.ts';
import { type Inspected, type Query, readWindow, SOURCE_NAMES } from './inspect.ts';

/** `timeoutSeconds` bounds the whole wait. */
export interface AwaitedCondition extends Query {
  condition: Condition;
  intervalSeconds: number;
}

/** Asserts until the condition holds. Every ending, an error included, is a result; only the signal throws. */
export async function waitForCondition(session: AppSession, request: AwaitedCondition): Promise<ConditionWait> {
  const startMs = performance.now();
  const secondsLeft = (): number => request.timeoutSeconds - secondsSince(startMs);
  let samples = 0;
  let last: Assertion | undefined;
  let read: Inspected | undefined;
  let failure: SeerError | undefined;
  const { signal } = session;
  const polling = { timeoutMs: request.timeoutSeconds * 1000, intervalMs: request.intervalSeconds * 1000, signal };
  await poll(polling, async (isLast) => {
    if (isLast && samples > 0) return true;
    samples++;
    try {
      const timeoutSeconds = Math.max(0, secondsLeft());
      read = await readWindow(session, { ...request, timeoutSeconds }, needsPixels(session, request.condition));
      last = await judgeView(session, read, request.condition, false);
      failure = undefined;
      return last.status === 'pass' || last.error?.code === 'selector_ambiguous';
    } catch (thrown) {
      signal.throwIfAborted();
      const error = toSeerError(thrown);
      if (error.code === 'query_timeout') {
        const message = `no reading of window ${request.windowId} finished in ${countOf(request.timeoutSeconds, 'second')}`;
        if (last || failure) samples--;
        else failure = new SeerError('query_timeout', message, error.extras);
        return true;
      }
      // A window often resizes at the very moment the awaited text appears, so that is forgiven once.
      const mayPass = detailsOf(error).tree_pending || (error.code === 'window_changed' && !failure);
      failure = error;
      return !mayPass;
    }
  });
  session.watched.awaited = read?.view;
  if (!failure && last?.reason === 'text_not_found') last = await judgeView(session, read!, request.condition);

  return {
    ...ending(last, failure, samples),
    operation: 'wait',
    window_id: request.windowId,
    source: SOURCE_NAMES[request.source],
    condition: request.condition,
    region: request.region ? boxToArray(request.region) : null,
    samples,
    elapsed_seconds: secondsSince(startMs),
    last_assertion: last ?? null,
    evidence: last?.evidence ?? null,
    matched_basis: last?.evidence.basis ?? null,
    query: last?.query ?? null,
    artifacts: last?.artifacts ?? {},
  };
}

/** The same wait, for a caller that goes on to other work: an error is thrown, so the result is a pass or a timeout. */
export async function waitForVerdict(session: AppSession, request: AwaitedCondition): Promise<ConditionWait> {
  const result = await waitForCondition(session, request);
  const { error, recovery, query_failure } = result;
  if (!error) return result;
  const fields = query_failure ? { details: query_failure.details } : {};
  throw new SeerError(error.code as ErrorCode, error.message, { nextAction: recovery?.next_action, fields });
}

type Ending = Pick<
  ConditionWait,
  'schema_version' | 'status' | 'reason' | 'error' | 'recovery' | 'query_failure' | 'failed_query_artifacts'
>;

function ending(last: Assertion | undefined, failure: SeerError | undefined, sample: number): Ending {
  if (failure) {
    const failed = errorEnvelope('wait', failure);
    const details = detailsOf(failure);
    return {
      ...failed,
      query_failure: { sample, error: failed.error, details },
      failed_query_artifacts: details.artifacts ?? {},
    };
  }
  const { status, error, recovery } = last!;
  if (status === 'error') return { ...envelope('wait', status), error, recovery };
  return { ...envelope('wait', status), reason: status === 'pass' ? 'condition_met' : 'timeout' };
}
