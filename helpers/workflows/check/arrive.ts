import type { Step } from '../../base/contracts/steps.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { refuseOtherKind } from '../../base/files.ts';
import { formatSize, sameSize } from '../../base/geometry.ts';
import { pathIn } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { parseSize } from '../../base/values.ts';
import { countOf, quoted } from '../../base/words.ts';
import type { Expectation } from '../../core/assert/expectation.ts';
import { expectationOf } from '../../core/assert/expectation.ts';
import { soleMatch } from '../../core/view/only-element.ts';
import { placedIn } from '../../core/view/view.ts';
import { targetOf } from '../../desktop/common/target.ts';
import { impatient } from '../../desktop/registry.ts';
import { withTurn } from '../../operations/launch/turn.ts';
import { detailsOf } from '../../operations/observe/failure-details.ts';
import { findWindow } from '../../operations/observe/locate.ts';
import type { Observed, Plan } from '../../operations/observe/observe.ts';
import { observe } from '../../operations/observe/observe.ts';
import type { AppSession, LiveView, Watched } from '../../operations/observe/watched.ts';
import { watching } from '../../operations/observe/watched.ts';
import type { Course } from '../../operations/steps/driver.ts';
import { conditionOf, endsHovering, readSteps } from '../../operations/steps/step-fields.ts';
import type { Progress } from '../../operations/steps/steps.ts';
import { withTarget } from './with-target.ts';

/** How long an app gets to start and settle. */
export const ARRIVAL_SECONDS = 30;

/** The fields with which check, look and audit name a screen. */
export type Destination = CheckFields & {
  name?: string;
  out?: string;
  video?: string;
  window_id?: number;
  source?: 'ax' | 'ocr';
};

/** Finds or starts the app, and has the desktop to itself if it is going to send input. */
export async function withWatched<T>(
  session: Session,
  request: Destination,
  how: Pick<Watched, 'isStrict' | 'expected' | 'givesFocus'>,
  work: (session: AppSession) => Promise<T>,
): Promise<T> {
  const { timeout = ARRIVAL_SECONDS } = request;
  const steps = readSteps(request.steps);
  // Steps cannot be taken back, so this is not left until the picture is saved.
  if (request.out) refuseOtherKind(pathIn(session, request.out), 'png');
  if (request.video) (await import('../../operations/timeline/video.ts')).refuseUnfitVideo(session, request.video);
  return withTarget(impatient(session, timeout), request, async (desktop, launched) => {
    const waitSeconds = launched || how.isStrict ? timeout : 0;
    const begin = (): Promise<T> =>
      work(watching(desktop, targetOf(request), { ...how, launched, waitSeconds, withTooltips: endsHovering(steps) }));
    if (steps.length === 0 && !request.window_size && !how.givesFocus) return begin();
    const { withSecretsOf } = await import('../../operations/steps/secrets.ts');
    return withTurn(desktop, () => withSecretsOf(desktop, steps, { ...desktop.env, ...request.env }, begin));
  });
}

/** Gives the window its size, and runs the steps. */
export async function travelTo(
  session: AppSession,
  request: Destination,
  courseOn: () => Promise<Omit<Course, keyof AppSession>>,
): Promise<Progress> {
  const steps = readSteps(request.steps);
  if (steps.length === 0 && !request.window_size) return { done: [] };
  await findWindow(session, { beforeSteps: true });
  const course = { ...session, env: { ...session.env, ...request.env }, ...(await courseOn()) };
  return (await import('../../operations/steps/steps.ts')).travel(course, steps, request.window_size);
}

/** The view once it is still and shows what the request awaits. `unmet` says how it did not come to that. */
export async function awaitScreen(
  session: AppSession,
  request: Destination,
  plan: Plan,
): Promise<Observed & { unmet?: string }> {
  const { wait_text: text, source, only_element: only, timeout = ARRIVAL_SECONDS } = request;
  const texts = [
    ...(text === undefined ? [] : [expectationOf({ text, source })]),
    ...lastAwaited(readSteps(request.steps)),
  ];
  let missing: string | undefined;
  const until = async (view: LiveView): Promise<boolean> => {
    const { meets } = await import('../../operations/query/assertions.ts');
    for (const expectation of texts) {
      missing = (expectation.condition as { text: string }).text;
      if (!(await meets(session, view, expectation))) return false;
    }
    if (only === undefined) return true;
    missing = only;
    const { failure } = view.tree!;
    if (failure && !detailsOf(failure).tree_pending) throw failure;
    return soleMatch(view, only) !== undefined;
  };
  const view = await observe(session, {
    ...plan,
    only,
    glimpsed: text === undefined && only === undefined && texts.length > 0 ? session.watched.awaited : undefined,
    until: texts.length > 0 || only !== undefined ? until : undefined,
  });
  const seconds = countOf(plan.patience.limitMs === undefined ? timeout : plan.patience.limitMs / 1000, 'second');
  if (!view.isAwaited) return { ...view, unmet: `The window did not show ${quoted(missing!)} in ${seconds}.` };
  if (view.isSettled) return view;
  const cause = view.stillness.motion.report(placedIn(view))?.message ?? 'Allow a longer --timeout.';
  return { ...view, unmet: `The window did not settle in ${seconds}. ${cause}` };
}

/** A text that the last step waits for is what the screen is to show, so it must not have gone by the time of the picture. */
function lastAwaited(steps: Step[]): Expectation[] {
  const wait = steps.at(-1)?.wait;
  const entry = wait === undefined ? undefined : conditionOf(wait);
  return entry?.text === undefined ? [] : [expectationOf(entry)];
}

/** How the view lacks the size that was asked for. An app may take a size and spring back, but a later step may also change it. */
export function sizeUnlike(
  request: Destination,
  { sizeMissed }: Progress,
  { windows }: LiveView,
): { message: string; nextAction: string } | undefined {
  const inputs = readSteps(request.steps).filter(({ wait, sleep }) => wait === undefined && sleep === undefined);
  const asked = inputs.length > 0 ? inputs.at(-1)!.resize : request.window_size;
  const size = formatSize(windows[0].bounds);
  const wanted = asked && parseSize(asked, 'window_size', { min: 1, max: Infinity });
  const isKept = !wanted || windows.some(({ bounds }) => sameSize(bounds, wanted));
  const miss = sizeMissed ?? (isKept ? undefined : `The app went from ${asked} to ${size}.`);
  return miss === undefined
    ? undefined
    : {
        message: `the window does not have the size that was asked for. ${miss.replace(/\.$/, '')}`,
        nextAction: `Let the app take that size, or ask for one that it allows, such as ${size}.`,
      };
}
