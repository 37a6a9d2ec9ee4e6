import type { CaptureResult } from '../../base/contracts/capture.ts';
import type { CaptureRequest } from '../../base/contracts/requests.ts';
import { envelope } from '../../base/envelope.ts';
import { SeerError } from '../../base/errors.ts';
import { refuseTogether } from '../../base/fields.ts';
import { outputPath, pathIn, randomHex } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { withDeadline } from '../../base/time.ts';
import type { Window } from '../../desktop/common/desktop.ts';
import { firstFitting, type Target } from '../../desktop/common/target.ts';
import { withDesktop } from '../../desktop/registry.ts';
import { asCaptureFailure, publishShot, type Shot, takeShot } from './shot.ts';
import { overlaysOf } from './view.ts';
import { readShot, shootView } from './view-shot.ts';

const CAPTURE_TIMEOUT_MS = 60_000;

export async function capture(session: Session, request: CaptureRequest): Promise<CaptureResult> {
  checkRequest('capture', request);
  refuseTogether(request, 'window_id', 'process', 'app');
  const target = { windowId: request.window_id, app: request.process ?? request.app, title: request.title };
  const out = pathIn(session, request.out ?? outputPath(session, 'capture', `app-window-${randomHex(32)}.png`));
  const { leftOut, ...shot } = await shoot(session, target, request);
  if (shot.tree?.advice) session.warn(shot.tree.advice);
  const left_out = leftOut.map(({ id, kind, title, bounds }) => ({ window_id: id, kind, title, bounds }));
  return { ...(await captureResult(shot, target, out)), left_out };
}

/** Finds the target on the current desktop and captures it once. */
export function shoot(
  session: Session,
  target: Target,
  wish: Pick<CaptureRequest, 'elements' | 'popups'> = {},
): Promise<Shot & { leftOut: Window[] }> {
  const tooSlow = new SeerError(
    'subprocess_failed',
    `the capture did not finish in ${CAPTURE_TIMEOUT_MS / 1000} seconds`,
  );
  return withDesktop(session, ({ desktop }) =>
    withDeadline(CAPTURE_TIMEOUT_MS, tooSlow, session.signal, async (signal) => {
      const list = await desktop.listWindows(signal);
      const window = firstFitting(list.windows, target);
      const shot = await (wish.popups
        ? shootView(desktop, window.id, overlaysOf, signal)
        : takeShot(desktop, window, signal));
      const leftOut = wish.popups ? [] : overlaysOf(list, window);
      return { ...shot, leftOut, tree: wish.elements ? await readShot(desktop, shot, signal) : undefined };
    }),
  ).catch(asCaptureFailure);
}

export async function captureResult(shot: Shot, target: Target, out: string): Promise<CaptureResult> {
  const published = await publishShot(shot, out);
  return {
    ...envelope('capture', 'pass'),
    process: target.app ?? null,
    window_id: target.windowId ?? null,
    ...published,
  };
}
