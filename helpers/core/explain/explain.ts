import type { Change } from '../../base/contracts/comparison.ts';
import { type Box, intersect, union } from '../../base/geometry.ts';
import type { AlignedViews } from '../compare/views.ts';
import type { Comparison } from '../image/compare.ts';
import { comparePixels } from '../image/compare.ts';
import { crop, type Image, pixelWords } from '../image/image.ts';
import { encodePng } from '../image/png-encode.ts';
import { accountFor } from './account.ts';
import type { Explanation } from './cause.ts';
import { drawCrop } from './crop.ts';
import { type Draft, RANK, type Side } from './draft.ts';
import { effectsAmong } from './effects.ts';
import { layerChanges, withEdgesExtended } from './layer-changes.ts';
import { pushedArea, pushedDialogs, pushedImage, pushedView } from './pushed-dialogs.ts';
import type { LineReader } from './readings.ts';
import { signedChange } from './signature.ts';
import { Unclaimed } from './unclaimed.ts';

/** Text that is drawn again, as a browser's is, may round this differently. */
const UNSEEN_LEVELS = 2;
const MAX_CHANGES = 20;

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
  [asTaken, newImage]: [Image, Image],
  comparison: Comparison,
  { read, skipDiff }: { read?: LineReader; skipDiff?: boolean } = {},
): Promise<Explained> {
  const pushes = pushedDialogs(views.before, views.after);
  const oldImage = pushes.length > 0 ? pushedImage(asTaken, pushes) : asTaken;
  const { presence, retitled, resized, elements } = layerChanges(pushedView(views.before, pushes), views.after);
  const [before, after] = [oldImage, newImage].map(
    (image, side): Side => ({
      image: resized.reduce((padded, { bounds }) => withEdgesExtended(padded, bounds[side]!, bounds[1 - side]!), image),
      elements: elements[side]!,
    }),
  ) as [Side, Side];
  const sizes = resized.map(({ draft }) => draft);
  // The empty room that a window gained or lost is kept out of the search for other causes.
  const rooms = sizes.map((draft) => ({ ...draft }));
  let rest = comparison;
  if (presence.length + rooms.length > 0) {
    const unclaimed = new Unclaimed(comparison.map, comparison.changed);
    for (const draft of presence) {
      const hasGone = 'kind' in draft.cause && draft.cause.kind === 'removed';
      for (const part of hasGone ? pushedArea(draft.areas[0]!, pushes) : draft.areas) unclaimed.claim(draft, part);
    }
    const [old, now] = [pixelWords(before.image), pixelWords(after.image)];
    const isSame = (x: number, y: number): boolean => old[y * oldImage.width + x] === now[y * oldImage.width + x];
    for (const room of rooms) for (const strip of room.strips!) unclaimed.claim(room, strip, isSame);
    // What differs only by a dialog's place in the picture belongs to whatever pushed it.
    const pusher = presence[0] ?? rooms[0]!;
    const { claimed } = pusher;
    for (const { from, to } of pushes) unclaimed.claim(pusher, union(from, to), isSame);
    pusher.claimed = claimed;
    rest = { ...comparison, map: unclaimed.map, changed: unclaimed.count };
  }
  const { drafts, undescribed } =
    rest.changed > 0
      ? await accountFor(before, after, rest, {
          window: views.before.layers[0]!.bounds,
          sizes,
          hasOtherLayers: presence.length > 0,
          read,
        })
      : { drafts: sizes, undescribed: 0 };
  for (const [index, draft] of sizes.entries())
    Object.assign(draft, { areas: draft.strips, pixels: (draft.pixels ?? 0) + (rooms[index]!.pixels ?? 0) });
  const windows = [...views.before.layers, ...views.after.layers].map(({ bounds }) => bounds);
  const all = [...presence, ...retitled, ...drafts];
  const imagesOf = (draft: Draft): [Image, Image] => [presence.includes(draft) ? asTaken : oldImage, newImage];
  return finishChanges(all, effectsAmong(all, joinOverlapping(windows)), imagesOf, undescribed, !skipDiff);
}

function isUnseenIn([before, after]: [Image, Image], box: Box): boolean {
  const { map } = comparePixels(crop(before, box), crop(after, box), []);
  return map.rows.every((row) => !row?.some((levels) => levels > UNSEEN_LEVELS));
}

function joinOverlapping(boxes: Box[]): Box[] {
  return boxes.map((box) => boxes.filter((other) => intersect(box, other)).reduce(union, box));
}

async function finishChanges(
  drafts: Draft[],
  effects: Map<Draft, Draft>,
  imagesOf: (draft: Draft) => [Image, Image],
  undescribed: number,
  withCrops: boolean,
): Promise<Explained> {
  const listed = drafts.slice(0, MAX_CHANGES);
  const causes = listed.map(({ cause, areas, claimed, rank, pixels = 0 }, index) => ({
    cause,
    bounds: areas.concat(claimed ?? []).reduce(union),
    pixels,
    isFaint: rank === RANK.faint,
    isUnseen: rank === RANK.faint && areas.every((box) => isUnseenIn(imagesOf(listed[index]!), box)),
  }));
  const changes = causes.map(async (found, index) => {
    const draft = listed[index]!;
    const images = imagesOf(draft);
    return {
      ...signedChange(found, index, () => images.map((image) => crop(image, draft.claimed ?? found.bounds))),
      ...(effects.has(draft) && { follows: listed.indexOf(effects.get(draft)!) + 1 }),
      picture: withCrops ? await encodePng(drawCrop(...images, found)) : null,
    };
  });
  return { changes: await Promise.all(changes), causes, omitted: drafts.length - causes.length + undescribed };
}
