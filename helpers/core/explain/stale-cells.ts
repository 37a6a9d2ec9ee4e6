import { type Box, grow, sameBox } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';
import { labelOf, type Node } from '../elements/nodes.ts';
import { hasTrait } from '../elements/roles.ts';
import { type ChangeMap, countChanged } from '../image/compare.ts';
import type { Image } from '../image/image.ts';
import { SAME_SHAPE, shapeDistance, shapeIn } from './ink.ts';

/** Clear of a focus ring and of grid lines. */
const INSET_PX = 2;
/** More than fit on a screen. */
const MAX_ROWS = 200;

/** After a sort, a tree may give each cell the words that it had before. A cell that now draws another's gets those. */
export function correctStaleCells(before: Node[], after: Node[], images: [Image, Image], map: ChangeMap): void {
  const isCell = (node: Node): boolean =>
    node.isItem &&
    hasTrait(node, 'listPart') &&
    labelOf(node) !== null &&
    sameBox(node.box, node.extent) &&
    Math.min(node.box.width, node.box.height) > 2 * INSET_PX;
  const columnOf = ({ box }: Node): string => [box.x, box.width, box.height].join();
  const inner = ({ box }: Node): Box => grow(box, -INSET_PX);
  const touched = (nodes: Node[]): Node[] => nodes.filter((node) => isCell(node) && countChanged(map, node.box) > 0);
  const cells = touched(after);
  for (const column of groupBy(touched(before), columnOf).filter(({ length }) => length > 1 && length <= MAX_ROWS)) {
    const unchanged = cells.flatMap((cell) => {
      const own = column.findIndex((old) => sameBox(old.box, cell.box) && labelOf(old) === labelOf(cell));
      return own < 0 ? [] : { cell, own };
    });
    const shapes = unchanged.length > 0 ? column.map((old) => shapeIn(images[0], inner(old))) : [];
    for (const { cell, own } of unchanged) {
      const shape = shapeIn(images[1], inner(cell));
      if (shapeDistance(shape, shapes[own]!) <= SAME_SHAPE) continue;
      const distances = shapes.map((old) => shapeDistance(shape, old));
      const { name, value } = column[distances.indexOf(Math.min(...distances))]!;
      if (Math.min(...distances) <= SAME_SHAPE) Object.assign(cell, { name, value });
    }
  }
}
