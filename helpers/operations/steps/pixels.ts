import type { Element } from '../../base/contracts/element.ts';
import { hasCode, SeerError } from '../../base/errors.ts';
import type { Box } from '../../base/geometry.ts';
import { boxOf, intersect, roundOutward, scaleBox, translate } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { isMisplaced, MISPLACED_IN_WORDS, placeOf } from '../../core/compare/misplaced.ts';
import { crop } from '../../core/image/image.ts';
import { placedIn } from '../../core/view/view.ts';
import { findMarks } from '../../core/writing/marks.ts';
import { drawsNothing } from '../../core/writing/unaccounted.ts';
import type { LiveView } from '../observe/watched.ts';
import type { Driver, Scene } from './driver.ts';
import { Miss } from './driver.ts';
import { frameIn } from './spot.ts';

/** What one window draws. Boxes are in a scene's points. */
export interface Drawing {
  isBlank(box: Box): boolean;
  marksIn(box: Box): Box[];
}

/** Misses unless the element's box, and the others of its window, fit the pixels. A window is asked once, as a toolkit's error lasts. */
export async function checkPlaces(driver: Driver, scene: Scene, element: Element, name: string): Promise<void> {
  const { layer = 0 } = element;
  const { id } = scene.windows[layer]!;
  const isKnown = driver.wellPlaced.has(id);
  if (isKnown && !driver.course.desktop.capturesQuietly) return;
  const view = await pictureOf(driver, scene);
  if (!view) return void driver.wellPlaced.add(id);
  const placed = { ...view, elements: placedIn({ ...view, tree: scene.tree! }) };
  const isAstray = !isKnown && isMisplaced(view.picture.image, placed, layer);
  const place = placeOf(view.picture.image, placed, element.id);
  if (place === 'strayed' || (isAstray && place !== 'near')) {
    const cause = new SeerError(
      'insufficient_evidence',
      `${MISPLACED_IN_WORDS}, so a press might miss ${quoted(name)}`,
      {
        nextAction: `Name it as ${quoted(`ocr:${name}`)}, or give a point.`,
      },
    );
    // The picture may only be late.
    throw new Miss(cause.message, { cause });
  }
  if (!isAstray) driver.wellPlaced.add(id);
}

/** Of the element's window; undefined where no picture can be had. */
export async function drawingOf(driver: Driver, scene: Scene, element: Element): Promise<Drawing | undefined> {
  const image = (await pictureOf(driver, scene))?.pictures[element.layer ?? 0]?.image;
  if (!image) return undefined;
  const frame = frameIn(scene, element);
  const scale = image.width / frame.width;
  const inPixels = (box: Box): Box | null =>
    intersect(roundOutward(scaleBox(translate(box, -frame.x, -frame.y), scale)), boxOf(image));
  return {
    isBlank(box) {
      const part = inPixels(box);
      return !part || drawsNothing(image, part);
    },
    marksIn(box) {
      const part = inPixels(box);
      const inPoints = (mark: Box): Box =>
        translate(scaleBox(translate(mark, part!.x, part!.y), 1 / scale), frame.x, frame.y);
      return part ? findMarks(crop(image, part)).map(inPoints) : [];
    },
  };
}

/** The earlier scene's picture must have been taken in its time. */
export async function looksTheSame(driver: Driver, before: Scene, after: Scene): Promise<boolean> {
  const [was, is] = await Promise.all([pictures.get(before), pictureOf(driver, after)]);
  return !was || !is || Buffer.compare(was.picture.image.data, is.picture.image.data) === 0;
}

const pictures: WeakMap<Scene, Promise<LiveView | undefined>> = new WeakMap();

function pictureOf(driver: Driver, scene: Scene): Promise<LiveView | undefined> {
  if (!pictures.has(scene)) pictures.set(scene, takePicture(driver, scene));
  return pictures.get(scene)!;
}

async function takePicture(driver: Driver, { windows }: Scene): Promise<LiveView | undefined> {
  const view = await driver.look().catch((error) => {
    if (!hasCode(error, 'screen_recording_required', 'subprocess_failed')) throw error;
  });
  if (!view) return undefined;
  // A window that draws nothing yet is left out of a picture, and the layers would then be others.
  return windows.every(({ id }, index) => view.windows[index]?.id === id) ? view : undefined;
}
