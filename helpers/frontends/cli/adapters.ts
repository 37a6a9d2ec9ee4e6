import type { Envelope } from '../../base/envelope.ts';
import type { Session } from '../../base/session.ts';
import { oneLine } from '../../base/words.ts';
import type { OperationName, Requests, Results } from '../../workflows/operations.ts';
import { perform } from '../../workflows/operations.ts';
import type { Command, Outcome } from '../terminal/command.ts';
import { requestFrom } from '../terminal/flag-request.ts';

/** A command that prints its operation's result as JSON, and `summarise`'s words on a terminal. */
export function printingJson<N extends OperationName>(
  name: N,
  summarise?: (result: Results[N]) => string | undefined,
): Command['load'] {
  return adapt(name, (result) => ({ result: result as Envelope, summary: summarise?.(withPlainSummary(result)) }));
}

/** Many commands show just their result's summary, which may quote an app. */
function withPlainSummary<R>(result: R): R {
  const { summary } = result as { summary?: unknown };
  return typeof summary === 'string' ? { ...result, summary: oneLine(summary) } : result;
}

/** A command that prints lines for pipes, or its operation's result under --json. */
export function printingLines<N extends OperationName>(
  name: N,
  linesOf: (result: Results[N], request: Requests[N], session: Session) => string[],
): Command['load'] {
  return adapt(name, (result, request, session) => ({ lines: linesOf(result, request, session), json: result }));
}

export function adapt<N extends OperationName>(
  name: N,
  present: (result: Results[N], request: Requests[N], session: Session) => Outcome,
): Command['load'] {
  return async () =>
    async (session, args, { command }) => {
      const request = requestFrom(command, args, name) as Requests[N];
      return present(await perform(name, session, request), request, session);
    };
}
