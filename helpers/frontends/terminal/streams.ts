import { fstatSync, writeSync } from 'node:fs';
import { systemCode } from '../../base/errors.ts';
import { linesOf, oneLine } from '../../base/words.ts';

const CLEAR_LINE = '\r\x1b[K';
let progressShown = false;

/** A pipe gets the very text, since it may be a path. */
export function printOut(text: string): void {
  clearProgress();
  write(1, `${stdoutIsTerminal() ? linesOf(text).join('\n') : text}\n`);
}

/** Lines that Seer laid out itself. */
export function printErr(text: string): void {
  clearProgress();
  write(2, `${linesOf(text).join('\n')}\n`);
}

export function stdoutIsTerminal(): boolean {
  return fstatSync(1).isCharacterDevice() && process.stdout.isTTY === true;
}

export function stderrIsTerminal(): boolean {
  // Asking Node loads its networking code, which pipes and files can do without.
  return fstatSync(2).isCharacterDevice() && process.stderr.isTTY === true;
}

export function showProgress(message: string): void {
  if (!stderrIsTerminal()) return;
  progressShown = true;
  write(2, CLEAR_LINE + oneLine(message).slice(0, (process.stderr.columns || 80) - 1));
}

export function clearProgress(): void {
  if (progressShown) write(2, CLEAR_LINE);
  progressShown = false;
}

/** Synchronous, so that everything is out before the process exits. */
function write(descriptor: number, text: string): void {
  let bytes = Buffer.from(text);
  while (bytes.length > 0) {
    try {
      bytes = bytes.subarray(writeSync(descriptor, bytes));
    } catch (error) {
      // A reader that left early, as head does, must not change the verdict's exit code.
      if (systemCode(error) === 'EPIPE' || descriptor === 2) return;
      if (systemCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}
