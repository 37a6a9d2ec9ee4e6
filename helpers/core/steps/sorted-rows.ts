import type { Box } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';

/** Any two are in some order. */
const LEAST_ROWS = 3;

/** Which way a name lies from the texts of a list's page, by its first sorted column: -1 up, 1 down, or 0 if there is no telling. */
export function wayInOrder(name: string, texts: { text: string; bounds: Box | null }[]): number {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const placed = texts.flatMap(({ text, bounds }) => (bounds ? { text, ...bounds } : []));
  for (const cells of groupBy(placed, ({ x }) => String(x)).sort(([a], [b]) => a!.x - b!.x)) {
    const column = [...new Set(cells.sort((a, b) => a.y - b.y).map(({ text }) => text))];
    const [sense, other] = new Set(column.slice(1).map((text, index) => Math.sign(compare(text, column[index]!))));
    if (column.length < LEAST_ROWS || other !== undefined) continue;
    // The numbers of the rows say nothing of where a word lies.
    if (column.every(isNumber) && !isNumber(name)) continue;
    if (sense! * compare(name, column[0]!) < 0) return -1;
    return sense! * compare(name, column.at(-1)!) > 0 ? 1 : 0;
  }
  return 0;
}

function isNumber(text: string): boolean {
  return /^\d+$/.test(text);
}
