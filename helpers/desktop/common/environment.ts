import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { SeerError } from '../../base/errors.ts';
import type { Size } from '../../base/geometry.ts';
import { outputPath } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { readProcessFile } from '../processes/facts.ts';

/** A desktop that Seer started. Its folder, private to the user, holds this description and its sockets. */
export interface PrivateDesktop {
  folder: string;
  mark: string;
  size: Size;
  serverPid: number;
  /** What a program needs in its environment to use the desktop. */
  variables: Record<string, string>;
}

/** The environment of the desktop that commands use: the project's detached one, if it has one. */
export function desktopEnvironment(session: Session): NodeJS.ProcessEnv {
  const detached = session.env.SEER_DESKTOP ? null : readDetached(session);
  if (detached === 'ended' || (detached && !isServing(detached))) {
    // Falling back to the user's own desktop could check, or type into, the wrong app.
    throw new SeerError('platform_unsupported', "this project's private desktop has ended", {
      nextAction: 'Start it again with "seer run --detach", or forget it with "seer run --stop".',
    });
  }
  return detached ? environmentOf(session, detached) : session.env;
}

// Each would lead an app back to another desktop, or switch its accessibility off.
const OUTSIDE_VARIABLES = [
  'WAYLAND_DISPLAY',
  'AT_SPI_BUS_ADDRESS',
  'NO_AT_BRIDGE',
  'GTK_A11Y',
  'SESSION_MANAGER',
  'SEER_SANDBOX',
];

export function environmentOf({ env }: Session, desktop: PrivateDesktop): NodeJS.ProcessEnv {
  const inherited = Object.entries(env).filter(([name]) => !OUTSIDE_VARIABLES.includes(name));
  return { ...Object.fromEntries(inherited), ...desktop.variables };
}

/** The file that names the folder of this project's detached desktop. */
export function detachedPointerPath(session: Session): string {
  return outputPath(session, 'desktop');
}

export function descriptionPath(folder: string): string {
  return join(folder, 'desktop.json');
}

/** The folder of this project's detached desktop, which may have been removed since. */
export function detachedFolder(session: Session): string | null {
  const pointer = detachedPointerPath(session);
  return existsSync(pointer) ? readFileSync(pointer, 'utf8').replace(/\n$/, '') : null;
}

export function readDetached(session: Session): PrivateDesktop | 'ended' | null {
  const folder = detachedFolder(session);
  return folder === null ? null : (readDescription(folder) ?? 'ended');
}

export function readDescription(folder: string): PrivateDesktop | null {
  const description = descriptionPath(folder);
  // It sets programs' environment, so only the user's own file counts.
  if (statSync(description, { throwIfNoEntry: false })?.uid !== process.getuid?.()) return null;
  return JSON.parse(readFileSync(description, 'utf8'));
}

/** The mark tells our X server from a later process with its pid, or a later server with its display number. */
export function isServing(desktop: PrivateDesktop): boolean {
  return readProcessFile(desktop.serverPid, 'environ').includes(desktop.mark);
}
