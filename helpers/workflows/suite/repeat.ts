import type { Change } from '../../base/contracts/comparison.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import type { RecordedResult, UnmetCheck } from '../../base/contracts/verify.ts';
import { worstOf } from '../../base/envelope.ts';
import { area, boxToArray, containsBox, translate } from '../../base/geometry.ts';
import { listMasks, masksToStore } from '../../core/compare/masks.ts';
import { compareSettings } from '../../core/compare/settings.ts';
import { suggestSelector } from '../../core/compare/suggest-mask.ts';
import type { Placed } from '../../core/elements/placed.ts';
import { changeOf } from '../../core/explain/sentences.ts';
import { decide, layoutOf } from '../../core/view/decide.ts';
import { joinNear } from '../../core/view/motion.ts';
import { loadSubject, viewOf } from '../../operations/evidence/subject.ts';
import type { Entry } from './entry.ts';
import { entryOf } from './entry.ts';

type Outcome = RecordedResult | UnmetCheck;

/** Runs a check several times. The worst run counts, and pictures that differ from each other fail it. */
export async function repeated(times: number, fields: CheckFields, run: () => Promise<Outcome>): Promise<Entry> {
  const results: Outcome[] = [];
  for (let turn = 0; turn < times; turn++) results.push(await run());
  const status = worstOf(results.map((result) => result.status));
  const entry = entryOf(results.findLast((result) => result.status === status)!);
  const [first, ...others] = results.filter((result): result is RecordedResult => 'run_id' in result);
  if (!first) return entry;

  const reference = viewOf(await loadSubject(first.current));
  const settings = compareSettings(fields);
  const masks = listMasks(settings, masksToStore(first.masks));
  const [changes, trees]: [Change[], Placed[][]] = [[], [layoutOf(reference).elements ?? []]];
  let differing = times - 1 - others.length;
  for (const other of others) {
    const subject = viewOf(await loadSubject(other.current));
    const decision = await decide(reference, subject, { settings, masks, carets: 'likely', skipDiff: true });
    trees.push(layoutOf(subject).elements ?? []);
    if (decision.measured?.status === 'pass') continue;
    differing++;
    changes.push(...(decision.causes ?? []).map((found, index) => changeOf(found, index, 'event')));
  }
  if (differing === 0) return entry;

  const { bounds: window } = layoutOf(reference).layers[0]!;
  const places = joinNear(changes.map(({ bounds }) => bounds)).filter(
    (box) => area(box) <= area(window) / 4 && containsBox(window, box),
  );
  const selectors = places.map((box) => suggestSelector(box, trees, window));
  const unstable = {
    varies: [...new Set(changes.map(({ summary }) => summary))].slice(0, 5),
    ignore_elements: [...new Set(selectors.filter((selector) => selector !== undefined))],
    ignore_rects: places
      .filter((_, index) => !selectors[index])
      .map((box) => boxToArray(translate(box, -window.x, -window.y)).join(',')),
  };
  const cures = (['ignore_elements', 'ignore_rects'] as const).flatMap((key) =>
    unstable[key].length > 0 ? `"${key}": ${JSON.stringify(unstable[key])}` : [],
  );
  const summary = `Unstable: ${differing} of ${times} runs differ from the first (${unstable.varies[0] ?? entry.summary}).${cures.length > 0 ? ` If that may vary, add ${cures.join(' and ')}.` : ''}`;
  return { ...entry, status: worstOf([status, 'fail']), summary, unstable };
}
