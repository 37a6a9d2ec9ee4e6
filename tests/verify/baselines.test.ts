import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { describe, test } from 'node:test';
import { buildPng, dpiChunk, noise } from '../image/png-builder.ts';
import { expectError, expectExit } from '../support/cli.ts';
import { paint, WHITE } from '../support/images.ts';
import { project } from './in-process.ts';
import { assertFields, assertWholeBundle, MARKED, PLAIN, readJson, sidecarFor } from './support.ts';

const captured = (image) => ({ 'now.png': image, 'now.png.seer.json': JSON.stringify(sidecarFor(buildPng(image))) });
const create = (here, name, ...flags) => here.seer(['verify', '--create-baseline', ...flags, '--', 'now.png', name]);

describe('creating and updating', () => {
  test('with no baseline, every run asks for approval and none writes anything', async () => {
    const here = project({ 'now.png': PLAIN });
    for (const flags of [[], [], ['--update-baseline']]) {
      const result = expectExit(await here.verify(...flags), 3);
      assertFields(result, { status: 'needs_baseline', operation: 'verify', thresholds: { max_diff_percent: 0 } });
      assertFields(result, { baseline: here.baseline, current: here.path('now.png'), error: undefined });
      assert.match(result.next_action, /approve.*--create-baseline/);
      assert.equal(result.recovery.retryable, false);
    }
    assert.deepEqual(readdirSync(here.cwd), ['now.png']);
  });

  test('--create-baseline records a full run and keeps the sidecar, and never overwrites', async () => {
    const here = project(captured(PLAIN));
    const result = expectExit(await here.verify('--create-baseline', '--ignore-rect', '0,0,2,2'), 0);
    assertFields(result, { operation: 'baseline_create', baseline_created: here.baseline, baseline_updated: false });
    assertFields(result, { pixels_changed: 0, pixels_excluded: 4 });
    assertFields(assertWholeBundle(result.artifacts.bundle), { operation: 'baseline_create', status: 'pass' });
    assert.deepEqual(here.files('.seer/loop/baselines'), ['home.png', 'home.png.seer.json']);
    assert.deepEqual(readJson(`${here.baseline}.seer.json`), readJson(here.path('now.png.seer.json')));

    const before = here.files();
    here.write('now.png', MARKED);
    expectError(await here.verify('--create-baseline'), 'baseline_exists');
    assert.deepEqual([here.files(), readFileSync(here.baseline)], [before, buildPng(PLAIN)]);
  });

  test('of several processes that create one baseline at once, exactly one succeeds', async () => {
    const images = Array.from({ length: 6 }, (_, index) => buildPng(noise(500, 500, 2 * index)));
    const here = project({ ...images });
    const runs = await Promise.all(images.map((_, index) => here.seer(['verify', index, 'home', '--create-baseline'])));
    const winner = runs.findIndex((result) => result.code === 0);
    for (const result of runs.toSpliced(winner, 1)) expectError(result, 'baseline_exists');
    assert.ok(readFileSync(here.baseline).equals(images[winner]));
    assert.equal(readdirSync(here.path('.seer/loop/runs')).length, 1);
  });

  test('a mask that does not fit stops a baseline from being created', async () => {
    const here = project({ 'now.png': PLAIN });
    expectError(await here.verify('--create-baseline', '--ignore-rect', '19,19,2,2'), 'invalid_arguments');
    assert.equal(existsSync(here.baseline), false);
  });

  test("--update-baseline gives the comparison's verdict, then installs the image", async () => {
    const here = project({ baseline: PLAIN, ...captured(MARKED) });
    const result = expectExit(await here.verify('--update-baseline'), 1);
    assertFields(result, { baseline_updated: true, pixels_changed: 6, operation: 'verify' });
    assert.deepEqual([readFileSync(result.baseline), readFileSync(here.baseline)], [buildPng(PLAIN), buildPng(MARKED)]);
    assert.equal(readJson(`${here.baseline}.seer.json`).process, 'Notes');
    expectExit(await here.verify(), 0);
  });

  test('an update at another size needs --resize, installs the original and drops the stale sidecar', async () => {
    const here = project(captured(PLAIN));
    expectExit(await here.verify('--create-baseline'), 0);
    here.write('now.png', paint(40, 40, WHITE));
    assert.equal(expectError(await here.verify('--update-baseline'), 'image_size_mismatch').baseline_updated, false);
    assert.deepEqual(readFileSync(here.baseline), buildPng(PLAIN));
    expectExit(await here.verify('--update-baseline', '--resize'), 0);
    assert.deepEqual(readFileSync(here.baseline), here.read('now.png'));
    assert.deepEqual(here.files('.seer/loop/baselines'), ['home.png']);
  });

  test('a baseline that is a broken link is an error, not a missing baseline', async () => {
    const here = project({ baseline: PLAIN, 'now.png': PLAIN });
    rmSync(here.baseline);
    symlinkSync('unfetched.png', here.baseline);
    expectError(await here.verify(), 'image_not_found', /baselines\/home\.png/);
  });
});

