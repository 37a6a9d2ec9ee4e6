import type { Layer } from '../../base/contracts/element.ts';
import { SeerError } from '../../base/errors.ts';
import type { Box } from '../../base/geometry.ts';
import { area, grow, intersect, sameBox, sizeOf, subtract, translate } from '../../base/geometry.ts';
import type { Placed } from '../elements/placed.ts';
import { isControl } from '../elements/roles.ts';
import { select } from '../elements/selector.ts';
import { textsOf } from '../elements/text.ts';
import { kinOf } from '../elements/tree.ts';
import { magnitude } from '../image/compare.ts';
import type { Image } from '../image/image.ts';
import { crop, pixelWords } from '../image/image.ts';
import { findRegions } from '../image/regions.ts';
import { popupsAbove } from './views.ts';

/** Text that is centred anew shifts its box by about this much. */
const SLACK_PX = 2;
/** Neighbouring pixels of a background, even a gradient, differ by less. */
const EDGE_MAGNITUDE = 24;
const INK_CELL_PX = 8;
/** An area with more separate marks than this is not background. */
const MAX_HOLES = 16;
const MAX_ROOM_GROWTH = 3;
const MISPLACED_PX = 48;

export interface MaskSide {
  image: Image;
  elements: readonly Placed[];
  layers: Layer[];
}
type Match = [old: Placed, now: Placed];

/** The boxes of the elements that a mask names. */
export function selectBoxes(selector: string, elements: readonly Placed[]): Box[] {
  return selectShown(selector, elements).map((element) => element.box!);
}

export function unmatchedMask(selector: string, cause: string = 'matches no element'): SeerError {
  return new SeerError('mask_unmatched', `the element mask ${JSON.stringify(selector)} ${cause}`, {
    fields: { mask: selector },
  });
}

/**
 * For each selector, the pixels to leave out. A mask follows the elements that it names in both images, and grows with
 * them over background. It never covers other content, nor an element that only one image has under that name.
 */
export function followMasks(selectors: string[], before: MaskSide, after: MaskSide): Box[][] {
  const matches = selectors.map((selector) => pairMatches(selector, before.elements, after.elements));
  const masked = new Set(matches.flat(2));
  const [oldOthers, newOthers] = [before, after].map(({ elements }) => otherContent(elements, masked)) as [
    Placed[],
    Placed[],
  ];
  const changed = [...lacking(oldOthers, newOthers), ...lacking(newOthers, oldOthers)].map(({ box }) => box!);
  const isRetold = (now: Placed): boolean =>
    oldOthers.some((old) => sameBox(old.box!, now.box!) && old.role === now.role && old.value !== now.value);
  const isStill = (box: Box): boolean =>
    Buffer.compare(crop(before.image, box).data, crop(after.image, box).data) === 0;
  const misplaced = lacking(newOthers, oldOthers)
    .filter((now) => typeof now.value === 'string' && isRetold(now) && isStill(now.box!))
    .map(({ box }) => box!);
  const cover = ([old, now]: Match): Box[] => {
    const [was, is] = [old.box!, now.box!];
    // A change that the tree places beside the mask, where no pixel changed, may really lie under it.
    if (misplaced.some((box) => intersect(grow(box, MISPLACED_PX), was) && !intersect(box, was))) return [];
    // Room that its own text cannot need may hold something else.
    const [oldRoom, newRoom] = [old, now].map(
      (element) => area(element.box!) / Math.max(1, ...textsOf(element).map(({ length }) => length)),
    );
    const isPlausible = newRoom! <= MAX_ROOM_GROWTH * oldRoom!;
    const gained = (box: Box, from: Box, { image }: MaskSide): Box[] => {
      const near = intersect(box, grow(from, SLACK_PX));
      const strips = isPlausible ? subtract(box, grow(from, SLACK_PX)) : [];
      return [...(near ? subtract(near, from) : []), ...strips.flatMap((strip) => backgroundIn(image, strip))];
    };
    const shared = intersect(was, is);
    const parts = [...(shared ? [shared] : []), ...gained(was, is, after), ...gained(is, was, before)];
    const holes = [...changed, ...popupsAbove(old, before.layers), ...popupsAbove(now, after.layers)];
    const left = cutOut(parts, holes);
    const whole = sameBox(was, is) ? [was] : [was, is];
    return totalArea(left) === area(was) + area(is) - (shared ? area(shared) : 0) ? whole : left;
  };
  return matches.map((pairs) => pairs.flatMap(cover));
}

