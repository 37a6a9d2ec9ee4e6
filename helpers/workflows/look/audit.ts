import { join } from 'node:path';
import type { AuditResult } from '../../base/contracts/look.ts';
import type { AuditRequest } from '../../base/contracts/requests.ts';
import { listOf } from '../../base/fields.ts';
import { outputPath, runStamp } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { chooseRules } from '../../core/audit/choice.ts';
import { auditView } from '../../operations/audit/audit-view.ts';
import { AT_REST, forVerdict } from '../../operations/observe/patience.ts';
import { awaitScreen, sizeUnlike } from '../check/arrive.ts';
import { endFilm } from '../check/between.ts';
import { describeWindow } from '../check/findings.ts';
import { endingOf, savePicture, visit } from './visit.ts';

/** An audit has no masks, so a clock or a spinner is waited for until this, and then examined as it is. */
const MOTION_SECONDS = 10;
const STILL_MOVING = 'Wait for the app with a step, such as "wait Done", or turn its animation off.';

/** Looks for the visual bugs that a view shows by itself, with no baseline. */
export async function audit(session: Session, request: AuditRequest): Promise<AuditResult> {
  checkRequest('audit', request);
  const choice = chooseRules(listOf(request.rule), listOf(request.ignore), { keyboard: request.keyboard });
  const examine: Parameters<typeof visit<AuditResult>>[2] = async (there, progress, _, recorder) => {
    const patience = progress.failure
      ? AT_REST
      : { ...forVerdict(), limitMs: 1000 * (request.timeout ?? MOTION_SECONDS) };
    const view = await awaitScreen(there, progress.failure ? {} : request, {
      patience,
      elements: 'wanted',
      live: 'outside',
      isKept: true,
    });
    const folder = outputPath(session, 'audit', runStamp());
    const current = await savePicture(session, join(folder, 'current.png'), view.picture);
    const motion = view.isSettled ? null : view.stillness.motion.report();
    const facts = {
      operation: 'audit' as const,
      window: describeWindow(view.windows[0]),
      settled: view.isSettled,
      notes: [
        ...(progress.sizeMissed ? [progress.sizeMissed] : []),
        ...(view.isSettled ? [] : ['The picture was still changing.']),
      ],
    };
    const ending = endingOf(progress, view.unmet ?? '');
    // The screen that was asked for was never reached, so there is nothing to say of it.
    if (progress.failure !== undefined || !view.isAwaited) {
      const none = { findings: [], findings_omitted: 0, rules_not_run: [], artifacts: { current, marked: null } };
      return { ...ending, ...facts, ...none, status: progress.failure ? ending.status : 'fail' };
    }
    const isInFlux = !view.isSettled && !motion?.suggested_flags.length;
    const unlike = isInFlux
      ? { message: 'much of the window was still changing', nextAction: STILL_MOVING }
      : sizeUnlike(request, progress, view);
    const { story } = await endFilm(there, recorder!, request, [view]);
    const { report, marked, outcome, notes } = await auditView(there, view, choice, folder, { unlike, story });
    return {
      ...ending,
      ...facts,
      ...outcome,
      ...report,
      notes: [...facts.notes, ...notes],
      artifacts: { current, marked },
    };
  };
  return visit(session, request, examine, { isFilmed: true });
}
