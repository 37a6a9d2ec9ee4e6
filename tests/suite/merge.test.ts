import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { before, test } from 'node:test';
import fc from 'fast-check';
import { filterNames, interleave, shardOf } from '../../helpers/workflows/suite/select.ts';
import { expectError, expectExit } from '../support/cli.ts';
import { MARKED, many, project, statuses } from './support.ts';

const SUITE = { shots: { ...many(7), s001: MARKED, s005: MARKED }, baselines: many(6) };
let artifacts;

// Each shard runs in a checkout of its own, which is gone by the time of the merge.
before(async () => {
  artifacts = project();
  for (const index of [1, 2, 3]) {
    const machine = project(SUITE);
    artifacts.write(`shard-${index}/printed.json`, (await machine.images('--shard', `${index}/3`)).stdout);
    cpSync(machine.path('.seer'), artifacts.path(`shard-${index}/.seer`), { recursive: true });
    rmSync(machine.cwd, { recursive: true });
  }
});

function withDownloads() {
  const here = project(SUITE);
  cpSync(artifacts.cwd, here.path('in'), { recursive: true });
  return here;
}

test('downloaded shards merge into the result of one run, which can be approved', async () => {
  const here = withDownloads();
  const merged = expectExit(await here.inProcess('merge', 'in', '--html', 'r.html', '--junit', 'r.xml'), 1);
  const whole = expectExit(await project(SUITE).images(), 1);
  assert.deepEqual(Object.entries(statuses(merged)), Object.entries(statuses(whole)));
  assert.deepEqual([merged.counts, merged.notes], [whole.counts, []]);
  assert.equal(await here.xpath('r.xml', 'count(//testcase)'), '7');
  const paths = merged.checks.flatMap((check) => Object.values(check.artifacts ?? {}));
  assert.equal(paths.length, 10);
  for (const path of paths) assert.ok(path.startsWith(here.cwd) && existsSync(path), path);
  assert.ok(here.read('r.html').includes(merged.checks[5].run_id));

  rmSync(here.path('in'), { recursive: true });
  expectExit(await here.inProcess('approve', 's001'), 0);
  expectExit(await here.inProcess('approve', '--all'), 0);
  expectExit(await here.images(), 0);
});

test('printed results find their runs too, and say so when they cannot', async () => {
  const here = withDownloads();
  rmSync(here.path('in/shard-2/.seer'), { recursive: true });
  const merged = expectExit(
    await here.inProcess('merge', ...[3, 1, 2].map((index) => `in/shard-${index}/printed.json`)),
    1,
  );
  assert.deepEqual([merged.checks[1].status, merged.checks[1].run_id], ['fail', null]);
  assert.ok(existsSync(merged.checks[5].artifacts.diff));
  assert.match(merged.notes[0], /Shard 2\/3 came without 1 run/);
});

