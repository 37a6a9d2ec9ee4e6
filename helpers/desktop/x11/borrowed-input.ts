import { hasCode, SeerError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { withCleanup } from '../../base/session.ts';
import { withDeadline } from '../../base/time.ts';
import type { Connection, Requests } from './connection.ts';
import type { ExtensionName } from './extensions.ts';

export const EVENT = { keyPress: 2, keyRelease: 3, buttonPress: 4, buttonRelease: 5, motion: 6 } as const;
export const CORE_KEYBOARD = 0x100;

const NOTE = '_SEER_BORROWED';
const CARDINAL_ATOM = 6;
const REPLACE = 0;
const ALL_MODIFIERS = 0xff;
const RESTORE_WAIT_MS = 2000;

/** What typing or dragging changes for a while. */
export interface Borrowed {
  /** A button is held. */
  button?: number;
  /** Caps Lock and the layout as they were, and the spare keycodes that are given a meaning. */
  keyboard?: { lockedMods: number; lockedGroup: number; keycodes: number[] };
}

/** Runs the work and gives back what it borrowed. A note on the display lets the next command do so, if this one is killed. */
export async function withBorrowed(
  session: Session,
  x: Connection,
  borrowed: Borrowed,
  work: () => Promise<void>,
): Promise<void> {
  const { button = 0, keyboard } = borrowed;
  const numbers = [button, ...(keyboard ? [keyboard.lockedMods, keyboard.lockedGroup, ...keyboard.keycodes] : [])];
  x.core.ChangeProperty!(REPLACE, x.root, await x.atom(NOTE), CARDINAL_ATOM, 32, numbers);
  const silent = new SeerError('subprocess_failed', 'the X server does not answer');
  const restore = (): Promise<void> =>
    withDeadline(RESTORE_WAIT_MS, silent, undefined, () => giveBack(x, borrowed)).catch((error) => {
      // A server that has stopped or gone is for the work to report.
      if (!hasCode(error, 'subprocess_failed')) throw error;
    });
  await withCleanup(session, restore, work);
}

/** Undoes what a killed command left. A release through XTEST does nothing to a key that a person holds. */
export async function recoverInput(x: Connection): Promise<void> {
  const [button, lockedMods, lockedGroup = 0, ...keycodes] = await x.numbers(x.root, NOTE);
  if (button === undefined) return;
  const [xtest, keysDown] = await Promise.all([needExtension(x, 'xtest'), x.request<Buffer>('QueryKeymap')]);
  for (let keycode = x.setup.min_keycode; keycode < 8 * keysDown.length; keycode++)
    if (keysDown[keycode >> 3]! & (1 << (keycode & 7))) xtest.FakeInput!(EVENT.keyRelease, keycode, 0, 0, 0, 0);
  await giveBack(x, { button, keyboard: lockedMods === undefined ? undefined : { lockedMods, lockedGroup, keycodes } });
}

export interface KeyboardState {
  baseMods: number;
  lockedMods: number;
  lockedGroup: number;
}

export async function readKeyboardState(x: Connection): Promise<KeyboardState> {
  return x.ask(await needExtension(x, 'xkb'), 'GetState', CORE_KEYBOARD);
}

export async function setLocks(x: Connection, mods: number, group: number): Promise<void> {
  (await needExtension(x, 'xkb')).LatchLockState!(CORE_KEYBOARD, ALL_MODIFIERS, mods, true, group, 0, 0, false, 0);
}

/** On both levels, or the server would make a capital letter the shifted form of its lower case. */
export function bindKey(x: Connection, keycode: number, keysym: number): void {
  x.core.ChangeKeyboardMapping!(keycode, 2, [keysym, keysym]);
}

async function giveBack(x: Connection, { button, keyboard }: Borrowed): Promise<void> {
  if (button) (await needExtension(x, 'xtest')).FakeInput!(EVENT.buttonRelease, button, 0, 0, 0, 0);
  for (const keycode of keyboard?.keycodes ?? []) bindKey(x, keycode, 0);
  if (keyboard) await setLocks(x, keyboard.lockedMods, keyboard.lockedGroup);
  x.core.DeleteProperty!(x.root, await x.atom(NOTE));
  await x.sync();
}

/** Sends presses with their releases in one write, so that a kill cannot come between them. */
export function sendTogether(x: Connection, send: () => void): void {
  const { stream } = x.setup.client;
  stream.cork();
  send();
  stream.uncork();
}

export async function needExtension(x: Connection, name: ExtensionName): Promise<Requests> {
  const extension = await x.extension(name);
  if (extension) return extension;
  throw new SeerError('platform_unsupported', `typing needs the X server's ${name.toUpperCase()} extension`, {
    nextAction: 'Enable it, or use a private desktop from "seer run".',
  });
}
