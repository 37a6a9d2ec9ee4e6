import type { ImageContent } from '@modelcontextprotocol/sdk/types.js';
import { type Size, sameSize } from '../../base/geometry.ts';
import type { SavedPicture } from '../../base/session.ts';
import { openImage } from '../../core/image/decode.ts';
import { encodePng } from '../../core/image/png-encode.ts';
import { fitWithin, halve, resize } from '../../core/image/resize.ts';

/** Model APIs refuse an image with a longer edge, or one of over 5 MB in base64. */
export const MODEL_EDGE_PX = 2000;
const MODEL_BYTES = 3_700_000;
/** From here up a screen is as good as always drawn at 2x, and half of it loses nothing that a model reads. */
const RETINA_EDGE_PX = 2800;

export interface ModelPicture {
  block: ImageContent;
  /** Shown size over file size; 1 when the file went as it is. */
  scale: number;
  /** Both sizes and the scale, for the text beside the image. */
  note: string;
}

/** A PNG or JPEG as an image block that model APIs accept. One that must shrink becomes a PNG. */
export async function fitForModel(
  bytes: Buffer,
  label: string,
  maxBytes: number = MODEL_BYTES,
  saved?: SavedPicture,
): Promise<ModelPicture> {
  const file = await openImage(bytes, label);
  if (longestEdge(file.size) <= MODEL_EDGE_PX && bytes.length <= maxBytes)
    return described(bytes, file.format, file.size, file.size);
  const whole = await (saved?.bytes.equals(bytes) ? saved : file).decode();
  const image = longestEdge(whole) >= RETINA_EDGE_PX ? halve(whole) : whole;
  for (let size = fitWithin(image, MODEL_EDGE_PX); ; ) {
    const png = await encodePng(await resize(image, size));
    if (png.length <= maxBytes) return described(png, 'png', size, file.size);
    size = fitWithin(size, Math.floor(longestEdge(size) * Math.sqrt(maxBytes / png.length) * 0.95));
  }
}

function described(bytes: Buffer, format: string, shown: Size, full: Size): ModelPicture {
  const scale = Number((longestEdge(shown) / longestEdge(full)).toPrecision(4));
  const note = sameSize(shown, full)
    ? `shown at full size, ${full.width}x${full.height} (scale 1)`
    : `shown at ${shown.width}x${shown.height} (scale ${scale}); the file is ${full.width}x${full.height}`;
  return { block: { type: 'image', data: bytes.toString('base64'), mimeType: `image/${format}` }, scale, note };
}

function longestEdge({ width, height }: Size): number {
  return Math.max(width, height);
}
