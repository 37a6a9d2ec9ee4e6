import { SeerError } from '../../base/errors.ts';
import { lastLines, startProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { withCleanup } from '../../base/session.ts';
import { poll } from '../../base/time.ts';
import type { Sample } from '../../desktop/common/backend.ts';
import type { DesktopSession, Window } from '../../desktop/common/desktop.ts';
import { backendOf } from '../../desktop/registry.ts';

/** So that a window left by a killed Seer goes away by itself. */
export const LIFETIME_SECONDS = 600;

const WINDOW_TIMEOUT_MS = 30_000;
const POLL_MS = 100;

interface SampleApp {
  pid: number | undefined;
  /** The end of what it printed, once it has ended. */
  lastWords(): string | null;
}

/** Shows the back end's sample window during the work. */
export async function withSampleWindow<T>(
  session: Session,
  sample: Omit<Sample, 'lifetimeSeconds'>,
  work: (app: SampleApp) => Promise<T>,
): Promise<T> {
  const { command, env, installHint } = backendOf(session).sampleApp({ ...sample, lifetimeSeconds: LIFETIME_SECONDS });
  const there = { ...session, env: { ...session.env, ...env } };
  const { child } = await startProgram(there, command[0]!, command.slice(1), { installHint });
  let log = '';
  const streams = [child.stdout!, child.stderr!];
  for (const stream of streams)
    stream.on('data', (chunk: Buffer) => {
      log = (log + chunk).slice(-4000);
    });
  const lastWords = (): string | null =>
    streams.every(({ readableEnded }) => readableEnded) ? log || 'it printed nothing' : null;
  return withCleanup(
    session,
    () => void child.kill('SIGKILL'),
    () => work({ pid: child.pid, lastWords }),
  );
}

/** Notes the names and titles of all other windows on the way, so that they can be kept out of the report. */
export async function awaitWindow(
  { desktop, signal }: DesktopSession,
  { lastWords }: SampleApp,
  title: string,
  otherNames?: Set<string>,
): Promise<Window> {
  const found = await poll({ timeoutMs: WINDOW_TIMEOUT_MS, intervalMs: POLL_MS, signal }, async () => {
    const { windows } = await desktop.listWindows(signal);
    const others = windows.filter((window) => window.title !== title);
    for (const name of others.flatMap((window) => [window.title, ...window.names])) otherNames?.add(name);
    const printed = lastWords();
    if (printed) throw new SeerError('app_exited', `the test window's program ended: ${lastLines(printed, 2)}`);
    return windows.find((window) => window.title === title);
  });
  if (found) return found;
  throw new SeerError('window_not_found', `the test window was not listed within ${WINDOW_TIMEOUT_MS / 1000} s`);
}

/** Shows the system's file chooser during the work. `answer` waits for what it prints as it closes. */
export function withChooser<T>(
  session: DesktopSession,
  sample: Omit<Sample, 'lifetimeSeconds'>,
  work: (window: Window, answer: () => Promise<string | undefined>) => Promise<T>,
): Promise<T> {
  const patience = { timeoutMs: WINDOW_TIMEOUT_MS, intervalMs: POLL_MS, signal: session.signal };
  return withSampleWindow(session, { ...sample, asksForFile: true }, async (app) =>
    work(await awaitWindow(session, app, sample.title), () => poll(patience, async () => app.lastWords() ?? undefined)),
  );
}
