import type { Box } from '../../base/geometry.ts';
import { sizeOf } from '../../base/geometry.ts';
import type { EncodedImage } from './decode.ts';
import type { Dpi, Image } from './image.ts';
import { encodePng } from './png-encode.ts';

/** A captured frame. Its PNG is made only on request, since most frames of a wait are never saved. */
export interface Picture {
  image: Image;
  dpi: Dpi | null;
  /** The edges that the system draws a little differently at each launch, where it does. */
  rim?: Box[];
  png(): Promise<Buffer>;
}

export function pictureOf(image: Image, dpi: Dpi | null = null, rim?: Box[]): Picture {
  let encoded: Promise<Buffer> | undefined;
  return { image, dpi, rim, png: () => (encoded ??= encodePng(image, { dpi })) };
}

/** A picture that need not be decoded to be described. Two with one `hash` are the same file. */
export interface Still extends Omit<Picture, 'image'>, Pick<EncodedImage, 'size' | 'profile' | 'decode' | 'check'> {
  hash?: string;
}

export function stillOf(picture: Picture): Picture & Still {
  return {
    ...picture,
    size: sizeOf(picture.image),
    profile: null,
    decode: async () => picture.image,
    check: async () => {},
  };
}
