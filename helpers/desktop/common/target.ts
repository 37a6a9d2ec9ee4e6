import type { ListedWindow } from '../../base/contracts/capture.ts';
import type { InspectRequest } from '../../base/contracts/requests.ts';
import { SeerError } from '../../base/errors.ts';
import { FieldError, givenFields, refuseTogether } from '../../base/fields.ts';
import { formatSize } from '../../base/geometry.ts';
import type { Desktop, Window } from './desktop.ts';

/** Anything smaller is a helper, not something a person looks at. */
const MIN_EDGE_POINTS = 50;

export interface Target {
  windowId?: number;
  /** Any of the app's names. With neither this nor an ID: the frontmost app. */
  app?: string;
  /** Part of the window's title. */
  title?: string;
}

/** The frontmost window that fits the target, or `window_not_found`. */
export async function findWindow(desktop: Desktop, target: Target, signal?: AbortSignal): Promise<Window> {
  return firstFitting((await desktop.listWindows(signal)).windows, target);
}

export function firstFitting(windows: Window[], target: Target): Window {
  const [first] = candidates(windows, target);
  if (!first) throw windowNotFound(target, windows);
  return first;
}

/** The windows that fit, front to back, leaving out tiny or untitled helpers when there is a real one. */
export function candidates(windows: Window[], { windowId, app, title }: Target): Window[] {
  let fitting = windows;
  if (windowId !== undefined) fitting = windows.filter((window) => window.id === windowId);
  else if (app !== undefined) fitting = windows.filter((window) => answersTo(window, app));
  else fitting = windows.filter((window) => window.frontmost);
  return realWindows(withTitle(fitting, title));
}

export function answersTo(window: Window, app: string): boolean {
  return window.names.some((name) => sameText(name, app));
}

/** A title typed in full wins over longer ones that contain it. */
export function withTitle(windows: Window[], title: string | undefined): Window[] {
  if (title === undefined) return windows;
  const containing = windows.filter((window) => window.title.normalize().includes(title.normalize()));
  return preferring(containing, (window) => sameText(window.title, title));
}

export function realWindows(windows: Window[]): Window[] {
  const lasting = preferring(windows, (window) => window.kind !== 'splash');
  return preferring(preferring(lasting, isFullSized), (window) => window.title !== '');
}

export function isFullSized({ bounds }: Window): boolean {
  return Math.min(bounds.width, bounds.height) >= MIN_EDGE_POINTS;
}

export function windowNotFound({ windowId, app, title }: Target, onScreen: Window[]): SeerError {
  const owner =
    windowId !== undefined
      ? `ID ${windowId}`
      : app !== undefined
        ? `the app ${JSON.stringify(app)}`
        : 'the frontmost app';
  const wanted = title === undefined ? owner : `${owner} and a title containing ${JSON.stringify(title)}`;
  const seen = onScreen.length > 0 ? `on screen: ${describeWindows(onScreen)}` : 'no app window is on screen';
  return new SeerError('window_not_found', `window not found for ${wanted}; ${seen}`);
}

export function describeWindows(windows: Window[]): string {
  const shown = windows
    .slice(0, 10)
    .map(
      (window) => `${window.process} ${JSON.stringify(window.title)} (ID ${window.id}, ${formatSize(window.bounds)})`,
    );
  return shown.join(', ') + (windows.length > shown.length ? ` and ${windows.length - shown.length} more` : '');
}

function preferring(windows: Window[], test: (window: Window) => boolean): Window[] {
  return windows.some(test) ? windows.filter(test) : windows;
}

function sameText(a: string, b: string): boolean {
  return a.normalize() === b.normalize();
}

export function listed(windows: Window[]): ListedWindow[] {
  const counts = new Map<number | string, number>();
  return windows.map(({ id, process, pid, title, frontmost, bounds }) => {
    const index = (counts.get(pid ?? process) ?? 0) + 1;
    counts.set(pid ?? process, index);
    return { window_id: id, process, pid, index, title, frontmost, bounds };
  });
}

/** The target of a request that must name a running app's window. */
export function namedTarget(request: WindowChoice): Target {
  refuseTogether(request, 'window_id', 'app');
  if (givenFields(request, 'window_id', 'app', 'title').length === 0)
    throw new FieldError('window_id', (spell) => `is required, or else ${spell('app')} or ${spell('title')}`);
  return targetOf(request);
}

export function targetOf({ window_id: windowId, app, title }: WindowChoice): Target {
  return { windowId, app, title };
}

type WindowChoice = Pick<InspectRequest, 'window_id' | 'app' | 'title'>;
