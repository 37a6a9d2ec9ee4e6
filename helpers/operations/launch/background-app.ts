import type { RunResult } from '../../base/contracts/machine.ts';
import { outputPath, runStamp } from '../../base/locations.ts';
import { makeFoldersFor } from '../../base/privacy.ts';
import type { Session } from '../../base/session.ts';
import { poll } from '../../base/time.ts';
import type { Window } from '../../desktop/common/desktop.ts';
import { mayYetGiveWay } from '../../desktop/common/splash.ts';
import { isFullSized } from '../../desktop/common/target.ts';
import { withDesktop } from '../../desktop/registry.ts';
import { fileRecord, newRecordPath } from './exits.ts';
import { startLogged } from './logged-program.ts';
import type { Start } from './surroundings.ts';

/** A command may have no window to show. */
const WINDOW_WAIT_MS = 10_000;
/** A splash screen promises one, and is there because it takes long. */
const SPLASH_WAIT_MS = 60_000;
const POLL_MS = 50;

/** Starts a program that outlives Seer, and waits for a new window, so that the next command finds it. */
export function startInBackground(session: Session, start: Start): Promise<RunResult['app']> {
  const desktopFolder = session.env.SEER_DESKTOP!;
  return withDesktop(session, async (there) => {
    const { desktop, signal } = there;
    const windows = async (): Promise<Window[]> => (await desktop.listWindows(signal)).windows.filter(isFullSized);
    const earlier = new Set((await windows()).map(({ id }) => id));
    const log = outputPath(session, 'logs', `app-${runStamp()}.log`);
    makeFoldersFor(log);
    const recordPath = newRecordPath(desktopFolder);
    const program = await startLogged(session, start, {
      logPath: log,
      installHint: 'Check the command after "--".',
      owner: desktopFolder,
      recordPath,
    });
    fileRecord(desktopFolder, recordPath, program.pid, program.cwd);
    const startMs = performance.now();
    let opened: Window | undefined;
    let firstSeenMs: number | undefined;
    await poll({ timeoutMs: SPLASH_WAIT_MS, intervalMs: POLL_MS, signal }, async () => {
      const exit = program.exit();
      if (exit && exit.exitCode !== 0) throw await program.exitError();
      const fresh = (await windows()).filter(({ id }) => !earlier.has(id));
      if (fresh.length > 0) firstSeenMs ??= performance.now();
      const real = fresh.filter(({ kind }) => kind !== 'splash');
      opened = real.find(({ bare }) => !bare) ?? real[0];
      if (opened && (await mayYetGiveWay(there, opened, performance.now() - firstSeenMs!))) return false;
      const hasLeft = exit !== undefined && fresh.length === 0;
      return opened ?? (hasLeft || (firstSeenMs === undefined && performance.now() - startMs > WINDOW_WAIT_MS));
    });
    // A wrapper that waits for the app ends as the app does.
    if (opened?.pid && !program.exit()) fileRecord(desktopFolder, recordPath, opened.pid, program.cwd);
    return { pid: program.pid, log, window_id: opened?.id ?? null };
  });
}
