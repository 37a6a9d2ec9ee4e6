import type { WindowRecording } from '../../base/contracts/media.ts';
import type { RecordWindowRequest } from '../../base/contracts/media-requests.ts';
import { SeerError } from '../../base/errors.ts';
import { refuseTogether } from '../../base/fields.ts';
import { intersect } from '../../base/geometry.ts';
import { outputPath, runStamp, slug } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { withDeadline } from '../../base/time.ts';
import type { DesktopSession, Window } from '../../desktop/common/desktop.ts';
import { describeWindows, findWindow, isFullSized, type Target, windowNotFound } from '../../desktop/common/target.ts';
import { withDesktop } from '../../desktop/registry.ts';
import { followUp } from './follow-up.ts';
import { readRecorderOptions } from './recorder-options.ts';
import { recordView } from './widening.ts';

const FIND_TIMEOUT_MS = 60_000;

export async function recordWindow(session: Session, request: RecordWindowRequest): Promise<WindowRecording> {
  checkRequest('record-window', request);
  refuseTogether(request, 'process', 'simulator', 'window_id');
  refuseTogether(request, 'activate', 'no_activate');
  const options = readRecorderOptions(session, request);
  const app = request.simulator ? 'Simulator' : request.process;
  const target = { windowId: request.window_id, app, title: request.title };
  const isNamed = Object.values(target).some((part) => part !== undefined);
  const activate = request.activate || (isNamed && !request.no_activate);
  const tooSlow = new SeerError('query_timeout', `the desktop did not answer in ${FIND_TIMEOUT_MS / 1000} seconds`, {
    nextAction: 'Run "seer doctor".',
  });

  const { appName, label, recording } = await withDesktop(session, async (there) => {
    const window = await withDeadline(FIND_TIMEOUT_MS, tooSlow, session.signal, (signal) =>
      prepareWindow({ ...there, signal }, target, activate),
    );
    const appName = app ?? window.process;
    const label = `${slug(appName)}-${runStamp()}`;
    const path = options.out ?? outputPath(session, 'record', `app-window-${label}.mov`);
    return { appName, label, recording: await recordView(there, window, path, options) };
  });
  return { app_name: appName, app_slug: slug(appName), ...(await followUp(session, request, recording, label)) };
}

/** A recording shows the screen, not the window, so another app that lies over the window is worth a warning. */
async function prepareWindow(session: DesktopSession, target: Target, activate: boolean): Promise<Window> {
  const { desktop } = session;
  const found = await findWindow(desktop, target, session.signal);
  if (activate) await desktop.activate(found, session.signal);
  const { windows } = await desktop.listWindows(session.signal);
  const place = windows.findIndex(({ id }) => id === found.id);
  const window = windows[place];
  if (!window) throw windowNotFound(target, windows);
  const covering = windows
    .slice(0, place)
    .filter((other) => other.pid !== window.pid && isFullSized(other) && intersect(other.bounds, window.bounds));
  if (covering.length > 0) session.warn(`the video will show what covers the window: ${describeWindows(covering)}`);
  return window;
}
