import type { LookRequest } from '../../base/contracts/requests.ts';
import { SeerError } from '../../base/errors.ts';
import { refuseTogether } from '../../base/fields.ts';
import type { Session } from '../../base/session.ts';
import type { ReadOptions } from '../../desktop/common/desktop.ts';
import { checkWindowChoice, namedWindow } from '../../desktop/common/target.ts';
import { impatient } from '../../desktop/registry.ts';
import { readSteps } from '../../operations/steps/step-fields.ts';
import type { Progress } from '../../operations/steps/steps.ts';
import { awaitWindow } from '../check/locate.ts';
import { validateFields } from '../check/request.ts';
import { withTarget } from '../check/with-target.ts';
import type { Glance } from './glance.ts';
import type { Visit } from './visit.ts';
import { AFTER_INPUT, AT_REST, glanceAfter, startVisit } from './visit.ts';

const LAUNCH_SECONDS = 30;
const AFTER_LAUNCH = { quietMs: 600, limitMs: 3000 };

export interface Arrival {
  visit: Visit;
  seen: Glance;
  progress: Progress;
  notes: string[];
}

/** Finds or starts the app, runs any steps, and hands the view to the work while the app is still there. */
export async function arrive<T>(
  session: Session,
  request: LookRequest,
  live: ReadOptions['live'],
  work: (arrival: Arrival) => Promise<T>,
): Promise<T> {
  refuseTogether(request, 'command', 'app', 'window_id');
  if (request.command === undefined) checkWindowChoice(request);
  validateFields(request);
  const steps = readSteps(request.steps);
  const seconds = request.timeout ?? LAUNCH_SECONDS;
  return withTarget(impatient(session, seconds), request, async (there, app) => {
    const search = { target: { title: request.title }, app, expected: {}, takesFront: true };
    const start = app
      ? (await awaitWindow(there.desktop, search, performance.now() + seconds * 1000, there.signal, true)).window
      : await namedWindow(there, request);
    const visit = await startVisit(there, start, app ? { timeout: seconds } : request, steps, app);
    const course = { ...visit, env: { ...there.env, ...request.env }, startsInFront: !app };
    const stepping = (): Promise<typeof import('../../operations/steps/steps.ts')> =>
      import('../../operations/steps/steps.ts');
    const sized = request.window_size ? await (await stepping()).resizeFirst(course, request.window_size) : [];
    const progress =
      steps.length === 0 ? { done: [], notes: [], secrets: [] } : await (await stepping()).runSteps(course, steps);
    const seen = await glanceAfter(visit, {
      ...(app ? AFTER_LAUNCH : steps.length > 0 || request.window_size ? AFTER_INPUT : AT_REST),
      live,
      distrustBlank: app !== null,
    });
    if (!seen) {
      await app?.assertRunning();
      throw new SeerError('window_unavailable', `${start.process} has closed its window`);
    }
    return work({
      visit,
      seen,
      progress,
      notes: [...sized, ...progress.notes, ...(seen.settled ? [] : ['The picture was still changing.'])],
    });
  });
}
