import { SeerError } from '../../base/errors.ts';
import { FieldError } from '../../base/fields.ts';
import {
  area,
  type Box,
  centre,
  containsBox,
  containsPoint,
  grow,
  type Point,
  type Size,
  union,
} from '../../base/geometry.ts';
import { isRecord } from '../../base/input.ts';
import { groupBy } from '../../base/lists.ts';
import { fields } from '../../base/loose.ts';
import { namesInWords, quoted } from '../../base/words.ts';
import { sharesRow } from '../../core/elements/nodes.ts';
import { gapBetween, least } from '../../core/match/part.ts';
import type { Control, Promised } from '../../core/match/wireframe.ts';
import { boundsOf, type Element, isText, move, uprightBox } from './element.ts';
import { isDrawn, readElements } from './library-elements.ts';
import { PLACEHOLDERS } from './plain.ts';

// Reads what a scene promises of one screen, whether Seer drew it or a person did.

export interface Sketch {
  promised: Promised[];
  /** The texts around the screen and on arrows. */
  remarks: string[];
  /** The screen, from the origin. */
  elements: Element[];
  size: Size;
  /** Where that origin is in the scene. */
  origin: Point;
  background: string;
}

type Raw = Record<string, unknown>;

interface Screen {
  name: string;
  raws: Raw[];
}

const CONTROLS: Record<string, Control> = {
  button: 'button',
  input: 'field',
  textarea: 'field',
  dropdown: 'drop-down',
  checkbox: 'checkbox',
  toggle: 'checkbox',
  radio: 'radio button',
  slider: 'slider',
};
/** Their texts stand for data, or for a picture. */
const SAMPLES = ['list', 'image', 'avatar', 'pagination', 'omitted', 'lib'];
/** Only their first row is a label. */
const HEADED = ['table', 'stat', 'chart', 'progress', 'rating'];
const FILLER = /^lorem ipsum|^[^\p{L}\p{N}]*$|^x{3,}$/iu;
/** A rectangle that was drawn by hand is a screen if it is at least this large and holds two texts. */
const MIN_SCREEN = { width: 200, height: 160 };
/** The panes of one window touch, or nearly. */
const SCREEN_GAP = 30;
const MAX_CONTROL_HEIGHT = 90;
const MAX_LABELS = 1000;
const MARGIN = 16;

export function readSketch(scene: unknown, source: string, frame: string | undefined): Sketch {
  const { elements: all, appState } = fields(scene);
  if (!Array.isArray(all))
    throw new SeerError('invalid_input', `${source} has no list of elements; save it again from Excalidraw`);
  const drawn = all.filter(isRecord).filter(isDrawn);
  const arrows = new Set(drawn.filter(({ type }) => type === 'arrow').map(({ id }) => id));
  const screens = screensOf(drawn);
  const own = chosen(screens, frame).raws.filter(({ containerId }) => !containerId || !arrows.has(containerId));
  if (!own.some(({ type }) => type === 'text'))
    throw new SeerError('insufficient_evidence', `${source} has no labels to look for`, {
      nextAction: 'Label its elements.',
    });
  if (own.filter(({ type }) => type === 'text').length > MAX_LABELS)
    throw new SeerError('input_too_large', `${source} is over the limit of ${MAX_LABELS} texts on a screen`);
  const elements = move(readElements(own, source), MARGIN, MARGIN);
  const parts = own.map((raw, at) => ({ raw, element: elements[at]! }));
  const rectangles = elements.filter(({ type, height }) => type === 'rectangle' && height <= MAX_CONTROL_HEIGHT);
  const covered = coveredBy(parts);
  const components = groupBy(
    parts,
    ({ raw }) => (kindOf(raw) && Array.isArray(raw.groupIds) && raw.groupIds.at(-1)) || raw,
  );
  const promised = components.flatMap((component) => {
    const texts = component.filter(({ element }) => isText(element));
    const kind = kindOf(component[0]!.raw);
    return texts.flatMap(({ raw, element }, at): Promised | [] => {
      const text = wordsIn(raw);
      if (FILLER.test(text) || (at > 0 && Object.values<string>(PLACEHOLDERS).includes(text))) return [];
      const own = uprightBox(element);
      const frame = kind
        ? undefined
        : least(rectangles, (shape) => (containsBox(grow(shape, 2), own) ? area(shape) : Infinity));
      const isSole = texts.length === 1 || Object.hasOwn(CONTROLS, kind);
      const box =
        kind && isSole
          ? boundsOf(component.map((part) => part.element))
          : frame && raw.containerId
            ? uprightBox(frame)
            : own;
      const isData = HEADED.includes(kind) && !sharesRow(own, uprightBox(texts[0]!.element));
      const control = at === 0 && Object.hasOwn(CONTROLS, kind) ? CONTROLS[kind] : undefined;
      return {
        text,
        box,
        control,
        isRow: kind === 'list' && !covered.has(raw),
        isSample: SAMPLES.includes(kind) || isData || covered.has(raw),
      };
    });
  });
  const inScreens = new Set([
    ...screens.flatMap(({ raws }) => raws).filter(({ containerId }) => !arrows.has(containerId)),
    ...own,
  ]);
  const { width, height } = grow(boundsOf(elements), MARGIN);
  const { viewBackgroundColor } = fields(appState);
  return {
    promised,
    remarks: drawn.filter((raw) => raw.type === 'text' && !inScreens.has(raw)).map(wordsIn),
    elements,
    size: { width, height },
    origin: { x: boxIn(own[0]!).x - elements[0]!.x, y: boxIn(own[0]!).y - elements[0]!.y },
    background: typeof viewBackgroundColor === 'string' ? viewBackgroundColor : '#ffffff',
  };
}

