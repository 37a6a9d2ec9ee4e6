import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** x, y, width, height in points. */
export type Rect = [number, number, number, number];
type Colour = number[];

export interface Scene {
  apps: App[];
  /** The main one first. By default one Retina display, ID 1, of 720x450 points. */
  displays: { id: number; name: string; bounds: Rect; scale: number }[];
  /** A pid; by default the first app's. */
  frontmost?: number;
  screenRecording: boolean;
  accessibility: boolean;
  /** "unanswered" leaves the consent dialog up, and the script waiting. */
  automation: 'granted' | 'denied' | 'unanswered';
  /** Without Screen Recording, screencapture returns the wallpaper as older systems do, rather than failing. */
  wallpaperWhenDenied?: boolean;
  /** "switched" is a session behind another user's. */
  session?: 'locked' | 'switched' | 'none';
  /** The screen locks once that many characters are typed. */
  locksAfter?: number;
  /** The system's setting. With it, Tab goes round a window's controls, and the focused one has a ring. */
  keyboardNavigation?: boolean;
  /** A name in layouts.ts; "US" by default. */
  layout?: string;
  /** An NSEvent that is made from a Quartz event has no characters. */
  muteKeyEvents?: boolean;
  /** The window server's hit test answers 0. */
  lacksHitTest?: boolean;
  /** C functions that ObjC.bindFunction cannot find, and ones whose call kills osascript. */
  unbindable?: string[];
  crashing?: string[];
  /** AXValueGetValue leaves its struct at zero. */
  emptyStructs?: boolean;
  /** What CGPreflightScreenCaptureAccess says, where that is not the truth. */
  probeSays?: boolean;
  /** Of every window, in points; 10 by default. */
  cornerRadius?: number;
  /** The window server refuses to activate an app that was executed directly. */
  launchesInactive?: boolean;
  /** A launched app's content is never the same twice. */
  launchesVary?: boolean;
  /** What "open" can start. Each runs this osascript command, and is restricted: ps shows no environment for it. */
  installed?: { name: string; bundleId: string; command: string[] }[];
  /** A folder from "seer selftest --save", which then answers in the model's place. */
  recording?: string;
  /** The name in each capture's colour profile. */
  profile: string;
  /** AVFoundation numbers them before the screens. */
  cameras: number;
  visionError?: string;
  /** Only the accurate mode fails. */
  accurateVisionError?: string;
  faults?: {
    screencapture?: 'no-file' | 'truncated' | 'fails' | 'hangs' | 'shadowed';
    osascript?: 'garbage' | 'noisy' | 'crashes';
    /** The script in which osascript hangs. */
    hangsIn?: string;
  };
  /** Merged into the scene once screencapture has taken its next still. */
  afterNextStill?: Partial<Scene>;
  /** The app with this pid comes to the front once that many characters are typed. */
  stealFocus?: { pid: number; after: number };

  // What the commands did.
  stills: number;
  /** By pid. Return is "\n" and Tab is "\t". */
  typed: Record<number, string>;
  clicks: [number, number][];
  /** The code and flags of the last key that went down. */
  lastKey?: [number, number];
  escapes?: number;
  /** Where a drag ended that was slow enough to carry something. */
  dropped?: [number, number];
  /** An event was posted while the session was not the user's to see. */
  reachedLockScreen?: boolean;
  /** The DYLD_* variables that reached the app that started last. */
  dyld?: Record<string, string>;
  /** The languages last given to Vision. */
  ocrLanguages?: string[];
  /** The title of each element whose AXValue was asked for although it is a password field. */
  passwordReads: string[];
}

export interface App {
  pid: number;
  name: string;
  bundleId?: string;
  executable?: string;
  hidden?: boolean;
  /** Front to back. */
  windows: SceneWindow[];
  /** Lets every Accessibility call run into its timeout. */
  frozen?: boolean;
  /** Answers every Accessibility call with this AXError. */
  axError?: number;
  /** Shows only its frame until AXManualAccessibility is set, and for a moment after. */
  electron?: boolean;
  wokenAtMs?: number;
  refusesFocus?: boolean;
  /** Setting AXFrontmost fails, so only System Events can activate it. */
  ignoresAxFrontmost?: boolean;
  /** The menu bar's items. Each has one child, its menu. */
  menus?: AxNode[];
  /** The titles of the menus that are open, outermost first. */
  openMenus?: string[];
  /** Pressing a menu's title does nothing. */
  keepsMenusShut?: boolean;
  /** Its menus close only on Escape. */
  ignoresCancel?: boolean;
  /** Goes by a key's code even for text, as a remote desktop does. Every app does so for a shortcut. */
  readsKeyCodes?: boolean;
  /** The action of the menu item that was chosen last. */
  chosen?: string;
  /** The path that its open panel was given. */
  opened?: string;
  /** Does not implement AXUIElementCopyMultipleAttributeValues. */
  refusesBatches?: boolean;
  /** Quits after answering this many Accessibility calls. */
  quitsAfterCalls?: number;
  /** Its pid is a real process, and the app is gone once that is. */
  real?: boolean;
}

