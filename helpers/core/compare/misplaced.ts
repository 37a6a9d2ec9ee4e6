import type { Layer, LiveElement } from '../../base/contracts/element.ts';
import type { Box } from '../../base/geometry.ts';
import { area, centre, containsPoint, grow, intersect, subtract, translate } from '../../base/geometry.ts';
import { floatingAbove } from '../elements/floating.ts';
import { labelOf } from '../elements/nodes.ts';
import type { Placed } from '../elements/placed.ts';
import { clipsOf, coversOf, isSolid } from '../elements/press-point.ts';
import { hasTrait, isControl, isTextInput } from '../elements/roles.ts';
import { textsOf } from '../elements/text.ts';
import { kinOf } from '../elements/tree.ts';
import type { Image } from '../image/image.ts';
import { crop } from '../image/image.ts';
import type { Label } from '../writing/labels.ts';
import { findLabels } from '../writing/labels.ts';
import { popupsAbove } from './views.ts';

export const MISPLACED_IN_WORDS = "the tree's boxes do not fit the picture (boxes_misplaced)";

/** A box that is off by no more than this, as in a popover with a shadow, still leads to its element. */
const SLACK_POINTS = 5;
/** One or two texts that miss their boxes may be the app's own defect, which is the audit's to tell. */
const MIN_ASTRAY = 3;
/** One row of marks may be an icon. */
const MIN_HOMELESS = 2;
/** No usual font fits a letter in less. A control that is narrower than its name shows an icon. */
const LETTER_POINTS = 4.5;
const MIN_LINE_POINTS = 8;
/** In letter heights, the least width of a letter in any script. */
const NARROW_LETTER = 0.3;
/** Nearly every view is settled by this many texts, each looked at with this much around it. */
const SAMPLE = { texts: 7, marginPoints: 12 };
/** As far as the paddings around a control add up to. */
const STRAY_POINTS = 48;
const NEAR_SHARE = 0.2;
/** A wider picture is not taken for a letter. */
const MAX_ICON_POINTS = 32;
/** The usual space between an icon and its text, which a row of writing then spans. */
const ICON_GAP_POINTS = 12;

type Shown = Placed & LiveElement;

export interface Pictured {
  elements: readonly Shown[];
  layers: Layer[];
  /** Pixels per point. */
  scale: number;
}

/**
 * Whether a layer's boxes do not fit its pixels: most of its texts are not drawn in their boxes, while as much writing
 * lies outside any. Text that is only hidden or faint leaves no such writing.
 */
export function isMisplaced(image: Image, view: Pictured, layer: number): boolean {
  const anchors = anchorsIn(view, layer);
  if (anchors.length < MIN_ASTRAY) return false;
  const { rowsIn, rowsAround, fits, isHomeless } = writingOn(image, view, layer);
  const sample = anchors.filter((_, index) => index % Math.ceil(anchors.length / SAMPLE.texts) === 0);
  // The small ones are the quickest to read, and may settle it alone.
  let fitting = 0;
  for (const anchor of sample.sort((a, b) => area(a.box!) - area(b.box!)))
    if (fits(anchor, rowsAround(anchor, SAMPLE.marginPoints)) && ++fitting > sample.length / 2) return false;

  const rows = rowsIn(view.layers[layer]!.bounds);
  const homeless = rows.filter(isHomeless);
  const unfit = anchors.filter((anchor) => !fits(anchor, rows));
  // A wide control may draw only an icon, so its name counts only if some writing has gone astray beside it.
  const astray = unfit.filter(
    (anchor) =>
      hasTrait(anchor, 'showsText') ||
      homeless.some(({ box }) => intersect(box, grow(anchor.box!, STRAY_POINTS * view.scale))),
  ).length;
  return (
    astray >= MIN_ASTRAY &&
    astray > anchors.length - unfit.length &&
    homeless.length >= Math.max(MIN_HOMELESS, astray / 4)
  );
}

/**
 * How one control lies by its own text. It has `strayed` if nothing is written in it, and writing of its text's length
 * lies near, in no box. It is `near` enough to press if that writing is off by a small part of its height.
 */
export function placeOf(image: Image, view: Pictured, id: number): 'strayed' | 'near' | undefined {
  const element = view.elements.find((other) => other.id === id);
  if (!element?.box) return undefined;
  const { ancestors, descendants } = kinOf(element, view.elements);
  const [anchor, other] = anchorsIn(view, element.layer ?? 0, [element, ...descendants]);
  if (!anchor || other) return undefined;
  if (coversOf(element, view.elements, element.bounds!).some((cover) => isSolid(cover.element))) return undefined;
  const { rowsAround, isHomeless } = writingOn(image, view, element.layer ?? 0);
  // Where a crop cuts a border decides which letters are found, so several are tried.
  const crops = [rowsAround(anchor, 0), rowsAround(anchor, SLACK_POINTS), rowsAround(element, STRAY_POINTS)];
  const isItsLength = ({ letters }: Label): boolean => Math.abs(letters - lettersIn(anchor)) <= lettersIn(anchor) / 3;
  const inside = crops.flat().filter(({ box }) => containsPoint(element.box!, centre(box)));
  if (inside.length === 0)
    return crops.at(-1)!.some((row) => isHomeless(row) && isItsLength(row)) ? 'strayed' : undefined;
  const { height } =
    ([element, ...ancestors].find((outer) => hasTrait(outer, 'pressable', 'listPart')) ?? element).box ?? element.box;
  const isLevel = ({ box }: Label): boolean => Math.abs(centre(box).y - centre(anchor.box!).y) <= NEAR_SHARE * height;
  return inside.some((row) => isItsLength(row) && isLevel(row)) ? 'near' : undefined;
}

