import { existsSync, realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { hasCode, SeerError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { openSession, runCleanups } from '../../base/session.ts';
import { clearProgress, printErr, printOut, showProgress, stderrIsTerminal } from '../terminal/streams.ts';
import { WORKER_VARIABLE } from '../terminal/worker-protocol.ts';
import { dispatch, readInvocation } from './dispatch.ts';
import { labelled, printFailure } from './output.ts';

const SIGNAL_EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;
/** V8 refuses saved bytecode once a flag has changed. By now a command has loaded what it needs. */
const LONG_RUN_MS = 1000;

/** Runs one command and exits. `invokedAs` is "seer", "seen" or a command's own name. */
export async function main(invokedAs: string, argv: string[]): Promise<never> {
  restoreCertificateSetting();
  setTimeout(collectLessOften, LONG_RUN_MS).unref();
  const invocation = readInvocation(invokedAs, argv, { out: printOut, err: printErr, errIsTerminal: stderrIsTerminal });
  const isWorker = Boolean(process.env[WORKER_VARIABLE]);
  const { session, unlessInterrupted } = watchSignals(
    // A signal is how a server ends its worker, and no error for its log.
    (error) => (isWorker && hasCode(error, 'interrupted') ? 0 : printFailure(invocation.printing, error)),
    invocation.found?.command.handlesSignals ?? false,
  );
  if (isWorker) {
    delete process.env[WORKER_VARIABLE];
    await (await import('./worker.ts')).serveCommands(session, unlessInterrupted);
    return finish(0);
  }
  return finish(await dispatch(session, invocation, unlessInterrupted));
}

/** The entry point of the files in scripts/, under zx, Deno or a Node that runs TypeScript. */
export function runScript(name: string, scriptUrl: string): Promise<never> {
  // zx leaves its own path and flags before the script's.
  const script = realpathSync(fileURLToPath(scriptUrl));
  const position = process.argv.findIndex((word) => existsSync(word) && realpathSync(word) === script);
  return main(name, process.argv.slice(Math.max(position, 1) + 1));
}

/** Ends the process on a signal or a stray exception, once the cleanups have run. */
function watchSignals(
  report: (error: unknown) => number,
  handled: boolean,
): { session: Session; unlessInterrupted(): Promise<void> } {
  const controller = new AbortController();
  const session = openSession({
    signal: controller.signal,
    stdin: () => process.stdin,
    warn: (message) => printErr(labelled('warn', message)),
    note: printErr,
    progress: showProgress,
  });
  let ending: Promise<never> | undefined;
  const end = async (error: unknown, exitCode?: number): Promise<never> => {
    await runCleanups(session);
    const failureCode = report(error);
    return finish(exitCode ?? failureCode);
  };
  for (const [name, exitCode] of Object.entries(SIGNAL_EXIT_CODES)) {
    process.on(name, () => {
      controller.abort(new SeerError('interrupted', `stopped by ${name}`, { exitCode, cause: name }));
      if (!handled) ending ??= end(controller.signal.reason, exitCode);
    });
  }
  // Node would exit with 1, which callers read as a failed check.
  process.on('uncaughtException', (error) => {
    ending ??= end(error).catch(() => process.exit(2));
  });
  process.on('beforeExit', () => {
    ending ??= end(new Error('the command stopped without a result'));
  });
  return { session, unlessInterrupted: async () => ending };
}

function finish(exitCode: number): never {
  clearProgress();
  return process.exit(exitCode);
}

/** Frames dwarf the rest of the heap, so V8 would collect all of it at every look, and compile the hot code anew each time. */
async function collectLessOften(): Promise<void> {
  (await import('node:v8')).setFlagsFromString('--heap-growing-percent=400');
}

/** Undoes what scripts/seer does to start quickly. */
function restoreCertificateSetting(): void {
  if (!process.env.SEER_KEPT_CA_CERTS) return;
  process.env.NODE_EXTRA_CA_CERTS = process.env.SEER_KEPT_CA_CERTS;
  delete process.env.SEER_KEPT_CA_CERTS;
}
