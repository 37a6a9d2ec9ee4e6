import { SeerError } from '../../base/errors.ts';
import { pathBetween } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import { countOf, quoted } from '../../base/words.ts';
import type { Input, MenuMiss, Window } from '../common/desktop.ts';
import { ANSWER_TIMEOUT_SECONDS } from './accessibility.ts';
import { refuseCovered } from './covers.ts';
import { type KeyEvent, keyForChord, keyForText, readLayout } from './key-codes.ts';
import type { Natures } from './natures.ts';
import { runScript } from './osascript.ts';
import { accessibilityRequired, systemEventsRefusal } from './permissions.ts';
import { MENU_LAYER, takeSurvey } from './windows.ts';

type Answer =
  | {
      outcome: 'done' | 'untrusted';
      already?: boolean;
      releasedAt?: number;
      items?: { path: string[]; enabled: boolean }[];
    }
  | { outcome: 'unfocused' | 'locked'; typed?: number }
  | { outcome: 'shut'; title: string }
  | ({ outcome: 'missed' } & MenuMiss)
  | { outcome: 'refused'; error: number | null; message: string };

const DRAG_MOVES = 12;
/** Long text goes in parts, between which other requests get their turn and an abort takes effect. */
const PART_CHARACTERS = 16;
/** A script that is killed between a press and its release leaves the button down, and one in a menu leaves that open. */
const WIND_DOWN_MS = 10_000;

export function macInput(session: Session, natures: Natures): Input {
  const send = async (
    request: { action: string; [field: string]: unknown },
    window: Window | null,
    signal: AbortSignal = session.signal,
    input?: KeyEvent[],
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
      await refuseCovered(gesture, target, natures, { ...session, signal });
      const path = gesture.kind === 'drag' ? pathBetween(gesture.at, gesture.to, DRAG_MOVES) : [];
      const answer = await send({ action: 'point', ...gesture, path }, null, signal);
      if ('onPress' in gesture && answer.outcome === 'done' && answer.releasedAt)
        gesture.onPress?.(performance.now() - (Date.now() - answer.releasedAt));
    },
    async type(keys, target, signal = session.signal): Promise<void> {
      const layout = await readLayout({ ...session, signal });
      const events =
        typeof keys === 'string'
          ? [...keys.replace(/\r\n?/g, '\n')].map((character) => keyForText(character, layout))
          : [keyForChord(keys, layout)];
      for (let before = 0; before < events.length; before += PART_CHARACTERS)
        await send({ action: 'type', before }, target, signal, events.slice(before, before + PART_CHARACTERS));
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

function explain(answer: Answer, window: Window | null, session: Session): SeerError {
  if (answer.outcome === 'locked') {
    const progress = answer.typed ? `; typing stopped after ${countOf(answer.typed, 'character')}` : '';
    return new SeerError('focus_failed', `the screen is locked, or shows another user's session${progress}`, {
      nextAction: 'Unlock the Mac. "caffeinate -d" keeps its display awake.',
    });
  }
  if (answer.outcome === 'shut')
    return new SeerError('accessibility_failed', `the menu ${quoted(answer.title)} did not open`, {
      nextAction: 'Check that the app responds, or use the item\'s shortcut in a "key" step.',
    });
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
