import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { hostname, machine } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { expectError, expectExit, ROOT, run, SEER, seer, tempDir } from '../support/cli.ts';
import { editJson, legacyBundle, project, readJson, snapshot } from './support.ts';

async function markdownOf(result) {
  const cwd = tempDir();
  writeFileSync(join(cwd, 'result.json'), JSON.stringify({ schema_version: 1, ...result }));
  expectExit(await seer(['report', 'result.json', '--out', 'r.md'], { cwd }), 0);
  return readFileSync(join(cwd, 'r.md'), 'utf8');
}

const pageData = (path) => JSON.parse(/id="data">(.*?)<\/script>/s.exec(readFileSync(path, 'utf8'))[1]);

test('a failed run gives a passing report that lists its explained changes', async () => {
  const app = project();
  const failed = await app.failure('home');
  const result = await app.pass('report', failed.artifacts.bundle, '--out', 'new/folder/r.md');
  assert.deepEqual(
    [result.source_status, result.source_operation, result.artifacts],
    ['fail', 'verify', { report: app.path('new/folder/r.md') }],
  );
  const markdown = app.bytes('new/folder/r.md').toString();
  assert.match(markdown, /^# Seer report\n\n- Source verdict: \*\*fail\*\*\n- Operation: verify\n/);
  assert.match(markdown, /Pixels changed: 25 pixels \(2\.083%\)/);
  assert.ok(markdown.includes(`| ${failed.changes[0].summary} | ${failed.changes[0].kind} | 5x5 at 10,10 | 25 |`));
  assert.match(markdown, /## Artifact references\n[\s\S]*- diff: diff\.png/);

  const piped = await seer(['report', '-', '--out', 'piped.md'], { cwd: app.cwd, input: JSON.stringify(failed) });
  assert.equal(expectExit(piped, 0).bundle_verified, false);
  assert.match(app.bytes('piped.md').toString(), /## What changed/);
});

test("Seer 0.9's bundle exports its declared files alone, the same in any time zone and under Deno", async () => {
  const app = project();
  const { folder } = legacyBundle(tempDir(), 'home');
  const declared = snapshot(folder);
  writeFileSync(join(folder, 'private.txt'), 'not declared');
  const flags = (name) => ['report', folder, '--out', `${name}.md`, '--export', `${name}.zip`];
  expectExit(await seer(flags('west'), { cwd: app.cwd, env: { TZ: 'Pacific/Honolulu' } }), 0);
  expectExit(await seer(flags('east'), { cwd: app.cwd, env: { TZ: 'Asia/Tokyo' } }), 0);
  const deno = [
    join(ROOT, 'node_modules/.bin/deno'),
    ['run', '-A', '--no-lock', join(ROOT, 'scripts/seer.ts'), ...flags('deno')],
  ];
  expectExit(await run(...deno, { cwd: app.cwd, env: { DENO_DIR: tempDir(), DENO_NO_UPDATE_CHECK: '1' } }), 0);
  assert.deepEqual(app.bytes('west.zip'), app.bytes('east.zip'));
  for (const name of ['west', 'deno']) {
    assert.equal((await run('unzip', [`${name}.zip`, '-d', name], { cwd: app.cwd })).code, 0);
    assert.deepEqual(snapshot(app.path(name)), declared);
    const { stdout } = await run('unzip', ['-Z', '-T', `${name}.zip`], { cwd: app.cwd });
    assert.equal(stdout.match(/^-rw------- .* def\w 19800101\.000000 /gm).length, 6);
  }
  await app.pass('report', 'west', '--out', 'again.md');
  assert.match(
    app.bytes('west.md').toString(),
    /1 pixel \(less than 0\.001%\)\n- Average difference: less than 0\.001%/,
  );
  assert.doesNotMatch(app.bytes('west.md').toString(), /\b0%|someone/);
});

test('refusals leave no output', async () => {
  const app = project();
  const { folder } = legacyBundle(app.path('loop'), 'home');
  const saved = join(folder, 'report.json');
  writeFileSync(app.path('taken'), 'mine');
  symlinkSync(saved, app.path('link.json'));
  const before = snapshot(app.cwd);
  symlinkSync(folder, app.path('alias'));
  symlinkSync('nowhere', app.path('dangling'));
  const cases = [
    ['invalid_arguments', folder],
    ['invalid_arguments', saved, '--out', 'r.md', '--export', 'r.zip'],
    ['invalid_arguments', folder, '--out', 'same', '--export', './same'],
    ['invalid_arguments', folder, '--out', 'r.md', '--export', 'alias/new/r.zip'],
    ['invalid_arguments', folder, '--out', 'a', '--export', 'a/r.zip'],
    ['output_exists', folder, '--out', 'r.md', '--export', 'taken'],
    ['output_exists', folder, '--out', 'dangling', '--export', 'r.zip'],
    ['filesystem_error', 'absent.json', '--out', 'r.md'],
    ['filesystem_error', folder, '--out', 'taken/r.md', '--export', 'r.zip'],
    ['unsafe_path', 'link.json', '--out', 'r.md'],
    ['invalid_evidence', join(folder, 'manifest.json'), '--out', 'r.md'],
    ['invalid_evidence', 'white.png', '--out', 'r.md'],
  ];
  for (const [code, ...args] of cases) expectError(await app.run('report', ...args), code);
  for (const name of ['alias', 'dangling']) rmSync(app.path(name));
  assert.deepEqual(snapshot(app.cwd), before);

  truncateSync(join(folder, 'diff.png'), 128 << 20);
  editJson(join(folder, 'manifest.json'), ({ files }) => void Object.assign(files.diff, { size_bytes: 128 << 20 }));
  expectError(await app.run('report', folder, '--out', 'r.md', '--export', 'r.zip'), 'evidence_too_large');
});

test("other people's text stays text", async () => {
  const summary =
    '<img src=x onerror=a()> | [a](b) `c` *d* _e_ f_g\n# h @team #12 https://example.com me@2x.png &lt; \\';
  const markdown = await markdownOf({
    operation: 'check',
    status: 'fail',
    name: summary,
    changes: [{ summary }],
    artifacts: { '1. x': 'y' },
  });
  const escaped =
    '&lt;img src=x onerror=a()&gt; \\| \\[a\\](b) \\`c\\` \\*d\\* \\_e\\_ f_g # h @&#8203;team #&#8203;12 https\\://example.com me@2x.png &amp;lt; \\\\';
  assert.ok(markdown.includes(`\n- Name: ${escaped}\n`), markdown);
  assert.ok(markdown.includes(`\n| ${escaped} |  |  |  |\n`));
  assert.ok(markdown.includes('\n- 1\\. x: y'));
});

test('waits and errors show their reason, condition, metrics and timing', async () => {
  const wait = await markdownOf({
    operation: 'wait',
    status: 'fail',
    reason: 'timeout',
    samples: 9,
    elapsed_seconds: 2.5,
    condition: {
      stable_for: 1,
      ignore_rects: [
        [1, 2, 3, 4],
        [5, 6, 7, 8],
      ],
    },
    last_comparison: { pixels_changed: 14, pixels_total: 1400 },
  });
  assert.match(
    wait,
    /Reason: timeout\n- Condition: stable_for = 1, ignore_rects = 1,2,3,4; 5,6,7,8\n- Pixels changed: 14 pixels \(1%\)\n- Timing: 2\.5 s, 9 samples/,
  );
  const error = await markdownOf((await seer(['nonsense'])).json);
  assert.match(
    error,
    /Operation: none\n- Error: invalid_arguments: unknown command "nonsense"[\s\S]*## Artifact references\n\nNone\./,
  );
});

test('a suite of any size gives its worst checks first, within the length of a pull-request comment', async () => {
  const check = (index) => ({
    name: `screen ${index}`,
    status: index === 4999 ? 'error' : index % 2 ? 'fail' : 'pass',
    summary: 'button "Send" became disabled, and 1 more change',
    changes: [
      { summary: 'button "Send" became disabled' },
      { summary: `row ${index} was added` },
      { summary: 'it moved', follows: 2 },
    ],
    run_id: null,
    padding: ' '.repeat(900),
  });
  const checks = Array.from({ length: 5000 }, (_, index) => check(index));
  const markdown = await markdownOf({
    operation: 'suite',
    status: 'fail',
    checks,
    unused_baselines: ['shots/old.png'],
  });
  assert.match(markdown, /Checks: 1 error, 2499 fail, 2500 pass/);
  assert.match(
    markdown,
    /--- \|\n\| screen 4999 \| error \| button "Send" became disabled, and 1 more change \|\n\n## What changed/,
  );
  assert.match(
    markdown,
    /--- \|\n\| button "Send" became disabled \| screen 1, [^|]* and 2492 more \|\n\| row 1 was added \| screen 1 \|/,
  );
  assert.doesNotMatch(markdown, /it moved/);
  assert.match(markdown, /And [\d,]+ more rows\.\n\n## Unused baselines\n\n- shots\/old\.png/);
  assert.ok(markdown.length < 65_536);
});

test("--html shows a run's images and tells approve where the run is, here or downloaded", async () => {
  const app = project();
  const failed = await app.failure('home', '--loop-dir', 'loop');
  await app.pass('report', failed.artifacts.bundle, '--html', 'run.html');
  const { checks, approveFlags } = pageData(app.path('run.html'));
  assert.deepEqual(
    [checks[0].name, checks[0].approvableRun, approveFlags],
    ['home', failed.run_id, [`--loop-dir=${app.path('loop')}`]],
  );

  const laptop = project();
  cpSync(app.path('loop'), laptop.path('artifact/.seer/loop'), { recursive: true });
  rmSync(app.path('loop'), { recursive: true });
  const pruned = { name: 'pruned', status: 'fail', run_id: 'pruned-20250102-030405-0123456789ab' };
  writeFileSync(
    laptop.path('artifact/suite.json'),
    JSON.stringify({ schema_version: 1, operation: 'suite', status: 'fail', checks: [failed, pruned] }),
  );
  await laptop.pass('report', 'artifact/suite.json', '--html', 'suite.html');
  const page = pageData(laptop.path('suite.html'));
  assert.deepEqual(
    page.checks.map((check) => check.approvableRun),
    [failed.run_id, null],
  );
  await laptop.pass('approve', `--run=${failed.run_id}`, ...page.approveFlags);

  writeFileSync(laptop.path('artifact/.seer/loop/runs', failed.run_id, 'current.png'), app.bytes('blue.png'));
  expectError(await laptop.run('report', 'artifact/suite.json', '--html', 'forged.html'), 'evidence_tampered');
  assert.ok(!existsSync(laptop.path('forged.html')));
});

test('diagnostics gives versions and tools, and nothing about the machine', async () => {
  const cwd = tempDir();
  const result = await seer(['diagnostics'], { cwd });
  const { seer_version: version, diagnostics } = expectExit(result, 0);
  assert.equal(version, readJson(join(ROOT, 'package.json')).version);
  assert.deepEqual([diagnostics.platform.value, diagnostics.platform.architecture], [process.platform, machine()]);
  assert.deepEqual(Object.values(diagnostics.dependencies), Array(3).fill({ available: true, version: null }));
  assert.ok(diagnostics.tools.ffmpeg.available);
  assert.ok(!result.stdout.includes('/') && !result.stdout.includes(`"${hostname()}"`));
  assert.deepEqual(snapshot(cwd), {});

  symlinkSync(process.execPath, join(cwd, 'node'));
  const bare = expectExit(await run(SEER, ['diagnostics'], { env: { PATH: cwd } }), 0).diagnostics;
  assert.deepEqual(bare.tools, { ffmpeg: { available: false }, ffprobe: { available: false } });
  assert.deepEqual(bare.python, { version: process.versions.node, implementation: 'Node.js' });
});
