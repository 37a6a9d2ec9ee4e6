import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, test } from 'node:test';
import which from 'which';
import { eventually, expectExit, ROOT, run, SEER, script, start, tempDir } from '../support/cli.ts';
import { paint, RED, readPng, writePng } from '../support/images.ts';
import { seerInProcess } from '../support/in-process.ts';
import { boxWhen, colourAt, makeVideo, playable, readWords } from './support.ts';

// Red, then green from 1.2 s, then blue from 2.3 s; a keyframe every second.
const COLOURS = `color=red:s=160x120:r=10:d=3,${boxWhen('gte(t,1.15)', 'lime')},${boxWhen('gte(t,2.25)', 'blue')}`;
const colours = makeVideo(COLOURS, { name: 'My Clip.mp4', options: ['-g', '10', '-sc_threshold', '0'] });
const still = makeVideo('color=white:s=160x120:r=10:d=2');

const summarize = async (video, ...flags) =>
  expectExit(await seerInProcess(['summarize-video', video, '--json', ...flags]), 0);
const timeline = ({ frames }) => frames.map(({ path, time }) => `${basename(path)} ${time} ${colourAt(path)}`);
const times = ({ frames }) => frames.map(({ time }) => time);

describe('extract-frames', () => {
  test('frame n shows the moment (n - 1) / fps, and the folder is printed as typed', async () => {
    const cwd = tempDir();
    const result = await script('extract-frames', [colours, '--fps', '2', '--out', './out'], { cwd });
    assert.deepEqual([result.code, result.stdout, result.stderr], [0, './out\n', '']);
    const names = readdirSync(join(cwd, 'out'));
    assert.deepEqual([names[0], names.at(-1)], ['frame-0001.png', 'frame-0006.png']);
    assert.equal(names.map((name) => colourAt(join(cwd, 'out', name))).join(' '), 'red red red lime lime blue');
  });

  test('takes the video from a pipe, and picks a folder named after it', async () => {
    const cwd = tempDir();
    const input = JSON.stringify({ video_path: colours });
    const { frames_dir, ...rest } = expectExit(
      await seerInProcess(['extract-frames', '-', '--json'], { cwd, input }),
      0,
    );
    assert.deepEqual(rest, { video_path: colours, fps: 10, frame_count: 30 });
    assert.match(frames_dir.replace(cwd, ''), /^\/\.seer\/record\/frames-my-clip-\d{8}-\d{6}-\d+-\d+$/);
    assert.equal(readdirSync(frames_dir).length, 30);
  });

  test("keeps a folder's other files, and warns of frames that an earlier run left", async () => {
    const out = tempDir();
    writeFileSync(join(out, 'notes.txt'), 'old');
    for (const name of ['frame-0001.png', 'frame-0009.png']) writePng(join(out, name), paint(8, 8, RED));
    const result = await seerInProcess(['extract-frames', still, '--fps', '1', '--out', out]);
    assert.match(result.stderr, /^warn: .* still holds 1 frame of an earlier run, from frame-0009\.png/);
    assert.deepEqual(readdirSync(out), ['frame-0001.png', 'frame-0002.png', 'frame-0009.png', 'notes.txt']);
    assert.equal(colourAt(join(out, 'frame-0001.png')), 'white');
  });
});

