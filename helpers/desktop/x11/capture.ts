import { SeerError } from '../../base/errors.ts';
import type { Box } from '../../base/geometry.ts';
import { boxOf, intersect, sameBox, translate } from '../../base/geometry.ts';
import type { Image } from '../../core/image/image.ts';
import { crop, paste } from '../../core/image/image.ts';
import { type Picture, pictureOf } from '../../core/image/picture.ts';
import type { Drawing } from '../common/desktop.ts';
import { type Connection, unlessRefused } from './connection.ts';
import { DamageLog } from './damage.ts';
import { listDisplays } from './displays.ts';
import { readPixels } from './pixels.ts';
import { uncover } from './uncover.ts';
import { locate, type Placement } from './windows.ts';

const RESIZE_RETRIES = 5;
const BOUNDING_SHAPE = 0;

/** A window that has been given storage of its own, and its last picture. */
interface Track {
  ready: Promise<void>;
  /** Captures take turns, as each builds on the one before. */
  turn: Promise<unknown>;
  /** Within the X window, as of the last capture. */
  content: Box;
  last?: Picture;
}

/** Reads only the part of a window that has been drawn on since its last capture, so a still one costs no pixels. */
export class Camera {
  private readonly damage: DamageLog;
  private readonly x: Connection;
  private readonly tracks: Map<number, Track> = new Map();

  constructor(x: Connection) {
    this.x = x;
    this.damage = new DamageLog(x);
    x.onEvent(({ name, wid }) => {
      // The server reuses a closed window's ID.
      if (name === 'DestroyNotify') this.tracks.delete(wid as number);
      if (name === 'UnmapNotify') delete this.tracks.get(wid as number)?.last;
    });
  }

  async captureWindow(id: number, signal?: AbortSignal): Promise<Picture> {
    for (let attempt = 0; attempt < RESIZE_RETRIES; attempt++) {
      signal?.throwIfAborted();
      const placement = await locate(this.x, id);
      if (!placement) break;
      // Captures of one window share this step, so no one caller may cancel it.
      const track = this.tracks.get(id) ?? this.startTrack(id, placement.content);
      if ((await unlessRefused(track.ready)) === null) continue;
      const reading = track.turn.then(() => this.read(id, track, placement));
      track.turn = Promise.allSettled([reading]).then(() => {});
      const picture = await reading;
      if (picture) return picture;
    }
    throw gone(id);
  }

  private startTrack(id: number, content: Box): Track {
    const ready = uncover(this.x, id, content)
      .then(() => this.damage.follow(id))
      .catch((error) => {
        this.tracks.delete(id);
        throw error;
      });
    const track = { ready, turn: Promise.resolve(), content };
    this.tracks.set(id, track);
    return track;
  }

  /** Null if the window changed its size or went meanwhile. */
  private async read(id: number, track: Track, { content, unmanaged }: Placement): Promise<Picture | null> {
    const drawn = this.damage.take(id);
    // A popup's shape can change with no drawing.
    const last = !unmanaged && sameBox(track.content, content) ? track.last : undefined;
    const parts = last ? drawn.flatMap((box) => intersect(box, content) ?? []) : [content];
    if (parts.length === 0) return last!;
    Object.assign(track, { content, last: undefined });
    const [pixels, after] = await Promise.all([
      unlessRefused(Promise.all(parts.map((part) => readPixels(this.x, id, part)))),
      // The server answers in order, so this is as of after the pixels.
      locate(this.x, id),
    ]);
    if (!pixels || !after || !sameBox(content, after.content)) return null;
    const isWhole = parts.length === 1 && sameBox(parts[0]!, content);
    const image = isWhole ? pixels[0]! : { ...last!.image, data: last!.image.data.slice() };
    for (const [index, part] of isWhole ? [] : parts.entries())
      paste(image, pixels[index]!, translate(part, -content.x, -content.y));
    if (unmanaged) await clearOutsideShape(this.x, id, image, content);
    track.last = pictureOf(image);
    return track.last;
  }

  listen(listener: (drawing: Drawing) => void): () => void {
    return this.damage.listen(({ atMs, place }) => {
      const content = place && this.tracks.get(place.windowId)?.content;
      const box = content && intersect(place.box, content);
      if (box) listener({ atMs, place: { ...place, box: translate(box, -content.x, -content.y) } });
      else if (!place) listener({ atMs });
    });
  }

  async capturePart(id: number, box: Box): Promise<Image> {
    const content = this.tracks.get(id)?.content;
    const image = content && (await unlessRefused(readPixels(this.x, id, translate(box, content.x, content.y))));
    if (!image) throw gone(id);
    return image;
  }

  async captureDisplay(id: number): Promise<Picture> {
    const display = (await listDisplays(this.x)).find((candidate) => candidate.id === id);
    if (!display) throw new SeerError('window_not_found', `display ${id} not found`);
    return pictureOf(await readPixels(this.x, this.x.root, display.bounds));
  }
}

function gone(id: number): SeerError {
  return new SeerError('window_unavailable', `window ${id} is not on screen: it is closed, minimised or hidden`);
}

/** Around a popup with round corners or an arrow, its storage holds whatever was on the screen. */
async function clearOutsideShape(x: Connection, id: number, image: Image, content: Box): Promise<void> {
  const extension = await x.extension('shape');
  const shape =
    extension &&
    (await unlessRefused(x.ask<{ rectangles: number[][] }>(extension, 'GetRectangles', id, BOUNDING_SHAPE)));
  if (!shape) return;
  const whole = crop(image, boxOf(image));
  image.data.fill(0);
  for (const [left, top, width, height] of shape.rectangles) {
    const part = { x: left! - content.x, y: top! - content.y, width: width!, height: height! };
    paste(image, crop(whole, part), part);
  }
}
