import { accessSync, constants } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Approved } from '../../base/contracts/evidence.ts';
import { SeerError, toSeerError, usageError } from '../../base/errors.ts';
import { foldPath, nearestExisting } from '../../base/paths.ts';
import type { Session } from '../../base/session.ts';
import { installBaseline, refuseCollision } from '../../operations/evidence/baseline-install.ts';
import { type BaselineStore, baselinePath } from '../../operations/evidence/baselines.ts';
import { removeLeftovers } from '../../operations/evidence/leftovers.ts';
import { objectionsTo } from '../../operations/evidence/objections.ts';
import { type Candidate, openCandidate, readContent } from './candidate.ts';
import { chooseStore, hashIfPresent, type Wishes } from './destination.ts';
import type { ChosenRun, Selection } from './select.ts';

interface Step extends Candidate {
  store: BaselineStore;
  path: string;
  /** The hash of the baseline that is there now. */
  found: string | null;
}

/** Checks every run and every destination, and only then installs the first. */
export async function installRuns(
  session: Session,
  { runs }: Selection,
  wishes: Wishes,
  unstable: Set<unknown> = new Set(),
): Promise<{ approved: Approved[]; warnings: string[] }> {
  const planned: Step[] = [];
  for (const run of runs) {
    session.progress(`verifying ${planned.length + 1} of ${runs.length}`);
    planned.push(await plan(run, wishes, unstable.has(run.id)));
  }
  const steps = withoutRepeats(planned);
  refuseLookalikes(steps);

  // What a killed approval left behind would otherwise be committed with the baselines.
  for (const folder of new Set(steps.map((step) => dirname(step.path)))) removeLeftovers(folder);
  const approved: Approved[] = [];
  for (const step of steps) {
    session.progress(`installing ${approved.length + 1} of ${steps.length}`);
    approved.push(
      await install(step).catch((error) => {
        throw toSeerError(error).with({ fields: { approved } });
      }),
    );
  }
  const warnings = steps.flatMap((step) => step.warnings.map((warning) => `${JSON.stringify(step.name)}: ${warning}`));
  return { approved, warnings };
}

async function plan(run: ChosenRun, wishes: Wishes, isUnstable: boolean): Promise<Step> {
  const candidate = await openCandidate(run);
  const { name, bundle, masks, warnings } = candidate;
  const store = chooseStore(candidate, wishes);
  if (!candidate.isNameCertain && (store.directory || masks.ignore_rects.length > 0))
    throw usageError(`Seer 0.9 did not record the name of ${run.id}`, 'Give the name too: seer approve NAME --run ID.');
  await refuseCollision(store, name);
  const path = baselinePath(store, name);
  const found = hashIfPresent(path);
  for (const folder of [dirname(path), ...(found ? [join(store.loop, 'replaced')] : [])])
    accessSync(nearestExisting(folder), constants.W_OK);
  const { baseline, current } = bundle.manifest.files;
  if (found && found !== baseline?.sha256 && found !== current!.sha256)
    warnings.push('the baseline that this replaces is not the one that the run was compared with');
  if (baseline && !found)
    warnings.push(`the run had a baseline, but there was none at ${path}; is this the right folder?`);
  const objections = objectionsTo({ ...bundle.report, unstable: isUnstable });
  if (objections.length > 0) {
    const said = isUnstable ? '' : ` The run says: ${bundle.report.summary}`;
    if (!wishes.despiteFaults) {
      const problem = `${JSON.stringify(name)} has a fault, so nothing was approved: ${objections.join('; ')}.${said}`;
      throw new SeerError('faulty_run', problem);
    }
    warnings.push(`this baseline will not make the check pass: ${objections.join('; ')}.${said}`);
  }
  return { ...candidate, store, path, found };
}

/** Two runs for one baseline must agree, since it is not for Seer to pick between them. */
function withoutRepeats(steps: Step[]): Step[] {
  const byPath = new Map<string, Step>();
  const contentOf = ({ bundle, masks }: Step): unknown => [bundle.manifest.files.current!.sha256, masks];
  for (const step of steps) {
    const first = byPath.get(step.path) ?? step;
    byPath.set(step.path, first);
    if (first.name.normalize() !== step.name.normalize()) throw collision(first, step, step.path);
    if (isDeepStrictEqual(contentOf(first), contentOf(step))) continue;
    const ids = [first, step].map(({ bundle }) => bundle.manifest.run_id).join(' and ');
    throw usageError(`the runs ${ids} differ, and both would become ${step.path}`, 'Pick one with --run ID.');
  }
  return [...byPath.values()];
}

/** The disk cannot yet show a clash between two files, or two folders, that are both new. */
function refuseLookalikes(steps: Step[]): void {
  const seen = new Map<string, { step: Step; path: string }>();
  for (const step of steps) {
    for (let path = step.path; path !== dirname(path); path = dirname(path)) {
      const other = seen.get(foldPath(path)) ?? { step, path };
      seen.set(foldPath(path), other);
      const isFileAndFolder = (other.path === other.step.path) !== (path === step.path);
      if (other.path !== path || isFileAndFolder) throw collision(other.step, step, other.path);
    }
  }
}

function collision(first: Step, second: Step, path: string): SeerError {
  return new SeerError(
    'name_collision',
    `${JSON.stringify(first.name)} and ${JSON.stringify(second.name)} would share ${path}`,
  );
}

async function install({ bundle, name, isNameCertain, masks, store, found }: Step): Promise<Approved> {
  const content = { ...(await readContent(bundle)), masks: isNameCertain ? masks : null };
  const { path, previous } = await installBaseline(store, name, content);
  return {
    name,
    run_id: bundle.manifest.run_id,
    action: previous ? 'replaced' : found ? 'unchanged' : 'created',
    baseline: path,
    previous,
    image_sha256: bundle.manifest.files.current!.sha256,
    masks,
  };
}
