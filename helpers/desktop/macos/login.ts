import { SeerError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { withDeadline } from '../../base/time.ts';
import { runScript } from './osascript.ts';

export interface Login {
  locked: boolean;
  automationStatus: number | null;
}

const SESSION_PROBE_MS = 10_000;

/** It only adds advice, so a probe that fails or stalls is passed over. */
export function probeSession(session: Session): Promise<Login | null> {
  const late = new SeerError('subprocess_failed', 'the session probe stalled');
  return withDeadline(SESSION_PROBE_MS, late, session.signal, (signal) =>
    runScript<Login>({ ...session, signal }, 'session', {}),
  ).catch((error) => (error instanceof SeerError && !session.signal.aborted ? null : Promise.reject(error)));
}
