import { type Box, boxOf, type Size, scaleBox, subtract, translate } from '../../../base/geometry.ts';
import type { PageCheck, Surface } from '../model.ts';
import { placeBadges } from './badges.ts';
import type { Camera } from './camera.ts';
import { element, setVariables } from './dom.ts';

const GRID_FROM_ZOOM = 12;

export interface Scene {
  picture: HTMLCanvasElement;
  /** The size it has on the baseline's grid. */
  size: Size;
  /** Where it shows anything, if not everywhere. */
  surfaces?: Surface[];
  /** Changed pixels, to show over a faded picture. */
  marks?: HTMLCanvasElement;
}

/** One window onto an image, with the outlines of changes and masks above it. */
export class Pane {
  readonly frame: HTMLElement;
  private readonly canvas: HTMLCanvasElement;
  private readonly overlay: HTMLElement;
  private readonly caption: HTMLElement;
  private badges: { box: Box; badge: HTMLElement }[] = [];

  constructor(figure: HTMLElement) {
    this.frame = figure.querySelector('.pane')!;
    this.canvas = figure.querySelector('canvas')!;
    this.overlay = figure.querySelector('.marks')!;
    this.caption = figure.querySelector('figcaption')!;
  }

  label(title: string, detail: string): void {
    this.caption.replaceChildren(element('b', '', title), ` ${detail}`);
  }

  /** Problems are those of the current image. */
  outline(check: PageCheck, own: 'baseline' | 'current'): void {
    const { changes, problems, masks, pictures, stretched } = check;
    const { baseline, current } = pictures;
    this.badges = [];
    const marks = [...problems, ...changes].flatMap(({ kind, boxes, follows }, index) => {
      const isProblem = index < problems.length;
      return (isProblem && own === 'baseline' ? [] : boxes).map((box) => {
        const badge = badgeOf(check, index);
        this.badges.push({ box, badge });
        const made = placed(isProblem ? `mark problem ${kind}` : 'mark change', box, badge);
        made.classList.toggle('effect', follows !== undefined);
        made.dataset.mark = String(index);
        return made;
      });
    });
    const beyond = (side: string, size?: Size, other?: Size): HTMLElement[] =>
      size && other && !stretched
        ? subtract(boxOf(size), boxOf(other)).map((box) => placed(`unshared only-${side}`, box))
        : [];
    this.overlay.replaceChildren(
      ...beyond('baseline', baseline, current),
      ...beyond('current', current, baseline),
      ...masks.flatMap((mask) => mask.bounds).map((box) => placed('mask', box)),
      ...(pictures[own]?.surfaces ?? []).flatMap(({ label, bounds }) =>
        label ? placed('surface', bounds, element('span', '', label)) : [],
      ),
      ...marks,
    );
  }

  emphasise(index: number): void {
    for (const box of this.overlay.querySelectorAll<HTMLElement>('.mark'))
      box.classList.toggle('active', box.dataset.mark === String(index));
  }

  draw(scene: Scene | undefined, { origin, zoom, pane }: Camera): void {
    const ratio = devicePixelRatio;
    // Setting the size also clears the canvas.
    Object.assign(this.canvas, { width: Math.round(pane.width * ratio), height: Math.round(pane.height * ratio) });
    Object.assign(this.canvas.style, {
      width: `${this.canvas.width / ratio}px`,
      height: `${this.canvas.height / ratio}px`,
    });
    setVariables(this.overlay, { zoom, left: origin.x, top: origin.y });
    const marked = this.badges.map(({ box, badge }) => ({
      box: translate(scaleBox(box, zoom), origin.x, origin.y),
      digits: badge.textContent.length,
    }));
    for (const [index, { x, y }] of placeBadges(marked, pane).entries())
      setVariables(this.badges[index]!.badge, { dx: x - marked[index]!.box.x, dy: y - marked[index]!.box.y });
    if (!scene) return;
    const { picture, size, marks, surfaces } = scene;
    const grounds = surfaces?.map(({ bounds }) => bounds) ?? [boxOf(size)];
    const context = this.canvas.getContext('2d')!;
    const scale = zoom * ratio;
    context.setTransform(scale, 0, 0, scale, Math.round(origin.x * ratio), Math.round(origin.y * ratio));
    drawChequers(context, grounds, zoom);
    context.imageSmoothingEnabled = scale < 2 && scale * size.width !== picture.width;
    context.imageSmoothingQuality = 'high';
    context.drawImage(picture, 0, 0, size.width, size.height);
    if (marks) drawMarks(context, marks, grounds, scale);
    if (zoom >= GRID_FROM_ZOOM) drawGrid(context, size, scale);
  }
}

/** Changes have numbers, and the problems that have a place have letters. `index` counts the problems first. */
export function badgeOf({ problems }: PageCheck, index: number): HTMLElement {
  const rank = problems.slice(0, index).filter(({ boxes }) => boxes.length > 0).length;
  const letters = String.fromCharCode(65 + (rank % 26)).repeat(1 + Math.floor(rank / 26));
  return element('span', 'number', index < problems.length ? letters : String(index - problems.length + 1));
}

function placed(className: string, box: Box, ...children: Node[]): HTMLElement {
  const made = element('div', className, ...children);
  setVariables(made, box);
  return made;
}

/** The ground that shows through transparent pixels. */
function drawChequers(context: CanvasRenderingContext2D, grounds: Box[], zoom: number): void {
  const tile = Object.assign(element('canvas', ''), { width: 16, height: 16 }).getContext('2d')!;
  tile.fillStyle = '#f0f0f0';
  tile.fillRect(0, 0, 16, 16);
  tile.fillStyle = '#c4c4c4';
  for (const corner of [0, 8]) tile.fillRect(corner, corner, 8, 8);
  const pattern = context.createPattern(tile.canvas, 'repeat')!;
  pattern.setTransform(new DOMMatrix().scale(1 / zoom));
  context.fillStyle = pattern;
  // Whole screen pixels only, or the ground would fringe an opaque image.
  for (const { x, y, width, height } of grounds) {
    const [left, top] = [Math.ceil(x * zoom) / zoom, Math.ceil(y * zoom) / zoom];
    context.fillRect(
      left,
      top,
      Math.floor((x + width) * zoom) / zoom - left,
      Math.floor((y + height) * zoom) / zoom - top,
    );
  }
}

function drawMarks(context: CanvasRenderingContext2D, marks: HTMLCanvasElement, grounds: Box[], scale: number): void {
  context.fillStyle = 'rgb(255 255 255 / 75%)';
  // One path, so that a popup over the window is faded only once.
  const shown = new Path2D();
  for (const { x, y, width, height } of grounds) shown.rect(x, y, width, height);
  context.fill(shown);
  // Shrinking thins a lone pixel to nearly nothing; drawing it again brings it back.
  const passes = Math.min(16, Math.ceil(1 / scale ** 2));
  for (let pass = 0; pass < passes; pass++) context.drawImage(marks, 0, 0);
}

function drawGrid(context: CanvasRenderingContext2D, { width, height }: Size, scale: number): void {
  context.fillStyle = 'rgb(128 128 128 / 30%)';
  for (let x = 1; x < width; x++) context.fillRect(x, 0, 1 / scale, height);
  for (let y = 1; y < height; y++) context.fillRect(0, y, width, 1 / scale);
}