describe('summarize-video', () => {
  test('gives each scene with its time, a labelled sheet and a GIF of every frame', async () => {
    const summary = await summarize(colours, '--sheet', '--gif');
    assert.deepEqual(timeline(summary), ['frame-0001.png 0 red', 'frame-0002.png 1.2 lime', 'frame-0003.png 2.3 blue']);
    const { frames, frames_dir, ...rest } = summary;
    assert.deepEqual(rest, {
      ...{ video_path: colours, mode_requested: 'scene', mode_used: 'scene', fallback_used: false },
      ...{ scene_threshold: 0.3, fps: 2, max_frames: 24, frame_count: 3, frames_found: 3, duration: 3 },
      ...{ sheet_path: join(frames_dir, 'sheet.png'), gif_path: join(frames_dir, 'preview.gif'), gif_error: null },
    });
    assert.equal(readdirSync(frames_dir).length, 5);
    const tiles = [
      [90, 100],
      [260, 100],
      [90, 260],
    ].map(([x, y]) => colourAt(summary.sheet_path, x, y));
    assert.deepEqual(tiles, ['red', 'lime', 'blue']);
    assert.match(readWords(summary.sheet_path), /0\.00.*1\.20.*2\.30/s);
    const gif = playable(summary.gif_path);
    assert.deepEqual([gif.frames, gif.width, gif.height], [3, 160, 120]);
  });

  test('finds a small change beside a large one, but not a blinking caret; --scene finds only the large', async () => {
    const tick = boxWhen('between(t,0.95,1.25)', 'black', [900, 500, 12, 12]);
    const caret = boxWhen('lt(mod(t+0.15,1),0.5)', 'black', [300, 200, 2, 28]);
    const video = makeVideo(`color=white:s=1440x900:r=10:d=3,${caret},${tick},${boxWhen('gte(t,2.45)', 'blue')}`);
    const [usual, cutsOnly] = [await summarize(video, '--sheet'), await summarize(video, '--scene', '0.3')];
    assert.deepEqual(times(usual), [0, 1, 1.3, 2.5]);
    assert.deepEqual(times(cutsOnly), [0, 2.5]);
    assert.equal(readPng(usual.frames[0].path).width, 1440);
    assert.equal(readPng(usual.sheet_path).width, 2000);
  });

  test('gives true times for a video that has frames only when something changes', async () => {
    const video = makeVideo(`${COLOURS},select='eq(n,0)+eq(n,12)+eq(n,23)'`, {
      name: 'a.mov',
      options: ['-fps_mode', 'vfr'],
    });
    assert.deepEqual(times(await summarize(video)), [0, 1.2, 2.3]);
  });

  test('falls back to a steady rate, with a warning, when nothing changes', async () => {
    const result = await seerInProcess(['summarize-video', still, '--json']);
    const { mode_used, fallback_used } = expectExit(result, 0);
    assert.deepEqual([mode_used, fallback_used, times(result.json)], ['fps', true, [0, 0.5, 1, 1.5]]);
    assert.equal(result.stderr, 'warn: found no change of scene; falling back to 2 fps\n');
  });

  test('--max keeps the first and last frames, and their numbers', async () => {
    const summary = await summarize(colours, '--mode', 'fps', '--fps', '3', '--max', '3');
    assert.deepEqual(timeline(summary), [
      'frame-0001.png 0 red',
      'frame-0005.png 1.333 lime',
      'frame-0009.png 2.667 blue',
    ]);
    assert.equal((await summarize(colours, '--mode', 'fps', '--fps', '50', '--max', '0')).frame_count, 150);
    assert.match((await seerInProcess(['summarize-video', colours, '--max', '1'])).stderr, /kept 1 of 3 scenes/);
  });

  test('keyframes mode, with a one-column sheet and a narrower, slower GIF', async () => {
    const flags = ['--sheet', '--sheet-cols', '1', '--gif', '--gif-width', '80', '--gif-fps', '1'];
    const summary = await summarize(colours, '--mode', 'keyframes', ...flags);
    assert.deepEqual(timeline(summary), ['frame-0001.png 0 red', 'frame-0002.png 1 red', 'frame-0003.png 2 lime']);
    assert.equal(readPng(summary.sheet_path).width, 184);
    const { width, height, seconds } = playable(summary.gif_path);
    assert.deepEqual([width, height, Math.round(seconds)], [80, 60, 3]);
  });

  test('a GIF that fails only warns', async () => {
    const bin = tempDir();
    const withoutGif = `#!/bin/sh\ncase "$*" in *.gif) echo 'Unknown encoder' >&2; exit 1 ;; esac\nexec ${which.sync('ffmpeg')} "$@"`;
    writeFileSync(join(bin, 'ffmpeg'), withoutGif, { mode: 0o755 });
    const result = await seerInProcess(['summarize-video', colours, '--gif', '--json'], {
      env: { PATH: `${bin}:${process.env.PATH}` },
    });
    const { gif_path, gif_error, frame_count } = expectExit(result, 0);
    assert.deepEqual([gif_path, gif_error, frame_count], [null, 'ffmpeg could not make the GIF: Unknown encoder', 3]);
    assert.equal(result.stderr, `warn: ${gif_error}\n`);
  });

  test('runs from source under Deno', async () => {
    const args = ['run', '-A', join(ROOT, 'scripts/summarize-video.ts'), colours, '--sheet', '--json'];
    assert.deepEqual(times(expectExit(await run(join(ROOT, 'node_modules/.bin/deno'), args), 0)), [0, 1.2, 2.3]);
  });
});

