import { SeerError, usageError } from '../../base/errors.ts';
import type { Point } from '../../base/geometry.ts';
import { boxOf, containsPoint, formatSize, pathBetween } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import { poll, sleep } from '../../base/time.ts';
import type { Gesture, Window } from '../common/desktop.ts';
import { EVENT, needExtension, readKeyboardState, sendTogether, setLocks, withBorrowed } from './borrowed-input.ts';
import type { Connection } from './connection.ts';
import { isJavaWindow } from './java.ts';
import { noteInputTo, windowChain } from './keyboard-focus.ts';

const BUTTON = { left: 1, right: 3, up: 4, down: 5, wheelLeft: 6, wheelRight: 7 } as const;
/** A tooltip under the pointer leaves within this. */
const UNCOVER_MS = 400;
/** A desktop may act on a pointer in the very corner. */
const CORNER_INSET_PX = 4;
const BRING_ON_SCREEN = 'If the window reaches past the screen, make it smaller first, as with "resize 1000x800".';
const SHIFT_MASK = 1;
const DRAG_MOVES = 12;
const MOVE_PAUSE_MS = 16;

export async function performGesture(
  session: Session,
  x: Connection,
  gesture: Gesture,
  target: Window | null,
): Promise<void> {
  const { signal } = session;
  const [xtest, screen] = await Promise.all([needExtension(x, 'xtest'), x.screenSize()]);
  const { at } = gesture;
  // The server would move the pointer to the nearest edge and click on whatever is there.
  for (const point of gesture.kind === 'drag' ? [at, gesture.to] : [at])
    if (!containsPoint(boxOf(screen), point))
      throw usageError(`${point.x},${point.y} is outside the screen, which is ${formatSize(screen)}`, BRING_ON_SCREEN);
  const move = (to: Point): void => xtest.FakeInput!(EVENT.motion, 0, 0, x.root, Math.floor(to.x), Math.floor(to.y));
  const send = (event: number, button: number): void => xtest.FakeInput!(event, button, 0, 0, 0, 0);
  const press = (button: number, times: number = 1): void =>
    sendTogether(x, () => {
      for (let turn = 0; turn < times; turn++)
        for (const event of [EVENT.buttonPress, EVENT.buttonRelease]) send(event, button);
      if ('onPress' in gesture) gesture.onPress?.(performance.now());
    });

  if (target) {
    await refuseCovered(x, at, target, signal);
    await noteInputTo(x, target);
    // A menu takes the pointer's first move for the one that it opened under, and selects nothing.
    move({ x: at.x + (at.x > target.bounds.x + 1 ? -1 : 1), y: at.y });
    await x.sync();
    await sleep(MOVE_PAUSE_MS, signal);
  }
  move(at);
  if (target) {
    await x.sync();
    await sleep(MOVE_PAUSE_MS, signal);
    await refuseCovered(x, at, target, signal);
  }
  if (gesture.kind === 'wheel') {
    const { x: across, y: down } = gesture.notches;
    press(down > 0 ? BUTTON.down : BUTTON.up, Math.abs(down));
    // Java takes the sideways wheel for two more buttons, which press what they are over.
    if (across !== 0 && target && (await isJavaWindow(x, target.id)))
      await withShift(session, x, () => press(across > 0 ? BUTTON.down : BUTTON.up, Math.abs(across)));
    else press(across > 0 ? BUTTON.wheelRight : BUTTON.wheelLeft, Math.abs(across));
  } else if (gesture.kind === 'drag') {
    await withBorrowed(session, x, { button: BUTTON.left }, async () => {
      send(EVENT.buttonPress, BUTTON.left);
      for (const point of [...pathBetween(at, gesture.to, DRAG_MOVES), gesture.to]) {
        await sleep(2 * MOVE_PAUSE_MS, signal);
        move(point);
        await x.sync();
      }
      await sleep(6 * MOVE_PAUSE_MS, signal);
    });
  } else if (gesture.kind !== 'hover') press(gesture.kind === 'right_click' ? BUTTON.right : BUTTON.left);
  if (gesture.kind === 'double_click') {
    await x.sync();
    await sleep(4 * MOVE_PAUSE_MS, signal);
    press(BUTTON.left);
  }
  if ('leaves' in gesture && gesture.leaves)
    move({ x: screen.width - CORNER_INSET_PX, y: screen.height - CORNER_INSET_PX });
  await x.sync();
}

/** It is locked rather than held, so that the app gets no key. */
async function withShift(session: Session, x: Connection, work: () => void): Promise<void> {
  const state = await readKeyboardState(x);
  await withBorrowed(session, x, { keyboard: { ...state, keycodes: [] } }, async () => {
    await setLocks(x, state.lockedMods | SHIFT_MASK, state.lockedGroup);
    work();
  });
}

async function refuseCovered(x: Connection, at: Point, { id, process }: Window, signal: AbortSignal): Promise<void> {
  const line = await windowChain(x, id);
  const isOnTop = async (): Promise<boolean> =>
    line.includes(
      (await x.request<{ child: number }>('TranslateCoordinates', x.root, x.root, Math.floor(at.x), Math.floor(at.y)))
        .child,
    );
  if (!(await poll({ timeoutMs: UNCOVER_MS, intervalMs: 20, signal }, isOnTop)))
    throw new SeerError('target_covered', `another window covers that point of ${process}`);
}
