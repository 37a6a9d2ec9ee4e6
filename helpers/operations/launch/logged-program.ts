import { closeSync, openSync } from 'node:fs';
import { SeerError } from '../../base/errors.ts';
import { type Exit, lastLines, requireInstalled, startProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { poll } from '../../base/time.ts';
import type { Enclosure } from '../../desktop/common/sandbox.ts';
import { keepLogInFile, keepLogInMemory } from '../../desktop/processes/log-keeper.ts';
import { readSupervision, supervised } from '../../desktop/processes/supervisor.ts';
import { backendOf } from '../../desktop/registry.ts';
import { describeExit } from './exits.ts';
import { sandboxOf, sandboxRefusal } from './sandbox-support.ts';
import type { Start } from './surroundings.ts';

const START_POLL_MS = 5;

export interface LoggedProgram {
  pid: number;
  /** Its working folder, by the path that it knows it by. */
  cwd: string;
  /** Its process group, unless a sandbox's own services share that. */
  group: number | undefined;
  /** Undefined while it runs. */
  exit(): Exit | undefined;
  /** The start and the end of its output so far. */
  log(): Promise<Buffer>;
  /** Ends the reading of its output. What was read stays. */
  releaseLog(): void;
  /** The `app_exited` error, once it has ended. */
  exitError(): Promise<SeerError>;
}

export interface Logging {
  /** For a log that outlives the command. Any other stays in memory. */
  logPath?: string;
  installHint: string;
  owner: string | undefined;
  /** Runs it under a supervisor, which writes here. A sandbox needs one, since it blurs how its command ended. */
  recordPath: string | undefined;
}

/** Starts a program in a process group of its own, and keeps its output. */
export async function startLogged(
  session: Session,
  start: Start,
  { logPath, installHint, owner, recordPath }: Logging,
): Promise<LoggedProgram> {
  const there = { ...session, cwd: start.cwd, env: { ...session.env, ...start.env } };
  requireInstalled(there, start.command[0]!, installHint);
  const enclosure: Enclosure = start.sandbox
    ? await sandboxOf(session).enclose(session, start.sandbox, start.command)
    : { prefix: [], cwd: start.cwd, env: session.env, inputs: [] };
  const stamped = backendOf(session).processes.stamped(there, start.command, owner);
  const launch = recordPath
    ? supervised(stamped, { ...enclosure.env, ...start.env })
    : { command: stamped, env: start.env };
  const [name, ...args] = [...enclosure.prefix, ...launch.command];
  const {
    descriptor: output,
    read,
    readToEnd,
    release,
  } = await (logPath ? keepLogInFile(session, logPath) : keepLogInMemory(session));
  const others = recordPath ? [openSync(recordPath, 'a'), ...enclosure.inputs.map((path) => openSync(path, 'r'))] : [];
  const { child, exited } = await startProgram(
    { ...session, cwd: enclosure.cwd, env: { ...enclosure.env, ...launch.env } },
    name!,
    args,
    { stdio: ['ignore', output, output, ...others], detached: true },
  ).finally(() => [output, ...others].map((descriptor) => closeSync(descriptor)));
  let ended: Exit | undefined;
  void exited.then((how) => {
    ended = how;
  });
  const exit = (): Exit | undefined => (ended && recordPath ? (readSupervision(recordPath).exit ?? ended) : ended);
  if (recordPath) await poll({ intervalMs: START_POLL_MS }, () => ended ?? readSupervision(recordPath).pid);
  const ownPid = recordPath ? readSupervision(recordPath).pid : undefined;
  if (start.sandbox && !ownPid) throw await sandboxRefusal(session, lastLines(String(await readToEnd())));
  const { pidOutside } = enclosure;
  return {
    pid: (pidOutside ? await pidOutside(child.pid!, ownPid!) : ownPid) ?? child.pid!,
    cwd: enclosure.cwdInside ?? enclosure.cwd,
    group: pidOutside ? undefined : child.pid!,
    exit,
    log: () => (ended ? readToEnd() : read()),
    releaseLog: release,
    exitError: async () => appExited(start, exit()!, await readToEnd()),
  };
}

function appExited({ command, sandbox }: Start, exit: Exit, log: Buffer): SeerError {
  const output = lastLines(log.toString(), 10);
  const handOver =
    'If it showed no window, it may have handed over to a copy that is already running: close that copy, or on macOS use "open -n". Or open the app yourself, and check it with --app.';
  const lostLibrary = /^dyld.*Library not loaded/m.test(log.toString())
    ? 'macOS keeps the DYLD_* variables of your shell from Seer. Give them in the command: -- env DYLD_LIBRARY_PATH=… ./app'
    : undefined;
  const confined =
    'If it lacked something in the sandbox, give it that: --allow-read PATH, --allow-write PATH, --files DIR, --allow-network, or a variable with -- env NAME=VALUE COMMAND.';
  return new SeerError(
    'app_exited',
    `${command[0]} ${describeExit(exit)}${output ? `; its last output:\n${output}` : ', and printed nothing'}`,
    { nextAction: lostLibrary ?? (sandbox ? confined : exit.exitCode === 0 ? handOver : undefined) },
  );
}
