import { createHash } from 'node:crypto';
import {
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { SeerError, systemCode } from './errors.ts';
import { type FileKind, kindInWords, kindOfContent, kindOfFile } from './file-kinds.ts';
import { pathIn, randomHex } from './locations.ts';
import { changeMode, isPrivate, makeFoldersFor, PRIVATE_FILE_MODE, PRIVATE_FOLDER_MODE } from './privacy.ts';
import type { Session } from './session.ts';
import { withCleanup } from './session.ts';

const PERMISSION_BITS = 0o7777;

export interface WriteOptions {
  /** Also waits for the disk; it is for what cannot be made again, such as a baseline. */
  durable?: boolean;
  /** Gives ordinary permissions even among Seer's output, as files that are committed need. */
  isShared?: boolean;
  /** Replaces a file of any kind. It is for names that only Seer uses, where anything else is damage. */
  replacesAnything?: boolean;
}

/** Files that are written in full, but not yet under their own names. */
export interface StagedFiles {
  /** Gives each its name, in order. With `exclusive`, an existing file is an EEXIST error. */
  publish(options?: { exclusive?: boolean }): void;
  /** Removes whatever is still staged. */
  discard(): void;
}

/**
 * Replaces a file in one step, so a reader sees the old content or the new. Creates parent folders and follows links.
 * Like every writer here, it refuses to replace a file with one of another kind.
 * Not write-file-atomic: its synchronous form misses a short write, and so publishes half a file on a full disk.
 */
export function writeAtomic(path: string, data: Uint8Array | string, options: WriteOptions = {}): void {
  if (isStream(path)) writeFileSync(path, data, { flag: 'a' });
  else writeTogether(new Map([[existsSync(path) ? realpathSync(path) : path, data]]), options);
}

/** Writes every file in full before replacing any, in order, so that a full disk changes none of them. */
export function writeTogether(
  files: Map<string, Uint8Array | string>,
  options: WriteOptions & { exclusive?: boolean } = {},
): void {
  const staged = stageFiles(files, options);
  try {
    staged.publish(options);
  } finally {
    staged.discard();
  }
}

export function stageFiles(files: Map<string, Uint8Array | string>, options: WriteOptions = {}): StagedFiles {
  for (const [path, data] of files) {
    refuseNonFile(path);
    if (!options.replacesAnything && holdsSomething(path)) refuseOtherKind(path, kindOfContent(data));
  }
  const waiting = new Map<string, string>();
  const discard = (): void => {
    for (const temporary of waiting.keys()) if (existsSync(temporary)) rmSync(temporary);
  };
  try {
    for (const [path, data] of files) {
      // Containers that share a folder also share pids.
      const temporary = join(dirname(path), `${STAGING_MARK}${process.pid}-${randomHex(12)}`);
      const mode = modeFor(path, options);
      makeFoldersFor(path, options);
      waiting.set(temporary, path);
      writeFileSync(temporary, data, { flush: options.durable, mode });
      setMode(temporary, mode);
    }
  } catch (error) {
    discard();
    throw error;
  }
  const publish: StagedFiles['publish'] = ({ exclusive } = {}) => {
    for (const [temporary, path] of waiting) (exclusive ? linkOrRename : renameSync)(temporary, path);
  };
  return { publish, discard };
}

/** Renames finished files, from their temporary paths to their own. If one may not replace what is there, none does. */
export function moveIntoPlace(moves: Map<string, string>): void {
  for (const [temporary, path] of moves) {
    refuseNonFile(path);
    if (holdsSomething(path)) refuseOtherKind(path, kindOfFile(temporary));
  }
  for (const [temporary, path] of moves) {
    setMode(temporary, modeFor(path));
    renameSync(temporary, path);
  }
}

/** A slip in a path must not cost a file. Every writer asks this; ask early too, before work that cannot be repeated. */
export function refuseOtherKind(path: string, kind: FileKind | undefined): void {
  if (kind === undefined || !holdsSomething(path)) return;
  const found = kindOfFile(path);
  if (found === kind) return;
  const content = found ? kindInWords(found) : 'something else';
  throw new SeerError('output_exists', `${path} holds ${content}, so ${kindInWords(kind)} will not replace it`);
}

/** Removes what an earlier command left, so that it is not taken for this one's. A file of another kind stays. */
export function removeEarlier(path: string, kind: FileKind): void {
  if (!holdsSomething(path) || kindOfFile(path) !== kind) return;
  // A link is emptied rather than removed, so that the next write still follows it.
  if (lstatSync(path).isSymbolicLink()) writeAtomic(path, '');
  else rmSync(path, { force: true });
}

function holdsSomething(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() === true && stats.size > 0 && !isStream(path);
}

/** A file that is replaced keeps its permissions. Undefined leaves them to the umask. */
function modeFor(path: string, { isShared }: WriteOptions = {}): number | undefined {
  if (!isShared && isPrivate(path)) return PRIVATE_FILE_MODE;
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && stats.mode & PERMISSION_BITS;
}

function setMode(path: string, mode: number | undefined): void {
  if (mode !== undefined && (statSync(path).mode & PERMISSION_BITS) !== mode) changeMode(path, mode);
}

/** Renaming a file onto a device or a pipe would replace it, for every program. */
function refuseNonFile(path: string): void {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  if (!isFolder && !isStream(path)) return;
  throw new SeerError('filesystem_error', `${path} is ${isFolder ? 'a folder' : 'a device or a pipe'}`, {
    nextAction: 'Give the path of a file.',
  });
}

function isStream(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  // /dev/stdout looks like a file when output is redirected to one.
  return stats !== undefined && !stats.isDirectory() && (!stats.isFile() || /^\/dev(\/fd)?$/.test(dirname(path)));
}

/** A link, unlike a rename, fails if another process has just taken the name. */
export function linkOrRename(temporary: string, path: string): void {
  try {
    linkSync(temporary, path);
  } catch (error) {
    // FAT disks and many shared folders have no hard links.
    if (systemCode(error) === 'EEXIST' || existsSync(path)) throw error;
    renameSync(temporary, path);
  }
}

/** Undefined if the file is not there, as when another command has just pruned it. */
export function unlessGone<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(systemCode(error) ?? '')) return undefined;
    throw error;
  }
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function sha256(data: Uint8Array | string): string {
  return createHash('sha256').update(data).digest('hex');
}

