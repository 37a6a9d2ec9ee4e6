import { randomInt } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SeerError, systemCode } from '../../base/errors.ts';
import { sha256 } from '../../base/files.ts';
import { randomHex } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import type { Secret } from '../../core/secrets/secret.ts';
import { INEXACT, secretOf } from '../../core/secrets/secret.ts';
import { signalProcess } from './facts.ts';

/** Not TMPDIR, which two commands on one desktop need not share. */
const FOLDER: string = `/tmp/seer-secrets-${process.getuid?.()}`;
const SEED_STEPS: number = 2 ** 24;

type Place = Pick<Session, 'env'>;

/** The texts that this process was given, by their files. They are in its environment anyway. */
const given: Map<string, string> = new Map();

/** Has a text blanked on this desktop for as long as the process runs. Returns what ends that sooner. */
export function keepSecret(
  place: Place,
  text: string,
  marker: string,
  pid: number,
  fields?: Secret['fields'],
): () => void {
  mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
  if (!isOurs())
    throw new SeerError('filesystem_error', `${FOLDER} is not a private folder of yours, so no secret was typed`, {
      nextAction: 'Have it removed, and run the command again.',
    });
  const secret = secretOf(text, marker, [randomInt(SEED_STEPS) / SEED_STEPS, randomInt(SEED_STEPS) / SEED_STEPS]);
  const path = join(FOLDER, `${desktopKey(place)}-${pid}-${randomHex(12)}`);
  writeFileSync(`${path}.new`, JSON.stringify({ ...secret, fields }), { mode: 0o600 });
  if (!marker.endsWith(INEXACT)) given.set(`${path}.json`, text);
  renameSync(`${path}.new`, `${path}.json`);
  return () => forget(`${path}.json`);
}

function forget(path: string): void {
  given.delete(path);
  rmSync(path, { force: true });
}

/** The secrets that have been typed on this desktop, into apps that still run. With `evenEnded`, also those not yet swept away. */
export function secretsOn(place: Place, evenEnded: boolean = false): (Secret & { pid: number; text?: string })[] {
  const key = desktopKey(place);
  return (isOurs() ? readdirSync(FOLDER) : []).flatMap((name) => {
    const [, desktop, pid] = /^(\w+)-(\d+)-\w+\.json$/.exec(name) ?? [];
    const path = join(FOLDER, name);
    if (pid && !evenEnded && !signalProcess(Number(pid), 0)) forget(path);
    try {
      return desktop === key
        ? { ...(JSON.parse(readFileSync(path, 'utf8')) as Secret), pid: Number(pid), text: given.get(path) }
        : [];
    } catch (error) {
      if (systemCode(error) === 'ENOENT') return [];
      throw error;
    }
  });
}

function desktopKey({ env }: Place): string {
  // ":0", ":0.0" and "unix:0" are one display. A Mac has one desktop, whatever DISPLAY says.
  const isMac = (env.SEER_PLATFORM || process.platform) === 'darwin';
  return sha256(isMac ? '' : (env.DISPLAY ?? '').replace(/^unix:/, ':').replace(/\.0$/, '')).slice(0, 12);
}

function isOurs(): boolean {
  const stats = lstatSync(FOLDER, { throwIfNoEntry: false });
  return stats?.isDirectory() === true && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0;
}
