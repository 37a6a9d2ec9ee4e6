import type { Apps, Displays, Target } from '../../../base/contracts/seen.ts';
import { hasCode } from '../../../base/errors.ts';
import type { Box } from '../../../base/geometry.ts';
import { quoted } from '../../../base/words.ts';
import type { Picture } from '../../../core/image/picture.ts';
import type { Desktop, Display, Window } from '../../../desktop/common/desktop.ts';
import { ServiceError } from './failure.ts';
import { SERVICE_LIMITS } from './limits.ts';

/** A display or a window that a target names. */
export interface Source {
  label: string;
  /** In screen points. */
  bounds: Box;
  /** Absent for a display. */
  windowId?: number;
  /** Null if it has left the screen since it was listed. */
  take(signal: AbortSignal): Promise<Picture | null>;
}

export async function describeDisplays(desktop: Desktop, signal: AbortSignal): Promise<Displays> {
  const displays = await permitted(desktop, desktop.listDisplays(signal), signal);
  return { displays: displays.map(({ id, pixels, name }) => ({ id, ...pixels, name })) };
}

export async function describeApps(desktop: Desktop, signal: AbortSignal): Promise<Apps> {
  const { windows } = await permitted(desktop, desktop.listWindows(signal), signal);
  return {
    apps: windows.filter(isAppWindow).map(({ id, process, bundleId, title }) => ({
      id,
      appName: process,
      bundleID: bundleId,
      ...(title && { title }),
    })),
  };
}

/** Never empty. */
export async function findSources(desktop: Desktop, target: Target, signal: AbortSignal): Promise<Source[]> {
  if (target === 'all' || 'display' in target) {
    const displays = await permitted(desktop, desktop.listDisplays(signal), signal);
    const chosen = displays.filter(({ id }) => target === 'all' || id === target.display);
    if (chosen.length > 0) return chosen.map((display) => displaySource(desktop, display));
    throw targetNotFound(target, `the displays are: ${displays.map(({ id }) => id).join(', ') || 'none'}`);
  }
  const { windows } = await permitted(desktop, desktop.listWindows(signal), signal);
  const chosen = windows.filter((window) =>
    'window' in target ? window.id === target.window : isAppWindow(window) && belongsTo(window, target.app),
  );
  if (chosen.length > 0) return chosen.map((window) => windowSource(desktop, window));
  const names = new Set(windows.filter(isAppWindow).map((window) => window.process || `window ${window.id}`));
  throw targetNotFound(target, `on screen now: ${[...names].join(', ') || 'no app window'}`);
}

export function targetNotFound(target: Target, detail: string): ServiceError {
  return new ServiceError('target_not_found', `${describeMissing(target)}; ${detail}`);
}

function describeMissing(target: Target): string {
  if (target === 'all') return 'there is no display';
  if ('display' in target) return `there is no display ${target.display}`;
  if ('window' in target) return `window ${target.window} is not on screen`;
  return `no app that matches ${quoted(target.app)} has a window on screen`;
}

/** Asks for both at once, since on macOS each starts a program. A missing permission outranks the listing's failure. */
async function permitted<T>(desktop: Desktop, listing: Promise<T>, signal: AbortSignal): Promise<T> {
  listing.catch(() => {});
  if (!(await desktop.captureRefusal(signal))) return listing;
  throw new ServiceError(
    'permission_required',
    'the app that started the service lacks the Screen Recording permission. Turn it on in System Settings → ' +
      'Privacy & Security ("seer doctor" names the app), run "seen stop", then quit and reopen that app.',
  );
}

function isAppWindow({ bounds }: Window): boolean {
  return Math.min(bounds.width, bounds.height) >= SERVICE_LIMITS.minWindowPoints;
}

/** Only the names that /apps shows count: a program's file name, such as "Electron", would bring in other apps. */
function belongsTo(window: Window, app: string): boolean {
  const fold = (text: string): string => text.normalize().toLowerCase();
  return [window.process, window.bundleId].some((name) => fold(name).includes(fold(app.trim())));
}

function displaySource(desktop: Desktop, { id, bounds }: Display): Source {
  return { label: `display-${id}`, bounds, take: (signal) => desktop.captureDisplay(id, signal) };
}

function windowSource(desktop: Desktop, { id, process, bounds }: Window): Source {
  const take = (signal: AbortSignal): Promise<Picture | null> =>
    desktop.captureWindow(id, signal).catch(async (error: unknown) => {
      if (!hasCode(error, 'window_unavailable')) throw error;
      // A window that is still listed is there, but its app will not draw it.
      if ((await desktop.listWindows(signal)).windows.some((window) => window.id === id)) throw error;
      return null;
    });
  return { label: process || `window-${id}`, bounds, windowId: id, take };
}
