import { existsSync, lstatSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../../base/errors.ts';
import { writeTogether } from '../../base/files.ts';
import { pathIn } from '../../base/locations.ts';
import { text } from '../../base/loose.ts';
import type { Session } from '../../base/session.ts';
import { removeLeftovers } from '../../operations/evidence/leftovers.ts';
import { loopFolder } from '../../operations/evidence/loop.ts';
import { claimedScraps, claimLoop, claimOutput, scrapsOfLastSuite } from './claims.ts';
import { expiredAmong, loopScrapFolder, outputScrapFolders, scrapsIn } from './scraps.ts';

/** More than an agent looks back on, and some 15 MB of pictures. */
const KEPT_SCRAPS = 100;
/** Time for whoever was handed a path to use it, however fast other commands run. */
const GRACE_MS = 10 * 60_000;
/** Pruning reads every run's report, so it is not for every command. */
const PAUSE_MS = 60_000;
/** A backlog goes over several passes, so that no one command waits for it. */
const MAX_REMOVED = 1000;
/** The coarsest times that a disk keeps: FAT's. */
const CLOCK_STEP_MS = 2000;
const LAST_PASS = '.pruned';

/**
 * Does a command's work, then prunes the folders that it added to. `outputs` has each of the request's fields that
 * can name a place to write, given or not.
 */
export async function withHousekeeping<T>(
  session: Session,
  outputs: Record<string, unknown>,
  work: () => Promise<T>,
): Promise<T> {
  const startMs = Date.now();
  try {
    return await work();
  } finally {
    tidyIfAble(session, outputs, startMs);
  }
}

function tidyIfAble(session: Session, outputs: Record<string, unknown>, startMs: number): void {
  try {
    tidy(session, outputs, startMs);
  } catch (error) {
    // A full or read-only disk must not cost the verdict. "seer clean" does report it.
    if (!systemCode(error)) throw error;
  }
}

function tidy(session: Session, outputs: Record<string, unknown>, startMs: number): void {
  const { loop_dir, ...files } = outputs;
  for (const path of Object.values(files).flatMap((value) => text(value) ?? []))
    claimOutput(session, pathIn(session, path));
  const loop = loopFolder(session, text(loop_dir));
  const folders = outputScrapFolders(session);
  if ('loop_dir' in outputs && folders.some((folder) => existsSync(folder))) claimLoop(session, loop);
  const due = [...folders, loopScrapFolder(loop)].filter((folder) => isDue(folder, startMs));
  if (due.length > 0) prune(session, loop, due, startMs - GRACE_MS);
}

function isDue(folder: string, startMs: number): boolean {
  const modifiedMs = (path: string): number => lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity;
  return (
    modifiedMs(folder) > startMs - CLOCK_STEP_MS &&
    Math.abs(Date.now() - modifiedMs(join(folder, LAST_PASS))) > PAUSE_MS &&
    readdirSync(folder).length > KEPT_SCRAPS
  );
}

/** It needs no lock: new scraps are too young to go, and removing one twice is harmless. */
function prune(session: Session, loop: string, folders: string[], madeBeforeMs: number): void {
  const expired = folders.flatMap((folder) => {
    const scraps = scrapsIn(folder);
    // What fills this folder is not Seer's, so it gets no note from Seer either.
    if (scraps.length <= KEPT_SCRAPS) return [];
    writeTogether(new Map([[join(folder, LAST_PASS), '']]));
    removeLeftovers(folder);
    return expiredAmong(scraps, KEPT_SCRAPS, madeBeforeMs);
  });
  if (expired.length === 0) return;
  const claimed = new Set([...claimedScraps(session), ...scrapsOfLastSuite(loop)]);
  const isOld = (path: string): boolean => (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < madeBeforeMs;
  for (const { paths } of expired.filter(({ name }) => !claimed.has(name)).slice(-MAX_REMOVED)) {
    // Another command may have written it anew while the runs were read.
    if (paths.every(isOld)) for (const path of paths) rmSync(path, { recursive: true, force: true });
  }
}
