import { type Box, boxOf, centre, containsPoint, intersect, union } from '../../base/geometry.ts';
import { comparePixels } from '../image/compare.ts';
import { drawSizeComparison } from '../image/diff-pictures.ts';
import { crop } from '../image/image.ts';
import { encodePng } from '../image/png-encode.ts';
import { type Draft, RANK, type Side } from './draft.ts';
import { elementChanges } from './element-changes.ts';
import { type Explained, finishChanges, MAX_CHANGES } from './explain.ts';
import type { LineReader } from './readings.ts';
import { readPlaces, readTheSame, textsRead } from './readings.ts';
import { keepTheirWords, redrawnLabels, sweeping } from './sweeping.ts';
import { Unclaimed } from './unclaimed.ts';

/** Explains two images of different sizes, aligned at the top left. Longer text often is why a dialog grew. */
export async function explainResize(
  before: Side,
  after: Side,
  masks: Box[],
  read?: LineReader,
): Promise<Explained & { sizeComparison: Buffer }> {
  const [oldBox, newBox] = [boxOf(before.image), boxOf(after.image)];
  const whole = union(oldBox, newBox);
  const [old, now] = [before, after].map((side) => ({ ...side, image: crop(side.image, whole) })) as [Side, Side];
  const comparison = comparePixels(
    old.image,
    now.image,
    masks.flatMap((mask) => intersect(mask, whole) ?? []),
  );
  const unclaimed = new Unclaimed(comparison.map, comparison.changed);
  const shared = intersect(oldBox, newBox)!;
  const { edits: told, items } = elementChanges(old, now, comparison.map);
  const found = told.filter((draft) => draft.rank !== RANK.focus);
  const isSwept = found.some(({ rank }) => rank === RANK.wholeWindow);
  const redrawn = isSwept ? [] : redrawnLabels(before.image, after.image, found, items);
  const readings =
    read && items.length === 0 ? await readPlaces(read, [before.image, after.image], [whole]) : undefined;
  if (redrawn.length > 0 && (keepTheirWords(redrawn, items) || (readings && readTheSame(readings))))
    found.push({ ...sweeping({ type: 'font' }), areas: redrawn });
  else if (readings && redrawn.length === 0)
    found.push(
      ...textsRead(readings, [before.image, after.image], comparison.map).filter(
        ({ cause }) => cause.type === 'lineEdited',
      ),
    );
  for (const draft of found.sort((a, b) => a.rank - b.rank)) for (const box of draft.areas) unclaimed.claim(draft, box);

  const resized: Draft = {
    cause: { type: 'viewResized', before: oldBox, after: newBox },
    rank: RANK.resized,
    areas: [whole],
  };
  unclaimed.claim(resized, whole);
  // What lies only in the new or lost strip may be an effect of the size rather than its cause.
  const edits = found.filter((draft) => draft.pixels);
  const causes = edits
    .filter((draft) => draft.rank === RANK.wholeWindow || containsPoint(shared, centre(draft.areas[0]!)))
    .slice(0, MAX_CHANGES - 1);
  const drafts = [...causes, resized, ...edits.filter((draft) => !causes.includes(draft))];
  const [explained, sizeComparison] = await Promise.all([
    finishChanges(drafts, old.image, now.image),
    encodePng(drawSizeComparison(before.image, after.image)),
  ]);
  return { ...explained, sizeComparison };
}
