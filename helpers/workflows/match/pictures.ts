import type { Box, Point } from '../../base/geometry.ts';
import { boxOf, grow, intersect, roundOutward, translate, union } from '../../base/geometry.ts';
import { createImage, crop, type Image, paste, type Rgba } from '../../core/image/image.ts';
import { withMarks } from '../../core/image/marks.ts';
import type { Difference } from '../../core/match/part.ts';
import type { Comparison } from './comparison.ts';

const MARK: Rgba = [220, 0, 40, 255];
const DIVIDER: Rgba = [90, 90, 90, 255];
const GAP_PX = 8;
const CONTEXT_PX = 24;
/** Two windows wider than this are easier to read one above the other. */
const MAX_SIDE_BY_SIDE_PX = 2000;

/** The mock-up and then the app, with each difference numbered on both. */
export function bothSides({ panes, differences }: Pick<Comparison, 'panes' | 'differences'>): Image {
  const [mock, app] = (['mock', 'app'] as const).map((side) => {
    const { image } = panes[side];
    const marks = differences.flatMap((difference, index) => {
      const box = difference[side] && intersect(roundOutward(grow(difference[side], 2)), boxOf(image));
      return box ? { box, number: index + 1, colour: MARK } : [];
    });
    return withMarks(image, marks.reverse(), 1.4);
  }) as [Image, Image];
  return joined(mock, app, mock.width + app.width > MAX_SIDE_BY_SIDE_PX);
}

/** The place of a difference in the mock-up, and then in the app. */
export function cropOf({ panes, size }: Comparison, { mock, app }: Difference): Image | null {
  // A wireframe's places say nothing of the app's.
  const boxes = size
    ? [mock ?? app, app ?? mock]
        .map((box) => box && union(box, mock ?? box))
        .map((box) => box && union(box, app ?? box))
    : [mock, app];
  const [first, second] = [panes.mock, panes.app].flatMap(({ image }, side) => {
    const box = boxes[side] && intersect(roundOutward(grow(boxes[side], CONTEXT_PX)), boxOf(image));
    return box ? crop(image, box) : [];
  });
  return first && second ? joined(first, second, first.width > first.height) : (first ?? null);
}

function joined(first: Image, second: Image, isStacked: boolean): Image {
  const at: Point = isStacked ? { x: 0, y: first.height + GAP_PX } : { x: first.width + GAP_PX, y: 0 };
  const whole: Box = union(boxOf(first), translate(boxOf(second), at.x, at.y));
  const sheet = createImage(whole, DIVIDER);
  paste(sheet, first, { x: 0, y: 0 });
  paste(sheet, second, at);
  return sheet;
}
