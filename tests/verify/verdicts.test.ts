import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { buildPng, dpiChunk, uint32 } from '../image/png-builder.ts';
import { expectError, expectExit } from '../support/cli.ts';
import { BLACK, BLUE, paint, pixelAt, RED, readPng, WHITE } from '../support/images.ts';
import { changedPixels, project, verifyPair } from './in-process.ts';
import { assertFields, MARKED, PLAIN } from './support.ts';

const grey = (level) => [level, level, level, 255];
const solid = (colour) => paint(10, 10, colour);
const dot = (x, y) => paint(20, 20, WHITE, [x, y, 1, 1, BLACK]);
const atDpi = (image, ...dpi) => buildPng(image, { extra: [dpiChunk(...dpi)] });

describe('what counts as a change', () => {
  test('faint changes of colour fail, and show as solid red in the diff', async () => {
    assert.equal(await changedPixels(solid(WHITE), solid(grey(0xf2))), 100);
    assert.equal(await changedPixels(solid(BLACK), solid(grey(0x1a))), 100);
    const result = expectExit(await verifyPair(PLAIN, paint(20, 20, WHITE, [4, 4, 1, 1, [255, 255, 254, 255]])), 1);
    const diff = readPng(result.diff_image);
    assert.deepEqual([pixelAt(diff, 4, 4), pixelAt(diff, 5, 4)], [RED, WHITE]);
  });

  test('white or black that turns transparent fails, with the tolerances too', async () => {
    for (const colour of [WHITE, BLACK]) {
      for (const flags of [[], ['--color-threshold', 0.1], ['--ignore-antialiasing']]) {
        assert.equal(await changedPixels(solid(colour), solid(colour.with(3, 0)), ...flags), 100, `${colour} ${flags}`);
      }
    }
  });

  test('transparent pixels are equal whatever colour they hide', async () => {
    assert.equal(await changedPixels(solid([0, 0, 0, 0]), solid([255, 255, 255, 0])), 0);
  });

  test('one pixel in five million fails, and is never worded as 0%', async () => {
    const pair = [paint(2500, 2000, WHITE), paint(2500, 2000, WHITE, [2499, 1999, 1, 1, BLACK])];
    const result = await verifyPair(...pair);
    assertFields(expectExit(result, 1), { pixels_changed: 1, percent_changed: 0 });
    assert.match(result.json.summary, /1 pixel \(less than 0\.001%\)/);
    assert.doesNotMatch(result.stdout + result.stderr, /[^\d.]0(\.0+)? ?%/);
  });

  test('the threshold is inclusive, and applies to the unrounded share', async () => {
    assert.match(expectExit(await verifyPair(PLAIN, MARKED, '--max-diff-percent=1.5'), 0).summary, /6 pixels.*within/);
    const third = [paint(3, 1, WHITE), paint(3, 1, WHITE, [0, 0, 1, 1, BLACK])];
    assert.equal(expectExit(await verifyPair(...third, '--max-diff-percent', 33.333), 1).percent_changed, 33.333);
  });

  test('a share exactly at the threshold passes, whatever its binary fraction', async () => {
    for (const count of [1, 3, 7, 29, 57]) {
      const pair = [paint(100, 100, WHITE), paint(100, 100, WHITE, [0, 0, count, 1, BLACK])];
      expectExit(await verifyPair(...pair, '--max-diff-percent', (count / 100).toFixed(2)), 0);
    }
  });
});

