import { basename, dirname, resolve } from 'node:path';
import { messageOf } from '../../base/errors.ts';
import { formatSize, sameSize } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { texts } from '../../base/loose.ts';
import { countOf } from '../../base/words.ts';
import { describeAmount } from '../../core/compare/metrics.ts';
import { readBundle } from '../../operations/evidence/bundle-read.ts';
import { imageMatches, isAboutLog, whyNotInBulk } from '../../operations/evidence/objections.ts';
import { readEvidenceBytes } from '../../operations/evidence/saved-result.ts';
import { accountOf } from './account.ts';
import type { ImageStore } from './image-store.ts';
import { excerptOf, type Leftovers } from './leftovers.ts';
import { likenessOf } from './likeness.ts';
import { type PageCheck, type Pictures, STATUS_WORDS, type Status, windowSize } from './model.ts';
import { embedPictures, embedWhole, openDrawable, type Shown } from './pictures.ts';
import { type RunReport, runReportOf } from './run-report.ts';
import { stripOf } from './strip.ts';
import { placeView } from './view.ts';

export interface ReviewEntry extends Leftovers {
  name: string;
  status: Status;
  word?: string;
  notes?: string[];
  showsBaseline?: boolean;
  summary: string;
  /** A run folder on this machine. */
  bundle: string | null;
  /** The check's own result, or its line in a suite's. It knows some things that the run does not. */
  result?: Record<string, unknown>;
}

const LEFT_OUT =
  'The images are left out to keep this page small. For a page with them, run: seer report RUN_FOLDER --html FILE';
const APPROVABLE_ERRORS = ['image_size_mismatch', 'image_scale_mismatch', 'invalid_evidence'];

/** A run that cannot be read keeps its place and its status, and says what is wrong with it. */
export async function describeCheck(
  entry: ReviewEntry,
  store: ImageStore,
  isApproving: boolean = true,
): Promise<PageCheck> {
  const { name, status, summary, bundle, lastFrame, appLog, moments = [], result = {} } = entry;
  const check: PageCheck = {
    name,
    status,
    word: entry.word ?? STATUS_WORDS[status],
    summary,
    ...accountOf(result),
    approvableRun: null,
    isForBulk: false,
    facts: [],
    notes: [...(entry.notes ?? [])],
    showsBaseline: entry.showsBaseline,
    changes: [],
    changesOmitted: 0,
    masks: [],
    pictures: {},
    stretched: false,
  };
  const show = (what: string, path: string, add: () => Promise<void>): Promise<unknown> =>
    add().catch((error) =>
      // A page travels, and this machine's folders mean nothing to its reader.
      check.notes.push(`${what} cannot be shown: ${messageOf(error).replaceAll(`${dirname(resolve(path))}/`, '')}.`),
    );
  if (bundle !== null) await show('The images', bundle, () => addRun(check, bundle, result, store, isApproving));
  else {
    if (lastFrame && store.hasRoomFor(status))
      await show('The image', lastFrame, () => addLastFrame(check, lastFrame, store));
    if (moments[0] && store.hasRoomFor(status))
      await show('The timeline', moments[0], async () => {
        const read = async (number: number): Promise<Buffer | null> =>
          moments[number - 1] ? readEvidenceBytes(moments[number - 1]!, LIMITS.imageFileBytes) : null;
        check.timeline = await stripOf(result.timeline, read, (image) => store.add(image, status));
      });
    if (appLog)
      await show("The app's log", appLog, async () => {
        check.log = excerptOf(await readEvidenceBytes(appLog, LIMITS.imageFileBytes));
      });
  }
  if (!check.pictures.current) for (const mark of [...check.problems, ...check.changes]) mark.boxes = [];
  return check;
}

