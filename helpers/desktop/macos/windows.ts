import { SeerError } from '../../base/errors.ts';
import { type Box, intersect, sameSize } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import type { Window, WindowList } from '../common/desktop.ts';
import { isPopup } from '../common/desktop.ts';
import { hasBroken, quickly, runScript } from './osascript.ts';
import { howToGrant, noSession, responsibleApp } from './permissions.ts';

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

export interface RawApp {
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
  /** By window ID, where the window server leaves it open what a window is. */
  natures?: Map<number, Nature | null>;
}

/** What Accessibility says of a window. */
export interface Nature {
  role: string;
  subrole?: string;
  title?: string;
  modal?: boolean | number;
  /** The ID of the window that a sheet or a popover hangs from. */
  parent: number | null;
}

type Layered = Window & { layer: number };

/** When to ask the apps for titles, which is slower than asking the window server. */
export type Titles = 'never' | 'missing' | 'always';

const TITLE_TIMEOUT_SECONDS = 1;
const NOT_SHARED = 0;
const MODAL_LAYER = 8;
export const MENU_LAYER = 101;
/** Those of older and newer systems. */
const TOOLTIP_LAYERS: readonly number[] = [102, 103, 200];
/** From here up lie the Dock, banners and the system's overlays, and apps' windows that stay above even those. */
const DOCK_LAYER = 20;
const WINDOW_SUBROLES: readonly unknown[] = ['AXStandardWindow', 'AXFloatingWindow', 'AXSystemFloatingWindow'];
/** The bubble that shows Caps Lock or the input source floats beside the caret, and is no larger. */
const BUBBLE_POINTS = 100;
/** Stage Manager's strip and the tiling handles are layer-0 windows of this process. */
const SYSTEM_WINDOW_MANAGER = 'com.apple.WindowManager';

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
    if (!hasBroken(error)) throw error;
    // AppKit may abort where it is denied the window server.
    if (titles === 'never') throw session.env.CODEX_SANDBOX ? noSession(session.env).with({ cause: error }) : error;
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

/** A sandbox may hide the window server behind empty lists. */
export function hasSession({ windows, screens }: Survey, { env }: Session): boolean {
  return windows !== null && !(env.CODEX_SANDBOX && windows.length === 0 && !screens?.length);
}

export function requireSession(survey: Survey, session: Session): Survey {
  if (hasSession(survey, session)) return survey;
  throw noSession(session.env);
}

/** For work that the sandbox would stop in a less telling way, such as taking a lock or starting an app. */
export async function refuseAgentSandbox(session: Session): Promise<void> {
  if (session.env.CODEX_SANDBOX) requireSession(await takeSurvey('never', session), session);
}

/** The windows of a survey, or the reason why it cannot tell. */
export function readableWindows(survey: Survey, session: Session): WindowList {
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
  const { shown, skippedPids } = shownIn(survey);
  const all = shown.map((window, index) => classified(window, shown.slice(index + 1), shown, survey));
  // Whoever takes an app's first window does not mean its inspector, or a sheet that has a title.
  const comesLast = (window: Window, index: number): boolean =>
    !isOrdinary(shown[index]!.layer) || (window.parent !== null && window.title !== '');
  const windows = [...all.filter((window, index) => !comesLast(window, index)), ...all.filter(comesLast)].filter(
    (window) => !isPopup(window),
  );
  const unlisted = skippedPids.filter((pid) => !windows.some((window) => window.pid === pid));
  return {
    windows,
    popups: all.filter(isPopup),
    processesSkipped: new Set(unlisted).size,
    windowsSkipped: skippedPids.length,
  };
}

/** Those that float, and those that lie over another of their app. Documents in a cascade have one size. */
export function doubtfulWindows(survey: Survey): Window[] {
  const { shown } = shownIn(survey);
  return shown.filter((window, index) =>
    window.layer === 0
      ? shown.slice(index + 1).some((other) => liesOver(window, other) && !sameSize(other.bounds, window.bounds))
      : !isMenuOrTooltip(window.layer),
  );
}

export function isOrdinary(layer: number): boolean {
  return layer === 0 || layer === MODAL_LAYER;
}

function isMenuOrTooltip(layer: number): boolean {
  return layer === MENU_LAYER || TOOLTIP_LAYERS.includes(layer);
}

