import { constants, createDeflate } from 'node:zlib';
import type { Size } from '../../base/geometry.ts';
import type { Dpi, Image } from './image.ts';
import { kernels, OVERRUN_BYTES } from './kernels.ts';
import { METRES_PER_INCH, PNG_SIGNATURE, pngChunk } from './png-chunks.ts';

const STRIPE_BYTES: number = 1 << 20;
/** zlib's thread needs this one for each write, and for each chunk that it gives. A Retina screen is one of each, so it runs on by itself. */
const BATCH_BYTES: number = 21 << 20;
const CHUNK_BYTES: number = 2 << 20;
const UP_FILTER = 2;

/** Fresh memory is slow to touch, so one picture's buffer serves the next. */
let spare: Uint8Array | undefined;

export interface EncodeOptions {
  dpi?: Dpi | null;
  /** Alters a copy of each row before it is written, which saves copying the whole image. */
  paintRow?: (row: Uint8Array, y: number) => void;
}

/** Writes 8-bit RGBA, favouring speed: screens repeat from row to row, so the Up filter leaves mostly zeros. */
export async function encodePng(image: Image, options: EncodeOptions = {}): Promise<Buffer> {
  const chunkSize = Math.min(CHUNK_BYTES, image.data.length + constants.Z_MIN_CHUNK);
  const deflate = createDeflate({ level: constants.Z_BEST_SPEED, chunkSize });
  const packed: Buffer[] = [];
  deflate.on('data', (chunk: Buffer) => packed.push(chunk));
  const ended = new Promise((resolve, reject) => deflate.on('end', resolve).on('error', reject));
  const rowBytes = image.width * 4 + 1;
  const [stripeRows, batchRows] = [STRIPE_BYTES, BATCH_BYTES].map((bytes) => Math.ceil(bytes / rowBytes)) as [
    number,
    number,
  ];
  // Two buffers take turns, one being filled while zlib reads the other.
  const buffers: Uint8Array[] = [];
  let written: Promise<unknown> | undefined;
  for (let top = 0, turn = 0; top < image.height; top += batchRows, turn = 1 - turn) {
    const bottom = Math.min(top + batchRows, image.height);
    buffers[turn] ??= borrowBuffer((bottom - top) * rowBytes);
    const batch = buffers[turn]!.subarray(0, (bottom - top) * rowBytes);
    for (let y = top; y < bottom; y += stripeRows)
      batch.set(filterStripe(image, y, Math.min(y + stripeRows, bottom), options.paintRow), (y - top) * rowBytes);
    if (written) await written;
    written = new Promise((resolve) => deflate.write(batch, resolve));
  }
  deflate.end();
  await ended;
  if (buffers[0]!.length > (spare?.length ?? 0)) spare = buffers[0];
  return assemble(image, Buffer.concat(packed), options.dpi);
}

function borrowBuffer(bytes: number): Uint8Array {
  if (!spare || spare.length < bytes) return Buffer.allocUnsafe(bytes);
  const buffer = spare;
  spare = undefined;
  return buffer;
}

function filterStripe(image: Image, top: number, bottom: number, paintRow: EncodeOptions['paintRow']): Uint8Array {
  const rowBytes = image.width * 4;
  const slot = rowBytes + OVERRUN_BYTES;
  const start = 2 * slot;
  const { heap, filterRowUp } = kernels(start + (bottom - top) * (rowBytes + 1) + OVERRUN_BYTES);
  const loadRow = (y: number, at: number): void => {
    heap.set(image.data.subarray(y * rowBytes, (y + 1) * rowBytes), at);
    paintRow?.(heap.subarray(at, at + rowBytes), y);
  };
  let above = 0;
  if (top === 0) heap.fill(0, 0, slot);
  else loadRow(top - 1, above);
  let output = start;
  for (let y = top; y < bottom; y++, output += rowBytes + 1) {
    const row = slot - above;
    loadRow(y, row);
    heap[output] = UP_FILTER;
    filterRowUp(row, above, output + 1, rowBytes);
    above = row;
  }
  return heap.subarray(start, output);
}

function assemble(size: Size, pixelData: Uint8Array, dpi: Dpi | null | undefined): Buffer {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
  header.writeUInt32BE(size.width, 0);
  header.writeUInt32BE(size.height, 4);
  return Buffer.concat([
    PNG_SIGNATURE,
    ...pngChunk('IHDR', header),
    ...(dpi ? pngChunk('pHYs', physicalSize(dpi)) : []),
    ...pngChunk('IDAT', pixelData),
    ...pngChunk('IEND', new Uint8Array(0)),
  ]);
}

function physicalSize(dpi: Dpi): Buffer {
  const content = Buffer.alloc(9, 1);
  content.writeUInt32BE(Math.round(dpi.x / METRES_PER_INCH), 0);
  content.writeUInt32BE(Math.round(dpi.y / METRES_PER_INCH), 4);
  return content;
}
