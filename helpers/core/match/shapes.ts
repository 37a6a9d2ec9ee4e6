import type { Box } from '../../base/geometry.ts';
import { area, boxOf, containsBox, grow, intersect, union } from '../../base/geometry.ts';
import type { Image } from '../image/image.ts';
import { colourAt, coloursIn, distance, medianColour, type Rgb, rimColour } from './colours.ts';
import { gapBetween, holds, type Part, shareInside } from './part.ts';
import { flatPixels, insetsOf, type Patch, patchesOf } from './patches.ts';

/** The step between neighbouring pixels of one fill. */
const NOISE = { lossless: 3, lossy: 6 };
/** Compression ruffles a fill up to a block's width from its edge. */
const RUFFLE_PX = 8;
/** Anything smaller is a mark: a check box, the inside of a large letter. */
const MIN_BOX_PX = 13;
const MIN_AREA_PX = 2500;
/** Of the window. A smaller patch that is no rectangle and has no text is part of a picture. */
const MAX_PICTURE_SHARE = 0.1;
/** Of its box. A disc fills 0.79, and a pill twice as long as high 0.89. */
const RECTANGULAR = 0.84;
const MAX_DIVIDER_PX = 4;
const MIN_RULE_PX = 40;
const MIN_MARK_PX = 5;
export const MARK_CONTRAST = 20;
/** The strokes of one icon are no further apart, nor a picture's than an eighth of its size. */
const MARK_GAP_PX = 4;
/** A box this small with no text is a switch or an icon's face, and goes as one mark. */
const MAX_WIDGET = { width: 64, height: 26 };
const SPOTS = 120;
/** A picture with more marks is a texture, and joining them would take long. */
const MAX_MARKS = 1500;

/** The boxes, areas, rules and marks of a picture at one pixel a point, apart from its texts. */
export function findShapes(image: Image, texts: Box[], isLossy: boolean): Part[] {
  const owners = new Int32Array(image.width * image.height);
  const fills: Part[] = [];
  for (const patch of patchesOf(flatPixels(image, isLossy ? NOISE.lossy : NOISE.lossless), image.width)) {
    const fill = fillOf(image, patch, texts, isLossy);
    if (!fill) continue;
    fills.push(fill);
    for (let at = 0; at < patch.pixels.length; at++) owners[patch.pixels[at]!] = fills.length;
  }
  const boxes = fills.filter(({ kind }) => kind === 'box');
  if (isLossy) for (const outer of boxes) outer.box = withContents(outer.box, boxes);
  return [
    ...fills,
    ...wholesOf(image, boxes, 'y'),
    ...wholesOf(image, boxes, 'x'),
    ...marksOf(image, owners, fills, texts),
  ];
}

function fillOf(image: Image, patch: Patch, texts: Box[], isLossy: boolean): Part | null {
  const { box: inner, pixels } = patch;
  if (Math.min(inner.width, inner.height) < MIN_BOX_PX) return null;
  const isLabelled = texts.some((text) => holds(grow(inner, 2), text));
  const isWidget = inner.width <= MAX_WIDGET.width && inner.height <= MAX_WIDGET.height;
  if ((isWidget && !isLabelled) || texts.some((text) => shareInside(inner, text) > 0.9)) return null;
  const { left, right, top, bottom } = insetsOf(patch, image.width);
  const sum = (insets: Int32Array): number => insets.reduce((total, inset) => total + inset, 0);
  // A text that comes near two opposite sides dents the patch one way only.
  const dents = [sum(left) + sum(right), sum(top) + sum(bottom)];
  const isBox = Math.min(...dents) <= (1 - RECTANGULAR) * area(inner) && Math.max(...dents) <= area(inner) / 3;
  const isGround = pixels.length >= MIN_AREA_PX && (isLabelled || area(inner) > MAX_PICTURE_SHARE * area(image));
  if (!isBox && !isGround) return null;
  const spots = Array.from({ length: SPOTS }, (_, at): [number, number] => {
    const index = pixels[Math.floor(((at + 0.5) * pixels.length) / SPOTS)]!;
    return [index % image.width, Math.floor(index / image.width)];
  });
  const colour = medianColour(spots.map(([x, y]) => colourAt(image, x, y)));
  const box = intersect(isLossy ? outToEdges(image, inner, colour) : grow(inner, 1), boxOf(image))!;
  const outline = Math.max(...[1, 2].map((out) => distance(colour, rimColour(image, grow(box, out)))));
  const radius = [left, right]
    .flatMap((side) => [radiusOf(side), radiusOf(side.toReversed())])
    .sort((a, b) => a - b)[1];
  return { kind: isBox ? 'box' : 'area', box, colour, ground: rimColour(image, grow(box, 4)), outline, radius, spots };
}

/** Compression wipes out the thin strip of a pane between a button and the pane's edge. */
function withContents(outer: Box, boxes: Part[]): Box {
  return boxes
    .map(({ box }) => box)
    .filter((box) => holds(outer, box) && containsBox(grow(outer, RUFFLE_PX), box))
    .reduce(union, outer);
}

/** From what a corner lacks of a square one, which is (1 - π/4) r². */
function radiusOf(insets: Int32Array): number {
  let lacking = 0;
  for (let row = 0; row < insets.length / 2 && insets[row]! > 0; row++) lacking += insets[row]!;
  return Math.min(Math.sqrt(lacking / (1 - Math.PI / 4)), insets.length / 2 + 1);
}

