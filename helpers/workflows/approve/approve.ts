import { existsSync, statSync } from 'node:fs';
import type { Approved, ApproveResult } from '../../base/contracts/evidence.ts';
import type { ApproveRequest } from '../../base/contracts/requests.ts';
import { envelope } from '../../base/envelope.ts';
import { SeerError } from '../../base/errors.ts';
import { FieldError, listOf } from '../../base/fields.ts';
import { pathIn } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { countOf } from '../../base/words.ts';
import { platformOf } from '../../desktop/registry.ts';
import { loopFolder } from '../../operations/evidence/loop.ts';
import { type RunFinder, runsBelow, runsInLoop } from '../../operations/evidence/run-finder.ts';
import { installRuns } from './install.ts';
import { findRetirable, retire } from './remove-unused.ts';
import { selectById, selectLatest, selectSuite, unstableRuns } from './select.ts';

/** Makes the images of reviewed runs their baselines. */
export async function approve(session: Session, request: ApproveRequest): Promise<ApproveResult> {
  checkRequest('approve', request);
  const { all = false, from, baseline_dir } = request;
  const [names, ids] = [listOf(request.name), listOf(request.run)];
  const onlyRemoves = request.remove_unused === true && !all && names.length + ids.length === 0;
  if (!onlyRemoves && all === names.length + ids.length > 0) {
    throw new FieldError([], (spell) =>
      all
        ? `${spell('all')} takes no ${spell('name')} and no ${spell('run')}`
        : `say what to approve: a ${spell('name')}, ${spell('run')} ID or ${spell('all')}`,
    );
  }
  if (request.despite_faults && names.length + ids.length === 0)
    throw new FieldError('despite_faults', (spell) => `needs a ${spell('name')} or ${spell('run')} ID for each run`);
  const loop = loopFolder(session, request.loop_dir);
  const wishes = {
    project: session.cwd,
    loop,
    directory: baseline_dir && pathIn(session, baseline_dir),
    platform: request.per_platform ? platformOf(session) : null,
    downloaded: from !== undefined,
    despiteFaults: request.despite_faults === true,
  };

  const runs = from === undefined ? runsInLoop(loop) : await searchArtifact(pathIn(session, from));
  const unused = request.remove_unused ? await findRetirable(session, runs, loop) : undefined;
  const selection = all
    ? await selectSuite(runs)
    : ids.length > 0
      ? selectById(runs, ids, names)
      : await selectLatest(runs, names);
  const { approved, warnings } = await installRuns(session, selection, wishes, await unstableRuns(runs));
  const { skipped } = selection;
  const removed =
    unused &&
    retire(
      loop,
      unused.filter(({ baseline }) => !approved.some((entry) => entry.baseline === baseline)),
    );
  const result: ApproveResult = {
    ...envelope('approve', 'pass'),
    summary: [
      !onlyRemoves && summarise(approved, skipped.length),
      removed && `Removed ${countOf(removed.length, 'unused baseline')}.`,
    ]
      .filter(Boolean)
      .join(' '),
    removed,
    approved,
    skipped,
    warnings: [...selection.warnings, ...warnings],
  };
  for (const warning of result.warnings) session.warn(warning);
  return result;
}

function searchArtifact(folder: string): Promise<RunFinder> {
  if (existsSync(folder) && statSync(folder).isDirectory()) return runsBelow(folder);
  throw new SeerError(
    'filesystem_error',
    `--from ${folder} ${existsSync(folder) ? 'is not a folder' : 'does not exist'}`,
    {
      nextAction: 'Download the artifact, unpack it if it is an archive, and give its folder.',
    },
  );
}

function summarise(approved: Approved[], skipped: number): string {
  const counts = (['created', 'replaced', 'unchanged'] as const).flatMap((action) => {
    const count = approved.filter((entry) => entry.action === action).length;
    return count > 0 ? `${count} ${action}` : [];
  });
  const done =
    approved.length > 0
      ? `Approved ${countOf(approved.length, 'baseline')}: ${counts.join(', ')}.`
      : 'Nothing to approve.';
  return skipped > 0 ? `${done} Skipped ${countOf(skipped, 'check')} that did not pass.` : done;
}
