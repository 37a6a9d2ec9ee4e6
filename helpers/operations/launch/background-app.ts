import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { RunResult } from '../../base/contracts/machine.ts';
import { outputPath, runStamp } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { poll } from '../../base/time.ts';
import { isFullSized } from '../../desktop/common/target.ts';
import { withDesktop } from '../../desktop/registry.ts';
import { startLogged } from './logged-program.ts';

const WINDOW_WAIT_MS = 10_000;
const POLL_MS = 50;

/** Starts a program that outlives Seer, and waits for a new window, so that the next command finds it. */
export function startInBackground(session: Session, command: string[]): Promise<RunResult['app']> {
  return withDesktop(session, async ({ desktop, signal }) => {
    const windowIds = async (): Promise<number[]> =>
      (await desktop.listWindows(signal)).windows.filter(isFullSized).map(({ id }) => id);
    const earlier = new Set(await windowIds());
    const log = outputPath(session, 'logs', `app-${runStamp()}.log`);
    mkdirSync(dirname(log), { recursive: true });
    const program = await startLogged(session, command, {
      logPath: log,
      installHint: 'Check the command after "--".',
      owner: session.env.SEER_DESKTOP,
    });
    let opened: number | undefined;
    await poll({ timeoutMs: WINDOW_WAIT_MS, intervalMs: POLL_MS, signal }, async () => {
      const exit = program.exit();
      if (exit && exit.exitCode !== 0) throw await program.exitError();
      opened = (await windowIds()).find((id) => !earlier.has(id));
      return opened ?? program.exit()?.exitCode === 0;
    });
    return { pid: program.pid, log, window_id: opened ?? null };
  });
}
