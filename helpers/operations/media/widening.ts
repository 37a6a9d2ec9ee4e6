import { dirname, extname, join } from 'node:path';
import { messageOf, SeerError } from '../../base/errors.ts';
import { moveIntoPlace, withTempDir } from '../../base/files.ts';
import type { Box } from '../../base/geometry.ts';
import { centre, containsBox, containsPoint, intersect, union } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import { uninterrupted } from '../../base/session.ts';
import { poll, secondsSince } from '../../base/time.ts';
import type { DesktopSession, Window } from '../../desktop/common/desktop.ts';
import { listView } from '../observe/framing.ts';
import { watching } from '../observe/watched.ts';
import { chooseEncoding } from './encoder.ts';
import { programFailure, runFfmpeg } from './ffmpeg.ts';
import { withStaging } from './frame-folder.ts';
import type { Recording } from './record.ts';
import { record } from './record.ts';
import type { RecorderOptions } from './recorder-options.ts';
import { openVideo } from './video.ts';

const POLL_MS = 100;
/** Each is a recorder that runs to the end. The last takes the whole display, so that none is needed after it. */
const MAX_WIDER_TAKES = 3;
/** A recorder needs about this long to start. */
const LEAST_SECONDS = 0.3;

interface Take {
  region: Box;
  path: string;
  /** Into the video. */
  atSeconds: number;
}

/**
 * Records a window with its dialogs and menus. When one opens beyond the recorded area, a further recorder takes
 * the wider area from then on, and the takes are laid over each other at the end.
 */
export async function recordView(
  session: DesktopSession,
  window: Window,
  path: string,
  options: RecorderOptions,
): Promise<Recording> {
  const there = watching(session, { windowId: window.id });
  const displays = await session.desktop.listDisplays(session.signal);
  const display = (displays.find(({ bounds }) => containsPoint(bounds, centre(window.bounds))) ?? displays[0]!).bounds;
  const withOverhang = async (region: Box): Promise<Box> => {
    const { windows } = await listView(there, window.id).catch((error) =>
      error instanceof SeerError ? { windows: [] } : Promise.reject(error),
    );
    return windows
      .slice(1)
      .flatMap(({ bounds }) => intersect(bounds, display) ?? [])
      .reduce(union, region);
  };
  const first: Take = { region: await withOverhang(window.bounds), path, atSeconds: 0 };

  return withTempDir(session, async (scratch) => {
    const startMs = performance.now();
    const ended = new AbortController();
    const wider: Promise<Take>[] = [];
    let [covered, needed] = [first.region, first.region];
    const following = poll({ intervalMs: POLL_MS, signal: ended.signal }, async () => {
      needed = await withOverhang(needed);
      const atSeconds = secondsSince(startMs);
      const seconds = options.seconds && options.seconds - atSeconds;
      if (containsBox(covered, needed) || (seconds !== null && seconds < LEAST_SECONDS)) return;
      covered = wider.length + 1 < MAX_WIDER_TAKES ? needed : display;
      const take = { region: covered, path: join(scratch, `${wider.length}${extname(path)}`), atSeconds };
      // screencapture counts in whole seconds, and may keep nothing if it is stopped.
      const isTimed = options.engine === 'screencapture';
      const signal = isTimed ? session.signal : ended.signal;
      const quiet = { ...session, signal, stdin: undefined, warn() {}, note() {}, progress() {} };
      wider.push(record(quiet, take, { ...options, seconds: isTimed ? Math.ceil(seconds!) : null }).then(() => take));
      wider.at(-1)!.catch(() => {});
    }).catch(() => {});
    const recording = await record(session, first, options).finally(async () => {
      ended.abort();
      await Promise.allSettled([following, ...wider]);
    });
    if (wider.length === 0) return recording;
    // The video cannot be made again, so it is kept as it is if this fails.
    await Promise.all(wider)
      .then((takes) =>
        withStaging(session, dirname(path), (staging) =>
          layOver(uninterrupted(session), [first, ...takes], needed, staging),
        ),
      )
      .catch((error) => session.warn(`the video cuts off a dialog or a menu beside the window: ${messageOf(error)}`));
    return recording;
  });
}

/** Replaces the first take's file. */
async function layOver(session: Session, takes: Take[], area: Box, staging: string): Promise<void> {
  const videos = await Promise.all(takes.map(({ path }) => openVideo(session, path)));
  const widths = videos.map(({ width }) => width);
  // An odd width has gained a pixel.
  const scales = takes.map(({ region: { width } }, at) =>
    Math.abs(widths[at]! - width) <= 1 ? 1 : widths[at]! / width,
  );
  const px = (points: number): number => Math.round(points * scales[0]!);
  const corner = ({ region }: Take): string => `${px(region.x - area.x)}:${px(region.y - area.y)}`;
  const { filters, options } = await chooseEncoding(session);
  const graph = [
    `[0]format=rgb24,pad=${px(area.width) + 2}:${px(area.height) + 2}:${corner(takes[0]!)},crop=iw-2:ih-2:0:0[sum0]`,
    ...takes
      .slice(1)
      .flatMap((take, before) => [
        `[${before + 1}]scale=iw*${scales[0]! / scales[before + 1]!}:-1,setpts=PTS+${take.atSeconds}/TB[take${before}]`,
        `[sum${before}][take${before}]overlay=${corner(take)}:format=rgb[sum${before + 1}]`,
      ]),
    `[sum${takes.length - 1}]${filters.join(',')}`,
  ];
  const { path } = takes[0]!;
  const whole = join(staging, `whole${extname(path)}`);
  const length = videos[0]!.seconds === null ? [] : ['-t', String(videos[0]!.seconds)];
  const inputs = takes.flatMap((take) => ['-i', `file:${take.path}`]);
  const end = await runFfmpeg(session, [
    ...inputs,
    '-filter_complex',
    graph.join(';'),
    ...length,
    ...options,
    `file:${whole}`,
  ]);
  if (end.exitCode !== 0) throw programFailure('ffmpeg', 'join the takes', end);
  moveIntoPlace(new Map([[whole, path]]));
}
