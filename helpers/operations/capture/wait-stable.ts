import type { StableWaitResult } from '../../base/contracts/capture.ts';
import type { WaitRequest } from '../../base/contracts/requests.ts';
import { envelope } from '../../base/envelope.ts';
import { hasCode, SeerError } from '../../base/errors.ts';
import { boxToArray } from '../../base/geometry.ts';
import { outputPath, pathIn, randomHex } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { secondsSince } from '../../base/time.ts';
import { compareSettings, parseRects } from '../../core/compare/settings.ts';
import { namedTarget } from '../../desktop/common/target.ts';
import { impatient, withDesktop } from '../../desktop/registry.ts';
import { findWindow } from '../observe/locate.ts';
import { observe } from '../observe/observe.ts';
import { forVerdict, USUAL_TIMING } from '../observe/patience.ts';
import { watching } from '../observe/watched.ts';
import { asCaptureFailure } from './capture.ts';
import { publishView } from './files.ts';

export const WAIT_TIMEOUT_SECONDS = 10;

export async function waitStable(session: Session, request: WaitRequest): Promise<StableWaitResult> {
  const {
    timeout = WAIT_TIMEOUT_SECONDS,
    interval = USUAL_TIMING.interval,
    stable_for = USUAL_TIMING.stable_for,
  } = request;
  const { maxDiffPercent, ignoreRects, ignoreElements } = compareSettings(request);
  const [target, rects] = [namedTarget(request), parseRects(ignoreRects)];
  const timed = impatient(session, timeout);
  const windowId =
    (target.title === undefined ? target.windowId : undefined) ??
    (await withDesktop(timed, (there) => findWindow(watching(there, target, { waitSeconds: timeout })))).id;

  const startMs = performance.now();
  const view = await withDesktop(timed, (there) =>
    observe(watching(there, { windowId }, { waitSeconds: timeout - secondsSince(startMs), isStrict: true }), {
      patience: { ...forVerdict(request), overlooks: 'nothing' },
      alone: true,
      elements: request.elements ? 'required' : undefined,
      maxDiffPercent,
      rects,
      selectors: ignoreElements,
      masksMustFit: true,
      isKept: true,
    }),
  )
    .catch(asCaptureFailure)
    .catch((error) => {
      if (hasCode(error, 'window_unsettled')) return null;
      const details = { window_id: windowId, elapsed_seconds: secondsSince(startMs) };
      throw error instanceof SeerError ? error.with({ fields: { details } }) : error;
    });
  const out = pathIn(session, request.out ?? outputPath(session, 'capture', `stable-${windowId}-${randomHex(32)}.png`));
  const stable = view?.isSettled && { ...view, tree: request.elements ? view.tree : null };
  return {
    ...envelope('wait', stable ? 'pass' : 'fail'),
    reason: stable ? 'stable' : 'timeout',
    window_id: windowId,
    samples: view?.samples ?? 0,
    elapsed_seconds: secondsSince(startMs),
    condition: {
      stable_for,
      interval,
      timeout,
      max_diff_percent: maxDiffPercent,
      ignore_rects: rects.map(boxToArray),
      ignore_elements: ignoreElements,
      reference: 'interval_anchor',
    },
    last_comparison: view?.stillness.lastComparison ?? null,
    ...(stable ? await publishView(session, stable, out) : { artifacts: {}, capture: null }),
    motion: (!stable && view?.stillness.motion.report()) || null,
  };
}
