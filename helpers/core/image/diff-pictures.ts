import { type Box, boxOf, intersect, subtract } from '../../base/geometry.ts';
import { type ChangeMap, columnsOf, comparePixels } from './compare.ts';
import { createImage, crop, fillBox, type Image, paste, pixelWords, type Rgba, toWord } from './image.ts';
import { encodePng } from './png-encode.ts';

const CHANGED: Rgba = [255, 0, 0, 255];
const BACKDROP: Rgba = [96, 96, 96, 255];
const ONLY_IN_ONE: Rgba = [255, 0, 255, 255];
const GAP_PX = 12;

/** The current image with every changed pixel solid red and the masks transparent. */
export function encodeDiff(current: Image, map: ChangeMap, masks: readonly Box[]): Promise<Buffer> {
  return encodePng(current, {
    paintRow(row: Uint8Array, y: number): void {
      if (map.rows[y]) markRow(pixelWords({ data: row }), map, y);
      for (const mask of masks) {
        if (y >= mask.y && y < mask.y + mask.height) row.fill(0, mask.x * 4, (mask.x + mask.width) * 4);
      }
    },
  });
}

/** Three panels: the baseline, the current image, and their difference when aligned at the top left. */
export function encodeSizeComparison(baseline: Image, current: Image): Promise<Buffer> {
  const panel = { width: Math.max(baseline.width, current.width), height: Math.max(baseline.height, current.height) };
  const step = panel.width > 2 * panel.height ? { x: 0, y: panel.height + GAP_PX } : { x: panel.width + GAP_PX, y: 0 };
  const sheet = createImage({ width: panel.width + 2 * step.x, height: panel.height + 2 * step.y }, BACKDROP);
  const shared = intersect(boxOf(baseline), boxOf(current))!;
  const overlap = crop(current, shared);
  const words = pixelWords(overlap);
  const { map } = comparePixels(crop(baseline, shared), overlap, []);
  for (let y = 0; y < shared.height; y++) markRow(words.subarray(y * shared.width), map, y);
  [baseline, current, overlap].forEach((image, index) => {
    paste(sheet, image, { x: index * step.x, y: index * step.y });
  });
  for (const extra of [baseline, current].flatMap((image) => subtract(boxOf(image), shared))) {
    fillBox(sheet, { ...extra, x: extra.x + 2 * step.x, y: extra.y + 2 * step.y }, ONLY_IN_ONE);
  }
  return encodePng(sheet);
}

function markRow(words: Int32Array, map: ChangeMap, y: number): void {
  const changes = map.rows[y];
  if (!changes) return;
  const red = toWord(CHANGED);
  const [from, to] = columnsOf(map, y);
  for (let x = from; x < to; x++) if (changes[x] !== 0) words[x] = red;
}
