import { join, relative } from 'node:path';
import type { Manifest, MaskReport, RecordedResult, SinceLast } from '../../base/contracts/verify.ts';
import { jsonText, stageFiles, writeFolderAtomic } from '../../base/files.ts';
import { boxOf, intersect, translate } from '../../base/geometry.ts';
import { randomHex, timeStamp } from '../../base/locations.ts';
import { isInside } from '../../base/paths.ts';
import type { Session } from '../../base/session.ts';
import { withCleanup } from '../../base/session.ts';
import { maskBoxes, masksToStore } from '../../core/compare/masks.ts';
import { type CompareSettings, settingsAsFlags } from '../../core/compare/settings.ts';
import type { BaselineStore } from '../evidence/baselines.ts';
import { BundleWriter } from '../evidence/bundle-write.ts';
import { lastRunPath } from '../evidence/loop.ts';
import { runStem } from '../evidence/names.ts';
import type { Subject } from '../evidence/subject.ts';
import type { Judgement } from './judge.ts';

/** The part of a result that does not depend on where its files go. */
export type Verdict = Omit<RecordedResult, 'run_id' | 'baseline' | 'current' | 'diff_image' | 'artifacts'>;

export interface Run {
  verdict: Verdict;
  operation: Manifest['operation'];
  store: BaselineStore;
  settings: CompareSettings;
  current: Subject;
  /** The baseline, or where it is expected. */
  baseline: Subject | string;
  judgement: Judgement | null;
  appLog?: Buffer;
  sinceLast?: () => Promise<SinceLast | undefined>;
  /** Runs once the evidence is on disk; if it throws, no run is kept. */
  commit?: () => Promise<unknown>;
}

/** Writes the run's bundle, whole or not at all, then the loose copies that Seer 0.9's users read. */
export async function recordRun(session: Session, run: Run): Promise<RecordedResult> {
  const { verdict, store, current, baseline, judgement } = run;
  const stem = runStem(verdict.name);
  const stamped = `${stem}-${timeStamp()}`;
  const runId = `${stamped}-${randomHex(12)}`;
  const bundle = join(store.loop, 'runs', runId);
  const loose = (folder: string, ending: string): string =>
    join(store.loop, folder, `${stamped}-${process.pid}${ending}`);
  const diff = judgement?.measured && judgement.diff;
  const sizeComparison = judgement?.error && judgement.sizeComparison;
  const artifacts: RecordedResult['artifacts'] = {
    bundle,
    baseline: typeof baseline === 'string' ? null : join(bundle, 'baseline.png'),
    current: join(bundle, 'current.png'),
    diff: diff ? join(bundle, 'diff.png') : null,
    size_comparison: sizeComparison && join(bundle, 'size-comparison.png'),
    app_log: run.appLog && join(bundle, 'app.log'),
    bundle_report: join(bundle, 'report.json'),
    manifest: join(bundle, 'manifest.json'),
    report: loose('reports', '.json'),
    latest: diff ? join(store.loop, 'latest', `${stem}.png`) : null,
    history: diff ? loose('history', '.png') : null,
    legacy_diff: diff ? loose('diffs', '.png') : null,
  };
  const crops = new Map(judgement?.changes.flatMap(({ id, picture }) => (picture ? [[id, picture] as const] : [])));
  const { recovery, ...saved } = verdict;
  const report: RecordedResult = {
    ...saved,
    changes: verdict.changes.map((change) => ({
      ...change,
      crop: crops.has(change.id) ? join(bundle, `change-${change.id}.png`) : null,
    })),
    since_last: verdict.status === 'pass' ? undefined : await run.sinceLast?.(),
    run_id: runId,
    baseline: artifacts.baseline ?? (baseline as string),
    current: artifacts.current,
    diff_image: artifacts.diff,
    artifacts,
  };

  const copies = new Map<string, Uint8Array | string>([[artifacts.report, jsonText(report)]]);
  if (diff)
    copies
      .set(artifacts.latest!, current.image.bytes)
      .set(artifacts.history!, current.image.bytes)
      .set(artifacts.legacy_diff!, diff);
  // Staged first, so that a full disk is found before a baseline is replaced or a verdict is kept.
  const staged = stageFiles(copies.set(lastRunPath(store.loop, verdict.name), `${runId}\n`));
  await withCleanup(session, staged.discard, async () => {
    await writeFolderAtomic(session, bundle, async (staging) => {
      const writer = new BundleWriter(staging);
      if (typeof baseline !== 'string') writer.addSubject('baseline', baseline);
      writer.addSubject('current', current);
      if (diff) writer.add('diff', 'diff.png', diff);
      if (sizeComparison) writer.add('size_comparison', 'size-comparison.png', sizeComparison);
      if (run.appLog) writer.add('app_log', 'app.log', run.appLog);
      for (const [id, picture] of crops) writer.add(`change_${id}`, `change-${id}.png`, picture);
      writer.finish(report, {
        operation: run.operation,
        replay: replayOf(run),
        approval: approvalOf(session, verdict.name, verdict.masks, store),
      });
      await run.commit?.();
    });
    staged.publish();
  });
  return { ...report, recovery };
}

function replayOf({ settings, judgement }: Run): Manifest['replay'] {
  if (!judgement)
    return {
      working_directory: '.',
      command: [],
      note: 'This run had no baseline, so there is no comparison to repeat.',
    };
  // A rectangle is measured from the window's corner, and cannot start before it.
  const { x, y } = judgement.corner;
  const rects = [...maskBoxes(judgement.masks), ...judgement.carets].flatMap(
    (box) => intersect(translate(box, -x, -y), boxOf({ width: box.x + box.width, height: box.y + box.height })) ?? [],
  );
  const flags = settingsAsFlags(settings, rects);
  return {
    working_directory: '.',
    command: ['seer', 'compare', 'baseline.png', 'current.png', ...flags],
    note: 'Run it in this folder, with seer on PATH. It repeats the pixel comparison and writes nothing.',
  };
}

function approvalOf(
  { cwd }: Session,
  name: string,
  masks: MaskReport[],
  { directory, platform, nested, apart }: BaselineStore,
): Manifest['approval'] {
  const folder = directory && isInside(cwd, directory) ? relative(cwd, directory) || '.' : directory;
  return {
    name,
    masks: masksToStore(masks),
    baseline_dir: folder,
    platform,
    nested,
    apart: apart?.includes(name) || undefined,
  };
}
