import type { Layer } from '../../base/contracts/element.ts';
import type { Box } from '../../base/geometry.ts';
import { area, boxOf, boxToArray, centre, containsBox, containsPoint, grow, intersect } from '../../base/geometry.ts';
import type { Placed } from '../elements/placed.ts';
import { hasTrait } from '../elements/roles.ts';
import { kinOf } from '../elements/tree.ts';
import { crop, type Image } from '../image/image.ts';
import { glyphBoxes, inkedShare, inkIn, spreadOf } from '../writing/ink.ts';
import { findFrames } from './missing-glyphs.ts';

const STROKE = 0.5;
/** Between the strongest and the weakest channel of a colour that is no grey. */
const HUE_SPREAD = 40;
/** One frame may be a check box, and a few among many glyphs are Chinese or Korean. */
const MIN_FRAMES = { count: 2, share: 1 / 3 };
/** An icon may reach an edge too, but it has fewer shapes. */
const MIN_CUT_GLYPHS = 4;

/** Whether a row of writing has boxes for glyphs that no font has. This needs neither its text nor OCR. */
export function showsMissingGlyphs(image: Image, row: Box, elements: Placed[]): boolean {
  // A row of buttons or icons has frames too, but they are not all alike.
  if (
    elements.some((element) => hasTrait(element, 'pressable') && element.box && containsBox(grow(row, 2), element.box))
  )
    return false;
  if (isColourful(crop(image, row))) return false;
  const ink = inkIn(image, grow(row, 1));
  const frames = findFrames(ink);
  const twinsOf = (frame: Box): number =>
    frames.filter(
      ({ y, width, height }) =>
        Math.max(...[y - frame.y, width - frame.width, height - frame.height].map(Math.abs)) <= 1,
    ).length;
  return (
    Math.max(0, ...frames.map(twinsOf)) >= Math.max(MIN_FRAMES.count, MIN_FRAMES.share * glyphBoxes(ink, STROKE).length)
  );
}

/** Whether patches of two hues show, beside the ground's. The fringes of smoothed text are too thin to count. */
function isColourful({ data, width, height }: Image): boolean {
  const hueAt = (pixel: number): number => {
    const channels = [...data.subarray(4 * pixel, 4 * pixel + 3)];
    return spreadOf(channels) < HUE_SPREAD ? -1 : channels.indexOf(Math.max(...channels));
  };
  const hues = new Set<number>();
  for (let pixel = 2; pixel < width * height; pixel++)
    if (hueAt(pixel) === hueAt(pixel - 1) && hueAt(pixel) === hueAt(pixel - 2)) hues.add(hueAt(pixel));
  return hues.size > 2;
}

/** Why a row of writing that no element gives may be cut off: it runs into the edge of what holds it, and that does not scroll. */
export function signOfCut(image: Image, row: Box, elements: Placed[], layer: Layer): string | undefined {
  const [holder] = elements
    .filter(({ box }) => box && containsPoint(box, centre(row)))
    .sort((a, b) => area(a.box!) - area(b.box!) || b.id - a.id);
  if (!holder || [holder, ...kinOf(holder, elements).ancestors].some((outer) => hasTrait(outer, 'scrolls', 'list')))
    return undefined;
  const frame = intersect(holder.box!, layer.bounds) ?? boxOf(image);
  const shown = intersect(grow(row, 1), frame)!;
  const ink = inkIn(image, shown);
  const isCut =
    shown.x + shown.width === frame.x + frame.width &&
    glyphBoxes(ink, STROKE).length >= MIN_CUT_GLYPHS &&
    inkedShare(ink, { x: ink.width - 1, y: 0, width: 1, height: ink.height }, STROKE) > 0;
  return isCut ? `the tree leaves out the text at ${boxToArray(row).join(',')}, which runs into an edge` : undefined;
}