describe('masks', () => {
  test('a mask is half-open', async () => {
    for (const [x, y, changed] of [
      [10, 7, 1],
      [9, 7, 0],
      [7, 10, 1],
      [5, 5, 0],
      [4, 5, 1],
    ]) {
      assert.equal(await changedPixels(PLAIN, dot(x, y), '--ignore-rect', '5,5,5,5'), changed, `${x},${y}`);
    }
  });

  test('their union is neither changed nor compared, and is transparent in the diff', async () => {
    const result = expectExit(
      await verifyPair(PLAIN, MARKED, '--ignore-rect', '0,0,3,10', '--ignore-rect=0, 5, 10, 5'),
      1,
    );
    assertFields(result, { pixels_excluded: 65, pixels_total: 335, pixels_changed: 4, percent_changed: 1.194 });
    assert.deepEqual(result.options.ignore_rects, [
      [0, 0, 3, 10],
      [0, 5, 10, 5],
    ]);
    assert.deepEqual(result.comparison_options.ignore_rects, ['0,0,3,10', '0, 5, 10, 5']);
    const diff = readPng(result.diff_image);
    assert.deepEqual([pixelAt(diff, 2, 3)[3], pixelAt(diff, 3, 3)], [0, RED]);
  });

  test('a malformed mask is refused before anything is written', async () => {
    const here = project({ baseline: PLAIN, 'now.png': PLAIN });
    for (const mask of ['1,2,3', '1,2,3,4,5', '-1,0,2,2', '0,0,0,2', '0,0,1.5,2', '0,,2,2', '0x1,0,2,2', '']) {
      expectError(await here.verify('--ignore-rect', mask), 'invalid_arguments', /--ignore-rect must be X,Y,W,H/);
    }
    assert.deepEqual(here.files('.seer'), ['loop/baselines/home.png']);
  });

  test('a mask past the edge, or masking everything, is an error even for identical images', async () => {
    expectError(await verifyPair(PLAIN, PLAIN, '--ignore-rect', '15,15,6,5'), 'invalid_arguments', /15,15,6,5.*20x20/);
    const halves = ['--ignore-rect', '0,0,20,10', '--ignore-rect', '0,10,20,10'];
    expectError(await verifyPair(PLAIN, PLAIN, ...halves), 'invalid_arguments', /whole image/);
  });
});

describe('size and scale', () => {
  test('another size is a mismatch, even with as many pixels and a threshold of 100', async () => {
    for (const [width, height] of [
      [10, 11],
      [11, 10],
      [20, 5],
    ]) {
      const result = await verifyPair(solid(WHITE), paint(width, height, WHITE), '--max-diff-percent', 100);
      expectError(result, 'image_size_mismatch', RegExp(`10x10.*${width}x${height}`));
    }
  });

  test('one more row gives both sizes and a picture with that row marked', async () => {
    const result = await verifyPair(paint(393, 420, WHITE), paint(393, 421, WHITE));
    const { artifacts } = expectError(result, 'image_size_mismatch', /height grew by 1 px.*393x420.*393x421/);
    assert.equal(artifacts.diff, null);
    const picture = readPng(artifacts.size_comparison);
    assert.deepEqual(pixelAt(picture, picture.width - 100, 419), WHITE);
    assert.notDeepEqual(pixelAt(picture, picture.width - 100, 420), WHITE);
  });

  test('a Retina capture against a plain one says that the scale differs', async () => {
    const result = await verifyPair(atDpi(paint(40, 30, WHITE), 72), atDpi(paint(80, 60, WHITE), 144));
    expectError(result, 'image_size_mismatch', /40x30 at 72 DPI.*80x60 at 144 DPI.*the scale differs/);
    expectError(await verifyPair(PLAIN, paint(40, 40, WHITE)), 'image_size_mismatch', /scale probably differs/);
  });

  test('DPI is equal within 0.1 or 0.1% on each axis', async () => {
    for (const [before, after, equal] of [
      [[72], [72.08], true],
      [[72], [72.15], false],
      [[600], [600.5], true],
      [[600], [600.8], false],
      [[72, 72], [72, 144], false],
    ]) {
      const result = await verifyPair(atDpi(PLAIN, ...before), atDpi(PLAIN, ...after));
      if (equal) assertFields(expectExit(result, 0).scale_evidence, { png_dpi_comparable: true, dpi_mismatch: false });
      else expectError(result, 'image_scale_mismatch', /the scale differs/);
    }
  });

  test('DPI that is absent or has no unit neither blocks nor matches', async () => {
    for (const current of [PLAIN, atDpi(PLAIN, 144, 144, 0)]) {
      const result = expectExit(await verifyPair(atDpi(PLAIN, 72), current), 0);
      assertFields(result, { baseline_dpi: { x: 2835 * 0.0254, y: 2835 * 0.0254 }, current_dpi: null });
      assertFields(result.scale_evidence, { png_dpi_comparable: false, dpi_mismatch: false });
    }
  });

  test("--resize compares on the baseline's grid, masks included, and keeps the original", async () => {
    const current = atDpi(paint(80, 60, BLUE, [60, 40, 8, 8, RED]), 144);
    const here = project({ baseline: atDpi(paint(40, 30, BLUE), 72), 'now.png': current });
    const result = expectExit(await here.verify('--resize'), 1);
    assertFields(result, { resized: true, size: { width: 40, height: 30 }, current_size: { width: 80, height: 60 } });
    assertFields(result.scale_evidence, { size_match: false, resize_requested: true, normalization_applied: true });
    assert.equal(readPng(result.diff_image).width, 40);
    assert.deepEqual(readFileSync(result.current), current);
    expectExit(await here.verify('--resize', '--ignore-rect', '26,16,12,12'), 0);
  });

  test('--resize resamples only when the size differs', async () => {
    const lifted = expectExit(await verifyPair(atDpi(MARKED, 72), atDpi(MARKED, 144), '--resize'), 0);
    assert.deepEqual([lifted.resized, lifted.scale_evidence.normalization_applied], [false, true]);
    const idle = expectExit(await verifyPair(MARKED, MARKED, '--resize'), 0);
    assertFields(idle.scale_evidence, { resize_requested: true, normalization_applied: false });
  });

  test('--resize keeps a flat colour exact at any ratio, and keeps transparency', async () => {
    const colour = [37, 99, 235, 255];
    for (const size of [
      [7, 9],
      [33, 17],
      [1, 1],
    ]) {
      assert.equal(await changedPixels(solid(colour), paint(...size, colour), '--resize'), 0, `${size}`);
    }
    assert.equal(await changedPixels(solid(BLACK), paint(20, 20, [0, 0, 0, 0]), '--resize'), 100);
  });
});

