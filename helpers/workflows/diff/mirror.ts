import { createHash } from 'node:crypto';
import {
  type BigIntStats,
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  rmdirSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { sha256, unlessGone } from '../../base/files.ts';
import { MEBIBYTE } from '../../base/limits.ts';
import { isInside } from '../../base/paths.ts';
import { DEFAULT_OUTPUT_FOLDER } from '../../base/privacy.ts';
import { removeTree } from '../../base/remove-tree.ts';

const OWNER_WRITES = 0o200;
const OWNER_RUNS = 0o100;
const PERMISSIONS = 0o777;
/** An app may show a folder's date. No build goes by one, so it can be any day. */
const FOLDER_DATE: Date = new Date(Date.UTC(2020, 0, 1));

const CHUNK: Buffer = Buffer.allocUnsafe(MEBIBYTE);

/** What a copy holds, by path: each file's content, and how its source and its copy stood when it was last looked at. */
export type Ledger = Map<string, { content: string; source: string; copy: string; timeMs: number }>;

export interface Source {
  /** Where the file lies now. */
  pathOf(file: string): string;
  files: string[];
  /** The folder that its links start from. */
  origin: string;
}

/** Every file and link below a folder, but for git's and Seer's own. */
export function filesBelow(folder: string, start: string = ''): string[] {
  if (!lstatSync(join(folder, start)).isDirectory()) return [start];
  return readdirSync(join(folder, start))
    .filter((name) => name !== '.git' && name !== DEFAULT_OUTPUT_FOLDER)
    .flatMap((name) => filesBelow(folder, join(start, name)));
}

/**
 * Makes a folder hold these files, and says whether that changed it. What a build has added stays, and only a changed
 * file gets the new time, so the next build does just what is needed.
 */
export function mirror({ files, pathOf, origin }: Source, folder: string, ledger: Ledger, nowMs: number): boolean {
  const present = files.flatMap((file) => {
    const stats = statsOf(pathOf(file));
    return stats?.isFile() || stats?.isSymbolicLink() ? { file, stats } : [];
  });
  const wanted = new Set(present.map(({ file }) => file));
  const gone = [...ledger.keys()].filter((file) => !wanted.has(file));
  for (const file of gone) {
    remove(folder, file);
    ledger.delete(file);
  }
  let hasChanged = gone.length > 0;
  for (const { file, stats } of present) {
    const [from, to, known] = [pathOf(file), join(folder, file), ledger.get(file)];
    const link = stats.isSymbolicLink() ? linkTarget(readlinkSync(from), file, origin) : undefined;
    const source = stampOf(stats);
    const content =
      known?.source === source
        ? known.content
        : link
          ? sha256(`link ${link}`)
          : contentOf(from, Number(stats.mode) & OWNER_RUNS);
    if (known?.content === content && known.copy === stampOf(statsOf(to))) {
      known.source = source;
      continue;
    }
    hasChanged = true;
    makeFolder(folder, dirname(file));
    removeTree(to);
    if (link) symlinkSync(link, to);
    else {
      copyFileSync(from, to, constants.COPYFILE_FICLONE);
      chmodSync(to, (Number(stats.mode) & PERMISSIONS) | OWNER_WRITES);
    }
    ledger.set(file, { content, source, ...dated(to, nowMs) });
  }
  return hasChanged;
}

/** An app may show a file's date, so equal files get the same. It is the later one: an older file would not be built again. */
export function equaliseTimes(copies: { folder: string; ledger: Ledger }[]): void {
  for (const { folder, ledger } of copies) {
    for (const [file, own] of ledger) {
      const times = copies.flatMap(({ ledger: other }) =>
        other.get(file)?.content === own.content ? other.get(file)!.timeMs : [],
      );
      if (Math.max(...times) > own.timeMs) Object.assign(own, dated(join(folder, file), Math.max(...times)));
    }
    for (const part of new Set([...ledger.keys()].map((file) => dirname(file))))
      lutimesSync(join(folder, part), FOLDER_DATE, FOLDER_DATE);
  }
}

/** The paths whose content two copies do not share. */
export function differingFiles(a: Ledger, b: Ledger): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter((file) => a.get(file)?.content !== b.get(file)?.content);
}

export function identityOf(ledger: Ledger): string {
  return sha256(JSON.stringify([...ledger].map(([file, { content }]) => `${content} ${file}`).sort()));
}

/** A link into the project leads into its copy, and any other where it did. */
function linkTarget(target: string, file: string, origin: string): string {
  const place = dirname(join(origin, file));
  const end = resolve(place, target);
  return isInside(origin, end) ? relative(place, end) || '.' : end;
}

/** No write may go through a link that stands where a folder belongs. */
function makeFolder(top: string, folder: string): void {
  if (folder === '.') return;
  makeFolder(top, dirname(folder));
  if (statsOf(join(top, folder))?.isDirectory()) return;
  rmSync(join(top, folder), { force: true });
  mkdirSync(join(top, folder));
}

function remove(top: string, file: string): void {
  const above = (path: string): string[] => (dirname(path) === '.' ? [] : [dirname(path), ...above(dirname(path))]);
  const folders = above(file).map((folder) => join(top, folder));
  if (!folders.every((folder) => statsOf(folder)?.isDirectory())) return;
  removeTree(join(top, file));
  for (const folder of folders) if (readdirSync(folder).length === 0) rmdirSync(folder);
}

function dated(path: string, timeMs: number): { copy: string; timeMs: number } {
  lutimesSync(path, new Date(timeMs), new Date(timeMs));
  return { copy: stampOf(statsOf(path)), timeMs };
}

function statsOf(path: string): BigIntStats | undefined {
  return unlessGone(() => lstatSync(path, { bigint: true }));
}

function stampOf(stats: BigIntStats | undefined): string {
  return [stats?.size, stats?.mtimeNs, stats?.ctimeNs].join();
}

function contentOf(path: string, mode: number): string {
  const [hash, descriptor] = [createHash('sha256').update(`file ${mode}`), openSync(path, 'r')];
  try {
    for (let length = readSync(descriptor, CHUNK); length > 0; length = readSync(descriptor, CHUNK))
      hash.update(CHUNK.subarray(0, length));
  } finally {
    closeSync(descriptor);
  }
  return hash.digest('hex');
}
