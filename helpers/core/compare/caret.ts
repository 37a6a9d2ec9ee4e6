import {
  type Box,
  boxOf,
  centre,
  containsBox,
  grow,
  intersect,
  type Point,
  sameBox,
  scaleBox,
  translate,
} from '../../base/geometry.ts';
import type { Placed } from '../elements/placed.ts';
import { isTextInput } from '../elements/roles.ts';
import { type ChangeMap, countChanged } from '../image/compare.ts';
import { crop, type Image, pixelWords } from '../image/image.ts';
import { spreadOf } from '../writing/ink.ts';

const MIN_HEIGHT_PX = 7;
// Carets are 1 or 2 points wide, for lines of 14 points or more.
const HEIGHT_PER_WIDTH = 7;
// Anything larger, even at 2x and smoothed, is a scroll bar or a gutter.
const MAX_SIZE_PX = { width: 5, height: 128 };
// A caret that touches a letter of its own colour leaves those rows unchanged.
const MIN_CHANGED_ROWS = 0.5;
const MIN_SOLID_ROWS = 0.7;
const BORDER_SHARE = 0.75;
/** A caret is drawn across the edge of its character, and a tree may leave the field's padding out of that place. */
const PLACE_SLACK_POINTS = 5;
/** A bar whose channels differ by more has a colour. It may be a mark beside the caret, so it must be seen to blink. */
const MAX_GREY_SPREAD = 40;

export interface CaretSide {
  image: Image;
  elements: readonly Placed[];
  /** Pixels per point. */
  scale: number;
  blink?: { box: Box; phases: Image[] };
}

/** The changed bars that are shaped like a caret. */
export interface Carets {
  /** They lie where the tree says that the caret is, or where one was seen to blink. */
  known: Box[];
  /** Only their shape speaks for them. */
  likely: Box[];
}

export function findCarets(map: ChangeMap, before: CaretSide, after: CaretSide): Carets {
  const blinking = after.blink && showsPhase(before.image, after.blink) ? after.blink.box : undefined;
  const { known, likely } = caretsInFields(map, before, after);
  if (!blinking || countChanged(map, blinking) === 0) return { known, likely };
  const isElsewhere = (bar: Box): boolean => !intersect(bar, blinking);
  return { known: [blinking, ...known.filter(isElsewhere)], likely: likely.filter(isElsewhere) };
}

function caretsInFields(map: ChangeMap, before: CaretSide, after: CaretSide): Carets {
  const isBar = (bar: Box): boolean =>
    isThin(bar) &&
    ([before, after].some(({ image }) => isSolid(image, bar)) || isInverted(before.image, after.image, bar)) &&
    fillsItsRows(map, bar);
  for (const field of after.elements) {
    if (!field.box || !isTextInput(field)) continue;
    const twin = before.elements.find(
      (other) => other.box && other.role === field.role && sameBox(other.box, field.box!),
    );
    // An "l" looks like a caret, so the text must be the same, and any other change in the field rules one out.
    if (!twin || twin.value !== field.value || !(field.focused || twin.focused)) continue;
    const bars = changedBars(map, field.box);
    // Two when the caret shows in both images, at different places.
    if (bars.length === 0 || bars.length > 2 || !bars.every((bar) => isBar(bar) && isInside(bar, field.box!))) continue;
    const places = [field, twin].flatMap(({ caret, extent }) =>
      caret
        ? grow(translate(scaleBox(caret, after.scale), extent!.x, extent!.y), PLACE_SLACK_POINTS * after.scale)
        : [],
    );
    const placed = bars.filter((bar) => places.some((place) => containsBox(place, bar)));
    const hasMoved = places.length > 1 && !sameBox(places[0]!, places[1]!);
    const isGrey = (bar: Box): boolean => [before, after].every(({ image }) => isGreyAt(image, centre(bar)));
    const known = placed.length === 1 || hasMoved ? placed.filter(isGrey) : [];
    return { known, likely: (field.caret ? placed : bars).filter((bar) => !known.includes(bar)) };
  }
  const [only, other] = after.elements.length > 1 ? [] : changedBars(map, boxOf(map));
  return { known: [], likely: only && !other && isBar(only) ? [only] : [] };
}

function isGreyAt({ data, width }: Image, { x, y }: Point): boolean {
  const at = 4 * (Math.floor(y) * width + Math.floor(x));
  return spreadOf([...data.subarray(at, at + 3)]) <= MAX_GREY_SPREAD;
}

function showsPhase(image: Image, { box, phases }: NonNullable<CaretSide['blink']>): boolean {
  const { data } = crop(image, box);
  // A caret that fades may have been caught at any strength.
  return phases.some((phase) => Buffer.compare(phase.data, data) === 0) || isSolid(image, box);
}

export function isThin({ width, height }: Box): boolean {
  if (width > MAX_SIZE_PX.width || height > MAX_SIZE_PX.height) return false;
  return height >= MIN_HEIGHT_PX && width <= Math.max(2, Math.ceil(height / HEIGHT_PER_WIDTH));
}

/** The changed pixels in a box, as runs of neighbouring columns. */
function changedBars(map: ChangeMap, box: Box): Box[] {
  const bars: Box[] = [];
  const changedRows = map.rows.flatMap((row, y) => (row && y >= box.y && y < box.y + box.height ? y : []));
  for (let x = box.x; x < box.x + box.width; x++) {
    let top = -1;
    let bottom = -1;
    for (const y of changedRows) {
      if (!map.rows[y]![x]) continue;
      if (top < 0) top = y;
      bottom = y + 1;
    }
    if (top < 0) continue;
    const last = bars.at(-1);
    if (last && last.x + last.width === x) {
      const y = Math.min(last.y, top);
      Object.assign(last, { y, width: last.width + 1, height: Math.max(last.y + last.height, bottom) - y });
    } else bars.push({ x, y: top, width: 1, height: bottom - top });
  }
  return bars;
}

/** A bar that runs down the field's very edge is its border. */
function isInside(bar: Box, field: Box): boolean {
  const onEdge = bar.x === field.x || bar.x + bar.width === field.x + field.width;
  return !onEdge || bar.height < field.height * BORDER_SHARE;
}

function fillsItsRows(map: ChangeMap, bar: Box): boolean {
  const rows = map.rows.slice(bar.y, bar.y + bar.height);
  const changed = rows.filter((row) => row?.subarray(bar.x, bar.x + bar.width).some(Boolean));
  return changed.length >= bar.height * MIN_CHANGED_ROWS;
}

/** Whether the bar's middle column is mostly one colour. */
function isSolid(image: Image, bar: Box): boolean {
  const words = pixelWords(image);
  const counts = new Map<number, number>();
  for (let y = bar.y; y < bar.y + bar.height; y++) {
    const colour = words[y * image.width + bar.x + (bar.width >> 1)]!;
    counts.set(colour, (counts.get(colour) ?? 0) + 1);
  }
  return [...counts.values()].some((count) => count >= bar.height * MIN_SOLID_ROWS);
}

/** Qt draws its caret by inverting what lies there, so over a letter's edge it is of no one colour. */
function isInverted(before: Image, after: Image, bar: Box): boolean {
  const [was, is] = [crop(before, bar).data, crop(after, bar).data];
  return was.every((level, at) => at % 4 === 3 || level + is[at]! === 255);
}
