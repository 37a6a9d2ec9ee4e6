import { statSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { SeerError } from '../../base/errors.ts';
import { FieldError } from '../../base/fields.ts';
import { moveIntoPlace, refuseOtherKind } from '../../base/files.ts';
import type { Box, Point } from '../../base/geometry.ts';
import { grow } from '../../base/geometry.ts';
import { pathIn } from '../../base/locations.ts';
import { findProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { oneLine } from '../../base/words.ts';
import type { Image, Rgba } from '../../core/image/image.ts';
import { createImage, paste } from '../../core/image/image.ts';
import { encodePng } from '../../core/image/png-encode.ts';
import { blank } from '../../core/secrets/secret.ts';
import type { Clip } from '../../core/timeline/cut.ts';
import { cutFilm } from '../../core/timeline/cut.ts';
import { onStage, stageOf } from '../../core/timeline/scene.ts';
import { secretsOn } from '../../desktop/processes/secrets.ts';
import { filledPath, paintShapes, type Shape, strokedPath } from '../draw/paint.ts';
import { Typeface } from '../draw/typeface.ts';
import { chooseEncoding } from '../media/encoder.ts';
import { ffmpegHint, programFailure, runFfmpeg } from '../media/ffmpeg.ts';
import { withStaging } from '../media/frame-folder.ts';
import { gifArguments } from '../media/gif.ts';
import type { Story } from './story.ts';

/** In points. A small dialog's video is widened for its captions. */
const CAPTION = { height: 40, size: 16, margin: 12, leastWidth: 420 };
const MARK = { radius: 14, stroke: 3 };
const GIF_WIDTH_PX = 1280;
const FRAMES_A_SECOND = 30;
const PAPER: Rgba = [30, 32, 38, 255];
const INK: Rgba = [255, 255, 255, 255];
const MARK_COLOUR: Rgba = [255, 64, 32, 255];
const MARK_FILL: Rgba = [255, 64, 32, 50];

/** Asked before the steps, which cannot be taken back. */
export function refuseUnfitVideo(session: Session, video: string): void {
  const path = pathIn(session, video);
  if (!/\.(gif|mp4)$/i.test(video))
    throw new FieldError('video', `must end in .gif or .mp4; got ${JSON.stringify(video)}`);
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new SeerError('output_exists', `${video} is a folder; name the video's file`);
  refuseOtherKind(path, isGif(path) ? 'gif' : 'video');
  if (!findProgram(session, 'ffmpeg'))
    throw new SeerError('dependency_missing', 'a video needs ffmpeg', { nextAction: ffmpegHint(session) });
}

/** Writes the steps as a video, and gives its path, or nothing if the app never showed a window. */
export async function writeVideo(
  session: Session,
  { footage, steps }: Story,
  video: string,
  failedStep?: number,
): Promise<string | undefined> {
  const { film, inputs, stepsAtMs } = footage.recorder;
  const clips = cutFilm(film, inputs, stepsAtMs);
  const stage = stageOf(clips.map(({ shot }) => shot));
  if (!stage) return undefined;
  const path = pathIn(session, video);
  const captions = steps.map((step, index) =>
    oneLine(
      blank(`${index + 1}/${steps.length}  ${step}${index + 1 === failedStep ? '  (failed)' : ''}`, secretsOn(session)),
    ),
  );
  const typeface = new Typeface(session, captions);
  await footage.prepare(clips.map(({ shot }) => shot));
  const draw = async ({ shot, step, mark }: Clip): Promise<Image> => {
    const scene = footage.draw(stage, shot);
    if (captions.length === 0) return scene;
    const { scale } = stage;
    const width = Math.max(scene.width, Math.round(CAPTION.leastWidth * scale));
    const bar = { x: 0, y: scene.height, width, height: Math.round(CAPTION.height * scale) };
    const image = createImage({ width, height: bar.y + bar.height }, PAPER);
    const left = (width - scene.width) >> 1;
    paste(image, scene, { x: left, y: 0 });
    const at = mark && onStage(stage, { ...mark, width: 0, height: 0 });
    await paintShapes(image, [
      captionOf(typeface, captions[step - 1] ?? '', bar, scale),
      ...(at ? [markAt({ x: left + at.x, y: at.y }, scale)] : []),
    ]);
    return image;
  };

  await withStaging(session, dirname(path), async (staging) => {
    const lines: string[] = [];
    for (const [index, clip] of clips.entries()) {
      session.signal.throwIfAborted();
      session.progress(`drawing the video: ${index + 1} of ${clips.length}`);
      writeFileSync(join(staging, `${index}.png`), await encodePng(await draw(clip)));
      lines.push(`file ${index}.png`, `duration ${(clip.ms / 1000).toFixed(3)}`);
    }
    // ffmpeg gives the last entry of a list no time.
    writeFileSync(join(staging, 'frames.txt'), [...lines, lines.at(-2)].join('\n'));
    const file = `video${extname(path).toLowerCase()}`;
    const output = isGif(path) ? gifArguments(GIF_WIDTH_PX) : await mp4Arguments(session);
    const end = await runFfmpeg(session, ['-f', 'concat', '-i', 'frames.txt', ...output, file], { cwd: staging });
    if (end.exitCode !== 0) throw programFailure('ffmpeg', 'make the video', end);
    moveIntoPlace(new Map([[join(staging, file), path]]));
  });
  return path;
}

function isGif(path: string): boolean {
  return extname(path).toLowerCase() === '.gif';
}

async function mp4Arguments(session: Session): Promise<string[]> {
  const { filters, options } = await chooseEncoding(session);
  return ['-vf', [...filters, `fps=${FRAMES_A_SECOND}`].join(','), ...options, '-movflags', '+faststart'];
}

function captionOf(typeface: Typeface, text: string, bar: Box, scale: number): Shape {
  const [sizePx, marginPx] = [CAPTION.size * scale, CAPTION.margin * scale];
  const letters = [...text];
  const shown = (): string => letters.join('') + (letters.join('') === text ? '' : '…');
  while (letters.length > 0 && typeface.measure(shown(), sizePx) > bar.width - 2 * marginPx) letters.pop();
  const origin = { x: marginPx, y: bar.y + bar.height / 2 + sizePx / 3 };
  return { svg: filledPath(typeface.outline(shown(), sizePx, origin), INK), bounds: bar };
}

function markAt({ x, y }: Point, scale: number): Shape {
  const radius = MARK.radius * scale;
  const ring = `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
  return {
    svg: filledPath(ring, MARK_FILL) + strokedPath(ring, MARK_COLOUR, MARK.stroke * scale),
    bounds: grow({ x, y, width: 0, height: 0 }, radius + MARK.stroke * scale),
  };
}