test('a missing shard is an error in the result, the XML and the page', async () => {
  const here = withDownloads();
  rmSync(here.path('in/shard-2'), { recursive: true });
  const finished = await here.inProcess('merge', 'in', '--html', 'r.html', '--junit', 'r.xml');
  const merged = expectError(finished, 'shard_missing', /^shard 2\/3 is missing, with 2 checks$/);
  assert.deepEqual([merged.missing_shards, merged.checks.length], [[2], 5]);
  assert.equal(await here.xpath('r.xml', 'string(//error/@type)'), 'shard_missing');
  assert.match(here.read('r.html'), /shard 2\/3 is missing/);
  expectError(await here.inProcess('merge', 'in', 'absent.json'), 'shard_missing', /absent\.json does not exist/);
  expectError(await here.inProcess('merge', 'shots'), 'shard_missing', /no shard's result in shots/);
  expectError(await here.inProcess('merge'), 'invalid_arguments');
});

test('repeated, foreign, edited and broken shards are refused', async () => {
  const here = withDownloads();
  const mergeWith = (content) => {
    here.write('third.json', content);
    return here.inProcess('merge', 'in/shard-1', 'in/shard-2', 'third.json');
  };
  const third = here.json('in/shard-3/printed.json');
  const printed = async (suite, ...flags) => (await project(suite).images(...flags)).stdout;
  expectError(await mergeWith(here.read('in/shard-2/printed.json')), 'shard_mismatch', /2\/3 is given twice/);
  expectError(await mergeWith(await printed(SUITE, '--shard', '3/4')), 'shard_mismatch', /one of 3 .* one of 4/);
  expectError(
    await mergeWith(await printed({ shots: many(8) }, '--shard', '3/3')),
    'shard_mismatch',
    /different suites/,
  );
  expectError(await mergeWith(await printed(SUITE, '--shard', '3/3', '--max-diff-percent', 50)), 'shard_mismatch');
  expectError(await mergeWith({ ...third, checks: third.checks.slice(0, 1) }), 'shard_mismatch', /edited/);
  expectError(await mergeWith(await printed(SUITE)), 'invalid_input', /a whole suite/);
  expectError(await mergeWith(await printed({}, '--shard', '3/3')), 'shard_missing', /did not run: --images/);
  expectError(await mergeWith({ ...third, checks: [{ name: 'x' }] }), 'invalid_input', /is damaged/);
  expectError(await mergeWith({ ...third, schema_version: 2 }), 'unsupported_schema');
  expectError(await mergeWith('[]'), 'invalid_input', /not the result/);
  expectError(await mergeWith(JSON.stringify(third).slice(0, 99)), 'invalid_input', /not valid JSON/);
  const escaping = third.checks.map((check) => ({ ...check, run_id: '../../shots' }));
  expectError(await mergeWith({ ...third, checks: escaping }), 'unsafe_path');
  expectExit(await mergeWith(`\ufeff${JSON.stringify(third, null, 1).replaceAll('\n', '\r\n')}`), 1);
});

test("links in a download do not bring this machine's files into the merged runs", async () => {
  const here = withDownloads();
  const [runId] = readdirSync(here.path('in/shard-2/.seer/loop/runs'));
  here.write('private.txt', 'mine');
  symlinkSync(here.path('private.txt'), here.path('in/shard-2/.seer/loop/runs', runId, 'app.log'));
  expectExit(await here.inProcess('merge', 'in'), 1);
  assert.ok(!readdirSync(here.path('.seer/loop/runs', runId)).includes('app.log'));
});

test('shards leave unused baselines to merge', async () => {
  const here = project({ shots: many(2), baselines: many(3) });
  for (const index of [1, 2]) {
    const shard = expectExit(await here.images('--shard', `${index}/2`, '--loop-dir', `parts/${index}`), 0);
    assert.deepEqual([shard.checks.length, shard.unused_baselines], [1, []]);
  }
  assert.deepEqual(expectExit(await here.inProcess('merge', 'parts'), 1).unused_baselines, ['s002']);
  expectExit(await here.inProcess('merge', 'parts', '--allow-unused'), 0);
});

test("a shard with no checks is an error that still merges, and a failed merge keeps this folder's shard", async () => {
  const here = project({ shots: many(1), baselines: many(1) });
  const empty = await here.images('--shard', '2/2');
  expectError(empty, 'suite_empty', /shard 2\/2 ran nothing/);
  here.write('second.json', empty.stdout);
  expectExit(await here.images('--shard', '1/2'), 0);
  expectError(await here.inProcess('merge', '.seer'), 'shard_missing');
  assert.equal(expectExit(await here.inProcess('merge', '.seer', 'second.json'), 0).counts.pass, 1);
  assert.equal(here.json('.seer/loop/last-suite.json').operation, 'merge');
});

test('shards share out every check once, evenly, and merge back in order', () => {
  const property = fc.property(fc.uniqueArray(fc.string()), fc.integer({ min: 1, max: 12 }), (names, total) => {
    const shards = Array.from({ length: total }, (_, index) => shardOf(names, { index: index + 1, total }));
    assert.deepEqual(interleave(shards), names);
    assert.ok(shards.every(({ length }) => Math.abs(length - names.length / total) < 1));
  });
  fc.assert(property, { seed: 7 });
});

test('--only takes a part of a name, a wildcard or a regular expression', () => {
  const names = ['home', 'Home dark', 'ios/home', 'C++ [x]', 'caf\u00e9'];
  assert.deepEqual(filterNames(names, ['HOME']), names.slice(0, 3));
  assert.deepEqual(filterNames(names, ['home*']), names.slice(0, 2));
  assert.deepEqual(filterNames(names, ['/^home$/']), ['home']);
  assert.deepEqual(filterNames(names, ['cafe\u0301', 'C++ [x]', 'ios/*']), names.slice(2));
});
