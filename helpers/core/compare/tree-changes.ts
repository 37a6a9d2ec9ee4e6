import type { Box } from '../../base/geometry.ts';
import { boxToArray, intersect } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';
import { countOf, quoted } from '../../base/words.ts';
import type { Placed } from '../elements/placed.ts';
import { isControl, roleInWords } from '../elements/roles.ts';
import { textsOf } from '../elements/text.ts';

const MAX_LISTED = 5;
const COMPARED = ['role', 'name', 'value', 'enabled', 'checked'] as const;

/**
 * What a screen reader would notice and the picture does not show. `isStill` says that no pixel of a box changed or
 * was masked. Elements that came or went count only between trees that are whole.
 */
export function treeOnlyChanges(
  before: Placed[],
  after: Placed[],
  isStill: (box: Box) => boolean,
  areWhole: boolean,
): string[] {
  const [gone, come] = [without(before, after), without(after, before)];
  const [olds, news] = [gone, come].map((elements) => elements.filter(({ box }) => isStill(box!))) as [
    Placed[],
    Placed[],
  ];
  // A control that only grew or shrank may leave the pixels of its smaller box as they were.
  const isLone = (element: Placed, others: Placed[]): boolean =>
    areWhole &&
    isControl(element) &&
    !others.some(({ role, box }) => role === element.role && intersect(box!, element.box!) && !isStill(box!));
  // One that has moved into sight from under a popup left no changed pixel behind.
  const hasMoved = ({ role, name }: Placed): boolean =>
    Boolean(name) && come.some((other) => other.role === role && other.name === name && !isStill(other.box!));
  const byPlace = new Map(groupBy(news, placeOf).map((group) => [placeOf(group[0]!), group]));
  const found = olds.flatMap((old) => {
    const there = byPlace.get(placeOf(old)) ?? [];
    const [now] = there.splice(
      Math.max(
        0,
        there.findIndex(({ role }) => role === old.role),
      ),
      1,
    );
    if (hasMoved(old)) return [];
    if (now) return isControl(old) || textsOf(old).length > 0 ? (describe(old, now) ?? []) : [];
    return isLone(old, come) ? `${mention(old)} is still drawn, but has left the accessibility tree.` : [];
  });
  const added = [...byPlace.values()].flat().filter((element) => isLone(element, gone));
  const all = [
    ...new Set([
      ...found,
      ...added.map((element) => `${mention(element)} is new in the accessibility tree, and changed no pixel.`),
    ]),
  ];
  const more = all.length - MAX_LISTED;
  return [
    ...all.slice(0, MAX_LISTED),
    ...(more > 0 ? [`${countOf(more, 'more element')} changed only in the accessibility tree.`] : []),
  ];
}

/** The shown elements that the other tree does not have just so. */
function without(elements: Placed[], others: Placed[]): Placed[] {
  const signature = (element: Placed): string =>
    JSON.stringify([element.box, ...COMPARED.map((key) => element[key] ?? null)]);
  const known = new Set(others.map(signature));
  return elements.filter((element) => element.box && element.parent_id !== null && !known.has(signature(element)));
}

function placeOf({ box }: Placed): string {
  return boxToArray(box!).join();
}

function describe(old: Placed, now: Placed): string | undefined {
  if (old.name?.trim() && !now.name?.trim()) return `${mention(old)} lost its accessible name.`;
  // A newer Seer reads values and states that an older one could not.
  const isNewlyKnown = (field: (typeof COMPARED)[number]): boolean =>
    field !== 'name' && field !== 'enabled' && (old[field] ?? null) === null;
  const key = COMPARED.find((field) => (old[field] ?? null) !== (now[field] ?? null) && !isNewlyKnown(field));
  if (!key) return undefined;
  const [was, is] = [old[key], now[key]].map((value) =>
    typeof value === 'string' ? quoted(value) : String(value ?? 'none'),
  );
  return `${mention(old)} changed only in the accessibility tree: "${key}" was ${was} and is ${is}.`;
}

function mention(element: Placed): string {
  const { name, box } = element;
  return `The ${roleInWords(element)} ${name?.trim() ? quoted(name) : `at ${box!.x},${box!.y}`}`;
}
