import { SeerError } from '../../base/errors.ts';
import { type Size, sameSize } from '../../base/geometry.ts';
import { poll } from '../../base/time.ts';
import { isControl } from '../../core/elements/roles.ts';
import type { Desktop, Window } from '../../desktop/common/desktop.ts';
import {
  answersTo,
  describeWindows,
  isFullSized,
  realWindows,
  type Target,
  windowNotFound,
  withTitle,
} from '../../desktop/common/target.ts';
import type { Shot } from '../../operations/capture/shot.ts';
import { listed } from '../../operations/capture/windows.ts';
import type { App } from '../../operations/launch/app.ts';

const POLL_MS = 50;
/** A helper window often opens first; the real one gets this long to follow. */
const HELPER_GRACE_MS = 3000;
const TITLE_GRACE_MS = 1000;
/** How long a window that looks like a splash screen, without saying so, gets to give way. */
export const SPLASH_GRACE_MS = 5000;

export interface Search {
  target: Target;
  app: App | null;
  /** The window that steps were run in. It stays the choice while it is open. */
  current?: number;
  /** Among several windows, take the frontmost rather than refuse. */
  takesFront?: boolean;
  /** What the baseline shows. It tells the main window from a dialog that should not be there. */
  expected: { title?: string; size?: Size };
}

export interface Located {
  window: Window;
  /** The app's other windows. */
  others: Window[];
}

/** Waits for the target's window until `deadlineMs` on the performance clock. Steps may have to open the titled one first. */
export async function awaitWindow(
  desktop: Desktop,
  search: Search,
  deadlineMs: number,
  signal?: AbortSignal,
  beforeSteps: boolean = false,
): Promise<Located> {
  let untitledSinceMs: number | undefined;
  let helperSinceMs: number | undefined;
  const firstSeenMs = new Map<number, number>();
  const found = await poll(
    { timeoutMs: deadlineMs - performance.now(), intervalMs: POLL_MS, signal },
    async (isLast) => {
      await search.app?.assertRunning();
      const { windows } = await desktop.listWindows(signal);
      let located = await pickWindow(windows, search);
      const other =
        !located &&
        beforeSteps &&
        (await pickWindow(windows, { ...search, target: { ...search.target, title: undefined }, takesFront: true }));
      if (other) untitledSinceMs ??= performance.now();
      if (other && (isLast || performance.now() - untitledSinceMs! > TITLE_GRACE_MS)) located = other;
      const isLate = isLast || search.target.windowId !== undefined;
      if (located) {
        helperSinceMs ??= performance.now();
        const { window } = located;
        const isReal =
          !search.app || window.title === search.expected.title || (isFullSized(window) && window.title !== '');
        if (!firstSeenMs.has(window.id)) firstSeenMs.set(window.id, performance.now());
        // A step cannot be taken back, so it must not go to a splash screen.
        const isInDoubt =
          beforeSteps &&
          search.app &&
          window.bare &&
          !isLate &&
          performance.now() - firstSeenMs.get(window.id)! < SPLASH_GRACE_MS;
        if (
          isInDoubt &&
          looksLikeSplash({ window, tree: await desktop.readElements(window, signal).catch(() => undefined) })
        )
          return null;
        if (isReal || isLate || performance.now() - helperSinceMs > HELPER_GRACE_MS) return located;
      } else if (isLate) throw await notFound(search, windows);
      return null;
    },
  );
  return found!;
}

export function looksLikeSplash({ window, tree }: Pick<Shot, 'window' | 'tree'>): boolean {
  return window.bare && !tree?.elements.some(isControl);
}

export async function pickWindow(
  windows: Window[],
  { target, app, expected, current, takesFront }: Search,
): Promise<Located | null> {
  const owned = await ownedWindows(windows, target, app);
  const named = target.windowId === undefined ? owned : owned.filter((window) => window.id === target.windowId);
  // An app is not ready while its splash screen is up, whatever else it has opened.
  if (target.windowId === undefined && owned.some(({ kind }) => kind === 'splash')) return null;
  const fitting = realWindows(withTitle(named, target.title));
  const standalone = fitting.filter(({ kind, parent }) => kind === 'window' && parent === null);
  const [window] =
    [
      fitting.filter(({ id }) => id === current),
      fitting,
      fitting.filter(({ title }) => title === expected.title),
      fitting.filter(({ bounds }) => expected.size && sameSize(bounds, expected.size)),
      standalone,
      (takesFront ? [...standalone, ...fitting] : []).slice(0, 1),
    ].find((found) => found.length === 1) ?? [];
  if (window) {
    const isSibling = (other: Window): boolean =>
      other !== window && isFullSized(other) && (app !== null || other.pid === window.pid);
    return { window, others: owned.filter(isSibling) };
  }
  if (fitting.length === 0) return null;
  throw new SeerError('window_ambiguous', `${fitting.length} windows fit: ${describeWindows(fitting)}`, {
    fields: { candidates: listed(fitting) },
  });
}

async function ownedWindows(windows: Window[], target: Target, app: App | null): Promise<Window[]> {
  if (app) {
    // Going by process, never by name, keeps an older build that is still running out of it.
    const pids = windows.length > 0 ? await app.pids() : new Set();
    return windows.filter((window) => pids.has(window.pid));
  }
  if (target.app !== undefined) return windows.filter((window) => answersTo(window, target.app!));
  const chosen = windows.find((window) => window.id === target.windowId);
  return windows.filter((window) => window === chosen || (window.pid !== null && window.pid === chosen?.pid));
}

async function notFound({ target, app }: Search, windows: Window[]): Promise<SeerError> {
  const splash = (await ownedWindows(windows, target, app)).find(({ kind }) => kind === 'splash');
  if (splash)
    return new SeerError('window_not_found', `window not found: ${splash.process} still shows its splash screen`, {
      nextAction: 'Allow a longer --timeout, or see what keeps the app from starting.',
    });
  if (!app) return windowNotFound(target, windows);
  const title = target.title === undefined ? '' : ` with a title containing ${JSON.stringify(target.title)}`;
  const seen = windows.length > 0 ? `; on screen: ${describeWindows(windows)}` : '';
  return new SeerError('window_not_found', `window not found: the command opened none${title} in time${seen}`, {
    nextAction:
      'Read its log, or allow a longer --timeout. Only a window of a process that the command started counts.',
  });
}
