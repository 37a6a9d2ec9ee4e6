import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Envelope } from '../../base/envelope.ts';
import { errorEnvelope } from '../../base/envelope.ts';
import { SeerError } from '../../base/errors.ts';
import { FieldError } from '../../base/fields.ts';
import { Keeper } from '../../base/keeper.ts';
import { fields } from '../../base/loose.ts';
import type { Session } from '../../base/session.ts';
import { openSession, runCleanups } from '../../base/session.ts';
import { assertSchema } from '../../base/validate.ts';
import { withHousekeeping } from '../../workflows/clean/housekeeping.ts';
import type { OperationName } from '../../workflows/operations.ts';
import { perform } from '../../workflows/operations.ts';
import { findCommand, SEER } from '../cli/table.ts';
import { outputsFrom } from '../terminal/flag-request.ts';
import type { OpenSeer, Seer } from './types.ts';

export const METHODS = [
  ...['check', 'look', 'act', 'audit', 'verify', 'compare', 'windows', 'capture', 'wait', 'inspect', 'assert'],
  ...['explore', 'init', 'suite', 'merge', 'approve', 'report', 'clean', 'doctor', 'diagnostics', 'diff', 'match'],
] as (keyof Seer & OperationName)[];

export const openSeer: OpenSeer = async (options = {}) => {
  const cwd = resolve(options.cwd ?? '.');
  const variables = Object.entries({ ...process.env, ...options.env }).filter(([, value]) => value !== undefined);
  const env = Object.fromEntries(variables);
  const running = new Map<Promise<Envelope>, AbortController>();
  const keeper = new Keeper();
  let closed: SeerError | undefined;

  const method =
    (name: OperationName) =>
    async (given: { signal?: AbortSignal } = {}): Promise<Envelope> => {
      const { signal, ...request } = { ...given };
      const controller = new AbortController();
      const interrupt = (): void => controller.abort(closed ?? new SeerError('interrupted', 'stopped by its signal'));
      if (closed || signal?.aborted) interrupt();
      signal?.addEventListener('abort', interrupt);
      const result = call(name, openSession({ cwd, env, keeper, signal: controller.signal }), request);
      running.set(result, controller);
      return result.finally(() => {
        running.delete(result);
        signal?.removeEventListener('abort', interrupt);
      });
    };
  const close = async (): Promise<void> => {
    closed = new SeerError('interrupted', 'this Seer has been closed', { nextAction: 'Call openSeer() again.' });
    for (const controller of running.values()) controller.abort(closed);
    await Promise.all(running.keys());
    await keeper.close();
  };
  return { ...Object.fromEntries(METHODS.map((name) => [name, method(name)])), close } as unknown as Seer;
};

async function call(name: OperationName, session: Session, request: object): Promise<Envelope> {
  const { command } = findCommand(SEER, [name])!;
  const { operation = name, schema } = command;
  const outputs = Object.keys(outputsFrom(command)).map((field) => [field, fields(request)[field]]);
  let result: unknown;
  try {
    session.signal.throwIfAborted();
    if (!statSync(session.cwd, { throwIfNoEntry: false })?.isDirectory())
      throw new FieldError('cwd', `is not a folder: ${session.cwd}`);
    result = await withHousekeeping(session, Object.fromEntries(outputs), () => perform(name, session, request));
    assertSchema(schema!, result);
  } catch (error) {
    result = errorEnvelope(operation, session.signal.aborted ? session.signal.reason : error);
  }
  await runCleanups(session);
  // Exactly what the command would print: no undefined fields, and nothing shared with another result.
  return JSON.parse(JSON.stringify(result));
}
