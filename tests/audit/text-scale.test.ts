import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { controlsOf, formCommand } from '../../bench/keyboard-forms.ts';
import { expectError, expectExit, ROOT, seer, tempDir } from '../support/cli.ts';
import { PYTHON } from '../support/desktop.ts';
import { fakeMac } from '../support/macos/index.ts';

const LARGE = ['--clean', '--text-scale', 1.5];

test('larger text is cut where the usual size fits, in a window of the same size, and a baseline remembers it', async () => {
  const cwd = tempDir();
  const app = formCommand('qt', [{ kind: 'button', name: 'Send the order to the shop' }], cwd);
  const check = (...flags) => seer(['check', 'a', '--stable-for', 0.3, ...flags, '--', ...app], { cwd });
  const large = expectExit(await check(...LARGE, '--create-baseline'), 0);
  const again = expectExit(await check('--audit'), 1);
  assert.deepEqual([again.pixels_changed, again.findings.map(({ rule }) => rule)], [0, ['text_clipped']]);
  const usual = expectExit(await check('--audit', '--text-scale', 1), 1);
  assert.deepEqual([usual.findings, usual.window.bounds], [[], large.window.bounds]);
  assert.match(usual.summary, /^--text-scale differs from the baseline's: it was 1.5 and is 1\./);
});

test('GTK follows it too', async () => {
  const cwd = tempDir();
  const app = formCommand('gtk4', controlsOf('button Wwwwwwwwwwwwwwwwwwwwwwww'), cwd);
  const { window } = expectExit(await seer(['look', ...LARGE, '--', ...app], { cwd }), 0);
  // At the usual size the button needs some 300 points.
  assert.ok(window.bounds.width > 400 && window.bounds.height < 180, JSON.stringify(window.bounds));
});

test('where it cannot take effect, there is no verdict', async () => {
  const app = ['--', PYTHON, join(ROOT, 'tests/apps/plain_tk.py')];
  expectError(await seer(['look', ...LARGE, ...app]), 'insufficient_evidence', /text was not enlarged/);
  expectError(await seer(['look', ...LARGE, ...app], { env: fakeMac().env }), 'platform_unsupported', /no setting/);
  expectError(await seer(['audit', '--text-scale', 1.5, ...app]), 'invalid_arguments', /goes with --clean/);
});
