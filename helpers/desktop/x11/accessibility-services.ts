import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode } from '../../base/errors.ts';
import { startProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { poll } from '../../base/time.ts';
import { BUS_DAEMON, type Bus, connect, connectToAccessibilityBus, PeerLost } from '../atspi/bus.ts';

const START_TIMEOUT_MS = 30_000;
const POLL_MS = 5;

/**
 * Starts a private desktop's accessibility bus and its registry of apps, since apps look for them only as they start.
 * Neither is left for a bus to start on demand: dbus-broker needs systemd for that, and under Fedora's SELinux policy
 * what a bus starts may not take its name. Where they are missing or fail, the desktop goes without, and doctor says so.
 */
export async function startAccessibility(session: Session): Promise<void> {
  const { env } = session;
  const lifetime = new AbortController();
  try {
    await startOn(session, connect(env.DBUS_SESSION_BUS_ADDRESS!, lifetime.signal), 'services', 'org.a11y.Bus');
    const bus = await connectToAccessibilityBus({ env, advertised: null }, lifetime.signal);
    await startOn(session, bus, 'accessibility-services', 'org.a11y.atspi.Registry');
  } catch (error) {
    if (!(error instanceof PeerLost || hasCode(error, 'accessibility_required'))) throw error;
  } finally {
    lifetime.abort();
  }
}

async function startOn(session: Session, bus: Bus, folder: string, name: string): Promise<void> {
  const program = programOf(session.env, join('dbus-1', folder, `${name}.service`));
  if (!program) return;
  const { child } = await startProgram({ ...session, cwd: '/' }, program, [], { stdio: 'ignore', detached: true });
  await poll(
    { timeoutMs: START_TIMEOUT_MS, intervalMs: POLL_MS },
    () =>
      child.exitCode !== null ||
      child.signalCode !== null ||
      bus.call<boolean>(BUS_DAEMON, 'org.freedesktop.DBus.NameHasOwner', 's', name),
  );
}

/** Each system keeps these programs in another place, off PATH, and names it in the service's file. */
function programOf({ XDG_DATA_DIRS = '' }: NodeJS.ProcessEnv, serviceFile: string): string | undefined {
  const path = [...XDG_DATA_DIRS.split(':'), '/usr/local/share', '/usr/share']
    .filter((folder) => folder.startsWith('/'))
    .map((folder) => join(folder, serviceFile))
    .find((each) => existsSync(each));
  return path && /^Exec=(\/\S+)/m.exec(readFileSync(path, 'utf8'))?.[1];
}