export interface SceneWindow {
  id: number;
  title?: string;
  /** On the screen. Everything inside a window is placed from the window's top left. */
  bounds: Rect;
  layer?: number;
  alpha?: number;
  minimised?: boolean;
  /** False for a window that its app keeps out of captures. */
  shared?: boolean;
  colour?: Colour;
  /** x, y, width, height, colour. */
  patches?: [...Rect, Colour][];
  /** Colours that the window takes in turn, one for each still; the last one stays unless `loop`. */
  frames?: Colour[];
  loop?: boolean;
  /** Each is painted as a bar in a colour of its own, which the Vision model finds in the image it is given. */
  text?: { text: string; bounds: Rect; confidence?: number }[];
  /** Follow the title bar's own elements. Null for a window that Accessibility does not know. */
  elements?: AxNode[] | null;
  /** Overrides for the window's own element. */
  ax?: Partial<AxNode>;
  /** Stands for the launch: the ring and the corner arcs are drawn differently for each number. */
  launch?: number;
  /** Has a close button, which is red while the window is active and grey otherwise. */
  showsFocus?: boolean;
  /** It ignores the mouse. */
  clickThrough?: boolean;
  /** The ID of the window that this sheet hangs from. */
  sheetOf?: number;
}

export interface AxNode {
  role?: string;
  subrole?: string;
  title?: string;
  description?: string;
  identifier?: string;
  value?: unknown;
  placeholder?: string;
  bounds?: Rect;
  enabled?: boolean;
  /** What a menu item says while its menu is closed. */
  enabledWhenLastOpen?: boolean;
  modal?: boolean;
  selected?: boolean;
  /** Typing goes into the focused element's value. */
  focused?: boolean;
  refusesFocus?: boolean;
  ringless?: boolean;
  hidden?: unknown;
  children?: AxNode[] | string;
  /** AXErrors by attribute name. */
  errors?: Record<string, number>;
  /** Names this node, so that `{ same: key }` can stand for it elsewhere in the tree. */
  key?: string;
  same?: string;
}

const DEFAULTS: Scene = {
  apps: [],
  displays: [{ id: 1, name: 'Built-in Retina Display', bounds: [0, 0, 720, 450], scale: 2 }],
  screenRecording: true,
  accessibility: true,
  automation: 'granted',
  profile: 'Color LCD',
  cameras: 1,
  stills: 0,
  typed: {},
  clicks: [],
  passwordReads: [],
};

export function readScene(folder: string): Scene {
  const scene = JSON.parse(readFileSync(join(folder, 'scene.json'), 'utf8'));
  scene.apps = scene.apps.filter((app) => !app.real || isAlive(app.pid));
  if (!scene.apps.some(({ pid }) => pid === scene.frontmost)) scene.frontmost = scene.apps[0]?.pid;
  return scene;
}

export function writeScene(folder: string, scene: Partial<Scene>) {
  const draft = join(folder, `scene-${process.pid}.json`);
  writeFileSync(draft, JSON.stringify({ ...DEFAULTS, ...scene }));
  renameSync(draft, join(folder, 'scene.json'));
}

export function changeScene(folder: string, edit: (scene: Scene) => void) {
  const lock = join(folder, 'scene.lock');
  // A stand-in may be killed while it has the lock.
  for (const endMs = Date.now() + 3000; !takes(lock) && Date.now() < endMs; ) block(1);
  try {
    const scene = readScene(folder);
    edit(scene);
    writeScene(folder, scene);
    return scene;
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}

/** Front to back, as the window server has them. */
export function windowsOnScreen(scene: Scene) {
  const front = (app) => Number(app.pid === scene.frontmost);
  return scene.apps
    .toSorted((a, b) => front(b) - front(a))
    .flatMap((app) =>
      app.hidden ? [] : app.windows.filter((window) => !window.minimised).map((window) => ({ app, window })),
    )
    .sort((a, b) => (b.window.layer ?? 0) - (a.window.layer ?? 0));
}

/** The window that a press would reach. */
export function windowAt(scene: Scene, { x, y }) {
  const holds = ([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height;
  if (!scene.displays.some(({ bounds }) => holds(bounds))) return undefined;
  return windowsOnScreen(scene).find(({ window }) => !window.clickThrough && holds(window.bounds));
}

export function block(ms: number) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

function takes(lock) {
  try {
    mkdirSync(lock);
    return true;
  } catch {
    return false;
  }
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
