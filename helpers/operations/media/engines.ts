import { type Box, boxToArray, roundOutward } from '../../base/geometry.ts';
import { VIDEO_LIMITS } from '../../base/limits.ts';
import type { VideoSource } from '../../desktop/common/desktop.ts';
import type { Encoding } from './encoder.ts';
import { QUIET_ARGUMENTS } from './ffmpeg.ts';
import type { RecorderOptions } from './recorder-options.ts';

export function screencaptureArguments(options: RecorderOptions, region: Box | undefined, file: string): string[] {
  const display = options.display === undefined ? [] : ['-D', String(options.display)];
  const area = region ? ['-R', boxToArray(roundOutward(region)).join(',')] : display;
  return ['-x', '-v', '-V', String(options.seconds), ...area, file];
}

export function ffmpegArguments(
  options: RecorderOptions,
  source: VideoSource,
  encoding: Encoding,
  file: string,
): string[] {
  return [
    ...QUIET_ARGUMENTS,
    ...source.inputArguments,
    ...['-t', (options.seconds ?? VIDEO_LIMITS.recordingSeconds).toFixed(6), '-r', String(options.framerate)],
    ...['-vf', [...source.filters, ...encoding.filters].join(','), ...encoding.options, file],
  ];
}
