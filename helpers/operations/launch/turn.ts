import { AsyncLocalStorage } from 'node:async_hooks';
import { withCleanup } from '../../base/session.ts';
import { poll } from '../../base/time.ts';
import type { DesktopSession } from '../../desktop/common/desktop.ts';
import { backendOf } from '../../desktop/registry.ts';

/** Short beside a step, and long beside the one question that each try costs. */
const RETRY_MS = 25;

/** The desktops whose turn the calling work has. Calls that run side by side in one process each have their own list. */
const turns: AsyncLocalStorage<{ desktop: string; isOver: boolean }[]> = new AsyncLocalStorage();

/** Runs the work once no other command is driving this desktop, and keeps the others waiting until it ends. */
export async function withTurn<T>(session: DesktopSession, work: () => Promise<T>): Promise<T> {
  const backend = backendOf(session);
  const turn = { desktop: backend.desktopVariables.map((name) => session.env[name]).join('\0'), isOver: false };
  const held = turns.getStore() ?? [];
  if (held.some(({ desktop, isOver }) => desktop === turn.desktop && !isOver)) return work();
  const lock = await backend.openInputLock(session);
  const release = (): Promise<void> => {
    turn.isOver = true;
    return lock.close();
  };
  return withCleanup(session, release, async () => {
    if (!(await lock.tryTake())) {
      session.progress('waiting for another Seer command to finish with this desktop');
      await poll({ intervalMs: RETRY_MS, signal: session.signal }, lock.tryTake);
      session.progress('');
    }
    return turns.run([...held, turn], work);
  });
}
