import type { Size } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import type { NoticeProcesses } from '../../desktop/common/backend.ts';
import type { DesktopSession } from '../../desktop/common/desktop.ts';
import { backendOf, withDesktopForApp } from '../../desktop/registry.ts';
import { type App, withApp } from './app.ts';
import type { LaunchRequest } from './launch-request.ts';
import { sandboxOf } from './sandbox-support.ts';
import { furnish, type Start } from './surroundings.ts';
import { refuseUnenlarged } from './text-scale.ts';
import { withThrowawayFolder } from './throwaway-folder.ts';

/** Starts an app with the desktop, home and sandbox that it is to have, runs the work, and takes them all away. */
export function withLaunched<T>(
  session: Session,
  given: LaunchRequest,
  { name, headless, size }: { name?: string; headless?: boolean; size?: Size },
  work: (session: DesktopSession, app: App) => Promise<T>,
): Promise<T> {
  const request = withClock(session, given);
  const checked = async (there: DesktopSession, app: App): Promise<T> => {
    const result = await work(there, app);
    if (request.textScale) await refuseUnenlarged(there, request.textScale, app);
    return result;
  };
  const { keepSettings } = backendOf(session);
  const run = (there: DesktopSession, start: Start): Promise<T> => {
    const launch = (notice?: NoticeProcesses): Promise<T> =>
      withApp(there, { ...start, notice }, (app) => checked(there, app));
    // A sandbox lets nothing be written to them.
    const keeps = keepSettings && request.clean && !request.sandbox;
    return keeps ? keepSettings({ ...session, cwd: start.cwd }, start.command, launch) : launch();
  };
  if (request.sandbox) sandboxOf(session);
  if (request.sandbox && backendOf(session).isolation)
    return withDesktopForApp(session, { headless: true, size, sandboxed: true }, async (there) =>
      run(there, (await furnish(there, request, there.env.SEER_SANDBOX!)).start),
    );
  // The user's own desktop would hand a clean app its theme and fonts.
  const wish = { headless: headless ?? request.clean, size };
  if (!request.clean && !request.files)
    return withDesktopForApp(session, wish, (there) => run(there, { ...request, sandbox: undefined }));
  return withThrowawayFolder(session, name, async (folder) => {
    const { env, start } = await furnish(session, request, folder);
    return withDesktopForApp({ ...session, env }, wish, (there) => run(there, start));
  });
}

function withClock(session: Session, request: LaunchRequest): LaunchRequest {
  if (request.clock === undefined) return request;
  const { clock } = backendOf(session);
  const variables = clock.variables(request.clock, { ...session.env, ...request.env });
  if (!variables) session.warn(`the app gets the real time, not its "clock": ${clock.lack}`);
  const { sandbox } = request;
  const readable = [...(sandbox?.readable ?? []), ...(clock.files?.() ?? [])];
  return { ...request, env: { ...request.env, ...variables }, sandbox: sandbox && { ...sandbox, readable } };
}
