import { borrow } from '../../base/keeper.ts';
import type { Session } from '../../base/session.ts';
import { uninterrupted } from '../../base/session.ts';
import type { Desktop } from '../common/desktop.ts';
import { readElements } from './accessibility.ts';
import { videoSource } from './avfoundation.ts';
import { diagnose } from './diagnose.ts';
import { macInput } from './input.ts';
import { Natures } from './natures.ts';
import { holdOsascript } from './osascript.ts';
import { macScreens } from './screens.ts';
import { tabSkips } from './tab-key.ts';
import { readText } from './vision.ts';

/** A wait reads many times, and would repeat its warning for each. A desktop that is open for hours must still repeat it. */
const WARN_AGAIN_MS = 60_000;

/** Holds an osascript until it is closed. Each capture starts screencapture. Both are found on the session's PATH. */
export async function openMacDesktop(given: Session): Promise<Desktop> {
  const toldAtMs = new Map<string, number>();
  const warn = (message: string): void => {
    if (Date.now() - (toldAtMs.get(message) ?? 0) < WARN_AGAIN_MS) return;
    toldAtMs.set(message, Date.now());
    given.warn(message);
  };
  const session = { ...given, warn };
  const { giveBack } = await borrow(given.keeper, `osascript ${given.env.PATH}`, () => ({
    // It replaces an osascript that has died or hangs by itself, and an idle one keeps no process running.
    resume: async () => true,
    rest() {},
    close: holdOsascript({ ...uninterrupted(session), cleanups: new Set() }).release,
  }));
  const under = (signal: AbortSignal = session.signal): Session => ({ ...session, signal });
  const natures = new Natures();
  return {
    ...macScreens(session, natures),
    ...macInput(session, natures),
    readElements: (window, signal, options) => readElements(window, under(signal), options),
    readText: (image, request, signal) => readText(image, request, under(signal)),
    tabSkips: (signal) => tabSkips(under(signal)),
    videoSource: (request, signal) => videoSource(request, under(signal)),
    diagnose: (signal) => diagnose(under(signal)),
    close: () => giveBack(true),
  };
}
