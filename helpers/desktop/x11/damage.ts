import type { Box } from '../../base/geometry.ts';
import { withBox } from '../../base/geometry.ts';
import type { Drawing } from '../common/desktop.ts';
import type { Connection, XEvent } from './connection.ts';

export const RAW_RECTANGLES = 0;
const WM_NAME = 39;
const REARRANGING = ['MapNotify', 'UnmapNotify', 'ConfigureNotify'];

export function damagedBox(event: XEvent): Box {
  const { x, y, w, h } = event.area as Record<'x' | 'y' | 'w' | 'h', number>;
  return { x, y, width: w, height: h };
}

/** Knows where each followed window has been drawn on since it was last asked. */
export class DamageLog {
  private readonly x: Connection;
  private readonly dirty: Map<number, Box[]> = new Map();
  private readonly windows: Map<number, number> = new Map();
  private readonly listeners: Set<(drawing: Drawing) => void> = new Set();
  /** Our clock less the server's, by the event that came quickest. */
  private clockOffsetMs: number = Infinity;

  constructor(x: Connection) {
    this.x = x;
    x.onEvent((event) => this.note(event));
  }

  /** It lasts until the window or the connection ends. */
  async follow(windowId: number): Promise<void> {
    const [damage, id] = [await this.x.extension('damage'), this.x.allocateId()];
    this.windows.set(id, windowId);
    damage!.Create!(id, windowId, RAW_RECTANGLES);
    await this.x.sync();
  }

  /** All that has been drawn on, as of the server's last reply. */
  take(windowId: number): Box[] {
    const boxes = this.dirty.get(windowId) ?? [];
    this.dirty.delete(windowId);
    return boxes;
  }

  listen(listener: (drawing: Drawing) => void): () => void {
    const release = this.x.watchRoot();
    this.listeners.add(listener);
    return () => {
      if (this.listeners.delete(listener)) release();
    };
  }

  private note(event: XEvent): void {
    const nowMs = performance.now();
    const isRetitled = event.name === 'PropertyNotify' && event.atom === WM_NAME;
    if (isRetitled || REARRANGING.includes(event.name!))
      for (const listener of this.listeners) listener({ atMs: nowMs });
    const windowId = event.name === 'DamageNotify' ? this.windows.get(event.damage as number) : undefined;
    if (windowId === undefined) return;
    const box = damagedBox(event);
    this.dirty.set(windowId, withBox(this.dirty.get(windowId) ?? [], box));
    // The server's time says when the app drew, however late this process gets to hear of it.
    this.clockOffsetMs = Math.min(this.clockOffsetMs, nowMs - (event.time as number));
    const atMs = (event.time as number) + this.clockOffsetMs;
    for (const listener of this.listeners) listener({ atMs, place: { windowId, box } });
  }
}
