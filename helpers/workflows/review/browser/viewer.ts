import { type Box, boxOf, centre, formatSize, type Point, sizeOf, union } from '../../../base/geometry.ts';
import { type Mark, type PageCheck, type Pictures, type Terms, windowSize } from '../model.ts';
import { Camera } from './camera.ts';
import { closeUps } from './close-up.ts';
import { colourAt, decodePicture } from './decode.ts';
import { byId, clamp, element, onClick, setPressed, setVariables } from './dom.ts';
import { watchGestures } from './gestures.ts';
import { Pane, type Scene } from './pane.ts';

export const VIEWS = ['side', 'slider', 'blink', 'diff'] as const;
type View = (typeof VIEWS)[number];

const BLINK_MS = 600;

/** Two panes under one camera. The style sheet sets them beside or above each other to make the four views. */
export class Viewer extends EventTarget {
  private readonly terms: Terms;
  private readonly camera: Camera = new Camera();
  private readonly stage: HTMLElement = byId('stage');
  private readonly before: Pane = new Pane(byId('before'));
  private readonly after: Pane = new Pane(byId('after'));
  private pictures: Pictures = {};
  private scenes: { [Side in keyof Pictures]: Scene } = {};
  private view: View = 'side';
  private title = '';
  private split = 50;
  private isPaused: boolean = matchMedia('(prefers-reduced-motion: reduce)').matches;

  constructor(terms: Terms) {
    super();
    this.terms = terms;
    for (const button of byId('views').querySelectorAll('button'))
      button.addEventListener('click', () => this.setView(button.value as View));
    onClick('zoom-in', () => this.move((camera) => camera.step(1)));
    onClick('zoom-out', () => this.move((camera) => camera.step(-1)));
    onClick('zoom-level', () => this.move((camera) => camera.zoomTo(1)));
    onClick('zoom-fit', () => this.fit());
    onClick('highlights', () => this.toggleHighlights());
    onClick('pause', () => this.pause(!this.isPaused));
    for (const { frame } of [this.before, this.after])
      watchGestures(
        frame,
        this.camera,
        () => this.draw(),
        (point) => this.showPixel(point),
      );
    this.watchDivider();
    new ResizeObserver(() => this.draw()).observe(this.stage);
    setInterval(() => {
      if (this.view === 'blink' && !this.isPaused) this.stage.classList.toggle('flipped');
    }, BLINK_MS);
    this.pause(this.isPaused);
    this.toggleHighlights();
  }

  /** Only the open check's images are decoded. Rejects if the browser cannot read one. */
  async show(check: PageCheck): Promise<void> {
    const { pictures, stretched } = check;
    const { baseline, current } = pictures;
    this.pictures = pictures;
    this.title = this.terms.sides[check.showsBaseline ? 0 : 1];
    this.scenes = {};
    byId('viewer').hidden = !current;
    if (!current) return;
    const currentSize = sizeOf(stretched && baseline ? baseline : current);
    this.camera.image = union(boxOf(baseline ?? current), boxOf(currentSize));
    this.camera.fit();
    this.before.outline(check, 'baseline');
    this.after.outline(check, 'current');
    byId('highlights').hidden = !this.stage.querySelector('.marks > *');
    this.showPixel(null);
    this.stage.setAttribute('aria-busy', 'true');
    this.draw();
    const decoded = await Promise.all(
      Object.entries(pictures).map(async ([side, picture]) => [
        side,
        {
          picture: await decodePicture(picture),
          size: side === 'current' ? currentSize : sizeOf(picture),
          surfaces: picture.surfaces,
        },
      ]),
    );
    if (this.pictures !== pictures) return;
    this.scenes = Object.fromEntries(decoded);
    this.draw();
    this.stage.setAttribute('aria-busy', 'false');
  }

  closeUps(box: Box): HTMLElement[] {
    const { baseline, current } = this.scenes;
    return baseline && current ? closeUps([baseline, current], box) : [];
  }

