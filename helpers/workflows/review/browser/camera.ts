import { type Box, centre, type Point, type Size } from '../../../base/geometry.ts';
import { clamp } from './dom.ts';

const MAX_ZOOM = 64;
const MARGIN_PX = 14;
/** Icons and other tiny images start enlarged, up to about this size. */
const SMALL_PX = 256;

/** A framed digit is shown with about a word on either side. */
const CONTEXT_PX = 90;

interface Subject {
  box: Box;
  spot: Point;
}

/** Which part of the image the panes show. They share one camera, so they never drift apart. */
export class Camera {
  image: Size = { width: 1, height: 1 };
  pane: Size = { width: 1, height: 1 };
  /** What zooming in on the whole picture goes to. */
  aim: Subject | null = null;
  private chosenZoom: number | null = null;
  private target: Point = { x: 0, y: 0 };
  /** What was last framed, until the reader moves away from it. */
  private subject: Subject | null = null;

  get zoom(): number {
    return this.chosenZoom ?? this.fittingZoom(this.pane);
  }

  get isFitted(): boolean {
    return this.chosenZoom === null;
  }

  /** Where the image's top left corner lies in a pane: centred if it fits, else never leaving a gap. */
  get origin(): Point {
    const along = (pane: number, image: number, target: number): number => {
      const spare = pane - image * this.zoom;
      const offset = pane / 2 - target * this.zoom;
      return Math.round(spare >= 2 * MARGIN_PX ? spare / 2 : clamp(offset, spare - MARGIN_PX, MARGIN_PX));
    };
    return {
      x: along(this.pane.width, this.image.width, this.target.x),
      y: along(this.pane.height, this.image.height, this.target.y),
    };
  }

  fittingZoom({ width, height }: Size): number {
    const { image } = this;
    const fit = Math.min((width - 2 * MARGIN_PX) / image.width, (height - 2 * MARGIN_PX) / image.height);
    const largest = Math.max(1, Math.floor(SMALL_PX / Math.max(image.width, image.height)));
    return fit >= 1 ? Math.min(Math.floor(fit), largest, MAX_ZOOM) : Math.max(fit, 0.001);
  }

  toImage({ x, y }: Point): Point {
    const { origin, zoom } = this;
    return { x: (x - origin.x) / zoom, y: (y - origin.y) / zoom };
  }

  fit(): void {
    this.chosenZoom = null;
    this.subject = null;
  }

  /** The image point under `anchor` stays there. Without one, what was framed stays in view. */
  zoomTo(zoom: number, anchor?: Point): void {
    if (anchor) this.subject = null;
    else if (this.isFitted) this.subject ??= this.aim;
    const { middle, pane, subject } = this;
    const fixed = anchor ?? middle;
    const held = this.toImage(fixed);
    this.chosenZoom = zoom <= Math.min(this.fittingZoom(this.pane), 0.999) ? null : Math.min(zoom, MAX_ZOOM);
    this.target = { x: held.x + (middle.x - fixed.x) / this.zoom, y: held.y + (middle.y - fixed.y) / this.zoom };
    if (!subject) return;
    const fits = subject.box.width * this.zoom <= pane.width && subject.box.height * this.zoom <= pane.height;
    this.target = fits ? centre(subject.box) : subject.spot;
  }

  /** Goes to the next power of two, where every image pixel has the same size on screen. */
  step(direction: 1 | -1, anchor?: Point): void {
    const power = Math.log2(this.zoom);
    this.zoomTo(2 ** (direction > 0 ? Math.floor(power) + 1 : Math.ceil(power) - 1), anchor);
  }

  pan(dx: number, dy: number): void {
    this.subject = null;
    this.target = this.toImage({ x: this.middle.x + dx, y: this.middle.y + dy });
  }

  /** Shows the box with enough around it to tell where it is. */
  frame(box: Box, spot: Point = centre(box)): void {
    const across = Math.max(box.width * 1.2 + 24, CONTEXT_PX);
    const room = Math.min(this.pane.width / across, this.pane.height / (box.height * 1.2 + 24));
    this.subject = { box, spot };
    this.zoomTo(room >= 1 ? Math.min(Math.floor(room), 16) : room);
  }

  private get middle(): Point {
    return { x: this.pane.width / 2, y: this.pane.height / 2 };
  }
}
