import type { Box } from '../../base/geometry.ts';
import { intersect, translate } from '../../base/geometry.ts';
import type { Desktop, Drawing } from '../../desktop/common/desktop.ts';
import type { LiveView } from './watched.ts';

/** Knows when an app drew, which is sooner than the next frame shows it. */
export interface DrawingClock {
  /** When these places of a frame were last drawn on, if that was since the last call. */
  lastDrawnMs(frame: LiveView, places: Box[]): number | undefined;
  stop(): void;
}

/** Undefined where the desktop does not tell of drawing. */
export function startDrawingClock(desktop: Desktop): DrawingClock | undefined {
  const drawings: Drawing[] = [];
  const stop = desktop.onDrawing?.((drawing) => drawings.push(drawing));
  const lastDrawnMs = ({ windows, layers }: LiveView, places: Box[]): number | undefined =>
    drawings.splice(0).findLast(({ place }) => {
      const corner = layers[windows.findIndex(({ id }) => id === place?.windowId)]?.bounds;
      return corner && places.some((box) => intersect(box, translate(place!.box, corner.x, corner.y)));
    })?.atMs;
  return stop && { lastDrawnMs, stop };
}
