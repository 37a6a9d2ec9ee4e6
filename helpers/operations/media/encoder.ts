import type { Session } from '../../base/session.ts';
import { type FfmpegEnd, programFailure, runFfmpeg } from './ffmpeg.ts';

/** How to write a video of a screen, as .mp4, .mov, .m4v or .mkv. */
export interface Encoding {
  /** They end the filter chain, and take frames of any size and format. */
  filters: string[];
  /** They go before the output file. */
  options: string[];
}

const MAX_WIDTH_PX = 1800;

const FILTERS: string[] = [
  // 4:2:0 needs even sides; a line of padding loses nothing, as a crop would.
  'pad=ceil(iw/2)*2:ceil(ih/2)*2',
  `scale='min(${MAX_WIDTH_PX},iw)':-2:out_color_matrix=bt709`,
  'format=yuv420p',
];
const COLOURS: string[] = ['-colorspace', 'bt709', '-color_primaries', 'bt709', '-color_trc', 'bt709'];

/** Best first. A fixed quantiser keeps a still screen still; under rate control it shimmers at every keyframe. */
const ENCODERS: { name: string; tuning: string[]; warning?: string }[] = [
  // Without look-ahead it keeps up on a busy machine, and stops the moment it is asked to.
  { name: 'libx264', tuning: ['-preset', 'superfast', '-tune', 'zerolatency', '-qp', '18'] },
  { name: 'libopenh264', tuning: ['-qmin', '18', '-qmax', '18', '-g', '250'] },
  // ffmpeg's own, which needs no library.
  {
    name: 'mpeg4',
    tuning: ['-q:v', '2', '-g', '250'],
    warning:
      'this ffmpeg cannot write H.264, so the video is MPEG-4 Part 2, which browsers do not play; ' +
      'install an ffmpeg with libx264 or OpenH264',
  },
];

const BLANK_FRAME: string[] = ['-f', 'rawvideo', '-s', '64x64', '-i', 'file:/dev/zero', '-frames:v', '1'];

/** Each encoder is tried on a frame, since Fedora's ffmpeg lists OpenH264 even where only a stub of it is installed. */
export async function chooseEncoding(session: Session): Promise<Encoding> {
  let end: FfmpegEnd | undefined;
  for (const { name, tuning, warning } of ENCODERS) {
    const options = ['-an', '-c:v', name, ...tuning, ...COLOURS];
    end = await runFfmpeg(session, [...BLANK_FRAME, ...options, '-f', 'null', '-']);
    if (end.exitCode !== 0) continue;
    if (warning) session.warn(warning);
    return { filters: FILTERS, options };
  }
  throw programFailure('ffmpeg', `encode video with any of ${ENCODERS.map(({ name }) => name).join(', ')}`, end!);
}