/** The run is verified first, so the image that the reviewer sees is the one that approving installs. */
async function addRun(
  check: PageCheck,
  folder: string,
  result: object,
  store: ImageStore,
  isApproving: boolean,
): Promise<void> {
  const { status } = check;
  const hasRoom = store.hasRoomFor(status);
  if (!hasRoom) check.notes.push(LEFT_OUT);
  if (!hasRoom && status === 'pass') {
    check.facts = [['Run', basename(folder)]];
    return;
  }
  const bundle = await readBundle(folder);
  const report = runReportOf(bundle);
  const { changes, changesOmitted, masks, resized: stretched } = report;
  Object.assign(check, { changes, changesOmitted, masks, stretched }, accountOf({ ...result, ...bundle.report }));
  if (status === 'error' || check.problems.length > 0) check.log = excerptOf(await bundle.read('app_log'));
  const { compared, ...shown }: Partial<Shown> = hasRoom
    ? await embedPictures(bundle, report, (image) => store.add(image, status))
    : {};
  Object.assign(check, shown);
  if (hasRoom && status !== 'pass')
    check.timeline = await stripOf(
      bundle.report.timeline,
      (number) => bundle.read(`timeline_${number}`),
      (image) => store.add(image, status),
    );
  await placeView(check, bundle, report);
  check.facts = factsOf(report, check.pictures);
  if (!isApproving) return;
  const isFutile = report.status === 'pass' || (check.objections.length > 0 && imageMatches(bundle.report));
  if (status !== 'pass' && !isFutile && isApprovable(report)) check.approvableRun = report.runId;
  // Approving is how a new title, tree or popup is accepted, though none of them fails the check.
  const isOutdated = !report.baselineUpdated && !texts(bundle.report.warnings).every(isAboutLog);
  if (status === 'pass' && isOutdated) check.approvableRun = report.runId;
  // The suite's line may know of a fault or an error that the run does not.
  const isRefused = whyNotInBulk({ ...result, status }) ?? whyNotInBulk(bundle.report);
  check.isForBulk = check.approvableRun !== null && !isRefused;
  if (check.isForBulk && compared) check.sameChange = await likenessOf(check, bundle, compared);
  check.notes.push(
    ...[
      report.profileNote,
      report.baselineUpdated && 'This run has already replaced the baseline.',
      status !== 'pass' && isFutile && 'The image passed, so accepting it would not fix this check.',
    ].filter((note) => typeof note === 'string'),
  );
}

async function addLastFrame(check: PageCheck, path: string, store: ImageStore): Promise<void> {
  const frame = await openDrawable(await readEvidenceBytes(path, LIMITS.imageFileBytes), basename(path));
  check.pictures.current = await embedWhole(frame, (image) => store.add(image, check.status));
  check.notes.push('This is the window as it was when the check stopped. It was not compared.');
}

function isApprovable({ status, errorCode = '', baselineUpdated }: RunReport): boolean {
  return (
    !baselineUpdated && (status === 'fail' || status === 'needs_baseline' || APPROVABLE_ERRORS.includes(errorCode))
  );
}

function factsOf(report: RunReport, pictures: Pictures): PageCheck['facts'] {
  const [baseline, current] = [pictures.baseline, pictures.current].map((picture) => picture && windowSize(picture));
  const { pixelsChanged, pixelsTotal, pixelsForgiven, maxDiffPercent, masks } = report;
  const oldSize = baseline && current && !sameSize(baseline, current) ? `${formatSize(baseline)} → ` : '';
  const facts = {
    Changed:
      pixelsChanged && pixelsTotal && describeAmount({ pixels_changed: pixelsChanged, pixels_total: pixelsTotal }),
    Allowed: maxDiffPercent && `${maxDiffPercent}%`,
    'Within tolerance': pixelsForgiven && countOf(pixelsForgiven, 'pixel'),
    Size: current && `${oldSize}${formatSize(current)}${report.resized ? ', scaled to compare' : ''}`,
    Masked: masks.map((mask) => mask.label).join('; '),
    Asserted: report.assertionsMet.join('; '),
    Audit: report.auditFoundNothing && 'no findings',
    'Not audited': report.rulesNotRun.join('; '),
    Window: report.window,
    Run: report.runId,
  };
  return Object.entries(facts).filter((fact): fact is [string, string] => Boolean(fact[1]));
}
