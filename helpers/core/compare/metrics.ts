import type { ComparisonResult, Metrics, Mismatch } from '../../base/contracts/comparison.ts';
import { envelope } from '../../base/envelope.ts';
import { usageError } from '../../base/errors.ts';
import { area, type Box, boxOf, boxToArray, containsBox, formatSize, type Size, sizeOf } from '../../base/geometry.ts';
import { countOf } from '../../base/words.ts';
import { type Comparison, countMasked } from '../image/compare.ts';
import type { CompareSettings } from './settings.ts';

export interface Measured {
  status: 'pass' | 'fail';
  metrics: Metrics;
}

export function checkMasks(masks: readonly Box[], size: Size): void {
  const outside = masks.find((mask) => !containsBox(boxOf(size), mask));
  if (outside)
    throw usageError(`the mask ${boxToArray(outside).join(',')} does not fit in the ${formatSize(size)} image`);
  if (countMasked(masks, size) === area(size))
    throw usageError('the masks cover the whole image, which leaves nothing to compare');
}

export function measure(
  comparison: Comparison,
  facts: Mismatch,
  masks: readonly Box[],
  settings: Pick<CompareSettings, 'maxDiffPercent' | 'maxDiffPixels' | 'resize'>,
  { forgiven = 0, blank = 0 }: { forgiven?: number; blank?: number } = {},
): Measured {
  const size = sizeOf(comparison.map);
  const excluded = Math.min(countMasked(masks, size) + blank, area(size) - 1);
  const compared = area(size) - excluded;
  const percent = (100 * comparison.changed) / compared;
  const { size_match: sizeMatch, dpi_mismatch: dpiMismatch } = facts.scale_evidence;
  const metrics: Metrics = {
    pixels_image_total: area(size),
    pixels_excluded: excluded,
    pixels_total: compared,
    pixels_changed: comparison.changed,
    pixels_forgiven: forgiven,
    percent_changed: +percent.toFixed(3),
    avg_diff_percent: +((100 * comparison.magnitudeSum) / (255 * compared)).toFixed(3),
    size,
    ...facts,
    scale_evidence: {
      ...facts.scale_evidence,
      resize_requested: settings.resize,
      normalization_applied: settings.resize && (!sizeMatch || dpiMismatch),
    },
    resized: settings.resize && !sizeMatch,
    options: {
      resize: settings.resize,
      ignore_rects: masks.map(boxToArray),
      max_diff_percent: settings.maxDiffPercent,
    },
  };
  // With both limits, both must hold. A share of 0 is the default, and gives way to a number of pixels.
  const { maxDiffPercent, maxDiffPixels } = settings;
  const isWithin =
    maxDiffPixels === undefined
      ? percent <= maxDiffPercent
      : comparison.changed <= maxDiffPixels && percent <= (maxDiffPercent || 100);
  return { status: isWithin ? 'pass' : 'fail', metrics };
}

export function comparisonResult({ status, metrics }: Measured, diffImage: string | null): ComparisonResult {
  const thresholds = { max_diff_percent: metrics.options.max_diff_percent };
  return { ...envelope('verify', status), ...metrics, thresholds, diff_image: diffImage };
}

/** "1 pixel (less than 0.001%)": a real change never reads as 0%. */
export function describeAmount({
  pixels_changed: changed,
  pixels_total: total,
}: Pick<Metrics, 'pixels_changed' | 'pixels_total'>): string {
  const percent = (100 * changed) / total;
  const share = changed > 0 && percent < 0.001 ? 'less than 0.001' : String(+percent.toFixed(3));
  return `${countOf(changed, 'pixel')} (${share}%)`;
}
