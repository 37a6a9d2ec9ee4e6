import { existsSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import type { UnusedBaseline } from '../../base/contracts/suite.ts';
import { nullIfUnreadable, SeerError } from '../../base/errors.ts';
import { isRecord, readJson } from '../../base/input.ts';
import { groupBy } from '../../base/lists.ts';
import { foldPath } from '../../base/paths.ts';
import type { Session } from '../../base/session.ts';
import { type BaselineStore, baselinePath, storeFolder } from '../../operations/evidence/baselines.ts';
import { COMPANIONS } from '../../operations/evidence/companions.ts';
import { nestedStems } from '../../operations/evidence/names.ts';
import { walkFiles } from './walk.ts';

/** Refuses names whose baselines would meet on some disk, even if they would not on this one. */
export function refuseSharedFiles(store: BaselineStore, names: string[]): void {
  const owners = new Map<string, { name: string; path: string; isFile: boolean }>();
  for (const name of names) {
    const parts = fileOf(store, name).split(sep);
    for (let depth = 1; depth <= parts.length; depth++) {
      const claim = { name, path: parts.slice(0, depth).join('/'), isFile: depth === parts.length };
      const key = foldPath(claim.path);
      const owner = owners.get(key);
      if (!owner) owners.set(key, claim);
      else if (owner.isFile || claim.isFile || owner.path !== claim.path) {
        const place = `${claim.isFile ? 'baseline' : 'folder'} ${owner.path}`;
        const disk = owner.path === claim.path ? '' : ' on a disk that ignores letter case';
        throw new SeerError(
          'name_collision',
          `${JSON.stringify(owner.name)} and ${JSON.stringify(name)} would share the ${place}${disk}`,
        );
      }
    }
  }
}

/** The store's baselines that none of these names leads to. */
export async function findUnused({ cwd }: Session, store: BaselineStore, names: string[]): Promise<UnusedBaseline[]> {
  const folder = storeFolder(store);
  if (!existsSync(folder)) return [];
  const used = new Set(names.map((name) => fileOf(store, name)));
  const isBaseline = (file: string): boolean => /\.png$/i.test(file) && !basename(file).startsWith('._');
  const files = [...walkFiles(folder, (name, path) => name !== '.git' && path !== store.loop)].filter(isBaseline);
  const unused: UnusedBaseline[] = [];
  for (const file of files.filter((found) => !used.has(found.normalize())).sort()) {
    const path = join(folder, file);
    unused.push({ name: (await approvedName(store, path)) ?? file.slice(0, -4), file: relative(cwd, path) });
  }
  return unused;
}

function fileOf(store: BaselineStore, name: string): string {
  return relative(storeFolder(store), baselinePath(store, name)).normalize();
}

/** The name as it was written, which a file name cannot always hold. A copied or moved record does not count. */
async function approvedName(store: BaselineStore, path: string): Promise<string | null> {
  const record = await readJson(path + COMPANIONS.approval).catch(nullIfUnreadable);
  const name = isRecord(record) ? record.name : null;
  return typeof name === 'string' && baselinePath(store, name) === path ? name : null;
}

/** Generated names that differ only in the punctuation that a file name drops. The one that has the plain file already keeps it. */
export async function lookalikes(store: BaselineStore, names: string[]): Promise<string[]> {
  const apart: string[] = [];
  for (const group of groupBy(names, (name) => nestedStems(name).join('/')).filter(({ length }) => length > 1)) {
    const record = await readJson(
      `${join(storeFolder(store), ...nestedStems(group[0]!))}.png${COMPANIONS.approval}`,
    ).catch(nullIfUnreadable);
    apart.push(...group.filter((name) => !isRecord(record) || record.name !== name));
  }
  return apart;
}
