import { messageOf } from '../../base/errors.ts';
import { findProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import type { Diagnosis, Problem } from '../common/desktop.ts';
import { type Login, probeSession } from './login.ts';
import { SYSTEM_PATH_HINT } from './osascript.ts';
import { howToGrant, howToGrantAutomation, noSession } from './permissions.ts';
import { supportedLanguages } from './vision.ts';
import { hasSession, type Survey, takeSurvey, windowsOf } from './windows.ts';

const AUTOMATION_DENIED = -1743;
const WINDOW_COMMANDS = 'every window command';

export async function diagnose(session: Session): Promise<Diagnosis> {
  const [hasOsascript, hasScreencapture] = ['osascript', 'screencapture'].map((name) =>
    Boolean(findProgram(session, name)),
  );
  const problems: Problem[] = [];
  const report = (kind: Problem['kind'], name: string, required: boolean, affects: string, fix: string): null => {
    session.signal.throwIfAborted();
    problems.push({ kind, name, required, affects, fix });
    return null;
  };
  const broken = (name: string, required: boolean, affects: string) => (error: unknown) =>
    report('service', name, required, affects, `Run "seer selftest" and report its table (${messageOf(error)}).`);

  if (!hasOsascript) report('program', 'osascript', true, WINDOW_COMMANDS, SYSTEM_PATH_HINT);
  if (!hasScreencapture) report('program', 'screencapture', true, 'captures and recordings', SYSTEM_PATH_HINT);
  const [survey, languages, login]: [Survey | null, string[] | null, Login | null] = hasOsascript
    ? await Promise.all([
        takeSurvey('always', session).catch(broken('JavaScript for Automation', true, WINDOW_COMMANDS)),
        supportedLanguages(session).catch(broken('Vision', false, 'reading text with --source ocr')),
        probeSession(session),
      ])
    : [null, null, null];

  // Without one, the permissions read as missing whether or not they are.
  const lacksSession = survey ? !hasSession(survey, session) : Boolean(hasOsascript && session.env.CODEX_SANDBOX);
  if (lacksSession) report('service', 'graphical session', true, WINDOW_COMMANDS, noSession(session.env).nextAction);
  if (login?.locked) report('service', 'unlocked screen', true, 'captures, reading and typing', 'Unlock the Mac.');
  if (survey && !survey.screenRecording && !lacksSession) {
    report(
      'permission',
      'Screen Recording',
      true,
      'captures, OCR and recordings',
      howToGrant('Screen Recording', session.env),
    );
  }
  if (survey?.titlesFailure || survey?.accessibility === null) {
    broken(
      'Accessibility functions',
      false,
      'typing, clicking and quick reading of elements',
    )(survey.titlesFailure ?? 'AXIsProcessTrusted cannot be called');
  }
  if (survey?.accessibility === false && !lacksSession) {
    report(
      'permission',
      'Accessibility',
      true,
      'reading elements and typing',
      howToGrant('Accessibility', session.env),
    );
  }
  if (login?.automationStatus === AUTOMATION_DENIED) {
    report(
      'permission',
      'Automation → System Events',
      false,
      'reading or raising an app when the Accessibility functions fail to',
      howToGrantAutomation(session.env),
    );
  }
  return {
    frontmostProcess: survey?.front?.name ?? null,
    canQueryWindows: Boolean(hasOsascript),
    windowReadable: survey?.titles?.some((title) => title !== null) ?? isListedOnly(survey),
    canCapture: Boolean(hasScreencapture && survey?.screenRecording),
    canReadElements: survey?.accessibility ?? false,
    canReadText: languages !== null,
    problems,
  };
}

/** Where the Accessibility functions are broken, a window that the window server lists is all that can be asked for. */
function isListedOnly(survey: Survey | null): boolean {
  return survey !== null && survey.accessibility !== false && windowsOf(survey).windows.length > 0;
}
