import type { Box } from '../../base/geometry.ts';
import { area, boxOf, centre, containsPoint, formatSize, grow, intersect, union } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';
import type { Pair } from '../elements/nodes.ts';
import { labelOf } from '../elements/nodes.ts';
import { isControl, isTextInput } from '../elements/roles.ts';
import type { Comparison } from '../image/compare.ts';
import { magnitude } from '../image/compare.ts';
import { crop, type Image, pixelWords } from '../image/image.ts';
import { findRegions } from '../image/regions.ts';
import { findLabels } from '../writing/labels.ts';
import type { Cause, Colours, Rewording } from './cause.ts';
import type { Draft } from './draft.ts';
import { RANK } from './draft.ts';
import { areasOf } from './edits.ts';
import { commonest, FAINT, isIcon, looksAlike, mainColour, samplePixels } from './looks.ts';

const THEME = { minChangedShare: 0.3, minSpread: 0.8, minSwappedShare: 0.1, minKeptShare: 0.25 } as const;
/** A cause is said to run through the window if it touches this many things, and this share of their kind. */
export const MIN_SWEPT = 4;
const MIN_RESTYLED_SHARE = 0.6;
/** Names, numbers and abbreviations stay as they are in another language. */
const MIN_TRANSLATED_SHARE = 0.4;
const RESTYLINGS: Cause['type'][] = ['look', 'areaLook', 'restyled', 'resized', 'layerResized'];

/** One cause behind changes all over the window. */
export function sweeping(cause: Cause): Draft {
  return { cause, rank: RANK.wholeWindow, areas: [] };
}

/** A new background colour across the window, as a theme brings. */
export function themeChange(
  before: Image,
  after: Image,
  { changed, map }: Comparison,
  cellPx: number,
  isResized: boolean,
): Draft | null {
  const whole = boxOf(before);
  if (changed < THEME.minChangedShare * area(whole)) return null;
  const main = [mainColour(before, whole), mainColour(after, whole)] as const;
  // An editor or a page keeps its own colours, and may be most of the window.
  const isPartial = main[0] === main[1];
  // In a window of another size, one pane moves to where another was.
  if (isResized && (isPartial || main.some((colour) => keepsItsShare(before, after, colour)))) return null;
  const colours = isPartial ? mainSwap(before, after) : main;
  if (!colours) return null;
  const spread = findRegions(map, cellPx).map(({ box }) => box);
  if (area(spread.reduce(union)) < THEME.minSpread * area(whole)) return null;
  const isFaint = magnitude(...colours) < FAINT;
  return { ...sweeping({ type: 'theme', colours, isPartial, isFaint }), ...(isFaint && { rank: RANK.faint }) };
}

/** A theme takes the old main colour away, and brings one that was hardly there. */
function keepsItsShare(before: Image, after: Image, colour: number): boolean {
  const [was, is] = [before, after].map((image) => {
    const words = pixelWords(image);
    return samplePixels(image, boxOf(image)).filter((at) => words[at] === colour).length;
  }) as [number, number];
  return Math.min(was, is) >= THEME.minKeptShare * Math.max(was, is);
}

function mainSwap(before: Image, after: Image): Colours | null {
  const [old, now] = [pixelWords(before), pixelWords(after)];
  const points = samplePixels(before, boxOf(before));
  const swap = commonest(
    points.filter((at) => magnitude(old[at]!, now[at]!) >= FAINT).map((at) => `${old[at]} ${now[at]}`),
  );
  return swap && swap.count >= THEME.minSwappedShare * points.length
    ? (swap.value.split(' ').map(Number) as [number, number])
    : null;
}

/** Most of the window's items drawn differently at once, as a new widget style brings. */
export function isRestyled(drafts: Draft[], items: Pair[]): boolean {
  const restyled = drafts.filter(({ cause }) => RESTYLINGS.includes(cause.type));
  if (restyled.filter(({ cause }) => 'thing' in cause).length < MIN_SWEPT) return false;
  const areas = restyled.flatMap((draft) => draft.areas);
  const affected = items.filter(({ before }) => areas.some((box) => intersect(box, before.box)));
  return affected.length >= MIN_RESTYLED_SHARE * items.length;
}

/** Whether enough text lies in these places to be worth a search of the whole picture, which is slow. */
export function mayHoldManyLabels(image: Image, places: Box[], marginPx: number, items: Pair[]): boolean {
  const whole = boxOf(image);
  const parts = places.flatMap((box) => intersect(grow(box, marginPx), whole) ?? []);
  if (parts.reduce((sum, box) => sum + area(box), 0) > area(whole) / 4) return true;
  const worded = items.filter(({ before }) => labelOf(before) && parts.some((box) => intersect(box, before.box)));
  const drawn = parts.flatMap((box) => findLabels(crop(image, box))).filter(({ letters }) => letters > 1);
  return worded.length + drawn.length >= MIN_SWEPT;
}

