import type { Box, Size } from '../../base/geometry.ts';
import { area, boxOf, centre, containsPoint, sameBox } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';
import { likeness } from '../../base/words.ts';
import { createImage, type Image } from '../image/image.ts';
import { least, medianOf, type Part } from './part.ts';
import { stepBetween } from './patches.ts';
import { ICON_LETTERS, keyOf, wordsOf } from './texts.ts';

// Finds the window in a mock-up, its scale, and which side has a title bar that the other lacks.

const SCALES = [1, 1.5, 2, 3, 4];
/** Two fonts at one size differ by less than this. */
const FONT_RATIO = 1.35;
/** A shadow fades in smaller steps. */
const SHARP_STEP = 7;
/** Of the picture's side. */
const MIN_EDGE_SHARE = 0.3;
const TITLE_BAR_POINTS = { min: 18, max: 60 };
export const MAX_FRAME_POINTS = 8;
/** Texts this near their places speak for a way to lay the two pictures over each other. */
const LINED_UP_POINTS = 8;

/** A picture with its texts, in its own pixels. */
export interface Read {
  image: Image;
  texts: Part[];
}

export interface Framing {
  /** The window in each picture, in its pixels. */
  mock: Box;
  app: Box;
  /** The mock-up's pixels for each point. */
  scale: number;
  /** The side whose title bar is left out. */
  titleBar?: 'mock' | 'app';
}

export interface Shown extends Read {
  scale: number;
  /** Of the window and its dialogs. */
  titles: string[];
  /** What a mock-up may be of: the window, then each dialog. */
  windows: Box[];
}

/** `opaque` is where the mock-up was not transparent. */
export function frame(mock: Read, opaque: Box | null, app: Shown, askedScale?: number): Framing {
  const pairs = uniquePairs(mock.texts, app.texts);
  const ratio = medianOf(pairs.map(([m, a]) => Math.sqrt(area(m.box) / area(a.box)) * app.scale));
  const apart = (scale: number): number => Math.abs(Math.log(scale / (ratio ?? scale)));
  const likely = SCALES.filter((scale) => apart(scale) <= Math.log(FONT_RATIO) || scale === least(SCALES, apart));
  const outlines = [boxOf(mock.image), opaque, sharpOutline(mock.image)].filter((box) => box !== null);
  const ways = app.windows.flatMap((window) =>
    outlines.flatMap((outline) => {
      // A picture that was scaled to any size still has the window's proportions.
      const fitted = (outline.width * app.scale) / window.width;
      const isFitted = Math.abs((outline.height * app.scale) / fitted - window.height) <= 2 && apart(fitted) < 0.1;
      const isUsual = likely.some((scale) => Math.abs(Math.log(scale / fitted)) < Math.log(FONT_RATIO) / 2);
      return (askedScale ? [askedScale] : isFitted && !isUsual ? [fitted] : likely).flatMap((scale) =>
        withTitleBars({ mock: outline, app: window, scale }, mock, app),
      );
    }),
  );
  return least(ways, (way) => {
    const placed = (box: Box, origin: Box, scale: number): number[] => [
      (box.x - origin.x) / scale,
      (box.y - origin.y) / scale,
      (origin.x + origin.width - box.x - box.width) / scale,
      (origin.y + origin.height - box.y - box.height) / scale,
    ];
    const misses = pairs.map(([m, a]) => {
      if (!containsPoint(way.mock, centre(m.box)) || !containsPoint(way.app, centre(a.box))) return 2;
      const theirs = placed(a.box, way.app, app.scale);
      const [left, top, right, bottom] = placed(m.box, way.mock, way.scale).map((gap, side) =>
        Math.min(1, Math.abs(gap - theirs[side]!) / LINED_UP_POINTS),
      );
      return (Math.min(left!, right!) + Math.min(top!, bottom!)) / 2;
    });
    const misfits = (['width', 'height'] as const).map((side) => {
      const gap = Math.abs(way.mock[side] / way.scale - way.app[side] / app.scale);
      return Math.min(1, gap / LINED_UP_POINTS) / 4 + gap / (way.app[side] / app.scale);
    });
    // Leaving something out has to be earned.
    const cuts = Number(!sameBox(way.mock, boxOf(mock.image))) + Number(way.titleBar !== undefined);
    return misses.reduce((sum, miss) => sum + miss / misses.length, 0) + misfits[0]! + misfits[1]! + 0.06 * cuts;
  })!;
}

function uniquePairs(mock: Part[], app: Part[]): [Part, Part][] {
  const own = new Set(mock);
  return groupBy([...mock, ...app], (part) => keyOf(wordsOf(part))).filter(
    (group): group is [Part, Part] => group.length === 2 && own.has(group[0]!) && !own.has(group[1]!),
  );
}

