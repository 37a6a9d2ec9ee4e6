import { type Dirent, existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { nullIfUnreadable, systemCode } from '../../base/errors.ts';
import { STAGING_MARK } from '../../base/files.ts';
import { MANIFEST_NAME, readManifest } from './bundle-read.ts';
import { LAST_SUITE_NAME } from './loop.ts';

const SEARCH_DEPTH = 8;
const NEVER_SEARCHED = ['node_modules', '.git'];
const RUN_ID = /^(.+)-\d{8}-\d{6}-[0-9a-f]{12}$/;

/** The loop folders and runs found in one place. */
export interface RunFinder {
  root: string;
  loops: string[];
  ids: string[];
  folderOf(runId: string): string | undefined;
}

/** The part of a run's ID that comes from its name. Undefined if this is not a run's ID. */
export function stemOfRun(runId: string): string | undefined {
  return RUN_ID.exec(runId)?.[1];
}

export function runsInLoop(loop: string): RunFinder {
  const runs = subfolders(join(loop, 'runs')).map((folder) => ({ id: basename(folder), folder }));
  return finder(loop, [loop], runs);
}

/** Searches a downloaded artifact, or a folder of several. Links are not followed. */
export async function runsBelow(root: string, maxDepth: number = SEARCH_DEPTH): Promise<RunFinder> {
  const loops: string[] = [];
  const runs: { id: string; folder: string }[] = [];
  const search = async (folder: string, depth: number): Promise<void> => {
    if (stemOfRun(basename(folder))) return void runs.push({ id: basename(folder), folder });
    if (existsSync(join(folder, MANIFEST_NAME))) {
      // An unpacked export has any name. Web apps have files called manifest.json too.
      const id = (await readManifest(folder).catch(nullIfUnreadable))?.manifest.run_id;
      if (id) return void runs.push({ id, folder });
    }
    if (['last-run', 'unfinished', LAST_SUITE_NAME].some((name) => existsSync(join(folder, name)))) loops.push(folder);
    if (depth === maxDepth) return;
    for (const below of subfolders(folder))
      if (!NEVER_SEARCHED.includes(basename(below))) await search(below, depth + 1);
  };
  await search(root, 0);
  return finder(root, loops, runs);
}

function finder(root: string, loops: string[], runs: { id: string; folder: string }[]): RunFinder {
  // Archivers on macOS may decompose accents in a folder's name.
  const folders = new Map(runs.map(({ id, folder }) => [id.normalize(), folder]));
  return { root, loops, ids: [...folders.keys()], folderOf: (runId) => folders.get(runId.normalize()) };
}

function subfolders(folder: string): string[] {
  let entries: Dirent[] = [];
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    // A search passes by other people's folders.
    if (!['ENOENT', 'EACCES', 'EPERM'].includes(systemCode(error) ?? '')) throw error;
  }
  return entries
    .flatMap((entry) => (entry.isDirectory() && !entry.name.startsWith(STAGING_MARK) ? join(folder, entry.name) : []))
    .sort();
}
