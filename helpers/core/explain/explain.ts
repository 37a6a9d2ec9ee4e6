import type { Change } from '../../base/contracts/comparison.ts';
import { union } from '../../base/geometry.ts';
import type { AlignedViews } from '../compare/views.ts';
import type { Comparison } from '../image/compare.ts';
import type { Image } from '../image/image.ts';
import { encodePng } from '../image/png-encode.ts';
import { accountFor } from './account.ts';
import type { Explanation } from './cause.ts';
import { drawCrop } from './crop.ts';
import type { Draft } from './draft.ts';
import { layerChanges } from './layer-changes.ts';
import type { LineReader } from './readings.ts';
import { changeOf } from './sentences.ts';
import { Unclaimed } from './unclaimed.ts';

export const MAX_CHANGES = 20;

export interface Explained {
  /** Most important first. `picture` is the PNG for `crop`, which has no path yet. */
  changes: (Change & { picture: Buffer | null })[];
  /** The same changes, before they were put into words. */
  causes?: Explanation[];
  omitted: number;
}

/** Says what the changed pixels are. Each pixel is counted in exactly one change, and the verdict is not touched. */
export async function explainViews(
  views: Pick<AlignedViews, 'before' | 'after'>,
  [oldImage, newImage]: [Image, Image],
  comparison: Comparison,
  read?: LineReader,
): Promise<Explained> {
  const { presence, resized, elements } = layerChanges(views.before, views.after);
  const before = { image: oldImage, elements: elements[0] };
  const after = { image: newImage, elements: elements[1] };
  let rest = comparison;
  if (presence.length > 0) {
    const unclaimed = new Unclaimed(comparison.map, comparison.changed);
    for (const draft of presence) unclaimed.claim(draft, draft.areas[0]!);
    rest = { ...comparison, map: unclaimed.map, changed: unclaimed.count };
  }
  const { drafts, undescribed } =
    rest.changed > 0 ? await accountFor(before, after, rest, resized, read) : { drafts: [], undescribed: 0 };
  return finishChanges([...presence, ...drafts], before.image, after.image, undescribed);
}

export async function finishChanges(
  drafts: Draft[],
  before: Image,
  after: Image,
  undescribed: number = 0,
): Promise<Explained> {
  const causes = drafts.slice(0, MAX_CHANGES).map(({ cause, areas, claimed, pixels = 0 }) => ({
    cause,
    bounds: areas.concat(claimed ?? []).reduce(union),
    pixels,
  }));
  const changes = causes.map(async (found, index) => ({
    ...changeOf(found, index, 'difference'),
    picture: await encodePng(drawCrop(before, after, found.bounds)),
  }));
  return { changes: await Promise.all(changes), causes, omitted: drafts.length - causes.length + undescribed };
}
