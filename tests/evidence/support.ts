import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expectExit, tempDir } from '../support/cli.ts';
import { BLUE, paint, RED, WHITE, writePng } from '../support/images.ts';
import { seerInProcess } from '../support/in-process.ts';

export const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');
export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

export function editJson(path, change) {
  const value = readJson(path);
  writeFileSync(path, JSON.stringify(change(value) ?? value));
}

/** Changes a bundle's file and its entry in the manifest together, as a careful forger would. */
export function rewrite(bundle, role, content) {
  editJson(join(bundle, 'manifest.json'), (manifest) => {
    writeFileSync(join(bundle, manifest.files[role].path), content);
    Object.assign(manifest.files[role], { sha256: hashOf(content), size_bytes: Buffer.byteLength(content) });
    if (manifest.images[role]) manifest.images[role].sha256 = hashOf(content);
  });
}

/** Every file below a folder, with its hash. */
export function snapshot(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.sort().map((name) => [name, hashOf(readFileSync(join(folder, name)))]));
}

/** A folder with white.png, red.png and blue.png at 40x30, and tall.png and small.png at other sizes. */
export function project(runner = seerInProcess) {
  const cwd = tempDir();
  const path = (...parts) => join(cwd, ...parts);
  writePng(path('white.png'), paint(40, 30, WHITE));
  writePng(path('red.png'), paint(40, 30, WHITE, [10, 10, 5, 5, RED]));
  writePng(path('blue.png'), paint(40, 30, WHITE, [20, 10, 5, 5, BLUE]));
  writePng(path('tall.png'), paint(40, 31, WHITE));
  writePng(path('small.png'), paint(20, 20, WHITE));
  const run = (...args) => runner(args, { cwd });
  return {
    cwd,
    path,
    run,
    bytes: (...parts) => readFileSync(path(...parts)),
    pass: async (...args) => expectExit(await run(...args), 0),
    /** Gives the name white.png as its baseline, and returns a failed run of red.png. */
    async failure(name, ...flags) {
      expectExit(await run('verify', '--create-baseline', ...flags, '--', 'white.png', name), 0);
      return expectExit(await run('verify', ...flags, '--', 'red.png', name), 1);
    },
  };
}

/** A run's folder in Seer 0.9's format, written field by field and with none of our code. */
export function legacyBundle(loop, stem, { ignoreRects = [], failedCreation = false } = {}) {
  const id = `${stem}-20250102-030405-0123456789ab`;
  const folder = join(loop, 'runs', id);
  const elsewhere = `/Users/someone/app/.seer/loop/runs/${id}`;
  const size = { width: 40, height: 30 };
  const options = { resize: false, ignore_rects: ignoreRects, max_diff_percent: 0 };
  const scale = { coordinate_grid: 'baseline', size_match: true, png_dpi_comparable: false, dpi_mismatch: false };
  const error = failedCreation ? { code: 'invalid_arguments', message: 'mask is out of bounds' } : undefined;
  const metrics = error
    ? {}
    : {
        pixels_changed: 1,
        pixels_total: 5_000_000,
        percent_changed: 0,
        avg_diff_percent: 0,
        size,
        resized: false,
        scale_evidence: scale,
      };
  const status = error ? 'error' : 'fail';
  const current = PNG.sync.write(paint(40, 30, WHITE, [30, 20, 1, 1, RED]));
  const sidecar = {
    schema_version: 1,
    source: 'seer.capture',
    image_sha256: hashOf(current),
    capture_started_at: '2025-01-02T03:04:04.123456+00:00',
    captured_at: '2025-01-02T03:04:04.654321+00:00',
    window_id: 7,
    process: 'Notes',
    size,
    dpi: null,
  };
  const report = {
    schema_version: 1,
    operation: 'verify',
    status,
    error,
    ...metrics,
    baseline: `${elsewhere}/baseline.png`,
    current: `${elsewhere}/current.png`,
    diff_image: error ? null : `${elsewhere}/diff.png`,
    thresholds: { max_diff_percent: 0 },
    comparison_options: options,
    baseline_updated: false,
    artifacts: { bundle: elsewhere, manifest: `${elsewhere}/manifest.json` },
  };
  const contents = {
    baseline: ['baseline.png', PNG.sync.write(paint(40, 30, WHITE))],
    current: ['current.png', current],
    current_capture_metadata: ['current.png.seer.json', JSON.stringify(sidecar)],
    report: ['report.json', JSON.stringify(report)],
    ...(error ? {} : { diff: ['diff.png', current] }),
  };
  mkdirSync(folder, { recursive: true });
  const [files, paths] = [{}, {}];
  for (const [role, [path, content]] of Object.entries(contents)) {
    writeFileSync(join(folder, path), content);
    files[role] = { path, sha256: hashOf(content), size_bytes: Buffer.byteLength(content) };
    paths[role] = path;
  }
  const unknown = { captured_at: null, window_id: null, process: null, dpi: null, sidecar_path: null, metadata: null };
  const image = (role, metadata) => ({
    path: paths[role],
    sha256: files[role].sha256,
    source_path: `/Users/someone/app/${role}.png`,
    size,
    capture_metadata: { ...unknown, size, ...metadata },
  });
  const manifest = {
    schema_version: 1,
    run_id: id,
    created_at: '2025-01-02T03:04:05.678901+00:00',
    operation: failedCreation ? 'baseline_create' : 'verify',
    status,
    files,
    paths,
    comparison_options: options,
    images: {
      baseline: image('baseline', { status: 'unknown', reason: 'missing_sidecar' }),
      current: image('current', {
        status: 'verified',
        reason: null,
        sidecar_path: 'current.png.seer.json',
        metadata: sidecar,
      }),
    },
    comparison: { status, error: error ?? null, size_evidence: scale, metrics },
    replay: {
      working_directory: '.',
      command: ['python3', '/Users/someone/seer/compare_images.py', 'baseline.png', 'current.png'],
      note: 'Run from the bundle directory.',
    },
  };
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(manifest, null, 2));
  return { id, folder, current };
}

/** An image that compresses badly, so that reading and writing it take long enough to interrupt. */
export function noise(path, seed, side) {
  const image = paint(side, side, WHITE);
  createHash('shake256', { outputLength: image.data.length }).update(String(seed)).digest().copy(image.data);
  return writePng(path, image);
}

/** Kills the process at the given change in a folder, which lands among its writes where a timer would miss them. */
export async function killAtChange({ child, done }, watcher, count) {
  let seen = 0;
  watcher.on('change', () => ++seen === count && child.kill('SIGKILL'));
  const result = await done;
  watcher.close();
  return result;
}
