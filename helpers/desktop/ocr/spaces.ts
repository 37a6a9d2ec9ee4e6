import type { Image } from '../../core/image/image.ts';

/** In letter heights. Tesseract doubts or drops a space under `safe`, as Cantarell's are, and reads `wanted` well. */
const SPACE = { narrowest: 0.25, safe: 0.55, wanted: 0.65 } as const;
/** Smoothing greys the columns on both sides of a space. */
const PAPER_SHADE = 150;
/** In letter heights, about three words. A longer line costs too much to read twice. */
const SHORT_LABEL = 14;

/**
 * The ways to draw a label, as lists of its columns: as it is and, if some gaps may be narrow spaces, with those
 * widened. Only reading both tells a narrow space from the room beside a "1".
 */
export function spacingsOf({ data, width, height }: Image, letterHeight: number): number[][] {
  const columns = Array.from({ length: width }, (_, x) => x);
  if (width > SHORT_LABEL * letterHeight) return [columns];
  const isBlank = (x: number): boolean => {
    for (let y = 0; y < height; y++) if (data[4 * (y * width + x)]! < PAPER_SHADE) return false;
    return true;
  };
  const blanks = columns.map((x) => Number(isBlank(x))).join('');
  const gaps = [...blanks.matchAll(/(?<=0)1+(?=0)/g)].map(({ index, 0: { length } }) => ({ index, length }));
  const usual = gaps.map(({ length }) => length).sort((a, b) => a - b)[(gaps.length - 1) >> 1] ?? 0;
  const narrow = gaps.filter(
    ({ length }) =>
      length > usual * 1.5 && length >= SPACE.narrowest * letterHeight && length < SPACE.safe * letterHeight,
  );
  const widened = [...columns];
  for (const { index, length } of narrow.toReversed()) {
    const middle = index + (length >> 1);
    widened.splice(middle, 0, ...Array<number>(Math.round(SPACE.wanted * letterHeight) - length).fill(middle));
  }
  return narrow.length > 0 ? [columns, widened] : [columns];
}
