import type { MaskReport, Masks } from '../../base/contracts/verify.ts';
import { type Box, translate } from '../../base/geometry.ts';
import type { Image } from '../image/image.ts';
import type { MaskSide } from './element-masks.ts';
import { followMasks, selectBoxes, unmatchedMask } from './element-masks.ts';
import { checkMasks } from './metrics.ts';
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

export function maskBoxes(masks: MaskReport[]): Box[] {
  return masks.flatMap((mask) => mask.bounds);
}

export function masksToStore(masks: MaskReport[]): Masks {
  const values = (kind: MaskReport['kind']): string[] =>
    masks.filter((mask) => mask.kind === kind).map((mask) => mask.value);
  return { ignore_rects: values('rect'), ignore_elements: values('element') };
}
