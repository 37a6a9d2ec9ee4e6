import type { Element, LiveElement } from '../../base/contracts/element.ts';
import { hasCode, SeerError } from '../../base/errors.ts';
import { type Box, centre, containsPoint } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { lookUp } from '../../core/elements/lookup.ts';
import { hasTrait } from '../../core/elements/roles.ts';
import { textsOf } from '../../core/elements/text.ts';
import { placedIn } from '../../core/view/view.ts';
import { findUnaccounted } from '../../core/writing/unaccounted.ts';
import type { LiveView } from '../observe/watched.ts';
import { recogniseText } from '../query/recognise.ts';
import { type Driver, Miss, type Scene } from './driver.ts';
import type { Aim } from './pick.ts';

/** The pixels cannot be read here, and a step goes by the tree alone. */
export const NO_READING = ['dependency_missing', 'screen_recording_required', 'ocr_failed'] as const;

/** A misread figure would be another row's, so this asks for more than a word does. */
const SURE_OF_A_CELL = 0.9;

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

/** The whole line of the picture that is this name, in a place where no element has any text. A glance reads only if some writing plainly lies in such a place. */
export async function onlyDrawn(
  driver: Driver,
  scene: Scene,
  selector: string,
  { among }: Aim,
  isGlance: boolean,
): Promise<Element | undefined> {
  try {
    const view = await driver.look();
    const placed = { ...view, elements: placedIn({ ...view, tree: scene.tree ?? null }) };
    if (isGlance && findUnaccounted(view.picture.image, placed, 1).length === 0) return undefined;
    const drawn = await linesOf(driver, view);
    const worded = scene.elements.filter(
      (element) => element.bounds && textsOf(element).length > 0 && hasTrait(element, 'writesName', 'editable'),
    );
    return lookUp(selector, drawn.elements).find(
      (line) =>
        (among?.(line, drawn) ?? true) &&
        !worded.some(({ bounds, layer }) => layer === line.layer && containsPoint(bounds!, centre(line.bounds!))),
    );
  } catch (error) {
    if (hasCode(error, ...NO_READING)) return undefined;
    throw error;
  }
}

/** What OCR reads in a part of the view; nothing where it cannot be had. */
export async function linesIn(driver: Driver, region: Box): Promise<Element[]> {
  try {
    return (await recogniseText(driver.course, await driver.look(), { region })).elements;
  } catch (error) {
    if (hasCode(error, ...NO_READING)) return [];
    throw error;
  }
}

/** Refuses a cell that draws another number, or the words which the tree gives to another of its column. */
export async function refuseStale(driver: Driver, { elements }: Scene, cell: LiveElement): Promise<void> {
  const [text] = textsOf(cell);
  if (!cell.mayBeStale || !text) return;
  const [line, ...others] = (await linesIn(driver, cell.bounds!)).filter(({ layer }) => layer === cell.layer);
  const drawn = String(line?.value);
  if (!line || others.length > 0 || line.confidence! < SURE_OF_A_CELL || text.includes(drawn)) return;
  const isAnothers = (other: LiveElement): boolean => other.bounds?.x === cell.bounds!.x && textsOf(other)[0] === drawn;
  if (!/^\d+ \d+$/.test(`${text} ${drawn}`) && !elements.some(isAnothers)) return;
  const cause = new SeerError(
    'insufficient_evidence',
    `the app says that a cell reads ${quoted(text)}, but draws ${quoted(drawn)} there`,
    { nextAction: `Name another cell of the row, or write ${quoted(`ocr:${text}`)}.` },
  );
  // The picture may only be late.
  throw new Miss(cause.message, { cause });
}

/** The scene as if its tree had this line for a label. */
export function withCaption(scene: Scene, line: Element | undefined): Scene {
  const root = scene.elements.find(({ layer }) => layer === line?.layer);
  if (!line || !root) return scene;
  const label = { ...line, id: scene.elements.at(-1)!.id + 1, parent_id: root.id, name: String(line.value) };
  return { ...scene, elements: [...scene.elements, label] };
}

/** The innermost element that a line is drawn on. */
export function holderOf({ elements }: Scene, line: Element): Element | undefined {
  return elements.findLast(
    ({ bounds, layer, away }) => layer === line.layer && !away && bounds && containsPoint(bounds, centre(line.bounds!)),
  );
}

export async function linesOf(driver: Driver, view: LiveView): Promise<Scene> {
  const { elements } = await recogniseText(driver.course, view);
  return {
    windows: view.windows,
    elements: elements.map((line) => ({ ...line, parent_id: 0, role: 'AXStaticText' })),
    isHeld: await driver.isHeld(view.windows),
  };
}
