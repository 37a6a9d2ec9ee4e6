import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { expectExit } from '../support/cli.ts';
import { pixelAt, readPng } from '../support/images.ts';
import { seerInProcess } from '../support/in-process.ts';
import { boxWhen, colourAt, joinVideos, makeVideo, playable } from './support.ts';

/** One second, with a white square that would show any stretching. */
const part = (colour, size, ...options) =>
  makeVideo(`color=${colour}:s=${size}:r=10:d=1,format=yuv444p,${boxWhen('1', 'white', [20, 20, 40, 40])}`, {
    name: 'part.ts',
    options: ['-bf', '0', ...options],
  });
const parts = [part('red', '160x120'), part('lime', '240x80'), part('blue', '100x150')];
const resized = joinVideos(parts);

async function extract(video) {
  const result = await seerInProcess(['extract-frames', video, '--fps', '2', '--json']);
  const folder = expectExit(result, 0).frames_dir;
  return { paths: readdirSync(folder).map((name) => join(folder, name)), stderr: result.stderr };
}

test('frames of a video that changes size keep their count, their moments and their shape', async () => {
  const { paths, stderr } = await extract(resized);
  assert.equal(stderr, 'warn: the video changes size; each frame is padded with grey to 240x150\n');
  assert.equal(paths.map((path) => colourAt(path)).join(' '), 'red red lime lime blue blue');
  for (const path of paths) {
    const frame = readPng(path);
    assert.deepEqual([frame.width, frame.height, pixelAt(frame, 239, 149)], [240, 150, [128, 128, 128, 255]]);
    const isWhite = [22, 57, 63].map((at) =>
      [colourAt(path, at, 40), colourAt(path, 40, at)].map((c) => c === 'white'),
    );
    assert.deepEqual(isWhite.flat(), [true, true, true, true, false, false]);
  }
});

test('every mode of a summary gives such a video its true times', async () => {
  const modes = {
    scene: '0 red, 1 lime, 2 blue',
    keyframes: '0 red, 1 lime, 2 blue',
    fps: '0 red, 0.5 red, 1 lime, 1.5 lime, 2 blue, 2.5 blue',
  };
  for (const [mode, expected] of Object.entries(modes)) {
    const summary = expectExit(await seerInProcess(['summarize-video', resized, '--mode', mode, '--gif', '--json']), 0);
    assert.equal(summary.frames.map(({ path, time }) => `${time} ${colourAt(path)}`).join(', '), expected);
    const { width, height, frames } = playable(summary.gif_path);
    assert.deepEqual([width, height, frames], [240, 150, summary.frame_count]);
  }
});

test('a change of pixel format alone repeats no frames, and needs no warning', async () => {
  const { paths, stderr } = await extract(joinVideos([parts[0], part('blue', '160x120', '-pix_fmt', 'yuv444p')]));
  assert.deepEqual([paths.map((path) => colourAt(path)).join(' '), stderr], ['red red blue blue', '']);
});

test('a video on its side is turned the same way whether or not it changes size', async () => {
  for (const angle of [90, 270]) {
    const turned = { name: 'turned.mp4', options: ['-metadata:s:v', `rotate=${angle}`] };
    const small = part('blue', '100x100');
    const [steady, changing] = await Promise.all(
      [[parts[0]], [parts[0], small]].map(async (list) => (await extract(joinVideos(list, turned))).paths),
    );
    const corners = (path) => [40, 80].flatMap((x) => [40, 120].map((y) => colourAt(path, x, y)));
    assert.deepEqual(corners(changing[0]), corners(steady[0]));
    assert.equal(changing.length, 4);
  }
});
