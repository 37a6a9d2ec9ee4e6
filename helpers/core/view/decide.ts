import type { Mismatch, ProfileMismatch } from '../../base/contracts/comparison.ts';
import type { Layer } from '../../base/contracts/element.ts';
import type { Alignment, MaskReport } from '../../base/contracts/verify.ts';
import { SeerError } from '../../base/errors.ts';
import type { Box, Point, Size } from '../../base/geometry.ts';
import { boxOf, intersect, sameSize, sizeOf } from '../../base/geometry.ts';
import { findCarets } from '../compare/caret.ts';
import { locateMasks, maskBoxes } from '../compare/masks.ts';
import type { Measured } from '../compare/metrics.ts';
import { measure } from '../compare/metrics.ts';
import { looksRescaled, mismatchError, profileMismatch, sizeFacts } from '../compare/mismatch.ts';
import type { CompareSettings } from '../compare/settings.ts';
import type { View as Layout } from '../compare/views.ts';
import { alignViews, boxOnGrid, countBlank, hasSameLayers, imageOnGrid } from '../compare/views.ts';
import { placeElements } from '../elements/placed.ts';
import type { Explained } from '../explain/explain.ts';
import type { LineReader } from '../explain/readings.ts';
import { type ChangeMap, comparePixels, noChanges } from '../image/compare.ts';
import { crop } from '../image/image.ts';
import { resize } from '../image/resize.ts';
import { forgive } from '../image/tolerance.ts';
import { unpicturedChanges, withPopupTexts } from './overlays.ts';
import { rimMask } from './rim-mask.ts';
import type { View } from './view.ts';
import { pictured } from './view.ts';
import { treeWarnings, viewWarnings } from './warnings.ts';

const SCALE_SLACK = 0.05;

export interface Rules {
  settings: CompareSettings;
  masks: MaskReport[];
  /** Which carets to leave out. Whatever gives a verdict leaves out only the known ones. */
  carets?: 'known' | 'likely';
  /** A window of another size is an error, as in Seer 0.9, and not a change. It is explained either way. */
  refusesNewSize?: boolean;
  skipExplaining?: boolean;
  /** For a caller that wants only the changes. The diff is then empty, and they have no crops. */
  skipDiff?: boolean;
  /** Reads changed text that no element tells of. */
  read?: LineReader;
}

interface Findings extends Explained {
  facts: Mismatch;
  profiles: ProfileMismatch;
  masks: MaskReport[];
  carets: Box[];
  /** A change is shaped like a caret, so a longer look might see it blink. */
  mayBeCaret?: boolean;
  warnings: string[];
  /** Those of the warnings that are about the accessibility tree alone. */
  treeWarnings: string[];
  /** Of the window, on the grid of the changes and masks. */
  corner: Point;
  alignment?: Alignment;
  /** Both pictures and their overlap, if their sizes differ. */
  sizeComparison?: Buffer;
}

export type Decision =
  | (Findings & { measured: Measured; diff: Buffer; error?: undefined })
  | (Findings & { error: SeerError; measured?: undefined });

/** Compares two views and explains the difference. An unreadable picture throws. */
export async function decide(before: View, after: View, rules: Rules): Promise<Decision> {
  const decision = await comparePictures(before, after, rules);
  const unpictured = unpicturedChanges(before, after);
  if (unpictured.length === 0) return decision;
  const { signedChange } = await import('../explain/signature.ts');
  const later = (id: number | undefined): number | undefined => id && id + unpictured.length;
  const told = {
    causes: [...unpictured, ...(decision.causes ?? [])],
    changes: [
      ...unpictured.map((found, index) => ({ ...signedChange(found, index), picture: null })),
      ...decision.changes.map((change) => ({ ...change, id: later(change.id)!, follows: later(change.follows) })),
    ],
  };
  return decision.error
    ? { ...decision, ...told }
    : { ...decision, ...told, measured: { ...decision.measured, status: 'fail' } };
}

