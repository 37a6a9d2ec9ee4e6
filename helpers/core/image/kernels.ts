import { loadGenerated } from '../../base/install.ts';

/** The functions of kernels.wat, and the memory they work in. */
export interface Kernels {
  heap: Uint8Array;
  unfilterRow(filter: number, input: number, above: number, output: number, width: number, step: number): void;
  filterRowUp(row: number, above: number, output: number, length: number): void;
  halveRows(upper: number, lower: number, output: number, width: number): void;
  bgrxToRgba(at: number, length: number): void;
}

/** How far past a row the kernels may read and write. */
export const OVERRUN_BYTES = 16;
const PAGE_BYTES = 65536;

let instance: WebAssembly.Instance | undefined;

/** The heap is scratch space shared by all callers: nothing in it survives an await. */
export function kernels(heapBytes: number): Kernels {
  instance ??= new WebAssembly.Instance(new WebAssembly.Module(loadGenerated<BufferSource>('kernels')));
  const memory = instance.exports.memory as WebAssembly.Memory;
  const missing = heapBytes - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
  return { ...(instance.exports as unknown as Kernels), heap: new Uint8Array(memory.buffer) };
}
