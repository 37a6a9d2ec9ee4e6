import type { MaskReport } from '../../base/contracts/verify.ts';
import { area, type Box, boxToArray, containsBox, intersect, translate, union } from '../../base/geometry.ts';
import type { CompareSettings } from '../compare/settings.ts';
import { suggestSelector } from '../compare/suggest-mask.ts';
import type { Explanation } from '../explain/cause.ts';
import { changeOf } from '../explain/sentences.ts';
import { findLabels } from '../writing/labels.ts';
import { decide, layoutOf } from './decide.ts';
import { joinNear } from './motion.ts';
import type { View } from './view.ts';

/** A mask over more of the window would leave little worth checking. */
const MAX_MASKED_SHARE = 0.25;

export interface Variation {
  /** How many of the views differ from the first. */
  differing: number;
  varies: string[];
  ignore_elements: string[];
  ignore_rects: string[];
  /** The masks cover all that varies. */
  isMaskable: boolean;
}

/** How views of one screen of one build differ from each other, and the narrowest masks that would cure it. */
export async function variationAmong(
  [first, ...others]: View[],
  settings: CompareSettings,
  masks: MaskReport[],
): Promise<Variation> {
  const causes: Explanation[] = [];
  let differing = 0;
  for (const other of others) {
    const decision = await decide(first!, other, { settings, masks, carets: 'likely', skipDiff: true });
    if (decision.measured?.status === 'pass') continue;
    differing++;
    causes.push(...(decision.causes ?? []));
  }
  const layouts = [first!, ...others].map((view) => layoutOf(view));
  const { bounds: window } = layouts[0]!.layers[0]!;
  const all = joinNear(causes.map(({ bounds }) => bounds));
  const isSmall = (box: Box): boolean =>
    layouts[0]!.layers.some(({ bounds }) => containsBox(bounds, box) && area(box) <= MAX_MASKED_SHARE * area(bounds));
  const places = all.filter((box) => area(box) > 0 && isSmall(box) && box.x >= window.x && box.y >= window.y);
  const trees = layouts.map(({ elements }) => elements ?? []);
  const selectors = places.map((box) => suggestSelector(box, trees, window));
  const unnamed = places.filter((_, index) => !selectors[index]);
  // The figures beside one that changed will change another time.
  const labels = unnamed.length > 0 ? findLabels(await first!.picture.decode()).map(({ box }) => box) : [];
  const widened = unnamed.map((box) =>
    labels.filter((label) => intersect(label, box) && isSmall(label)).reduce(union, box),
  );
  return {
    differing,
    varies: [...new Set(causes.map((found, index) => changeOf(found, index, 'event').summary))],
    ignore_elements: [...new Set(selectors.filter((selector) => selector !== undefined))],
    ignore_rects: widened.map((box) => boxToArray(translate(box, -window.x, -window.y)).join(',')),
    isMaskable: places.length === all.length && (differing === 0 || all.length > 0),
  };
}
