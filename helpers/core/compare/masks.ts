import type { MaskReport, Masks } from '../../base/contracts/verify.ts';
import { type Box, translate } from '../../base/geometry.ts';
import { select } from '../elements/selector.ts';
import type { Image } from '../image/image.ts';
import type { MaskSide } from './element-masks.ts';
import { followMasks, selectBoxes, unmatchedMask } from './element-masks.ts';
import { checkMasks } from './metrics.ts';
import { isMisplaced, MISPLACED_IN_WORDS } from './misplaced.ts';
import { type CompareSettings, parseRects } from './settings.ts';
import type { View } from './views.ts';

/** The masks of a run: those it was given, then those stored with its baseline. */
export function listMasks(settings: CompareSettings, stored?: Masks): MaskReport[] {
  const entries = (kind: MaskReport['kind'], given: string[], kept: string[] = []): MaskReport[] =>
    [...new Set([...given, ...kept])].map((value) => ({
      kind,
      value,
      source: given.includes(value) ? 'argument' : 'baseline',
      bounds: kind === 'rect' ? parseRects([value]) : [],
    }));
  return [
    ...entries('rect', settings.ignoreRects, stored?.ignore_rects),
    ...entries('element', settings.ignoreElements, stored?.ignore_elements),
  ];
}

/** Gives each mask its boxes on the views' grid. Without `images` there is only the current view to go by. */
export function locateMasks(
  masks: MaskReport[],
  baseline: View | null,
  current: View,
  images?: [Image, Image],
): MaskReport[] {
  const selectors = masks.flatMap(({ kind, value }) => (kind === 'element' ? value : []));
  const elements = current.elements ?? baseline?.elements;
  for (const selector of selectors) {
    if (!elements) throw unmatchedMask(selector, 'needs elements, and neither image has any; capture with --elements');
    if (selectBoxes(selector, elements).length === 0) throw unmatchedMask(selector);
  }
  for (const [side, image] of images?.entries() ?? []) checkPlaces(selectors, side === 0 ? baseline : current, image);
  const sideOf = (view: View, image: Image): MaskSide => ({ image, layers: view.layers, elements: view.elements! });
  const boxes =
    selectors.length > 0 && images && baseline?.elements && current.elements
      ? followMasks(selectors, sideOf(baseline, images[0]), sideOf(current, images[1]))
      : selectors.map((selector) => selectBoxes(selector, elements!));
  const { x, y } = current.layers[0]!.bounds;
  const located = masks.map((mask) => {
    if (mask.kind === 'element') return { ...mask, bounds: boxes[selectors.indexOf(mask.value)]! };
    return mask.kind === 'rect' ? { ...mask, bounds: mask.bounds.map((box) => translate(box, x, y)) } : mask;
  });
  checkMasks(maskBoxes(located), current.size);
  return located;
}

/** A mask in the wrong place would hide whatever changed there. */
function checkPlaces(selectors: string[], view: View | null, image: Image): void {
  const elements = view?.elements ?? [];
  for (const selector of selectors) {
    const masked = select(selector, elements, { contents: true }).filter(({ box }) => box);
    if (masked.length === 0) continue;
    const scale = masked[0]!.extent!.width / masked[0]!.bounds!.width;
    const layers = new Set(masked.map(({ layer = 0 }) => layer));
    if ([...layers].some((layer) => isMisplaced(image, { elements, layers: view!.layers, scale }, layer)))
      throw unmatchedMask(selector, `cannot be placed: ${MISPLACED_IN_WORDS}`).with({
        nextAction: 'Use --ignore-rect in its place.',
      });
  }
}

export function maskBoxes(masks: MaskReport[]): Box[] {
  return masks.flatMap((mask) => mask.bounds);
}

export function masksToStore(masks: MaskReport[]): Masks {
  const values = (kind: MaskReport['kind']): string[] =>
    masks.filter((mask) => mask.kind === kind).map((mask) => mask.value);
  return { ignore_rects: values('rect'), ignore_elements: values('element') };
}
