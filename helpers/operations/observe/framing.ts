import { hasCode, SeerError } from '../../base/errors.ts';
import { area } from '../../base/geometry.ts';
import type { Window, WindowList } from '../../desktop/common/desktop.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import { isFullSized } from '../../desktop/common/target.ts';
import { backendOf } from '../../desktop/registry.ts';
import type { AppSession, Framed } from './watched.ts';

/** Anything smaller is a helper that holds a grab or the focus. */
export const MIN_EDGE_POINTS = 12;

/** The window as it is now, and what is seen with it. */
export async function listView(session: AppSession, id: number): Promise<Framed> {
  const list = await session.desktop.listWindows(session.signal);
  const window = list.windows.find((found) => found.id === id);
  if (!window) throw new SeerError('window_unavailable', `window ${id} is not on screen`);
  return frame(session, list, window);
}

/**
 * What a person sees of an app along with this window: its other windows, then its popups from back to front. The
 * windows that it belongs to are no part of that, and a window that is named by its ID is seen without its peers.
 */
export async function frame(session: AppSession, list: WindowList, window: Window): Promise<Framed> {
  const { watched } = session;
  const { target, launched, expected } = watched;
  watched.earlier ??= new Set(list.windows.map(({ id }) => id));
  const all = [...list.windows, ...list.popups];
  const isOwn = await ownership(session, list, window);
  const lineOf = (first: Window): Window[] => {
    const line = new Set([first]);
    for (const { parent } of line) for (const other of all) if (other.id === parent) line.add(other);
    return [...line];
  };
  const own = all.filter(
    (other) => other !== window && isOwn(other) && Math.min(other.bounds.width, other.bounds.height) >= MIN_EDGE_POINTS,
  );
  const above = lineOf(window).slice(1);
  const topOf = (other: Window): Window | undefined =>
    lineOf(other).includes(window) ? undefined : lineOf(other).findLast((outer) => !isPopup(outer));
  // Not every message box says that it is a dialog, so a peer is a window of at least this size that was there before.
  const isOfPeer = (other: Window, top = topOf(other)): boolean =>
    !launched && top?.kind === 'window' && area(top.bounds) >= area(window.bounds) && watched.earlier!.has(top.id);
  const isNarrow = target.windowId !== undefined || (target.title !== undefined && session.withoutAsides === true);
  const isSeen = (other: Window, top = topOf(other)): boolean =>
    !above.includes(other) &&
    (!top || (own.includes(top) && !above.includes(top))) &&
    (other.kind !== 'tooltip' || watched.withTooltips === true) &&
    !(isNarrow && isOfPeer(other));
  const seen = own.filter((other) => isSeen(other));
  const turnOf = ({ title }: Window): number => (expected?.dialogs ?? []).indexOf(title) >>> 0;
  const dialogs = seen
    .filter((other) => !isPopup(other))
    .sort((a, b) => turnOf(a) - turnOf(b) || (a.title < b.title ? -1 : Number(a.title > b.title)));
  const windows: Framed['windows'] = [window, ...dialogs, ...seen.filter(isPopup).reverse()];
  return {
    windows,
    stack: list.windows.filter((other) => windows.includes(other)),
    asides: target.title === undefined ? [] : seen.filter((other) => isOfPeer(other)),
    leftOut: own.filter((other) => !seen.includes(other) && !isPopup(other) && isFullSized(other)),
  };
}

/** All that a started app has started is its own. Of a running one, only the dialogs of the programs that it started. */
async function ownership(session: AppSession, list: WindowList, { pid }: Window): Promise<(other: Window) => boolean> {
  const { launched } = session.watched;
  const foreign = [...list.windows, ...list.popups].filter(
    (other) => other.pid !== pid && (launched || other.kind === 'dialog'),
  );
  const kin =
    foreign.length === 0 || pid === null ? new Set() : await (launched?.pids() ?? descendantsOf(session, pid));
  return (other) => other.pid !== null && (other.pid === pid || (foreign.includes(other) && kin.has(other.pid)));
}

async function descendantsOf(session: AppSession, pid: number): Promise<Set<number>> {
  const table = await backendOf(session)
    .processes.list(session)
    // An agent's sandbox may forbid listing processes.
    .catch((error) => (hasCode(error, 'subprocess_failed') ? [] : Promise.reject(error)));
  const found = new Set([pid]);
  for (const parent of found) for (const entry of table) if (entry.parent === parent) found.add(entry.pid);
  return found;
}
