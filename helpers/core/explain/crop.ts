import { type Box, boxOf, grow, intersect } from '../../base/geometry.ts';
import { createImage, crop, flatten, type Image, paste, type Rgba } from '../image/image.ts';
import type { Explanation } from './cause.ts';

const CONTEXT_PX = 16;
/** Without the rows around it, a new row would look like an edit of the one that it pushed along. */
const PRESENCE_CONTEXT_PX = 56;
const MAX_EDGE_PX = 640;
const GAP_PX = 8;
const DIVIDER: Rgba = [255, 0, 255, 255];
const BEHIND_TRANSPARENCY: Rgba = [128, 128, 128, 255];

/** The place of a change in both images: before on the left or on top, with a magenta bar between. */
export function drawCrop(before: Image, after: Image, { cause, bounds }: Explanation): Image {
  const box = intersect(grow(bounds, cause.type === 'presence' ? PRESENCE_CONTEXT_PX : CONTEXT_PX), boxOf(before))!;
  const factor = Math.ceil(Math.max(box.width, box.height) / MAX_EDGE_PX);
  const [old, now] = [before, after].map((image) => flatten(shrink(image, box, factor), BEHIND_TRANSPARENCY)) as [
    Image,
    Image,
  ];
  const step = old.width > old.height ? { x: 0, y: old.height + GAP_PX } : { x: old.width + GAP_PX, y: 0 };
  const sheet = createImage({ width: old.width + step.x, height: old.height + step.y }, DIVIDER);
  paste(sheet, old, { x: 0, y: 0 });
  paste(sheet, now, step);
  return sheet;
}

/** Averages four pixels of each block. Lanczos would cost more than the whole comparison, for a thumbnail. */
function shrink(image: Image, box: Box, factor: number): Image {
  if (factor === 1) return crop(image, box);
  const result = createImage({ width: Math.ceil(box.width / factor), height: Math.ceil(box.height / factor) });
  const { data, width } = image;
  const half = factor >> 1;
  for (let y = 0, to = 0; y < box.height; y += factor) {
    const down = y + half < box.height ? half * width * 4 : 0;
    for (let x = 0; x < box.width; x += factor) {
      const across = x + half < box.width ? half * 4 : 0;
      for (let from = ((box.y + y) * width + box.x + x) * 4, end = from + 4; from < end; from++) {
        result.data[to++] =
          (data[from]! + data[from + across]! + data[from + down]! + data[from + down + across]!) >> 2;
      }
    }
  }
  return result;
}
