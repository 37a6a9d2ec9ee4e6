import { type Dirent, existsSync, lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { STAGING_MARK } from '../../base/files.ts';
import { STORE_MARKER } from '../../operations/evidence/baselines.ts';

/** False for a link, which may lead to anyone's files. */
export function isRealFolder(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** What may be pruned in a folder: nothing behind a link, among baselines or still being written. */
export function entriesOf(folder: string): Dirent[] {
  if (!isRealFolder(folder) || existsSync(join(folder, STORE_MARKER))) return [];
  return readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith(STAGING_MARK));
}
