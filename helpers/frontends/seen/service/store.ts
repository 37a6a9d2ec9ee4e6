import { existsSync, linkSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ImageFormat } from '../../../base/contracts/seen.ts';
import { messageOf, nullIfUnreadable, systemCode } from '../../../base/errors.ts';
import { STAGING_MARK } from '../../../base/files.ts';
import { timeStamp } from '../../../base/locations.ts';
import { PRIVATE_FILE_MODE, PRIVATE_FOLDER_MODE } from '../../../base/privacy.ts';
import { signalProcess } from '../../../desktop/processes/facts.ts';
import { ServiceError } from './failure.ts';

const EXTENSIONS: Record<ImageFormat, string> = { png: 'png', jpeg: 'jpg', webp: 'webp' };
const STAGING_PREFIX = `${STAGING_MARK}seen-`;
// File names end at 255 bytes.
const MAX_LABEL_LENGTH = 200;

export interface Unsaved {
  label: string;
  bytes: Uint8Array;
}

/** Saves all of one request's images or none, each under a name that was free. Returns their paths. */
export function saveCaptures(folder: string, files: Unsaved[], format: ImageFormat, time: Date): string[] {
  const staging = join(folder, `${STAGING_PREFIX}${process.pid}`);
  const paths: string[] = [];
  try {
    // Screens show private things.
    mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER_MODE });
    for (const { label, bytes } of files) {
      // In a shared folder, someone could have left a link under this name.
      rmSync(staging, { force: true });
      writeFileSync(staging, bytes, { mode: PRIVATE_FILE_MODE, flag: 'wx' });
      paths.push(publish(staging, join(folder, fileStem(label, time)), EXTENSIONS[format]));
    }
    return paths;
  } catch (error) {
    for (const path of [staging, ...paths]) if (existsSync(path)) rmSync(path);
    const advice = 'Make room or fix the folder, or run "seen stop" and set SEEN_SAVE_DIR to another.';
    throw new ServiceError('storage_failed', `cannot save in ${folder}: ${messageOf(error)}. ${advice}`);
  }
}

export function fileStem(label: string, time: Date): string {
  const stamp = timeStamp(time).replace(/(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)/, '$1-$2-$3_$4-$5-$6');
  const dashed = label.toLowerCase().replace(/[^a-z0-9]+/g, '-');
  return ['capture', stamp, dashed.slice(0, MAX_LABEL_LENGTH).replace(/^-|-$/g, '')].filter(Boolean).join('_');
}

/** Removes what a killed service was in the middle of writing. */
export function sweepStaging(folder: string): void {
  try {
    for (const name of readdirSync(folder).filter((entry) => entry.startsWith(STAGING_PREFIX))) {
      const writer = Number(name.slice(STAGING_PREFIX.length));
      if (writer === process.pid || !signalProcess(writer, 0)) rmSync(join(folder, name));
    }
  } catch (error) {
    // A folder that is missing or unusable is for the first capture to report.
    nullIfUnreadable(error);
  }
}

function publish(staging: string, stem: string, extension: string): string {
  for (let count = 1; ; count++) {
    const path = `${stem}${count === 1 ? '' : `-${count}`}.${extension}`;
    try {
      // Unlike a rename, a link never replaces what another display's service has just saved.
      linkSync(staging, path);
      rmSync(staging);
      return path;
    } catch (error) {
      if (systemCode(error) === 'EEXIST' || existsSync(path)) continue;
      // FAT disks and some network shares have no links.
      renameSync(staging, path);
      return path;
    }
  }
}
