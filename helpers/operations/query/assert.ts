import type { Assertion } from '../../base/contracts/query.ts';
import type { AssertRequest } from '../../base/contracts/requests.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { expectationOf } from '../../core/assert/expectation.ts';
import { readWindow, withQuery } from './inspect.ts';
import { judgeReading } from './pixel-guard.ts';

/** Reads a window once, and says whether it meets a condition. */
export async function assert(session: Session, request: AssertRequest): Promise<Assertion> {
  checkRequest('assert', request);
  const { condition } = expectationOf(request);
  const assertion = await withQuery(session, request, async (there, query) =>
    judgeReading(there, await readWindow(there, query), condition),
  );
  for (const warning of assertion.warnings ?? []) session.warn(warning);
  return assertion;
}
