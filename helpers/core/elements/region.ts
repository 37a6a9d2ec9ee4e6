import type { Element } from '../../base/contracts/element.ts';
import type { Issue } from '../../base/contracts/query.ts';
import { usageError } from '../../base/errors.ts';
import { type Box, boxToArray, centre, containsPoint, formatSize, type Size } from '../../base/geometry.ts';
import { hasTrait } from './roles.ts';
import { textsOf } from './text.ts';
import { pruned } from './tree.ts';

// Decimal points do not add up exactly: 0.1 + 319.9 must still fit in 320.
const SLACK_POINTS = 1e-6;

export function checkRegionFits(region: Box, window: Size): void {
  if (Math.max(region.x + region.width - window.width, region.y + region.height - window.height) <= SLACK_POINTS)
    return;
  throw usageError(
    `the region ${boxToArray(region)} does not fit in the window, which is ${formatSize(window)} points`,
  );
}

/** The elements whose centre is in the region, numbered afresh, each under its nearest ancestor that is kept. */
export function withinRegion(all: Element[], region: Box): { elements: Element[]; issues: Issue[] } {
  const kept = pruned(all, ({ bounds }) => bounds !== null && containsPoint(region, centre(bounds)));
  const ids = new Map<number | null, number>(kept.map(({ id }, index) => [id, index + 1]));
  const message = 'an element has no bounds, so it may or may not be in the region';
  return {
    elements: kept.map((element, index) => ({
      ...element,
      id: index + 1,
      parent_id: ids.get(element.parent_id) ?? null,
    })),
    issues: all.flatMap((element, index) =>
      element.bounds || (hasTrait(element, 'container') && textsOf(element).length === 0)
        ? []
        : { code: 'region_scope_unknown', message, element_index: index, role: element.role },
    ),
  };
}
