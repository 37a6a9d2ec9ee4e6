import type { Layer } from '../../base/contracts/element.ts';
import type { Point, Size } from '../../base/geometry.ts';
import type { Picture, Still } from '../../core/image/picture.ts';
import { blank } from '../../core/secrets/secret.ts';
import type { View } from '../../core/view/view.ts';
import type { DesktopSession, Window } from '../../desktop/common/desktop.ts';
import type { Target } from '../../desktop/common/target.ts';
import { secretsOn } from '../../desktop/processes/secrets.ts';
import type { App } from '../launch/app.ts';
import type { Reading } from './tree.ts';

/** A session that follows one app, from one observation to the next. */
export interface AppSession extends DesktopSession {
  watched: Watched;
  /** Leaves a view's asides out of it. */
  withoutAsides?: boolean;
}

/** Which app, and what is known of it so far. */
export interface Watched {
  target: Target;
  /** The app, if Seer started it. */
  launched?: App | null;
  /** Until when a window that is not there is waited for, on the performance clock. */
  deadlineMs: number;
  /** Refuses to choose among several windows, or to go on in another once this one has closed. */
  isStrict?: boolean;
  /** What a baseline shows. It tells the main window from a dialog, and keeps the dialogs in their approved order. */
  expected?: { title?: string; size: Size; dialogs: string[] };
  withTooltips?: boolean;
  /** The window in front gets the focus, as a window manager would give it. */
  givesFocus?: boolean;

  window?: Window;
  /** Input has gone to that window, so it stays the choice while it is open. */
  isChosen?: boolean;
  /** The windows that were open when the app was first seen. */
  earlier?: Set<number>;
  /** The view that ended the last wait for a condition. */
  awaited?: Sighting;
  /** How many readings of its tree are under way. A large tree keeps an app busy, through no fault of its own. */
  readings?: number;
  focus?: { seen: Set<number>; id?: number };
}

export function watching(
  session: DesktopSession,
  target: Target,
  { waitSeconds = 0, ...rest }: Omit<Watched, 'target' | 'deadlineMs'> & { waitSeconds?: number } = {},
): AppSession {
  const title = target.title && blank(target.title, secretsOn(session));
  return {
    ...session,
    watched: { ...rest, target: { ...target, title }, deadlineMs: performance.now() + waitSeconds * 1000 },
  };
}

/** The windows of a view, the one that was asked for first. */
export interface Framed {
  windows: [Window, ...Window[]];
  /** The same without the popups, from front to back. */
  stack: Window[];
  /** Those of them that the target's title does not mean. They take no input, and prove no presence. */
  asides: Window[];
  /** The app's windows that are no part of the view. */
  leftOut: Window[];
}

/** A view of a running app, which has no picture unless one was asked for. */
export interface Sighting extends Omit<View, 'picture'>, Framed {
  picture?: Picture & Still;
  layers: Layer[];
  shifts: Point[];
  /** Its bounds are from the corner of the first window, as the windows lie on the screen. */
  tree: Reading | null;
}

export interface LiveView extends Sighting {
  picture: Picture & Still;
  /** Its dialogs and popups were not looked for. */
  isAlone?: boolean;
  /** Of each window by itself. */
  pictures: Picture[];
  startedAt: Date;
  capturedAt: Date;
}