  setView(view: View): void {
    this.view = view;
    this.draw();
  }

  move(change: (camera: Camera) => void): void {
    change(this.camera);
    this.draw();
  }

  fit(): void {
    this.move((camera) => camera.fit());
    this.dispatchEvent(new Event('fit'));
  }

  aimAt(mark: Mark | undefined): void {
    const box = mark?.boxes.reduce(union);
    this.camera.aim = box ? { box, spot: mark?.spot ?? centre(box) } : null;
  }

  emphasise(index: number): void {
    for (const pane of [this.before, this.after]) pane.emphasise(index);
  }

  toggleHighlights(): void {
    setPressed(byId('highlights'), this.stage.classList.toggle('highlighted'));
  }

  /** Stops the blinking and shows the other image. */
  flip(): void {
    this.pause(true);
    this.stage.classList.toggle('flipped');
    this.setView('blink');
  }

  slide(byPercent: number): void {
    this.split = clamp(this.split + byPercent, 0, 100);
    setVariables(this.stage, { split: `${this.split}%` });
    byId('divider').setAttribute('aria-valuenow', String(Math.round(this.split)));
  }

  private pause(isPaused: boolean): void {
    this.isPaused = isPaused;
    setPressed(byId('pause'), isPaused);
  }

  private watchDivider(): void {
    const divider = byId('divider');
    divider.addEventListener('pointerdown', (event) => divider.setPointerCapture(event.pointerId));
    divider.addEventListener('pointermove', ({ pointerId, clientX }) => {
      const { left, width } = this.stage.getBoundingClientRect();
      if (divider.hasPointerCapture(pointerId)) this.slide((100 * (clientX - left)) / width - this.split);
    });
  }

  private draw(): void {
    const { camera, stage, scenes, pictures } = this;
    if (!pictures.current) return;
    const view = pictures.baseline ? this.view : 'single';
    stage.dataset.view = view;
    byId('views').hidden = view === 'single';
    byId('pause').hidden = view !== 'blink';
    for (const button of byId('views').querySelectorAll('button')) setPressed(button, button.value === view);
    this.before.label(this.terms.sides[0], formatSize(windowSize(pictures.baseline ?? pictures.current)));
    if (view === 'diff') this.after.label('Diff', 'changed pixels are red');
    else this.after.label(this.title, formatSize(windowSize(pictures.current)));

    const { clientWidth: width, clientHeight: height } = stage;
    const stacked = camera.fittingZoom({ width, height: height / 2 - 28 });
    stage.classList.toggle('stacked', stacked > 1.1 * camera.fittingZoom({ width: width / 2, height: height - 28 }));
    camera.pane = { width: this.after.frame.clientWidth, height: this.after.frame.clientHeight };
    const marks = view === 'diff' ? scenes.diff?.picture : undefined;
    this.before.draw(scenes.baseline, camera);
    this.after.draw(scenes.current && { ...scenes.current, marks }, camera);
    byId('zoom-level').textContent = `${Math.max(1, Math.round(100 * camera.zoom))}%`;
    setPressed(byId('zoom-fit'), camera.isFitted);
    stage.classList.toggle('zoomed', !camera.isFitted);
  }

  private showPixel(point: Point | null): void {
    const readout = byId('pixel');
    readout.replaceChildren();
    if (!point) return;
    const colours = [this.scenes.baseline, this.scenes.current].flatMap((scene) => {
      if (!scene) return [];
      const { picture, size } = scene;
      const x = Math.floor((point.x * picture.width) / size.width);
      return [colourAt(picture, { x, y: Math.floor((point.y * picture.height) / size.height) })];
    });
    if (colours.every((colour) => colour === null)) return;
    readout.append(`${Math.floor(point.x)},${Math.floor(point.y)}`);
    [...new Set(colours)].forEach((colour, index) => {
      const swatch = element('i', '');
      swatch.style.background = colour ?? 'none';
      readout.append(index > 0 ? ' → ' : ' ', swatch, colour ?? 'outside');
    });
  }
}
