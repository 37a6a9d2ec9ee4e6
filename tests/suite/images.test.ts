import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import jpeg from 'jpeg-js';
import { PNG } from 'pngjs';
import { eventually, expectError, expectExit, ROOT, run, SEER, start } from '../support/cli.ts';
import { paint, WHITE, writePng } from '../support/images.ts';
import { MARKED, many, PLAIN, project, statuses } from './support.ts';

test('nested screenshots each get a verdict, a run where there is something to see, and a saved result', async () => {
  const here = project({
    shots: { 'ios/home': PLAIN, 'ios/dark/home': MARKED, настройки: PLAIN },
    baselines: { 'ios/home': PLAIN, 'ios/dark/home': PLAIN },
  });
  const before = here.snapshot('base');
  const finished = await here.images('--html', 'out/report.html');
  const result = expectExit(finished, 1);
  assert.deepEqual(statuses(result), { 'ios/dark/home': 'fail', 'ios/home': 'pass', настройки: 'needs_baseline' });
  assert.deepEqual(result.counts, { total: 3, pass: 1, fail: 1, needs_baseline: 1, error: 0 });
  const [failed, passed, fresh] = result.checks;
  assert.equal(failed.pixels_changed, 12);
  assert.equal(passed.run_id, null);
  assert.deepEqual(readdirSync(here.path('.seer/loop/runs')).sort(), [failed.run_id, fresh.run_id]);
  assert.deepEqual(here.json('.seer/loop/last-suite.json'), result);
  assert.ok(here.read('out/report.html').includes(failed.run_id));
  assert.match(finished.stderr, /^FAIL ios\/dark\/home: .*12 pixels/m);
  assert.deepEqual(here.snapshot('base'), before);
});

test('approved screenshots keep their folders and then pass, with or without --baseline-dir', async () => {
  for (const [flags, folder] of [
    [['--baseline-dir', 'base'], 'base'],
    [['--baseline-dir', 'base', '--per-platform'], `base/${process.platform}`],
    [[], '.seer/loop/baselines'],
  ]) {
    const here = project({ shots: { 'ios/home': PLAIN, ios_home: MARKED } });
    const suite = () => here.inProcess('suite', '--images', 'shots', ...flags);
    expectExit(await suite(), 3);
    assert.ok(!existsSync(here.path(folder)));
    expectExit(await here.inProcess('approve', 'ios/home'), 0);
    assert.deepEqual(statuses(expectExit(await suite(), 3)), { 'ios/home': 'pass', ios_home: 'needs_baseline' });
    expectExit(await here.inProcess('approve', '--all'), 0);
    assert.deepEqual(readFileSync(here.path(folder, 'ios/home.png')), readFileSync(here.path('shots/ios/home.png')));
    assert.equal(expectExit(await suite(), 0).counts.pass, 2);
  }
});

test('the exit code is the worst outcome, and a broken image does not stop the rest', async () => {
  const here = project({ shots: { a: PLAIN }, baselines: { a: PLAIN } });
  expectExit(await here.images(), 0);
  here.shot('b', PLAIN);
  expectExit(await here.images(), 3);
  here.shot('a', MARKED);
  expectExit(await here.images(), 1);
  here.write('shots/0.png', readFileSync(here.path('shots/b.png')).subarray(0, -20));
  symlinkSync('nowhere.png', here.path('shots/1.png'));
  const result = expectError(await here.images(), 'invalid_image', /^check "0" \(and 1 more error\)/);
  assert.deepEqual(statuses(result), { 0: 'error', 1: 'error', a: 'fail', b: 'needs_baseline' });
});

test('equal bytes do not pass when they are not a whole image, and another size fails with a picture', async () => {
  const here = project({ shots: { cut: PLAIN, tall: paint(40, 31, WHITE) }, baselines: { tall: PLAIN } });
  const cut = readFileSync(here.path('shots/cut.png')).subarray(0, -12);
  for (const folder of ['shots', 'base']) here.write(`${folder}/cut.png`, cut);
  const { checks } = expectExit(await here.images(), 2);
  assert.deepEqual(
    checks.map(({ error, summary }) => error?.code ?? summary.split(';')[0]),
    ['invalid_image', 'the height grew by 1 px, from 40x30 to 40x31'],
  );
  assert.ok(existsSync(checks[1].artifacts.size_comparison));
});

test('with three baselines and two checks, the unused one is named and fails a full run', async () => {
  const here = project({ shots: { a: PLAIN, b: PLAIN, 'old/About box': PLAIN } });
  for (const name of ['a', 'b', 'old/About box'])
    expectExit(
      await here.inProcess('verify', `shots/${name}.png`, name, '--baseline-dir', 'base', '--create-baseline'),
      0,
    );
  rmSync(here.path('shots/old'), { recursive: true });
  const result = expectExit(await here.images(), 1);
  assert.deepEqual(statuses(result), { a: 'pass', b: 'pass' });
  assert.deepEqual(result.unused_baselines, ['old/About box']);
  assert.deepEqual(result.unused_baseline_files, ['base/old/About_box.png']);
  assert.deepEqual(expectExit(await here.images('--allow-unused'), 0).unused_baselines, ['old/About box']);
  assert.deepEqual(expectExit(await here.images('--only', 'a'), 0).unused_baselines, []);
  here.shot('c', PLAIN);
  expectExit(await here.images(), 1);
});

