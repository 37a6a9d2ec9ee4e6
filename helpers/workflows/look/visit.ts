import type { LookResult } from '../../base/contracts/look.ts';
import type { LookRequest } from '../../base/contracts/requests.ts';
import { errorEnvelope } from '../../base/envelope.ts';
import { hasCode, type SeerError } from '../../base/errors.ts';
import { refuseTogether } from '../../base/fields.ts';
import { writeAtomic } from '../../base/files.ts';
import { formatSize } from '../../base/geometry.ts';
import { outputPath, pathIn, runStamp } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { quoted } from '../../base/words.ts';
import { isMisplaced } from '../../core/compare/misplaced.ts';
import type { Entry } from '../../core/elements/outline.ts';
import { outlineEntries, outlineLine } from '../../core/elements/outline.ts';
import type { Picture } from '../../core/image/picture.ts';
import { pictured, placedIn } from '../../core/view/view.ts';
import { namedTarget } from '../../desktop/common/target.ts';
import { markInUse } from '../../desktop/processes/in-use.ts';
import { backendOf } from '../../desktop/registry.ts';
import type { AppSession, LiveView } from '../../operations/observe/watched.ts';
import { Refs } from '../../operations/steps/refs.ts';
import type { Progress } from '../../operations/steps/steps.ts';
import type { Recorder } from '../../operations/timeline/recorder.ts';
import { withRecorder } from '../../operations/timeline/recorder.ts';
import { ARRIVAL_SECONDS, travelTo, withWatched } from '../check/arrive.ts';
import { validateFields } from '../check/request.ts';

/** A step in an app that is already running has no start to wait for. */
export const STEP_TIMEOUT_SECONDS = 5;

/** Finds or starts the app and runs any steps, then hands it to the work while it is still there. */
export function visit<T>(
  session: Session,
  request: LookRequest,
  work: (session: AppSession, progress: Progress, refs?: Refs, recorder?: Recorder) => Promise<T>,
  { isFilmed = false } = {},
): Promise<T> {
  refuseTogether(request, 'command', 'app', 'window_id');
  if (request.command === undefined) namedTarget(request);
  validateFields(request);
  const givesFocus = request.clean === true && !backendOf(session).launchesInactive;
  const arrive = async (there: AppSession, recorder?: Recorder): Promise<T> => {
    const { launched } = there.watched;
    let refs: Refs | undefined;
    const progress = await travelTo(there, request, async () => {
      refs = await refsOf(there);
      return {
        refs,
        recorder,
        startsInFront: !launched,
        timeoutSeconds: request.timeout ?? (launched ? ARRIVAL_SECONDS : STEP_TIMEOUT_SECONDS),
      };
    });
    if (hasCode(progress.failure, 'app_exited')) throw progress.failure;
    if (progress.failure) there.watched.isChosen = true;
    return work(there, progress, refs, recorder);
  };
  return withWatched(session, request, { givesFocus }, (there) =>
    isFilmed ? withRecorder(there, (recorder) => arrive(there, recorder)) : arrive(there),
  );
}

export function refsOf(session: AppSession): Promise<Refs> {
  const { window, launched } = session.watched;
  const refs = new Refs(session, window!, Boolean(launched));
  // Were they pruned, the numbers that a caller holds would be given to other elements.
  if (!launched && window!.pid) markInUse(refs.path, window!.pid);
  return refs.load();
}

export function entriesOf(view: LiveView): Entry[] {
  return outlineEntries(pictured(view), view.layers);
}

export function hasMisplacedBoxes(view: LiveView): boolean {
  const placed = { ...view, elements: placedIn(view) };
  return view.layers.some((_, layer) => isMisplaced(view.picture.image, placed, layer));
}

/** The entries under a heading for each window. With `entries` cut down, a window that has none of them is left out. */
export function outlineOf(refs: Refs, view: LiveView, entries: Entry[], isWhole: boolean): string {
  const lines = view.layers.flatMap(({ kind, title }, index) => {
    const window = view.windows[index]!;
    const own = entries
      .filter(({ element }) => (element.layer ?? 0) === index)
      .map((entry) => outlineLine(entry, refs.numberOf(entry)));
    const heading = [
      window.kind === 'tooltip' ? 'tooltip' : kind,
      title && quoted(title),
      formatSize(window.bounds),
      window.modal && 'modal',
    ]
      .filter(Boolean)
      .join(' ');
    return isWhole || own.length > 0 ? [heading, ...own] : [];
  });
  refs.save();
  return lines.join('\n');
}

export async function savePicture(session: Session, out: string | undefined, picture: Picture): Promise<string> {
  const bytes = await picture.png();
  session.onPicture?.({ bytes, decode: async () => picture.image });
  return savePng(session, bytes, out);
}

export function savePng(session: Session, png: Buffer, out?: string): string {
  const path = out === undefined ? outputPath(session, 'look', `look-${runStamp()}.png`) : pathIn(session, out);
  writeAtomic(path, png);
  return path;
}

type Ending = Pick<
  LookResult,
  'schema_version' | 'status' | 'summary' | 'steps' | 'failed_step' | 'error' | 'recovery'
>;

/** `crash` is how the app ended after the last step. */
export function endingOf({ done, failure: stop }: Progress, summary: string, crash?: SeerError): Ending {
  const failure = stop ?? crash;
  const base = { schema_version: 1 as const, steps: done };
  if (failure === undefined) return { ...base, status: 'pass', summary };
  const stopped = { ...base, failed_step: stop === undefined ? undefined : done.length + 1 };
  if (typeof failure === 'string') return { ...stopped, status: 'fail', summary: failure };
  const { error, recovery } = errorEnvelope(null, failure);
  return { ...stopped, status: 'error', summary: error.message, error, recovery };
}
