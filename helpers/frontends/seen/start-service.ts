import { closeSync, openSync, readFileSync } from 'node:fs';
import { SeerError } from '../../base/errors.ts';
import { packagePath } from '../../base/install.ts';
import { lastLines, startProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { poll } from '../../base/time.ts';
import { withLock } from './service/lock.ts';
import { saveFolder } from './service/places.ts';
import { hasListener } from './service/socket.ts';

const START_TIMEOUT_MS = 30_000;
const POLL_MS = 10;

/** Starts a service that outlives this process. Of many clients at once, one starts it and the rest wait. */
export function startService(session: Session, socket: string): Promise<void> {
  const { env, signal } = session;
  return withLock(session, `${socket}.start`, async () => {
    if (await hasListener(socket)) return;
    const logPath = socket.replace(/\.sock$/, '.log');
    const log = openSync(logPath, 'w', 0o600);
    // An installed package has no link named "seen" to start.
    const runtime = process.versions.deno ? ['run', '-A'] : [];
    const args = [...runtime, packagePath('dist', 'lib', 'boot.cjs'), 'seen', 'serve', '--follow-display'];
    const own = { SEEN_SOCKET: socket, SEEN_SAVE_DIR: saveFolder(env), SEER_OUT_DIR: '', SEER_TMP_DIR: '' };
    // It belongs to no project, and must not hold this folder's disk.
    const { child } = await startProgram({ ...session, cwd: '/', env: { ...env, ...own } }, process.execPath, args, {
      stdio: ['ignore', log, log],
      detached: true,
    }).finally(() => closeSync(log));
    child.unref();
    const hasEnded = (): boolean => child.exitCode !== null || child.signalCode !== null;
    await poll({ timeoutMs: START_TIMEOUT_MS, intervalMs: POLL_MS, signal }, () => hasEnded() || hasListener(socket));
    if (await hasListener(socket)) return;
    child.kill('SIGKILL');
    const printed = readFileSync(logPath, 'utf8');
    const [, cause = lastLines(printed) || 'it gave no reason', nextAction] =
      /^error: (.*)\nhint: (.*)/m.exec(printed) ?? [];
    throw new SeerError('service_unreachable', `cannot start the service: ${cause}`, { nextAction });
  });
}
