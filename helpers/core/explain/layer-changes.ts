import type { Layer, LiveLayer } from '../../base/contracts/element.ts';
import { type Box, boxOf, centre, containsPoint, intersect, sameBox, sameSize, subtract } from '../../base/geometry.ts';
import type { View } from '../compare/views.ts';
import { pairLayers, popupsAbove } from '../compare/views.ts';
import { buildNodes, labelOf } from '../elements/nodes.ts';
import type { Placed } from '../elements/placed.ts';
import { crop, type Image, pixelWords } from '../image/image.ts';
import { type Presence, wordsOf } from './cause.ts';
import type { Draft } from './draft.ts';
import { RANK } from './draft.ts';

/** Two dialogs with this much in common are one with a new title. Any two may share "OK" and "Cancel". */
const MIN_SHARED = { texts: 3, share: 0.75 } as const;

export interface LayerChanges {
  /** Popups and dialogs that only one side has. They take their pixels before anything else does. */
  presence: Draft[];
  retitled: Draft[];
  /** The layers of another size, with their bounds before and after. */
  resized: { draft: Draft; bounds: [Box, Box] }[];
  /** The elements of each side that are left to explain the rest. */
  elements: [Placed[], Placed[]];
}

export function layerChanges(before: View, after: View): LayerChanges {
  const pairs = pairLayers(before.layers, after.layers);
  const retitled = before.layers.flatMap(({ kind, title, windowId }, index): Draft[] => {
    if (kind !== 'dialog' || pairs[index] !== -1) return [];
    const isIt = (layer: LiveLayer, at: number): boolean =>
      layer.kind === kind &&
      !pairs.includes(at) &&
      ((windowId !== undefined && layer.windowId === windowId) ||
        sayTheSame(wordsIn(before, index), wordsIn(after, at)));
    pairs[index] = after.layers.findIndex(isIt);
    const now = after.layers[pairs[index]];
    const cause = { type: 'title', before: title, after: now?.title ?? '', isDialog: true } as const;
    return now ? [{ cause, rank: RANK.text, areas: [now.bounds] }] : [];
  });
  const gone = [...before.layers.keys()].filter((index) => pairs[index] === -1);
  const come = [...after.layers.keys()].filter((index) => !pairs.includes(index));
  const presence = [
    ...come.map((index) => presenceOf(after, index, 'added')),
    ...gone.map((index) => presenceOf(before, index, 'removed')),
  ];
  const resized = before.layers.flatMap((layer, index): LayerChanges['resized'] => {
    const [old, now] = [layer.bounds, after.layers[pairs[index]!]?.bounds];
    if (!now || sameSize(old, now)) return [];
    const draft: Draft = {
      cause:
        index === 0 ? { type: 'viewResized', before: old, after: now } : { type: 'layerResized', layer, after: now },
      rank: RANK.resized,
      areas: [],
      strips: [...subtract(now, old), ...subtract(old, now)],
      growth: { width: now.width - old.width, height: now.height - old.height },
    };
    return [{ draft, bounds: [old, now] }];
  });
  return { presence, retitled, resized, elements: withSlidUnder([inSight(before, gone), inSight(after, come)]) };
}

/** Fills the blank between a window's two sizes by drawing out its last row and column, as stretching it would. */
export function withEdgesExtended(image: Image, own: Box, other: Box): Image {
  const result = crop(image, boxOf(image));
  const words = pixelWords(result);
  const within = (at: number, start: number, length: number): number =>
    Math.min(Math.max(at, start), start + length - 1);
  for (const strip of subtract(other, own).flatMap((box) => intersect(box, boxOf(image)) ?? []))
    for (let y = strip.y; y < strip.y + strip.height; y++)
      for (let x = strip.x; x < strip.x + strip.width; x++)
        words[y * image.width + x] ||= words[within(y, own.y, own.height) * image.width + within(x, own.x, own.width)]!;
  return result;
}

function sayTheSame(old: string[], now: string[]): boolean {
  const shared = old.filter((text) => now.includes(text)).length;
  return shared >= Math.max(MIN_SHARED.texts, MIN_SHARED.share * Math.max(old.length, now.length));
}

function wordsIn({ elements }: View, index: number): string[] {
  return wordsOf(buildNodes(elements ?? []).filter((node) => node.layer === index && node.isItem));
}

function presenceOf(view: View, index: number, kind: Presence): Draft {
  const layer = view.layers[index]!;
  const place = { rank: RANK.addedOrRemoved, areas: [layer.bounds] };
  if (layer.kind !== 'popup') return { cause: { type: 'window', title: layer.title, kind }, ...place };
  const texts = [...new Set([layer.title, ...wordsIn(view, index)])].filter(Boolean);
  return { cause: { type: 'popup', texts, at: layer.bounds, kind }, ...place };
}

/** `covered` is the box that a popup hides. */
type Sighted = Placed & { covered?: Box | null };

/** What lies in a lone layer, or behind a popup that both sides have, keeps its place in the tree but not in the picture. */
function inSight({ layers, elements }: View, lone: number[]): Sighted[] {
  const shared = layers.map((layer, index): Layer => (lone.includes(index) ? { ...layer, kind: 'dialog' } : layer));
  return (elements ?? []).map((element) => {
    const { box, layer = 0 } = element;
    if (lone.includes(layer)) return { ...element, box: null };
    const isCovered = box && popupsAbove(element, shared).some((popup) => containsPoint(popup, centre(box)));
    return isCovered ? { ...element, box: null, covered: box } : element;
  });
}

/** What a popup covers on one side only has been pushed under it, and has not come or gone. One pixel keeps its place. */
function withSlidUnder(sides: [Sighted[], Sighted[]]): [Placed[], Placed[]] {
  const isNamesake = (a: Placed, b: Placed): boolean => a.role === b.role && labelOf(a) === labelOf(b);
  return sides.map((own, side) =>
    own.map((element) => {
      const { covered, extent } = element;
      if (!covered || !labelOf(element) || own.some((other) => other.box && isNamesake(other, element))) return element;
      const hasSlid = sides[1 - side]!.some(
        (other) =>
          other.box &&
          isNamesake(other, element) &&
          sameSize(other.extent!, extent!) &&
          !sameBox(other.extent!, extent!),
      );
      return hasSlid ? { ...element, box: { ...covered, width: 1, height: 1 } } : element;
    }),
  ) as [Placed[], Placed[]];
}
