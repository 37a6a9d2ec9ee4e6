import { rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { SeerError, usageError } from '../../base/errors.ts';
import { linkOrRename, STAGING_MARK } from '../../base/files.ts';
import { foldPath, isTaken, landingPath, liesWithin } from '../../base/paths.ts';
import { makeFoldersFor } from '../../base/privacy.ts';
import type { Session } from '../../base/session.ts';
import { withCleanup } from '../../base/session.ts';
import { removeLeftovers } from '../../operations/evidence/leftovers.ts';

export interface Output {
  path: string;
  content: Uint8Array | string | AsyncIterable<string>;
  mode?: number;
}

/** Refuses, before any work, outputs that clash with each other, with the bundle or with a file. */
export function checkOutputs(paths: string[], bundleFolder: string | null): void {
  // By their folders, since an output that is a dangling link leads nowhere.
  const places = paths.map((path) => foldPath(join(landingPath(dirname(path)), basename(path), sep)));
  if (places.some((place, index) => places.some((other, at) => at !== index && other.startsWith(place))))
    throw usageError('each output needs a path of its own');
  const inside = bundleFolder && paths.find((path) => liesWithin(bundleFolder, dirname(path)));
  if (inside) throw usageError(`${inside} is inside the bundle, which must stay as it was written`);
  const taken = paths.find(isTaken);
  if (taken) throw outputExists(taken);
}

/** Writes every file in full, then gives all of them their names or none. No existing file is replaced. */
export function publish(session: Session, outputs: Output[]): Promise<void> {
  const staged = outputs.map((output, index) => ({
    ...output,
    temporary: join(dirname(output.path), `${STAGING_MARK}${process.pid}-0-${index}`),
  }));
  const started: string[] = [];
  const discard = (paths: string[]): void => {
    for (const path of paths) rmSync(path, { force: true });
  };
  return withCleanup(
    session,
    () => discard(started),
    async () => {
      for (const { temporary, content, mode } of staged) {
        makeFoldersFor(temporary);
        removeLeftovers(dirname(temporary));
        started.push(temporary);
        await writeFile(temporary, content, { mode });
      }
      const named: string[] = [];
      try {
        for (const { temporary, path } of staged) named.push(giveName(temporary, path));
      } catch (error) {
        discard(named);
        throw error;
      }
    },
  );
}

function giveName(temporary: string, path: string): string {
  try {
    linkOrRename(temporary, path);
    return path;
  } catch (error) {
    throw isTaken(path) ? outputExists(path) : error;
  }
}

function outputExists(path: string): SeerError {
  return new SeerError('output_exists', `${path} already exists, and a report replaces nothing`);
}
