export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** Half-open: the right and bottom edges are outside. */
export interface Box extends Point, Size {}

export function sizeOf({ width, height }: Size): Size {
  return { width, height };
}

export function boxOf({ width, height }: Size): Box {
  return { x: 0, y: 0, width, height };
}

export function sameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

export function sameBox(a: Box, b: Box): boolean {
  return a.x === b.x && a.y === b.y && sameSize(a, b);
}

export function area(size: Size): number {
  return size.width * size.height;
}

export function centre(box: Box): Point {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export function containsPoint(box: Box, { x, y }: Point): boolean {
  return x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
}

export function containsBox(outer: Box, inner: Box): boolean {
  const fitsAcross = inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width;
  return fitsAcross && inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

export function intersect(a: Box, b: Box): Box | null {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}

export function union(a: Box, b: Box): Box {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/** What is left of a box without the hole, as up to four boxes. */
export function subtract(box: Box, hole: Box): Box[] {
  const cut = intersect(box, hole);
  if (!cut) return [box];
  const right = cut.x + cut.width;
  const bottom = cut.y + cut.height;
  return [
    { ...box, height: cut.y - box.y },
    { ...box, y: bottom, height: box.y + box.height - bottom },
    { ...cut, x: box.x, width: cut.x - box.x },
    { ...cut, x: right, width: box.x + box.width - right },
  ].filter((part) => area(part) > 0);
}

export function grow(box: Box, margin: number): Box {
  return { x: box.x - margin, y: box.y - margin, width: box.width + 2 * margin, height: box.height + 2 * margin };
}

export function translate(box: Box, dx: number, dy: number): Box {
  return { x: box.x + dx, y: box.y + dy, width: box.width, height: box.height };
}

export function scaleBox(box: Box, factor: number): Box {
  return { x: box.x * factor, y: box.y * factor, width: box.width * factor, height: box.height * factor };
}

/** The smallest box of whole pixels that covers this one. */
export function roundOutward(box: Box): Box {
  const x = Math.floor(box.x);
  const y = Math.floor(box.y);
  return { x, y, width: Math.ceil(box.x + box.width) - x, height: Math.ceil(box.y + box.height) - y };
}

export function formatSize(size: Size): string {
  return `${size.width}x${size.height}`;
}

export function boxToArray(box: Box): [number, number, number, number] {
  return [box.x, box.y, box.width, box.height];
}

/** Evenly spaced points after `from`, up to and including `to`. */
export function pathBetween(from: Point, to: Point, count: number): Point[] {
  return Array.from({ length: count }, (_, index) => ({
    x: from.x + ((to.x - from.x) * (index + 1)) / count,
    y: from.y + ((to.y - from.y) * (index + 1)) / count,
  }));
}

/** Each box costs a request of its own, which is about what this many more pixels do. */
const BOX_COST_PX = 4096;
const MAX_BOXES = 12;

/** A few boxes that cover all of these and one more, and little else. */
export function withBox(boxes: Box[], box: Box): Box[] {
  const near = boxes.find((other) => area(union(other, box)) <= area(other) + area(box) + BOX_COST_PX);
  if (near)
    return withBox(
      boxes.filter((other) => other !== near),
      union(near, box),
    );
  return boxes.length < MAX_BOXES ? [...boxes, box] : [boxes.reduce(union, box)];
}
