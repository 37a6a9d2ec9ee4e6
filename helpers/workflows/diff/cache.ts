import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync, utimesSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { sha256, writeAtomic } from '../../base/files.ts';
import { pathIn } from '../../base/locations.ts';
import { PRIVATE_FOLDER_MODE } from '../../base/privacy.ts';
import { removeTree } from '../../base/remove-tree.ts';
import type { Session } from '../../base/session.ts';
import { backendOf } from '../../desktop/registry.ts';
import { withThrowawayFolder } from '../../operations/launch/throwaway-folder.ts';

/** Few branches rest for longer, and a build can be large. */
const KEPT_MS = 14 * 24 * 3600_000;
const KEY_DIGITS = 16;

/** Runs the work with the project's own folder in the cache, once no other diff is using it. */
export function withCache<T>(
  session: Session,
  root: string,
  isFresh: boolean,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const { env } = session;
  const all = pathIn(session, env.SEER_CACHE_DIR || backendOf(session).cacheFolder(env, env.HOME || homedir()), 'diff');
  return withThrowawayFolder(session, `the diff of ${root}`, () => {
    if (isFresh) removeTree(join(all, keyOf(root)));
    return work(realpathSync(keptFolder(all, root)));
  });
}

/** A private folder for these facts. Its neighbours that have long gone unused are removed. */
export function keptFolder(parent: string, facts: unknown): string {
  const folder = join(parent, keyOf(facts));
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER_MODE });
  utimesSync(folder, new Date(), new Date());
  for (const name of readdirSync(parent).filter((other) => new RegExp(`^[\\da-f]{${KEY_DIGITS}}$`).test(other))) {
    const usedMs = statSync(join(parent, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - usedMs > KEPT_MS) removeTree(join(parent, name));
  }
  return folder;
}

export function keyOf(facts: unknown): string {
  return sha256(JSON.stringify(facts)).slice(0, KEY_DIGITS);
}

/** Undefined if it is not there or is damaged: all that the cache holds can be made again. */
export function recall<T>(path: string): T | undefined {
  try {
    return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

export function remember(path: string, value: unknown): void {
  writeAtomic(path, JSON.stringify(value), { replacesAnything: true });
}
