import type { StableWaitResult } from '../../base/contracts/capture.ts';
import type { WaitRequest } from '../../base/contracts/requests.ts';
import { envelope } from '../../base/envelope.ts';
import { SeerError } from '../../base/errors.ts';
import { boxToArray } from '../../base/geometry.ts';
import { outputPath, pathIn, randomHex } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { secondsSince, withDeadline } from '../../base/time.ts';
import { compareSettings, parseRects } from '../../core/compare/settings.ts';
import { Motion } from '../../core/view/motion.ts';
import { findWindow, namedWindowId } from '../../desktop/common/target.ts';
import { impatient, withDesktop } from '../../desktop/registry.ts';
import { type Settled, type SettleRequest, settle, timingOf } from './settle.ts';
import { asCaptureFailure, publishShot } from './shot.ts';

export const WAIT_TIMEOUT_SECONDS = 10;

export async function waitStable(session: Session, wanted: WaitRequest): Promise<StableWaitResult> {
  const isById = wanted.window_id !== undefined && wanted.title === undefined;
  const windowId = isById
    ? wanted.window_id!
    : await withDesktop(session, (there) => namedWindowId(there, wanted, wanted.timeout ?? WAIT_TIMEOUT_SECONDS));
  const { maxDiffPercent, ignoreRects, ignoreElements } = compareSettings(wanted);
  const elements = wanted.elements ? 'required' : 'no';
  const request: SettleRequest = {
    ...timingOf(wanted, WAIT_TIMEOUT_SECONDS),
    maxDiffPercent,
    masks: parseRects(ignoreRects),
    ignoreElements,
    elements,
    masksMustFit: true,
  };
  const out = pathIn(session, wanted.out ?? outputPath(session, 'capture', `stable-${windowId}-${randomHex(32)}.png`));

  const startMs = performance.now();
  const settled = await settleWindow(session, windowId, request);
  const elapsed = secondsSince(startMs);
  const motion = settled.shot ? null : settled.motion.report();
  return {
    ...envelope('wait', settled.shot ? 'pass' : 'fail'),
    reason: settled.shot ? 'stable' : 'timeout',
    window_id: windowId,
    samples: settled.samples,
    elapsed_seconds: elapsed,
    condition: {
      stable_for: request.stableForSeconds,
      interval: request.intervalSeconds,
      timeout: request.timeoutSeconds,
      max_diff_percent: maxDiffPercent,
      ignore_rects: request.masks.map(boxToArray),
      ignore_elements: ignoreElements,
      reference: 'interval_anchor',
    },
    last_comparison: settled.lastComparison,
    ...(settled.shot ? await publishShot(settled.shot, out) : { artifacts: {}, capture: null }),
    motion,
  };
}

async function settleWindow(session: Session, windowId: number, request: SettleRequest): Promise<Settled> {
  const startMs = performance.now();
  const timedOut = new Error('deadline');
  try {
    return await withDesktop(impatient(session, request.timeoutSeconds), async ({ desktop, signal }) => {
      const window = await withDeadline(request.timeoutSeconds * 1000, timedOut, signal, (limit) =>
        findWindow(desktop, { windowId }, limit),
      );
      return settle(
        desktop,
        window,
        { ...request, timeoutSeconds: request.timeoutSeconds - secondsSince(startMs) },
        signal,
      );
    }).catch(asCaptureFailure);
  } catch (error) {
    if (error === timedOut) return { shot: null, samples: 0, lastComparison: null, motion: new Motion(), carets: [] };
    const details = { window_id: windowId, elapsed_seconds: secondsSince(startMs) };
    throw error instanceof SeerError ? error.with({ fields: { details } }) : error;
  }
}
