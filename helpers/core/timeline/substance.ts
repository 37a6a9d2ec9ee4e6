import type { Box } from '../../base/geometry.ts';
import { containsBox, grow, intersect, subtract, translate } from '../../base/geometry.ts';
import { isThin } from '../compare/caret.ts';
import { reachOf } from '../elements/reach.ts';
import { SAME_SHAPE, shapeDistance, shapeIn } from '../explain/ink.ts';
import { comparePixels } from '../image/compare.ts';
import { findRegions } from '../image/regions.ts';
import type { Pane, Sheet } from './film.ts';
import { boxOfCell, boxOfCells, changedCells, imageOf, scaleOf } from './film.ts';
import type { Input } from './input.ts';
import { inPane } from './input.ts';

/** A hover's tint or a shadow differs by less than this in any channel. */
const VISIBLE = 20;
const REGION_CELL_PX = 8;
/** A focus ring may lie this far inside its control. */
const EDGE_POINTS = 4;
/** An edge or a scroll bar that the pointer brings up is no thicker than this, and so many times as long. */
const BAR = { points: 10, aspect: 5 };

/** The places on the screen where the pointer and the focus change how things look. */
export interface Attention {
  /** Nothing that happens here counts. */
  own: Box[];
  /** Only new shapes count here, and not an edge or a tint. */
  tinted: Box[];
}

/** Where the pointer and the focus are with the last of these inputs, and where they were just before. */
export function attentionOf(inputs: Input[]): Attention {
  const last = inputs.at(-1);
  const earlierPress = inputs.findLast(({ at, step }) => at && step !== last!.step);
  return {
    own: inputs.flatMap(({ step, own }) => (step === last!.step ? own : [])),
    tinted: [...(last?.focused ?? []), ...(earlierPress?.own ?? []), ...(earlierPress?.focused ?? [])],
  };
}

/** Where a pane differs from an earlier sheet by more than the looks that the pointer, the focus and a caret give. */
export function realChanges(before: Sheet, pane: Pane, { own, tinted }: Attention, ignored: Box[] = []): Box[] {
  const unheeded = [...inPane(own.map(reachOf), pane), ...ignored];
  const cells = changedCells(before, pane.sheet).filter(
    (cell) => !unheeded.some((box) => containsBox(box, boxOfCell(cell))),
  );
  if (cells.length === 0) return [];
  const part = boxOfCells(cells, pane.sheet);
  const inPart = (boxes: Box[]): Box[] =>
    boxes.flatMap((box) => intersect(box, part) ?? []).map((box) => translate(box, -part.x, -part.y));
  const scale = scaleOf(pane);
  const zones = inPane(tinted.map(reachOf), pane);
  const rings = tinted.flatMap((box) =>
    Math.min(box.width, box.height) > 2 * EDGE_POINTS ? subtract(reachOf(box), grow(box, -EDGE_POINTS)) : reachOf(box),
  );
  const [old, now] = [imageOf(before, part), imageOf(pane.sheet, part)];
  const { map } = comparePixels(old, now, inPart([...inPane(rings, pane), ...unheeded]));
  const isBar = ({ width, height }: Box): boolean =>
    Math.min(width, height) <= BAR.points * scale && height >= BAR.aspect * width;
  const isTint = (box: Box): boolean =>
    inPart(zones).some((zone) => containsBox(zone, box)) &&
    shapeDistance(shapeIn(old, box), shapeIn(now, box)) <= SAME_SHAPE;
  return findRegions(map, REGION_CELL_PX, VISIBLE)
    .filter(({ box }) => !isThin(box) && !isBar(box) && box.height > scale && !isTint(box))
    .map(({ box }) => translate(box, part.x, part.y));
}
