import type { DiffResult, DiffScreen } from '../../base/contracts/diff.ts';
import type { Status } from '../../base/envelope.ts';
import { writeStreamAtomic } from '../../base/files.ts';
import type { Session } from '../../base/session.ts';
import { asSentence } from '../../base/words.ts';
import { type ReviewEntry, renderReviewPage } from '../review/page.ts';
import type { Told } from './evidence.ts';
import { footnotesOf } from './footnotes.ts';
import { type Grouped, isFault } from './groups.ts';

/** The status of a check that each is coloured and sorted as. */
const SHOWN_AS: Record<DiffScreen['status'], Status> = {
  changed: 'fail',
  removed: 'fail',
  not_compared: 'error',
  added: 'needs_baseline',
  same: 'pass',
};

export function writeDiffPage(
  session: Session,
  path: string,
  result: DiffResult,
  told: Told[],
  grouped: Grouped[],
): Promise<void> {
  const page = renderReviewPage({
    title: `Against ${result.base.name}`,
    checks: told.map(entryOf),
    notes: footnotesOf({ ...result, screens: [] }).asides,
    builds: {
      verdict: result.summary,
      terms: { noun: 'screen', sides: ['Before', 'After'] },
      causes: grouped.map(({ group, sightings }) => ({
        summary: group.summary,
        checks: sightings,
        isFault: isFault(group),
      })),
    },
  });
  return writeStreamAtomic(session, path, page);
}

function entryOf({ screen, trial }: Told): ReviewEntry {
  const { name, status, summary, reason, unstable, artifacts } = screen;
  const { missed } = trial.outcome;
  const { description, variant } = trial.screen;
  const failure = missed &&
    !artifacts.bundle && {
      error: { code: missed.code ?? 'not_compared' },
      recovery: { next_action: missed.nextAction },
    };
  return {
    name,
    status: SHOWN_AS[status],
    word: status.replace('_', ' '),
    summary,
    bundle: artifacts.bundle ?? null,
    showsBaseline: status === 'removed',
    notes: [
      ...(reason && reason !== summary ? [asSentence(reason)] : []),
      ...unstable.map((text) => `Unstable, so set apart: ${text}`),
    ],
    result: { description, variant, step_results: missed?.steps, motion: missed?.motion, ...failure },
    lastFrame: artifacts.last_frame,
    appLog: artifacts.app_log,
  };
}
