import { runProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';

/** The bit of AppleKeyboardUIMode that makes Tab stop at every control. */
const ALL_CONTROLS = 2;

export async function tabSkips(session: Session): Promise<string | undefined> {
  // The key is missing, and nothing is printed, until the setting has been switched on once.
  const { stdout } = await runProgram(session, 'defaults', ['read', '-g', 'AppleKeyboardUIMode']);
  return Number(stdout) & ALL_CONTROLS
    ? undefined
    : 'Tab skips buttons while "Keyboard navigation" is off; switch it on in System Settings → Keyboard';
}
