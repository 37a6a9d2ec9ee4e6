import type { Size } from '../../base/geometry.ts';
import type { Dpi, Image } from './image.ts';
import { kernels, OVERRUN_BYTES } from './kernels.ts';
import { METRES_PER_INCH, PNG_SIGNATURE, pngChunk } from './png-chunks.ts';
import { packStripes, STRIPE_BYTES } from './stripe-packer.ts';

const UP_FILTER = 2;

export interface EncodeOptions {
  dpi?: Dpi | null;
  /** Alters a copy of each row before it is written, which saves copying the whole image. */
  paintRow?: (row: Uint8Array, y: number) => void;
}

/** Writes 8-bit RGBA, favouring speed: screens repeat from row to row, so the Up filter leaves mostly zeros. */
export async function encodePng(image: Image, options: EncodeOptions = {}): Promise<Buffer> {
  const rows = Math.ceil(STRIPE_BYTES / (image.width * 4));
  const pixelData = await packStripes(Math.ceil(image.height / rows), (index) =>
    filterStripe(image, index * rows, Math.min((index + 1) * rows, image.height), options.paintRow),
  );
  return assemble(image, pixelData, options.dpi);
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
