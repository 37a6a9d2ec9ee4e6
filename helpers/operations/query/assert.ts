import type { Assertion } from '../../base/contracts/query.ts';
import type { AssertRequest } from '../../base/contracts/requests.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { expectationOf } from '../../core/assert/expectation.ts';
import { judgeView, needsPixels } from './assertions.ts';
import { readWindow, withQuery } from './inspect.ts';

/** Reads a window once, and says whether it meets a condition. */
export async function assert(session: Session, request: AssertRequest): Promise<Assertion> {
  checkRequest('assert', request);
  const { condition } = expectationOf(request);
  const assertion = await withQuery(session, request, async (there, query) => {
    const read = await readWindow(there, query, needsPixels(there, condition));
    const judged = await judgeView(there, read, condition);
    // A text that the tree lacks may yet be drawn.
    const isUnsure = judged.reason === 'text_not_found' && !read.view.picture && !read.view.unseen;
    return isUnsure ? judgeView(there, await readWindow(there, query, true), condition) : judged;
  });
  for (const warning of assertion.warnings ?? []) session.warn(warning);
  return assertion;
}
