import { SeerError } from '../../base/errors.ts';
import { area, type Box, boxOf, formatSize, intersect, sameSize, sizeOf, union } from '../../base/geometry.ts';
import { fields, list, text } from '../../base/loose.ts';
import { countOf } from '../../base/words.ts';
import { imageOnGrid } from '../../core/compare/views.ts';
import { hasRole } from '../../core/elements/roles.ts';
import { type ChangeMap, type Comparison, comparePixels } from '../../core/image/compare.ts';
import { type EncodedImage, openImage } from '../../core/image/decode.ts';
import { createImage, crop, type Image, pixelWords, toWord } from '../../core/image/image.ts';
import { encodePng } from '../../core/image/png-encode.ts';
import { findRegions } from '../../core/image/regions.ts';
import { resize } from '../../core/image/resize.ts';
import type { Bundle } from '../../operations/evidence/bundle-read.ts';
import { narrowed } from './changed-pixels.ts';
import type { Layer, Mark, PageCheck, PagePicture } from './model.ts';
import type { RunReport } from './run-report.ts';

type Embed = (image: EncodedImage) => Promise<string>;

export interface Shown extends Pick<PageCheck, 'pictures'>, Partial<Pick<PageCheck, 'changes' | 'changesOmitted'>> {
  compared?: Compared;
}

/** Both images, on the grid that the changes and masks lie on. */
export interface Compared {
  before: Image;
  after: Image;
}

/** The longest canvas that every browser draws; past it they stay blank without an error. */
const MAX_EDGE_PX = 32_767;
const MAX_AREAS = 20;
const AREA_CELL_PX = 16;
const RED: number = toWord([255, 0, 0, 255]);

/**
 * Embeds a run's images. Most changes are small, so the current image is stored as the pixels that differ from
 * the baseline, and the diff as its marks alone: about a third of the size of three whole images.
 */
export async function embedPictures(bundle: Bundle, report: RunReport, embed: Embed): Promise<Shown> {
  const openSide = async (side: 'baseline' | 'current'): Promise<EncodedImage | null> => {
    const image = await openRole(bundle, side);
    if (!image || !report.alignment || report.resized) return image;
    return openDrawable(
      await encodePng(imageOnGrid(await image.decode(), report.alignment, side)),
      `the ${side} image`,
    );
  };
  const current = (await openSide('current'))!;
  const isUnchanged =
    report.status === 'pass' && report.pixelsChanged === 0 && !report.pixelsForgiven && !report.resized;
  const baseline = isUnchanged ? null : await openSide('baseline');
  if (!baseline) return { pictures: { current: await embedWhole(current, embed) } };

  const [before, after] = await Promise.all([baseline.decode(), current.decode()]);
  const differing = await differingPixels(before, after, report);
  const counted = await countedPixels(bundle, differing, report);
  const layersOf = async (patch: Patch | null): Promise<Layer[]> =>
    patch ? [{ id: await embed(await openImage(await encodePng(patch.image), 'patch')), ...patch.box }] : [];

  const baselinePicture = await embedWhole(baseline, embed);
  const afterWords = pixelWords(after);
  // Decoders of JPEG differ slightly, so only a PNG is rebuilt exactly.
  const canPatch = sameSize(before, after) && baseline.format === 'png' && differing.changed < area(after) / 4;
  const patch = canPatch ? patchOf(differing.map, (x, y) => afterWords[y * after.width + x]!) : null;
  const currentPicture =
    canPatch && patch?.isOpaque !== false
      ? { ...baselinePicture, layers: [...baselinePicture.layers, ...(await layersOf(patch))] }
      : await embedWhole(current, embed);
  const diff = { ...sizeOf(counted), layers: await layersOf(patchOf(counted, () => RED)) };
  const pictures = { baseline: baselinePicture, current: currentPicture, diff };
  const { changes, changesOmitted } = report.changes.length > 0 ? report : changedAreas(counted);
  return {
    pictures,
    changes: await Promise.all(
      changes.map(
        async (change, index) => (await asOtherWindow(bundle, change, index, embed)) ?? narrowed(change, counted),
      ),
    ),
    changesOmitted,
    compared: { before, after },
  };
}

