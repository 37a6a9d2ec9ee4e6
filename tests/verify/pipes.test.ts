import assert from 'node:assert/strict';
import { chmodSync, lstatSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { describe, test } from 'node:test';
import { buildPng } from '../image/png-builder.ts';
import { expectError, expectExit, script } from '../support/cli.ts';
import { pixelAt, RED, readPng } from '../support/images.ts';
import { assertFields, MARKED, PLAIN, project, readJson, sha256, sidecarFor } from './support.ts';

const loopCompare = ({ cwd }, args, input) => script('loop-compare', args, { cwd, input });

describe('"-" as the image', () => {
  const here = project({ baseline: PLAIN, 'now.png': PLAIN, 'my shot ü.png': MARKED });
  const piped = (input) => loopCompare(here, ['-', 'home'], typeof input === 'string' ? input : JSON.stringify(input));
  const artifacts = { current: here.path('now.png') };

  test('reads a path, however its line ends', async () => {
    for (const input of ['my shot ü.png', 'my shot ü.png\n', '\ufeff\r\nmy shot ü.png\r\n\r\n']) {
      assert.equal(expectExit(await piped(input), 1).pixels_changed, 6);
    }
  });

  test("reads the previous command's JSON, compact or indented", async () => {
    const result = { status: 'pass', artifacts, capture: { image_sha256: sha256(here.read('now.png')) } };
    expectExit(await piped(result), 0);
    expectExit(await piped(JSON.stringify(result, null, 2)), 0);
  });

  test('nothing, or a failure, from upstream is an error though an old file would pass', async () => {
    for (const input of ['', '\n', ' \r\n']) expectError(await piped(input), 'upstream_failed', /nothing came/);
    expectError(await piped({ status: 'fail', reason: 'timeout', artifacts }), 'upstream_failed', /"fail": timeout/);
    expectError(await piped({ status: 'needs_baseline', artifacts }), 'upstream_failed');
    expectError(await piped({ status: 'pass', artifacts: { current: null } }), 'upstream_failed', /names no image/);
    expectError(
      await here.shell('seer capture --out now.png | loop-compare - home', { env: { SEER_PLATFORM: 'linux' } }),
      'upstream_failed',
      /DISPLAY/,
    );
    expectError(await here.shell('capture-window --window-id 0 now.png | loop-compare - home'), 'upstream_failed');
  });

  test('a file that was replaced after its capture is refused', async () => {
    expectError(await piped({ status: 'pass', artifacts, capture: { image_sha256: sha256('x') } }), 'stale_capture');
  });

  test("several paths, half a result or an image's own bytes get a clear error", async () => {
    expectError(await piped('now.png\nnow.png\n'), 'invalid_arguments', /got 2 lines/);
    expectError(await piped('{"status":"pass","artifacts":{"cur'), 'invalid_input', /not valid JSON/);
    const bytes = expectError(await here.shell('cat now.png | loop-compare - home'), 'invalid_input');
    assert.match(bytes.recovery.next_action, /not the file's content/);
  });
});

describe('--max-age', () => {
  const ago = (seconds) => new Date(Date.now() - seconds * 1000);

  test("goes by the sidecar's time, which copying the file does not refresh", async () => {
    const here = project({ baseline: PLAIN, 'now.png': PLAIN });
    const capturedAt = (time) =>
      here.write('now.png.seer.json', JSON.stringify(sidecarFor(buildPng(PLAIN), { captured_at: time.toISOString() })));
    capturedAt(ago(3600));
    expectError(await here.verify('--max-age', 600), 'stale_capture', /captured 3,6\d\d.* seconds ago.*600/);
    capturedAt(ago(-3600));
    expectError(await here.verify('--max-age', 600), 'stale_capture', /future/);
    assert.equal(here.files('.seer').length, 1);
    capturedAt(ago(1));
    expectExit(await here.verify('--max-age', 600), 0);
  });

  test("goes by the file's time when there is no sidecar", async () => {
    const here = project({ baseline: PLAIN, 'now.png': PLAIN });
    expectExit(await here.verify('--max-age', 600), 0);
    utimesSync(here.path('now.png'), ago(3600), ago(3600));
    expectError(await here.verify('--max-age', 600), 'stale_capture', /last written/);
  });
});

describe('two images', () => {
  const pair = () => project({ 'a.png': PLAIN, 'b.png': MARKED });

  test('loop-compare prints the metrics, and writes only what it is asked for', async () => {
    const here = pair();
    const bare = expectExit(await loopCompare(here, ['a.png', 'b.png']), 1);
    assertFields(bare, { operation: 'verify', pixels_changed: 6, percent_changed: 1.5, diff_image: null });
    expectExit(await loopCompare(here, ['a.png', 'b.png', '--max-diff-percent', 2]), 0);
    assert.equal(expectExit(await loopCompare(here, ['a.png', '-'], 'b.png\n'), 1).pixels_changed, 6);
    const outputs = ['--diff-out', 'out/d.png', '--json-out', 'out/r.json'];
    const result = expectExit(await loopCompare(here, ['a.png', 'b.png', ...outputs]), 1);
    assert.deepEqual(readJson(here.path('out/r.json')), result);
    assert.deepEqual(pixelAt(readPng(result.diff_image), 2, 3), RED);
    assert.deepEqual(here.files(), ['a.png', 'b.png', 'out/d.png', 'out/r.json']);
  });

  test('a check may still be named like a file', async () => {
    const here = pair();
    expectExit(await loopCompare(here, ['a.png', 'a.png']), 3);
    expectExit(await loopCompare(here, ['a.png', 'b.png', '--create-baseline']), 0);
    assert.equal(expectExit(await loopCompare(here, ['a.png', 'b.png']), 0).name, 'b.png');
  });

  test('outputs cannot replace an input or each other, nor mix with baselines', async () => {
    const here = pair();
    symlinkSync('a.png', here.path('link.png'));
    for (const flags of [
      ['--diff-out', 'link.png'],
      ['--json-out', 'b.png'],
      ['--diff-out', 'x', '--json-out', './x'],
      ['--diff-out', 'd.png', '--create-baseline'],
    ]) {
      expectError(await loopCompare(here, ['a.png', 'b.png', ...flags]), 'invalid_arguments');
    }
    expectError(await here.seer(['compare', '-', '-']), 'invalid_arguments', /only one/);
    assert.deepEqual([here.read('a.png'), here.read('b.png')], [buildPng(PLAIN), buildPng(MARKED)]);
  });

  test('an output that is a link or a named pipe is written through, and permissions are kept', async () => {
    const here = pair();
    chmodSync(here.write('private.json', ''), 0o600);
    symlinkSync('private.json', here.path('link.json'));
    expectExit(await here.seer(['compare', 'a.png', 'b.png', '--json-out', 'link.json']), 1);
    assert.equal(readJson(here.path('private.json')).pixels_changed, 6);
    assert.equal(statSync(here.path('private.json')).mode & 0o777, 0o600);
    const line =
      'mkfifo pipe; exec 3<>pipe; seer compare a.png b.png --json-out pipe >result; test -p pipe && head -n 1 <&3';
    assert.equal((await here.shell(line)).stdout, '{\n');
    assert.ok(lstatSync(here.path('link.json')).isSymbolicLink());
  });
});
