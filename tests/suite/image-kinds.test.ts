import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import jpeg from 'jpeg-js';
import { expectError, expectExit, run, seer, tempDir } from '../support/cli.ts';
import { BLACK, paint, RED, WHITE, writePng } from '../support/images.ts';

const picture = (...patches) => paint(64, 32, WHITE, [0, 0, 16, 16, BLACK], ...patches);

function project(...names) {
  const cwd = tempDir();
  mkdirSync(join(cwd, 'shots'));
  for (const [index, name] of names.entries())
    writePng(join(cwd, `shots/${name}.png`), picture([30, 10, index + 1, 2, RED]));
  const here = (...args) => seer(args, { cwd });
  return { cwd, here, suite: (...flags) => here('suite', '--images', 'shots', '--baseline-dir', 'kept', ...flags) };
}

function tagged(image, orientation) {
  const exif = Buffer.from(
    `ffe10022457869660000 4d4d002a00000008 0001 0112000300000001000${orientation}0000 00000000`.replaceAll(' ', ''),
    'hex',
  );
  const { data } = jpeg.encode(image, 100);
  return Buffer.concat([data.subarray(0, 2), exif, data.subarray(2)]);
}

test('names that differ only in punctuation are separate checks', async () => {
  const { here, suite } = project('Card[1,23]', 'Card[12,3]', 'C#', 'C++', 'a b', 'a_b');
  expectExit(await suite(), 3);
  assert.equal(expectExit(await here('approve', '--all'), 0).approved.length, 6);
  assert.deepEqual(expectExit(await suite(), 0).unused_baselines, []);
});

test('unused baselines are retired recoverably, and only after a complete suite', async () => {
  const { cwd, here, suite } = project('a', 'b');
  await suite();
  await here('approve', '--all');
  rmSync(join(cwd, 'shots/b.png'));
  for (const partial of [
    ['--only', 'a'],
    ['--shard', '1/1'],
  ]) {
    await suite(...partial);
    expectError(await here('approve', '--remove-unused'), 'invalid_arguments', /no result of a complete suite/);
  }
  expectExit(await suite(), 1);
  const [removed, ...others] = expectExit(await here('approve', '--remove-unused'), 0).removed;
  assert.deepEqual(
    [removed.name, others, existsSync(removed.baseline), existsSync(removed.previous)],
    ['b', [], false, true],
  );
  expectExit(await suite(), 0);
});

test('--max-diff-pixels passes up to that many, and a share must hold too', async () => {
  const { here } = project('a', 'b');
  const compare = (...flags) => here('compare', 'shots/a.png', 'shots/b.png', '--max-diff-pixels', ...flags);
  expectExit(await compare(2), 0);
  expectExit(await compare(1), 1);
  expectExit(await compare(2, '--max-diff-percent', 0.01), 1);
});

test('WebP is read, and in a folder only on request', async () => {
  const { cwd, here, suite } = project('a');
  assert.equal(
    (await run('ffmpeg', ['-i', 'shots/a.png', '-lossless', '1', '-pix_fmt', 'bgra', 'shots/b.webp'], { cwd })).code,
    0,
  );
  expectExit(await here('compare', 'shots/a.png', 'shots/b.webp'), 0);
  assert.deepEqual(
    [expectExit(await suite(), 3).counts.total, expectExit(await suite('--webp'), 3).counts.total],
    [1, 2],
  );
  writeFileSync(join(cwd, 'cut.webp'), readFileSync(join(cwd, 'shots/b.webp')).subarray(0, 30));
  expectError(await here('compare', 'shots/a.png', 'cut.webp'), 'invalid_image', /damaged WebP/);
});

test('each orientation tag is applied as ImageMagick applies it', async () => {
  const { cwd, here } = project();
  for (let tag = 1; tag <= 8; tag++) {
    writeFileSync(join(cwd, `${tag}.jpg`), tagged(picture(), tag));
    await run('convert', [`${tag}.jpg`, '-auto-orient', '-strip', `${tag}.png`], { cwd });
    expectExit(await here('compare', `${tag}.png`, `${tag}.jpg`, '--color-threshold', 0.1), 0);
  }
  expectExit(await here('compare', '1.jpg', '3.jpg'), 1);
});

test('a baseline that was stored unrotated is compared as it is, until the run is approved', async () => {
  const { cwd, here } = project();
  const bytes = tagged(picture(), 6);
  writeFileSync(join(cwd, 'shot.jpg'), bytes);
  writePng(join(cwd, 'old.png'), jpeg.decode(bytes));
  expectExit(await here('verify', 'old.png', 'a', '--create-baseline'), 0);
  expectError(await here('verify', 'shot.jpg', 'a'), 'image_size_mismatch');
  expectExit(await here('approve', 'a'), 0);
  expectExit(await here('verify', 'shot.jpg', 'a'), 0);
});
