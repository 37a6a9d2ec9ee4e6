import { join } from 'node:path';
import type { Inspection } from '../../base/contracts/query.ts';
import type { InspectRequest } from '../../base/contracts/requests.ts';
import { envelope, errorEnvelope } from '../../base/envelope.ts';
import { hasCode, SeerError, toSeerError } from '../../base/errors.ts';
import { jsonText, writeAtomic } from '../../base/files.ts';
import { type Box, translate } from '../../base/geometry.ts';
import { outputPath, randomHex } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { secondsSince, withDeadline } from '../../base/time.ts';
import { countOf } from '../../base/words.ts';
import type { Scope } from '../../core/assert/expectation.ts';
import { scopeOf } from '../../core/assert/expectation.ts';
import { checkRegionFits, withinRegion } from '../../core/elements/region.ts';
import type { DesktopSession } from '../../desktop/common/desktop.ts';
import { namedTarget } from '../../desktop/common/target.ts';
import { impatient, withDesktop } from '../../desktop/registry.ts';
import { findWindow } from '../observe/locate.ts';
import { observe } from '../observe/observe.ts';
import type { AppSession, LiveView, Sighting } from '../observe/watched.ts';
import { watching } from '../observe/watched.ts';
import type { Run } from './recognise.ts';

export const SOURCE_NAMES = { ax: 'accessibility', ocr: 'ocr' } as const;

const REGION_SEMANTICS = {
  ax: 'Elements whose centre lies in the region are kept; its right and bottom edges are outside.',
  ocr: 'Text is recognised in the region alone, widened to whole pixels; text across its edge may be cut.',
};

const QUERY_TIMEOUT_SECONDS = 30;

export interface Query extends Scope {
  windowId: number;
  timeoutSeconds: number;
  /** False writes no report or capture, for callers that keep evidence of their own. */
  saveEvidence?: boolean;
}

/** An inspection, and the view that it was made from. */
export interface Inspected {
  inspection: Inspection;
  view: Sighting & { unseen?: SeerError };
}

export async function inspect(session: Session, request: InspectRequest): Promise<Inspection> {
  checkRequest('inspect', request);
  return withQuery(session, request, async (there, query) => (await readWindow(there, query, false)).inspection);
}

/** A window that is named by its app or title gets `waitSeconds` to open. */
export function withQuery<T>(
  session: Session,
  request: InspectRequest,
  work: (session: AppSession, query: Query) => Promise<T>,
  waitSeconds: number = 0,
): Promise<T> {
  const target = namedTarget(request);
  const query = { ...scopeOf(request), timeoutSeconds: request.timeout ?? QUERY_TIMEOUT_SECONDS };
  return withDesktop(impatient(session, query.timeoutSeconds), async (desktop) => {
    const there = watching(desktop, target, { waitSeconds });
    const byId = target.title === undefined ? target.windowId : undefined;
    return work(there, { ...query, windowId: byId ?? (await findWindow(there)).id });
  });
}

/** Reads a window once, with its pixels too if that is wished and allowed. The result, or the error, is saved as a report. */
export async function readWindow(session: AppSession, query: Query, withPixels: boolean): Promise<Inspected> {
  const { windowId, source, timeoutSeconds } = query;
  const run = newRun(
    query.saveEvidence === false ? null : outputPath(session, 'inspect', `run-${Date.now()}000000-${randomHex(10)}`),
  );
  const late = new SeerError(
    'query_timeout',
    `reading window ${windowId} took over ${countOf(timeoutSeconds, 'second')}`,
  );
  const startMs = performance.now();
  const read = await withDeadline(timeoutSeconds * 1000, late, session.signal, async (signal) => {
    const there = { ...session, signal };
    const plan = { windowId, elements: source === 'ax' ? ('required' as const) : undefined };
    const view = await observe(there, { ...plan, pixels: withPixels || source === 'ocr' }).catch(async (error) => {
      const isRefused = hasCode(error, 'screen_recording_required', 'dependency_missing', 'subprocess_failed');
      if (!isRefused || !withPixels || source === 'ocr') throw error;
      return { ...(await observe(there, { ...plan, pixels: false })), unseen: error };
    });
    return { view, inspection: await inspectionOf(there, view, query, run) };
  }).catch((error: unknown) => {
    session.signal.throwIfAborted();
    throw withReport(toSeerError(error), run);
  });
  const report = run.folder && join(run.folder, 'report.json');
  Object.assign(read.inspection, { elapsed_seconds: secondsSince(startMs), artifacts: { ...run.artifacts, report } });
  if (report) writeAtomic(report, jsonText(read.inspection));
  return read;
}

/** What a view says, by its tree or by OCR, within the scope. */
export async function inspectionOf(
  session: DesktopSession,
  view: Sighting,
  scope: Scope,
  run: Run = newRun(null),
): Promise<Inspection> {
  const { source, region } = scope;
  const [window] = view.windows;
  if (region) checkRegionFits(region, window.bounds);
  if (source === 'ax' && view.tree!.failure) throw view.tree!.failure;
  const { elements, issues, advice, engine } =
    source === 'ax'
      ? view.tree!
      : await (await import('./recognise.ts')).recogniseText(session, view as LiveView, scope, run);
  const kept = region && source === 'ax' ? withinRegion(elements, region) : { elements, issues: [] };
  const gaps = [...(advice && issues.length === 0 ? ['content_not_exposed'] : issues), ...kept.issues];
  const fromCorner = (index: number): Box => translate(view.windows[index]!.bounds, -window.bounds.x, -window.bounds.y);
  return {
    ...envelope('inspect', 'pass'),
    source: SOURCE_NAMES[source],
    ...(engine && { engine }),
    window_id: window.id,
    window: { window_id: window.id, pid: window.pid, title: window.title, bounds: window.bounds },
    region: region ?? null,
    ...(region && { region_semantics: REGION_SEMANTICS[source] }),
    coordinate_space: 'window_points',
    complete: gaps.length === 0,
    issues: gaps,
    ...(advice && { advice }),
    elements: kept.elements,
    layers: view.layers.map((layer, index) => ({ ...layer, bounds: fromCorner(index) })),
    observed_at: new Date().toISOString(),
    elapsed_seconds: 0,
    artifacts: run.artifacts,
  };
}

function newRun(folder: string | null): Run {
  return { folder, artifacts: { current: null, crop: null, metadata: null, capture_report: null, report: null } };
}

function withReport(error: SeerError, { folder, artifacts }: Run): SeerError {
  const reportedAt = (report: string | null): SeerError =>
    error.with({
      fields: { details: { ...(error.extras.fields?.details as object), report, artifacts: { ...artifacts, report } } },
    });
  if (!folder) return reportedAt(null);
  const report = join(folder, 'report.json');
  try {
    writeAtomic(report, jsonText(errorEnvelope('inspect', reportedAt(report))));
    return reportedAt(report);
  } catch {
    // Why the query failed matters more than why its report could not be written.
    return reportedAt(null);
  }
}
