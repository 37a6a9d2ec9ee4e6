import { poll, sleep } from '../../base/time.ts';
import type { Window } from '../common/desktop.ts';
import { isStopped } from '../processes/facts.ts';
import { type Connection, unlessRefused } from './connection.ts';

/** The answer wakes the wait; this is only to see that the window has gone. */
const POLL_MS = 20;

/** Tells the answer to one ping from that to another, which may have been sent before an input. */
let lastSerial = 0;

/** Resolves once the window's app has read every event sent so far, or the window has gone. False if it takes no pings. */
export async function ping(x: Connection, window: number, signal?: AbortSignal): Promise<boolean> {
  const [protocols, kind, spoken] = await Promise.all([
    x.atom('WM_PROTOCOLS'),
    x.atom('_NET_WM_PING'),
    unlessRefused(x.numbers(window, 'WM_PROTOCOLS')),
  ]);
  if (!spoken?.includes(kind)) return false;
  const serial = ++lastSerial;
  let stopListening: (() => void) | undefined;
  const answer = new Promise<true>((resolve) => {
    stopListening = x.onEvent(({ name, data }) => {
      const [protocol, , about, echo] = name === 'ClientMessage' ? (data as number[]) : [];
      if (protocol === kind && about === window && (echo === serial || !echo)) resolve(true);
    });
  });
  // GTK answers to those who watch the root window's children, and Qt to those who watch the root itself.
  const release = x.watchRoot();
  try {
    await unlessRefused(x.request('SendClientMessage', window, window, protocols, 32, [kind, 0, window, serial], 0));
    while (!(await Promise.race([answer, sleep(POLL_MS, signal)])))
      if (!(await unlessRefused(x.children(window)))) break;
    return true;
  } finally {
    stopListening!();
    release();
  }
}

/** An app that takes no pings can still be seen to be stopped. */
export async function awaitAnswer(x: Connection, { id, pid }: Window, signal: AbortSignal): Promise<void> {
  if (!(await ping(x, id, signal)) && pid !== null) await poll({ intervalMs: 50, signal }, () => !isStopped(pid));
}
