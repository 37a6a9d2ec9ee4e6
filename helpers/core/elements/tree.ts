import type { Element } from '../../base/contracts/element.ts';

/** An element's place in its tree. */
export interface Kin<E> {
  parent: E | null;
  children: readonly E[];
  /** The nearest first. */
  ancestors: readonly E[];
  /** In the tree's order. */
  descendants: readonly E[];
}

type Linked = Pick<Element, 'id' | 'parent_id'>;

const NO_KIN: Kin<never> = { parent: null, children: [], ancestors: [], descendants: [] };
const indexes: WeakMap<readonly Linked[], Map<number, Kin<Linked>>> = new WeakMap();

/** The kin of an element among `elements`, which list parents first. They are indexed once, so they must not change. */
export function kinOf<E extends Linked>({ id }: Pick<Element, 'id'>, elements: readonly E[]): Kin<E> {
  if (!indexes.has(elements)) indexes.set(elements, indexOf(elements));
  return (indexes.get(elements)!.get(id) as Kin<E> | undefined) ?? NO_KIN;
}

/** Copies of the elements that pass the test, each under its nearest ancestor that does. */
export function pruned<E extends Linked>(elements: readonly E[], keeps: (element: E) => boolean): E[] {
  const standIns = new Map<number | null, number | null>();
  return elements.flatMap((element) => {
    const parent_id = standIns.get(element.parent_id) ?? null;
    const isKept = keeps(element);
    standIns.set(element.id, isKept ? element.id : parent_id);
    return isKept ? { ...element, parent_id } : [];
  });
}

function indexOf<E extends Linked>(elements: readonly E[]): Map<number, Kin<E>> {
  const byId = new Map(elements.map((element) => [element.id, element]));
  const index = new Map<number, Kin<E> & { children: E[]; descendants: E[] }>();
  for (const element of elements) {
    const above = index.get(element.parent_id ?? 0);
    const ancestors = above ? [byId.get(element.parent_id!)!, ...above.ancestors] : [];
    above?.children.push(element);
    for (const { id } of ancestors) index.get(id)!.descendants.push(element);
    index.set(element.id, { parent: ancestors[0] ?? null, children: [], ancestors, descendants: [] });
  }
  return index;
}