test("another platform's baselines are neither used nor unused", async () => {
  const baselines = { 'darwin/a': MARKED, 'darwin/dock': PLAIN, 'linux/a': PLAIN };
  const here = project({ shots: { a: PLAIN }, baselines, env: { SEER_PLATFORM: 'linux' } });
  assert.deepEqual(expectExit(await here.images('--per-platform'), 0).unused_baselines, []);
});

test('a suite that runs nothing is an error, and leaves no earlier report standing', async () => {
  const here = project({ shots: { a: PLAIN }, baselines: { a: PLAIN } });
  const reports = ['--html', 'r.html', '--junit', 'r.xml'];
  expectExit(await here.images(...reports), 0);
  expectError(await here.images('--only', 'a', '--only', 'typo', ...reports), 'suite_empty', /"typo" selects no check/);
  assert.ok(!existsSync(here.path('r.html')) && !existsSync(here.path('.seer/loop/last-suite.json')));
  assert.equal(await here.xpath('r.xml', 'string(//error/@type)'), 'suite_empty');
  rmSync(here.path('shots/a.png'));
  here.write('shots/a.webp', 'RIFF');
  expectError(await here.images(), 'suite_empty', /no PNG or JPEG.*a\.webp/);
  expectError(await here.inProcess('suite', '--images', 'absent'), 'image_not_found', /absent is not a folder/);
});

test('names that would share a file on some disk are refused before anything runs', async () => {
  for (const [first, second] of [
    ['Home', 'home'],
    ['iOS/a', 'ios/b'],
  ]) {
    const here = project({ shots: { [first]: PLAIN, [second]: MARKED } });
    // A disk that ignores letter case has merged them already.
    if (readdirSync(here.path('shots')).length < 2) continue;
    const { error } = expectError(await here.images(), 'name_collision');
    assert.ok(error.message.startsWith(`"${first}" and "${second}" would share`), error.message);
    assert.ok(!existsSync(here.path('.seer/loop/runs')));
  }
  const here = project({ shots: { a: PLAIN } });
  here.write('shots/a.jpg', jpeg.encode(PLAIN).data);
  expectError(await here.images(), 'name_collision', /would both be the check "a"/);
});

test('folders as people really have them', async () => {
  const here = project({
    shots: { 'cafe\u0301': PLAIN, '.cache/x': PLAIN },
    baselines: { 'caf\u00e9': PLAIN, Shout: PLAIN },
  });
  here.write('shots/Shout.PNG', PNG.sync.write(PLAIN, { filterType: 4, colorType: 2 }));
  here.write('shots/photo.JPEG', jpeg.encode(PLAIN).data);
  for (const litter of ['shots/._Shout.PNG', 'shots/.DS_Store', 'shots/log.txt', 'shots/clip.gif', 'base/._Shout.png'])
    here.write(litter, 'x');
  writePng(here.path('elsewhere/far.png'), PLAIN);
  symlinkSync('../elsewhere', here.path('shots/linked'));
  symlinkSync('.', here.path('shots/circle'));
  const result = expectExit(await here.images(), 3);
  assert.deepEqual(statuses(result), {
    Shout: 'pass',
    'caf\u00e9': 'pass',
    'linked/far': 'needs_baseline',
    photo: 'needs_baseline',
  });
  assert.match(result.notes[0], /Left out 1 image .*clip\.gif/);
});

test('baselines and runs are never taken for screenshots', async () => {
  const here = project({ shots: { a: MARKED }, baselines: { 'shots/a': PLAIN } });
  for (const round of [1, 2]) {
    const result = expectExit(
      await here.inProcess('suite', '--images', '.', '--baseline-dir', 'base', '--loop-dir', 'out'),
      1,
    );
    assert.deepEqual(statuses(result), { 'shots/a': 'fail' }, `round ${round}`);
  }
  symlinkSync('base', here.path('alias'));
  expectError(
    await here.inProcess('suite', '--images', 'alias', '--baseline-dir', 'base'),
    'invalid_arguments',
    /with themselves/,
  );
});

test('masks and tolerances apply, and a pass that needed a tolerance keeps its run', async () => {
  const here = project({ shots: { a: MARKED }, baselines: { a: PLAIN } });
  expectExit(await here.images('--ignore-rect', '5,5,3,3'), 1);
  assert.equal(expectExit(await here.images('--ignore-rect', '5,5,4,3'), 0).checks[0].run_id, null);
  // The earlier failure is out of date, and so no longer on offer.
  expectError(await here.inProcess('approve', 'a'), 'run_not_found');
  assert.ok(expectExit(await here.images('--max-diff-percent', 1), 0).checks[0].run_id);
  here.shot('a', PLAIN);
  assert.ok(expectExit(await here.images('--keep-passed'), 0).checks[0].run_id);
});

