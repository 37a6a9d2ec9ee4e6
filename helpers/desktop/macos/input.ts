import { SeerError } from '../../base/errors.ts';
import type { Point } from '../../base/geometry.ts';
import { containsPoint, pathBetween } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import { countOf } from '../../base/words.ts';
import type { Input, MenuMiss, Window } from '../common/desktop.ts';
import { ANSWER_TIMEOUT_SECONDS } from './accessibility.ts';
import { keyEventOf } from './key-codes.ts';
import { runScript } from './osascript.ts';
import { accessibilityRequired, systemEventsRefusal } from './permissions.ts';
import type { Survey } from './windows.ts';
import { MENU_LAYER, takeSurvey, windowsOf } from './windows.ts';

type Answer =
  | { outcome: 'done' | 'untrusted'; already?: boolean; items?: { path: string[]; enabled: boolean }[] }
  | { outcome: 'unfocused'; typed?: number }
  | ({ outcome: 'missed' } & MenuMiss)
  | { outcome: 'refused'; error: number | null; message: string };

const DRAG_MOVES = 12;
/** Long text goes in parts, between which other requests get their turn and an abort takes effect. */
const PART_CHARACTERS = 16;
/** A script that is killed between a press and its release leaves the button down, and one in a menu leaves that open. */
const WIND_DOWN_MS = 10_000;

export function macInput(session: Session): Input {
  const send = async (
    request: { action: string; [field: string]: unknown },
    window: Window | null,
    signal: AbortSignal = session.signal,
    input?: string,
  ): Promise<Answer> => {
    const whole = { ...request, window, pid: window?.pid ?? null, timeoutSeconds: ANSWER_TIMEOUT_SECONDS };
    // Activating holds nothing down, and may be waiting behind a prompt.
    const windDownMs = request.action === 'activate' ? 0 : WIND_DOWN_MS;
    const answer = await runScript<Answer>({ ...session, signal }, 'input', whole, { input, windDownMs });
    if (answer.outcome !== 'done' && answer.outcome !== 'missed') throw explain(answer, window, session);
    return answer;
  };
  return {
    pathSheetKeys: 'mod+shift+g',
    activate: async (window, signal) => !('already' in (await send({ action: 'activate' }, window, signal))),
    holdsKeys: async ({ pid }, signal = session.signal) => {
      const { windows } = await takeSurvey('never', { ...session, signal });
      return Boolean(windows?.some((raw) => raw.kCGWindowOwnerPID === pid && raw.kCGWindowLayer === MENU_LAYER));
    },
    async point(gesture, target, signal = session.signal): Promise<void> {
      if (target) refuseCovered(await takeSurvey('never', { ...session, signal }), gesture.at, target);
      const path = gesture.kind === 'drag' ? pathBetween(gesture.at, gesture.to, DRAG_MOVES) : [];
      await send({ action: 'point', ...gesture, path }, null, signal);
    },
    async type(keys, target, signal): Promise<void> {
      if (typeof keys !== 'string') return void (await send({ action: 'press', ...keyEventOf(keys) }, target, signal));
      const characters = [...keys.replace(/\r\n?/g, '\n')];
      for (let before = 0; before < characters.length; before += PART_CHARACTERS)
        await send(
          { action: 'type', before },
          target,
          signal,
          characters.slice(before, before + PART_CHARACTERS).join(''),
        );
    },
    async resize(window, { width, height }, signal): Promise<void> {
      const size = Buffer.from(Float64Array.of(width, height).buffer).toString('base64');
      await send({ action: 'resize', size }, window, signal);
    },
    async listMenus(window, signal) {
      const answer = await send({ action: 'menus' }, window, signal);
      return (answer.outcome === 'done' && answer.items) || [];
    },
    async chooseMenu(window, path, signal): Promise<MenuMiss | null> {
      const answer = await send({ action: 'menu', path }, window, signal);
      return answer.outcome === 'missed' ? answer : null;
    },
  };
}

function refuseCovered(survey: Survey, at: Point, target: Window): void {
  const { windows, popups } = windowsOf(survey);
  const top = [...popups.filter(({ kind }) => kind === 'popup'), ...windows].find(({ bounds }) =>
    containsPoint(bounds, at),
  );
  if (top?.id !== target.id)
    throw new SeerError('target_covered', `another window covers that point of ${target.process}`);
}

function explain(answer: Answer, window: Window | null, session: Session): SeerError {
  if (answer.outcome === 'unfocused') {
    if (!answer.typed) return new SeerError('focus_failed', `${window?.process} does not have the keyboard focus`);
    return new SeerError(
      'focus_failed',
      `${window?.process} lost the keyboard focus after ${countOf(answer.typed, 'character')}`,
      {
        nextAction: 'The rest was not typed. Look at the window before trying again.',
      },
    );
  }
  if (answer.outcome !== 'refused') return namingBoth(accessibilityRequired(session.env));
  const refusal = systemEventsRefusal(answer.error, session.env);
  if (refusal) return namingBoth(refusal);
  return new SeerError('subprocess_failed', `System Events could not activate ${window?.process}: ${answer.message}`, {
    nextAction: 'Check that the app responds, then try again.',
  });
}

/** Scripts written for Seer 0.9 look for both names. */
function namingBoth({ code, message, nextAction }: SeerError): SeerError {
  return new SeerError(code, `${message}; typing can need both Accessibility and Automation → System Events`, {
    nextAction,
  });
}
