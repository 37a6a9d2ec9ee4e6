import type { Conditions } from '../../base/contracts/capture.ts';
import type { LiveElement } from '../../base/contracts/element.ts';
import type { Engine } from '../../base/contracts/query.ts';
import type { SeerError } from '../../base/errors.ts';
import type { Box, Point, Size } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import type { Image } from '../../core/image/image.ts';
import type { Picture } from '../../core/image/picture.ts';
import type { Chord } from '../../core/steps/chord.ts';

/**
 * Everything Seer asks of an operating system. Failures are SeerErrors; a method given a signal
 * stops its work and rejects with the signal's reason.
 */
export interface Desktop extends Screens, Reader, Input {
  /** What this desktop hides from Seer, if a user should be told. */
  readonly caveat?: string;
  /** Resolves when the connection ends, on a back end that holds one. */
  readonly lost?: Promise<void>;
  /** Probes without prompting, and never throws for something merely missing. */
  diagnose(signal?: AbortSignal): Promise<Diagnosis>;
  /** What shapes this window's pixels, as far as the system tells. */
  conditionsOf(window: Window): Promise<Conditions>;
  /** The ffmpeg input for recording a display, or part of one. */
  videoSource(request: VideoRequest, signal?: AbortSignal): Promise<VideoSource>;
  close(): Promise<void>;
}

/** A session that is connected to a desktop, and has that desktop's environment. */
export interface DesktopSession extends Session {
  desktop: Desktop;
}

export interface Screens {
  /** A capture is quick, and never makes the system ask the user anything. */
  readonly capturesQuietly: boolean;
  /** Why captures would not show real windows, as on macOS without Screen Recording; null if they would. */
  captureRefusal(signal?: AbortSignal): Promise<SeerError | null>;
  /** The main display first. */
  listDisplays(signal?: AbortSignal): Promise<Display[]>;
  /** On-screen app windows, front to back. */
  listWindows(signal?: AbortSignal): Promise<WindowList>;
  /**
   * The window alone, whole, at native resolution, without shadow or cursor. Throws `window_unavailable`
   * unless it is on screen before and after, and `screen_recording_required` without that permission.
   * The picture may be handed out again, so it must not be drawn on.
   */
  captureWindow(id: number, signal?: AbortSignal, options?: CaptureOptions): Promise<Picture>;
  captureDisplay(id: number, signal?: AbortSignal): Promise<Picture>;
  /** Tells of drawing in any window that has been captured, and of windows that open, close or move. Returns what stops that. */
  onDrawing?(listener: (drawing: Drawing) => void): () => void;
  /** With `onDrawing`: a part of such a window, at the cost of that part. Throws `window_unavailable` if it has gone or shrunk. */
  capturePart?(id: number, box: Box, signal?: AbortSignal): Promise<Image>;
}

export interface Drawing {
  /** On the performance clock. */
  atMs: number;
  /** Absent if a window opened, closed, moved or got a new title. The box is in the pixels of that window's capture. */
  place?: { windowId: number; box: Box };
}

export interface Reader {
  /** The window's accessibility tree, depth first from the window. Passwords are never read. */
  readElements(window: Window, signal?: AbortSignal, options?: ReadOptions): Promise<ElementTree>;
  /** Resolves once the app has handled its events, or at once if it cannot be asked. Absent where only `readElements` can tell. */
  awaitAnswer?(window: Window, signal: AbortSignal): Promise<void>;
  /**
   * Makes an app that `awaitAnswer` cannot ask do something that only a running one does. It costs more, so call it once for a view.
   * True once the app has shown that it runs, and false at once if that cannot be told. A frozen app is waited for until the signal aborts.
   */
  proveAlive?(window: Window, signal: AbortSignal): Promise<boolean>;
  /** Those of these elements that have the focus. It is much quicker than reading the tree. */
  focusedAmong?(handles: string[], signal?: AbortSignal): Promise<string[]>;
  /** What is in these menu bars, closed menus too, and which of these controls have a key of their own. */
  readShortcuts?(bars: string[], controls: string[], signal?: AbortSignal): Promise<Shortcuts>;
  /** Lines or labels, top to bottom and then left to right. */
  readText(image: Image, request: TextRequest, signal?: AbortSignal): Promise<TextLine[]>;
}

export interface Input {
  /** Raises the window and gives it the keyboard focus, or throws `focus_failed`. False if it had the focus already. */
  activate(window: Window, signal?: AbortSignal): Promise<boolean>;
  /** Whether a menu of this window's app takes the keys. */
  holdsKeys(window: Window, signal?: AbortSignal): Promise<boolean>;
  /** With a target, throws `target_covered` rather than press in another window. No button stays down. */
  point(gesture: Gesture, target: Window | null, signal?: AbortSignal): Promise<void>;
  /** In a text, "\n" is Return and "\t" is Tab. With a target, throws `focus_failed` rather than type into another app. */
  type(keys: string | Chord, target: Window | null, signal?: AbortSignal): Promise<void>;
  /** Asks for a size. The app may allow another. */
  resize(window: Window, size: Size, signal?: AbortSignal): Promise<void>;
  /** Where menus lie outside windows: chooses an item of the app's menu bar, or says why not. */
  chooseMenu?(window: Window, path: string[], signal?: AbortSignal): Promise<MenuMiss | null>;
  /** Where menus lie outside windows: each item of the app's menu bar that opens no further menu. */
  listMenus?(window: Window, signal?: AbortSignal): Promise<{ path: string[]; enabled: boolean }[]>;
  /** Where a file chooser takes a path in a sheet of its own: the keys that bring that up. */
  readonly pathSheetKeys?: string;
  /** Gives the element with this handle the focus, with no key or press. False if the app refuses. */
  moveFocus?(handle: string, signal?: AbortSignal): Promise<boolean>;
  /** Where Tab can be set to pass over most controls: says so, if it is. */
  tabSkips?(signal?: AbortSignal): Promise<string | undefined>;
  /** Asks a web page to scroll the element with this handle into view. */
  reveal?(handle: string, signal?: AbortSignal): Promise<void>;
  /** Asks a web page whether a press would reach the element. `at` is a share of its width and height. Null if it cannot tell. */
  isHit?(handle: string, at: Point, signal?: AbortSignal): Promise<boolean | null>;
}

