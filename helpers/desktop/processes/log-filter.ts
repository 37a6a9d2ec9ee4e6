import type { Readable, Writable } from 'node:stream';
import type { Secret } from '../../core/secrets/secret.ts';
import { blank } from '../../core/secrets/secret.ts';
import { secretsOn } from './secrets.ts';

/** A line that has no end is passed on this often, or at this many bytes, but for what may be the start of a secret. */
const UNFINISHED = { ms: 200, bytes: 65_536 };
const LINE_FEED = 10;
/** The most that one letter of a secret takes in a log: four bytes of UTF-8, and as many of spacing or punctuation. */
const BYTES_PER_LETTER = 8;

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
  let hasNews = false;
  const secretsNow = (): Secret[] => {
    for (const secret of secretsOn({ env }, true)) known.set(String(secret.bases), secret);
    return [...known.values()];
  };
  const pass = (length: number, secrets: Secret[]): void => {
    if (length > 0 && !output.write(blankLog(held.subarray(0, length), secrets))) input.pause();
    held = held.subarray(length);
  };
  const timer = setInterval(() => {
    const secrets = secretsNow();
    if (hasNews) pass(safeCut(held, secrets), secrets);
    hasNews = false;
  }, UNFINISHED.ms);
  output.on('drain', () => input.resume());
  input.on('data', (chunk: Buffer) => {
    const secrets = secretsNow();
    held = Buffer.concat([held, chunk]);
    hasNews = true;
    pass(held.lastIndexOf(LINE_FEED) + 1, secrets);
    // Memory is bounded even for a line that is secrets from end to end.
    if (held.length > UNFINISHED.bytes) pass(safeCut(held, secrets) || openTailStart(held, secrets), secrets);
  });
  input.on('end', () => {
    clearInterval(timer);
    pass(held.length, secretsNow());
  });
}

function longestOf(secrets: Secret[]): number {
  return Math.max(0, ...secrets.flatMap(({ prints }) => prints.map(({ length }) => length)));
}

/** How much of an unfinished line can be passed on without dividing a secret, whatever the app writes next. */
function safeCut(line: Buffer, secrets: Secret[]): number {
  const latest = openTailStart(line, secrets);
  if (latest === 0 || latest === line.length) return latest;
  const whole = blank(line.toString(), secrets);
  for (let back = 0; back < latest; back = 2 * back + 1) {
    const cut = characterStart(line, latest - back);
    if (blank(line.toString('utf8', 0, cut), secrets) + blank(line.toString('utf8', cut), secrets) === whole)
      return cut;
  }
  return 0;
}

/** Where a secret that is not yet whole could start at the earliest. A print does not tell whether one does. */
function openTailStart(line: Buffer, secrets: Secret[]): number {
  const earliest = Math.max(0, line.length - BYTES_PER_LETTER * longestOf(secrets));
  let start = line.length;
  for (let letters = longestOf(secrets); letters > 0 && start > earliest; )
    if (/[a-z0-9]/i.test(String.fromCharCode(line[--start]!))) letters--;
  return characterStart(line, start);
}

/** In UTF-8, up to three bytes of the form 10xxxxxx follow a character's first. */
function characterStart(bytes: Buffer, at: number): number {
  return [at, at - 1, at - 2, at - 3].find((place) => place === 0 || (bytes[place] ?? 0) >> 6 !== 0b10) ?? at;
}
