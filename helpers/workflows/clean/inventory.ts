import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { CleanResult } from '../../base/contracts/evidence.ts';
import { messageOf } from '../../base/errors.ts';
import { MANIFEST_NAME, readManifest } from '../../operations/evidence/bundle-read.ts';
import { stemOfRun } from '../../operations/evidence/run-finder.ts';
import { readSavedResult } from '../../operations/evidence/saved-result.ts';
import { entriesOf } from './folders.ts';

/** The names that Seer gives its loose files: a stem, a local time and the writer's process ID. */
const LOOSE_FILES: Record<string, RegExp> = {
  history: /^(.+)-(\d{8}-\d{6})-\d+(\.png)$/,
  diffs: /^(.+)-(\d{8}-\d{6})-\d+(\.png)$/,
  reports: /^(.+)-(\d{8}-\d{6})-\d+(\.json)$/,
  unfinished: /^(.+)-(\d{8}-\d{6})-\d+-\d+(\.png|\.log)$/,
};
export const PRUNED_FOLDERS: string[] = ['runs', ...Object.keys(LOOSE_FILES)];
// Finder leaves one in every folder that it shows.
const FINDER_FILE = '.DS_Store';

interface Identity {
  isRun: boolean;
  /** Items of one series share a name and a kind; --keep counts within it. */
  series: string;
  madeMs: number;
}

/** A run or a loose file that Seer wrote. */
export interface Item extends Identity {
  path: string;
  modifiedMs: number;
}

export interface Inventory {
  items: Item[];
  /** What looks like Seer's but could not be shown to be. */
  skipped: CleanResult['skipped'];
}

export async function takeInventory(loop: string): Promise<Inventory> {
  const inventory: Inventory = { items: [], skipped: [] };
  const consider = async (path: string, identify: () => Promise<Identity>): Promise<void> => {
    try {
      const identity = await identify();
      if (Number.isNaN(identity.madeMs)) throw new Error('its time is not a real one');
      inventory.items.push({ path, modifiedMs: lstatSync(path).mtimeMs, ...identity });
    } catch (error) {
      inventory.skipped.push({ path, reason: messageOf(error) });
    }
  };
  for (const entry of entriesOf(join(loop, 'runs'))) {
    const path = join(loop, 'runs', entry.name);
    if (entry.isDirectory() && stemOfRun(entry.name)) await consider(path, () => identifyRun(path, entry.name));
  }
  for (const [folder, pattern] of Object.entries(LOOSE_FILES)) {
    for (const entry of entriesOf(join(loop, folder))) {
      const [, stem, stamp, ending] = pattern.exec(entry.name) ?? [];
      if (!entry.isFile() || !stamp) continue;
      const path = join(loop, folder, entry.name);
      await consider(path, async () => {
        if (ending === '.json') await readSavedResult(path);
        return { isRun: false, series: `${folder}/${stem}${ending}`, madeMs: timeOfStamp(stamp) };
      });
    }
  }
  return inventory;
}

async function identifyRun(folder: string, id: string): Promise<Identity> {
  const { manifest } = await readManifest(folder);
  if (manifest.run_id.normalize() !== id.normalize()) throw new Error(`it is a copy of the run ${manifest.run_id}`);
  const declared = [MANIFEST_NAME, FINDER_FILE, ...Object.values(manifest.files).map((file) => file.path)];
  const added = readdirSync(folder, { withFileTypes: true }).find(
    (entry) => !entry.isFile() || !declared.includes(entry.name),
  );
  if (added) throw new Error(`it holds ${added.name}, which Seer did not write`);
  // By name rather than stem: "ios/home" and "ios_home" are two checks.
  return {
    isRun: true,
    series: `runs/${manifest.approval?.name ?? stemOfRun(id)}`,
    madeMs: Date.parse(manifest.created_at),
  };
}

function timeOfStamp(stamp: string): number {
  return Date.parse(stamp.replace(/^(....)(..)(..)-(..)(..)(..)$/, '$1-$2-$3T$4:$5:$6'));
}
