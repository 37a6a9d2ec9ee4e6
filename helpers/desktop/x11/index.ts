import type { Session } from '../../base/session.ts';
import { abortable } from '../../base/time.ts';
import type { BusHints } from '../atspi/bus.ts';
import type { Desktop } from '../common/desktop.ts';
import { listDisplays } from './displays.ts';
import { borrowLink } from './link.ts';
import { awaitAnswer } from './ping.ts';
import { videoSource } from './video.ts';
import { isWaylandSession, WAYLAND_SUPPORT } from './wayland.ts';
import { listWindows } from './windows.ts';

export async function openX11Desktop(session: Session): Promise<Desktop> {
  const { env } = session;
  const { thing: link, giveBack } = await borrowLink(session);
  const { x, camera, lines } = link;
  const hints = async (): Promise<BusHints> => ({ ...(await (await import('./reader.ts')).busHints(x, env)), lines });

  return {
    caveat: isWaylandSession(env) ? WAYLAND_SUPPORT : undefined,
    lost: x.ended,
    diagnose: async (signal) => abortable((await import('./diagnose.ts')).diagnose(session, x), signal),
    conditionsOf: async (window) =>
      abortable((await import('./conditions.ts')).conditionsOf(session, x, window), session.signal),
    capturesQuietly: true,
    captureRefusal: async () => null,
    listDisplays: (signal) => abortable(listDisplays(x), signal),
    listWindows: (signal) => abortable(listWindows(x), signal),
    captureWindow: (id, signal) => abortable(camera.captureWindow(id, signal), signal),
    captureDisplay: (id, signal) => abortable(camera.captureDisplay(id), signal),
    onDrawing: (listener) => camera.listen(listener),
    capturePart: (id, box, signal) => abortable(camera.capturePart(id, box), signal),
    awaitAnswer: (window, signal) => abortable(awaitAnswer(x, window, signal), signal),
    proveAlive: async (window, signal) =>
      abortable((await import('./nudge.ts')).proveAlive({ ...session, signal }, x, window), signal),
    readElements: async (window, signal, options) =>
      abortable((await import('./reader.ts')).readWindowElements(x, hints(), window, signal, options), signal),
    readText: async (image, request, signal = session.signal) =>
      (await import('../ocr/index.ts')).readText({ ...session, signal }, image, request),
    activate: async (window, signal) =>
      abortable((await import('./keyboard-focus.ts')).activate(x, window, signal), signal),
    point: async (gesture, target, signal = session.signal) =>
      abortable((await import('./pointer.ts')).performGesture({ ...session, signal }, x, gesture, target), signal),
    holdsKeys: async (_window, signal) => abortable((await import('./keyboard-focus.ts')).isKeyboardGrabbed(x), signal),
    resize: async (window, size, signal) =>
      abortable((await import('./resize.ts')).resizeWindow(x, window, size), signal),
    reveal: async (handle, signal) => (await import('../atspi/page.ts')).reveal(await hints(), handle, signal),
    isHit: async (handle, at, signal) => (await import('../atspi/page.ts')).isHit(await hints(), handle, at, signal),
    focusedAmong: async (...args) => (await import('../atspi/keyboard.ts')).focusedAmong(await hints(), ...args),
    moveFocus: async (...args) => (await import('../atspi/keyboard.ts')).moveFocus(await hints(), ...args),
    readShortcuts: async (...args) => (await import('../atspi/keyboard.ts')).readShortcuts(await hints(), ...args),
    type: async (text, target, signal = session.signal) =>
      (await import('./keyboard.ts')).typeText({ ...session, signal }, x, text, target),
    videoSource: async (request, signal) => videoSource(env.DISPLAY!, await abortable(x.screenSize(), signal), request),
    close: () => giveBack(!session.signal.aborted),
  };
}
