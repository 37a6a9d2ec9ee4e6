import { chmodSync, lstatSync, mkdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { systemCode } from './errors.ts';

export const DEFAULT_OUTPUT_FOLDER = '.seer';
export const PRIVATE_FILE_MODE = 0o600;
export const PRIVATE_FOLDER_MODE = 0o700;
const OTHERS_BITS = 0o077;
const CANNOT_CHMOD = ['EPERM', 'EROFS', 'ENOTSUP', 'ENOSYS'];

const privatePlaces: Set<string> = new Set();

/**
 * Says that a file or folder directly in an output folder is Seer's own, so that only this user may read what is
 * written there. The output folder itself may be /tmp or the project, whose other files are not Seer's to hide.
 */
export function keepPrivate(place: string): void {
  privatePlaces.add(place);
}

export function isPrivate(path: string): boolean {
  return privatePlaceOf(path) !== undefined;
}

/** Creates the folders that a write to `path` needs. A ".seer" among them becomes private, whoever made it. */
export function makeFoldersFor(path: string, { isShared = false }: { isShared?: boolean } = {}): void {
  const place = isShared ? undefined : privatePlaceOf(path);
  if (place) mkdirSync(dirname(dirname(place)), { recursive: true });
  mkdirSync(dirname(path), { recursive: true, mode: place ? PRIVATE_FOLDER_MODE : undefined });
  const output = closest(dirname(path), (folder) => basename(folder) === DEFAULT_OUTPUT_FOLDER);
  if (output && !isShared) closeToOthers(output);
}

function privatePlaceOf(path: string): string | undefined {
  const place = closest(path, (each) => privatePlaces.has(each));
  // The outermost, so that the folder around it is created private too.
  return place && (privatePlaceOf(dirname(place)) ?? place);
}

function closest(path: string, fits: (place: string) => boolean): string | undefined {
  if (fits(path)) return path;
  return dirname(path) === path ? undefined : closest(dirname(path), fits);
}

/** A link may lead to a folder that others use, and another user's folder is for them to close. */
function closeToOthers(folder: string): void {
  const stats = lstatSync(folder);
  const isOwn = stats.isDirectory() && stats.uid === process.getuid?.();
  if (isOwn && (stats.mode & OTHERS_BITS) !== 0) changeMode(folder, stats.mode & ~OTHERS_BITS);
}

/** Does nothing on a disk that has no Unix permissions. */
export function changeMode(path: string, mode: number): void {
  try {
    chmodSync(path, mode);
  } catch (error) {
    if (!CANNOT_CHMOD.includes(systemCode(error) ?? '')) throw error;
  }
}
