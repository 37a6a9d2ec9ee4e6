import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { toSeerError } from '../../helpers/base/errors.ts';
import { openSession } from '../../helpers/base/session.ts';
import { readBundle } from '../../helpers/operations/evidence/bundle-read.ts';
import { installRuns } from '../../helpers/workflows/approve/install.ts';
import { renderMarkdown } from '../../helpers/workflows/report/markdown.ts';
import { expectError, tempDir } from '../support/cli.ts';
import { seerInProcess } from '../support/in-process.ts';
import { editJson, legacyBundle, project, readJson, rewrite, snapshot } from './support.ts';

const manifest = (change) => (folder) => editJson(join(folder, 'manifest.json'), (value) => void change(value));
const manifestText = (change) => (folder) =>
  writeFileSync(join(folder, 'manifest.json'), change(readFileSync(join(folder, 'manifest.json'), 'utf8')));
const report = (fields) => (folder) =>
  rewrite(folder, 'report', JSON.stringify({ ...readJson(join(folder, 'report.json')), ...fields }));
const declare = (path) =>
  manifest(({ files, paths }) => {
    files.diff.path = paths.diff = path;
  });
const link = (name) => (folder) => {
  const target = join(tempDir(), name);
  renameSync(join(folder, name), target);
  symlinkSync(target, join(folder, name));
};
const UNSAFE_PATHS = [
  '/etc/hosts',
  '../x',
  'a/../diff.png',
  './diff.png',
  'a//b',
  '',
  'a\\b',
  'C:x',
  'a\nb',
  'manifest.json',
  'current.png',
  'CURRENT.png',
];

const DAMAGE = {
  invalid_evidence: {
    'no manifest': (folder) => rmSync(join(folder, 'manifest.json')),
    'a cut manifest': manifestText((text) => text.slice(0, 200)),
    'a list': manifestText(() => '[]'),
    'UTF-16': manifestText((text) => Buffer.from(`\ufeff${text}`, 'utf16le')),
    'over 4 MiB': manifestText((text) => text + ' '.repeat(4 << 20)),
    'deep nesting': manifestText((text) => text.replace('{', `{"x":${'['.repeat(9999)}${']'.repeat(9999)},`)),
    'a repeated key': manifestText((text) => text.replace('"size_bytes"', '"size_\\u0062ytes": 1, "size_bytes"')),
    'a version in quotes': manifest((value) => Object.assign(value, { schema_version: '1' })),
    'a size in quotes': manifest(({ files }) => Object.assign(files.diff, { size_bytes: '1' })),
    'no baseline role': manifest(({ files, paths }) => delete files.baseline && delete paths.baseline),
    'no report role': manifest(({ files, paths }) => delete files.report && delete paths.report),
    'an unknown status': report({ status: 'toString' }),
    'an error without its code': report({ status: 'error' }),
    'an error beside a verdict': report({ error: { code: 'x', message: 'y' } }),
  },
  unsupported_schema: {
    'a newer manifest': manifest((value) => Object.assign(value, { schema_version: 2 })),
    'a newer report': report({ schema_version: 2 }),
  },
  evidence_tampered: {
    'a missing file': (folder) => rmSync(join(folder, 'diff.png')),
    'another size': (folder) => truncateSync(join(folder, 'diff.png'), 10),
    'other bytes': (folder) =>
      writeFileSync(join(folder, 'diff.png'), readFileSync(join(folder, 'diff.png')).reverse()),
    'paths that disagree': manifest(({ paths }) => Object.assign(paths, { diff: 'current.png' })),
    'a path with no file entry': manifest(({ paths }) => Object.assign(paths, { extra: 'extra.png' })),
    'images that disagree': manifest(({ images }) => Object.assign(images.current, { sha256: '0'.repeat(64) })),
    'a manifest turned to pass': manifest((value) => Object.assign(value, { status: 'pass' })),
    'a comparison turned to pass': manifest((value) => Object.assign(value.comparison, { status: 'pass' })),
    'a report turned to pass': report({ status: 'pass' }),
    'another error': manifest((value) => Object.assign(value.comparison, { error: { code: 'x', message: 'y' } })),
    'a creation that did not fail': manifest((value) => Object.assign(value, { operation: 'baseline_create' })),
  },
  unsafe_path: {
    ...Object.fromEntries(UNSAFE_PATHS.map((path) => [`the path ${JSON.stringify(path)}`, declare(path)])),
    'a linked image': link('diff.png'),
    'a linked manifest': link('manifest.json'),
    'a linked folder': (folder) => {
      symlinkSync(folder, join(folder, 'again'));
      declare('again/diff.png')(folder);
    },
    'a folder for a file': (folder) => {
      mkdirSync(join(folder, 'inner'));
      declare('inner')(folder);
    },
  },
};

