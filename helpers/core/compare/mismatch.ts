import type { Mismatch, ProfileMismatch } from '../../base/contracts/comparison.ts';
import { SeerError } from '../../base/errors.ts';
import { formatSize, type Size, sameSize } from '../../base/geometry.ts';
import type { ColourProfile } from '../image/colour-profile.ts';
import type { Dpi } from '../image/image.ts';

const DPI_TOLERANCE = { absolute: 0.1, relative: 0.001 } as const;

interface Described {
  size: Size;
  dpi: Dpi | null;
}

export function sizeFacts(baseline: Described, current: Described): Mismatch {
  const comparable = baseline.dpi !== null && current.dpi !== null;
  return {
    baseline_size: baseline.size,
    current_size: current.size,
    baseline_dpi: baseline.dpi,
    current_dpi: current.dpi,
    scale_evidence: {
      coordinate_grid: 'baseline',
      size_match: sameSize(baseline.size, current.size),
      png_dpi_comparable: comparable,
      dpi_mismatch:
        comparable && !(isClose(baseline.dpi!.x, current.dpi!.x) && isClose(baseline.dpi!.y, current.dpi!.y)),
    },
  };
}

/** Whether the files say that the scale differs, or one picture is just the size that the other would have at another. */
export function looksRescaled({ baseline_size: old, current_size: now, scale_evidence }: Mismatch): boolean {
  const factor = now.width / old.width;
  return scale_evidence.dpi_mismatch || ([2, 3, 1 / 2, 1 / 3].includes(factor) && now.height / old.height === factor);
}

/** Why two images cannot be compared pixel for pixel, or null if they can. */
export function mismatchError(facts: Mismatch, isOtherScale: boolean): SeerError | null {
  const { size_match: sizeMatch, dpi_mismatch: dpiMismatch } = facts.scale_evidence;
  if (sizeMatch && !dpiMismatch) return null;
  const side = (size: Size, dpi: Dpi | null): string =>
    formatSize(size) + (dpiMismatch ? ` at ${formatDpi(dpi!)} DPI` : '');
  const both = `the baseline is ${side(facts.baseline_size, facts.baseline_dpi)}, the current image is ${side(facts.current_size, facts.current_dpi)}`;
  if (sizeMatch) return new SeerError('image_scale_mismatch', `the scale differs: ${both}`);
  const message = `${describeSizeChange(facts.baseline_size, facts.current_size)}: ${both}`;
  if (!isOtherScale) return new SeerError('image_size_mismatch', message);
  return new SeerError('image_size_mismatch', `${message}, so the scale ${dpiMismatch ? '' : 'probably '}differs`, {
    nextAction: "Capture on a display with the baseline's scale, or pass --resize to compare anyway.",
  });
}

export function describeSizeChange(before: Size, after: Size): string {
  const changes = (['width', 'height'] as const).flatMap((dimension) => {
    const delta = after[dimension] - before[dimension];
    return delta === 0 ? [] : `the ${dimension} ${delta > 0 ? 'grew' : 'shrank'} by ${Math.abs(delta)} px`;
  });
  return changes.join(' and ');
}

export function profileMismatch(baseline: ColourProfile | null, current: ColourProfile | null): ProfileMismatch {
  // Viewers take an untagged image to be sRGB.
  if ((baseline?.key ?? 'sRGB') === (current?.key ?? 'sRGB')) return null;
  const name = (profile: ColourProfile | null): string => (profile ? `"${profile.name}"` : 'untagged');
  return {
    baseline: baseline?.name ?? null,
    current: current?.name ?? null,
    message:
      `The colour profiles differ: the baseline is ${name(baseline)}, the current image is ${name(current)}. ` +
      'Seer compares stored values, so capture both on displays with the same profile.',
  };
}

function isClose(a: number, b: number): boolean {
  return Math.abs(a - b) <= Math.max(DPI_TOLERANCE.absolute, DPI_TOLERANCE.relative * Math.max(a, b));
}

function formatDpi({ x, y }: Dpi): string {
  return [...new Set([x, y].map((value) => +value.toFixed(1)))].join('x');
}
