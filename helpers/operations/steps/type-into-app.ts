import type { TypeResult } from '../../base/contracts/query.ts';
import type { TypeRequest } from '../../base/contracts/requests.ts';
import { SeerError, usageError } from '../../base/errors.ts';
import { FieldError, givenFields, refuseTogether } from '../../base/fields.ts';
import type { Point } from '../../base/geometry.ts';
import { inputOf, readText } from '../../base/input.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { secondsSince, withDeadline, withWindingDown } from '../../base/time.ts';
import { toNumber } from '../../base/values.ts';
import { countOf } from '../../base/words.ts';
import type { Desktop, Window } from '../../desktop/common/desktop.ts';
import { findWindow, realWindows } from '../../desktop/common/target.ts';
import { withDesktop } from '../../desktop/registry.ts';
import { withTurn } from '../launch/turn.ts';
import { MAX_TYPED_CHARACTERS, typeInto } from './typing.ts';

export async function typeIntoApp(session: Session, request: TypeRequest): Promise<TypeResult> {
  checkRequest('type-into-app', request);
  const startMs = performance.now();
  refuseTogether(request, 'window_id', 'app');
  refuseTogether(request, 'window_id', 'bundle_id');
  const named = givenFields(request, 'window_id', 'bundle_id', 'app').length > 0;
  const { tabs, enter, delay_ms: delayMs, timeout_sec: seconds = 30 } = request;
  const clicks = { clickInWindow: pointOf(request, 'click_rel'), clickOnScreen: pointOf(request, 'click') };
  const activate = !request.no_activate;
  if (!named && activate) throw usageError('give --app, --bundle-id or --window-id, or else --no-activate');
  const late = (what: string, nextAction: string): SeerError =>
    new SeerError('query_timeout', `timed out after ${countOf(seconds, 'second')} ${what}`, { nextAction });

  const noInput = late('waiting for the text on stdin', "Close stdin, or pass --text '' to type nothing.");
  const text = await withDeadline(seconds * 1000, noInput, session.signal, () => textOf(session, request.text));
  const unfinished = late(
    'of typing',
    'Look at what arrived. The app may be frozen; a long text needs a longer --timeout-sec.',
  );
  // Waiting for the turn does not count against the timeout.
  const leftMs = (seconds - secondsSince(startMs)) * 1000;
  const typeOn = (desktop: Desktop): Promise<TypeResult> =>
    withWindingDown(leftMs, unfinished, session.signal, async (signal) => {
      const target = named ? await findTarget(desktop, request, signal) : null;
      const keys = await typeInto(desktop, { ...clicks, activate, delayMs, tabs, enter, target, text }, signal);
      return { app: target?.process ?? null, window_id: target?.id ?? null, keys };
    });
  return withDesktop(session, (there) => withTurn(there, () => typeOn(there.desktop)));
}

async function findTarget(
  desktop: Desktop,
  { window_id: windowId, bundle_id: bundleId, app }: TypeRequest,
  signal: AbortSignal,
): Promise<Window> {
  if (bundleId === undefined) return findWindow(desktop, { windowId, app }, signal);
  const { windows } = await desktop.listWindows(signal);
  const [window] = realWindows(windows.filter((found) => found.bundleId.toLowerCase() === bundleId.toLowerCase()));
  if (window) return window;
  const known = [...new Set(windows.map((found) => found.bundleId).filter(Boolean))].join(', ') || 'none';
  throw new SeerError(
    'window_not_found',
    `window not found for the bundle ID ${JSON.stringify(bundleId)}; on screen: ${known}`,
  );
}

async function textOf(session: Session, text: string | undefined): Promise<string> {
  if (text !== '-' && (text !== undefined || !session.stdin || session.stdin().isTTY)) return text ?? '';
  const piped = await readText(inputOf(session, '-'), MAX_TYPED_CHARACTERS * 4);
  let end = piped.length;
  while (piped[end - 1] === '\n' || piped[end - 1] === '\r') end--;
  return piped.slice(0, end);
}

function pointOf(request: TypeRequest, field: 'click' | 'click_rel'): Point | undefined {
  const parts = request[field]?.split(',').map((part) => toNumber(part));
  if (parts && (parts.length !== 2 || parts.some(Number.isNaN)))
    throw new FieldError(field, `must be X,Y; got ${JSON.stringify(request[field])}`);
  return parts && { x: parts[0]!, y: parts[1]! };
}
