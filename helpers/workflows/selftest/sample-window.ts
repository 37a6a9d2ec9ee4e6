import { lastLines, startProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { withCleanup } from '../../base/session.ts';
import type { Sample } from '../../desktop/common/backend.ts';
import { backendOf } from '../../desktop/registry.ts';

/** So that a window left by a killed Seer goes away by itself. */
export const LIFETIME_SECONDS = 600;

/** Shows the back end's sample window during the work. `lastWords` is what it printed, once it has ended. */
export async function withSampleWindow<T>(
  session: Session,
  sample: Omit<Sample, 'lifetimeSeconds'>,
  work: (lastWords: () => string | null, pid: number | undefined) => Promise<T>,
): Promise<T> {
  const { command, env, installHint } = backendOf(session).sampleApp({ ...sample, lifetimeSeconds: LIFETIME_SECONDS });
  const there = { ...session, env: { ...session.env, ...env } };
  const { child } = await startProgram(there, command[0]!, command.slice(1), { installHint });
  let log = '';
  child.stderr!.on('data', (chunk: Buffer) => {
    log = (log + chunk).slice(-4000);
  });
  return withCleanup(
    session,
    () => void child.kill('SIGKILL'),
    () => work(() => (child.stderr!.readableEnded ? lastLines(log, 2) || 'it printed nothing' : null), child.pid),
  );
}
