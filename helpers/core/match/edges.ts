import type { Box } from '../../base/geometry.ts';
import { area, centre } from '../../base/geometry.ts';
import { sharesRow } from '../elements/nodes.ts';
import { holds, isText, least, type Part } from './part.ts';

// The edges of the paired parts along one axis, each linked to those that it may keep its distance from.

export type Axis = 'x' | 'y';
export type Where = 'start' | 'middle' | 'end';

export interface Edge {
  item: Item;
  where: Where;
  /** In the mock-up. */
  at: number;
  /** How far on it is in the app. */
  shift: number;
  links: Edge[];
  /** It lies where the font happens to put it, so its being in place shows nothing. */
  isLoose?: boolean;
}

export interface Item extends Record<Where, Edge> {
  /** The mock-up's. */
  part: Part;
  parent?: Item;
  /** A text or an icon, whose size is the font's or the theme's business. */
  isSupple: boolean;
  /** A text that one side or the other plainly sets by its middle, so that its ends show nothing. */
  isCentred?: boolean;
}

/** Designers line things up to the pixel. */
const ALIGNED_POINTS = 2;
/** A text's ink is not quite in the middle of its line. */
const CENTRED_POINTS = 4;
/** What ends this near to something may be set against it. */
const MAX_PADDING_POINTS = 48;
/** Icon themes leave different margins in a box this small. */
const MAX_ICON_POINTS = 32;

export function spanOf(box: Box, axis: Axis): [start: number, end: number] {
  return axis === 'x' ? [box.x, box.x + box.width] : [box.y, box.y + box.height];
}

/** Whether two boxes meet when slid along the axis. */
export function inLine(a: Box, b: Box, axis: Axis): boolean {
  return axis === 'x' ? sharesRow(a, b) : a.x < b.x + b.width && b.x < a.x + a.width;
}

export function itemsAlong(parts: Part[], axis: Axis): Item[] {
  const items = parts.map((part) => {
    const [[start, end], [from, to]] = [spanOf(part.box, axis), spanOf(part.twin!.box, axis)];
    const isSupple = [part, part.twin!].some(
      ({ kind, box }) => kind === 'text' || (kind === 'mark' && Math.max(box.width, box.height) <= MAX_ICON_POINTS),
    );
    const item = { part, isSupple } as Item;
    const edge = (where: Where, at: number, theirs: number): Edge => ({
      item,
      where,
      at,
      shift: theirs - at,
      links: [],
    });
    return Object.assign(item, {
      start: edge('start', start, from),
      middle: edge('middle', (start + end) / 2, (from + to) / 2),
      end: edge('end', end, to),
    });
  });
  const boxes = items.filter(({ part }) => part.kind === 'box');
  for (const item of items)
    item.parent = least(boxes, ({ part }) => (holds(part.box, item.part.box) ? area(part.box) : Infinity));
  const link = (a: Edge, b: Edge): void => void (a.links.push(b) && b.links.push(a));
  for (const item of items) {
    const { parent, start, middle, end, part } = item;
    link(start, end);
    link(start, middle);
    link(middle, end);
    const siblings = items.filter((other) => other.parent === parent && other !== item);
    const earlier = siblings.filter((other) => other.end.at <= start.at + ALIGNED_POINTS);
    const nearest = (found: Item[]): Item | undefined => least(found, (other) => start.at - other.end.at);
    const inRow = earlier.filter((other) => inLine(other.part.box, part.box, axis));
    // Rows stack whatever their widths, and a column of fields starts after the longest label.
    for (const before of new Set([nearest(inRow), axis === 'y' ? nearest(earlier) : undefined]))
      if (before) link(before.end, start);
    const isHeld = {
      start: inRow.length === 0,
      middle: parent && Math.abs(parent.middle.at - middle.at) <= CENTRED_POINTS,
      end: !siblings.some(
        (other) => other.start.at >= end.at - ALIGNED_POINTS && inLine(other.part.box, part.box, axis),
      ),
    };
    if (axis === 'x' && item.isSupple) {
      const isSetBy = (where: Where): boolean =>
        !part.isSample &&
        siblings.some(
          (other) =>
            Math.abs(other[where].at - item[where].at) <= 1 && Math.abs(other.start.at - start.at) > 2 * ALIGNED_POINTS,
        ) &&
        !siblings.some((other) => Math.abs(other.start.at - start.at) <= 1);
      item.isCentred = isInCentredColumn(item, siblings);
      start.isLoose = item.isCentred;
      middle.isLoose = !item.isCentred && !isHeld.middle && !isSetBy('middle');
      end.isLoose = item.isCentred || (!isSetRight(item, items) && !isSetBy('end'));
    }
    for (const where of ['start', 'middle', 'end'] as const) {
      if (parent && isHeld[where]) link(parent[where], item[where]);
      const isAligned = (other: Item): boolean =>
        Math.abs(other[where].at - item[where].at) <= ALIGNED_POINTS &&
        // Where a text ends is up to its font, so a box lines up with that only by chance.
        (where !== 'end' || other.isSupple === item.isSupple);
      const [cross] = spanOf(part.box, axis === 'x' ? 'y' : 'x');
      for (const way of [-1, 1]) {
        const gapTo = (other: Item): number => way * (spanOf(other.part.box, axis === 'x' ? 'y' : 'x')[0] - cross);
        const mate = least(siblings, (other) => (isAligned(other) && gapTo(other) > 0 ? gapTo(other) : Infinity));
        if (mate) link(mate[where], item[where]);
      }
    }
  }
  return items;
}

/** Whether, on either side, it is alone in the middle of its pane, in a column of texts that are centred too. */
function isInCentredColumn({ part, parent }: Item, siblings: Item[]): boolean {
  if (!parent || !isText(part) || part.isSample || siblings.some((other) => sharesRow(other.part.box, part.box)))
    return false;
  const texts = siblings.map((other) => other.part).filter(isText);
  const isCentredIn = (boxOf: (one: Part) => Box): boolean => {
    const own = boxOf(part);
    const sharesMiddle = (box: Box): boolean => Math.abs(centre(box).x - centre(own).x) <= ALIGNED_POINTS;
    const sharesStart = (box: Box): boolean => Math.abs(box.x - own.x) <= ALIGNED_POINTS;
    const others = texts.map(boxOf);
    return sharesMiddle(boxOf(parent.part)) && others.filter(sharesMiddle).length > others.filter(sharesStart).length;
  };
  // A designer may have set it by its start, and a start that agrees to the pixel is seldom chance.
  const isSetByStart = Math.abs(part.twin!.box.x - part.box.x) <= 1;
  return isCentredIn(({ box }) => box) || (!isSetByStart && isCentredIn(({ twin }) => twin!.box));
}

/** Whether it is in a row that is set against the right side of its pane. A button around a label is no pane. */
function isSetRight(item: Item, items: Item[]): boolean {
  const { parent, start, end, part } = item;
  const next = least(items, (other) =>
    other.parent === parent && other.start.at >= end.at && inLine(other.part.box, part.box, 'x')
      ? other.start.at
      : Infinity,
  );
  if (next) return next.start.at - end.at <= MAX_PADDING_POINTS && isSetRight(next, items);
  if (!parent) return true;
  const isFitted = start.at - parent.start.at <= MAX_PADDING_POINTS && parent.part.box.height <= 4 * part.box.height;
  return parent.end.at - end.at <= MAX_PADDING_POINTS && (!isFitted || isSetRight(parent, items));
}
