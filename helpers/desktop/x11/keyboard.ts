import { SeerError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { abortable, poll } from '../../base/time.ts';
import { countOf } from '../../base/words.ts';
import type { Chord } from '../../core/steps/chord.ts';
import type { Window } from '../common/desktop.ts';
import { isPopup } from '../common/desktop.ts';
import {
  bindKey,
  EVENT,
  type KeyboardState,
  needExtension,
  readKeyboardState,
  sendTogether,
  setLocks,
  withBorrowed,
} from './borrowed-input.ts';
import type { Connection } from './connection.ts';
import { appHasFocus, awaitKeysRead, beganGrab, isKeyboardGrabbed, noteInputTo } from './keyboard-focus.ts';
import { type Plan, planChord, planStrokes, type Stroke } from './keyboard-plan.ts';
import { locate } from './windows.ts';

/** For a click to move the focus, or a person to let go of the keys that started the command. */
const READY_WAIT_MS = 1500;

/** Types through XTEST, and leaves the layout, Caps Lock and the keyboard mapping as it found them. */
export async function typeText(
  session: Session,
  x: Connection,
  text: string | Chord,
  target: Window | null,
): Promise<void> {
  const { signal } = session;
  const { plan, state } = await abortable(prepare(x, text, target, signal), signal);
  const keycodes = [...new Set(plan.batches.flatMap(({ borrowed }) => [...borrowed.values()]))];
  await withBorrowed(session, x, { keyboard: { ...state, keycodes } }, async () => {
    await setLocks(x, 0, 0);
    await abortable(send(x, plan, target, signal), signal);
  });
}

async function prepare(
  x: Connection,
  text: string | Chord,
  target: Window | null,
  signal?: AbortSignal,
): Promise<{ plan: Plan; state: KeyboardState }> {
  const obstacle = async (): Promise<string | null> => {
    if (target && !(await reachesApp(x, target))) return `${target.process} does not have the keyboard focus`;
    const isForMenu = target && (isPopup(target) || (typeof text !== 'string' && beganGrab(x, target)));
    if (!isForMenu && (await isKeyboardGrabbed(x))) return 'an open menu or a screen lock holds the keyboard';
    return (await readKeyboardState(x)).baseMods === 0 ? null : 'a modifier key is being held down';
  };
  await poll({ timeoutMs: READY_WAIT_MS, intervalMs: 5, signal }, async () => (await obstacle()) === null);
  const problem = await obstacle();
  if (problem) throw new SeerError('focus_failed', problem);
  if (target) await noteInputTo(x, target);
  // Keys sent to a frozen app would still arrive, long after the command has reported a timeout.
  await awaitKeysRead(x, signal);
  const { min_keycode: first, max_keycode: last } = x.setup;
  const keymap = await x.request<number[][]>('GetKeyboardMapping', first, last - first + 1);
  return {
    plan: typeof text === 'string' ? planStrokes(text, keymap, first) : planChord(text, keymap, first),
    state: await readKeyboardState(x),
  };
}

async function send(x: Connection, plan: Plan, target: Window | null, signal?: AbortSignal): Promise<void> {
  const xtest = await needExtension(x, 'xtest');
  const press = ({ keycode, shifted, held = [] }: Stroke): void => {
    const keycodes = [...new Set([...held, ...(shifted ? [plan.shiftKeycode] : []), keycode])];
    for (const down of keycodes) xtest.FakeInput!(EVENT.keyPress, down, 0, 0, 0, 0);
    for (const up of keycodes.reverse()) xtest.FakeInput!(EVENT.keyRelease, up, 0, 0, 0, 0);
  };
  let typed = 0;
  for (const { borrowed, strokes } of plan.batches) {
    signal?.throwIfAborted();
    for (const [keysym, keycode] of borrowed) bindKey(x, keycode, keysym);
    for (const stroke of strokes) {
      if (!(target ? await reachesApp(x, target) : await x.sync().then(() => true))) {
        throw new SeerError(
          'focus_failed',
          `${target?.process} lost the keyboard focus after ${countOf(typed, 'character')}`,
          {
            nextAction: 'The rest was not typed. Look at the window before trying again.',
          },
        );
      }
      signal?.throwIfAborted();
      sendTogether(x, () => press(stroke));
      typed++;
      // Return may close the window, and the keys after it must not count as delivered.
      if (stroke.isReturn) await awaitKeysRead(x, signal);
    }
    // An app looks a key up when it reads the event, so the mapping has to outlast its backlog.
    await awaitKeysRead(x, signal);
  }
}

/** An open menu gets the keys wherever the focus is. */
async function reachesApp(x: Connection, target: Window): Promise<boolean> {
  return (isPopup(target) && (await locate(x, target.id)) !== null) || appHasFocus(x, target);
}
