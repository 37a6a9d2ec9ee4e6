import type { Layer } from '../../base/contracts/element.ts';
import { boxOf } from '../../base/geometry.ts';
import type { AlignedViews } from '../compare/views.ts';
import { pairLayers } from '../compare/views.ts';
import { textsOf } from '../elements/text.ts';
import type { Cause, Explanation } from '../explain/cause.ts';
import type { LineReader } from '../explain/readings.ts';
import type { Image } from '../image/image.ts';
import { crop } from '../image/image.ts';
import type { View } from './view.ts';

/** Below this, a line is too often an icon or a misreading to be quoted. */
const MIN_CONFIDENCE = 0.8;

/** The changes that neither picture shows. */
export function unpicturedChanges(before: View, after: View): Explanation[] {
  return [...laterChanges(before, after), ...otherWindowChanges(before, after)].map((cause) => ({
    cause,
    bounds: boxOf({ width: 0, height: 0 }),
    pixels: 0,
  }));
}

/** A picture of a toast must not hide the error that follows it. */
function laterChanges(before: View, after: View): Cause[] {
  const texts = without(after.afterwards ?? [], before.afterwards ?? []);
  return texts.length > 0 || (after.afterwards && !before.afterwards) ? [{ type: 'afterwards', texts }] : [];
}

/** The windows that came or went. They are known by their titles alone. */
function otherWindowChanges(before: View, after: View): Cause[] {
  if (!after.others) return [];
  const dialogsOf = ({ layers }: View): string[] =>
    layers?.flatMap(({ kind, title }) => (kind === 'dialog' ? title : [])) ?? [];
  const approved = without(before.others ?? [], dialogsOf(before));
  const open = without(after.others, dialogsOf(after));
  return [
    ...without(open, approved).map((title) => windowChange(title, 'added')),
    ...without(without(approved, open), dialogsOf(after)).map((title) => windowChange(title, 'removed')),
  ];
}

function windowChange(title: string, kind: 'added' | 'removed'): Cause {
  return { type: 'window', title, kind };
}

/** Each of the others takes away one namesake. */
function without(titles: string[], others: string[]): string[] {
  const left = [...others];
  return titles.filter((title) => !left.includes(title) || !left.splice(left.indexOf(title), 1));
}

/** Gives a new popup that exposes no text the words that are read in it, so that the verdict can quote them. */
export async function withPopupTexts(views: AlignedViews, image: Image, read?: LineReader): Promise<AlignedViews> {
  const { before, after } = views;
  const paired = pairLayers(before.layers, after.layers);
  const exposed = new Set(after.elements?.filter((element) => textsOf(element).length > 0).map(({ layer }) => layer));
  const worded = async (layer: Layer, index: number): Promise<Layer> => {
    if (!read || layer.kind !== 'popup' || paired.includes(index) || exposed.has(index)) return layer;
    const lines = await read(crop(image, layer.bounds), [boxOf(layer.bounds)]);
    const sure = lines.filter(({ confidence }) => confidence >= MIN_CONFIDENCE);
    return { ...layer, title: sure.map(({ text }) => text).join(' ') };
  };
  return { ...views, after: { ...after, layers: await Promise.all(after.layers.map(worded)) } };
}