for (const [code, cases] of Object.entries(DAMAGE)) {
  test(`each kind of ${code} is refused`, async () => {
    for (const [name, damage] of Object.entries(cases)) {
      const { folder } = legacyBundle(tempDir(), 'home');
      damage(folder);
      await assert.rejects(readBundle(folder), { code }, name);
    }
    const [{ folder }, cwd] = [legacyBundle(tempDir(), 'home'), tempDir()];
    Object.values(cases)[0](folder);
    expectError(await seerInProcess(['report', folder, '--out', 'r.md'], { cwd }), code);
    assert.deepEqual(snapshot(cwd), {});
  });
}

test("a byte-order mark, CRLF and Seer 0.9's failed creation are all accepted", async () => {
  const { folder } = legacyBundle(tempDir(), 'home', { failedCreation: true });
  manifestText((text) => `\ufeff${text.replaceAll('\n', '\r\n')}`)(folder);
  assert.equal((await readBundle(folder)).report.error.code, 'invalid_arguments');
});

test('a file that changes after the bundle was verified is not handed out', async () => {
  const { folder, current } = legacyBundle(tempDir(), 'home');
  const bundle = await readBundle(folder);
  assert.deepEqual([await bundle.read('current'), await bundle.read('constructor')], [current, null]);
  writeFileSync(join(folder, 'current.png'), 'other');
  await assert.rejects(bundle.read('current'), { code: 'evidence_tampered' });
});

test('a mutated manifest or report gives the true image and verdict, or a named error', async () => {
  const app = project();
  const { artifacts, run_id: id } = await app.failure('home', '--ignore-rect', '0,0,2,2');
  const originals = { manifest: readFileSync(artifacts.manifest), report: readFileSync(artifacts.bundle_report) };
  const placesIn = (value) =>
    Object.keys(value).flatMap((key) => [
      [value, key],
      ...(value[key] && typeof value[key] === 'object' ? placesIn(value[key]) : []),
    ]);
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(undefined, null, '', '..', 'pass', 'diff.png', 'a\0', [null], -1, 1e308),
  );
  const place = fc.noBias(fc.nat(9999));
  const replaceValue = fc.tuple(place, odd).map(([at, value]) => (bytes) => {
    const parsed = JSON.parse(bytes);
    const places = placesIn(parsed);
    const [parent, key] = places[at % places.length];
    parent[key] = value;
    return JSON.stringify(parsed);
  });
  const replaceByte = fc.tuple(place, fc.nat(255)).map(
    ([at, byte]) =>
      (bytes) =>
        Buffer.from(bytes).fill(byte, at % bytes.length, (at % bytes.length) + 1),
  );
  const outcomes = new Set();
  const wishes = { project: tempDir(), loop: tempDir(), directory: undefined, platform: null, downloaded: true };
  const property = fc.asyncProperty(
    fc.boolean(),
    fc.oneof(replaceValue, replaceValue, replaceByte),
    async (inReport, mutate) => {
      writeFileSync(artifacts.manifest, inReport ? originals.manifest : mutate(originals.manifest));
      if (inReport) rewrite(artifacts.bundle, 'report', mutate(originals.report));
      else writeFileSync(artifacts.bundle_report, originals.report);
      let seen;
      try {
        const bundle = await readBundle(artifacts.bundle);
        const markdown = renderMarkdown({ path: bundle.folder, result: bundle.report, bundle, checks: null });
        seen = {
          markdown,
          ...(await installRuns(openSession(), { runs: [{ id, folder: artifacts.bundle }] }, wishes)).approved[0],
        };
      } catch (error) {
        assert.notEqual(toSeerError(error).code, 'internal_error', error.stack);
        return void outcomes.add(toSeerError(error).code);
      }
      outcomes.add('accepted');
      assert.match(seen.markdown, /Source verdict: \*\*fail\*\*/);
      assert.deepEqual(
        [seen.name, seen.masks.ignore_rects, readFileSync(seen.baseline)],
        ['home', ['0,0,2,2'], app.bytes('red.png')],
      );
      assert.ok([wishes.loop, wishes.project].some((folder) => seen.baseline.startsWith(`${folder}/`)));
    },
  );
  await fc.assert(property, { seed: 11, numRuns: 300 });
  for (const outcome of ['accepted', 'invalid_evidence', 'evidence_tampered'])
    assert.ok(outcomes.has(outcome), outcome);
});
