import { existsSync, readdirSync } from 'node:fs';
import { SeerError } from '../../base/errors.ts';
import { sha256 } from '../../base/files.ts';
import { findProgram, lastLines, runProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { uninterrupted } from '../../base/session.ts';
import { fieldsOfStat, readProcessFile } from './facts.ts';

const PRLIMIT = '/usr/bin/prlimit';

export interface ProcessEntry {
  pid: number;
  state: string;
  parent: number;
  group: number;
  environment(): string;
  hasStamp(stamp: string): boolean;
}

/** How a system lists its processes. */
export interface ProcessTable {
  list(session: Session): Promise<ProcessEntry[]>;
  /** The command, such that all it starts can be traced to the owner even without its environment. */
  stamped(session: Session, command: string[], owner: string | undefined): string[];
  /** Shell code that sends $signal to each process with the variable $1 or the stamp $4. */
  sweep: string;
}

/** A number far above any real limit. */
export function stampOf(owner: string): string {
  return String(2 ** 40 + Number.parseInt(sha256(owner).slice(0, 10), 16));
}

/** Among the fields of /proc/PID/stat that follow the name. */
const [FLAGS_FIELD, START_TIME_FIELD, STACK_FIELD] = [6, 19, 25];
const KERNEL_THREAD = 0x200000;

/** What each process was started with, as of the last listing. Another program in the same process has another name or stack. */
let inherited: Map<string, Record<string, string>> = new Map();

export const PROC_TABLE: ProcessTable = {
  async list() {
    const known = inherited;
    inherited = new Map();
    return readdirSync('/proc')
      .filter((name) => /^\d+$/.test(name))
      .map((pid) => {
        const stat = readProcessFile(Number(pid), 'stat');
        const fields = fieldsOfStat(stat);
        const key = `${stat.slice(0, stat.lastIndexOf(')'))} ${fields[START_TIME_FIELD]} ${fields[STACK_FIELD]}`;
        const files = known.get(key) ?? {};
        inherited.set(key, files);
        // A program that is being loaded has no environment yet, so an empty answer is asked for again.
        const read = (name: string): string => (files[name] ||= readProcessFile(Number(pid), name));
        const isKernel = Number(fields[FLAGS_FIELD]) & KERNEL_THREAD;
        return {
          ...entryOf([pid, ...fields], () => (isKernel ? '' : read('environ'))),
          hasStamp: (stamp) => !isKernel && read('limits').includes(` ${stamp} `),
        };
      });
  },
  // Linux no longer enforces the limit on file locks, but every descendant still inherits it.
  stamped(session, command, owner) {
    const canStamp =
      owner &&
      existsSync(PRLIMIT) &&
      findProgram(session, command[0]!) &&
      /locks +\S+ +unlimited/.test(readProcessFile(process.pid, 'limits'));
    return canStamp ? [PRLIMIT, `--locks=${stampOf(owner)}:`, '--', ...command] : command;
  },
  sweep: `for file in $(grep -las "$1=" /proc/[0-9]*/environ; grep -ls " $4 " /proc/[0-9]*/limits); do pid=\${file#/proc/}; kill -s $signal "\${pid%/*}"; done`,
};

/** -E adds the environment to the command, except for Apple's own protected programs. */
export const PS_TABLE: ProcessTable = {
  async list(session) {
    const columns = ['pid', 'state', 'ppid', 'pgid', 'command'].flatMap((name) => ['-o', `${name}=`]);
    const { exitCode, stdout, stderr } = await runProgram(uninterrupted(session), 'ps', ['-AEww', ...columns]);
    if (exitCode === 0) return stdout.split('\n').map((line) => entryOf(line.trim().split(/\s+/, 4), () => line));
    throw new SeerError('subprocess_failed', `ps cannot list the processes: ${lastLines(stderr)}`, {
      nextAction: "An agent's sandbox may forbid it. Run Seer outside the sandbox.",
    });
  },
  stamped: (_session, command) => command,
  sweep:
    'ps -AEww -o pid= -o command= | while read -r pid rest; do case $rest in *"$1="*) kill -s $signal "$pid" ;; esac; done',
};

function entryOf([pid, state = '', parent, group]: string[], environment: () => string): ProcessEntry {
  return { pid: Number(pid), state, parent: Number(parent), group: Number(group), environment, hasStamp: () => false };
}
