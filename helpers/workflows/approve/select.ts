import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Skipped } from '../../base/contracts/evidence.ts';
import { nullIfUnreadable, SeerError, usageError } from '../../base/errors.ts';
import { readText } from '../../base/input.ts';
import { fields, list, number, text } from '../../base/loose.ts';
import { shellCommand } from '../../base/shell.ts';
import { LAST_SUITE_NAME, lastRunPath } from '../../operations/evidence/loop.ts';
import { legacyStem, runStem } from '../../operations/evidence/names.ts';
import { imageMatches, objectionsTo, whyNotInBulk } from '../../operations/evidence/objections.ts';
import { type RunFinder, stemOfRun } from '../../operations/evidence/run-finder.ts';
import { readSavedResult, type SavedResult } from '../../operations/evidence/saved-result.ts';
import { type SavedCheck, suiteChecks } from '../../operations/evidence/suite-checks.ts';

const POINTER_BYTES = 1024;

export interface ChosenRun {
  id: string;
  folder: string;
  /** The name it was asked for under, which the run must then have. */
  name?: string;
}

export interface Selection {
  runs: ChosenRun[];
  skipped: Skipped[];
  warnings: string[];
}

/** Each name's latest run. An artifact may have one in each of its loop folders, as for several platforms. */
export async function selectLatest(finder: RunFinder, names: string[]): Promise<Selection> {
  const runs: ChosenRun[] = [];
  for (const name of names) {
    const pointers = finder.loops.map((loop) => lastRunPath(loop, name)).filter((path) => existsSync(path));
    if (pointers.length === 0) throw noLatestRun(finder, name);
    for (const path of pointers) runs.push(locate(finder, (await readText(path, POINTER_BYTES)).trim(), name));
  }
  return { runs, skipped: [], warnings: [] };
}

/** With names too, each run must be of one of them, and each name must have a run. */
export function selectById(finder: RunFinder, ids: string[], names: string[]): Selection {
  const runs = ids.map((id) => {
    const name = names.find((name) => isRunOf(id, name));
    const run = locate(finder, id, name);
    if (names.length > 0 && name === undefined)
      throw usageError(`${id} is not a run of ${names.map((name) => JSON.stringify(name)).join(' or ')}`);
    return run;
  });
  const unmatched = names.find((name) => !runs.some((run) => run.name === name));
  if (unmatched !== undefined)
    throw usageError(`no --run is given for ${JSON.stringify(unmatched)}; approve its latest run in another command`);
  return { runs, skipped: [], warnings: [] };
}

/** The failed and new checks of the last suite, or of each shard in an artifact. */
export async function selectSuite(finder: RunFinder): Promise<Selection> {
  const paths = finder.loops.map((loop) => join(loop, LAST_SUITE_NAME)).filter((path) => existsSync(path));
  if (paths.length === 0) {
    throw new SeerError('run_not_found', `no suite has left its ${LAST_SUITE_NAME} in ${finder.root}`, {
      nextAction: 'Run "seer suite" first, or approve checks by NAME or --run ID.',
    });
  }
  const runs: ChosenRun[] = [];
  // Keyed, since a merged result repeats its shards' checks.
  const skipped = new Map<string, Skipped>();
  const results: SavedResult[] = [];
  for (const path of paths) {
    results.push(await readSavedResult(path));
    const checks = suiteChecks(results.at(-1)!, path);
    if (!checks) throw new SeerError('invalid_evidence', `${path} lists no checks`);
    for (const check of checks.filter(({ status }) => status !== 'pass')) {
      const { name, run_id: id = null } = check;
      const reason = reasonToSkip(check);
      if (reason) skipped.set(`${id}/${name}`, { name, run_id: id, reason });
      else runs.push(locate(finder, id!, name));
    }
  }
  return { runs, skipped: [...skipped.values()], warnings: incompleteness(results) };
}

function reasonToSkip(check: SavedCheck): string | null {
  const { status, run_id: id } = check;
  if (!id) return `it has no run to approve: ${text(check.summary) ?? status}`;
  const reason = whyNotInBulk(check);
  if (!reason) return null;
  const isFaulty = objectionsTo(check).length > 0;
  if (isFaulty && imageMatches(check) && !check.unstable) return `its image matches already, but ${reason}`;
  const flags = shellCommand([`--run=${id}`, ...(isFaulty ? ['--despite-faults'] : [])]);
  return `${reason}; if its image is right, approve it with ${flags}`;
}

/** Only a suite's result knows that a run was one of several that differed. */
export async function unstableRuns({ loops }: RunFinder): Promise<Set<unknown>> {
  const results = await Promise.all(
    loops.map((loop) => readSavedResult(join(loop, LAST_SUITE_NAME)).catch(nullIfUnreadable)),
  );
  const checks = results.flatMap((result) => list(result?.checks).map(fields));
  return new Set(checks.filter((check) => check.unstable).map((check) => check.run_id));
}

/** One shard's result can overwrite another's when artifacts are unpacked into one folder. */
function incompleteness(results: SavedResult[]): string[] {
  const wholes = results.filter((result) => !result.shard);
  if (wholes.some((result) => list(result.missing_shards).length > 0))
    return ['the merge lacked some shards, so their checks are not approved'];
  const shards = results.map((result) => fields(result.shard));
  const [found, total] = [new Set(shards.map((shard) => shard.index)).size, number(shards[0]!.total) ?? 0];
  return wholes.length === 0 && found < total
    ? [`only ${found} of the suite's ${total} shards found; the rest are not approved`]
    : [];
}

function locate(finder: RunFinder, id: string, name?: string): ChosenRun {
  const folder = finder.folderOf(id);
  if (folder) return { id, folder, name };
  const nextAction = id.includes('/')
    ? "Give the run's ID, which is the last part of its path."
    : finder.ids.length === 0
      ? 'For a run made in CI, download the artifact and add --from DIR. It must hold the loop folder; some uploaders leave out hidden folders such as .seer.'
      : 'Check the ID. If the run was made elsewhere, add --from DIR or --loop-dir DIR; if it was pruned, check again.';
  throw new SeerError('run_not_found', `there is no run ${JSON.stringify(id)} in ${finder.root}`, { nextAction });
}

function isRunOf(id: string, name: string): boolean {
  return [runStem(name), legacyStem(name)].includes(stemOfRun(id.normalize()) ?? '');
}

function noLatestRun(finder: RunFinder, name: string): SeerError {
  const older = finder.ids.filter((id) => isRunOf(id, name)).at(-1);
  const nextAction = finder.folderOf(name)
    ? `That is a run's ID: pass it as ${shellCommand([`--run=${name}`])}.`
    : older
      ? `Its last check made no run, or Seer 0.9 made its runs. Check again, or review an earlier run and add ${shellCommand([`--run=${older}`])}.`
      : 'Run "seer check" first. "seer verify" keeps no run until there is a baseline, so give it --create-baseline.';
  return new SeerError('run_not_found', `${JSON.stringify(name)} has no latest run in ${finder.root}`, { nextAction });
}
