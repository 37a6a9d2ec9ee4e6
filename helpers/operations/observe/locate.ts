import { SeerError } from '../../base/errors.ts';
import { sameSize } from '../../base/geometry.ts';
import { poll } from '../../base/time.ts';
import type { Window } from '../../desktop/common/desktop.ts';
import { mayYetGiveWay } from '../../desktop/common/splash.ts';
import type { Target } from '../../desktop/common/target.ts';
import {
  answersTo,
  describeWindows,
  isFullSized,
  listed,
  realWindows,
  windowNotFound,
  withTitle,
} from '../../desktop/common/target.ts';
import { refuseGone } from './health.ts';
import type { AppSession, Watched } from './watched.ts';

const POLL_MS = 50;
/** A helper window often opens first; the real one gets this long to follow. */
const HELPER_GRACE_MS = 3000;
const TITLE_GRACE_MS = 1000;

/** Waits for the watched app's window, and notes it as the current one. Steps may have to open the titled one first. */
export async function findWindow(session: AppSession, { beforeSteps = false } = {}): Promise<Window> {
  const { desktop, signal, watched } = session;
  const { launched, target, expected } = watched;
  const firstSeenMs = new Map<number | 'any' | 'untitled', number>();
  const ageMs = (key: number | 'any' | 'untitled'): number => {
    if (!firstSeenMs.has(key)) firstSeenMs.set(key, performance.now());
    return performance.now() - firstSeenMs.get(key)!;
  };
  const polling = { timeoutMs: watched.deadlineMs - performance.now(), intervalMs: POLL_MS, signal };
  const found = await poll(polling, async (isLast) => {
    await launched?.assertRunning();
    const { windows } = await desktop.listWindows(signal);
    const isLate = isLast || target.windowId !== undefined;
    const fitting = await pickWindow(windows, watched);
    const standIn =
      !fitting &&
      beforeSteps &&
      (launched || watched.isStrict) &&
      (await pickWindow(windows, { ...watched, target: { ...target, title: undefined }, isStrict: false }));
    const window = fitting ?? (standIn && (ageMs('untitled') > TITLE_GRACE_MS || isLast) ? standIn : undefined);
    if (!window) {
      const owned = await ownedWindows(windows, watched);
      if (watched.window && !windows.some(({ pid }) => pid === watched.window!.pid)) await refuseGone(session);
      if (isLate) throw notFound(watched, owned, windows);
      return null;
    }
    // A step cannot be taken back, so it must not go to a splash screen.
    if (beforeSteps && launched && !isLate && (await mayYetGiveWay(session, window, ageMs(window.id)))) return null;
    const isReal = !launched || window.title === expected?.title || (isFullSized(window) && window.title !== '');
    if (!isReal && ageMs('any') <= HELPER_GRACE_MS && !isLate) return null;
    watched.isChosen ||= beforeSteps && window === fitting;
    return window;
  });
  watched.window = found!;
  return found!;
}

/** The window that is the choice now, if any is. */
export async function pickWindow(windows: Window[], watched: Watched): Promise<Window | undefined> {
  const { expected, isStrict, isChosen, window: last } = watched;
  const current = isChosen && windows.find(({ id }) => id === last?.id);
  if (current) return current;
  // Another window of its app may have taken its place.
  const { windowId, title }: Target = isChosen && !isStrict ? {} : watched.target;
  const owned = await ownedWindows(windows, watched);
  // An app is not ready while its splash screen is up, whatever else it has opened.
  const splashing = new Set(owned.flatMap(({ kind, pid }) => (kind === 'splash' ? [pid] : [])));
  const named = owned.filter(({ id, pid }) =>
    windowId === undefined ? !(watched.launched ? splashing.size > 0 : splashing.has(pid)) : id === windowId,
  );
  const fitting = realWindows(withTitle(named, title));
  // A window that stands by itself comes first, since its view holds its dialogs.
  const standalone = fitting.filter(({ kind, parent }) => kind === 'window' && parent === null);
  const [window] =
    [
      fitting,
      fitting.filter((window) => window.title === expected?.title),
      fitting.filter(({ bounds }) => expected && sameSize(bounds, expected.size)),
      standalone,
      (isStrict ? [] : [...standalone, ...fitting]).slice(0, 1),
    ].find((found) => found.length === 1) ?? [];
  if (window || fitting.length === 0) return window;
  throw new SeerError('window_ambiguous', `${fitting.length} windows fit: ${describeWindows(fitting)}`, {
    fields: { candidates: listed(fitting) },
  });
}

async function ownedWindows(
  windows: Window[],
  { launched, target, window, isChosen, isStrict }: Watched,
): Promise<Window[]> {
  if (launched) {
    // Going by process, never by name, keeps an older build that is still running out of it.
    const pids = windows.length > 0 ? await launched.pids() : new Set();
    return windows.filter(({ pid }) => pids.has(pid));
  }
  if (isChosen && !isStrict) return windows.filter(({ pid }) => pid !== null && pid === window!.pid);
  return target.app === undefined ? windows : windows.filter((other) => answersTo(other, target.app!));
}

function notFound({ target, launched, isChosen, window }: Watched, owned: Window[], onScreen: Window[]): SeerError {
  if (isChosen) return new SeerError('window_unavailable', `${window!.process} has closed its window`);
  const splash = (launched || target.app !== undefined) && owned.find(({ kind }) => kind === 'splash');
  if (splash)
    return new SeerError('window_not_found', `window not found: ${splash.process} still shows its splash screen`, {
      nextAction: 'Allow a longer --timeout, or see what keeps the app from starting.',
    });
  if (!launched) return windowNotFound(target, onScreen);
  const title = target.title === undefined ? '' : ` with a title containing ${JSON.stringify(target.title)}`;
  const seen = onScreen.length > 0 ? `; on screen: ${describeWindows(onScreen)}` : '';
  return new SeerError('window_not_found', `window not found: the command opened none${title} in time${seen}`, {
    nextAction:
      'Read its log, or allow a longer --timeout. Only a window of a process that the command started counts.',
  });
}
