import type { SuiteCheck } from '../../base/contracts/suite.ts';
import type { Session } from '../../base/session.ts';
import { loadBaseline } from '../../operations/evidence/baselines.ts';
import { forgetLastRun } from '../../operations/evidence/loop.ts';
import { loadSubject } from '../../operations/evidence/subject.ts';
import { record } from '../../operations/verify/record.ts';
import type { VerifyOptions } from '../../operations/verify/verdict.ts';
import { judge } from '../../operations/verify/verdict.ts';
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
  forgetLastRun(options.store.loop, name);
  const current = await loadSubject(path);
  const baseline = await loadBaseline(options.store, name, current);
  const judged = await judge(session, { ...options, name, current, baseline, mode: 'compare', operation: 'verify' });
  const { status, summary, pixels_changed, pixels_forgiven, warnings, masks } = judged.verdict;
  // A run holds several copies of its image, which adds up to gigabytes that show nothing.
  if (status === 'pass' && pixels_changed === 0 && pixels_forgiven === 0 && !warnings?.length && !options.keepPassed)
    return { status, summary, run_id: null, pixels_changed, stored_masks: storedMasks(masks) };
  return entryOf(await record(session, judged));
}
