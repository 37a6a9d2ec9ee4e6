import { SeerError } from '../../base/errors.ts';
import { findProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import type { Sandbox } from '../../desktop/common/sandbox.ts';
import { backendOf, platformOf } from '../../desktop/registry.ts';

/** The system's sandbox, if its program is installed. Whether that may run shows only when it does. */
export function sandboxOf(session: Session): Sandbox {
  const { sandbox } = backendOf(session);
  if (!sandbox)
    throw new SeerError('sandbox_unavailable', `Seer has no sandbox on ${platformOf(session)}`, {
      nextAction: 'Use Linux or macOS.',
    });
  if (findProgram(session, sandbox.program)) return sandbox;
  throw new SeerError(
    'sandbox_unavailable',
    `the sandbox needs ${sandbox.program}, which is not installed or not on PATH`,
    {
      nextAction: sandbox.installHint,
    },
  );
}

/** The error for a sandbox that printed `output` and ended, before it could start the app. */
export async function sandboxRefusal(session: Session, output: string): Promise<SeerError> {
  const [problem] = await sandboxOf(session).problems(session);
  return new SeerError('sandbox_unavailable', `the sandbox did not start, so neither did the app: ${output}`, {
    nextAction: problem?.fix ?? 'Sandboxes work on this machine, so check the paths that this one was given.',
  });
}