/** The way as it is, and without each band at the top of either side that could be a title bar. */
function withTitleBars(way: Framing, mock: Read, app: Shown): Framing[] {
  const surplus = way.mock.height / way.scale - way.app.height / app.scale;
  const cuts = (['mock', 'app'] as const).flatMap((side) => {
    const [{ image, texts }, scale, box] = side === 'mock' ? [mock, way.scale, way.mock] : [app, app.scale, way.app];
    const rows = Array.from(
      { length: Math.min(box.height - 1, Math.round(TITLE_BAR_POINTS.max * scale)) },
      (_, y) => y + 1,
    );
    const edges = rows.filter((y) => hasEdge(image, box, 'y', box.y + y, 0.9));
    return [Math.round((side === 'mock' ? surplus : -surplus) * scale), ...edges].flatMap((height) => {
      if (height < TITLE_BAR_POINTS.min * scale || height > TITLE_BAR_POINTS.max * scale || height >= box.height)
        return [];
      const words = texts
        .filter((text) => text.writing!.isSure && containsPoint({ ...box, height }, centre(text.box)))
        .map(wordsOf);
      const isBare = words.every(
        (text) => keyOf(text).length <= ICON_LETTERS + 1 || app.titles.some((title) => likeness(text, title) >= 0.5),
      );
      return isBare
        ? { ...way, [side]: { ...box, y: box.y + height, height: box.height - height }, titleBar: side }
        : [];
    });
  });
  return [way, ...cuts];
}

/** The outermost long, sharp edges: a window on a backdrop, whatever its shadow. */
function sharpOutline(image: Image): Box | null {
  const whole = boxOf(image);
  const [across, down] = (['x', 'y'] as const).map((axis) => {
    const length = axis === 'x' ? image.width : image.height;
    const isEdge = (at: number): boolean => hasEdge(image, whole, axis, at, MIN_EDGE_SHARE);
    let [first, last] = [1, length - 1];
    while (first < length / 2 && !isEdge(first)) first++;
    while (last > length / 2 && !isEdge(last)) last--;
    return first < length / 2 && last > length / 2 ? { first, length: last - first } : null;
  });
  return across && down ? { x: across.first, y: down.first, width: across.length, height: down.length } : null;
}

/** Whether the picture changes sharply at this column or row, without a break along that share of the box. */
export function hasEdge(
  { data, width }: Image,
  box: Box,
  axis: 'x' | 'y',
  at: number,
  share: number,
  step: number = SHARP_STEP,
): boolean {
  const [start, along, back, count] =
    axis === 'x' ? [box.y * width + at, width, 1, box.height] : [at * width + box.x, 1, width, box.width];
  const length = Math.max(1, Math.ceil(share * count));
  // Each stretch is tried from its far end, so a plain line costs a few pixels.
  for (let from = 0, next = length - 1; from + length <= count; ) {
    const index = start + next * along;
    if (stepBetween(data, index, index - back) < step) [from, next] = [next + 1, next + length];
    else if (next-- === from) return true;
  }
  return false;
}

/** The width of the border that some toolkits draw around a window, at one pixel a point. */
export function borderOf(image: Image): number {
  const [whole, { width, height }] = [boxOf(image), image];
  if (Math.min(width, height) <= 2 * MAX_FRAME_POINTS) return 0;
  for (let inset = MAX_FRAME_POINTS; inset > 0; inset--) {
    const isEdge = (axis: 'x' | 'y', at: number): boolean => hasEdge(image, whole, axis, at, 0.5);
    if (isEdge('x', inset) && isEdge('x', width - inset) && isEdge('y', height - inset)) return inset;
  }
  return 0;
}

/** The box of the opaque pixels, if they make a window with transparency around it. */
export function opaqueBox({ data, width, height }: Image): Box | null {
  let [left, right, top, bottom, count] = [width, 0, height, 0, 0];
  for (let y = 0, at = 3; y < height; y++)
    for (let x = 0; x < width; x++, at += 4) {
      if (data[at]! < 250) continue;
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      bottom = y;
      count++;
    }
  const box = { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  return count > 0 && count > 0.9 * area(box) ? box : null;
}

/** A part of an image at one pixel a point, by plain averaging. Lanczos would ring along every edge. */
export function inPoints(image: Image, box: Box, scale: number): Image {
  const size: Size = {
    width: Math.max(1, Math.round(box.width / scale)),
    height: Math.max(1, Math.round(box.height / scale)),
  };
  const result = createImage(size);
  const span = Math.max(1, Math.floor(scale));
  const { data, width } = image;
  for (let y = 0, to = 0; y < size.height; y++) {
    const top = box.y + Math.max(0, Math.min(Math.floor(y * scale), box.height - span));
    for (let x = 0; x < size.width; x++, to += 4) {
      const left = box.x + Math.max(0, Math.min(Math.floor(x * scale), box.width - span));
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let row = top; row < top + span; row++)
        for (let from = 4 * (row * width + left), end = from + 4 * span; from < end; from += 4) {
          red += data[from]!;
          green += data[from + 1]!;
          blue += data[from + 2]!;
        }
      result.data[to] = red / span ** 2 + 0.5;
      result.data[to + 1] = green / span ** 2 + 0.5;
      result.data[to + 2] = blue / span ** 2 + 0.5;
      result.data[to + 3] = 255;
    }
  }
  return result;
}
