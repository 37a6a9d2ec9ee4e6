import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { controlsOf, formCommand } from '../../bench/keyboard-forms.ts';
import { expectError, expectExit, ROOT, seer, tempDir } from '../support/cli.ts';
import { PYTHON } from '../support/desktop.ts';

const form = (toolkit, ...phrases) => ['--', ...formCommand(toolkit, controlsOf(...phrases), tempDir())];
const told = ({ findings }) => findings.map(({ rule, element }) => `${rule} ${element.name}`).sort();
const QUICK = ['--stable-for', 0.3];

test('a check finds the faults, changes nothing in the app, and has the picture that it has without the walk', async () => {
  const cwd = tempDir();
  const app = form(
    'gtk4',
    'button Pick unreachable',
    'editor Notes',
    'slider Level',
    'button Save ringless',
    'radio One',
    'radio Two',
    'button Gone hidden',
    'button Quit',
  );
  expectExit(await seer(['check', 'a', '--clean', '--create-baseline', ...QUICK, ...app], { cwd }), 0);
  const result = expectExit(await seer(['check', 'a', '--keyboard', ...QUICK, ...app], { cwd }), 1);
  assert.deepEqual(told(result), ['focus_invisible Gone', 'focus_invisible Save', 'keyboard_unreachable Pick']);
  assert.deepEqual(
    result.focus_order.map(({ name }) => name),
    ['Notes', 'Level', 'Save', 'One', 'Gone', 'Quit'],
  );
  assert.equal(result.pixels_changed, 0);
  assert.doesNotMatch(readFileSync(result.artifacts.app_log, 'utf8'), /used/);
  assert.ok([result.focus_picture, ...result.findings.map(({ crop }) => crop)].every(existsSync));
});

test('a suite finds a trap, and an editor is no trap', async () => {
  const cwd = tempDir();
  const command = form(
    'qt',
    'field Name',
    'editor Notes',
    'button Go',
    'check Stuck trap',
    'field Mail',
    'button Done',
  ).slice(1);
  writeFileSync(
    join(cwd, 'seer.suite.json'),
    JSON.stringify({ checks: [{ name: 'a', command, clean: true, keyboard: true, stable_for: 0.3 }] }),
  );
  const [check] = expectExit(await seer(['suite'], { cwd }), 1).checks;
  assert.deepEqual(told(check), ['focus_trap Stuck']);
  assert.doesNotMatch(readFileSync(check.artifacts.app_log, 'utf8'), /used/);
});

test('with no tree there is no pass and no accusation, and a rule alone presses no key', async () => {
  const app = ['--', PYTHON, join(ROOT, 'tests/apps/plain_tk.py')];
  const result = expectError(
    await seer(['audit', '--keyboard', '--rule', 'focus_trap', ...app]),
    'insufficient_evidence',
    /no accessibility tree/,
  );
  assert.deepEqual([result.findings, result.rules_not_run.map(({ rule }) => rule)], [[], ['focus_trap']]);
  for (const command of [['audit'], ['check', 'a', '--audit'], ['act', '--audit', 'key a']])
    expectError(
      await seer([...command, '--app', 'none', '--rule', 'focus_trap']),
      'invalid_arguments',
      /needs --keyboard/,
    );
});
