import { readdirSync } from 'node:fs';
import { systemCode } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { poll } from '../../base/time.ts';
import type { Window } from '../common/desktop.ts';
import { readProcessFile } from '../processes/facts.ts';
import { type Connection, connect, unlessRefused } from './connection.ts';
import { readTitle } from './identity.ts';
import { ping } from './ping.ts';
import { listWindows } from './windows.ts';

const POLL_MS = 5;
/** The real pointer can undo a nudge before the app gets to it. */
const REPEAT_MS = 1000;
/** An app that has woken and not answered by now may be one that never does. */
const ANSWER_MS = 250;

const REQUEST = { changeWindowAttributes: 2, getKeyboardMapping: 101 } as const;
const MAPPING_KEYBOARD = 1;
const NOTIFY_UNGRAB = 2;
const RECORDED_FROM_CLIENT = 1;

/** Tk and FLTK always answer, as Java does, so their silence means that the event loop has stopped. */
const ALWAYS_ANSWERS: RegExp = /\/lib((tcl\d+)?tk\d|fltk)/;

/** An event that changes nothing, and the requests with which a running event loop follows it, as RECORD names them. */
interface Nudge {
  send(): Promise<unknown>;
  answer: object;
}

/**
 * Nudges an app that takes no pings, and watches for its answer through the RECORD extension. Making it repaint
 * would leave a hole in a frozen window, and Swing repaints from a buffer while its event thread is stuck.
 */
export async function proveAlive({ env, signal }: Session, x: Connection, { id, pid, kind }: Window): Promise<boolean> {
  if (await ping(x, id, signal)) return true;
  const libraries = readProcessFile(pid ?? 0, 'maps');
  // A splash screen is often drawn before there is an event loop.
  if (pid === null || libraries === '' || kind === 'splash') return false;
  const isJava = Boolean(await unlessRefused(frontJavaContent(x, pid)));
  const nudge = isJava ? cursorNudge(x, pid) : await keymapNudge(x, id);
  const recorder = await connect(env, signal);
  try {
    const hasAnswered = await record(recorder, id, nudge.answer, signal);
    if (!hasAnswered) return false;
    const [sleeps, startMs] = [countSleeps(pid), performance.now()];
    const mayIgnoreIt = (): boolean =>
      !isJava &&
      !ALWAYS_ANSWERS.test(libraries) &&
      performance.now() - startMs > ANSWER_MS &&
      (sleeps === 0 || countSleeps(pid) !== sleeps);
    const isOver = async (): Promise<boolean> =>
      !(await unlessRefused(x.children(id))) || hasAnswered() || mayIgnoreIt();
    do await unlessRefused(nudge.send());
    while (!(await poll({ timeoutMs: REPEAT_MS, intervalMs: POLL_MS, signal }, isOver)));
    return hasAnswered();
  } finally {
    recorder.close();
  }
}

/** Told that the keymap has changed, an Xlib app fetches it again. */
async function keymapNudge(x: Connection, window: number): Promise<Nudge> {
  const xkb = await x.request<{ majorOpcode: number }>('QueryExtension', 'XKEYBOARD');
  const event = { name: 'MappingNotify', request: MAPPING_KEYBOARD, firstKeyCode: x.setup.min_keycode, count: 1 };
  return {
    send: () => x.request('SendEvent', window, 0, 0, event),
    answer: {
      coreRequests: only(REQUEST.getKeyboardMapping),
      extRequests: xkb.majorOpcode ? { major: only(xkb.majorOpcode), minor: { first: 0, last: 255 } } : undefined,
    },
  };
}

/**
 * Java reads X events on a thread that outlives a freeze. Told that a grab has ended, it gives the app no mouse
 * event, but has the app's own event thread set the cursor again.
 */
function cursorNudge(x: Connection, pid: number): Nudge {
  const send = async (): Promise<void> => {
    const wid = await frontJavaContent(x, pid);
    const { rootX, rootY } = await x.request<{ rootX: number; rootY: number }>('QueryPointer', x.root);
    const event = { name: 'EnterNotify', mode: NOTIFY_UNGRAB, wid, root: x.root, rootx: rootX, rooty: rootY };
    if (wid) await x.request('SendEvent', wid, 0, 0, event);
  };
  return { send, answer: { coreRequests: only(REQUEST.changeWindowAttributes) } };
}

/** The inside of a Java app's front window. One that a modal dialog blocks would take a nudge for a move of the mouse. */
async function frontJavaContent(x: Connection, pid: number): Promise<number | null> {
  for (const { id } of (await listWindows(x)).windows.filter((window) => window.pid === pid))
    for (const child of await x.children(id)) if ((await readTitle(x, child)) === 'Content window') return child;
  return null;
}

/** Tells whether the window's owner has since made one of these requests. It takes the connection over. Null if the server will not record. */
async function record(
  recorder: Connection,
  window: number,
  requests: object,
  signal: AbortSignal,
): Promise<(() => boolean) | null> {
  const extension = await recorder.extension('record');
  if (!extension) return null;
  const context = recorder.allocateId();
  const heard = new Set<number>();
  let refused = false;
  extension.CreateContext!(context, 0, [window], [requests]);
  extension.EnableContext!(
    context,
    ({ category }: { category: number }) => heard.add(category),
    () => (refused = true),
  );
  await poll({ intervalMs: 1, signal }, () => heard.size > 0 || refused);
  return refused ? null : () => heard.has(RECORDED_FROM_CLIENT);
}

/** How often the process's threads have gone to sleep. Reading an event adds to it. 0 where the system does not say. */
function countSleeps(pid: number): number {
  try {
    return readdirSync(`/proc/${pid}/task`)
      .map((thread) => /^voluntary_ctxt_switches:\s*(\d+)/m.exec(readProcessFile(pid, `task/${thread}/status`))?.[1])
      .reduce((sum, count) => sum + Number(count ?? 0), 0);
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return 0;
    throw error;
  }
}

function only(opcode: number): { first: number; last: number } {
  return { first: opcode, last: opcode };
}