describe('colour profiles', () => {
  const tagged = (colour, chunk) => buildPng(solid(colour), { extra: [chunk] });
  const srgb = tagged(RED, ['sRGB', Buffer.from([0])]);
  /** As macOS embeds one: labelled "ICC Profile", with its name in the description tag. */
  const embedded = (name) => {
    const text = Buffer.from(name, 'utf16le').swap16();
    const tag = [Buffer.from('mluc'), uint32(0, 1, 12), Buffer.from('enUS'), uint32(text.length, 28), text];
    const icc = Buffer.concat([
      Buffer.alloc(128),
      uint32(1),
      Buffer.from('desc'),
      uint32(144, 28 + text.length),
      ...tag,
    ]);
    return ['iCCP', Buffer.concat([Buffer.from('ICC Profile\0\0'), deflateSync(icc)])];
  };

  test('one red saved as sRGB and as Display P3 fails, and the result names both profiles', async () => {
    for (const chunk of [embedded('Display P3'), ['cICP', Buffer.from([12, 13, 0, 1])]]) {
      const result = expectExit(await verifyPair(srgb, tagged([234, 51, 35, 255], chunk)), 1);
      assertFields(result.color_profile_mismatch, { baseline: 'sRGB', current: 'Display P3' });
    }
  });

  test('sRGB is the same profile however it is declared', async () => {
    for (const current of [solid(RED), tagged(RED, embedded('sRGB IEC61966-2.1'))]) {
      assert.equal(expectExit(await verifyPair(srgb, current), 0).color_profile_mismatch, null);
    }
  });
});

describe('tolerances', () => {
  test('--color-threshold forgives a faint shift, counts it, and still sees a real change', async () => {
    const faint = expectExit(await verifyPair(PLAIN, paint(20, 20, grey(250)), '--color-threshold', 0.1), 0);
    assertFields(faint, { pixels_changed: 0, pixels_forgiven: 400 });
    assert.match(faint.summary, /400 pixels fell within the tolerance/);
    assert.equal(
      await changedPixels(PLAIN, paint(20, 20, grey(250), [3, 3, 2, 2, BLACK]), '--color-threshold', 0.1),
      4,
    );
    assert.equal(await changedPixels(PLAIN, paint(20, 20, grey(254)), '--color-threshold', 0), 400);
  });

  test('--ignore-antialiasing forgives a softer edge, but not a faint fill or a new dot', async () => {
    const edge = (level, ...more) => paint(20, 600, WHITE, [0, 0, 8, 600, BLACK], [8, 0, 1, 600, grey(level)], ...more);
    assert.equal(await changedPixels(edge(100), edge(140)), 600);
    assert.equal(await changedPixels(edge(100), edge(140), '--ignore-antialiasing'), 0);
    assert.equal(await changedPixels(edge(100), edge(140, [15, 256, 1, 1, BLACK]), '--ignore-antialiasing'), 1);
    assert.equal(await changedPixels(PLAIN, paint(20, 20, grey(254)), '--ignore-antialiasing'), 400);
  });
});
