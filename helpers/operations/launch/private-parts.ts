import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { nullIfUnreadable } from '../../base/errors.ts';
import { DEFAULT_OUTPUT_FOLDER } from '../../base/privacy.ts';

/** Each start pays for the search: this many folders take about a fifth of a second. */
export const MAX_SEARCHED_FOLDERS = 10_000;
/** Huge, and filled by a package manager, so nobody clones or runs Seer there. */
const INSTALLED: readonly string[] = ['node_modules', 'site-packages', '__pycache__'];
const GIT_SETTINGS: readonly string[] = ['config', 'config.worktree'];
/** Where a git folder keeps those of its submodules and worktrees. */
const GIT_NESTS: readonly string[] = ['modules', 'worktrees'];

/** What a project holds that is not for a sandboxed app. */
export interface PrivateParts {
  /** Each `.git`. */
  repositories: string[];
  gitSettings: string[];
  outputFolders: string[];
  isComplete: boolean;
}

/** Searches the folders, nearest first, and follows no link. */
export function findPrivateParts(roots: string[], maxFolders: number = MAX_SEARCHED_FOLDERS): PrivateParts {
  const parts: PrivateParts = { repositories: [], gitSettings: [], outputFolders: [], isComplete: true };
  const queue = new Set(roots);
  let searched = 0;
  for (const folder of queue) {
    if (++searched > maxFolders) return { ...parts, isComplete: false };
    for (const entry of entriesIn(folder)) {
      if (entry.name === DEFAULT_OUTPUT_FOLDER) parts.outputFolders.push(join(folder, entry.name));
      else if (entry.name === '.git') {
        parts.repositories.push(join(folder, entry.name));
        parts.gitSettings.push(...settingsIn(join(folder, entry.name)));
      } else if (entry.isDirectory() && !INSTALLED.includes(entry.name)) queue.add(join(folder, entry.name));
    }
  }
  return parts;
}

/** A submodule's name may hold slashes, so folders of no repository lie between. Objects and refs are passed over. */
function settingsIn(folder: string): string[] {
  const entries = entriesIn(folder);
  const files = entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
  const below = entries.filter(
    (entry) => entry.isDirectory() && (!files.includes('HEAD') || GIT_NESTS.includes(entry.name)),
  );
  return [
    ...files.filter((name) => GIT_SETTINGS.includes(name)).map((name) => join(folder, name)),
    ...below.flatMap(({ name }) => settingsIn(join(folder, name))),
  ];
}

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    // It has gone, is a file, or is closed to this user and so to the app.
    return nullIfUnreadable(error) ?? [];
  }
}
