import { hasCode } from '../../base/errors.ts';
import { centre, containsPoint } from '../../base/geometry.ts';
import { lookUp } from '../../core/elements/lookup.ts';
import { hasTrait } from '../../core/elements/roles.ts';
import { textsOf } from '../../core/elements/text.ts';
import { placedIn } from '../../core/view/view.ts';
import { findUnaccounted } from '../../core/writing/unaccounted.ts';
import type { LiveView } from '../observe/watched.ts';
import { recogniseText } from '../query/recognise.ts';
import type { Driver, Scene } from './driver.ts';
import type { Aim } from './pick.ts';

/** The view's text as OCR reads it. A line that holds the wanted words among others, as a menu bar does, also gives those alone. */
export async function recognised(driver: Driver, selector: string): Promise<Scene> {
  const scene = await linesOf(driver, await driver.look());
  const wanted = selector.replace(/ ?#\d+$/, '');
  if (lookUp(wanted, scene.elements).length > 0) return scene;
  const parts = scene.elements.map((line) => {
    const [text, { x, y, width, height }] = [String(line.value), line.bounds!];
    const start = ` ${text.replace(/[:….]/g, ' ')} `.indexOf(` ${wanted.replace(/[:….]/g, ' ')} `);
    return start < 0
      ? line
      : {
          ...line,
          value: wanted,
          bounds: { x: x + (width * start) / text.length, y, width: (width * wanted.length) / text.length, height },
        };
  });
  return { ...scene, elements: parts };
}

/** Whether the name is a whole line of the picture, in a place where no element has any text. */
export async function isOnlyDrawn(driver: Driver, scene: Scene, selector: string, { among }: Aim): Promise<boolean> {
  try {
    const view = await driver.look();
    if (
      findUnaccounted(view.picture.image, { ...view, elements: placedIn({ ...view, tree: scene.tree ?? null }) }, 1)
        .length === 0
    )
      return false;
    const drawn = await linesOf(driver, view);
    const worded = scene.elements.filter(
      (element) => element.bounds && textsOf(element).length > 0 && hasTrait(element, 'writesName', 'editable'),
    );
    return lookUp(selector, drawn.elements).some(
      (line) =>
        (among?.(line, drawn) ?? true) &&
        !worded.some(({ bounds, layer }) => layer === line.layer && containsPoint(bounds!, centre(line.bounds!))),
    );
  } catch (error) {
    if (hasCode(error, 'dependency_missing', 'screen_recording_required', 'ocr_failed')) return false;
    throw error;
  }
}

export async function linesOf(driver: Driver, view: LiveView): Promise<Scene> {
  const { elements } = await recogniseText(driver.course, view);
  return {
    windows: view.windows,
    elements: elements.map((line) => ({ ...line, parent_id: 0, role: 'AXStaticText' })),
    isHeld: await driver.isHeld(view.windows),
  };
}
