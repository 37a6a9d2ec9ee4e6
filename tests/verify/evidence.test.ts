import assert from 'node:assert/strict';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, test } from 'node:test';
import { buildPng } from '../image/png-builder.ts';
import { expectError, expectExit, seer } from '../support/cli.ts';
import { paint, WHITE } from '../support/images.ts';
import { project } from './in-process.ts';
import { assertFields, assertWholeBundle, MARKED, PLAIN, readJson, sha256, sidecarFor } from './support.ts';

const SIZE = { width: 20, height: 20 };
const SCALE = { coordinate_grid: 'baseline', size_match: true, png_dpi_comparable: false, dpi_mismatch: false };
const OPTIONS = { resize: false, ignore_rects: [], max_diff_percent: 0 };
const METRICS = {
  pixels_changed: 6,
  pixels_total: 400,
  percent_changed: 1.5,
  avg_diff_percent: 0.324,
  size: SIZE,
  resized: false,
  scale_evidence: { ...SCALE, resize_requested: false, normalization_applied: false },
};
const SMUDGED = paint(20, 20, WHITE, [2, 3, 3, 2, [250, 200, 255, 255]]);

describe('a comparison', () => {
  test('gives every field, and writes each file where Seer 0.9 did, named in local time', async () => {
    const here = project({ baseline: PLAIN, 'now.png': SMUDGED });
    const hourThere = () =>
      new Date(Date.now() + 9 * 3600_000).toISOString().replace(/-/g, '').replace('T', '-').slice(0, 11);
    const hours = [hourThere()];
    const ran = await seer(['verify', 'now.png', 'home'], { cwd: here.cwd, env: { TZ: 'Asia/Tokyo' } });
    const result = expectExit(ran, 1);
    assert.equal(ran.stderr, '');
    const bundle = result.artifacts.bundle;
    const [, stamp] = /^home-(\d{8}-\d{6})-[0-9a-f]{12}$/.exec(basename(bundle));
    assert.ok([...hours, hourThere()].includes(stamp.slice(0, 11)), stamp);
    const stem = basename(result.artifacts.report, '.json');
    assert.match(stem, RegExp(`^home-${stamp}-\\d+$`));
    assertFields(result, {
      ...METRICS,
      schema_version: 1,
      operation: 'verify',
      status: 'fail',
      error: undefined,
      recovery: undefined,
      size_evidence: undefined,
      pixels_image_total: 400,
      pixels_excluded: 0,
      baseline_size: SIZE,
      current_size: SIZE,
      baseline_dpi: null,
      current_dpi: null,
      options: OPTIONS,
      comparison_options: OPTIONS,
      thresholds: { max_diff_percent: 0 },
      baseline_updated: false,
      baseline: join(bundle, 'baseline.png'),
      current: join(bundle, 'current.png'),
      diff_image: join(bundle, 'diff.png'),
    });
    assertFields(result.artifacts, {
      bundle: here.path('.seer/loop/runs', basename(bundle)),
      baseline: result.baseline,
      current: result.current,
      diff: result.diff_image,
      bundle_report: join(bundle, 'report.json'),
      manifest: join(bundle, 'manifest.json'),
      report: here.path(`.seer/loop/reports/${stem}.json`),
      latest: here.path('.seer/loop/latest/home.png'),
      history: here.path(`.seer/loop/history/${stem}.png`),
      legacy_diff: here.path(`.seer/loop/diffs/${stem}.png`),
    });
    const { artifacts } = result;
    for (const role of ['current', 'latest', 'history'])
      assert.deepEqual(readFileSync(artifacts[role]), buildPng(SMUDGED));
    for (const path of [artifacts.baseline, here.baseline]) assert.deepEqual(readFileSync(path), buildPng(PLAIN));
    assert.deepEqual(readFileSync(artifacts.legacy_diff), readFileSync(artifacts.diff));
    for (const role of ['report', 'bundle_report']) assert.deepEqual(readJson(artifacts[role]), result);
  });

  test('has a manifest that accounts for the whole bundle', async () => {
    const here = project({ baseline: PLAIN, 'now.png': SMUDGED });
    const { artifacts } = expectExit(await here.verify(), 1);
    const manifest = assertWholeBundle(artifacts.bundle);
    assertFields(manifest, {
      schema_version: 1,
      run_id: basename(artifacts.bundle),
      operation: 'verify',
      status: 'fail',
      comparison_options: OPTIONS,
      comparison: { status: 'fail', error: null, size_evidence: METRICS.scale_evidence, metrics: METRICS },
    });
    assert.match(manifest.created_at, /^\d{4}-\d\d-\d\dT[\d:.]+Z$/);
    const required = { baseline: 'baseline.png', current: 'current.png', diff: 'diff.png', report: 'report.json' };
    assertFields(manifest.paths, required);
    assert.deepEqual(Object.keys(manifest.paths), Object.keys(manifest.files));
    for (const [side, source] of [
      ['baseline', here.baseline],
      ['current', here.path('now.png')],
    ]) {
      const expected = { path: `${side}.png`, sha256: sha256(readFileSync(source)), source_path: source, size: SIZE };
      assertFields(manifest.images[side], expected);
    }
  });

  test('that ends in an error keeps its bundle and report, but no diff, latest or history', async () => {
    const wide = buildPng(paint(21, 20, WHITE));
    const here = project({ baseline: PLAIN, 'now.png': wide, 'now.png.seer.json': JSON.stringify(sidecarFor(wide)) });
    const { recovery, ...result } = expectError(await here.verify(), 'image_size_mismatch');
    const details = {
      baseline_size: SIZE,
      current_size: { width: 21, height: 20 },
      baseline_dpi: null,
      current_dpi: null,
      scale_evidence: { ...SCALE, size_match: false },
    };
    assert.deepEqual(result.error.details, details);
    const size_evidence = {
      ...details,
      baseline_capture_dpi: null,
      current_capture_dpi: [143.9926, 143.9926],
      resized: false,
    };
    assertFields(result, { size_evidence, diff_image: null, pixels_changed: undefined, baseline_updated: false });
    assertFields(result.artifacts, { diff: null, latest: null, history: null, legacy_diff: null });
    assert.equal(recovery.retryable, false);
    assert.deepEqual(readJson(result.artifacts.report), result);
    const { comparison } = assertWholeBundle(result.artifacts.bundle);
    assert.deepEqual(comparison, { status: 'error', error: result.error, size_evidence, metrics: {} });

    here.write('now.png', PLAIN);
    const masked = expectError(await here.verify('--ignore-rect', '0,0,21,1'), 'invalid_arguments');
    assertFields(masked.size_evidence, { baseline_size: SIZE, current_size: SIZE });
    assertWholeBundle(masked.artifacts.bundle);
    assert.doesNotMatch(here.files('.seer/loop').join('\n'), /^(latest|history|diffs)\//m);
  });

  test('that cannot start writes nothing', async () => {
    const here = project({ baseline: 'not an image', 'now.png': PLAIN });
    expectError(await here.seer(['verify', 'absent.png', 'home']), 'image_not_found', /absent\.png/);
    expectError(await here.seer(['verify', 'now.png/x.png', 'home']), 'image_not_found');
    expectError(await here.verify(), 'invalid_image', /baselines\/home\.png is text/);
    expectError(await here.verify('--max-diff-percent', 101), 'invalid_arguments');
    expectError(await here.verify('--create-baseline', '--update-baseline'), 'invalid_arguments');
    expectError(await here.seer(['verify', 'now.png']), 'invalid_arguments', /NAME is required/);
    assert.deepEqual(here.files('.seer'), ['loop/baselines/home.png']);
  });

  test('of two identical damaged files is an error, not a pass', async () => {
    const cut = buildPng(MARKED).subarray(0, -12);
    expectError(await project({ baseline: cut, 'now.png': cut }).verify(), 'invalid_image');
  });

  for (const [what, current, flags, code] of [
    ['a masked failure', MARKED, ['--ignore-rect', '0,0,3,20'], 1],
    ['a pass under a threshold', MARKED, ['--max-diff-percent', 2], 0],
    ['a pass under tolerances', SMUDGED, ['--color-threshold', 0.5, '--ignore-antialiasing'], 0],
    ['a resized failure', paint(40, 40, WHITE, [0, 0, 8, 8, [0, 0, 0, 255]]), ['--resize'], 1],
    ['a size mismatch', paint(40, 40, WHITE), [], 2],
  ]) {
    test(`is replayed from a moved bundle: ${what}`, async () => {
      const here = project({ baseline: PLAIN, 'now.png': current });
      const first = expectExit(await here.verify(...flags), code);
      const moved = project();
      renameSync(first.artifacts.bundle, moved.cwd);
      rmSync(here.cwd, { recursive: true });
      const { replay } = readJson(moved.path('manifest.json'));
      assert.equal(replay.working_directory, '.');
      assert.doesNotMatch(replay.command.join(' '), /\//);
      const again = expectExit(await moved.shell(replay.command.join(' ')), code);
      for (const field of [...Object.keys(METRICS), 'error']) assert.deepEqual(again[field], first[field], field);
      assertWholeBundle(moved.cwd);
    });
  }
});

describe('sidecars', () => {
  const png = buildPng(PLAIN);
  const text = (changes) => JSON.stringify(sidecarFor(png, changes), null, 2);
  const runWith = async (sidecar) => {
    const here = project({ baseline: png, 'now.png': png, ...(sidecar !== null && { 'now.png.seer.json': sidecar }) });
    const { artifacts } = expectExit(await here.verify(), 0);
    return { bundle: artifacts.bundle, manifest: assertWholeBundle(artifacts.bundle) };
  };

  test('a good one is verified and travels with the bundle', async () => {
    const metadata = sidecarFor(png, { added_later: true });
    const { bundle, manifest } = await runWith(JSON.stringify(metadata));
    const { captured_at, window_id, process, size, dpi } = metadata;
    const expected = { captured_at, window_id, process, size, dpi, metadata, sidecar_path: 'current.png.seer.json' };
    assert.deepEqual(manifest.images.current.capture_metadata, { status: 'verified', reason: null, ...expected });
    assert.deepEqual(readJson(join(bundle, manifest.paths.current_capture_metadata)), metadata);
  });

  test('Z times, null fields, a byte-order mark and CRLF are all good', async () => {
    const bare = text({ captured_at: '2025-03-01T10:00:00Z', window_id: null, process: null, dpi: null });
    const { manifest } = await runWith(`\ufeff${bare.replaceAll('\n', '\r\n')}`);
    assert.equal(manifest.images.current.capture_metadata.status, 'verified');
  });

  for (const [reason, sidecars] of Object.entries({
    missing_sidecar: [null],
    invalid_sidecar: ['', '{', '[]', 'null', Buffer.from([0xff, 0xfe])],
    unrecognized_sidecar: [text({ schema_version: 2, image_sha256: 'x' }), text({ source: 'other' })],
    image_sha256_mismatch: [text({ image_sha256: sha256('x'), size: null })],
    size_mismatch: [text({ size: { width: 20, height: 21 }, process: 1 }), text({ size: null })],
    invalid_capture_metadata: [
      text({ captured_at: '2025-03-01T10:00:00+01:00' }),
      text({ captured_at: '2025-03-01T10:00:00' }),
      text({ captured_at: '2025-13-01T10:00:00Z' }),
      text({ window_id: '7' }),
      text({ process: 7 }),
      text({ dpi: [72] }),
    ],
  })) {
    test(`${reason} is recorded, and does not fail the run`, async () => {
      for (const sidecar of sidecars) {
        const { manifest } = await runWith(sidecar);
        const unfilled = {
          captured_at: null,
          window_id: null,
          process: null,
          dpi: null,
          sidecar_path: null,
          metadata: null,
        };
        assert.deepEqual(manifest.images.current.capture_metadata, {
          status: 'unknown',
          reason,
          size: SIZE,
          ...unfilled,
        });
        assert.equal(manifest.files.current_capture_metadata, undefined);
      }
    });
  }
});