export function withTempDir<T>(session: Session, work: (folder: string) => Promise<T>): Promise<T> {
  return withScratch(session, mkdtempSync(pathIn(session, session.env.TMPDIR || tmpdir(), 'seer-')), work);
}

/** The mark of a file or folder that is still being written, or whose writer was killed. */
export const STAGING_MARK = '.partial-';

/** Fills a new folder under a temporary name, so that it appears whole or not at all. */
export function writeFolderAtomic<T>(
  session: Session,
  folder: string,
  fill: (staging: string) => Promise<T>,
): Promise<T> {
  const staging = join(dirname(folder), `${STAGING_MARK}${process.pid}-${basename(folder)}`);
  makeFoldersFor(folder);
  mkdirSync(staging, { recursive: true, mode: isPrivate(folder) ? PRIVATE_FOLDER_MODE : undefined });
  return withScratch(session, staging, async () => {
    const result = await fill(staging);
    renameSync(staging, folder);
    return result;
  });
}

/** Like writeAtomic, for content too large to hold at once. */
export async function writeStreamAtomic(
  session: Session,
  path: string,
  chunks: AsyncIterable<Uint8Array | string>,
): Promise<void> {
  if (isStream(path)) return writeFile(path, chunks, { flag: 'a' });
  const target = existsSync(path) ? realpathSync(path) : path;
  makeFoldersFor(target);
  const staging = join(dirname(target), `${STAGING_MARK}${process.pid}-${sha256(path).slice(0, 12)}`);
  await withScratch(session, staging, async () => {
    await writeFile(staging, chunks);
    moveIntoPlace(new Map([[staging, target]]));
  });
}

function withScratch<T>(session: Session, folder: string, work: (folder: string) => Promise<T>): Promise<T> {
  return withCleanup(
    session,
    () => rmSync(folder, { recursive: true, force: true }),
    () => work(folder),
  );
}
