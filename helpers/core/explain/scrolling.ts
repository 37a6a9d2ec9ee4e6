import { area, type Box, sameSize } from '../../base/geometry.ts';
import type { Node, Pair } from '../elements/nodes.ts';
import { mayScroll } from '../elements/press-point.ts';
import { type ChangeMap, countChanged } from '../image/compare.ts';
import { crop, type Image } from '../image/image.ts';
import { findLabels } from '../writing/labels.ts';
import type { Cause, Offset } from './cause.ts';
import { type Draft, RANK } from './draft.ts';
import { sameContent } from './match.ts';
import { keepsItsSize, wayOf } from './out-of-view.ts';
import { voteOnOffsets } from './pixel-moves.ts';

/** Other words in the same font differ in height by less. The smallest step of a zoom is a tenth. */
const MIN_ZOOM = 1.09;
const MIN_REDRAWN_SHARE = 0.02;
const MIN_LABELS = 3;
const STEPS = { up: [0, 1], down: [0, -1], left: [1, 0], right: [-1, 0] } as const;

/** The views that were scrolled or zoomed. A zoom moves the scroll bars too, so the pixels must bear a scroll out. */
export function scrollChanges(pairs: Pair[], images: [Image, Image], map: ChangeMap): Draft[] {
  return pairs.flatMap(({ before: view }): Draft[] => {
    if (!keepsItsSize(view)) return [];
    const way = mayScroll(view, view) ? wayOf(view) : undefined;
    const isRedrawn = view.role === 'AXTextArea' && countChanged(map, view.box) >= MIN_REDRAWN_SHARE * area(view.box);
    const cause = way || isRedrawn ? causeOf(view, way, images) : undefined;
    return cause ? [{ cause, rank: RANK.scrolled, areas: [view.box] }] : [];
  });
}

function causeOf(view: Node, way: keyof typeof STEPS | undefined, images: [Image, Image]): Cause | undefined {
  const { role, name, box } = view;
  const thing = { role, name, box };
  const goesThatWay = ({ dx, dy }: Offset): boolean =>
    Math.sign(dx) === STEPS[way!][0] && Math.sign(dy) === STEPS[way!][1];
  const isCarried = ({ isItem, extent, twin }: Node): boolean =>
    isItem &&
    twin !== null &&
    sameSize(extent, twin.extent) &&
    goesThatWay({ dx: twin.extent.x - extent.x, dy: twin.extent.y - extent.y });
  if (way && (view.scroll || view.descendants.some(isCarried))) return { type: 'scrolled', thing, way };
  const [old, now] = images.map((image) => letterHeightIn(image, box));
  if (
    old &&
    now &&
    Math.max(old / now, now / old) >= MIN_ZOOM &&
    Math.abs(old - now) > 1 &&
    // Other words may be higher or lower.
    [view, ...view.descendants.filter(({ role }) => role === 'AXCell')].every(
      (node) => node.twin && sameContent(node, node.twin),
    )
  )
    return { type: 'zoomed', thing, isLarger: now > old };
  if (!way) return undefined;
  // Text that was scrolled by more than a page has nothing left to follow.
  const isScrolled =
    (old && old === now) ||
    voteOnOffsets(...images, [box])
      .slice(0, 1)
      .some(goesThatWay);
  return isScrolled ? { type: 'scrolled', thing, way } : { type: 'look', thing, part: 'whole' };
}

function letterHeightIn(image: Image, box: Box): number | undefined {
  const heights = findLabels(crop(image, box)).flatMap(({ letters, letterHeight }) =>
    letters > 1 ? letterHeight : [],
  );
  return heights.length >= MIN_LABELS ? heights.sort((a, b) => a - b)[Math.floor(heights.length * 0.75)] : undefined;
}
