import { readFileSync } from 'node:fs';
import { unlessGone, writeAtomic } from '../../base/files.ts';
import { signalProcess, statFields } from './facts.ts';

/** Keeps a file in the output folder from being pruned while the process runs, by a note beside it. */
export function markInUse(path: string, pid: number): void {
  if (userOf(path) !== pid) writeAtomic(noteOf(path), `${pid}\n`);
}

/** A pid that the system has since given to another process only puts off the pruning. */
export function isInUse(path: string): boolean {
  const pid = userOf(path);
  // In a container, nothing may ever collect a process that has ended.
  return pid > 0 && signalProcess(pid, 0) && statFields(pid)[0] !== 'Z';
}

function userOf(path: string): number {
  return Number(unlessGone(() => /^\d{1,9}$/m.exec(readFileSync(noteOf(path), 'utf8'))?.[0]));
}

function noteOf(path: string): string {
  return `${path}.pid`;
}
