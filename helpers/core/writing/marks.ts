import { area, type Box, containsBox } from '../../base/geometry.ts';
import { type Image, pixelWords } from '../image/image.ts';

// Low enough for a disabled label's thin strokes, high enough to pass over gradients and shadows.
const EDGE_CONTRAST = 12;
const MAX_GLYPH_HEIGHT_PX = 160;

const STRAIGHT_RUN_PX = 26;

/** A connected run of edges: a letter, a few that touch, an icon or a border. */
interface Outline extends Box {
  pixels: number[];
  /** The share of its pixels that lie along its own box. */
  rimShare: number;
  /** The share of its first and last rows that it fills. */
  lidShare: number;
}

export interface Mark extends Box {
  /** Flat at the top and the bottom, as a check box is. */
  isBoxy: boolean;
}

/** The boxes of everything that may be writing, whatever its colour and background. Borders are left out. */
export function findMarks(image: Image): Mark[] {
  const edges = findEdges(image);
  const outlines = traceOutlines(edges, image.width);
  const borders = new Set(outlines.filter((outline, index) => isBorder(outline) || isFrame(outlines, index)));
  // Letters that touch a border were traced with it; they are what is left without its straight parts.
  for (const { pixels } of borders) for (const index of pixels) edges[index] = 1;
  eraseStraightRuns(image, edges);
  const freed = traceOutlines(edges, image.width).filter((outline) => !isBorder(outline) && isLetterLike(outline));
  return [...outlines.filter((outline) => !borders.has(outline)), ...freed].map(
    ({ x, y, width, height, lidShare }) => ({
      x,
      y,
      width,
      height,
      isBoxy: lidShare > 0.6,
    }),
  );
}

function isBorder({ width, height, rimShare, lidShare, pixels }: Outline): boolean {
  const isRule = (height <= 5 && width > 40) || (width <= Math.max(4, height / 12) && height > 30);
  const isBox = height >= 18 && width > height * 1.5 && (rimShare > 0.85 || lidShare > 0.9);
  const isOpenFrame = height >= 30 && width > height * 2.5 && pixels.length < width * height * 0.15;
  return isRule || isBox || isOpenFrame || height > MAX_GLYPH_HEIGHT_PX;
}

/** A border also leaves its corners behind, and the sides that were too short to count as straight. */
function isLetterLike(outline: Outline): boolean {
  const { width, height, pixels } = outline;
  const isSide = height >= 18 && width <= height / 4;
  return !isSide && height >= 6 && width >= 3 && pixels.length > area(outline) * 0.45;
}

/** Whether a border runs down the whole of a gap between marks, as between a caption and its field. */
export function isWalled({ data, width }: Image, gap: Box): boolean {
  for (let x = gap.x; x < gap.x + gap.width; x++) {
    const isEdge = (y: number): boolean =>
      contrast(data, (y * width + x) * 4, (y * width + x - 1) * 4) >= EDGE_CONTRAST;
    let y = gap.y;
    while (y < gap.y + gap.height && isEdge(y)) y++;
    if (y === gap.y + gap.height) return true;
  }
  return false;
}

/** Outlines come in the order of their top edges, so what a frame holds follows it closely. */
function isFrame(outlines: Outline[], index: number): boolean {
  const outer = outlines[index]!;
  const isHollow = outer.rimShare > 0.8 || outer.pixels.length < area(outer) * 0.2;
  if (outer.height < 18 || outer.width < outer.height * 1.2 || !isHollow) return false;
  for (let next = index + 1; next < outlines.length && outlines[next]!.y < outer.y + outer.height; next++) {
    if (outlines[next]!.height >= 6 && containsBox(outer, outlines[next]!)) return true;
  }
  return false;
}

/** A straight run is a row or column of edge pixels along which the picture does not change. */
function eraseStraightRuns({ data, width }: Image, edges: Uint8Array): void {
  const straight: number[] = [];
  for (const step of [1, width]) {
    const continues = (index: number): boolean =>
      edges[index] === 1 && edges[index - step] === 1 && contrast(data, index * 4, (index - step) * 4) < EDGE_CONTRAST;
    for (let start = edges.indexOf(1); start >= 0; start = edges.indexOf(1, start + 1)) {
      if (continues(start)) continue;
      let length = 1;
      while (continues(start + length * step)) length++;
      if (length >= STRAIGHT_RUN_PX)
        for (let offset = 0; offset < length; offset++) straight.push(start + offset * step);
    }
  }
  for (const index of straight) edges[index] = 0;
}

/** How far apart two pixels look, from 0 to 255. Unlike brightness, it tells red from an equally dark green. */
export function contrast(data: Uint8Array, a: number, b: number): number {
  const red = Math.abs(data[a]! - data[b]!);
  const green = Math.abs(data[a + 1]! - data[b + 1]!);
  return (77 * red + 150 * green + 29 * Math.abs(data[a + 2]! - data[b + 2]!)) >> 8;
}

/** Marks each pixel that differs from the one to its left or the one above. */
function findEdges(image: Image): Uint8Array {
  const { data, width, height } = image;
  const [edges, words] = [new Uint8Array(width * height), pixelWords(image)];
  for (let y = 0, index = 0; y < height; y++) {
    for (let x = 0; x < width; x++, index++) {
      const word = words[index];
      const differs =
        (x > 0 && word !== words[index - 1] && contrast(data, index * 4, (index - 1) * 4) >= EDGE_CONTRAST) ||
        (y > 0 && word !== words[index - width] && contrast(data, index * 4, (index - width) * 4) >= EDGE_CONTRAST);
      if (differs) edges[index] = 1;
    }
  }
  return edges;
}

function traceOutlines(edges: Uint8Array, width: number): Outline[] {
  const outlines: Outline[] = [];
  for (let start = edges.indexOf(1); start >= 0; start = edges.indexOf(1, start)) {
    const pixels = [start];
    edges[start] = 0;
    for (let next = 0; next < pixels.length; next++) {
      const index = pixels[next]!;
      const left = index % width > 0 ? 1 : 0;
      const right = (index + 1) % width > 0 ? 1 : 0;
      // A read outside the array would send this loop back to the interpreter.
      const last = index + width < edges.length ? index + width : index;
      for (let row = index >= width ? index - width : index; row <= last; row += width) {
        for (let near = row - left; near <= row + right; near++) {
          if (edges[near] !== 1) continue;
          edges[near] = 0;
          pixels.push(near);
        }
      }
    }
    outlines.push(outlineOf(pixels, width));
  }
  return outlines;
}

function outlineOf(pixels: number[], imageWidth: number): Outline {
  const top = Math.floor(pixels[0]! / imageWidth);
  let [left, right, last] = [imageWidth, 0, 0];
  for (const index of pixels) {
    left = Math.min(left, index % imageWidth);
    right = Math.max(right, index % imageWidth);
    last = Math.max(last, index);
  }
  const bottom = Math.floor(last / imageWidth);
  const rim = Math.max(3, (bottom - top) / 10);
  let [onRim, onLid] = [0, 0];
  for (const index of pixels) {
    const x = index % imageWidth;
    const y = (index - x) / imageWidth;
    if (Math.min(x - left, right - x, y - top, bottom - y) < rim) onRim++;
    if (y === top || y === bottom) onLid++;
  }
  return {
    x: left,
    y: top,
    width: right - left + 1,
    height: bottom - top + 1,
    pixels,
    rimShare: onRim / pixels.length,
    lidShare: onLid / (2 * (right - left + 1)),
  };
}
