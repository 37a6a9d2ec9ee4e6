import { readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SummaryResult } from '../../base/contracts/media.ts';
import type { SummaryRequest } from '../../base/contracts/media-requests.ts';
import { SeerError } from '../../base/errors.ts';
import { VIDEO_LIMITS } from '../../base/limits.ts';
import { pathIn } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { pipedFile } from '../evidence/piped-file.ts';
import { programFailure, runFfmpeg } from './ffmpeg.ts';
import { defaultFolder, fillFolder, frameName, framesIn } from './frame-folder.ts';
import { gifArguments } from './gif.ts';
import { cuts, framesAtRate, keyframes, type Selection, selectTimes, spread, states } from './select.ts';
import type { TimedFrame } from './tiles.ts';
import { decodeVideo, noFrames, openVideo, pngSequence, type Video } from './video.ts';

type SummaryOptions = SummaryRequest & Required<Pick<SummaryRequest, 'mode' | 'fps' | 'max'>>;

const DEFAULT_SCENE = 0.3;
const SEQUENCE = '%d.png';
const SHEET = 'sheet.png';
const GIF = 'preview.gif';

export async function summarizeVideo(session: Session, request: SummaryRequest): Promise<SummaryResult> {
  checkRequest('summarize-video', request);
  const { mode: wanted = 'scene', fps = 2, max = 24 } = request;
  const options = { ...request, mode: wanted, fps, max };
  const video = await openVideo(session, (await pipedFile(session, request.video, 'video')).path);
  const folder = pathIn(session, request.out ?? defaultFolder(session, 'summary', video));
  // Frames of two summaries in one folder could not be told apart.
  if (framesIn(folder).length > 0) throw new SeerError('output_exists', `${request.out} already holds frame-*.png`);
  const { mode, selection } = await select(video, options, session);
  const found = selection.timesUs.length;
  if (found === 0) throw noFrames(video);
  const kept = spread(found, max);
  refuseOver(kept.length, options.sheet ? VIDEO_LIMITS.sheetFrames : VIDEO_LIMITS.summaryFrames);
  if (mode === 'scene' && kept.length < found)
    session.warn(`kept ${kept.length} of ${found} scenes; --max 0 keeps all`);
  const framesUnder = (parent: string): TimedFrame[] =>
    kept.map((position) => ({
      path: join(parent, frameName(position + 1)),
      time: Math.max(0, Math.round(selection.timesUs[position]! / 1000) / 1000),
    }));

  const gifError = await fillFolder(session, folder, async (staging) => {
    const filters = [...selection.filters, selectTimes(kept.map((position) => selection.timesUs[position]!))];
    const output = ['-frames:v', String(kept.length), ...pngSequence(SEQUENCE)];
    await decodeVideo(video, session, { activity: 'saving frames', filters, output, cwd: staging });
    if (readdirSync(staging).length !== kept.length) throw noFrames(video);
    const error = options.gif ? await writeGif(staging, request, session) : null;
    const frames = framesUnder(staging);
    for (const [index, { path }] of frames.entries()) renameSync(join(staging, `${index + 1}.png`), path);
    if (options.sheet) {
      const { contactSheet } = await import('./sheet.ts');
      const { tellingTiles } = await import('./tiles.ts');
      // The other modes, and --max 0, ask for frames whatever they show.
      const tiles = wanted === 'scene' && max > 0 ? await tellingTiles(frames, video, session) : frames;
      if (tiles.length < frames.length)
        session.warn(
          `the sheet shows ${tiles.length} of ${frames.length} frames, as the rest add little; --max 0 shows all`,
        );
      const columns = options.sheet_cols ?? Math.ceil(Math.sqrt(tiles.length));
      writeFileSync(join(staging, SHEET), await contactSheet(tiles, columns, session));
    }
    return error;
  });

  return {
    video_path: video.path,
    frames_dir: folder,
    mode_requested: options.mode,
    mode_used: mode,
    fallback_used: mode !== options.mode,
    scene_threshold: options.scene ?? DEFAULT_SCENE,
    fps: options.fps,
    max_frames: max,
    frame_count: kept.length,
    frames_found: found,
    frames: framesUnder(folder),
    sheet_path: options.sheet ? join(folder, SHEET) : null,
    gif_path: options.gif && !gifError ? join(folder, GIF) : null,
    gif_error: gifError,
    duration: video.seconds,
  };
}

async function select(
  video: Video,
  { mode, scene, fps }: SummaryOptions,
  session: Session,
): Promise<{ mode: SummaryOptions['mode']; selection: Selection }> {
  if (mode === 'keyframes') return { mode, selection: await keyframes(video, session) };
  if (mode === 'scene') {
    const selection = await (scene === undefined ? states(video, DEFAULT_SCENE, session) : cuts(video, scene, session));
    if (selection.timesUs.length >= 2) return { mode, selection };
    const advice = scene === undefined ? '' : ' (without --scene, small changes count too)';
    session.warn(`found no change of scene${advice}; falling back to ${fps} fps`);
  }
  return { mode: 'fps', selection: await framesAtRate(video, fps, session) };
}

/** Each saved frame once. Returns what went wrong, if anything. */
async function writeGif(
  folder: string,
  { gif_width = 640, gif_fps = 12 }: SummaryRequest,
  session: Session,
): Promise<string | null> {
  session.progress('making the GIF');
  const args = ['-framerate', String(gif_fps), '-i', SEQUENCE, ...gifArguments(gif_width), GIF];
  const end = await runFfmpeg(session, args, { cwd: folder });
  if (end.exitCode === 0) return null;
  rmSync(join(folder, GIF), { force: true });
  const { message } = programFailure('ffmpeg', 'make the GIF', end);
  session.warn(message);
  return message;
}

function refuseOver(count: number, limit: number): void {
  if (count <= limit) return;
  throw new SeerError('input_too_large', `the summary would have ${count} frames, over the limit of ${limit}`, {
    nextAction: 'Lower --max, or use "seer extract-frames".',
  });
}
