import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { SEER } from '../../helpers/frontends/cli/table.ts';
import { seer, tempDir } from '../support/cli.ts';
import { BLUE, paint, RED, writePng } from '../support/images.ts';
import { fakeMac, notesApp } from '../support/macos/index.ts';

test('every command that prints JSON takes --brief, and then begins with its status and a sentence', async () => {
  const where = { cwd: tempDir(), env: fakeMac({ apps: [notesApp()] }).env };
  for (const [name, colour] of Object.entries({ 'a.png': RED, 'b.png': BLUE }))
    writePng(join(where.cwd, name), paint(8, 8, colour));
  const app = ['--app', 'Notes'];
  const answers = [
    [['verify', 'a.png', 'home', '--create-baseline'], /^pass home: Saved as the baseline/],
    [['verify', 'b.png', 'home'], /^fail home: \S/],
    [['approve', 'home'], /^pass: .*\n {2}\w+ home: /],
    [['compare', 'a.png', 'b.png'], /^fail: \S/],
    [['report', '.seer/loop/reports', '--out', 'a.md'], /^error: \w+: \S/],
    [['clean', '--dry-run'], /^pass: \S/],
    [['diagnostics'], /^pass: the facts for a bug report\n\w+: /],
    [['doctor'], /^pass: Ready to find and capture windows/],
    [['capture', ...app, '--out', 'c.png'], /^pass: captured c\.png\n$/],
    [['inspect', ...app], /^pass: \d+ elements.*\n[\s\S]*AXButton "Cancel"/],
    [['wait-stable', ...app, '--stable-for', 0.05], /^pass: Stable: \S/],
    [['init', '--', './app'], /^pass: \S/],
  ];
  for (const [[name, ...words], start] of answers)
    assert.match((await seer([name, '--brief', ...words], where)).stdout, start);
  assert.deepEqual(
    SEER.commands.filter(({ output, flags }) => output === 'envelope' && !flags.brief),
    [],
  );
});

test('the help lists each command once, under its job', async () => {
  const { stdout } = await seer(['--help']);
  assert.match(stdout, /\n\nCover a whole app\n {2}explore .*\n {2}diff .*\n\nSee and use a screen\n {2}look /);
  assert.equal(new Set(stdout.match(/^ {2}\S+/gm)).size, SEER.commands.length);
});