/** A window that opened outside the view changed no pixel of the picture, and has a picture of its own. */
async function asOtherWindow(bundle: Bundle, change: Mark, index: number, embed: Embed): Promise<Mark | undefined> {
  const { id, kind, element, pixels_changed } = fields(list(bundle.report.changes)[index]);
  const isWindow = hasRole({ role: text(fields(element).role) ?? null }, 'AXWindow');
  if (kind !== 'added' || !isWindow || pixels_changed !== 0) return undefined;
  const image = await openRole(bundle, `change_${id}`);
  return { ...change, boxes: [], picture: image ? await embedWhole(image, embed) : undefined };
}

export async function embedWhole(image: EncodedImage, embed: Embed): Promise<PagePicture> {
  return { ...image.size, layers: [{ id: await embed(image), ...boxOf(image.size) }] };
}

async function openRole(bundle: Bundle, role: string): Promise<EncodedImage | null> {
  const bytes = await bundle.read(role);
  return bytes && openDrawable(bytes, `the ${role} image`);
}

export async function openDrawable(bytes: Buffer, name: string): Promise<EncodedImage> {
  const image = await openImage(bytes, name);
  if (Math.max(image.size.width, image.size.height) <= MAX_EDGE_PX) return image;
  throw new SeerError('input_too_large', `${name} is ${formatSize(image.size)}, more than a browser can draw`);
}

/** Images of two sizes are aligned at the top left, unless the run scaled one to the other. */
async function differingPixels(before: Image, after: Image, report: RunReport): Promise<Comparison> {
  if (report.resized || sameSize(before, after)) return comparePixels(before, await resize(after, before), []);
  const shared = intersect(boxOf(before), boxOf(after))!;
  return comparePixels(crop(before, shared), crop(after, shared), []);
}

/** Leaves out what masks and tolerances excused. The run's diff.png is the record of that. */
async function countedPixels(bundle: Bundle, { map, changed }: Comparison, report: RunReport): Promise<ChangeMap> {
  if (changed === report.pixelsChanged) return map;
  const rows = map.rows.map((row) => row?.slice());
  const diff = await (await openRole(bundle, 'diff'))?.decode();
  if (diff && sameSize(diff, map)) {
    const words = pixelWords(diff);
    rows.forEach((row, y) => {
      for (let x = 0; row && x < row.length; x++) if (words[y * map.width + x] !== RED) row[x] = 0;
    });
  } else {
    for (const box of report.masks.flatMap((mask) => mask.bounds).flatMap((box) => intersect(box, boxOf(map)) ?? []))
      for (const row of rows.slice(box.y, box.y + box.height)) row?.fill(0, box.x, box.x + box.width);
  }
  return { ...map, rows };
}

interface Patch {
  box: Box;
  image: Image;
  /** Only opaque pixels hide what they are drawn over. */
  isOpaque: boolean;
}

/** The marked pixels in the given colours, on a transparent image just large enough. Null if there are none. */
function patchOf(map: ChangeMap, colourAt: (x: number, y: number) => number): Patch | null {
  const regions = findRegions(map, AREA_CELL_PX);
  if (regions.length === 0) return null;
  const box = regions.map((region) => region.box).reduce(union);
  const image = createImage(box);
  const words = pixelWords(image);
  let common = -1;
  for (let y = box.y; y < box.y + box.height; y++) {
    const row = map.rows[y];
    for (let x = box.x; row && x < box.x + box.width; x++) {
      if (row[x] === 0) continue;
      const colour = colourAt(x, y);
      words[(y - box.y) * box.width + x - box.x] = colour;
      common &= colour;
    }
  }
  return { box, image, isOpaque: common >>> 24 === 255 };
}

/** For runs that explain nothing, as Seer 0.9's do, the places at least are listed. */
function changedAreas(map: ChangeMap): Pick<PageCheck, 'changes' | 'changesOmitted'> {
  const regions = findRegions(map, AREA_CELL_PX);
  const changes = regions.slice(0, MAX_AREAS).map(({ box, pixels }) => ({
    kind: 'appearance',
    summary: `${countOf(pixels, 'pixel')} changed at ${box.x},${box.y}`,
    boxes: [box],
  }));
  return { changes, changesOmitted: regions.length - changes.length };
}
