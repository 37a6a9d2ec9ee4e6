import { hasCode, SeerError } from '../../base/errors.ts';
import { groupBy } from '../../base/lists.ts';
import type { Exit } from '../../base/program.ts';
import { poll, withDeadline } from '../../base/time.ts';
import { countOf } from '../../base/words.ts';
import type { DesktopSession, Window } from '../../desktop/common/desktop.ts';
import { backendOf } from '../../desktop/registry.ts';
import { describeExit, exitOf } from '../launch/exits.ts';
import type { AppSession } from './watched.ts';

/** A person would have given up on the app by now. */
const PATIENCE_MS = 10_000;
/** An app that quits closes its windows first, and one that crashes may first write a core file. */
const EXIT_NOTICE_MS = 600;

/** Resolves once every process behind these windows has handled its events, or throws `app_unresponsive`. */
export async function awaitApp(session: DesktopSession, windows: Window[]): Promise<void> {
  await askEach(session, windows, async (window, limit) => session.desktop.awaitAnswer?.(window, limit));
}

/** The same for apps that take no such question, at a higher cost. False if one of them cannot be told from a frozen one. */
export async function proveAlive(session: DesktopSession, windows: Window[]): Promise<boolean> {
  const answers = await askEach(session, windows, async (window, limit) => session.desktop.proveAlive?.(window, limit));
  return !answers.includes(false);
}

async function askEach<T>(
  { signal }: DesktopSession,
  windows: Window[],
  ask: (window: Window, limit: AbortSignal) => Promise<T>,
): Promise<T[]> {
  const answers: T[] = [];
  for (const [window] of groupBy(windows, ({ pid }) => pid))
    answers.push(
      await withDeadline(PATIENCE_MS, unresponsive(window!, PATIENCE_MS), signal, (limit) => ask(window!, limit)),
    );
  return answers;
}

export function unresponsive({ process }: Window, ms: number): SeerError {
  return new SeerError(
    'app_unresponsive',
    `${process} is frozen: it did not answer for ${countOf(Math.round(ms / 1000), 'second')}`,
  );
}

/** How the process behind a window ended. `exit` is known only for one that Seer started. */
export class AppGone extends SeerError {
  readonly hasFailed: boolean;

  constructor({ process }: Window, exit: Exit | undefined) {
    const how = exit
      ? describeExit(exit)
      : 'has gone: its process ended, and Seer cannot tell whether it quit or crashed';
    super('app_exited', `${process} ${how}`, { nextAction: "Read the app's log, and start it again." });
    this.hasFailed = exit !== undefined && exit.exitCode !== 0;
  }
}

/** For an app that has no window left: throws `app_exited` if it ends within this time, unless it opens another first. */
export async function refuseGone(session: AppSession, timeoutMs: number = EXIT_NOTICE_MS): Promise<void> {
  const { launched, window } = session.watched;
  if (!window?.pid) return launched?.assertRunning();
  const hasEnded = async (): Promise<boolean> => {
    const table = await backendOf(session).processes.list(session);
    return !table.some(({ pid, state }) => pid === window.pid && !state.startsWith('Z'));
  };
  const polling = { timeoutMs, intervalMs: 25, signal: session.signal };
  // Another process of a started app may be about to open a window.
  if (launched) return poll(polling, launched.assertRunning);
  const isOver = async (): Promise<'ended' | 'back' | false> =>
    (await hasEnded())
      ? 'ended'
      : (await session.desktop.listWindows(session.signal)).windows.some(({ pid }) => pid === window.pid) && 'back';
  // An agent's sandbox may forbid listing processes.
  const end = await poll(polling, isOver).catch((error) =>
    hasCode(error, 'subprocess_failed') ? false : Promise.reject(error),
  );
  if (end === 'ended') throw new AppGone(window, await exitOf(session, window.pid));
}
