import type { Box, Point } from '../../../base/geometry.ts';
import { centre } from '../../../base/geometry.ts';
import { isColumnHeader, isRowHeader } from '../../../core/elements/press-point.ts';
import { type Bus, isObject, optional, type Reference } from '../bus.ts';
import type { Node } from '../profile.ts';

/** A tree's first column is indented, and any one may be hidden. */
const COLUMNS = [1, 0, 2];

/** Qt places a table's headers as if it had never scrolled. A cell says how far it has. */
export async function tableScroll(
  bus: Bus,
  table: Reference,
  extentsOf: (object: Reference) => Promise<Box | null>,
): Promise<Point | undefined> {
  const boxOf = async (method: string, ...at: number[]): Promise<Box | null> => {
    const found = await optional(bus.call<Reference>(table, `Table.${method}`, 'i'.repeat(at.length), ...at));
    return isObject(found) ? extentsOf(found) : null;
  };
  const [rows = 0, columns = 0] = await Promise.all(
    ['NRows', 'NColumns'].map((name) => optional(bus.property<number>(table, `Table.${name}`))),
  );
  // Asking for a cell that is not there fills the app's log with warnings.
  for (const column of COLUMNS.filter((index) => rows > 0 && index < columns)) {
    const cell = await boxOf('GetAccessibleAt', 0, column);
    if (!cell?.width) continue;
    const [above, beside] = await Promise.all([boxOf('GetColumnHeader', column), boxOf('GetRowHeader', 0)]);
    const top = beside?.height && beside.width ? beside.y : above ? above.y + above.height : cell.y;
    return { x: Math.max(0, (above ?? cell).x - cell.x), y: Math.max(0, top - cell.y) };
  }
  return undefined;
}

/** A view calls the cells that have scrolled under its headers shown. */
export function clearOfHeaders(nodes: Node[], readsAway?: boolean): Node[] {
  const [above, beside] = [isColumnHeader, isRowHeader].map(
    (isHeader) =>
      nodes.find(({ element }) => isHeader(element) && element.bounds?.width && element.bounds.height)?.element.bounds,
  );
  return nodes.flatMap((node) => {
    const { element } = node;
    const { bounds } = element;
    if (!bounds || (element.role !== 'AXCell' && !isColumnHeader(element))) return node;
    const isBelow = above && !isColumnHeader(element) && centre(bounds).y < above.y + above.height;
    const right = bounds.x + bounds.width;
    const isBehind = beside && !isRowHeader(element) && right > beside.x && right <= beside.x + beside.width;
    if (!isBelow && !isBehind) return node;
    return readsAway ? { ...node, element: { ...element, away: true } } : [];
  });
}
