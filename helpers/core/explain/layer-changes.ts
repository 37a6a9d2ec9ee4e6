import type { Layer } from '../../base/contracts/element.ts';
import { centre, containsPoint, sameSize, subtract } from '../../base/geometry.ts';
import type { View } from '../compare/views.ts';
import { pairLayers, popupsAbove } from '../compare/views.ts';
import { buildNodes, byPlace } from '../elements/nodes.ts';
import type { Placed } from '../elements/placed.ts';
import { type Presence, thingOf } from './cause.ts';
import type { Draft } from './draft.ts';
import { RANK } from './draft.ts';

export interface LayerChanges {
  /** Popups and dialogs that only one side has. They take their pixels before anything else does. */
  presence: Draft[];
  /** Those of another size. */
  resized: Draft[];
  /** The elements of each side that are left to explain the rest. */
  elements: [Placed[], Placed[]];
}

export function layerChanges(before: View, after: View): LayerChanges {
  const pairs = pairLayers(before.layers, after.layers);
  const gone = [...before.layers.keys()].filter((index) => pairs[index] === -1);
  const come = [...after.layers.keys()].filter((index) => !pairs.includes(index));
  const presence = [
    ...come.map((index) => presenceOf(after, index, 'added')),
    ...gone.map((index) => presenceOf(before, index, 'removed')),
  ];
  const resized = before.layers.flatMap((old, index): Draft[] => {
    const now = after.layers[pairs[index]!];
    if (index === 0 || !now || sameSize(old.bounds, now.bounds)) return [];
    const areas = [...subtract(now.bounds, old.bounds), ...subtract(old.bounds, now.bounds)];
    return [{ cause: { type: 'layerResized', layer: old, after: now.bounds }, rank: RANK.resized, areas }];
  });
  return { presence, resized, elements: [inSight(before, gone), inSight(after, come)] };
}

function presenceOf({ layers, elements }: View, index: number, kind: Presence): Draft {
  const layer = layers[index]!;
  const place = { rank: RANK.addedOrRemoved, areas: [layer.bounds] };
  if (layer.kind !== 'popup') return { cause: { type: 'window', title: layer.title, kind }, ...place };
  const leaves = buildNodes(elements ?? [])
    .filter((node) => node.layer === index && node.isItem)
    .sort(byPlace);
  const texts = [...new Set([layer.title, ...leaves.map((node) => thingOf(node).name ?? '')])].filter(Boolean);
  return { cause: { type: 'popup', texts, at: layer.bounds, kind }, ...place };
}

/** What lies in a lone layer, or behind a popup that both sides have, keeps its place in the tree but not in the picture. */
function inSight({ layers, elements }: View, lone: number[]): Placed[] {
  const shared = layers.map((layer, index): Layer => (lone.includes(index) ? { ...layer, kind: 'dialog' } : layer));
  const isHidden = (element: Placed): boolean =>
    lone.includes(element.layer ?? 0) ||
    popupsAbove(element, shared).some((popup) => element.box && containsPoint(popup, centre(element.box)));
  return (elements ?? []).map((element) => (isHidden(element) ? { ...element, box: null } : element));
}
