import { hasCode } from '../../base/errors.ts';
import { sizeOf, translate, union } from '../../base/geometry.ts';
import { blend, createImage, isInvisible, paste } from '../../core/image/image.ts';
import type { Picture } from '../../core/image/picture.ts';
import { pictureOf, stillOf } from '../../core/image/picture.ts';
import type { DesktopSession, Window } from '../../desktop/common/desktop.ts';
import { isPopup } from '../../desktop/common/desktop.ts';
import { listView } from './framing.ts';
import { layOut } from './layout.ts';
import type { AppSession, Framed, LiveView } from './watched.ts';

/** An overlay may open or close between a capture and the listing after it. */
const ATTEMPTS = 5;

/** Captures a window with its popups and dialogs, as one picture. `last` is the frame before, if there was one. */
export async function takeFrame(session: AppSession, id: number, last?: LiveView): Promise<LiveView> {
  const { desktop, signal } = session;
  let detached = (last?.windows.length ?? 1) > 1;
  for (let attempt = 1; ; attempt++) {
    const startedAt = new Date();
    const pictures = [await desktop.captureWindow(id, signal, { detached })];
    const framed = await listView(session, id);
    const [window, ...overlays] = framed.windows;
    if (overlays.length > 0 !== detached && attempt < ATTEMPTS) {
      detached = !detached;
      continue;
    }
    const windows: Framed['windows'] = [window];
    for (const overlay of overlays) {
      const drawn = await captureOverlay(session, overlay, detached);
      if (!drawn || isInvisible(drawn.image)) continue;
      windows.push(overlay);
      pictures.push(drawn);
    }
    return frameOf({ ...framed, windows }, pictures, startedAt);
  }
}

/** Captures the window alone, as it was listed. */
export async function takeAlone({ desktop, signal }: DesktopSession, window: Window): Promise<LiveView> {
  const startedAt = new Date();
  const picture = await desktop.captureWindow(window.id, signal);
  return { ...frameOf(lone(window), [picture], startedAt), isAlone: true };
}

/** The first window of a view, by itself. */
export function windowOf({ windows: [window], pictures, startedAt, capturedAt }: LiveView): LiveView {
  return { ...frameOf(lone(window), pictures.slice(0, 1), startedAt), capturedAt, isAlone: true };
}

/** A popup may close at any moment, but one that is open and cannot be captured must not go unseen. */
function captureOverlay({ desktop, signal }: AppSession, { id }: Window, detached: boolean): Promise<Picture | null> {
  return desktop.captureWindow(id, signal, { detached }).catch(async (error) => {
    if (!hasCode(error, 'window_unavailable')) throw error;
    const { windows, popups } = await desktop.listWindows(signal);
    if ([...windows, ...popups].some((window) => window.id === id)) throw error;
    return null;
  });
}

function frameOf(framed: Framed, pictures: Picture[], startedAt: Date): LiveView {
  const view = layOut(
    framed,
    pictures.map(({ image }) => sizeOf(image)),
  );
  const compose = (): Picture => {
    const boxes = view.layers.map(({ bounds }) => bounds);
    const image = createImage(boxes.reduce(union));
    for (const [index, box] of boxes.entries())
      (isPopup(view.windows[index]!) ? blend : paste)(image, pictures[index]!.image, box);
    const rim = boxes.flatMap(({ x, y }, index) => pictures[index]!.rim?.map((part) => translate(part, x, y)) ?? []);
    return pictureOf(image, pictures[0]!.dpi, rim);
  };
  const picture = stillOf(pictures.length > 1 ? compose() : pictures[0]!);
  return { ...view, picture, pictures, startedAt, capturedAt: new Date() };
}

function lone(window: Window): Framed {
  return { windows: [window], stack: [window], asides: [], leftOut: [] };
}
