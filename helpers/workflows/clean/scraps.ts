import { lstatSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { unlessGone } from '../../base/files.ts';
import { groupBy } from '../../base/lists.ts';
import { outputPath } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { isInUse } from '../../desktop/processes/in-use.ts';
import { entriesOf } from './folders.ts';

/** Something that a command left in passing, under a name that Seer made up. */
export interface Scrap {
  /** The picture, log or folder, which its companions share. */
  name: string;
  paths: string[];
  /** What "the newest so many" is counted within. */
  series: string;
  modifiedMs: number;
}

/**
 * By folder, the names that Seer makes up. The first group is the scrap's name, and "series" divides a folder.
 * Recordings, mockups and wireframes are someone's work, so they are not here.
 */
const NAMES: Record<string, RegExp> = {
  look: /^(look-\d{8}-\d{6}-\d+-\d+\.png|(?<series>refs)-[0-9a-f]{16}\.json)(?:\.pid)?$/,
  capture:
    /^((?:(?:app-window|stable-\d+)-[0-9a-f]{32}|app-window-.+-\d{8}-\d{6}-\d+-\d+)\.png)(?:\.(?:seer|elements)\.json)?$/,
  inspect: /^(run-\d{16,}-[0-9a-f]{10})$/,
  audit: /^(\d{8}-\d{6}-\d+-\d+)$/,
  match: /^(\d{8}-\d{6}-\d+-\d+)$/,
  explore: /^(\d{8}-\d{6}-\d+-\d+)$/,
  logs: /^(app-\d{8}-\d{6}-\d+-\d+\.log)(?:\.pid)?$/,
  unfinished: /^((?<series>.+)-\d{8}-\d{6}-\d+-\d+\.(?:png|log))$/,
};
const CONTENTS =
  /^((current|crop|marked|focus-order|(finding|difference)-\d+|screen-\d+(-finding-\d+|-focus-order)?)\.png(\.(seer|elements)\.json)?|(capture_)?report\.json|\.DS_Store)$/;
const IN_LOOP = 'unfinished';

export function outputScrapFolders(session: Session): string[] {
  return Object.keys(NAMES).flatMap((name) => (name === IN_LOOP ? [] : outputPath(session, name)));
}

export function loopScrapFolder(loop: string): string {
  return join(loop, IN_LOOP);
}

/** The scraps that a path, or any text with paths in it, refers to. */
export function scrapNamesIn(text: string): string[] {
  const places = text.matchAll(new RegExp(`/(${Object.keys(NAMES).join('|')})(?=/([^/"]+))`, 'g'));
  return [...places].flatMap(([, folder, entry]) => NAMES[folder!]!.exec(entry!)?.[1] ?? []);
}

/** Newest first. Links, other users' files and folders that someone has added to are not among them. */
export function scrapsIn(folder: string): Scrap[] {
  const found = entriesOf(folder).flatMap((entry) => {
    const match = NAMES[basename(folder)]!.exec(entry.name);
    const path = join(folder, entry.name);
    const stats = match && lstatSync(path, { throwIfNoEntry: false });
    if (!match || !stats || stats.uid !== process.getuid?.()) return [];
    if (!(match[1]!.includes('.') ? stats.isFile() : stats.isDirectory() && holdsOnlyScraps(path))) return [];
    return { name: match[1]!, path, series: join(folder, match.groups?.series ?? ''), modifiedMs: stats.mtimeMs };
  });
  return groupBy(found, ({ name }) => name)
    .map((files) => ({
      name: files[0]!.name,
      paths: files.map(({ path }) => path),
      series: files[0]!.series,
      modifiedMs: Math.max(...files.map(({ modifiedMs }) => modifiedMs)),
    }))
    .sort((a, b) => b.modifiedMs - a.modifiedMs);
}

/** Those that are both outside the newest `keep` of their series and old enough, and that no running app needs. */
export function expiredAmong(newestFirst: Scrap[], keep: number, madeBeforeMs: number): Scrap[] {
  return groupBy(newestFirst, ({ series }) => series)
    .flatMap((series) => series.slice(keep))
    .filter(({ modifiedMs, paths }) => modifiedMs < madeBeforeMs && !paths.some(isInUse));
}

function holdsOnlyScraps(folder: string): boolean {
  const entries = unlessGone(() => readdirSync(folder, { withFileTypes: true }));
  return entries?.every((entry) => entry.isFile() && CONTENTS.test(entry.name)) ?? false;
}
