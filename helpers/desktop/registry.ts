import type { Session } from '../base/session.ts';
import { withCleanup } from '../base/session.ts';
import type { Backend, DesktopWish } from './common/backend.ts';
import type { DesktopSession } from './common/desktop.ts';
import { desktopEnvironment } from './common/environment.ts';
import { withoutSecrets } from './common/without-secrets.ts';
import { MAC_BACKEND } from './macos/backend.ts';
import { PS_TABLE } from './processes/tables.ts';
import { X11_BACKEND } from './x11/backend.ts';

/** SEER_PLATFORM lets tests drive the macOS back end on Linux, through stand-ins for its programs. */
export function platformOf({ env }: Pick<Session, 'env'>): string {
  return env.SEER_PLATFORM || process.platform;
}

/** The only place that names a back end. */
export function backendOf(session: Pick<Session, 'env'>): Backend {
  const backends: Record<string, Backend> = { darwin: MAC_BACKEND, linux: X11_BACKEND };
  // Other systems may have X11, but no /proc.
  return (
    backends[platformOf(session)] ?? { ...X11_BACKEND, isolation: undefined, sandbox: undefined, processes: PS_TABLE }
  );
}

/** Runs the work on the project's desktop, with that desktop's environment. */
export async function withDesktop<T>(session: Session, work: (session: DesktopSession) => Promise<T>): Promise<T> {
  const own = desktopEnvironment(session);
  // With no other display, the project's desktop serves whatever folder the output goes to.
  const { SEER_OUT_DIR: _, SEER_TMP_DIR: __, ...usual } = session.env;
  const hasDisplay = backendOf(session).isolation?.hasDisplay(own) ?? true;
  const there = { ...session, env: hasDisplay ? own : { ...own, ...desktopEnvironment({ ...session, env: usual }) } };
  const desktop = withoutSecrets(await backendOf(there).open(there), there);
  return withCleanup(
    session,
    () => desktop.close(),
    () => work({ ...there, desktop }),
  );
}

/** The same for work that starts an app: on a private desktop if one is asked for, or if there is no other. */
export function withDesktopForApp<T>(
  session: Session,
  wish: DesktopWish & { headless?: boolean },
  work: (session: DesktopSession) => Promise<T>,
): Promise<T> {
  const { isolation } = backendOf(session);
  // A sandbox's desktop is its app's alone.
  const isUsable = (env: NodeJS.ProcessEnv): boolean => Boolean(isolation?.hasDisplay(env) && !env.SEER_SANDBOX);
  if (!isolation || (!wish.headless && isUsable(desktopEnvironment(session)))) return withDesktop(session, work);
  return isolation.within(session, wish, (inside) => withDesktop({ ...inside, keeper: undefined }, work));
}

const MAX_SILENCE_SECONDS = 5;

/** A session whose timeout holds even if the display server stops. One that is merely busy answers well within this. */
export function impatient(session: Session, timeoutSeconds: number): Session {
  return { ...session, patienceMs: 1000 * Math.min(Math.max(timeoutSeconds, 1), MAX_SILENCE_SECONDS) };
}