function outToEdges(image: Image, inner: Box, colour: Rgb): Box {
  const reach = (lineAt: (out: number) => Box): number => {
    for (let out = 1; out <= RUFFLE_PX; out++)
      if (distance(medianColour(coloursIn(image, lineAt(out))), colour) > 2 * NOISE.lossy) return out - 1;
    return 1;
  };
  const left = reach((out) => ({ ...inner, x: inner.x - out, width: 1 }));
  const right = reach((out) => ({ ...inner, x: inner.x + inner.width - 1 + out, width: 1 }));
  const top = reach((out) => ({ ...inner, y: inner.y - out, height: 1 }));
  const bottom = reach((out) => ({ ...inner, y: inner.y + inner.height - 1 + out, height: 1 }));
  return {
    x: inner.x - left,
    y: inner.y - top,
    width: inner.width + left + right,
    height: inner.height + top + bottom,
  };
}

/** The boxes that dividers cut into pieces, such as a card of rows, and those dividers. */
function wholesOf(image: Image, boxes: Part[], axis: 'x' | 'y'): Part[] {
  const [cross, length, breadth] =
    axis === 'y' ? (['x', 'height', 'width'] as const) : (['y', 'width', 'height'] as const);
  const runs: Part[][] = [];
  for (const part of boxes.toSorted((a, b) => a.box[axis] - b.box[axis])) {
    const follows = ({ box, colour }: Part): boolean =>
      Math.abs(part.box[axis] - box[axis] - box[length] - MAX_DIVIDER_PX / 2) <= MAX_DIVIDER_PX / 2 &&
      Math.abs(part.box[cross] - box[cross]) <= 2 &&
      Math.abs(part.box[breadth] - box[breadth]) <= 3 &&
      distance(colour, part.colour) <= NOISE.lossless;
    if (!runs.find((run) => follows(run.at(-1)!))?.push(part)) runs.push([part]);
  }
  return runs
    .filter((run) => run.length > 1)
    .flatMap((run) => {
      const box = run.map((piece) => piece.box).reduce(union);
      const whole: Part = {
        ...run[0]!,
        box,
        ground: rimColour(image, grow(box, 4)),
        radius: undefined,
        isPiece: false,
      };
      const rules = run.slice(1).map(({ box: piece, colour: ground }): Part => {
        const line = { ...piece, [axis]: piece[axis] - 1, [length]: 1 };
        return { kind: 'rule', box: line, colour: medianColour(coloursIn(image, line)), ground, isPiece: true };
      });
      for (const piece of run) piece.isPiece = true;
      return [whole, ...rules];
    });
}

/** What stands on one fill. Whatever lies between two is their border. */
function marksOf(image: Image, owners: Int32Array, fills: Part[], texts: Box[]): Part[] {
  const { width } = image;
  const loose = new Uint8Array(owners.length);
  for (let index = 0; index < owners.length; index++) if (owners[index] === 0) loose[index] = 1;
  const written = new Uint8Array(owners.length);
  for (const box of texts.flatMap((text) => intersect(grow(text, 2), boxOf(image)) ?? []))
    for (let y = box.y; y < box.y + box.height; y++) written.fill(1, y * width + box.x, y * width + box.x + box.width);
  const strokes = patchesOf(loose, width).flatMap(({ pixels }) => {
    const around = new Set<number>();
    for (const index of pixels) for (const step of [-1, 1, -width, width]) around.add(owners[index + step] ?? 0);
    around.delete(0);
    if (around.size !== 1) return [];
    const { colour: ground } = fills[[...around][0]! - 1]!;
    let box: Box | undefined;
    for (const index of pixels) {
      const [x, y] = [index % width, Math.floor(index / width)];
      if (written[index] || distance(colourAt(image, x, y), ground) < MARK_CONTRAST) continue;
      box = union(box ?? { x, y, width: 1, height: 1 }, { x, y, width: 1, height: 1 });
    }
    return box && !isRim(box, image) ? { box, ground } : [];
  });
  const isRule = ({ width, height }: Box): boolean =>
    Math.min(width, height) < MAX_DIVIDER_PX && Math.max(width, height) >= MIN_RULE_PX;
  const marks: typeof strokes = [];
  for (const stroke of strokes.slice(0, MAX_MARKS)) {
    const isNear = ({ box }: typeof stroke): boolean =>
      !isRule(box) &&
      gapBetween(box, stroke.box) <=
        Math.max(MARK_GAP_PX, ...[box, stroke.box].map(({ width, height }) => Math.min(width, height) / 8));
    for (let at = marks.findIndex(isNear); at >= 0 && !isRule(stroke.box); at = marks.findIndex(isNear))
      stroke.box = union(stroke.box, marks.splice(at, 1)[0]!.box);
    marks.push(stroke);
  }
  return marks.flatMap(({ box, ground }): Part | [] => {
    const isSpeck = Math.min(box.width, box.height) < MIN_MARK_PX && Math.max(box.width, box.height) < 2 * MIN_MARK_PX;
    if (isSpeck || texts.some((text) => holds(grow(text, MARK_GAP_PX), box))) return [];
    const all = coloursIn(image, box);
    const colour = medianColour(all.filter((one) => distance(one, ground) >= MARK_CONTRAST));
    const isSolid = all.filter((one) => distance(one, colour) < MARK_CONTRAST).length > 0.4 * all.length;
    return { kind: isRule(box) ? 'rule' : 'mark', box, colour, ground, isSolid };
  });
}

/** A window's own border, or what shows past its rounded corner. */
function isRim(box: Box, { width, height }: Image): boolean {
  const isAtSide = box.x <= 1 || box.x + box.width >= width - 1;
  const isAtEnd = box.y <= 1 || box.y + box.height >= height - 1;
  return (isAtSide && isAtEnd) || (isAtSide && box.width < MIN_MARK_PX) || (isAtEnd && box.height < MIN_MARK_PX);
}