/** The labels that the new picture shows nowhere, if most are so. What `edits` account for is left out. */
export function redrawnLabels(before: Image, after: Image, edits: Draft[], items: Pair[]): Box[] {
  // An editor and a toolbar's icons keep their look under another interface font.
  const unaffected = items
    .filter(({ before }) => isTextInput(before) || isIcon(before))
    .map(({ before }) => before.box);
  // Letters that touch count as one, so a word of them is known only by its element.
  const worded = items.filter(({ before }) => labelOf(before) !== null).flatMap(areasOf);
  const isIn = (boxes: Box[], box: Box): boolean => boxes.some((other) => containsPoint(other, centre(box)));
  const accounted = edits.flatMap(({ areas }) => areas);
  const [old, now] = [before, after].map((image) =>
    findLabels(image).flatMap(({ box, letters }) =>
      (letters > 1 || isIn(worded, box)) && !isIn(accounted, box) && !unaffected.some((other) => intersect(other, box))
        ? box
        : [],
    ),
  ) as [Box[], Box[]];
  const bySize = new Map(groupBy(now, formatSize).map((boxes) => [formatSize(boxes[0]!), boxes]));
  const gone = old.filter(
    (box) =>
      ![box, ...(bySize.get(formatSize(box)) ?? [])].some(({ x, y }) =>
        looksAlike(before, after, box, x - box.x, y - box.y),
      ),
  );
  // Labels that only left the view have none in their place.
  const replaced = Math.min(gone.length, now.length - (old.length - gone.length));
  return replaced >= Math.max(MIN_SWEPT, MIN_RESTYLED_SHARE * old.length) ? gone : [];
}

/** Whether the tree vouches that redrawn labels say what they said. One editor or list may just have been scrolled. */
export function keepTheirWords(labels: Box[], items: Pair[]): boolean {
  const holders = items.filter(
    ({ before }) => labelOf(before) !== null && labels.some((box) => containsPoint(before.box, centre(box))),
  );
  return holders.length >= MIN_SWEPT - 1;
}

/** Most of the interface's own words replaced at once. */
export function languageChange(items: Pair[]): Draft | null {
  const worded = items
    .filter(({ before }) => !isTextInput(before) && !isIcon(before) && /\p{L}{2}/u.test(labelOf(before) ?? ''))
    .map((pair) => ({ ...pair, texts: [labelOf(pair.before)!, labelOf(pair.after) ?? ''] as Rewording }));
  const reworded = worded.filter(({ texts }) => isRewording(...texts));
  const controls = [reworded, worded].map((pairs) => pairs.filter(({ before }) => isControl(before)).length);
  // Labels alone may be data, such as another customer's record.
  if (controls[0]! < Math.max(2, MIN_TRANSLATED_SHARE * controls[1]!)) return null;
  if (reworded.length < Math.max(MIN_SWEPT, MIN_TRANSLATED_SHARE * worded.length)) return null;
  // Those that begin where they did are surest to be the same element.
  const drift = ({ before, after }: Pair): number =>
    Math.abs(after.box.x - before.box.x) + Math.abs(after.box.y - before.box.y);
  const examples = reworded.sort((a, b) => drift(a) - drift(b)).map(({ texts }) => texts);
  return sweeping({ type: 'language', examples, isRead: false });
}

/** Other words around the same figures. */
export function isRewording(before: string, after: string): boolean {
  const figures = (text: string): string => text.replace(/\D/g, '');
  return before !== after && after !== '' && figures(before) === figures(after);
}

/** Folds into a new language the edits that it accounts for. A new figure, entry or state is still listed. */
export function inLanguage(language: Draft, edits: Draft[]): Draft[] {
  // Elements that both came and went are translated ones that could not be paired.
  const isUnpaired = new Set(edits.flatMap(({ cause }) => (cause.type === 'presence' ? cause.kind : []))).size === 2;
  const isTranslation = ({ cause }: Draft): boolean =>
    cause.type === 'text'
      ? !isTextInput(cause.thing) && isRewording(cause.before, cause.after)
      : (isUnpaired && cause.type === 'presence') || cause.type === 'refilled' || cause.type === 'page';
  return [
    { ...language, areas: edits.filter(isTranslation).flatMap(({ areas }) => areas) },
    ...edits.filter((draft) => !isTranslation(draft)),
  ];
}
