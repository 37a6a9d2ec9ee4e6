import { setMaxListeners } from 'node:events';
import { realpathSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { DiffRequest, DiffResult } from '../../base/contracts/diff.ts';
import { listOf } from '../../base/fields.ts';
import { landingPath } from '../../base/paths.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { secondsSince } from '../../base/time.ts';
import { asSentence, namesInWords } from '../../base/words.ts';
import { backendOf } from '../../desktop/registry.ts';
import { filterNames } from '../suite/select.ts';
import { BaseMemory } from './base-memory.ts';
import { Builds } from './builds.ts';
import { withCache } from './cache.ts';
import { type Told, tell } from './evidence.ts';
import type { Explored } from './explored.ts';
import { outsideRepository } from './git.ts';
import { groupsOf, withRenamedWays } from './groups.ts';
import type { Lookout } from './lookout.ts';
import { picturesBeside, writeMarkdown } from './markdown.ts';
import { clearedReports, evidenceFolder } from './outputs.ts';
import { projectOf } from './project.ts';
import { resultOf } from './result.ts';
import { refuseSameFiles, refuseStrayPaths } from './same-files.ts';
import { type Listing, listScreens, withBaseSuite } from './screens.ts';
import { Camera } from './shot.ts';
import { Stage } from './stage.ts';
import type { Trial } from './trial.ts';
import { runTrials } from './trials.ts';

const NOT_EXPLORED: Explored = { screens: [], inheritedCrashes: 0, complete: true, notes: [] };

/** Runs the working tree and its base side by side, and says what changed on screen, by cause. */
export async function diff(given: Session, request: DiffRequest): Promise<DiffResult> {
  checkRequest('diff', request);
  const startMs = performance.now();
  const session = { ...outsideRepository(given), cwd: realpathSync(given.cwd) };
  const { markdown, html } = clearedReports(session, request);
  const project = await projectOf(session, request);
  const listing = await listScreens(session, request);
  const outputs = [html, markdown, markdown && picturesBeside(markdown)].flatMap((path) =>
    path ? landingPath(path) : [],
  );
  setMaxListeners(0, session.signal);
  return withCache(session, project.root, request.fresh ?? false, async (cache) => {
    const folder = evidenceFolder(session);
    const warnings = new Set<string>();
    // Each start would give the same warning.
    const there = {
      ...session,
      env: { ...session.env, SEER_OUT_DIR: folder },
      warn: (message: string) => void warnings.add(asSentence(message)),
    };
    const jobs = backendOf(session).isolation ? (request.jobs ?? availableParallelism()) : 1;
    const builds = new Builds(there, project, cache, new Stage(cache, project.root, jobs), {
      ...listing.recipe,
      outputs,
    });
    await builds.copy();
    const camera = new Camera(builds, folder);
    const lookout = {
      session: there,
      camera,
      memory: new BaseMemory(session, cache, builds.baseIdentity),
      loop: folder,
    };
    const { trials, explored } = await compare(lookout, builds, request, listing);

    const kept: Told[] = [];
    for (const trial of trials) kept.push(await tell(there, trial, html !== null));
    const told = withRenamedWays(kept);
    const grouped = groupsOf(told, folder);
    const isUnedited = builds.changedFiles.length === 0;
    if (grouped.length === 0 && !isUnedited) await refuseSameFiles(lookout, builds, trials);
    const result = resultOf(
      told,
      grouped.map(({ group }) => group),
      {
        base: { name: project.base.name, commit: project.base.commit },
        complete: explored.complete,
        notes: [
          ...(isUnedited
            ? [
                `No file differs from the base.${project.base.commit ? ' To see what the last commit did, compare with HEAD~1.' : ''}`,
              ]
            : []),
          ...new Set([...explored.notes, ...warnings]),
        ],
        effort: { base_starts: camera.starts.base, head_starts: camera.starts.head, seconds: secondsSince(startMs) },
        artifacts: { folder, markdown, html },
        inheritedCrashes: explored.inheritedCrashes,
        startAdvice: told.some(({ screen }) => screen.status === 'not_compared') ? await builds.ignoredAdvice() : '',
      },
    );
    if (markdown) writeMarkdown(markdown, result, request.picture_url);
    if (html) await (await import('./page.ts')).writeDiffPage(session, html, result, told, grouped);
    return result;
  });
}

async function compare(
  lookout: Lookout,
  builds: Builds,
  request: DiffRequest,
  listing: Listing,
): Promise<{ trials: Trial[]; explored: Explored }> {
  const listed = await withBaseSuite(lookout.session, request, listing, builds);
  await builds.ready('head');
  for (const fields of [...listing.screens.map((screen) => screen.fields), ...(request.explore ? [listing.start] : [])])
    await refuseStrayPaths(builds, fields);
  const explored = request.explore
    ? await (await import('./explored.ts')).exploreBoth(lookout, builds, request, listing.start, listed)
    : NOT_EXPLORED;
  const all = [...listed, ...explored.screens];
  const names = filterNames(
    all.map(({ name }) => name),
    listOf(request.only),
  );
  const trials = await runTrials(
    lookout,
    all.filter(({ name }) => names.includes(name)),
  );
  // Nobody asked for these, and the branch is not why they cannot be compared.
  const dropped = trials.filter(
    ({ screen, outcome }) => screen.isDetail && outcome.status === 'not_compared' && outcome.missed?.side !== 'head',
  );
  const lost = namesInWords(dropped.map(({ screen }) => screen.name));
  const notes = dropped.length > 0 ? [`Left out, as the base does not show them alike each time: ${lost}.`] : [];
  return {
    trials: trials.filter((trial) => !dropped.includes(trial)),
    explored: { ...explored, notes: [...explored.notes, ...notes] },
  };
}