/** The window itself is never masked. */
function selectShown(selector: string, elements: readonly Placed[]): Placed[] {
  return select(
    selector,
    elements.filter((element) => element.parent_id !== null && element.box),
    { contents: true },
  );
}

/** An element is the same one if it has the same role and place, or else the same turn among those of its role. */
function pairMatches(selector: string, before: readonly Placed[], after: readonly Placed[]): Match[] {
  const [olds, news] = [before, after].map((elements) => new Set(selectShown(selector, elements))) as [
    Set<Placed>,
    Set<Placed>,
  ];
  const turnOf = (element: Placed, all: readonly Placed[]): number =>
    all.filter(({ role }) => role === element.role).indexOf(element);
  // One that was there all along under another name has only begun to match.
  const wasAnother = (now: Placed): boolean =>
    before.some((other) => other.box && other.role === now.role && sameBox(other.box, now.box!) && !olds.has(other));
  const tests: ((old: Placed, now: Placed) => boolean)[] = [
    (old, now) => sameBox(old.box!, now.box!),
    (old, now) => intersect(old.box!, now.box!) !== null && !wasAnother(now),
    (old, now) => !wasAnother(now) && turnOf(old, before) === turnOf(now, after),
  ];
  const pairs: Match[] = [];
  for (const isSame of tests) {
    for (const old of olds) {
      const now = [...news].find((other) => other.role === old.role && isSame(old, other));
      if (!now) continue;
      pairs.push([old, now]);
      olds.delete(old);
      news.delete(now);
    }
  }
  return pairs;
}

/** The controls and texts that are neither part of a masked element nor around one. */
function otherContent(elements: readonly Placed[], masked: Set<Placed>): Placed[] {
  return elements.filter((element) => {
    const { ancestors, descendants } = kinOf(element, elements);
    const isContent = isControl(element) || (descendants.length === 0 && textsOf(element).length > 0);
    return element.box && isContent && ![element, ...ancestors, ...descendants].some((kin) => masked.has(kin));
  });
}

function lacking(elements: Placed[], others: Placed[]): Placed[] {
  const signature = ({ role, name, value, box }: Placed): string => JSON.stringify([role, name, value, box]);
  const known = new Set(others.map(signature));
  return elements.filter((element) => !known.has(signature(element)));
}

function backgroundIn(image: Image, box: Box): Box[] {
  const words = pixelWords(crop(image, box));
  const rows = Array.from({ length: box.height }, (_, y) => {
    const row = new Uint8Array(box.width);
    for (let x = 0, at = y * box.width; x < box.width; x++, at++)
      if (
        (x > 0 && magnitude(words[at]!, words[at - 1]!) > EDGE_MAGNITUDE) ||
        (y > 0 && magnitude(words[at]!, words[at - box.width]!) > EDGE_MAGNITUDE)
      )
        row[x] = 1;
    return row;
  });
  const marks = findRegions({ ...sizeOf(box), rows }, INK_CELL_PX).map((region) =>
    grow(translate(region.box, box.x, box.y), SLACK_PX),
  );
  return marks.length > MAX_HOLES ? [] : cutOut([box], marks);
}

function cutOut(boxes: Box[], holes: Box[]): Box[] {
  return holes.reduce((left, hole) => left.flatMap((box) => subtract(box, hole)), boxes);
}

function totalArea(boxes: Box[]): number {
  return boxes.reduce((sum, box) => sum + area(box), 0);
}
