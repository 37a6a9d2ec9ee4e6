import { statSync } from 'node:fs';
import { extname } from 'node:path';
import type { ScreenRecording } from '../../base/contracts/media.ts';
import type { RecordRequest } from '../../base/contracts/media-requests.ts';
import { SeerError, usageError } from '../../base/errors.ts';
import { FieldError, givenFields } from '../../base/fields.ts';
import { refuseOtherKind } from '../../base/files.ts';
import { pathIn } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { backendOf } from '../../desktop/registry.ts';

export type Engine = ScreenRecording['engine'];

export interface RecorderOptions {
  engine: Engine;
  out: string | undefined;
  /** null records until stopped. */
  seconds: number | null;
  display: number | undefined;
  deviceIndex: string | undefined;
  framerate: number;
  cursor: boolean;
  clicks: boolean;
}

const ENGINES: Engine[] = ['screencapture', 'ffmpeg'];
const ONLY_FOR: Record<Engine, (keyof RecordRequest)[]> = {
  screencapture: ['display'],
  ffmpeg: ['manual_stop', 'device_index', 'capture_cursor', 'capture_clicks'],
};
const VIDEO_EXTENSIONS = ['.mov', '.mp4', '.m4v', '.mkv'];

export function readRecorderOptions(session: Session, request: RecordRequest): RecorderOptions {
  const engine = readEngine(session, request);
  const other = engine === 'ffmpeg' ? 'screencapture' : 'ffmpeg';
  const [misplaced] = givenFields(request, ...ONLY_FOR[other]);
  if (misplaced)
    throw new FieldError(misplaced, (spell) => `needs ${spell('engine')} ${other}; the engine is ${engine}`);
  const { duration = 3, framerate = 30, device_index = session.env.SEER_FFMPEG_DEVICE_INDEX || undefined } = request;
  return {
    engine,
    out: request.out && readOut(session, request.out),
    // screencapture counts in whole seconds.
    seconds: request.manual_stop ? null : engine === 'ffmpeg' ? duration : Math.ceil(duration),
    display: request.display,
    deviceIndex: engine === 'ffmpeg' ? device_index : undefined,
    framerate,
    cursor: request.capture_cursor ?? false,
    clicks: request.capture_clicks ?? false,
  };
}

function readEngine(session: Session, request: RecordRequest): Engine {
  const { recorders } = backendOf(session);
  const name = request.engine ?? (session.env.SEER_RECORD_ENGINE || recorders[0]);
  const engine = ENGINES.find((known) => known === name);
  if (!engine) throw usageError(`SEER_RECORD_ENGINE must be screencapture or ffmpeg; got ${JSON.stringify(name)}`);
  if (!recorders.includes(engine))
    throw usageError(`the ${engine} engine exists only on macOS`, 'Use --engine ffmpeg.');
  return engine;
}

/** Checked now, because a recording cannot be made again once the moment has passed. */
function readOut(session: Session, out: string): string {
  if (!VIDEO_EXTENSIONS.includes(extname(out).toLowerCase())) {
    throw new FieldError('out', `must end in ${VIDEO_EXTENSIONS.join(', ')}; got ${JSON.stringify(out)}`);
  }
  if (statSync(pathIn(session, out), { throwIfNoEntry: false })?.isDirectory()) {
    throw new SeerError('output_exists', `${out} is a folder; --out names the video file`);
  }
  refuseOtherKind(pathIn(session, out), 'video');
  return pathIn(session, out);
}