describe('names', () => {
  test("ASCII names become Seer 0.9's file names, and none leaves the folder", async () => {
    const here = project({ 'now.png': PLAIN });
    for (const [name, stem] of [
      ['Main Window/dark:2', 'Main_Window_dark_2'],
      [`it's "$(ok)"?\n`, 'its_ok'],
      ['../../up', '.._.._up'],
      ['-v1.2_x', '-v1.2_x'],
      ['???', 'baseline'],
    ]) {
      assert.equal(
        expectExit(await create(here, name), 0).baseline_created,
        here.path(`.seer/loop/baselines/${stem}.png`),
      );
    }
  });

  test('names in any script, and very long ones, stay distinct', async () => {
    const here = project({ 'now.png': PLAIN });
    const names = [
      '설정',
      '홈',
      'café',
      'cafè',
      '🙂',
      'a\u200bb',
      'ab',
      `${'界'.repeat(200)}1`,
      `${'界'.repeat(200)}2`,
    ];
    for (const name of names) expectExit(await create(here, name), 0);
    assert.equal(here.files('.seer/loop/baselines').length, names.length);
    expectExit(await here.seer(['verify', 'now.png', 'café'.normalize('NFD')]), 0);
  });

  test('a file into which Seer 0.9 collapsed a name is mentioned, not adopted', async () => {
    const here = project({ 'now.png': PLAIN, '.seer/loop/baselines/baseline.png': PLAIN });
    const result = expectExit(await here.seer(['verify', 'now.png', '설정']), 3);
    assert.equal(result.baseline, here.path('.seer/loop/baselines/설정.png'));
    assert.match(result.summary, /baselines\/baseline\.png.*not used/);
  });
});

describe('folders', () => {
  test('flags beat SEER_LOOP_DIR, SEER_OUT_DIR and SEER_TMP_DIR, in that order; empty means unset', async () => {
    const here = project({ 'now.png': PLAIN });
    const all = { SEER_LOOP_DIR: 'l', SEER_OUT_DIR: 'o', SEER_TMP_DIR: 't' };
    for (const [flags, env, loop] of [
      [['--loop-dir', 'f'], all, 'f'],
      [[], all, 'l'],
      [[], { ...all, SEER_LOOP_DIR: '' }, 'o/loop'],
      [[], { SEER_OUT_DIR: '', SEER_TMP_DIR: 't' }, 't/loop'],
    ]) {
      const result = expectExit(await here.seer(['verify', 'now.png', 'home', ...flags], { env }), 3);
      assert.equal(result.baseline, here.path(loop, 'baselines/home.png'));
    }
  });

  test('a folder that Seer 0.9 left works as it is, and keeps its files', async () => {
    const png = buildPng(PLAIN, { channels: 3, extra: [dpiChunk(144)] });
    const old = {
      '.seer/loop/baselines/Main_Window.png': png,
      '.seer/loop/baselines/Main_Window.png.seer.json': JSON.stringify(sidecarFor(png)),
      '.seer/loop/history/Main_Window-20250301-110000-812.png': png,
      '.seer/loop/reports/Main_Window-20250301-110000-812.json': '{"schema_version": 1}',
      '.seer/loop/runs/Main_Window-20250301-110000-0123456789ab/current.png': png,
      '.seer/cache/helper': 'binary',
    };
    const here = project({ ...old, '.seer/loop/latest/Main_Window.png': png, 'now.png': MARKED });
    const result = expectExit(await here.seer(['verify', 'now.png', 'Main Window']), 1);
    const { images, paths } = assertWholeBundle(result.artifacts.bundle);
    assertFields(images.baseline.capture_metadata, { status: 'verified', process: 'Notes', window_id: 4242 });
    assert.equal(paths.baseline_capture_metadata, 'baseline.png.seer.json');
    assert.deepEqual(here.read('.seer/loop/latest/Main_Window.png'), here.read('now.png'));
    for (const [name, content] of Object.entries(old)) assert.deepEqual(here.read(name), Buffer.from(content));
  });

  test('baselines directly under .seer are used until loop/baselines exists', async () => {
    const here = project({ '.seer/baselines/home.png': PLAIN, 'now.png': PLAIN });
    assert.equal(expectExit(await here.verify(), 0).artifacts.latest, here.path('.seer/latest/home.png'));
    here.write('.seer/loop/baselines/home.png', MARKED);
    expectExit(await here.verify(), 1);
  });

  test('--baseline-dir holds only what should be committed, and works from another checkout', async () => {
    const here = project(captured(PLAIN));
    for (const name of ['ios/home', '../out']) expectExit(await create(here, name, '--baseline-dir', 'ui'), 0);
    const images = ['_../out.png', 'ios/home.png'];
    assert.deepEqual(here.files('ui'), [
      '.seer-baselines',
      ...images.flatMap((name) => [name, `${name}.approval.json`]),
    ]);
    const clone = project({ 'now.png': MARKED });
    cpSync(here.path('ui'), clone.path('ui'), { recursive: true });
    assert.equal(
      expectExit(await clone.seer(['verify', 'now.png', 'ios/home', '--baseline-dir', 'ui']), 1).pixels_changed,
      6,
    );
    assert.deepEqual(clone.files('ui'), here.files('ui'));
  });

  test('in a --baseline-dir, names that would share a file are refused', async () => {
    const here = project({ 'now.png': PLAIN });
    expectExit(await create(here, 'my home', '--baseline-dir', 'ui'), 0);
    expectError(await here.seer(['verify', 'now.png', 'my:home', '--baseline-dir', 'ui']), 'name_collision');
    const otherCase = expectExit(await create(here, 'My Home', '--baseline-dir', 'ui'), 2);
    // Where the disk itself ignores letter case, the file exists already.
    assert.match(otherCase.error.code, /^(name_collision|baseline_exists)$/);
  });

  test('--per-platform keeps a baseline for each system', async () => {
    const here = project({ 'now.png': PLAIN });
    const on = (SEER_PLATFORM, ...flags) =>
      here.seer(['verify', 'now.png', 'home', '--per-platform', ...flags], { env: { SEER_PLATFORM } });
    expectExit(await on('linux', '--create-baseline'), 0);
    expectExit(await on('linux'), 0);
    assert.equal(expectExit(await on('darwin'), 3).baseline, here.path('.seer/loop/baselines/darwin/home.png'));
  });
});
