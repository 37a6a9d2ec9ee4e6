import { lstatSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../../base/errors.ts';
import { sha256 } from '../../base/files.ts';
import { removeTree } from '../../base/remove-tree.ts';
import type { Session } from '../../base/session.ts';
import { withCleanup } from '../../base/session.ts';
import { sleep } from '../../base/time.ts';
import { MARK_PREFIX, newMark } from '../../desktop/processes/family.ts';
import { SWEEP_SECONDS, withLastWill } from '../../desktop/processes/watchdog.ts';
import { backendOf } from '../../desktop/registry.ts';

/** Each try lists the processes, and the wait is for a whole check. */
const RETRY_MS = 150;

// $1 is the owner's mark, $2 its private folder, and the rest are the places to which it may have moved that.
const LAST_WILL = `sleep ${SWEEP_SECONDS}
mark=\${1%=*} own=$2; shift 2
for folder; do [ -e "$folder/$mark" ] && mv "$folder" "$own"; done
remove "$own"`;

/**
 * Runs the work with an empty private folder. Apps show paths, so each name gets the same folder every time, and a second
 * run waits for the first. Work with no name has no baseline to match, so it takes another folder instead.
 *
 * A folder holds a file named by its owner's mark, which the owner's watchdog bears. It comes and goes by one rename.
 */
export function withThrowawayFolder<T>(
  session: Session,
  name: string | undefined,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const mark = newMark();
  const usual = `/tmp/seer-home-${sha256(name ?? 'look').slice(0, 8)}`;
  const places = [usual, `${usual}-${process.getuid?.()}`];
  const own = `${usual}-${mark.slice(MARK_PREFIX.length)}`;
  let folder = own;
  const release = (): void => {
    if (folder !== own) move(folder, own);
    removeTree(own);
  };
  // In its arguments too, since macOS hides a shell's environment.
  const marked = { ...session, env: { ...session.env, [mark]: '1' } };
  return withLastWill(marked, LAST_WILL, [`${mark}=1`, own, ...places], () =>
    withCleanup(session, release, async () => {
      mkdirSync(own, { mode: 0o700 });
      writeFileSync(join(own, mark), '');
      const place = places.find((path) => !isForeign(path));
      if (name !== undefined && place !== usual)
        session.warn(`another user has ${usual}, so an app that shows its folders will differ from its baseline`);
      while (place && folder !== place) {
        session.signal.throwIfAborted();
        if (move(own, place)) folder = place;
        else if (!(await clearIfAbandoned(session, place, `${own}-old`, mark))) {
          if (name === undefined) break;
          session.progress(`waiting for another run of ${name} to finish`);
          await sleep(RETRY_MS, session.signal);
        }
      }
      return work(folder);
    }),
  );
}

function isForeign(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats !== undefined && (stats.uid !== process.getuid?.() || !stats.isDirectory());
}

/** For when even its watchdog was killed. False if its owner lives. */
async function clearIfAbandoned(session: Session, folder: string, bin: string, mark: string): Promise<boolean> {
  const names = namesIn(folder);
  const owner = names.find((name) => name.startsWith(MARK_PREFIX));
  const table = await backendOf(session).processes.list(session);
  if (owner && table.some((entry) => entry.environment().includes(`${owner}=`))) return false;
  // Of several that found it abandoned, one succeeds in renaming its owner.
  const isOurs = owner
    ? move(join(folder, owner), join(folder, mark))
    : names.length > 0 && namesIn(folder).join('/') === names.join('/');
  if (isOurs && move(folder, bin)) removeTree(bin);
  return true;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return [];
    throw error;
  }
}

/** False if the source has gone, or the destination is a folder in use. */
function move(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (['ENOENT', 'ENOTEMPTY', 'EEXIST'].includes(systemCode(error) ?? '')) return false;
    throw error;
  }
}
