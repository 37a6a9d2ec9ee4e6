import type { ExploreRequest, ExploreResult } from '../../base/contracts/explore.ts';
import { envelope, errorEnvelope } from '../../base/envelope.ts';
import { FieldError, listOf } from '../../base/fields.ts';
import { refuseOtherKind, removeEarlier, writeStreamAtomic } from '../../base/files.ts';
import { pathIn } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { uninterrupted } from '../../base/session.ts';
import { refuseFolderPath } from '../../base/values.ts';
import { findScreens } from './find-screens.ts';
import { renderMap } from './map.ts';
import { SuiteTarget } from './suite-target.ts';
import { summaryOf } from './summary.ts';
import { writeSuite } from './write-suite.ts';

/** Finds an app's screens and audits each, and keeps them as checks or as a map. */
export async function explore(session: Session, request: ExploreRequest): Promise<ExploreResult> {
  checkRequest('explore', request);
  const html = clearedMap(session, request);
  const target = request.suite === undefined ? undefined : await new SuiteTarget(session, request.suite).read();
  const found = await findScreens(session, target?.under(request) ?? request);
  const suite = target && (await writeSuite(session, target, found, listOf(request.ignore)));
  const stoppedBy = found.stoppedBy ?? session.signal.reason;
  const { complete, crashes, not_pressed, effort, notes } = found;
  const screens = found.screens.map(({ structure: _, check: __, allFindings: ___, ...screen }) => screen);
  const hasFailed =
    crashes.length > 0 || screens.some(({ findings }) => findings.some(({ severity }) => severity === 'error'));
  const { error, recovery } = stoppedBy
    ? errorEnvelope('explore', stoppedBy)
    : { error: undefined, recovery: undefined };
  const result: ExploreResult = {
    ...envelope('explore', error ? 'error' : hasFailed ? 'fail' : 'pass'),
    summary: summaryOf({ ...found, stoppedBy }, suite),
    ...{ complete, screens, crashes, not_pressed, suite, effort, notes, artifacts: { html }, error, recovery },
  };
  if (html) await writeStreamAtomic(uninterrupted(session), html, renderMap(result, found.plan.start));
  return result;
}

/** A slip in a path is told before the minutes that exploring takes, and an old map is not left to pass for a new one. */
function clearedMap(session: Session, request: ExploreRequest): string | null {
  for (const field of ['html', 'suite'] as const) if (request[field]) refuseFolderPath(request[field], field);
  if (request.html === undefined) return null;
  const path = pathIn(session, request.html);
  if (request.suite && pathIn(session, request.suite) === path)
    throw new FieldError('html', (spell) => `names the same file as ${spell('suite')}`);
  refuseOtherKind(path, 'page');
  removeEarlier(path, 'page');
  return path;
}
