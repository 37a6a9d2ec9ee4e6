import { SeerError } from '../../base/errors.ts';
import { containsPoint, type Point } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import type { Gesture, Window } from '../common/desktop.ts';
import type { Natures } from './natures.ts';
import { nullIfBroken, runScript } from './osascript.ts';
import {
  isOrdinary,
  MENU_LAYER,
  type RawWindow,
  requireSession,
  type Survey,
  takeSurvey,
  windowsOf,
} from './windows.ts';

/** These draw the file chooser and the like inside another app's window. */
const VIEW_SERVICE = /^com\.apple\.appkit\.xpc\./;

/** Throws `target_covered` unless the gesture would reach the target, or with no target some display. */
export async function refuseCovered(
  gesture: Gesture,
  target: Window | null,
  natures: Natures,
  session: Session,
): Promise<void> {
  const { at, kind } = gesture;
  const taken = requireSession(await takeSurvey('never', session), session);
  // The pointer would stop at the edge, and press what lies there.
  if (taken.screens?.every(({ bounds }) => !containsPoint(bounds, at)))
    throw new SeerError('target_covered', `the point ${Math.round(at.x)},${Math.round(at.y)} is on no display`, {
      nextAction: 'Move the window onto a display, or make it smaller.',
    });
  if (!target) return;
  const survey = await natures.learnt(taken, session, target);
  const { windows, popups } = windowsOf(survey);
  const isPress = kind !== 'hover' && kind !== 'wheel';
  if (isPress && windows.some(({ modal, parent }) => modal && parent === target.id))
    throw new SeerError('target_covered', `a sheet is open on that window of ${target.process}`);

  const drop = kind === 'drag' && containsPoint(target.bounds, gesture.to) ? [gesture.to] : [];
  const points = [at, ...drop];
  const hits = await runScript<{ ids: number[]; locked: boolean }>(session, 'hit', { points }).catch(nullIfBroken);
  // Sending the input fails, and names that cause.
  if (hits?.locked) return;
  const rivals = [...windows, ...popups].filter((other) => other.id !== target.id && other.kind !== 'tooltip');
  for (const [index, point] of points.entries()) {
    const id = hits?.ids[index] || likelyHit(survey, point, target);
    const top = survey.windows?.find((raw) => raw.kCGWindowNumber === id);
    const app = survey.apps.find(({ pid }) => pid === top?.kCGWindowOwnerPID);
    const isOwn = top?.kCGWindowOwnerPID === target.pid && (index > 0 || !rivals.some((other) => other.id === id));
    if (id === target.id || isOwn || VIEW_SERVICE.test(app?.bundleId ?? '')) continue;
    const owner = app?.name ?? top?.kCGWindowOwnerName;
    const cover = owner && top?.kCGWindowOwnerPID !== target.pid ? `a window of ${owner}` : 'another window';
    throw new SeerError('target_covered', `${cover} covers that point of ${target.process}`);
  }
}

/** For when the window server does not say. Other apps' floating windows are left out, since many ignore the mouse. */
function likelyHit({ windows }: Survey, point: Point, target: Window): number | undefined {
  const takesPress = ({ kCGWindowLayer: layer, kCGWindowOwnerPID: pid, kCGWindowAlpha: alpha }: RawWindow): boolean =>
    alpha !== 0 && (isOrdinary(layer) || layer === MENU_LAYER || pid === target.pid);
  return windows
    ?.filter(takesPress)
    .find(
      ({ kCGWindowBounds: box }) =>
        box && containsPoint({ x: box.X, y: box.Y, width: box.Width, height: box.Height }, point),
    )?.kCGWindowNumber;
}