async function comparePictures(oldView: View, newView: View, rules: Rules): Promise<Decision> {
  const { settings } = rules;
  const [old, now] = [oldView.picture, newView.picture];
  // An image that says nothing of its layers is held against the whole of the other.
  const layouts: [Layout, Layout] = [
    layoutOf(newView.layers ? oldView : { ...oldView, layers: null }),
    layoutOf(newView),
  ];
  const [oldWindow, newWindow] = layouts.map(({ layers }) => layers[0]!.bounds) as [Box, Box];
  const facts = sizeFacts({ ...old, size: sizeOf(oldWindow) }, { ...now, size: sizeOf(newWindow) });
  const findings: Findings = {
    facts,
    profiles: profileMismatch(old.profile, now.profile),
    masks: rules.masks,
    carets: [],
    changes: [],
    omitted: 0,
    warnings: viewWarnings(oldView, newView),
    treeWarnings: [],
    corner: oldWindow,
  };
  const sameLayers = hasSameLayers(layouts[0].layers, layouts[1].layers);
  const isSameFile = old.hash !== undefined && old.hash === now.hash && rules.masks.length === 0 && sameLayers;
  await (isSameFile ? now.check() : Promise.all([old.decode(), now.decode()]));
  const isOtherScale = looksRescaled(facts) || (oldView.tree && newView.tree ? !isSameScale(oldView, newView) : false);
  const mismatch = settings.resize ? null : mismatchError(facts, isOtherScale);
  const isNewSize = mismatch?.code === 'image_size_mismatch';
  if (isNewSize && !rules.skipDiff) {
    const { encodeSizeComparison } = await import('../image/diff-pictures.ts');
    findings.sizeComparison = await encodeSizeComparison(
      crop(await old.decode(), oldWindow),
      crop(await now.decode(), newWindow),
    );
  }
  if (mismatch && isOtherScale) return { ...findings, error: mismatch };
  const refusal = rules.refusesNewSize ? mismatch : null;

  const isScaled = !facts.scale_evidence.size_match && !isNewSize;
  const scaledSize = isScaled ? scaleToFit(now.size, newWindow, oldWindow) : now.size;
  const aligned = alignViews(layouts[0], isScaled ? layoutOf(newView, scaledSize) : layouts[1]);
  const { before, after, alignment } = aligned;
  findings.corner = before.layers[0]!.bounds;
  const hasOverlays = before.layers.length + after.layers.length > 2;
  const isOffGrid = !sameSize(alignment.size, old.size) || !sameSize(alignment.size, scaledSize);
  if (isOffGrid && (hasOverlays || !isNewSize)) findings.alignment = alignment;
  const gridFacts = isNewSize
    ? facts
    : { ...facts, baseline_size: alignment.size, current_size: isScaled ? now.size : alignment.size };
  const blank = countBlank(aligned);
  const warnOfTree = (map: ChangeMap, masked: Box[]): void => {
    findings.treeWarnings = treeWarnings([oldView, newView], aligned, map, masked);
    findings.warnings.push(...findings.treeWarnings);
  };
  if (isSameFile) {
    const same = noChanges(alignment.size);
    warnOfTree(same.map, []);
    return { ...findings, measured: measure(same, gridFacts, [], settings, { blank }), diff: await now.png() };
  }

  const oldImage = imageOnGrid(await old.decode(), alignment, 'baseline');
  const newImage = imageOnGrid(await resize(await now.decode(), scaledSize), alignment, 'current');
  try {
    const rim = rimMask([old, now], [oldImage, newImage], alignment, scaledSize);
    findings.masks = locateMasks([...rules.masks, ...rim], before, after, [oldImage, newImage]);
  } catch (error) {
    if (!(error instanceof SeerError)) throw error;
    if (!refusal) return { ...findings, error };
  }
  const masks = maskBoxes(findings.masks).flatMap((box) => intersect(box, boxOf(alignment.size)) ?? []);
  let comparison = comparePixels(oldImage, newImage, masks);
  if (rules.carets && comparison.changed > 0) {
    const { blink, scale } = newView;
    const { known, likely } = findCarets(
      comparison.map,
      { image: oldImage, elements: before.elements ?? [], scale },
      {
        image: newImage,
        elements: after.elements ?? [],
        scale,
        blink: blink && { ...blink, box: boxOnGrid(blink.box, alignment, 'current') },
      },
    );
    findings.carets = rules.carets === 'likely' ? [...known, ...likely] : known;
    findings.mayBeCaret = likely.length > 0;
  }
  warnOfTree(comparison.map, masks);
  if (findings.carets.length > 0) {
    masks.push(...findings.carets);
    comparison = comparePixels(oldImage, newImage, masks);
  }
  const forgiven = await forgive(comparison, oldImage, newImage, settings);
  const measured = measure(comparison, gridFacts, masks, settings, { forgiven, blank });
  // No tolerance or mask excuses a popup or a dialog that came or went, or a new size.
  if (!sameLayers || isNewSize) measured.status = 'fail';
  else if (comparison.changed === 0 && masks.length === 0 && !isScaled)
    return { ...findings, measured, diff: rules.skipDiff ? Buffer.alloc(0) : await now.png() };

  const { encodeDiff } = await import('../image/diff-pictures.ts');
  const explain = async (): Promise<Explained> =>
    (await import('../explain/explain.ts')).explainViews(
      await withPopupTexts(aligned, newImage, rules.read),
      [oldImage, newImage],
      comparison,
      rules,
    );
  // zlib packs the diff on its own thread while this one explains.
  const [diff, explained] = await Promise.all([
    rules.skipDiff || refusal ? Buffer.alloc(0) : encodeDiff(newImage, comparison.map, masks),
    rules.skipExplaining && sameLayers && !isNewSize ? {} : explain(),
  ]);
  return { ...findings, ...explained, ...(refusal ? { error: refusal } : { measured, diff }) };
}

/** A scale is a ratio of whole pixels to points, so it wavers with the window's size. */
function isSameScale(before: View, after: View): boolean {
  return Math.abs(before.scale - after.scale) < SCALE_SLACK;
}

/** `grid` is the size that the picture is compared at, which differs from its own under --resize. */
export function layoutOf(view: View, grid: Size = view.picture.size): Layout {
  const { size } = view.picture;
  const [scaleX, scaleY] = [grid.width / size.width, grid.height / size.height];
  const scale = ({ x, y, width, height }: Box): Box => ({
    x: Math.round(x * scaleX),
    y: Math.round(y * scaleY),
    width: Math.round(width * scaleX),
    height: Math.round(height * scaleY),
  });
  const layers: Layer[] = view.layers ?? [{ kind: 'window', title: '', bounds: boxOf(size) }];
  const elements = pictured(view);
  return {
    size: grid,
    layers: layers.map((layer) => ({ ...layer, bounds: scale(layer.bounds) })),
    elements: elements.length > 1 ? placeElements({ elements, scale: view.scale }, size, grid) : null,
  };
}

/** The size of a picture once its window has the baseline's size. */
function scaleToFit(picture: Size, window: Size, wanted: Size): Size {
  return {
    width: Math.round((picture.width * wanted.width) / window.width),
    height: Math.round((picture.height * wanted.height) / window.height),
  };
}
