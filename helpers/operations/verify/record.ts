import { join, relative } from 'node:path';
import type { Manifest, MaskReport, RecordedResult } from '../../base/contracts/verify.ts';
import { jsonText, stageFiles, writeFolderAtomic } from '../../base/files.ts';
import { boxOf, intersect, sameSize, translate } from '../../base/geometry.ts';
import { randomHex, timeStamp } from '../../base/locations.ts';
import { isInside } from '../../base/paths.ts';
import type { Session } from '../../base/session.ts';
import { withCleanup } from '../../base/session.ts';
import { locateMasks, maskBoxes, masksToStore } from '../../core/compare/masks.ts';
import { settingsAsFlags } from '../../core/compare/settings.ts';
import { layoutOf } from '../../core/view/decide.ts';
import { type BaselineStore, baselinePath, NO_MASKS } from '../evidence/baselines.ts';
import { BundleWriter } from '../evidence/bundle-write.ts';
import { lastRunPath } from '../evidence/loop.ts';
import { runStem } from '../evidence/names.ts';
import { viewOf } from '../evidence/subject.ts';
import type { Drawn } from '../evidence/timing.ts';
import { timingOf } from '../evidence/timing.ts';
import type { Judged, Verdict, Verification } from './verdict.ts';
import { failedOnWarnings } from './warnings.ts';

/** What a check keeps beside its pictures. */
interface Extras {
  appLog?: Buffer;
  timeline?: Drawn;
}

/** Writes the run's bundle, whole or not at all, then the loose copies that Seer 0.9's users read. It installs a baseline that was asked for. */
export async function record(
  session: Session,
  judged: Judged,
  { appLog, timeline }: Extras = {},
): Promise<RecordedResult> {
  const { request, decision } = judged;
  const { store, current, mode } = request;
  const path = baselinePath(store, request.name);
  const baseline = (mode === 'create' ? current : request.baseline) ?? path;
  const installs = mode !== 'compare' && decision !== null && !decision.error;
  const verdict = concluded(judged, installs, path);
  const stem = runStem(verdict.name);
  const stamped = `${stem}-${timeStamp()}`;
  const runId = `${stamped}-${randomHex(12)}`;
  const bundle = join(store.loop, 'runs', runId);
  const loose = (folder: string, ending: string): string =>
    join(store.loop, folder, `${stamped}-${process.pid}${ending}`);
  const diff = decision?.measured && decision.diff;
  const sizeComparison = decision?.sizeComparison;
  const artifacts: RecordedResult['artifacts'] = {
    bundle,
    baseline: typeof baseline === 'string' ? null : join(bundle, 'baseline.png'),
    current: join(bundle, 'current.png'),
    diff: diff ? join(bundle, 'diff.png') : null,
    size_comparison: sizeComparison && join(bundle, 'size-comparison.png'),
    app_log: appLog && join(bundle, 'app.log'),
    bundle_report: join(bundle, 'report.json'),
    manifest: join(bundle, 'manifest.json'),
    report: loose('reports', '.json'),
    latest: diff ? join(store.loop, 'latest', `${stem}.png`) : null,
    history: diff ? loose('history', '.png') : null,
    legacy_diff: diff ? loose('diffs', '.png') : null,
  };
  const crops = new Map(decision?.changes.flatMap(({ id, picture }) => (picture ? [[id, picture] as const] : [])));
  const { recovery, ...saved } = verdict;
  const report: RecordedResult = {
    ...saved,
    changes: verdict.changes.map((change) => ({
      ...change,
      crop: crops.has(change.id) ? join(bundle, `change-${change.id}.png`) : null,
    })),
    ...(timeline && timingOf(timeline, (_, number) => join(bundle, `timeline-${number}.png`))),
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
      if (appLog) writer.add('app_log', 'app.log', appLog);
      for (const [id, picture] of crops) writer.add(`change_${id}`, `change-${id}.png`, picture);
      for (const [index, { png }] of timeline?.entries.entries() ?? [])
        writer.add(`timeline_${index + 1}`, `timeline-${index + 1}.png`, png);
      writer.finish(report, {
        operation: mode === 'create' ? 'baseline_create' : request.operation,
        replay: replayOf(judged),
        approval: approvalOf(session, verdict.name, verdict.masks, store),
      });
      // If this throws, no run is kept.
      if (installs) await install(request);
    });
    staged.publish();
  });
  session.onPicture?.(current.image);
  return { ...report, recovery };
}

function concluded({ verdict, request, decision }: Judged, installs: boolean, path: string): Verdict {
  // These masks would be approved with the image, so they must work on it.
  if (!decision) return { ...verdict, masks: locateMasks(verdict.masks, null, layoutOf(viewOf(request.current))) };
  if (!installs) return request.failOnWarning ? failedOnWarnings(verdict) : verdict;
  return request.mode === 'update'
    ? { ...verdict, baseline_updated: true }
    : { ...verdict, operation: 'baseline_create', baseline_created: path, summary: 'Saved as the baseline.' };
}

async function install({ store, name, current, baseline: old, useStoredMasks, mode }: Verification): Promise<unknown> {
  const { installBaseline } = await import('../evidence/baseline-install.ts');
  // An update keeps the approved masks, which mean nothing at another size.
  const keepsMasks = useStoredMasks && old && old.masks !== NO_MASKS && sameSize(old.image.size, current.image.size);
  return installBaseline(store, name, {
    png: current.image.bytes,
    sidecar: current.capture.sidecar,
    elements: current.elements,
    masks: keepsMasks ? old.masks : null,
    onlyFirst: mode === 'create',
  });
}

function replayOf({ request: { settings }, decision }: Judged): Manifest['replay'] {
  if (!decision)
    return {
      working_directory: '.',
      command: [],
      note: 'This run had no baseline, so there is no comparison to repeat.',
    };
  // A rectangle is measured from the window's corner, and cannot start before it.
  const { x, y } = decision.corner;
  const rects = [...maskBoxes(decision.masks), ...decision.carets].flatMap(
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
