import { MEBIBYTE } from '../../base/limits.ts';
import type { Secret } from '../../core/secrets/secret.ts';
import { blankLog } from './log-filter.ts';

export const HEAD_BYTES = 65_536;
export const TAIL_BYTES: number = MEBIBYTE - HEAD_BYTES;
export const CUT_NOTE = '\n[Seer left out the middle of this log.]\n';
/** Kept on each side of a gap until secrets are blanked, so that none shows in part. Longer than any that is typed. */
const MARGIN_BYTES = 65_536;
/** An app may write a byte at a time, and each chunk costs far more than that. */
const MAX_CHUNKS = 4096;

/** The start and the end of an output of any length. */
export class LogExcerpt {
  private chunks: Buffer[] = [];
  private size: number = 0;
  /** Set once the middle has been dropped. */
  private head: Buffer | undefined;

  add(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
    if (this.chunks.length > MAX_CHUNKS) this.chunks = [Buffer.concat(this.chunks)];
    if (this.size < 4 * MEBIBYTE) return;
    const all = Buffer.concat(this.chunks);
    this.head ??= all.subarray(0, HEAD_BYTES + MARGIN_BYTES);
    this.size = TAIL_BYTES + MARGIN_BYTES;
    this.chunks = [all.subarray(-this.size)];
  }

  /** A mebibyte at most. */
  read(secrets: Secret[]): Buffer {
    const rest = blankLog(Buffer.concat(this.chunks), secrets);
    if (!this.head && rest.length <= MEBIBYTE) return rest;
    const [start, end] = this.head
      ? [blankLog(this.head, secrets).subarray(0, -MARGIN_BYTES), rest.subarray(MARGIN_BYTES)]
      : [rest, rest];
    return Buffer.concat([
      start.subarray(0, HEAD_BYTES),
      Buffer.from(CUT_NOTE),
      end.subarray(CUT_NOTE.length - TAIL_BYTES),
    ]);
  }
}
