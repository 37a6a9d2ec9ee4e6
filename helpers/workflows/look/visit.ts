import type { LookResult } from '../../base/contracts/look.ts';
import type { ActRequest } from '../../base/contracts/requests.ts';
import type { Step } from '../../base/contracts/steps.ts';
import { errorEnvelope } from '../../base/envelope.ts';
import { hasCode } from '../../base/errors.ts';
import { writeAtomic } from '../../base/files.ts';
import { formatSize } from '../../base/geometry.ts';
import { outputPath, pathIn, runStamp } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { sleep } from '../../base/time.ts';
import { quoted } from '../../base/words.ts';
import type { Entry } from '../../core/elements/outline.ts';
import { outlineEntries, outlineLine } from '../../core/elements/outline.ts';
import type { Picture } from '../../core/image/picture.ts';
import type { DesktopSession, Window } from '../../desktop/common/desktop.ts';
import { isFullSized, mainWindow } from '../../desktop/common/target.ts';
import { awaitApp } from '../../operations/capture/alive.ts';
import type { Shot } from '../../operations/capture/shot.ts';
import { layersOf } from '../../operations/capture/shot.ts';
import type { Framing } from '../../operations/capture/view.ts';
import { framingBy } from '../../operations/capture/view.ts';
import type { App } from '../../operations/launch/app.ts';
import { Refs } from '../../operations/steps/refs.ts';
import { endsHovering } from '../../operations/steps/step-fields.ts';
import type { Progress } from '../../operations/steps/steps.ts';
import type { Glance, GlanceRequest } from './glance.ts';
import { glance } from './glance.ts';

const STEP_TIMEOUT_SECONDS = 5;
const MIN_SECRET_LENGTH = 3;
export const AFTER_INPUT = { quietMs: 250, limitMs: 1500 };
export const AT_REST = { quietMs: 0, limitMs: 400 };

/** One command's stay with an app. */
export interface Visit extends DesktopSession {
  window: Window;
  framing: Framing;
  refs: Refs;
  timeoutSeconds: number;
}

export async function startVisit(
  session: DesktopSession,
  window: Window,
  request: ActRequest,
  steps: Step[],
  app: App | null,
): Promise<Visit> {
  let earlier: Set<number> | undefined;
  const framing: Framing = async (list, base) => {
    earlier ??= new Set(list.windows.map(({ id }) => id));
    const overlays = await framingBy(session, {
      family: await app?.pids(),
      smallerWindows: true,
      tooltips: endsHovering(steps),
    })(list, base);
    // Whatever the steps open is of interest, however large.
    const opened = list.windows.filter(
      (other) =>
        other !== base &&
        other.pid === base.pid &&
        !earlier!.has(other.id) &&
        isFullSized(other) &&
        !overlays.includes(other),
    );
    return [...opened, ...overlays];
  };
  const refs = await new Refs(session, window, app !== null).load();
  return { ...session, window, framing, refs, timeoutSeconds: request.timeout ?? STEP_TIMEOUT_SECONDS };
}

/** The view after some steps: of the same window, or of the one that took its place. Null if the app has none left. */
export async function glanceAfter(visit: Visit, timing: Omit<GlanceRequest, 'framing'>): Promise<Glance | null> {
  const { desktop, signal, window, framing } = visit;
  for (let attempt = 1; ; attempt++) {
    const { windows } = await desktop.listWindows(signal);
    const now =
      windows.find(({ id }) => id === window.id) ??
      mainWindow(windows.filter(({ pid }) => pid !== null && pid === window.pid));
    if (!now) return null;
    try {
      await awaitApp(desktop, [now], signal);
      return await glance(visit, now, { framing, ...timing, isKept: true });
    } catch (error) {
      if (!hasCode(error, 'window_unavailable') || attempt === 3) throw error;
      await sleep(timing.quietMs, signal);
    }
  }
}

export function entriesOf(shot: Shot): Entry[] {
  return outlineEntries(shot.tree?.elements ?? [], layersOf(shot)!);
}

/** The entries under a heading for each window. With `entries` cut down, a window that has none of them is left out. */
export function outlineOf({ refs }: Visit, shot: Shot, entries: Entry[], isWhole: boolean): string {
  const lines = layersOf(shot)!.flatMap(({ kind, title }, index) => {
    const { window } = shot.layers![index]!;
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
  const path = out === undefined ? outputPath(session, 'look', `look-${runStamp()}.png`) : pathIn(session, out);
  writeAtomic(path, await picture.png());
  return path;
}

type Ending = Pick<
  LookResult,
  'schema_version' | 'status' | 'summary' | 'steps' | 'failed_step' | 'error' | 'recovery'
>;

export function endingOf({ done, failure }: Progress, summary: string): Ending {
  const base = { schema_version: 1 as const, steps: done };
  if (failure === undefined) return { ...base, status: 'pass', summary };
  const stopped = { ...base, failed_step: done.length + 1 };
  if (typeof failure === 'string') return { ...stopped, status: 'fail', summary: failure };
  const { error, recovery } = errorEnvelope(null, failure);
  return { ...stopped, status: 'error', summary: error.message, error, recovery };
}

/** An app may show a secret that was typed into a plain field. */
export function withoutSecrets<R extends object>(result: R, { secrets }: Progress): R {
  const long = secrets.filter((secret) => secret.length >= MIN_SECRET_LENGTH);
  const hide = (key: string, value: unknown): unknown =>
    typeof value === 'string' && /^(summary|outline|before|after|name|title|message|\d+)$/.test(key)
      ? long.reduce((text, secret) => text.replaceAll(secret, '•••'), value)
      : value;
  return long.length > 0 ? JSON.parse(JSON.stringify(result, hide)) : result;
}
