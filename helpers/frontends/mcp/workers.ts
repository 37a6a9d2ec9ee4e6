import { once } from 'node:events';
import type { Readable } from 'node:stream';
import type { ContentBlock } from '@modelcontextprotocol/sdk/types.js';
import { type Envelope, EXIT_CODES } from '../../base/envelope.ts';
import { messageOf, SeerError } from '../../base/errors.ts';
import { isRecord } from '../../base/input.ts';
import { launcherPath } from '../../base/install.ts';
import type { Keepable, Keeper } from '../../base/keeper.ts';
import { formatBytes, MEBIBYTE } from '../../base/limits.ts';
import { startProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { uninterrupted, withCleanup } from '../../base/session.ts';
import { withDeadline } from '../../base/time.ts';
import { countOf } from '../../base/words.ts';
import { endFamily, newMark } from '../../desktop/processes/family.ts';
import { withWatchdog } from '../../desktop/processes/watchdog.ts';
import { backendOf } from '../../desktop/registry.ts';
import { parsedJson, WORKER_VARIABLE, type WorkerReply } from '../terminal/worker-protocol.ts';

const MAX_OUTPUT_BYTES: number = 8 * MEBIBYTE;
/** The largest picture takes a few seconds. */
const PICTURES_MS = 30_000;
/** What sh returns when it cannot find or execute a program. */
const CANNOT_START: readonly (number | null)[] = [126, 127];

/** Seer in a process group of its own, which can be ended whatever it is doing. */
interface Worker extends Keepable {
  ask(words: string[]): Promise<WorkerReply>;
  nextLine(): Promise<string>;
}

export interface Answer {
  result: Envelope;
  pictures?: ContentBlock[];
}

/** Runs a command in a worker that is free, or in a new one. A call that is cut off ends its worker, and only then this. */
export async function runInWorker(
  session: Session,
  workers: Keeper,
  words: string[],
  operation: string,
  timeoutSeconds: number,
): Promise<Answer> {
  session.signal.throwIfAborted();
  const { thing: worker, giveBack } = await workers.lend('worker', () => startWorker(session));
  let isSound = false;
  return withCleanup(
    session,
    () => giveBack(isSound),
    async () => {
      const late = new SeerError(
        'mcp_command_timeout',
        `"${words[0]}" did not finish in ${countOf(timeoutSeconds, 'second')}`,
      );
      const { stdout, exitCode, isSpent } = await withDeadline(timeoutSeconds * 1000, late, session.signal, () =>
        worker.ask(words),
      );
      const result = parseEnvelope(stdout, exitCode, operation);
      const pictures = await picturesFrom(worker, session.signal);
      isSound = pictures !== undefined && !isSpent && result.error?.code !== 'internal_error';
      return { result, pictures };
    },
  );
}

/** Undefined if the worker does not give them. The verdict stands, and names their files. */
async function picturesFrom(worker: Worker, signal: AbortSignal): Promise<ContentBlock[] | undefined> {
  const line = await withDeadline(PICTURES_MS, new Error('late'), signal, () => worker.nextLine()).catch(() => '');
  signal.throwIfAborted();
  const pictures = parsedJson(line);
  return Array.isArray(pictures) ? pictures : undefined;
}

async function startWorker(given: Session): Promise<Worker> {
  const session = uninterrupted(given);
  const mark = newMark();
  const env = { ...session.env, [mark]: '1', [WORKER_VARIABLE]: '1' };
  const { child, exited } = await startProgram({ ...session, env }, launcherPath(), [], {
    stdio: ['pipe', 'pipe', 'inherit'],
    detached: true,
  }).catch((error) => {
    throw new SeerError('mcp_cli_unavailable', messageOf(error));
  });
  // Reading starts now, because Node discards the unread output of a child that has exited.
  const lines = limitedLines(child.stdout!);
  let next = lines.next();
  next.catch(() => {});
  child.stdin!.on('error', () => {});
  const family = { mark, group: child.pid, table: backendOf(session).processes };
  const closing = new AbortController();
  const life = withWatchdog(session, family, () =>
    withCleanup(
      session,
      () => endFamily(session, family),
      async () => closing.signal.aborted || once(closing.signal, 'abort'),
    ),
  );
  const nextLine = async (): Promise<string> => {
    const { value = '' } = await next;
    next = lines.next();
    next.catch(() => {});
    return value;
  };
  return {
    nextLine,
    async ask(words) {
      child.stdin!.write(`${JSON.stringify(words)}\n`);
      const line = await nextLine();
      const reply = parsedJson(line);
      if (isRecord(reply) && typeof reply.stdout === 'string') return reply as unknown as WorkerReply;
      // What is printed by a launcher that cannot start Seer, or by a worker that breaks down. It can only be an error.
      const status = line === '' ? (await exited).exitCode : EXIT_CODES.error;
      return { stdout: line, exitCode: status ?? EXIT_CODES.error, isSpent: true };
    },
    resume: async () => child.exitCode === null && child.signalCode === null,
    // The server's own input keeps it running, and it closes its workers when that ends.
    rest() {},
    async close() {
      closing.abort();
      await life;
    },
  };
}

async function* limitedLines(stream: Readable): AsyncGenerator<string, undefined> {
  let pending = '';
  for await (const chunk of stream.setEncoding('utf8')) {
    const [first, ...rest] = (chunk as string).split('\n');
    const lines = [pending + first, ...rest];
    if (lines[0]!.length > MAX_OUTPUT_BYTES) throw invalidOutput(`printed over ${formatBytes(MAX_OUTPUT_BYTES)}`);
    pending = lines.pop()!;
    yield* lines;
  }
}

function parseEnvelope(stdout: string, exitCode: number | null, operation: string): Envelope {
  if (stdout === '' && CANNOT_START.includes(exitCode)) {
    throw new SeerError('mcp_cli_unavailable', `cannot start ${launcherPath()}`);
  }
  const value = parsedJson(stdout);
  if (value === undefined) throw invalidOutput('did not print one JSON object');
  if (!isRecord(value) || value.schema_version !== 1) throw invalidOutput('did not print a Seer result');
  const result = value as unknown as Envelope;
  // The launcher's own answer, when Node or the build has gone.
  if (result.operation === null && result.error?.code === 'dependency_missing') {
    throw new SeerError('mcp_cli_unavailable', result.error.message);
  }
  if (result.operation !== operation) throw invalidOutput(`answered for "${result.operation}", not "${operation}"`);
  if (EXIT_CODES[result.status] !== exitCode)
    throw invalidOutput(`said "${result.status}" but exited with ${exitCode}`);
  return result;
}

function invalidOutput(problem: string): SeerError {
  return new SeerError('mcp_invalid_output', `the command ${problem}`);
}
