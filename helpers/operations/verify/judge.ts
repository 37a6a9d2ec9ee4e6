import type { Mismatch, ProfileMismatch } from '../../base/contracts/comparison.ts';
import type { Layer } from '../../base/contracts/element.ts';
import type { Alignment, MaskReport } from '../../base/contracts/verify.ts';
import { SeerError } from '../../base/errors.ts';
import type { Box, Point, Size } from '../../base/geometry.ts';
import { boxOf, sameSize, sizeOf } from '../../base/geometry.ts';
import { findCarets } from '../../core/compare/caret.ts';
import { selectBoxes } from '../../core/compare/element-masks.ts';
import { locateMasks, maskBoxes } from '../../core/compare/masks.ts';
import type { Measured } from '../../core/compare/metrics.ts';
import { measure } from '../../core/compare/metrics.ts';
import { mismatchError, profileMismatch, sizeFacts } from '../../core/compare/mismatch.ts';
import type { CompareSettings } from '../../core/compare/settings.ts';
import type { View } from '../../core/compare/views.ts';
import { alignViews, countBlank, framed, frameOf, hasSameLayers, reframe } from '../../core/compare/views.ts';
import { placeElements } from '../../core/elements/placed.ts';
import type { Explained } from '../../core/explain/explain.ts';
import type { LineReader } from '../../core/explain/readings.ts';
import type { ChangeMap } from '../../core/image/compare.ts';
import { comparePixels, noChanges } from '../../core/image/compare.ts';
import { resize } from '../../core/image/resize.ts';
import { forgive } from '../../core/image/tolerance.ts';
import type { Subject } from '../evidence/subject.ts';
import { asBaselineHasIt } from '../evidence/subject.ts';
import { rimMask } from './rim-mask.ts';
import { subjectWarnings, treeWarnings } from './warnings.ts';

export interface JudgeOptions {
  settings: CompareSettings;
  masks: MaskReport[];
  ignoreCaret?: boolean;
  skipExplaining?: boolean;
  /** For a caller that wants only the changes. The diff is then empty. */
  skipDiff?: boolean;
  /** Reads changed text that no element tells of. */
  read?: LineReader;
}

interface Findings extends Explained {
  facts: Mismatch;
  profiles: ProfileMismatch;
  masks: MaskReport[];
  carets: Box[];
  warnings: string[];
  /** Of the window, on the grid of the changes and masks. */
  corner: Point;
  alignment?: Alignment;
}

export type Judgement =
  | (Findings & { measured: Measured; diff: Buffer; error?: undefined })
  | (Findings & { error: SeerError; sizeComparison?: Buffer; measured?: undefined });

