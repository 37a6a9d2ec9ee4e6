import type { CaptureResult } from '../../base/contracts/capture.ts';
import type { CaptureRequest } from '../../base/contracts/requests.ts';
import { envelope } from '../../base/envelope.ts';
import { hasCode, SeerError } from '../../base/errors.ts';
import { refuseTogether } from '../../base/fields.ts';
import { outputPath, pathIn, randomHex } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { withDeadline } from '../../base/time.ts';
import { firstFitting, type Target } from '../../desktop/common/target.ts';
import { withDesktop } from '../../desktop/registry.ts';
import { frame } from '../observe/framing.ts';
import { observe } from '../observe/observe.ts';
import type { LiveView } from '../observe/watched.ts';
import { watching } from '../observe/watched.ts';
import { publishView } from './files.ts';

const CAPTURE_TIMEOUT_MS = 60_000;

export async function capture(session: Session, request: CaptureRequest): Promise<CaptureResult> {
  checkRequest('capture', request);
  refuseTogether(request, 'window_id', 'process', 'app');
  const target = { windowId: request.window_id, app: request.process ?? request.app, title: request.title };
  const out = pathIn(session, request.out ?? outputPath(session, 'capture', `app-window-${randomHex(32)}.png`));
  const view = await shoot(session, target, request);
  if (view.tree?.advice) session.warn(view.tree.advice);
  const left_out = view.leftOut.map(({ id, kind, title, bounds }) => ({ window_id: id, kind, title, bounds }));
  return { ...(await captureResult(session, view, target, out)), left_out };
}

/** Captures the frontmost window that fits the target, once. */
export function shoot(
  session: Session,
  target: Target,
  { elements, popups }: Pick<CaptureRequest, 'elements' | 'popups'> = {},
): Promise<LiveView> {
  const tooSlow = new SeerError(
    'subprocess_failed',
    `the capture did not finish in ${CAPTURE_TIMEOUT_MS / 1000} seconds`,
  );
  return withDesktop(session, (desktop) =>
    withDeadline(CAPTURE_TIMEOUT_MS, tooSlow, session.signal, async (signal) => {
      const there = watching({ ...desktop, signal }, target);
      const list = await there.desktop.listWindows(signal);
      const framed = await frame(there, list, firstFitting(list.windows, target));
      const view = await observe(there, {
        framed,
        pixels: true,
        alone: !popups,
        elements: elements ? 'required' : undefined,
      });
      return { ...view, leftOut: popups ? [] : framed.windows.slice(1) };
    }),
  ).catch(asCaptureFailure);
}

export async function captureResult(
  session: Session,
  view: LiveView,
  target: Target,
  out: string,
): Promise<CaptureResult> {
  const published = await publishView(session, view, out);
  return {
    ...envelope('capture', 'pass'),
    process: target.app ?? null,
    window_id: target.windowId ?? null,
    ...published,
  };
}

/** Seer 0.9 gave one code for every failed capture, and its callers test for it. */
export function asCaptureFailure(error: unknown): never {
  if (!hasCode(error, 'window_not_found', 'window_unavailable', 'screen_recording_required')) throw error;
  throw new SeerError('subprocess_failed', error.message, { ...error.extras, nextAction: error.nextAction });
}
