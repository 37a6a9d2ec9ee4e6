import { randomBytes, randomInt } from 'node:crypto';
import { resolve } from 'node:path';
import { DEFAULT_OUTPUT_FOLDER, keepPrivate } from './privacy.ts';
import type { Session } from './session.ts';

/** The absolute form of a path that the caller gave. */
export function pathIn({ cwd }: Session, ...parts: string[]): string {
  return resolve(cwd, ...parts);
}

/** A path under the folder where Seer keeps its output. What is written there is private. */
export function outputPath({ cwd, env }: Session, ...parts: string[]): string {
  const root = resolve(cwd, env.SEER_OUT_DIR || env.SEER_TMP_DIR || DEFAULT_OUTPUT_FOLDER);
  if (parts[0]) keepPrivate(resolve(root, parts[0]));
  return resolve(root, ...parts);
}

/** Local time as YYYYMMDD-HHMMSS. */
export function timeStamp(time: Date = new Date()): string {
  const pad = (parts: number[]): string => parts.map((part) => String(part).padStart(2, '0')).join('');
  const day = pad([time.getFullYear(), time.getMonth() + 1, time.getDate()]);
  return `${day}-${pad([time.getHours(), time.getMinutes(), time.getSeconds()])}`;
}

/** The unique part of the scripts' default file names. */
export function runStamp(): string {
  return `${timeStamp()}-${process.pid}-${randomInt(32768)}`;
}

export function randomHex(digits: number): string {
  return randomBytes(digits / 2).toString('hex');
}

export function slug(name: string, whenEmpty: string = 'app'): string {
  const kept = name
    .toLowerCase()
    .replaceAll(' ', '-')
    .replace(/[^a-z0-9._-]/g, '');
  // File names end at 255 bytes, and a stamp follows the slug.
  return kept.slice(0, 120) || whenEmpty;
}
