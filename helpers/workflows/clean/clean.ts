import { lstatSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { CleanResult } from '../../base/contracts/evidence.ts';
import type { CleanRequest } from '../../base/contracts/requests.ts';
import { envelope } from '../../base/envelope.ts';
import { FieldError } from '../../base/fields.ts';
import { STAGING_MARK, unlessGone } from '../../base/files.ts';
import { formatBytes } from '../../base/limits.ts';
import { groupBy } from '../../base/lists.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { countOf } from '../../base/words.ts';
import { findLeftovers } from '../../operations/evidence/leftovers.ts';
import { loopFolder } from '../../operations/evidence/loop.ts';
import { claimedScraps } from './claims.ts';
import { entriesOf, isRealFolder } from './folders.ts';
import { type Item, PRUNED_FOLDERS, takeInventory } from './inventory.ts';
import { expiredAmong, outputScrapFolders, scrapsIn } from './scraps.ts';

const DEFAULT_KEEP = 10;
const UNIT_SECONDS = { seconds: 1, minutes: 60, hours: 3600, days: 86_400, weeks: 604_800 } as const;
const WRITTEN_FOLDERS: string[] = [...PRUNED_FOLDERS, 'latest', 'last-run', 'replaced', 'baselines'];

/** An item goes only if it is both outside the newest `keep` of its series and old enough. */
interface Rule {
  keep: number;
  madeBeforeMs: number;
  dryRun: boolean;
}

export async function clean(session: Session, request: CleanRequest): Promise<CleanResult> {
  checkRequest('clean', request);
  const { older_than: age, keep = age === undefined ? DEFAULT_KEEP : 0, dry_run: dryRun = false } = request;
  const rule = { keep, dryRun, madeBeforeMs: age === undefined ? Infinity : Date.now() - 1000 * parseAge(age) };
  const loop = loopFolder(session, request.loop_dir);
  const { items, skipped } = await takeInventory(loop);
  const expired = selectExpired(items, rule);
  const runs = expired.filter((item) => item.isRun).map((item) => item.path);
  const written = [loop, ...WRITTEN_FOLDERS.map((folder) => join(loop, folder)).filter(isRealFolder)];
  // Someone who names a loop folder means that one alone.
  const scrapFolders = request.loop_dir ? [] : outputScrapFolders(session).filter(isRealFolder);
  const claimed = claimedScraps(session, runs);
  const others = [
    ...expired.filter((item) => !item.isRun && !claimed.has(basename(item.path))).map((item) => item.path),
    ...scrapFolders
      .flatMap((folder) => expiredAmong(scrapsIn(folder), keep, rule.madeBeforeMs))
      .flatMap(({ name, paths }) => (claimed.has(name) ? [] : paths)),
    ...pointersTo(loop, runs),
    ...[...written, ...scrapFolders].flatMap(findLeftovers),
  ];
  const removed = [...runs, ...others];
  const bytes = removed.reduce((sum, path) => sum + sizeOnDisk(path), 0);
  if (!rule.dryRun) {
    for (const path of others) rmSync(path, { recursive: true, force: true });
    for (const path of runs) removeRun(path);
  }
  const kept = items.filter((item) => item.isRun).length - runs.length;
  const what = `${countOf(runs.length, 'run')} and ${countOf(others.length, 'other file')} (${formatBytes(bytes)})`;
  const done = removed.length === 0 ? 'Nothing to remove' : `${rule.dryRun ? 'Would remove' : 'Removed'} ${what}`;
  return {
    ...envelope('clean', 'pass'),
    summary: `${done}; ${countOf(kept, 'run')} kept.`,
    dry_run: rule.dryRun,
    loop_dir: loop,
    removed,
    bytes_freed: bytes,
    runs_removed: runs.length,
    runs_kept: kept,
    skipped,
  };
}

function selectExpired(items: Item[], { keep, madeBeforeMs }: Rule): Item[] {
  // The recorded time comes first, since copying a folder, as a CI cache does, renews every file's own.
  const newestFirst = items.toSorted((a, b) => b.madeMs - a.madeMs || b.modifiedMs - a.modifiedMs);
  return groupBy(newestFirst, (item) => item.series)
    .flatMap((series) => series.slice(keep))
    .filter((item) => Math.min(item.madeMs, item.modifiedMs) < madeBeforeMs);
}

/** The notes of a name's latest run that would lead nowhere. */
function pointersTo(loop: string, runs: string[]): string[] {
  const ids = new Set(runs.map((path) => basename(path)));
  return entriesOf(join(loop, 'last-run'))
    .filter((entry) => entry.isFile() && entry.name.endsWith('.txt'))
    .map((entry) => join(loop, 'last-run', entry.name))
    .filter((path) => unlessGone(() => ids.has(readFileSync(path, 'utf8').trim())));
}

/** Renamed first, so that a kill leaves a leftover for the next clean rather than half a run. */
function removeRun(folder: string): void {
  const doomed = join(dirname(folder), `${STAGING_MARK}${process.pid}-${basename(folder)}`);
  unlessGone(() => renameSync(folder, doomed));
  rmSync(doomed, { recursive: true, force: true });
}

function sizeOnDisk(path: string): number {
  const measure = (): number => {
    const stats = lstatSync(path);
    if (!stats.isDirectory()) return stats.size;
    return readdirSync(path).reduce((sum, name) => sum + sizeOnDisk(join(path, name)), 0);
  };
  return unlessGone(measure) ?? 0;
}

/** In seconds. A bare number is days, as it is to find. */
function parseAge(text: string): number {
  // "6M" may well mean months, and as minutes it would remove nearly everything.
  const [, amount, unit] = /^(\d+(?:\.\d+)?) *((?!M$)[a-zA-Z]*)$/.exec(text.trim()) ?? [];
  const seconds = Object.entries(UNIT_SECONDS).find(([name]) => name.startsWith(unit?.toLowerCase() || 'd'))?.[1];
  if (amount !== undefined && seconds) return Number(amount) * seconds;
  throw new FieldError(
    'older_than',
    `must be a number and a unit (s, m, h, d or w), such as 7d; got ${JSON.stringify(text)}`,
  );
}
