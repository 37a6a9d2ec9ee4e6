import type { Alignment, MaskReport } from '../../base/contracts/verify.ts';
import { area, type Box, boxOf, intersect, roundOutward, type Size, sameSize } from '../../base/geometry.ts';
import { boxOnGrid } from '../compare/views.ts';
import { countMasked } from '../image/compare.ts';
import { crop, type Image } from '../image/image.ts';
import type { Still } from '../image/picture.ts';

const HALF_CLEAR = 128;

/** The windows' edges as a capture recorded them, on the grid of `images`. `scaledSize` is the current image's, once resized. */
export function rimMask(
  [baseline, current]: [Still, Still],
  images: [Image, Image],
  alignment: Alignment,
  scaledSize: Size,
): MaskReport[] {
  const own = sameSize(scaledSize, current.size) ? current.rim : undefined;
  const bounds = (own ?? baseline.rim ?? [])
    .flatMap(
      (box) =>
        intersect(roundOutward(boxOnGrid(box, alignment, own ? 'current' : 'baseline')), boxOf(alignment.size)) ?? [],
    )
    // A hairline may flip, but a corner of another shape is a change.
    .filter((box) => Math.abs(countClear(images[0], box) - countClear(images[1], box)) <= box.width + box.height);
  const isUseful = bounds.length > 0 && countMasked(bounds, alignment.size) < area(alignment.size);
  return isUseful ? [{ kind: 'rim', value: 'window rim', source: 'capture', bounds }] : [];
}

function countClear(image: Image, box: Box): number {
  const { data } = crop(image, box);
  let count = 0;
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha]! < HALF_CLEAR) count++;
  return count;
}
