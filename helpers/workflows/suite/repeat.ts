import type { CheckFields } from '../../base/contracts/suite-file.ts';
import type { RecordedResult, UnmetCheck } from '../../base/contracts/verify.ts';
import { worstOf } from '../../base/envelope.ts';
import { listMasks, masksToStore } from '../../core/compare/masks.ts';
import { compareSettings } from '../../core/compare/settings.ts';
import { variationAmong } from '../../core/view/variation.ts';
import type { View } from '../../core/view/view.ts';
import { loadSubject, viewOf } from '../../operations/evidence/subject.ts';
import type { Entry } from './entry.ts';
import { entryOf } from './entry.ts';

const LISTED_CHANGES = 5;

type Outcome = RecordedResult | UnmetCheck;

/** Runs a check several times. The worst run counts, and pictures that differ from each other fail it. */
export async function repeated(times: number, fields: CheckFields, run: () => Promise<Outcome>): Promise<Entry> {
  const results: Outcome[] = [];
  for (let turn = 0; turn < times; turn++) results.push(await run());
  const status = worstOf(results.map((result) => result.status));
  const entry = entryOf(results.findLast((result) => result.status === status)!);
  const [first, ...others] = results.filter((result): result is RecordedResult => 'run_id' in result);
  if (!first) return entry;

  const views: View[] = [];
  for (const { current } of [first, ...others]) views.push(viewOf(await loadSubject(current)));
  const settings = compareSettings(fields);
  const { ignore_elements, ignore_rects, ...found } = await variationAmong(
    views,
    settings,
    listMasks(settings, masksToStore(first.masks)),
  );
  const differing = times - views.length + found.differing;
  if (differing === 0) return entry;

  const unstable = { varies: found.varies.slice(0, LISTED_CHANGES), ignore_elements, ignore_rects };
  const cures = (['ignore_elements', 'ignore_rects'] as const).flatMap((key) =>
    unstable[key].length > 0 ? `"${key}": ${JSON.stringify(unstable[key])}` : [],
  );
  const summary = `Unstable: ${differing} of ${times} runs differ from the first (${unstable.varies[0] ?? entry.summary}).${cures.length > 0 ? ` If that may vary, add ${cures.join(' and ')}.` : ''}`;
  return { ...entry, status: worstOf([status, 'fail']), summary, unstable };
}
