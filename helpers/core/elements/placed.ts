import type { Element } from '../../base/contracts/element.ts';
import { type Box, boxOf, intersect, roundOutward, type Size } from '../../base/geometry.ts';
import { isControl } from './roles.ts';

/** No font fits a letter in less. */
const MIN_LETTER_POINTS = 3;

/** An element with its place in an image's pixels; null if it has none there. */
export interface Placed extends Element {
  box: Box | null;
  /** The same, before it is cut to the image. */
  extent: Box | null;
}

/** `grid` is the size that the image is compared at, which differs from its own under --resize. */
export function placeElements(tree: { elements: Element[]; scale: number }, image: Size, grid: Size = image): Placed[] {
  const scaleX = (tree.scale * grid.width) / image.width;
  const scaleY = (tree.scale * grid.height) / image.height;
  return tree.elements.map((element) => {
    const { bounds } = element;
    const scaled = bounds && {
      x: bounds.x * scaleX,
      y: bounds.y * scaleY,
      width: bounds.width * scaleX,
      height: bounds.height * scaleY,
    };
    const extent = scaled && roundOutward(scaled);
    return { ...element, name: plainName(element), extent, box: extent && intersect(extent, boxOf(grid)) };
  });
}

/** A stored tree may name an icon after its tooltip, in rich text. A control with room for the tags may be drawing them. */
function plainName({ role, name, bounds }: Element): string | null {
  if (
    !name ||
    !/^<\w[^<>]*>/.test(name) ||
    !isControl({ role }) ||
    !bounds ||
    bounds.width >= MIN_LETTER_POINTS * name.length
  )
    return name;
  return name.replace(/(<[^<>]*>|\s)+/g, ' ').trim() || name;
}
