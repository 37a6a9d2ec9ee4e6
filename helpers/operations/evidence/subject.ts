import type { ElementsFile } from '../../base/contracts/capture.ts';
import { sha256 } from '../../base/files.ts';
import { type EncodedImage, openImage } from '../../core/image/decode.ts';
import { encodePng } from '../../core/image/png-encode.ts';
import type { View } from '../../core/view/view.ts';
import { storedView } from '../../core/view/view.ts';
import type { Stale } from './companions.ts';
import { readCompanion } from './companions.ts';
import { openImageFile } from './image-file.ts';
import { readSidecar, type SidecarState } from './sidecar.ts';

/** One side of a comparison: a PNG and what is known about it. */
export interface Subject {
  image: EncodedImage;
  sha256: string;
  /** Null for a capture that was never a file of its own. */
  sourcePath: string | null;
  capture: SidecarState;
  elements: ElementsFile | null;
  stale: Stale[];
}

/** `twin` saves hashing the same bytes twice. */
export async function loadSubject(path: string, twin?: Subject): Promise<Subject> {
  let image: EncodedImage = await openImageFile(path);
  if (image.format !== 'png') {
    // Baselines and bundles hold files named .png, so other formats' pixels are stored as one, without further loss.
    const pixels = await image.decode();
    image = { ...(await openImage(await encodePng(pixels), path)), decode: async () => pixels };
  }
  const hash = twin?.image.bytes.equals(image.bytes) ? twin.sha256 : sha256(image.bytes);
  const [capture, elements] = await Promise.all([
    readSidecar(path, { sha256: hash, size: image.size }),
    readCompanion(path, 'elements', { image, sha256: hash }),
  ]);
  return { image, sha256: hash, sourcePath: path, capture, elements: elements.value, stale: elements.stale };
}

export function viewOf({
  image,
  elements,
  sha256: hash,
  capture,
}: Pick<Subject, 'image' | 'elements'> & Partial<Subject>): View {
  return storedView({ ...image, png: async () => image.bytes, hash, rim: capture?.sidecar?.rim }, elements);
}
