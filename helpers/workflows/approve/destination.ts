import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join, resolve, sep } from 'node:path';
import { SeerError, usageError } from '../../base/errors.ts';
import { sha256 } from '../../base/files.ts';
import { liesWithin } from '../../base/paths.ts';
import { type BaselineStore, baselinePath, baselineStore, STORE_MARKER } from '../../operations/evidence/baselines.ts';
import { type Bundle, isWhereItWasMade } from '../../operations/evidence/bundle-read.ts';
import type { Candidate } from './candidate.ts';

/** What the request says about where baselines go, and what may go there. */
export interface Wishes {
  project: string;
  loop: string;
  directory: string | undefined;
  platform: string | null;
  /** The runs come from --from. */
  downloaded: boolean;
  despiteFaults: boolean;
}

/** The store that a run is installed in: the one it was compared against, unless a flag names another. */
export function chooseStore({ bundle, name }: Candidate, wishes: Wishes): BaselineStore {
  const { approval, run_id: id } = bundle.manifest;
  const platform = approval?.platform ?? wishes.platform;
  if (wishes.downloaded && platform !== (approval?.platform ?? null))
    throw usageError(`${id} was checked without --per-platform, so it does not say which platform made it`);
  const apart = approval?.apart ? [name] : [];
  if (wishes.directory !== undefined) return { ...baselineStore(wishes.loop, wishes.directory, platform), apart };
  const store = { apart, loop: wishes.loop, directory: null, platform, nested: approval?.nested ?? false };
  const recorded = approval?.baseline_dir ?? null;
  if (recorded === null) return store;
  const local = !wishes.downloaded && isWhereItWasMade(bundle) && directoryUsedHere(bundle, name);
  return local
    ? { ...store, directory: local }
    : confined(wishes.project, { ...store, directory: resolve(wishes.project, recorded) }, bundle, name);
}

export function hashIfPresent(path: string): string | null {
  return existsSync(path) ? sha256(readFileSync(path)) : null;
}

/** A local run's --baseline-dir in full, whatever the working directory is now. */
function directoryUsedHere({ manifest, report }: Bundle, name: string): string | undefined {
  const used = report.baseline_created ?? manifest.images.baseline?.source_path ?? report.baseline;
  if (typeof used !== 'string') return undefined;
  const { baseline_dir: recorded, platform, nested, apart } = manifest.approval!;
  const tail = baselinePath({ loop: sep, directory: sep, platform, nested, apart: apart ? [name] : [] }, name);
  const directory = used.slice(0, -tail.length);
  const agrees = recorded === '.' || directory === recorded || directory.endsWith(sep + recorded);
  return used.endsWith(tail) && agrees ? directory : undefined;
}

/** A manifest from elsewhere may point only inside the project, and only at a file that is a baseline. */
function confined(
  project: string,
  store: BaselineStore & { directory: string },
  { manifest }: Bundle,
  name: string,
): BaselineStore {
  const recorded = manifest.approval!.baseline_dir!;
  const refuse = (problem: string): SeerError =>
    new SeerError(
      'unsafe_path',
      `${manifest.run_id} names the baseline folder ${JSON.stringify(recorded)}, ${problem}`,
      {
        nextAction: "Run this in the project's folder, or say where its baselines are with --baseline-dir DIR.",
      },
    );
  if (isAbsolute(recorded) || /\p{Cc}|(^|\/)(\.\.|\.git)(\/|$)/iu.test(recorded))
    throw refuse('which is not a plain path inside this project');
  const path = baselinePath(store, name);
  if (![store.directory, path].every((place) => liesWithin(project, place)))
    throw refuse('where a link leads out of this project');
  const found = hashIfPresent(path);
  const wasReviewed = [manifest.files.baseline?.sha256, manifest.files.current!.sha256].includes(found ?? '');
  if (found && !wasReviewed && !existsSync(join(store.directory, STORE_MARKER)))
    throw refuse(`but ${path} is not a baseline`);
  return store;
}