/** Compares two images and explains the difference. It writes nothing. An unreadable image throws. */
export async function judge(baseline: Subject, current: Subject, options: JudgeOptions): Promise<Judgement> {
  const unturned = await asBaselineHasIt(baseline, current);
  if (unturned) {
    const judgement = await judge(baseline, unturned, options);
    return {
      ...judgement,
      warnings: [
        ...judgement.warnings,
        "The baseline was stored without the JPEG's orientation tag, so the tag was ignored. Approve this run to store it upright.",
      ],
    };
  }
  const { settings } = options;
  // An image that says nothing of its layers is held against the whole of the baseline.
  const [oldView, newView] = [viewOf(baseline, current.elements?.layers !== undefined), viewOf(current)];
  const [oldWindow, newWindow] = [oldView, newView].map(({ layers }) => layers[0]!.bounds) as [Box, Box];
  const facts = sizeFacts(
    { ...baseline.image, size: sizeOf(oldWindow) },
    { ...current.image, size: sizeOf(newWindow) },
  );
  const profiles = profileMismatch(baseline.image.profile, current.image.profile);
  const findings: Findings = {
    facts,
    profiles,
    masks: options.masks,
    carets: [],
    changes: [],
    omitted: 0,
    warnings: subjectWarnings(baseline, current),
    corner: oldWindow,
  };
  const sameLayers = hasSameLayers(oldView.layers, newView.layers);
  const skipsDecoding = baseline.sha256 === current.sha256 && options.masks.length === 0 && sameLayers;
  await (skipsDecoding ? current.image.check() : Promise.all([baseline.image.decode(), current.image.decode()]));
  const mismatch = settings.resize ? null : mismatchError(facts);
  if (mismatch)
    return {
      ...findings,
      error: mismatch,
      ...(await showMismatch([baseline, current], [oldView, newView], options, mismatch)),
    };

  const isScaled = !facts.scale_evidence.size_match;
  const scaledSize = isScaled ? scaleToFit(newView.size, newWindow, oldWindow) : newView.size;
  const views = alignViews(oldView, isScaled ? viewOf(current, true, scaledSize) : newView);
  const { before, after, alignment } = views;
  findings.corner = before.layers[0]!.bounds;
  if (!sameSize(alignment.size, oldView.size) || !sameSize(alignment.size, scaledSize)) findings.alignment = alignment;
  const gridFacts = { ...facts, baseline_size: alignment.size, current_size: isScaled ? newView.size : alignment.size };
  const blank = countBlank(views);
  const warnOfTree = (map: ChangeMap, masks: Box[]): number =>
    findings.warnings.push(...treeWarnings([baseline, current], views, map, masks));
  if (skipsDecoding) {
    const same = noChanges(alignment.size);
    warnOfTree(same.map, []);
    return { ...findings, measured: measure(same, gridFacts, [], settings, { blank }), diff: current.image.bytes };
  }

  const oldImage = framed(await baseline.image.decode(), frameOf(alignment, 'baseline'));
  const newImage = framed(await resize(await current.image.decode(), scaledSize), frameOf(alignment, 'current'));
  try {
    const rim = rimMask([baseline, current], [oldImage, newImage], alignment, scaledSize);
    findings.masks = locateMasks([...options.masks, ...rim], before, after, [oldImage, newImage]);
  } catch (error) {
    if (!(error instanceof SeerError)) throw error;
    return { ...findings, error };
  }
  const masks = maskBoxes(findings.masks);
  let comparison = comparePixels(oldImage, newImage, masks);
  if (options.ignoreCaret && comparison.changed > 0)
    findings.carets = findCarets(
      comparison.map,
      { image: oldImage, elements: before.elements ?? [] },
      { image: newImage, elements: after.elements ?? [] },
    );
  warnOfTree(comparison.map, masks);
  if (findings.carets.length > 0) {
    masks.push(...findings.carets);
    comparison = comparePixels(oldImage, newImage, masks);
  }
  const forgiven = await forgive(comparison, oldImage, newImage, settings);
  const measured = measure(comparison, gridFacts, masks, settings, { forgiven, blank });
  // No tolerance or mask excuses a popup or a dialog that came or went.
  if (!sameLayers) measured.status = 'fail';
  else if (comparison.changed === 0 && masks.length === 0 && !isScaled)
    return { ...findings, measured, diff: current.image.bytes };

  const { encodeDiff } = await import('../../core/image/diff-pictures.ts');
  // zlib packs the diff on its own thread while this one explains.
  const [diff, explained] = await Promise.all([
    options.skipDiff ? Buffer.alloc(0) : encodeDiff(newImage, comparison.map, masks),
    options.skipExplaining && sameLayers
      ? {}
      : import('../../core/explain/explain.ts').then(({ explainViews }) =>
          explainViews(views, [oldImage, newImage], comparison, options.read),
        ),
  ]);
  return { ...findings, ...explained, measured, diff };
}

/** `grid` is the size that the image is compared at, which differs from its own under --resize. */
export function viewOf(
  { elements, image }: Pick<Subject, 'elements' | 'image'>,
  withLayers: boolean = true,
  grid: Size = image.size,
): View {
  const [scaleX, scaleY] = [grid.width / image.size.width, grid.height / image.size.height];
  const scale = ({ x, y, width, height }: Box): Box => ({
    x: Math.round(x * scaleX),
    y: Math.round(y * scaleY),
    width: Math.round(width * scaleX),
    height: Math.round(height * scaleY),
  });
  const layers: Layer[] = (withLayers && elements?.layers) || [
    { kind: 'window', title: '', bounds: boxOf(image.size) },
  ];
  return {
    size: grid,
    layers: layers.map((layer) => ({ ...layer, bounds: scale(layer.bounds) })),
    elements: elements && elements.elements.length > 1 ? placeElements(elements, image.size, grid) : null,
  };
}

/** The size of a picture once its window has the baseline's size. */
function scaleToFit(picture: Size, window: Size, wanted: Size): Size {
  return {
    width: Math.round((picture.width * wanted.width) / window.width),
    height: Math.round((picture.height * wanted.height) / window.height),
  };
}

async function showMismatch(
  subjects: [Subject, Subject],
  views: [View, View],
  { masks, read }: JudgeOptions,
  error: SeerError,
): Promise<Partial<Explained> & { sizeComparison?: Buffer }> {
  if (error.code !== 'image_size_mismatch') return {};
  const { explainResize } = await import('../../core/explain/resized-window.ts');
  const windowOf = async (index: 0 | 1): Promise<Parameters<typeof explainResize>[0]> => {
    const { bounds } = views[index].layers[0]!;
    const elements = reframe(views[index], bounds).elements ?? [];
    return {
      image: framed(await subjects[index].image.decode(), bounds),
      elements: elements.filter(({ layer }) => !layer),
    };
  };
  const [before, after] = [await windowOf(0), await windowOf(1)];
  const boxes = masks.flatMap((mask) =>
    mask.kind === 'rect' ? mask.bounds : selectBoxes(mask.value, [...before.elements, ...after.elements]),
  );
  return explainResize(before, after, boxes, read);
}
