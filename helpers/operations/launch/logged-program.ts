import { closeSync, openSync } from 'node:fs';
import { SeerError } from '../../base/errors.ts';
import { type Exit, lastLines, requireInstalled, startProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { poll } from '../../base/time.ts';
import { keepLog } from '../../desktop/processes/log-keeper.ts';
import { readSupervision, supervised } from '../../desktop/processes/supervisor.ts';
import { backendOf } from '../../desktop/registry.ts';
import { describeExit } from './exits.ts';

const START_POLL_MS = 5;

export interface LoggedProgram {
  pid: number;
  /** Undefined while it runs. */
  exit(): Exit | undefined;
  /** The start and the end of its output so far. */
  log(): Promise<Buffer>;
  /** The `app_exited` error, once it has ended. */
  exitError(): Promise<SeerError>;
}

export interface Logging {
  logPath: string;
  installHint: string;
  owner: string | undefined;
  /** Runs it under a supervisor, which writes here. */
  recordPath?: string;
}

/** Starts a program in a process group of its own, with its output in a file. */
export async function startLogged(
  session: Session,
  command: string[],
  { logPath, installHint, owner, recordPath }: Logging,
): Promise<LoggedProgram> {
  requireInstalled(session, command[0]!, installHint);
  const stamped = backendOf(session).processes.stamped(session, command, owner);
  const launch = recordPath ? supervised(stamped, session.env) : { command: stamped, env: {} };
  const [name, ...args] = launch.command;
  const { descriptor: output, read, readToEnd } = await keepLog(session, logPath);
  const records = recordPath ? [openSync(recordPath, 'a')] : [];
  const { child, exited } = await startProgram({ ...session, env: { ...session.env, ...launch.env } }, name!, args, {
    stdio: ['ignore', output, output, ...records],
    detached: true,
  }).finally(() => [output, ...records].map((descriptor) => closeSync(descriptor)));
  let ended: Exit | undefined;
  void exited.then((how) => {
    ended = how;
  });
  const exit = (): Exit | undefined => (ended && recordPath ? (readSupervision(recordPath).exit ?? ended) : ended);
  if (recordPath) await poll({ intervalMs: START_POLL_MS }, () => ended ?? readSupervision(recordPath).pid);
  return {
    pid: (recordPath && readSupervision(recordPath).pid) || child.pid!,
    exit,
    log: () => (ended ? readToEnd() : Promise.resolve(read())),
    exitError: async () => appExited(command[0]!, exit()!, await readToEnd()),
  };
}

function appExited(name: string, exit: Exit, log: Buffer): SeerError {
  const output = lastLines(log.toString(), 10);
  const handOver =
    'If it showed no window, it may have handed over to a copy that is already running: close that copy, or on macOS use "open -n". Or open the app yourself, and check it with --app.';
  const lostLibrary = /^dyld.*Library not loaded/m.test(log.toString())
    ? 'macOS keeps the DYLD_* variables of your shell from Seer. Give them in the command: -- env DYLD_LIBRARY_PATH=… ./app'
    : undefined;
  return new SeerError(
    'app_exited',
    `${name} ${describeExit(exit)}${output ? `; its last output:\n${output}` : ', and printed nothing'}`,
    { nextAction: exit.exitCode === 0 ? handOver : lostLibrary },
  );
}