test('a mask is approved with its image, and can be dropped again', async () => {
  const here = project({ shots: { a: PLAIN } });
  expectExit(await here.images('--ignore-rect', '5,5,4,3'), 3);
  expectExit(await here.inProcess('approve', '--all'), 0);
  here.shot('a', MARKED);
  assert.deepEqual(expectExit(await here.images(), 0).checks[0].stored_masks, ['5,5,4,3']);
  here.shot('a', PLAIN);
  expectExit(await here.images('--no-stored-masks', '--keep-passed'), 0);
  expectExit(await here.inProcess('approve', 'a'), 0);
  here.shot('a', MARKED);
  expectExit(await here.images(), 1);
  expectError(await here.inProcess('suite', '--junit', 'base/r.xml'), 'invalid_arguments', /in the baseline folder/);
});

test('threads give the verdicts of one thread, in the same order, under Node and Deno', async () => {
  const [plain, marked] = [paint(600, 400, WHITE), paint(600, 400, WHITE, [9, 9, 2, 2, [0, 0, 0, 255]])];
  const here = project({ shots: { ...many(60, plain), ...many(25, marked) }, baselines: many(55, plain) });
  const gist = (finished) => {
    const { checks, notes } = expectExit(finished, 1);
    return { notes, checks: checks.map(({ name, status, summary }) => [name, status, summary]) };
  };
  const alone = gist(await here.images('--jobs', 1));
  assert.equal(alone.checks.filter(([, status]) => status === 'fail').length, 25);
  assert.deepEqual(gist(await here.images('--jobs', 3)), alone);
  const command = [join(ROOT, 'scripts/seer.ts'), 'suite', '--images', 'shots', '--baseline-dir', 'base', '--jobs', 3];
  assert.deepEqual(
    gist(await run(join(ROOT, 'node_modules/.bin/deno'), ['run', '-A', ...command], { cwd: here.cwd })),
    alone,
  );
});

test('an interrupted suite leaves whole runs only, and no result', async () => {
  const here = project({ shots: { a: paint(1200, 900, WHITE) } });
  for (let index = 0; index < 1500; index++) symlinkSync('a.png', here.path(`shots/${index}.png`));
  const { child, done } = start(SEER, ['suite', '--images', 'shots', '--jobs', 2], { cwd: here.cwd });
  const runs = () => (existsSync(here.path('.seer/loop/runs')) ? readdirSync(here.path('.seer/loop/runs')) : []);
  await eventually(() => runs().length > 30, 'some runs');
  child.kill('SIGTERM');
  const { code, json } = await done;
  assert.deepEqual([code, json.error.code], [143, 'interrupted']);
  for (const name of runs()) assert.ok(existsSync(here.path('.seer/loop/runs', name, 'manifest.json')), name);
  assert.ok(!existsSync(here.path('.seer/loop/last-suite.json')));
});

test('a terminal shows progress', { skip: process.platform !== 'linux' }, async () => {
  const here = project({ shots: many(3), baselines: many(3) });
  const line = '"$SEER" suite --images shots --baseline-dir base >/dev/null';
  const { stdout } = await run('script', ['-qec', line, '/dev/null'], { cwd: here.cwd, env: { SEER } });
  assert.match(stdout, /\[1\/3\].*\[3\/3\] 3 passed.*3 of 3 checks passed\./s);
});

test('mistaken flags are refused, and destroy nothing', async () => {
  const here = project({ shots: { a: PLAIN }, baselines: { a: PLAIN } });
  here.write('seer.suite.json', '{}');
  for (const [flags, message] of [
    [['--html', 'seer.suite.json'], /--html needs a file to write/],
    [['--junit', 'shots'], /--junit needs a file to write/],
    [['--html', 'r', '--junit', './r'], /different files/],
    [['--junit', 'base/deep/r.xml'], /in the baseline folder/],
    [['--jobs', '0'], /--jobs must be/],
    [['--shard', '3/2'], /--shard must be I\/N/],
    [['--only', '/(/'], /--only "\/\(\/"/],
    [['seer.suite.json'], /not both/],
  ])
    expectError(await here.images(...flags), 'invalid_arguments', message);
  assert.equal(here.read('seer.suite.json'), '{}');
  assert.deepEqual(readdirSync(here.path('base')), ['a.png']);
});

test('--brief has one line for a cause that many screens share, before any number of new checks', async () => {
  const here = project({ baselines: { y: PLAIN, z: PLAIN }, shots: { ...many(21), y: MARKED, z: MARKED } });
  const [, first, second] = (await here.images('--brief')).stdout.split('\n');
  assert.match(first, /^- fail y, z: .*#000000$/);
  assert.match(second, /^- needs_baseline s000/);
});
