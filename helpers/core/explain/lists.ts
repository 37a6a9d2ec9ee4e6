import { type Box, centre, union } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';
import { labelOf, type Node, unpair } from '../elements/nodes.ts';
import { isColumnHeader, unlistedBars } from '../elements/press-point.ts';
import { hasRole, hasTrait, isField } from '../elements/roles.ts';
import type { Thing } from './cause.ts';
import { type Draft, RANK } from './draft.ts';

/** Fewer rows with other words are more likely edits. */
const MIN_REPLACED_ROWS = 3;

/** The items of a list that stand level with each other, or in one row element. */
type Row = Node[];

/** The nearest list, table or menu around an item. */
export function listOf(item: Node): Node | undefined {
  return item.ancestors.find((outer) => hasTrait(outer, 'list') || hasRole(outer, 'AXMenu'));
}

/**
 * Unpairs the rows of a list that now shows others, as after a long scroll, a sort or a filter, and returns their items.
 * Only what is unique has been paired so far.
 */
export function replacedRows(before: Node[], after: Node[]): Set<Node> {
  const replaced = listPairs(before, after).flatMap((sides) => {
    const others = sides.map((rows, side) => rows.filter((row) => !isKept(row, sides[1 - side]!)));
    // With no bar to tell, rows that left at one end as others came at the other may have been scrolled or removed.
    const [left, came] = others.map((rows, side) => endOf(rows, sides[side]!));
    const mayBeScrolled = left && came && left !== came && unlistedBars(sides[0][0]![0]!, before);
    const isRefilled = others.every(
      ({ length }, side) => length >= Math.max(MIN_REPLACED_ROWS, mayBeScrolled ? 0 : sides[side]!.length / 2),
    );
    return isRefilled && hasTrait(listOf(sides[0][0]![0]!)!, 'list') ? others.flat(2) : [];
  });
  for (const item of replaced) unpair(item);
  return new Set(replaced);
}

function endOf(some: Row[], rows: Row[]): 'top' | 'bottom' | undefined {
  const all = rows.filter(([first]) => !isColumnHeader(first!));
  if (some.length === 0) return undefined;
  return some.at(-1) === all[some.length - 1] ? 'top' : some[0] === all.at(-some.length) ? 'bottom' : undefined;
}

/** Lists that show other rows, or their rows in another order. Each takes in all that its rows did. */
export function listChanges(before: Node[], after: Node[], replaced: Set<Node>): Draft[] {
  return listPairs(before, after).flatMap((sides): Draft[] => {
    const { role, name, box } = listOf(sides[0][0]![0]!)!;
    const thing: Thing = { role, name, box };
    const [old, now] = sides.map((rows) => rows.filter(([item]) => replaced.has(item!))) as [Row[], Row[]];
    if (old.length > 0 && now.length > 0) {
      const cause = { type: 'refilled', thing, before: old.map(titleOf), after: now.map(titleOf) } as const;
      return [{ cause, rank: RANK.reordered, areas: sides.flat().map(boxAround), wake: [box] }];
    }
    const isUnique = (row: Row): boolean => sides[1].filter((other) => titleOf(other) === titleOf(row)).length === 1;
    const kept = sides[1].filter(
      (row) => leadOf(row).twin && labelOf(leadOf(row).twin!) === titleOf(row) && isUnique(row),
    );
    const oldPlace = (row: Row): number => sides[0].findIndex((other) => other.includes(leadOf(row).twin!));
    const ranked = kept.filter((row) => oldPlace(row) >= 0).map((row) => ({ row, was: oldPlace(row) }));
    const inOldOrder = ranked.toSorted((a, b) => a.was - b.was);
    const shifted = ranked.filter((entry, index) => entry !== inOldOrder[index]);
    if (shifted.length === 0) return [];
    const [first, second] = [shifted[0]!, inOldOrder[ranked.indexOf(shifted[0]!)]!].map(({ row }) => titleOf(row)) as [
      string,
      string,
    ];
    const areas = shifted.flatMap(({ row, was }) => [boxAround(row), boxAround(sides[0][was]!)]);
    return [
      {
        cause: { type: 'reordered', thing, first, second },
        rank: RANK.reordered,
        areas,
        wake: [{ ...areas.reduce(union), x: box.x, width: box.width }],
      },
    ];
  });
}

/** The rows that have words, before and after, of each list that both trees have. */
function listPairs(before: Node[], after: Node[]): [Row[], Row[]][] {
  const [old, now] = [before, after].map((nodes) => {
    const lists = groupBy(
      nodes.filter((node) => node.isItem && listOf(node)),
      listOf,
    );
    return new Map(lists.map((items) => [listOf(items[0]!)!, rowsOf(items)]));
  }) as [Map<Node, Row[]>, Map<Node, Row[]>];
  return [...old].flatMap(([list, rows]): [Row[], Row[]][] => {
    const others = list.twin && now.get(list.twin);
    return rows.length > 0 && others?.length ? [[rows, others]] : [];
  });
}

function rowsOf(items: Node[]): Row[] {
  const rows: Row[] = [];
  const rowAround = (item: Node): Node | undefined => item.ancestors.find(({ role }) => role === 'AXRow');
  for (const item of items.toSorted((a, b) => (isLevel(a, b) ? a.extent.x - b.extent.x : a.extent.y - b.extent.y))) {
    const first = rows.at(-1)?.[0];
    const isAlong = first && (isLevel(first, item) || (rowAround(item) && rowAround(item) === rowAround(first)));
    if (isAlong) rows.at(-1)!.push(item);
    else rows.push([item]);
  }
  return rows.filter((row) => row.some(labelOf));
}

function isLevel({ extent: a }: Node, { extent: b }: Node): boolean {
  return Math.abs(centre(a).y - centre(b).y) < Math.max(a.height, b.height) / 2;
}

/** A row is known by its first words, or by all the rest. A form's row is known by its field's name, whatever that holds. */
function isKept(row: Row, otherSide: Row[]): boolean {
  const [lead, ...rest] = row.filter(labelOf);
  const isSameField = ({ role, name }: Node): boolean => role === lead!.role && name !== null && name === lead!.name;
  if (isField(lead!) && otherSide.map(leadOf).filter(isSameField).length === 1) return true;
  return lead!.twin !== null || (rest.length > 0 && rest.every(({ twin }) => twin));
}

function leadOf(row: Row): Node {
  return row.find(labelOf)!;
}

function titleOf(row: Row): string {
  return labelOf(leadOf(row))!;
}

function boxAround(row: Row): Box {
  return row.map(({ box }) => box).reduce(union);
}
