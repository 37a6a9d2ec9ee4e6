import type { Element } from '../../base/contracts/element.ts';
import { groupBy } from '../../base/lists.ts';
import { hasTrait, isControl } from '../elements/roles.ts';
import { kinOf } from '../elements/tree.ts';
import type { Chooser } from './choosers.ts';
import { chooserOf } from './choosers.ts';
import type { Move } from './moves.ts';
import type { Part, Shown, Surface } from './surface.ts';
import { isDrawn, partsAmong, wording } from './surface.ts';

/** What makes a screen the one that it is, whatever its data. Each list is sorted, and holds `ROLE:WORDING` once. */
export interface Structure {
  kind: Surface['kind'];
  controls: string[];
  texts: string[];
  /** The selected tabs. */
  pages: string[];
  /** How many parts it has of each role. Rows count once. */
  skeleton: string;
  /** OCR read its parts, as no tree lists them. */
  isDrawn?: boolean;
}

/** A view, as far as the policy cares. */
export interface Sight extends Structure {
  title: string;
  chooser?: Chooser;
  moves: Move[];
  /** For each control and text, the IDs of the elements around it, outermost first. */
  lines: Record<string, number[]>;
}

/** Two ways of telling whether an app is back where it was. */
export interface Posture {
  /** Equal if the same controls are there, in the same states. */
  shape: string;
  /** Equal if the texts, values and selection are the same too. */
  exact: string;
}

export function sightOf(surface: Surface, { elements }: Shown, moves: Move[]): Sight {
  const lineOf = ({ element }: Part): number[] =>
    kinOf(element, elements)
      .ancestors.map(({ id }) => id)
      .reverse();
  return {
    ...structureOf(surface),
    title: surface.title,
    chooser: chooserOf(surface),
    moves,
    lines: Object.fromEntries(surface.parts.map((part) => [part.token, lineOf(part)])),
  };
}

export function structureOf({ kind, parts }: Pick<Surface, 'kind' | 'parts'>): Structure {
  const tokens = (test: (part: Part) => unknown): string[] =>
    [...new Set(parts.filter(test).map(({ token }) => token))].sort();
  const counts = groupBy(parts, ({ element, list }) => (list ? `in rows ${element.role}` : element.role)).map(
    ([first, ...rest]) => `${first!.element.role} ${first!.list ? 'in rows' : rest.length + 1}`,
  );
  return {
    kind,
    controls: tokens(({ element }) => isPressed(element)),
    texts: tokens(
      ({ element, label, list }) => !isPressed(element) && label && !list?.isData && wording(label) !== '#',
    ),
    pages: tokens(({ element }) => element.role === 'AXTab' && element.selected),
    skeleton: counts.sort().join(', '),
    ...(parts.some(({ element }) => isDrawn(element)) && { isDrawn: true }),
  };
}

export function postureOf({ elements, layers, front }: Shown): Posture {
  const parts = partsAmong(elements, elements, layers);
  const states = parts
    // Only its texts tell which page a window without a tree is on.
    .filter(({ element }) => isPressed(element) || isDrawn(element))
    .map(({ token, element: { role, enabled, checked, selected, layer, bounds } }) => [
      ...[token, enabled, checked, role === 'AXTab' && selected],
      // Shows how far a page is scrolled.
      Math.round(bounds!.y - layers[layer ?? 0]!.bounds.y),
    ]);
  const shape = JSON.stringify([
    layers.map(({ kind }) => kind),
    front,
    structureOf({ kind: 'window', parts }).skeleton,
    states,
  ]);
  const contents = parts.map(({ label, element }) => [
    label,
    element.value,
    hasTrait(element, 'menuEntry') || element.selected,
  ]);
  return { shape, exact: JSON.stringify([shape, layers.map(({ title }) => title), contents]) };
}

function isPressed(element: Element): boolean {
  return isControl(element) || hasTrait(element, 'menuEntry');
}
