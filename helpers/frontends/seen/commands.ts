import { dirname } from 'node:path';
import type { CaptureResult, Health, SessionInfo, Sessions } from '../../base/contracts/seen.ts';
import { usageError } from '../../base/errors.ts';
import { formatSize } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import { oneLine, printableJson, quoted } from '../../base/words.ts';
import { desktopEnvironment } from '../../desktop/common/environment.ts';
import type { Arguments } from '../terminal/arguments.ts';
import type { Outcome } from '../terminal/command.ts';
import { stdoutIsTerminal } from '../terminal/streams.ts';
import { call, exchange, isNotRunning, listTargets, stopSession } from './client.ts';
import { captureRequestFrom, secondsFrom } from './flags.ts';
import { forScripts, indented } from './screen-text.ts';
import { saveFolder, socketPath } from './service/places.ts';

const TITLE_LENGTH = 120;

export async function health(session: Session): Promise<Outcome> {
  return asJson(await call<Health>({ method: 'GET', path: '/health', schema: 'seen-health' }, session));
}

export async function targets(session: Session): Promise<Outcome> {
  const json = await listTargets(session);
  const displays = json.displays.displays.map((display) => `${display.id}: ${display.name} (${formatSize(display)})`);
  const apps = json.apps.apps.map(({ id, appName, bundleID, title }) =>
    [`${id}:`, appName, bundleID && `(${bundleID})`, title && quoted(title, TITLE_LENGTH)].filter(Boolean).join(' '),
  );
  return { lines: [...section('Displays:', displays), ...section('Apps:', apps)], json };
}

export async function capture(session: Session, args: Arguments): Promise<Outcome> {
  const body = captureRequestFrom(args);
  const json = await call<CaptureResult>({ method: 'POST', path: '/capture', body, schema: 'seen-capture' }, session);
  const folder = dirname(json.items[0]!.path);
  if (session.env.SEEN_SAVE_DIR && folder !== saveFolder(session.env)) {
    session.warn(`the running service saves to ${folder}; SEEN_SAVE_DIR takes effect after "seen stop"`);
  }
  const layOut = stdoutIsTerminal() ? indented : forScripts;
  return {
    lines: json.items.flatMap(({ path, text }) => [`Path: ${path}`, ...(text ? ['OCR Text:', ...layOut(text)] : [])]),
    json,
  };
}

export async function watchStart(session: Session, args: Arguments): Promise<Outcome> {
  const body = {
    interval: secondsFrom(args, 'interval'),
    duration: secondsFrom(args, 'duration'),
    capture: captureRequestFrom(args),
  };
  const json = await call<SessionInfo>({ method: 'POST', path: '/sessions', body, schema: 'seen-session' }, session);
  return { lines: [`Started session ${json.id}`], json };
}

export async function watchList(session: Session): Promise<Outcome> {
  return asJson(await call<Sessions>({ method: 'GET', path: '/sessions', schema: 'seen-sessions' }, session));
}

export async function watchStop(session: Session, args: Arguments): Promise<Outcome> {
  const [id] = args.operands;
  if (id === undefined) throw usageError('a session ID is required');
  return { lines: [await stopSession(id, session)] };
}

export async function stop(session: Session): Promise<Outcome> {
  const socket = socketPath(desktopEnvironment(session));
  try {
    await exchange(socket, { method: 'POST', path: '/shutdown' }, session.signal);
  } catch (error) {
    if (isNotRunning(error)) return { lines: ['The service is not running'] };
    throw error;
  }
  return { lines: ['Stopped the service'] };
}

function asJson(json: object): Outcome {
  return { lines: [printableJson(json, 2)], json };
}

/** Names and titles come from other programs, and must not steer the terminal or fake a row. */
function section(heading: string, rows: string[]): string[] {
  return [heading, ...(rows.length > 0 ? rows : ['(none)']).map((row) => `  ${oneLine(row)}`)];
}