describe('both commands', () => {
  const COMMANDS = ['extract-frames', 'summarize-video'];

  test('take names that ffmpeg would read as a protocol, a pattern or an option', async () => {
    const name = `-pipe:1 %d 'a' "b"\né.mp4`;
    const cwd = dirname(makeVideo(COLOURS, { name }));
    const frames = await seerInProcess(['extract-frames', '--out=-x:%03d y', '--fps', '1', '--', name], { cwd });
    assert.equal(frames.stdout, '-x:%03d y\n', frames.stderr);
    assert.equal(colourAt(join(cwd, '-x:%03d y/frame-0003.png')), 'lime');
    const summary = await seerInProcess(['summarize-video', '--out', "50%:'s/", '--sheet', '--gif', '--', name], {
      cwd,
    });
    assert.equal(summary.stdout, "50%:'s/\n50%:'s/sheet.png\n50%:'s/preview.gif\n", summary.stderr);
  });

  test('refuse a video that is cut off, and leave nothing behind', async () => {
    const kinds = [{ name: 'a.mp4' }, { name: 'b.mp4', options: ['-movflags', '+faststart'] }, { name: 'c.mkv' }];
    for (const kind of kinds) {
      const video = makeVideo('testsrc2=s=160x120:r=10:d=3', kind);
      const bytes = readFileSync(video);
      writeFileSync(video, bytes.subarray(0, bytes.length * 0.7));
      for (const command of COMMANDS) {
        const result = await seerInProcess([command, video, '--out', 'out'], { cwd: dirname(video) });
        assert.deepEqual([result.code, result.stdout, readdirSync(dirname(video))], [1, '', [kind.name]]);
        assert.match(result.stderr, /^error: .* is cut off, damaged or not a video \(.+\)\nhint: /);
      }
    }
  });

  test('say what is wrong with the input', async () => {
    const cwd = tempDir();
    writeFileSync(join(cwd, 'empty.mp4'), '');
    mkdirSync(join(cwd, 'used'));
    writeFileSync(join(cwd, 'used/frame-0001.png'), 'kept');
    const long = makeVideo('color=s=16x16:r=1/100:d=2000');
    const cases = [
      [['extract-frames'], /VIDEO is required/],
      [['extract-frames', 'gone.mp4'], /video not found/],
      [['extract-frames', 'used'], /is not a file/],
      [['extract-frames', still, '--fps', '0'], /--fps must be a number/],
      [['extract-frames', still, '--out', 'empty.mp4'], /is a file; give a folder/],
      [['extract-frames', long, '--fps', '1000'], /2000000 frames, over the limit of 1000000/],
      [['summarize-video', 'empty.mp4'], /cut off, damaged or not a video/],
      [['summarize-video', makeVideo('sine=d=0.1')], /it has no pictures/],
      [['summarize-video', still, '--out', 'used'], /used already holds frame-\*\.png/],
      [['summarize-video', still, '--scene', '1.5'], /--scene must be a number from 0 to 1/],
      [['summarize-video', long, '--mode', 'fps', '--max', '0'], /4000 frames, over the limit of 2000/],
      [['summarize-video', long, '--mode', 'fps', '--max', '401', '--sheet'], /401 frames, over the limit of 400/],
    ];
    for (const [args, message] of cases) {
      const result = await seerInProcess(args, { cwd });
      assert.deepEqual([result.code, result.stdout], [1, ''], result.stderr);
      assert.match(result.stderr, message);
    }
    assert.deepEqual(readdirSync(cwd, { recursive: true }).sort(), ['empty.mp4', 'used', 'used/frame-0001.png']);
  });

  test('say how to install a missing ffmpeg', async () => {
    const cwd = tempDir();
    const bin = tempDir();
    for (const name of ['node', 'dirname', 'basename', 'readlink', 'ffprobe'])
      symlinkSync(which.sync(name), join(bin, name));
    for (const command of COMMANDS) {
      const result = await seerInProcess([command, still, '--out', 'out'], { cwd, env: { PATH: bin } });
      assert.match(result.stderr, /^error: ffmpeg is not installed.*\nhint: .*install ffmpeg/);
      assert.deepEqual([result.code, readdirSync(cwd)], [1, []]);
    }
  });

  test('leave nothing behind when interrupted', async () => {
    const cwd = tempDir();
    const long = makeVideo('color=s=64x64:r=1/100:d=900');
    const { child, done } = start(SEER, ['extract-frames', long, '--fps', '1000', '--out', 'out'], { cwd });
    await eventually(() => readdirSync(cwd).some((name) => existsSync(join(cwd, name, 'frame-0001.png'))), 'a frame');
    child.kill('SIGTERM');
    assert.deepEqual([(await done).code, readdirSync(cwd)], [143, []]);
  });
});
