import { isOutOfMemory, messageOf, SeerError } from '../../base/errors.ts';
import { area, formatSize, type Size, sizeOf } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { type ColourProfile, readColourProfile } from './colour-profile.ts';
import type { Dpi, Image } from './image.ts';
import { METRES_PER_INCH, PNG_SIGNATURE, readPngStructure } from './png-chunks.ts';
import { checkPng, decodePng } from './png-decode.ts';

/** An image file whose header has been read. Its pixels are unproven until `decode` or `check` resolves. */
export interface EncodedImage {
  bytes: Buffer;
  format: 'png' | 'jpeg' | 'webp';
  size: Size;
  dpi: Dpi | null;
  profile: ColourProfile | null;
  /** Decodes once, and keeps the result. */
  decode(): Promise<Image>;
  /** Fails wherever `decode` would, more cheaply. */
  check(): Promise<void>;
}

const JPEG_SIGNATURE: Buffer = Buffer.from([0xff, 0xd8, 0xff]);
/** Each 8x8 block takes at least one bit. */
const MAX_JPEG_PIXELS_PER_BYTE = 512;

/** Opens a PNG, a JPEG or a WebP. `label` names it in errors. */
export async function openImage(bytes: Buffer, label: string): Promise<EncodedImage> {
  const named = async <T>(work: () => Promise<T>): Promise<T> => {
    try {
      return await work();
    } catch (error) {
      throw error instanceof SeerError ? new SeerError(error.code, `${label} ${error.message}`, error.extras) : error;
    }
  };
  const opened = await named(async () => {
    if (startsWith(bytes, PNG_SIGNATURE)) return openPng(bytes);
    if (startsWith(bytes, JPEG_SIGNATURE)) return openJpeg(bytes);
    if (/^RIFF....WEBP/s.test(bytes.toString('latin1', 0, 12)))
      return ofPixels(bytes, 'webp', await (await import('./webp.ts')).decodeWebp(bytes));
    const content = await describeContent(bytes);
    const nextAction = content.includes('LFS') ? 'Run "git lfs pull" to fetch the image.' : undefined;
    throw new SeerError('invalid_image', `is ${content}; Seer reads PNG, JPEG and WebP`, { nextAction });
  });
  let decoded: Promise<Image> | undefined;
  return {
    ...opened,
    decode: () => (decoded ??= named(opened.decode)),
    check: async () => void (await (decoded ?? named(opened.check))),
  };
}

export async function decodeImage(bytes: Buffer, label: string): Promise<Image> {
  return (await openImage(bytes, label)).decode();
}

function openPng(bytes: Buffer): EncodedImage {
  const png = readPngStructure(bytes);
  if (area(png) > LIMITS.imagePixels || Math.max(png.width, png.height) > LIMITS.imageEdgePx) throw tooLarge(png);
  if (png.chunks.has('acTL')) {
    throw new SeerError('invalid_image', 'is an animated PNG, of which only one frame could be checked; save a still');
  }
  return {
    bytes,
    format: 'png',
    size: sizeOf(png),
    dpi: readDpi(png.chunks.get('pHYs')),
    profile: readColourProfile(png.chunks),
    decode: () => decodePng(png),
    check: () => checkPng(png),
  };
}

async function openJpeg(bytes: Buffer): Promise<EncodedImage> {
  const { default: jpeg } = await import('jpeg-js');
  // jpeg-js allocates whatever the header claims, so it is told how much this file could hold.
  const maxPixels = Math.min(LIMITS.imagePixels, bytes.length * MAX_JPEG_PIXELS_PER_BYTE);
  let image: Image;
  let exif: Uint8Array | undefined;
  try {
    const limits = { maxResolutionInMP: maxPixels / 1e6, maxMemoryUsageInMB: 4096 };
    const { width, height, data, ...rest } = jpeg.decode(bytes, {
      useTArray: true,
      tolerantDecoding: false,
      ...limits,
    });
    image = { width, height, data };
    exif = (rest as { exifBuffer?: Uint8Array }).exifBuffer;
  } catch (error) {
    if (isOutOfMemory(error)) throw error;
    const excessMegapixels = /maxResolutionInMP limit exceeded by (\d+)/.exec(messageOf(error))?.[1];
    if (excessMegapixels && maxPixels + Number(excessMegapixels) * 1e6 > LIMITS.imagePixels) throw tooLarge();
    const flaw = excessMegapixels ? 'its pixel data ends early' : messageOf(error);
    throw new SeerError('invalid_image', `is a damaged JPEG: ${flaw}`);
  }
  if (area(image) === 0) throw new SeerError('invalid_image', 'is a damaged JPEG: it has no pixels');
  const shown = exif ? (await import('./orientation.ts')).upright(image, exif) : image;
  return ofPixels(bytes, 'jpeg', shown);
}

function ofPixels(bytes: Buffer, format: EncodedImage['format'], image: Image): EncodedImage {
  return {
    bytes,
    format,
    size: sizeOf(image),
    dpi: null,
    profile: null,
    decode: async () => image,
    check: async () => {},
  };
}

function readDpi(chunk: Buffer | undefined): Dpi | null {
  const inMetres = chunk?.length === 9 && chunk[8] === 1;
  return inMetres ? { x: chunk.readUInt32BE(0) * METRES_PER_INCH, y: chunk.readUInt32BE(4) * METRES_PER_INCH } : null;
}

function tooLarge(size?: Size): SeerError {
  const limit = `${LIMITS.imagePixels / 1e6} megapixels and ${LIMITS.imageEdgePx} pixels a side`;
  return new SeerError('invalid_image', `is ${size ? `${formatSize(size)}, ` : ''}over the limit of ${limit}`, {
    nextAction: 'Crop or split the image.',
  });
}

async function describeContent(bytes: Buffer): Promise<string> {
  if (bytes.length === 0) return 'empty';
  const start = bytes.toString('utf8', 0, 512).trimStart();
  if (start.startsWith('version https://git-lfs')) return 'a Git LFS pointer (run "git lfs pull" to fetch the image)';
  if (start.startsWith('PNG', 1)) return 'a PNG damaged by a text-mode copy (mark *.png as binary in .gitattributes)';
  if (/^<(!doctype html|html)/i.test(start)) return 'an HTML page';
  if (/^<.*<svg|^<svg/s.test(start)) return 'an SVG drawing';
  const { fileTypeFromBuffer } = await import('file-type');
  const type = await fileTypeFromBuffer(bytes.subarray(0, 4100)).catch(() => undefined);
  if (type) return `a file of type ${type.ext.toUpperCase()} (${type.mime})`;
  if (/[^\P{Cc}\s]|\ufffd./u.test(start)) return 'binary data of an unknown kind';
  return /^[[{]/.test(start) ? 'JSON text' : 'text';
}

function startsWith(bytes: Buffer, signature: Buffer): boolean {
  return bytes.subarray(0, signature.length).equals(signature);
}