interface Writing {
  rowsIn(box: Box): Label[];
  rowsAround(element: Shown, points: number): Label[];
  fits(anchor: Shown, rows: Label[]): boolean;
  isHomeless(row: Label): boolean;
}

function writingOn(image: Image, { elements, layers, scale }: Pictured, layer: number): Writing {
  const slack = Math.round(SLACK_POINTS * scale);
  const popups = popupsAbove({ layer }, layers);
  const homes = elements.flatMap((element) =>
    isIn(element, layer) &&
    (hasProse(element) ||
      isIcon(element, scale) ||
      hasTrait(element, 'marked') ||
      (mayWrite(element) && !holdsText(element, elements)))
      ? grow(homeOf(element, elements, scale), slack)
      : [],
  );
  const rowsIn = (box: Box): Label[] => {
    const part = intersect(box, layers[layer]!.bounds)!;
    return findLabels(crop(image, part))
      .map((row) => ({ ...row, box: translate(row.box, part.x, part.y) }))
      .filter((row) => !popups.some((popup) => intersect(popup, row.box)));
  };
  return {
    rowsIn,
    rowsAround: ({ box }, points) => rowsIn(grow(box!, Math.round(points * scale))),
    fits: (anchor, rows) => rows.some((row) => isWrittenIn(anchor, row, slack) && isHoused(row.box, homes)),
    isHomeless: ({ box, letters }) => letters > 1 && !isHoused(box, homes),
  };
}

/** The elements that must be drawing their text in full view. */
function anchorsIn({ elements, layers, scale }: Pictured, layer: number, among: readonly Shown[] = elements): Shown[] {
  const popups = popupsAbove({ layer }, layers);
  return among.filter((element) => {
    if (!isIn(element, layer) || !hasTrait(element, 'writesName')) return false;
    const [box, letters] = [element.box!, lettersIn(element)];
    const hasRoom =
      hasTrait(element, 'showsText') || (box.width >= LETTER_POINTS * scale * letters && box.width > 1.3 * box.height);
    if (letters < 2 || !hasRoom || box.height < MIN_LINE_POINTS * scale) return false;
    const { ancestors } = kinOf(element, elements);
    const covers = [...popups, ...floatingAbove(element, elements).flatMap(({ panel }) => panel.box ?? [])];
    const clips = [layers[layer]!.bounds, ...clipsOf(element, ancestors).flatMap((clip) => clip.box ?? [])];
    return (
      !holdsText(element, elements) &&
      !covers.some((cover) => intersect(cover, box)) &&
      clips.every((clip) => containsPoint(clip, centre(element.extent!)))
    );
  });
}

function isIn({ layer = 0, box, away }: Shown, wanted: number): boolean {
  return layer === wanted && box !== null && !away;
}

/** An icon that stands close to a text passes for its first letter. Its box may be stretched to the height of its row. */
function isIcon({ role, box }: Shown, scale: number): boolean {
  return role === 'AXImage' && box!.width <= MAX_ICON_POINTS * scale;
}

function mayWrite(element: Shown): boolean {
  return isControl(element) || (textsOf(element).length > 0 && !hasTrait(element, 'onlyNamed'));
}

/** A toolkit may leave the indent of a tree's rows out of its cells' boxes, so a cell has the whole width of its list. */
function homeOf(element: Shown, elements: readonly Shown[], scale: number): Box {
  if (isIcon(element, scale)) return { ...element.box!, width: element.box!.width + ICON_GAP_POINTS * scale };
  const list = kinOf(element, elements).ancestors.find((outer) => hasTrait(outer, 'list'))?.box;
  return list && element.role === 'AXCell' ? { ...element.box!, x: list.x, width: list.width } : element.box!;
}

/** The label inside a button says more exactly where the text is. */
function holdsText(element: Shown, elements: readonly Shown[]): boolean {
  return (
    !isTextInput(element) &&
    kinOf(element, elements).descendants.some((inner) => inner.layer === element.layer && lettersIn(inner) > 0)
  );
}

/** A paragraph's value is the words that it draws around its links. */
function hasProse(element: Shown): boolean {
  return hasTrait(element, 'onlyNamed') && typeof element.value === 'string' && element.value.trim() !== '';
}

function lettersIn(element: Shown): number {
  return labelOf(element)?.match(/[\p{L}\p{N}]/gu)?.length ?? 0;
}

/** The row lies between the element's top and bottom, and enough of it is inside to be that text, or a line of it. */
function isWrittenIn(anchor: Shown, { box, letterHeight }: Label, slack: number): boolean {
  const inside = intersect(grow(anchor.box!, slack), box);
  return (
    inside?.height === box.height &&
    inside.width >= Math.min(NARROW_LETTER * letterHeight * lettersIn(anchor), anchor.box!.width / 3)
  );
}

/** One row may run through several elements, as a sentence with a link does. */
function isHoused(row: Box, homes: Box[]): boolean {
  const level = homes.filter((home) => intersect(home, row)?.height === row.height);
  return level.reduce((left, home) => left.flatMap((part) => subtract(part, home)), [row]).length === 0;
}
