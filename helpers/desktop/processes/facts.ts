import { readFileSync } from 'node:fs';
import { systemCode } from '../../base/errors.ts';

/** Whether the process exists. Signal 0 only asks. */
export function signalProcess(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    return systemCode(error) === 'EPERM';
  }
}

export function isStopped(pid: number): boolean {
  return statFields(pid)[0] === 'T';
}

/** Empty where the process is gone, is someone else's, or the system has no /proc. */
export function readProcessFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch (error) {
    // Deno gives no code for a process that ends while it is read.
    if (['ENOENT', 'ESRCH', 'EACCES', 'EPERM', undefined].includes(systemCode(error))) return '';
    throw error;
  }
}

/** The numbers by which a process goes: ours first, then that in each sandbox around it, outermost first. */
export function pidsOf(pid: number): number[] {
  return /^NSpid:\s+(.+)/m.exec(readProcessFile(pid, 'status'))?.[1]?.split(/\s+/).map(Number) ?? [pid];
}

export function isAliveInProc(pid: number): boolean {
  return !['', 'Z'].includes(statFields(pid)[0]!);
}

export function statFields(pid: number): string[] {
  return fieldsOfStat(readProcessFile(pid, 'stat'));
}

/** The fields after the command name, which may itself hold spaces and brackets. */
export function fieldsOfStat(stat: string): string[] {
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}
