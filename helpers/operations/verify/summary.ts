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

/** Why two pictures were not compared, after what else differs. That is often why a window has another size. */
export function summariseRefusal({ changes, causes = [], error }: Decision): string {
  const [first, ...others] = changes.filter(
    ({ follows }, index) => !follows && causes[index]?.cause.type !== 'viewResized',
  );
  const lead = first
    ? `${first.summary}${others.length > 0 ? `, and ${countOf(others.length, 'more change')}` : ''}. `
    : '';
  return `${lead}Not compared: ${error?.message}.`;
}
