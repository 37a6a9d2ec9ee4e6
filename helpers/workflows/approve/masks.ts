import type { Masks } from '../../base/contracts/verify.ts';
import { boxOf, containsBox, formatSize, type Size, sameSize } from '../../base/geometry.ts';
import { selectBoxes } from '../../core/compare/element-masks.ts';
import { checkMasks } from '../../core/compare/metrics.ts';
import { parseRects } from '../../core/compare/settings.ts';
import { layoutOf } from '../../core/view/decide.ts';
import { type Subject, viewOf } from '../../operations/evidence/subject.ts';

/** Leaves out the masks that cannot apply to the new baseline, since each would make every later check an error. */
export function usableMasks(
  masks: Masks,
  current: Pick<Subject, 'image' | 'elements'>,
  oldSize: Size | null,
): { masks: Masks; warnings: string[] } {
  const { size } = current.image;
  const placed = layoutOf(viewOf(current)).elements ?? [];
  const warnings: string[] = [];
  const keepIf = (isUsable: boolean, problem: string): boolean => {
    if (!isUsable) warnings.push(`${problem}, so it is not stored`);
    return isUsable;
  };
  const rects = masks.ignore_rects.filter((rect) =>
    keepIf(containsBox(boxOf(size), parseRects([rect])[0]!), `the mask ${rect} does not fit in ${formatSize(size)}`),
  );
  const selectors = masks.ignore_elements.filter((selector) =>
    keepIf(selectBoxes(selector, placed).length > 0, `the mask ${JSON.stringify(selector)} matches no element`),
  );
  checkMasks([...parseRects(rects), ...selectors.flatMap((selector) => selectBoxes(selector, placed))], size);
  if (rects.length > 0 && oldSize && !sameSize(oldSize, size))
    warnings.push(`the size changed; see that these masks still cover the right place: ${rects.join('; ')}`);
  return { masks: { ignore_rects: rects, ignore_elements: selectors }, warnings };
}
