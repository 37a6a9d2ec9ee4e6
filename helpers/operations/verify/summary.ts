import type { Change, Metrics } from '../../base/contracts/comparison.ts';
import type { CompareResult } from '../../base/contracts/verify.ts';
import { countOf } from '../../base/words.ts';
import { describeAmount } from '../../core/compare/metrics.ts';
import type { Decision } from '../../core/view/decide.ts';

export function summarise(metrics: Metrics, changes: Change[], omitted: number, passed: boolean): string {
  const forgiven =
    metrics.pixels_forgiven > 0 ? ` ${countOf(metrics.pixels_forgiven, 'pixel')} fell within the tolerance.` : '';
  if (passed) {
    const within = `${describeAmount(metrics)} changed, within the ${metrics.options.max_diff_percent ? `${metrics.options.max_diff_percent}%` : 'number of pixels'} allowed.`;
    return (metrics.pixels_changed === 0 ? 'Matches the baseline.' : within) + forgiven;
  }
  if (changes.length === 0) return `${describeAmount(metrics)} changed.${forgiven}`;
  const others = changes.length - 1 + omitted;
  const cause = `${changes[0]?.summary}${others > 0 ? `, and ${countOf(others, 'more change')}` : ''}`;
  return `${cause}${metrics.pixels_changed > 0 ? `; ${describeAmount(metrics)} changed` : ''}.${forgiven}`;
}

/** The fields in which every result explains a comparison. */
export function explanationOf({
  changes,
  omitted,
  profiles,
  warnings,
  alignment,
}: Decision): Pick<CompareResult, 'changes' | 'changes_omitted' | 'color_profile_mismatch' | 'warnings' | 'alignment'> {
  return {
    changes: changes.map(({ picture: _, ...change }) => change),
    changes_omitted: omitted,
    color_profile_mismatch: profiles,
    warnings,
    alignment,
  };
}

/** What made a window another size, as a sentence to put before that fact. Its causes are listed before the size. */
export function leadingCause(changes: Change[]): string {
  const causes = changes.slice(
    0,
    Math.max(
      0,
      changes.findIndex(({ kind }) => kind === 'resized'),
    ),
  );
  if (causes.length === 0) return '';
  return `${causes[0]!.summary}${causes.length > 1 ? `, and ${countOf(causes.length - 1, 'more change')}` : ''}. `;
}
