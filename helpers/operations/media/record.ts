import type { ChildProcess } from 'node:child_process';
import { statSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { SeerError, systemCode } from '../../base/errors.ts';
import { moveIntoPlace } from '../../base/files.ts';
import type { Box } from '../../base/geometry.ts';
import { VIDEO_LIMITS } from '../../base/limits.ts';
import { findProgram, runProgram, startProgram } from '../../base/program.ts';
import type { Session, Stdin } from '../../base/session.ts';
import { uninterrupted, withCleanup } from '../../base/session.ts';
import { secondsSince } from '../../base/time.ts';
import type { DesktopSession, VideoSource } from '../../desktop/common/desktop.ts';
import { chooseEncoding } from './encoder.ts';
import { ffmpegArguments, screencaptureArguments } from './engines.ts';
import { type FfmpegEnd, ffmpegHint, programFailure, readLog } from './ffmpeg.ts';
import { withStaging } from './frame-folder.ts';
import type { Engine, RecorderOptions } from './recorder-options.ts';

export interface Recording {
  path: string;
  engine: Engine;
  seconds: number;
  deviceIndex: string | null;
  /** A signal cut a timed recording short. */
  interrupted: boolean;
}

interface Take extends FfmpegEnd {
  stopped: boolean;
  /** 0 until the recorder is known to have a frame. */
  seconds: number;
}

/** How long a recorder may take to start, or to finish its file. */
const GRACE_MS = 60_000;
const KEY_GRACE_MS = 5000;
const CONTROL_C = '\x03';
const UNKNOWN_INPUT: RegExp = /Unknown input format|Unrecognized option/;

/** Records into `out`, which appears only once it is playable. A signal ends the recording and keeps it. */
export async function record(
  session: DesktopSession,
  { region, path }: { region: Box | undefined; path: string },
  options: RecorderOptions,
): Promise<Recording> {
  const { engine, deviceIndex, framerate, cursor, clicks } = options;
  const { desktop } = session;
  // Without the permission, macOS can record a perfectly valid video of the wallpaper.
  const refusal = await desktop.captureRefusal(session.signal);
  if (refusal) throw refusal;
  const request = { region, framerate, deviceIndex, cursor, clicks };
  const source = engine === 'ffmpeg' ? await desktop.videoSource(request, session.signal) : undefined;

  return withStaging(session, dirname(path), async (staging) => {
    const file = join(staging, `recording${source ? extname(path).toLowerCase() : '.mov'}`);
    const args = source
      ? ffmpegArguments(options, source, await chooseEncoding(session), `file:${file}`)
      : screencaptureArguments(options, region, file);
    const take = await runRecorder(args, options, session);
    // ffmpeg exits with 255 after it has finished its file for a signal.
    const endedWell = take.exitCode === 0 || (take.stopped && take.exitCode === 255 && take.errors === '');
    const hasFrames = statSync(file, { throwIfNoEntry: false })?.size && !(take.stopped && take.seconds === 0);
    if (!endedWell || !hasFrames) {
      if (take.stopped && !hasFrames) {
        const lost = 'screencapture kept nothing of a recording that was stopped early; --engine ffmpeg does';
        throw new SeerError('interrupted', source ? 'stopped before the first frame was recorded' : lost);
      }
      if (source && UNKNOWN_INPUT.test(take.errors)) await requireDevice(session, source);
      throw programFailure(engine, 'record', {
        ...take,
        errors: take.errors || (endedWell ? 'it wrote no video' : ''),
      });
    }
    moveIntoPlace(new Map([[file, path]]));
    const interrupted = take.stopped && options.seconds !== null;
    if (interrupted) session.warn(`stopped early; the video holds about ${take.seconds.toFixed(1)} s`);
    return {
      path,
      engine,
      seconds: take.stopped ? take.seconds : (options.seconds ?? take.seconds),
      deviceIndex: source?.deviceIndex ?? null,
      interrupted,
    };
  });
}

/** Builds that are made for converting files, such as conda-forge's LGPL one, cannot film a screen. */
async function requireDevice(session: Session, { inputArguments }: VideoSource): Promise<void> {
  const device = inputArguments[inputArguments.indexOf('-f') + 1]!;
  const { exitCode, stdout } = await runProgram(uninterrupted(session), 'ffmpeg', ['-devices']);
  if (exitCode !== 0 || stdout.split(/[\s,]+/).includes(device)) return;
  throw new SeerError(
    'dependency_missing',
    `${findProgram(session, 'ffmpeg')} was built without ${device}, so it cannot record`,
    {
      nextAction: `Put your system's own ffmpeg first on PATH. ${ffmpegHint(session)}`,
    },
  );
}

async function runRecorder(args: string[], { engine, seconds }: RecorderOptions, session: Session): Promise<Take> {
  session.signal.throwIfAborted();
  // In a group of its own it gets one interrupt, from us; a second would make ffmpeg abandon the file.
  const { child, exited } = await startProgram(session, engine, args, {
    detached: true,
    // screencapture stops at any input, so it gets a pipe that stays open and empty.
    stdio: ['pipe', 'ignore', 'pipe'],
    installHint: engine === 'ffmpeg' ? ffmpegHint(session) : undefined,
  });
  const startMs = performance.now();
  let recorded = 0;
  let stopped = false;
  const onProgress = (soFar: number): void => {
    if (recorded === 0 && seconds === null) session.note('hint: recording; press q or Ctrl-C to stop');
    recorded = Math.ceil(soFar * 1000) / 1000;
    session.progress(`recording: ${soFar.toFixed(1)} s${seconds === null ? '' : ` of ${seconds}`}`);
  };
  const kill = (): void => void child.kill('SIGKILL');
  const timers = [setTimeout(kill, (seconds ?? VIDEO_LIMITS.recordingSeconds) * 1100 + GRACE_MS)];
  if (engine === 'screencapture') timers.push(setInterval(() => stopped || onProgress(secondsSince(startMs)), 100));
  const stop = (): void => {
    if (stopped) return;
    stopped = true;
    if (engine === 'ffmpeg') {
      interrupt(child);
      timers.push(setTimeout(kill, GRACE_MS));
    } else {
      // A key is how screencapture asks to be stopped; a signal can make a timed one drop its movie, or do nothing.
      child.stdin!.on('error', () => {}).end('q');
      timers.push(setTimeout(interrupt, KEY_GRACE_MS, child), setTimeout(kill, 3 * KEY_GRACE_MS));
    }
  };
  const log = readLog(child, { onProgress });
  const guard = await stopWhenOrphaned(session, child);
  const stopListening = seconds === null && session.stdin ? onQuitKey(session.stdin(), stop) : undefined;
  if (session.signal.aborted) stop();
  session.signal.addEventListener('abort', stop);
  const tidy = (): void => {
    session.signal.removeEventListener('abort', stop);
    timers.forEach(clearTimeout);
    stopListening?.();
    guard.kill('SIGKILL');
    kill();
  };
  const [exit, errors] = await withCleanup(session, tidy, () => Promise.all([exited, log]));
  return { ...exit, errors, stopped, seconds: recorded };
}

/** Not child.kill, after which Deno reports death by the signal however the recorder ends. */
function interrupt(recorder: ChildProcess): void {
  try {
    process.kill(recorder.pid!, 'SIGINT');
  } catch (error) {
    if (systemCode(error) !== 'ESRCH') throw error;
  }
}

/** If Seer is killed outright, its end of this pipe closes, and the screen stops being recorded. */
async function stopWhenOrphaned(session: Session, recorder: ChildProcess): Promise<ChildProcess> {
  const script = 'read -r line; kill -INT "$1"';
  const { child } = await startProgram(session, '/bin/sh', ['-c', script, 'seer-record-guard', String(recorder.pid)], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  return child;
}

/** Returns a function that gives the terminal back. The end of input is not a request to stop. */
function onQuitKey(stdin: Stdin, stop: () => void): () => void {
  const setRaw = (raw: boolean): void => void stdin.setRawMode?.(raw);
  const onData = (keys: Buffer): void => void ([...keys.toString()].some(isQuitKey) && stop());
  // A terminal that has hung up fails to read, and the recording must still be saved.
  stdin.on('error', () => {});
  setRaw(true);
  stdin.on('data', onData);
  return () => {
    setRaw(false);
    stdin.off('data', onData).pause();
  };
}

function isQuitKey(key: string): boolean {
  return key.toLowerCase() === 'q' || key === CONTROL_C;
}
