import { SeerError } from '../../base/errors.ts';
import { type Box, intersect } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import type { Window, WindowList } from '../common/desktop.ts';
import { isPopup } from '../common/desktop.ts';
import { hasBroken, quickly, runScript } from './osascript.ts';
import { howToGrant, responsibleApp } from './permissions.ts';

/** One entry of CGWindowListCopyWindowInfo. */
export interface RawWindow {
  kCGWindowNumber: number;
  kCGWindowOwnerPID: number;
  kCGWindowLayer: number;
  kCGWindowOwnerName?: string;
  kCGWindowName?: string;
  kCGWindowAlpha?: number;
  kCGWindowSharingState?: number;
  kCGWindowBounds?: { X: number; Y: number; Width: number; Height: number };
}

interface RawApp {
  pid: number;
  name?: string;
  bundleId?: string;
  bundleName?: string;
  executable?: string;
  hidden: boolean;
}

export interface RawScreen {
  id: number;
  name?: string;
  bounds: Box;
  scale: number;
}

/** The window server's state at one moment. */
export interface Survey {
  screenRecording: boolean;
  /** Null if the system could not be asked. */
  accessibility: boolean | null;
  screens: RawScreen[] | null;
  /** Windows, dialogs and popups, front to back; null outside a graphical session. */
  windows: RawWindow[] | null;
  apps: RawApp[];
  front: RawApp | null;
  /** What Accessibility calls each window, if the apps were asked; null where it cannot read one. */
  titles?: (string | null)[];
  /** Why the apps could not be asked. */
  titlesFailure?: string;
}

/** When to ask the apps for titles, which is slower than asking the window server. */
export type Titles = 'never' | 'missing' | 'always';

const TITLE_TIMEOUT_SECONDS = 1;
const NOT_SHARED = 0;
const MODAL_LAYER = 8;
export const MENU_LAYER = 101;
/** Stage Manager's strip and the tiling handles are layer-0 windows of this process. */
const SYSTEM_WINDOW_MANAGER = 'com.apple.WindowManager';

export const NO_SESSION_FIX = "Log in at the Mac's screen as the user who runs Seer, and leave that session open.";

export async function takeSurvey(titles: Titles, session: Session): Promise<Survey> {
  const request = { titles, timeoutSeconds: TITLE_TIMEOUT_SECONDS };
  try {
    const ask = (afresh: boolean): Promise<Survey> =>
      quickly(session, 'osascript', (limited) => runScript<Survey>(limited, 'windows', request, { afresh }));
    let survey = await ask(false);
    // The probe keeps its first answer for as long as its process lives, even once the permission is withdrawn.
    const isWithheld = survey.windows?.some((raw) => raw.kCGWindowLayer === 0 && !raw.kCGWindowSharingState);
    if (survey.screenRecording && isWithheld && !showsTitles(survey, session)) survey = await ask(true);
    return { ...survey, screenRecording: survey.screenRecording || showsTitles(survey, session) };
  } catch (error) {
    if (titles === 'never' || !hasBroken(error)) throw error;
    // Windows can be listed and captured without Accessibility.
    return { ...(await takeSurvey('never', session)), titlesFailure: error.message };
  }
}

/** The probe can say no while captures work. Only with the permission is an app's window both titled and shared. */
function showsTitles({ windows, apps }: Survey, { env }: Session): boolean {
  // An app can always see its own windows, and Seer may count as the app that runs it.
  const noEvidence = [SYSTEM_WINDOW_MANAGER, env.__CFBundleIdentifier ?? ''];
  return (windows ?? []).some(
    (raw) =>
      raw.kCGWindowLayer === 0 &&
      raw.kCGWindowName &&
      raw.kCGWindowSharingState &&
      apps.some(({ pid, bundleId }) => pid === raw.kCGWindowOwnerPID && !(bundleId && noEvidence.includes(bundleId))),
  );
}