export interface Shortcuts {
  /** The names of the menus' items. */
  commands: string[];
  /** Handles. */
  bound: string[];
  /** Handles of those that Return presses. */
  defaults: string[];
}

/** In screen points. */
export type Gesture =
  | {
      kind: 'click' | 'double_click' | 'right_click' | 'hover';
      at: Point /** The pointer leaves as soon as the button is up. */;
      leaves?: boolean;
      /** Told when the last press went out. That is never after the app had it, or a slow answer could pass as quick. */
      onPress?(atMs: number): void;
    }
  | { kind: 'wheel'; at: Point /** Down and right are positive. */; notches: Point }
  | { kind: 'drag'; at: Point; to: Point };

export interface MenuMiss {
  level: number;
  /** The titles at that level; null if the item is there, but disabled. */
  titles: string[] | null;
}

export interface CaptureOptions {
  /** Leaves out the sheets and popovers that some systems draw with their window. */
  detached?: boolean;
}

export interface ReadOptions {
  /** The window's open popups, back to front. An element in one has its place in this list, from 1, as its `layer`. */
  popups?: Window[];
  /** Gives elements the fields of `LiveElement`. With "all", those that are scrolled out of view are read too; with "outside", those beyond the window that no scrolling would show.
   * With "keyboard", both kinds, and each element has a handle if the system has any. */
  live?: 'shown' | 'all' | 'outside' | 'keyboard';
}

export interface Display {
  id: number;
  name: string;
  /** In screen points. */
  bounds: Box;
  pixels: Size;
}

export interface Window {
  id: number;
  pid: number | null;
  /** The most telling of the app's names. */
  process: string;
  /** Every name the app answers to, `process` included. */
  names: string[];
  /** The bundle identifier on macOS; the application ID or window class on Linux. */
  bundleId: string;
  title: string;
  /** Describes the app, not the window. */
  frontmost: boolean;
  /** In screen points, of exactly what a capture shows. */
  bounds: Box;
  /** A tooltip is a popup that the pointer brought up by resting. */
  kind: 'window' | 'dialog' | 'splash' | 'popup' | 'tooltip';
  /** The window that it belongs to, if it says. */
  parent: number | null;
  /** Its parent takes no input while it is open. */
  modal: boolean;
  /** It has no title bar from the system. */
  bare: boolean;
}

export interface WindowList {
  windows: Window[];
  /** Menus, lists, popovers and tooltips, front to back. */
  popups: Window[];
  processesSkipped: number;
  windowsSkipped: number;
}

export interface ElementTree {
  elements: LiveElement[] /** Gaps in the tree, such as "node_limit_reached"; unique. */;
  issues: string[];
  /** How to make the app expose more, when its tree holds nothing but the frame. */
  advice?: string;
  /** What read it, on a system that has more than one way. */
  engine?: Engine;
}

export interface TextRequest {
  /** As the user typed them; empty for the platform's default. */
  languages: string[];
  /** Pixels per point. */
  scale: number;
  /** Lines that touch none of these need not be read. */
  within?: Box[];
  /** Told what read the text, on a system that has more than one way. */
  onEngine?(engine: Engine): void;
}

export interface TextLine {
  text: string;
  /** From 0 to 1. */
  confidence: number;
  /** In image pixels. */
  bounds: Box;
}

export interface Diagnosis {
  frontmostProcess: string | null;
  /** The tools for listing windows exist. */
  canQueryWindows: boolean;
  /** A visible window was readable. */
  windowReadable: boolean;
  canCapture: boolean;
  canReadElements: boolean;
  canReadText: boolean;
  problems: Problem[];
}

export interface Problem {
  kind: 'program' | 'permission' | 'service';
  name: string;
  /** Finding and capturing windows needs it. */
  required: boolean;
  /** What does not work without it. */
  affects: string;
  /** The exact command or setting. */
  fix: string;
}

export interface VideoRequest {
  /** In screen points; the whole display if absent. */
  region?: Box;
  framerate: number;
  /** An AVFoundation device on macOS. */
  deviceIndex?: string;
  cursor: boolean;
  clicks: boolean;
}

export interface VideoSource {
  /** ffmpeg arguments, up to and including "-i SOURCE". */
  inputArguments: string[];
  /** Video filters that must come first, such as a crop. */
  filters: string[];
  deviceIndex: string | null;
}

export function isPopup({ kind }: Pick<Window, 'kind'>): boolean {
  return kind === 'popup' || kind === 'tooltip';
}