function liesOver(window: Window, other: Window): boolean {
  return other.pid === window.pid && intersect(other.bounds, window.bounds) !== null;
}

function shownIn(survey: Survey): { shown: Layered[]; skippedPids: number[] } {
  const shown: Layered[] = [];
  const skippedPids: number[] = [];
  for (const [index, raw] of (survey.windows ?? []).entries()) {
    const { kCGWindowNumber: id, kCGWindowOwnerPID: pid, kCGWindowLayer: layer, kCGWindowBounds: box } = raw;
    const app = survey.apps.find((candidate) => candidate.pid === pid);
    if (app?.hidden || app?.bundleId === SYSTEM_WINDOW_MANAGER || raw.kCGWindowAlpha === 0) continue;
    if (layer >= DOCK_LAYER && !isMenuOrTooltip(layer) && (!app || app.bundleId?.startsWith('com.apple.'))) continue;
    if (box && (box.Width <= 0 || box.Height <= 0)) continue;
    const names = namesOf(raw, app);
    // Without the permission, every other app's window reads as not shared.
    const refusesCapture = survey.screenRecording && raw.kCGWindowSharingState === NOT_SHARED;
    if (!box || names.length === 0 || refusesCapture) {
      if (isOrdinary(layer)) skippedPids.push(pid);
      continue;
    }
    shown.push({
      id,
      pid,
      process: names[0]!,
      names,
      bundleId: app?.bundleId ?? '',
      title: raw.kCGWindowName || survey.titles?.[index] || survey.natures?.get(id)?.title || '',
      frontmost: pid === survey.front?.pid,
      bounds: { x: box.X, y: box.Y, width: box.Width, height: box.Height },
      ...{ kind: 'window', parent: null, modal: false, bare: false, layer },
    });
  }
  return { shown, skippedPids };
}

function classified({ layer, ...window }: Layered, behind: Layered[], all: Layered[], { natures }: Survey): Window {
  if (isMenuOrTooltip(layer)) return { ...window, kind: layer === MENU_LAYER ? 'popup' : 'tooltip' };
  const nature = natures?.get(window.id);
  const isSheet = nature?.role === 'AXSheet';
  // Qt keeps windows on top on the layer of alerts, and an alert leaves that while its app is inactive.
  const modal = isSheet || Boolean(nature?.modal ?? layer === MODAL_LAYER);
  const hangs = isSheet || nature?.role === 'AXPopover';
  const isUntitled = window.title === '';
  if (!isOrdinary(layer) && !modal && !hangs) {
    const hasMain = all.some((other) => other.pid === window.pid && isOrdinary(other.layer));
    return { ...window, kind: floatingKind(window, layer, nature, hasMain), bare: isUntitled };
  }
  // The window server names no parents. Unless its app says otherwise, an untitled window belongs to a titled one behind it.
  const under = behind.filter((other) => liesOver(window, other) && !isMenuOrTooltip(other.layer));
  const guess = hangs ? under[0] : isUntitled ? under.find(({ title }) => title !== '') : undefined;
  const parent = nature?.parent ?? guess?.id ?? null;
  const isDialog = modal || parent !== null || (layer === MODAL_LAYER && nature?.subrole !== 'AXStandardWindow');
  return { ...window, kind: isDialog ? 'dialog' : 'window', parent, modal, bare: isUntitled && parent === null };
}

/** Above the ordinary windows lie panels and windows that stay on top, but also lists of completions and bubbles. */
function floatingKind(
  { title, bounds }: Window,
  layer: number,
  nature: Nature | null | undefined,
  hasMain: boolean,
): Window['kind'] {
  const isBubble = Math.max(bounds.width, bounds.height) <= BUBBLE_POINTS;
  const isWindow =
    WINDOW_SUBROLES.includes(nature?.subrole) ||
    (title !== '' && (nature?.role ?? 'AXWindow') === 'AXWindow') ||
    (!hasMain && !isBubble && nature?.role === 'AXWindow');
  if (isWindow) return hasMain && nature?.subrole !== 'AXStandardWindow' ? 'dialog' : 'window';
  return isBubble || layer >= DOCK_LAYER ? 'tooltip' : 'popup';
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
