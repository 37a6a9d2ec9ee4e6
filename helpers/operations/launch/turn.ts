import { withCleanup } from '../../base/session.ts';
import { poll } from '../../base/time.ts';
import type { Desktop, DesktopSession } from '../../desktop/common/desktop.ts';
import { backendOf } from '../../desktop/registry.ts';

/** Short beside a step, and long beside the one question that each try costs. */
const RETRY_MS = 25;

/** Each call has a `Desktop` of its own, so these stand for the calls that have their turn. */
const driving: WeakSet<Desktop> = new WeakSet();

/** Runs the work once no other command is driving this desktop, and keeps the others waiting until it ends. */
export async function withTurn<T>(session: DesktopSession, work: () => Promise<T>): Promise<T> {
  if (driving.has(session.desktop)) return work();
  const lock = await backendOf(session).openInputLock(session);
  const release = (): Promise<void> => {
    driving.delete(session.desktop);
    return lock.close();
  };
  return withCleanup(session, release, async () => {
    if (!(await lock.tryTake())) {
      session.progress('waiting for another Seer command to finish with this desktop');
      await poll({ intervalMs: RETRY_MS, signal: session.signal }, lock.tryTake);
      session.progress('');
    }
    driving.add(session.desktop);
    return work();
  });
}
