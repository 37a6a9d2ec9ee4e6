import { once } from 'node:events';
import { constants, createDeflate } from 'node:zlib';

/** A Retina screen and some smaller pictures. */
const KEPT_STRIPES = 32;
export const STRIPE_BYTES: number = 1 << 20;
const ZLIB = { head: Uint8Array.of(0x78, 1), lastBlock: Uint8Array.of(3, 0), sumBytes: 4, sumModulus: 65521 };

/** Deflate blocks that end on a whole byte and refer to nothing before them. */
interface Packed {
  blocks: Buffer;
  adler32: number;
  plainBytes: number;
}

interface Kept {
  plain: Uint8Array;
  packed: Promise<Packed>;
  isDone?: boolean;
}

/** The one used last comes last. Most of a screen is as it was in the picture before. */
const kept: Kept[] = [];

/**
 * One zlib stream of all the stripes. Each is packed on a thread of its own, unless the same bytes were packed lately.
 * A stripe need only last until the next is asked for.
 */
export async function packStripes(count: number, stripeAt: (index: number) => Uint8Array): Promise<Buffer> {
  const parts: Promise<Packed>[] = [];
  for (let index = 0; index < count; index++) {
    while (kept.length >= KEPT_STRIPES && !kept[0]!.isDone) await kept[0]!.packed;
    parts.push(packedOf(stripeAt(index)));
  }
  return joined(await Promise.all(parts));
}

function packedOf(stripe: Uint8Array): Promise<Packed> {
  const at = kept.findIndex(({ plain }) => plain.length === stripe.length && Buffer.compare(plain, stripe) === 0);
  kept.push(at >= 0 ? kept.splice(at, 1)[0]! : startPacking(stripe));
  return kept.at(-1)!.packed;
}

function startPacking(stripe: Uint8Array): Kept {
  // Fresh memory is slow to touch, so the oldest stripe hands on its own.
  const old = kept.length >= KEPT_STRIPES ? kept.shift()!.plain.buffer : undefined;
  const memory = old && old.byteLength >= stripe.length ? old : Buffer.allocUnsafeSlow(stripe.length).buffer;
  const plain = new Uint8Array(memory, 0, stripe.length);
  plain.set(stripe);
  const entry: Kept = { plain, packed: pack(plain) };
  entry.packed.then(
    () => Object.assign(entry, { isDone: true }),
    () => kept.splice(kept.indexOf(entry), 1),
  );
  return entry;
}

async function pack(plain: Uint8Array): Promise<Packed> {
  const chunkSize = constants.Z_MIN_CHUNK + (plain.length >> 2);
  const deflate = createDeflate({ level: constants.Z_BEST_SPEED, flush: constants.Z_SYNC_FLUSH, chunkSize });
  const chunks: Buffer[] = [];
  let flushed: Buffer[] = [];
  deflate.on('data', (chunk: Buffer) => chunks.push(chunk));
  deflate.write(plain, () => {
    flushed = chunks.splice(0);
    deflate.end();
  });
  await once(deflate, 'end');
  const tail = Buffer.concat(chunks);
  return {
    blocks: Buffer.concat(flushed).subarray(ZLIB.head.length),
    adler32: tail.readUInt32BE(tail.length - ZLIB.sumBytes),
    plainBytes: plain.length,
  };
}

function joined(parts: Packed[]): Buffer {
  let [sum, sumOfSums] = [1, 0];
  for (const { adler32, plainBytes } of parts) {
    const before = sum - 1 + ZLIB.sumModulus;
    sumOfSums = (sumOfSums + (adler32 >>> 16) + plainBytes * before) % ZLIB.sumModulus;
    sum = (before + (adler32 & 0xffff)) % ZLIB.sumModulus;
  }
  const adler32 = Uint8Array.of(sumOfSums >> 8, sumOfSums, sum >> 8, sum);
  return Buffer.concat([ZLIB.head, ...parts.map(({ blocks }) => blocks), ZLIB.lastBlock, adler32]);
}
