import type { SuiteCheck } from '../../base/contracts/suite.ts';
import type { RecordedResult } from '../../base/contracts/verify.ts';
import type { Session } from '../../base/session.ts';
import { listMasks } from '../../core/compare/masks.ts';
import { loadBaseline } from '../../operations/evidence/baselines.ts';
import { forgetLastRun } from '../../operations/evidence/loop.ts';
import { loadSubject } from '../../operations/evidence/subject.ts';
import { judge } from '../../operations/verify/judge.ts';
import { lineReader } from '../../operations/verify/line-reader.ts';
import { summarise } from '../../operations/verify/summary.ts';
import type { VerifyOptions } from '../../operations/verify/verdict.ts';
import { verifySubject } from '../../operations/verify/verdict.ts';
import { type Entry, entryOf, runIsolated, storedMasks } from './entry.ts';

export interface ImageOptions extends Omit<VerifyOptions, 'mode'> {
  keepPassed: boolean;
}

export interface NamedImage {
  name: string;
  path: string;
}

/** Work that threads share. Each takes the next image by raising `next`, so none waits to be handed one. */
export interface ImageQueue {
  images: NamedImage[];
  options: ImageOptions;
  next: Int32Array;
  /** For the sessions of other threads. */
  cwd: string;
}

export async function drainQueue(
  session: Session,
  queue: ImageQueue,
  report: (check: SuiteCheck) => void,
): Promise<void> {
  for (;;) {
    const image = queue.images[Atomics.add(queue.next, 0, 1)];
    if (!image || session.signal.aborted) return;
    report(await runIsolated(image.name, () => checkImage(session, image, queue.options)));
  }
}

async function checkImage(session: Session, { name, path }: NamedImage, options: ImageOptions): Promise<Entry> {
  const { store, settings } = options;
  forgetLastRun(store.loop, name);
  const current = await loadSubject(path);
  const baseline = await loadBaseline(store, name, current);
  const masks = listMasks(settings, options.useStoredMasks ? baseline?.masks : undefined);
  const read = options.ocr ? lineReader(session, true) : undefined;
  const judgement = baseline ? await judge(baseline, current, { settings, masks, read }) : undefined;
  const { status, metrics } = judgement?.measured ?? {};
  // A run holds several copies of its image, which adds up to gigabytes that show nothing.
  const isSame = metrics?.pixels_changed === 0 && metrics.pixels_forgiven === 0;
  if (status === 'pass' && isSame && judgement?.warnings.length === 0 && !options.keepPassed)
    return {
      status,
      summary: summarise(metrics, [], 0, true),
      run_id: null,
      pixels_changed: 0,
      stored_masks: storedMasks(masks),
    };
  const request = { ...options, name, current, baseline, judgement, keepFirstRun: true };
  return entryOf(
    (await verifySubject(session, { ...request, mode: 'compare', operation: 'verify' })) as RecordedResult,
  );
}
