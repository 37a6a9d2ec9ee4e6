import { join } from 'node:path';
import type { Element } from '../../base/contracts/element.ts';
import type { Inspection } from '../../base/contracts/query.ts';
import type { InspectRequest } from '../../base/contracts/requests.ts';
import { envelope, errorEnvelope } from '../../base/envelope.ts';
import { hasCode, SeerError, toSeerError } from '../../base/errors.ts';
import { jsonText, writeAtomic } from '../../base/files.ts';
import { type Box, boxToArray, sameBox, translate } from '../../base/geometry.ts';
import { outputPath, randomHex } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { secondsSince, withDeadline } from '../../base/time.ts';
import { countOf } from '../../base/words.ts';
import { scopeOf } from '../../core/assert/expectation.ts';
import { checkRegionFits, withinRegion } from '../../core/elements/region.ts';
import type { Desktop, DesktopSession, ElementTree, Window } from '../../desktop/common/desktop.ts';
import { checkWindowChoice, namedWindowId } from '../../desktop/common/target.ts';
import { impatient, withDesktop } from '../../desktop/registry.ts';
import { framingBy, layerOf, listView } from '../capture/view.ts';
import { readView } from '../capture/view-tree.ts';
import { type Query, type Reading, type Run, SOURCE_NAMES } from './query.ts';

const REGION_SEMANTICS = {
  ax: 'Elements whose centre lies in the region are kept; its right and bottom edges are outside.',
  ocr: 'Text is recognised in the region alone, widened to whole pixels; text across its edge may be cut.',
};

const QUERY_TIMEOUT_SECONDS = 30;

/** An inspection, with the windows of its view and their elements before any region was applied. */
export interface WindowReading {
  inspection: Inspection;
  windows: Window[];
  elements: Element[];
}

export async function inspect(session: Session, request: InspectRequest): Promise<Inspection> {
  checkRequest('inspect', request);
  return withQuery(session, request, inspectWindow);
}

export function withQuery<T>(
  session: Session,
  request: InspectRequest,
  work: (session: DesktopSession, query: Query) => Promise<T>,
): Promise<T> {
  checkWindowChoice(request);
  const query = { ...scopeOf(request), timeoutSeconds: request.timeout ?? QUERY_TIMEOUT_SECONDS };
  return withDesktop(impatient(session, query.timeoutSeconds), async (there) =>
    work(there, { ...query, windowId: await namedWindowId(there, request) }),
  );
}

export async function inspectWindow(session: DesktopSession, query: Query): Promise<Inspection> {
  return (await readWindow(session, query)).inspection;
}

/** Reads a window once. The result, or the error, is also saved as a report. */
export async function readWindow(session: DesktopSession, query: Query): Promise<WindowReading> {
  const { desktop, signal } = session;
  const startMs = performance.now();
  const run: Run = {
    folder:
      query.saveEvidence === false ? null : outputPath(session, 'inspect', `run-${Date.now()}000000-${randomHex(10)}`),
    artifacts: { current: null, crop: null, metadata: null, capture_report: null, report: null },
  };
  const late = new SeerError(
    'query_timeout',
    `reading window ${query.windowId} took over ${countOf(query.timeoutSeconds, 'second')}`,
  );
  const { windows, reading, elements } = await withDeadline(query.timeoutSeconds * 1000, late, signal, (limit) =>
    observe(desktop, { ...query, framing: query.framing ?? framingBy(session, { smallerWindows: true }) }, run, limit),
  ).catch((error: unknown) => {
    signal.throwIfAborted();
    throw withReport(toSeerError(error), run);
  });
  const [window] = windows;
  const fromCorner = ({ bounds }: Window): Box => translate(bounds, -window.bounds.x, -window.bounds.y);
  const report = run.folder && join(run.folder, 'report.json');
  const inspection: Inspection = {
    ...envelope('inspect', 'pass'),
    source: SOURCE_NAMES[query.source],
    ...(reading.engine && { engine: reading.engine }),
    window_id: window.id,
    window: { window_id: window.id, pid: window.pid, title: window.title, bounds: window.bounds },
    region: query.region ?? null,
    ...(query.region && { region_semantics: REGION_SEMANTICS[query.source] }),
    coordinate_space: 'window_points',
    complete: reading.issues.length === 0,
    issues: reading.issues,
    ...(reading.advice && { advice: reading.advice }),
    elements: reading.elements,
    layers: windows.map((layer, index) => layerOf(layer, index, fromCorner(layer))),
    observed_at: new Date().toISOString(),
    elapsed_seconds: secondsSince(startMs),
    artifacts: { ...run.artifacts, report },
  };
  if (report) writeAtomic(report, jsonText(inspection));
  return { inspection, windows, elements };
}

async function observe(
  desktop: Desktop,
  query: Query,
  run: Run,
  signal: AbortSignal,
): Promise<{ windows: [Window, ...Window[]]; reading: Reading; elements: Element[] }> {
  const find = async (): Promise<Window | undefined> =>
    (await desktop.listWindows(signal)).windows.find(({ id }) => id === query.windowId);
  const windows = await listView(desktop, query.windowId, query.framing!, signal);
  const [window] = windows;
  if (query.region) checkRegionFits(query.region, window.bounds);
  try {
    const tree = query.source === 'ax' ? await readView(desktop, windows, signal) : null;
    const reading = tree
      ? scoped(tree, query.region)
      : await (await import('./recognise.ts')).recogniseText(desktop, windows, query, run, signal);
    checkUnchanged(window, await find());
    return { windows, reading, elements: (tree ?? reading).elements };
  } catch (error) {
    // These follow from a window that closed or was resized under the read; that is the better thing to say.
    if (hasCode(error, 'window_unavailable', 'capture_geometry_mismatch')) checkUnchanged(window, await find());
    throw error;
  }
}

function scoped({ elements, issues, advice, engine }: ElementTree, region: Box | undefined): Reading {
  const gaps = advice && issues.length === 0 ? ['content_not_exposed'] : issues;
  const kept = region ? withinRegion(elements, region) : { elements, issues: [] };
  return { elements: kept.elements, issues: [...gaps, ...kept.issues], advice, engine };
}

function checkUnchanged(before: Window, after: Window | undefined): void {
  if (after?.pid !== before.pid) {
    throw new SeerError('stale_window', `window ${before.id} closed or was replaced while it was being read`);
  }
  if (sameBox(before.bounds, after.bounds)) return;
  const change = `from ${boxToArray(before.bounds)} to ${boxToArray(after.bounds)}`;
  throw new SeerError('window_changed', `window ${before.id} went ${change} while it was being read`);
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
