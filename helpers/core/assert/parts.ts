import type { Box } from '../../base/geometry.ts';
import { centre, containsPoint, translate } from '../../base/geometry.ts';
import type { Line } from '../explain/readings.ts';
import type { Image, Rgba } from '../image/image.ts';
import { createImage, crop, fillBox, paste } from '../image/image.ts';
import { inkIn } from '../writing/ink.ts';

const MARGIN_PX = 8;
/** The edge between two grounds must be long enough to be taken for a rule, and not for a letter. */
const MIN_WIDTH_PX = 64;

/**
 * The lines that OCR reads in each box. Each is cut out and set on a band of its own ground, so that no neighbour is read
 * with it, and a lone digit is not lost in the frame around it.
 */
export async function readParts(
  image: Image,
  boxes: Box[],
  read: (image: Image) => Promise<Line[]>,
): Promise<Line[][]> {
  if (boxes.length === 0) return [];
  const width = Math.max(MIN_WIDTH_PX, ...boxes.map((box) => box.width + 2 * MARGIN_PX));
  let height = 0;
  const bands = boxes.map((box) => {
    const band = { x: 0, y: height, width, height: box.height + 2 * MARGIN_PX };
    height += band.height;
    return { box, band, corner: { x: MARGIN_PX, y: band.y + MARGIN_PX } };
  });
  const sheet = createImage({ width, height });
  for (const { box, band, corner } of bands) {
    fillBox(sheet, band, [...inkIn(image, box).ground, 255] as unknown as Rgba);
    paste(sheet, crop(image, box), corner);
  }
  const lines = await read(sheet);
  return bands.map(({ box, band, corner }) =>
    lines
      .filter(({ bounds }) => containsPoint(band, centre(bounds)))
      .map((line) => ({ ...line, bounds: translate(line.bounds, box.x - corner.x, box.y - corner.y) })),
  );
}
