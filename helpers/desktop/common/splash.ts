import { hasCode } from '../../base/errors.ts';
import { isControl } from '../../core/elements/roles.ts';
import type { DesktopSession, ElementTree, Window } from './desktop.ts';
import { NO_TREE } from './no-tree.ts';

/** How long a window that looks like a splash screen, without saying so, gets to give way. */
export const SPLASH_GRACE_MS = 5000;

export function looksLikeSplash(window: Window, tree: ElementTree | null): boolean {
  return window.bare && !tree?.elements.some(isControl);
}

/** The same for a window that has not been read, and was first listed this long ago. */
export async function mayYetGiveWay(
  { desktop, signal }: DesktopSession,
  window: Window,
  ageMs: number,
): Promise<boolean> {
  if (!window.bare || ageMs > SPLASH_GRACE_MS) return false;
  const tree = await desktop.readElements(window, signal).catch((error) => {
    if (!hasCode(error, ...NO_TREE, 'accessibility_timeout')) throw error;
    return null;
  });
  return looksLikeSplash(window, tree);
}