/** What one of Seer's dialogs lies over. */
function coveredBy(parts: { raw: Raw }[]): Set<Raw> {
  const veil = parts.findIndex(({ raw }) => kindOf(raw) === 'dialog');
  return new Set(parts.slice(0, Math.max(0, veil)).map(({ raw }) => raw));
}

function kindOf({ customData }: Raw): string {
  const { seerLabel } = fields(customData);
  return typeof seerLabel === 'string' ? seerLabel : '';
}

/** Without the line breaks that the editor adds. */
function wordsIn({ text, originalText }: Raw): string {
  const isCurrent =
    typeof originalText === 'string' && originalText.replace(/\s/g, '') === String(text).replace(/\s/g, '');
  return String(isCurrent ? originalText : text)
    .replace(/\s+/g, ' ')
    .trim();
}

function boxIn({ x, y, width, height }: Raw): Box {
  return { x: Number(x) || 0, y: Number(y) || 0, width: Number(width) || 0, height: Number(height) || 0 };
}

/** Seer's own screens, or the editor's frames, or large rectangles that stand apart, or else the whole scene. */
function screensOf(drawn: Raw[]): Screen[] {
  const within = (outline: Box): Raw[] =>
    drawn.filter((raw) => raw.type !== 'arrow' && containsPoint(grow(outline, 1), centre(boxIn(raw))));
  const screenOf = (outline: Box, name?: unknown): Screen => {
    const raws = within(outline);
    const heading = least(raws, (raw) => (raw.type === 'text' ? boxIn(raw).y : Infinity));
    return { name: typeof name === 'string' && name ? name : heading ? wordsIn(heading) : '', raws };
  };
  const marked = [drawn.filter((raw) => kindOf(raw) === 'screen'), drawn.filter(({ type }) => type === 'frame')].find(
    (found) => found.length > 0,
  );
  if (marked) return marked.map((raw) => screenOf(boxIn(raw), raw.name));
  let outlines: Box[] = [];
  for (const box of drawn.filter(({ type }) => type === 'rectangle').map(boxIn)) {
    if (box.width < MIN_SCREEN.width || box.height < MIN_SCREEN.height) continue;
    const near = outlines.filter((other) => gapBetween(other, box) < SCREEN_GAP);
    outlines = [...outlines.filter((other) => !near.includes(other)), [box, ...near].reduce(union)];
  }
  const screens = outlines.sort((a, b) => (sharesRow(a, b) ? a.x - b.x : a.y - b.y)).map((box) => screenOf(box));
  const inside = new Set(screens.flatMap(({ raws }) => raws));
  // With a box outside them, they are panes or lists, and what stands around them is part of the screen too.
  const isWhole = drawn.every((raw) => raw.type !== 'rectangle' || inside.has(raw));
  const texts = drawn.filter(({ type }) => type === 'text');
  return isWhole && 2 * texts.filter((raw) => inside.has(raw)).length > texts.length
    ? screens
    : [{ name: '', raws: drawn }];
}

function chosen(screens: Screen[], frame: string | undefined): Screen {
  const named = screens.filter(({ name }) => name.toLowerCase() === frame?.trim().toLowerCase());
  const screen =
    frame === undefined
      ? screens.length === 1 && screens[0]
      : named.length === 1
        ? named[0]
        : screens[Number(frame) - 1];
  if (screen) return screen;
  const choices = namesInWords(
    screens.map(({ name }, at) => `${at + 1}${name && ` (${quoted(name, 30)})`}`),
    20,
  );
  throw new FieldError('frame', `must name one of the wireframe's screens: ${choices}`);
}