/** The windows of a survey, or the reason why it cannot tell. */
export function readableWindows(survey: Survey, session: Session): WindowList {
  if (!survey.windows) {
    throw new SeerError('platform_unsupported', 'this user has no graphical session on the Mac', {
      nextAction: NO_SESSION_FIX,
    });
  }
  const list = windowsOf(survey);
  if (list.windows.length > 0 && !survey.screenRecording && survey.accessibility === false) {
    const message = `no window is readable: ${responsibleApp(session.env)} has neither the Accessibility nor the Screen Recording permission`;
    throw new SeerError('accessibility_required', message, {
      nextAction: `${howToGrant('Accessibility', session.env)} ${howToGrant('Screen Recording', session.env)}`,
    });
  }
  return list;
}

export function windowsOf(survey: Survey): WindowList {
  const all: Window[] = [];
  const skippedPids: number[] = [];
  for (const [index, raw] of (survey.windows ?? []).entries()) {
    const pid = raw.kCGWindowOwnerPID;
    const app = survey.apps.find((candidate) => candidate.pid === pid);
    if (app?.hidden || app?.bundleId === SYSTEM_WINDOW_MANAGER || raw.kCGWindowAlpha === 0) continue;
    const box = raw.kCGWindowBounds;
    if (box && (box.Width <= 0 || box.Height <= 0)) continue;
    const names = namesOf(raw, app);
    // Without the permission, every other app's window reads as not shared.
    const refusesCapture = survey.screenRecording && raw.kCGWindowSharingState === NOT_SHARED;
    const layer = raw.kCGWindowLayer;
    const floats = layer !== 0 && layer !== MODAL_LAYER;
    if (!box || names.length === 0 || refusesCapture) {
      if (!floats) skippedPids.push(pid);
      continue;
    }
    all.push({
      id: raw.kCGWindowNumber,
      pid,
      process: names[0]!,
      names,
      bundleId: app?.bundleId ?? '',
      title: raw.kCGWindowName || survey.titles?.[index] || '',
      frontmost: pid === survey.front?.pid,
      bounds: { x: box.X, y: box.Y, width: box.Width, height: box.Height },
      kind: floats ? (layer > MENU_LAYER ? 'tooltip' : 'popup') : layer === MODAL_LAYER ? 'dialog' : 'window',
      parent: null,
      modal: layer === MODAL_LAYER,
      bare: false,
    });
  }
  const windows = all.filter((window) => !isPopup(window)).map(withParent);
  const unlisted = skippedPids.filter((pid) => !windows.some((window) => window.pid === pid));
  return {
    windows,
    popups: all.filter(isPopup),
    processesSkipped: new Set(unlisted).size,
    windowsSkipped: skippedPids.length,
  };
}

/** The window server names no parents. A sheet or a popover has no title, and lies in front of a window that has one. */
function withParent(window: Window, index: number, windows: Window[]): Window {
  if (window.title !== '') return window;
  const parent = windows
    .slice(index + 1)
    .find((other) => other.pid === window.pid && other.title !== '' && intersect(other.bounds, window.bounds));
  return parent ? { ...window, kind: 'dialog', parent: parent.id } : { ...window, bare: true };
}

export function windowGone(id: number): SeerError {
  const causes = 'closed, minimised, hidden, on another Space, or kept from capture by its app';
  return new SeerError('window_unavailable', `window ${id} is not on screen (it may be ${causes})`);
}

/** One app can be "Code" in the menu bar, "Visual Studio Code" in Finder and "Electron" to System Events. */
function namesOf(raw: RawWindow, app: RawApp | undefined): string[] {
  const names = [app?.name, raw.kCGWindowOwnerName, app?.bundleName?.replace(/\.app$/, ''), app?.executable];
  // File names come back decomposed, which no keyboard types.
  return [...new Set(names.flatMap((name) => (name ? [name.normalize()] : [])))];
}
