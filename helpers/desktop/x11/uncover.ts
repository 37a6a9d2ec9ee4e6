import { SeerError } from '../../base/errors.ts';
import { type Box, intersect, subtract, translate } from '../../base/geometry.ts';
import { sleep } from '../../base/time.ts';
import { isStopped } from '../processes/facts.ts';
import { type Connection, unlessRefused, type XEvent } from './connection.ts';
import { damagedBox, RAW_RECTANGLES } from './damage.ts';
import { readPid } from './identity.ts';

const EVENTS = { exposure: 0x8000, structure: 0x20000, properties: 0x400000 } as const;
const AUTOMATIC_REDIRECT = 0;
const POLL_MS = 5;
/** Drawing counts as finished after this long without more. */
const QUIET_MS = { complete: 20, partial: 500 } as const;
/** A window that never stops drawing has by now drawn a whole frame. */
const ANIMATION_MS = 150;
const GIVE_UP_MS = 5000;

interface Repaint {
  missing: Box[];
  lastDrawMs: number | null;
}

interface Origin {
  destX: number;
  destY: number;
}

/**
 * X11 keeps no pixels for the covered or off-screen parts of a window. This gives the window storage
 * of its own, then waits for the app to draw the parts that were missing. It lasts as long as the connection.
 */
export async function uncover(x: Connection, id: number, content: Box): Promise<void> {
  const [composite, damage] = await Promise.all([x.extension('composite'), x.extension('damage')]);
  if (!composite || !damage) {
    throw new SeerError('platform_unsupported', 'this X server lacks the Composite or DAMAGE extension', {
      nextAction: 'Start the server with "+extension Composite +extension DAMAGE", or use "seer run".',
    });
  }
  const origins = await subwindowOrigins(x, id, id);
  const repaint: Repaint = { missing: [], lastDrawMs: null };
  const watcher = x.allocateId();
  // The marker goes to a window of our own, since an app logs a message that it does not know.
  const mailbox = x.allocateId();
  const marker = await x.atom('_SEER_REDIRECTED');
  x.core.CreateWindow!(mailbox, x.root, 0, 0, 1, 1, 0, 0, 0, 0, {});
  let redirected = false;
  const stop = x.onEvent((event) => {
    if (event.name === 'ClientMessage' && event.wid === mailbox) redirected = true;
    const origin = event.name === 'Expose' && !redirected && origins.get(event.wid as number);
    const exposed = origin && intersect(translate(event as unknown as Box, origin.destX, origin.destY), content);
    if (exposed) repaint.missing.push(exposed);
    // Damage before the marker is the server's own doing, not the app's.
    if (event.name === 'DamageNotify' && event.damage === watcher && redirected) noteDrawing(repaint, event);
  });

  // One batch under a grab, so that the app cannot draw before we watch.
  x.core.GrabServer!();
  for (const window of origins.keys()) {
    const ofWindow = window === id ? EVENTS.structure | EVENTS.properties : 0;
    x.core.ChangeWindowAttributes!(window, { eventMask: EVENTS.exposure | ofWindow });
  }
  composite.RedirectWindow!(id, AUTOMATIC_REDIRECT);
  damage.Create!(watcher, id, RAW_RECTANGLES);
  x.core.SendClientMessage!(mailbox, mailbox, marker, 32, [0, 0, 0, 0, 0], 0);
  x.core.UngrabServer!();
  try {
    await x.sync();
    if (repaint.missing.length > 0 || repaint.lastDrawMs !== null) await awaitRepaint(x, id, repaint);
  } catch (error) {
    // Undone, so that the next attempt waits for the same parts.
    composite.UnredirectWindow!(id, AUTOMATIC_REDIRECT);
    throw error;
  } finally {
    stop();
    damage.Destroy!(watcher);
    x.core.DestroyWindow!(mailbox);
  }
}

function noteDrawing(repaint: Repaint, event: XEvent): void {
  repaint.missing = repaint.missing.flatMap((box) => subtract(box, damagedBox(event)));
  repaint.lastDrawMs = performance.now();
}

/** Toolkits redraw all they are asked to. Older apps draw only over the background, and answer no ping. */
async function awaitRepaint(x: Connection, id: number, repaint: Repaint): Promise<void> {
  const [pid, protocols, ping] = await Promise.all([
    readPid(x, id),
    x.numbers(id, 'WM_PROTOCOLS'),
    x.atom('_NET_WM_PING'),
  ]);
  const startMs = performance.now();
  for (let now = startMs; now - startMs < GIVE_UP_MS; now = performance.now()) {
    const quietMs = now - (repaint.lastDrawMs ?? startMs);
    if (repaint.missing.length === 0) {
      if (quietMs >= QUIET_MS.complete || now - startMs >= ANIMATION_MS) return;
    } else if (!protocols.includes(ping) && quietMs >= QUIET_MS.partial && !(pid && isStopped(pid))) return;
    await sleep(POLL_MS);
    await x.sync();
  }
  if (repaint.lastDrawMs !== null) return;
  throw new SeerError('window_unavailable', `window ${id} is partly hidden, and its app did not draw the hidden part`, {
    nextAction: 'The app is busy or frozen. Try again when it responds, or bring the window fully into view.',
  });
}

async function subwindowOrigins(x: Connection, window: number, top: number): Promise<Map<number, Origin>> {
  const [origin, children] = await Promise.all([
    x.request<Origin>('TranslateCoordinates', window, top, 0, 0),
    x.children(window),
  ]);
  const nested = await Promise.all(children.map((child) => unlessRefused(subwindowOrigins(x, child, top))));
  return new Map([[window, origin], ...nested.flatMap((origins) => [...(origins ?? [])])]);
}
