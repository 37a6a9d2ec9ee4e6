import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import type { Exit } from '../../base/program.ts';

const SIGNAL_STATUS = 128;
/** A shell names every signal that ends its child but these. */
const UNANNOUNCED: readonly string[] = ['SIGINT', 'SIGPIPE'];

/** What a supervisor has written so far. */
export interface Supervision {
  /** As the program itself sees it. Undefined until it starts. */
  pid: number | undefined;
  exit: Exit | undefined;
}

/**
 * The command under a shell that writes its pid and its end to descriptor 3, for where Seer is not there to wait for it.
 * `variables` reach the command alone. They travel in `env`, since anyone can read a lasting process's arguments.
 */
export function supervised(
  command: string[],
  variables: NodeJS.ProcessEnv,
): { command: string[]; env: NodeJS.ProcessEnv } {
  const entries = Object.entries(variables).filter(([, value]) => value !== undefined);
  const env = Object.fromEntries(
    entries.flatMap(([name, value], index) => [
      [`SEER_NAME_${index}`, name],
      [`SEER_VALUE_${index}`, value],
    ]),
  );
  const removals = Object.keys(env).map((name) => `-u ${name}`);
  const settings = entries.map((_, index) => `"$SEER_NAME_${index}=$SEER_VALUE_${index}"`);
  // The shell's own messages go into the record, where they tell a signal from an exit code of the same number.
  const script = `trap : HUP INT TERM
exec 2>&3
(exec /bin/sh -c 'echo "pid $$" >&3; exec "$@" 3>&-' sh /usr/bin/env ${[...removals, '--', ...settings].join(' ')} "$@" 2>&1)
echo "status $?" >&3`;
  // env would take a program with "=" in its name for one more variable.
  const guarded = command[0]!.includes('=') ? ['/bin/sh', '-c', 'exec "$@"', 'sh', ...command] : command;
  return { command: ['/bin/sh', '-c', script, 'seer-supervisor', ...guarded], env };
}

export function readSupervision(path: string): Supervision {
  const [, pid, message, status] = /^pid (\d+)\n(?:(.*?)status (\d+)\n)?/s.exec(readFileSync(path, 'utf8')) ?? [];
  return {
    pid: pid === undefined ? undefined : Number(pid),
    exit: status === undefined ? undefined : exitFrom(Number(status), message !== ''),
  };
}

function exitFrom(status: number, wasAnnounced: boolean): Exit {
  const [name] = Object.entries(constants.signals).find(([, number]) => number === status - SIGNAL_STATUS) ?? [];
  return name && (wasAnnounced || UNANNOUNCED.includes(name))
    ? { exitCode: null, signal: name as NodeJS.Signals }
    : { exitCode: status, signal: null };
}
