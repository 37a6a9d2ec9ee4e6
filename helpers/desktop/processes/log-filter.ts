import type { Readable, Writable } from 'node:stream';
import type { Secret } from '../../core/secrets/secret.ts';
import { blank } from '../../core/secrets/secret.ts';
import { secretsOn } from './secrets.ts';

/** A line that has no end after this long, or this many bytes, is passed on as it is. */
const UNFINISHED = { ms: 200, bytes: 65_536 };
const LINE_FEED = 10;

/** A log without the secrets, and otherwise byte for byte. */
export function blankLog(log: Buffer, secrets: Secret[]): Buffer {
  const text = secrets.length > 0 ? log.toString() : '';
  const blanked = blank(text, secrets);
  return blanked === text ? log : Buffer.from(blanked);
}

/** Runs as a process of its own between a lasting app and its log file, since a secret may be typed at any later time. */
export function filterLog(input: Readable, output: Writable, env: NodeJS.ProcessEnv): void {
  // An app's last words come after its secrets have been swept away, so none is forgotten here.
  const known = new Map<string, Secret>();
  let held = Buffer.alloc(0);
  const pass = (length: number): void => {
    for (const secret of secretsOn({ env }, true)) known.set(String(secret.bases), secret);
    if (length > 0 && !output.write(blankLog(held.subarray(0, length), [...known.values()]))) input.pause();
    held = held.subarray(length);
  };
  const timer = setInterval(() => pass(held.length), UNFINISHED.ms);
  output.on('drain', () => input.resume());
  input.on('data', (chunk: Buffer) => {
    held = Buffer.concat([held, chunk]);
    pass(held.length > UNFINISHED.bytes && !held.includes(LINE_FEED) ? held.length : held.lastIndexOf(LINE_FEED) + 1);
    timer.refresh();
  });
  input.on('end', () => {
    clearInterval(timer);
    pass(held.length);
  });
}
