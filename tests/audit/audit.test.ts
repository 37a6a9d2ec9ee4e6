import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { plantedBugs, plantedCommand, SOUND } from '../../bench/planted.ts';
import { expectError, expectExit, ROOT, seer, tempDir } from '../support/cli.ts';
import { PYTHON } from '../support/desktop.ts';

const LOOK = { toolkit: 'gtk4', dark: false, scale: 1 };
const showing = (widgets) => plantedCommand(LOOK, widgets, '');

test('every planted bug is found, with its crop and a marked picture', async () => {
  const bugs = plantedBugs(LOOK);
  const { findings, artifacts } = expectExit(
    await seer(['audit', '--', ...showing([...SOUND, ...bugs.flatMap(({ widgets }) => widgets)])]),
    1,
  );
  const missed = bugs.filter(
    ({ rule, words }) => !findings.some((finding) => finding.rule === rule && finding.summary.includes(words)),
  );
  assert.deepEqual([missed, findings.length], [[], bugs.length]);
  assert.ok([artifacts.marked, ...findings.map(({ crop }) => crop)].every(existsSync));
});

test('with no tree it names the rules that did not run, and passes only if they were not asked for', async () => {
  const app = ['--', PYTHON, join(ROOT, 'tests/apps/plain_tk.py')];
  const { rules_not_run } = expectError(
    await seer(['audit', ...app]),
    'insufficient_evidence',
    /no accessibility tree/,
  );
  assert.deepEqual(
    rules_not_run.map(({ rule }) => rule),
    ['text_clipped', 'overlap', 'outside_window', 'unnamed_control'],
  );
  expectExit(await seer(['audit', '--rule', 'blank,broken_text,low_contrast', ...app]), 0);
  expectError(await seer(['audit', '--rule', 'typos', ...app]), 'invalid_arguments', /"typos" is not a rule/);
});

test('an error fails a check, shows in its reports, and is not cured by approval', async () => {
  const cwd = tempDir();
  const command = showing([...SOUND, { type: 'label', text: 'Hello, %s', box: [10, 10, 120, 20] }]);
  const write = (fields) =>
    writeFileSync(
      join(cwd, 'seer.suite.json'),
      JSON.stringify({ checks: [{ name: 'a', command, audit: true, stable_for: 0.4, ...fields }] }),
    );
  write({});
  expectExit(await seer(['suite', '--junit', 'junit.xml', '--html', 'page.html'], { cwd }), 1);
  for (const report of ['junit.xml', 'page.html'])
    assert.match(readFileSync(join(cwd, report), 'utf8'), /holds an unfilled placeholder/);
  expectError(await seer(['approve', 'a'], { cwd }), 'faulty_run');
  expectExit(await seer(['approve', 'a', '--despite-faults'], { cwd }), 0);
  assert.match(
    expectExit(await seer(['suite'], { cwd }), 1).checks[0].summary,
    /^The audit found 1 error.*The picture passes\.$/,
  );
  write({ audit_ignore: ['broken_text:Hello*'] });
  expectExit(await seer(['suite'], { cwd }), 0);
});
