import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildPng } from '../image/png-builder.ts';
import { ROOT, run, seer, tempDir } from '../support/cli.ts';
import { BLACK, paint, WHITE } from '../support/images.ts';

export const PLAIN = paint(20, 20, WHITE);
/** PLAIN with 6 of its 400 pixels black. */
export const MARKED = paint(20, 20, WHITE, [2, 3, 3, 2, BLACK]);

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** A project folder. A file is bytes, text or an image; `baseline` becomes the baseline of "home". */
export function project({ baseline, ...files } = {}, cwd = tempDir()) {
  const path = (...parts) => join(cwd, ...parts);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content.width ? buildPng(content) : content);
    return path(name);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  if (baseline) write('.seer/loop/baselines/home.png', baseline);
  const env = { PATH: `${join(ROOT, 'scripts')}:${process.env.PATH}` };
  return {
    cwd,
    path,
    write,
    read: (name) => readFileSync(path(name)),
    baseline: path('.seer/loop/baselines/home.png'),
    files: (folder = '.') => listFiles(path(folder)),
    seer: (args, options) => seer(args, { cwd, ...options }),
    /** Checks now.png against "home". */
    verify: (...flags) => seer(['verify', 'now.png', 'home', ...flags], { cwd }),
    shell: (line, options) => run('sh', ['-c', line], { cwd, ...options, env: { ...options?.env, ...env } }),
  };
}

export function listFiles(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort();
}

/** A sidecar as Seer 0.9 wrote it. */
export function sidecarFor(png, changes = {}) {
  return {
    schema_version: 1,
    source: 'seer.capture',
    image_sha256: sha256(png),
    capture_started_at: '2025-03-01T10:00:00.104518+00:00',
    captured_at: '2025-03-01T10:00:00.512734+00:00',
    window_id: 4242,
    process: 'Notes',
    size: { width: png.readUInt32BE(16), height: png.readUInt32BE(20) },
    dpi: [143.9926, 143.9926],
    ...changes,
  };
}

/** Asserts the fields that are named, and ignores the rest. */
export function assertFields(actual, expected) {
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, actual[key]])), expected);
}

/** A bundle holds exactly what its manifest declares. Returns the manifest. */
export function assertWholeBundle(folder) {
  const manifest = readJson(join(folder, 'manifest.json'));
  const declared = Object.values(manifest.files);
  assert.deepEqual(listFiles(folder), [...declared.map((file) => file.path), 'manifest.json'].sort());
  for (const file of declared) {
    const bytes = readFileSync(join(folder, file.path));
    assertFields(file, { sha256: sha256(bytes), size_bytes: bytes.length });
  }
  return manifest;
}
