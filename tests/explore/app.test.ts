import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from 'jsonc-parser';
import { clockVariables } from '../../helpers/desktop/x11/clock.ts';
import { folderWith, NEEDS_SANDBOX, pathWith } from '../launch/support.ts';
import { eventually, expectError, expectExit, ROOT, SEER, seer, start } from '../support/cli.ts';
import { PYTHON } from '../support/desktop.ts';
import { seerInProcess } from '../support/in-process.ts';

/** A project that holds the app, and the file that its item Tidy deletes. */
function workshop(...words: string[]) {
  const cwd = folderWith({ 'app.py': readFileSync(join(ROOT, 'tests/apps/workshop.py')), 'precious.txt': 'kept' });
  const victim = join(cwd, 'precious.txt');
  const command = ['env', `WORKSHOP_VICTIM=${victim}`, PYTHON, 'app.py', ...words];
  return { cwd, victim, command, explore: (...flags) => seer(['explore', ...flags, '--', ...command], { cwd }) };
}

const reasonsOf = ({ not_pressed }) => Object.fromEntries(not_pressed.map(({ control, reason }) => [control, reason]));

test(
  'it finds each screen once, a crash, a traceback and a bug four steps in, and does no harm',
  NEEDS_SANDBOX,
  async () => {
    const app = workshop('crash', 'traceback', 'raw');
    const found = expectExit(await app.explore('--html', 'map.html'), 1);
    const deep = 'file/preferences/network/use-a-proxy/proxy';
    assert.deepEqual(found.screens.map(({ name }) => name).sort(), [
      ...['file', 'file/legal', 'file/legal/terms', 'file/legal/terms/more', 'file/legal/terms/more-2'],
      ...['file/preferences', 'file/preferences/network', deep, 'main', 'row-menu', 'supplier'],
    ]);
    assert.deepEqual(
      found.screens.flatMap(({ name, steps, findings }) => findings.map(({ rule }) => [name, steps.length, rule])),
      [[deep, 4, 'broken_text']],
    );
    assert.deepEqual(
      found.crashes.map(({ kind, steps, repeats }) => [kind, steps, repeats]),
      [
        ['crash', [{ menu: 'File > Export' }], true],
        ['traceback', [{ menu: 'File > Recount' }], true],
      ],
    );
    assert.match(found.crashes[0].log, /lost its buffer/);
    const reasons = reasonsOf(found);
    assert.deepEqual(
      ['Quit', 'Leave', 'Open…', 'Visit our website', 'Tidy'].map((control) => reasons[control]),
      ['quits', 'quits', 'chooser', 'external', undefined],
    );
    assert.equal(found.complete, true);
    assert.ok([app.victim, found.artifacts.html, ...found.screens.map(({ picture }) => picture)].every(existsSync));
  },
);

test("it adds the checks that a suite lacks, masks what varies, and keeps the user's own", NEEDS_SANDBOX, async () => {
  const app = workshop('small', 'random');
  const path = join(app.cwd, 'seer.suite.json');
  const own = `{\r\n\t// Ours.\r\n\t"defaults": ${JSON.stringify({ command: app.command, stable_for: 0.3, timeout: 60 })},\r\n\t"checks": [\r\n\t\t{ "name": "menu", "steps": ["menu File"] }, // the menu\r\n\t\t{ "name": "gone", "title": "Vanished" }`;
  writeFileSync(path, `${own}\r\n\t]\r\n}\r\n`);
  const { suite } = expectExit(await seer(['explore', '--suite', 'seer.suite.json'], app), 0);
  assert.deepEqual([suite.added, suite.covered, suite.left_out], [['main', 'file/preferences'], ['file'], []]);
  assert.deepEqual(suite.stale, [{ name: 'gone', reason: 'its steps open no window titled "Vanished"' }]);

  const text = readFileSync(path, 'utf8');
  assert.ok(text.startsWith(own));
  assert.match(text, /\r\n\t\t\/\/ Masked, as it differs from start to start: .*Ticket/);
  const [main, dialog] = parse(text).checks.slice(2);
  assert.deepEqual([main.sandbox, main.ignore_elements.length], [true, 1]);
  assert.deepEqual([dialog.sandbox, dialog.title, dialog.ignore_elements], [true, 'Preferences', undefined]);

  const run = () => seer(['suite', '--only', 'main', '--only', 'preferences'], app);
  const [, { artifacts }] = expectExit(await run(), 3).checks;
  expectExit(await seerInProcess(['approve', '--all'], app), 0);
  assert.equal(expectExit(await run(), 0).counts.pass, 2);
  if (!clockVariables('', {})) return;
  assert.equal(dialog.clock, '2030-01-15T10:00');
  assert.match(readFileSync(`${artifacts.current}.elements.json`, 'utf8'), /Today is 2030-01-15/);
});

test('with no sandbox it refuses, or if told to go on, presses only what opens something', async () => {
  const app = workshop('small', 'crash');
  const env = { PATH: pathWith('Xvfb', 'dbus-daemon', 'env', 'sh') };
  const refusal = expectError(await seer(['explore', '--', ...app.command], { ...app, env }), 'sandbox_unavailable');
  assert.match(refusal.recovery.next_action, /--no-sandbox/);

  const found = expectExit(await app.explore('--no-sandbox'), 0);
  assert.deepEqual(
    found.screens.map(({ name }) => name),
    ['main', 'file', 'file/preferences'],
  );
  assert.deepEqual([reasonsOf(found).Tidy, reasonsOf(found).Export, found.complete], ['unsafe', 'unsafe', false]);
  assert.ok(existsSync(app.victim));
});

test('Ctrl-C keeps what was found, and is no pass', NEEDS_SANDBOX, async () => {
  const { cwd } = workshop();
  // Tidy comes after the menu has been seen and before Export, which holds the command up.
  const spare = folderWith({ file: '' });
  const command = ['env', `WORKSHOP_VICTIM=${spare}/file`, PYTHON, 'app.py', 'small', 'freeze'];
  const { child, done } = start(SEER, ['explore', '--allow-write', spare, '--html', 'map.html', '--', ...command], {
    cwd,
  });
  await eventually(() => !existsSync(join(spare, 'file')), 'Tidy');
  child.kill('SIGINT');
  const { status, error, complete, screens, artifacts } = (await done).json;
  assert.deepEqual([status, error.code, complete], ['error', 'interrupted', false]);
  assert.deepEqual(
    screens.slice(0, 2).map(({ name }) => name),
    ['main', 'file'],
  );
  assert.ok(existsSync(artifacts.html));
});

test(
  'a question that exits with 1 for Cancel has not crashed, and its Tab order is walked',
  NEEDS_SANDBOX,
  async () => {
    const words = ['explore', '--keyboard', '--', 'zenity', '--entry', '--text', 'Name'];
    const found = expectExit(await seer(words, { cwd: folderWith({}) }), 0);
    assert.deepEqual([found.crashes, reasonsOf(found).Cancel], [[], 'quits']);
    assert.ok(found.screens[0].focus_order.some(({ name }) => name === 'Cancel'));
  },
);

test('a mistake is told before the app starts, and no file is lost', async () => {
  const opened = '{ "defaults": { "command": ["x"], "sandbox": true, "allow_write": ["."] }, "checks": [] }';
  const files = { 'broken.json': '{ "checks": [', 'open.json': opened, 'notes.txt': 'kept' };
  const cwd = folderWith(files);
  for (const [flags, message] of [
    ['', /command/i],
    ['--depth 0 -- x', /--depth/],
    ['--clock 2030-02-30 -- x', /--clock must be a date/],
    ['--avoid /(/ -- x', /--avoid/],
    ['--no-sandbox --allow-network -- x', /does not go with --no-sandbox/],
    ['--suite broken.json -- x', /broken\.json:1:/],
    ['--suite open.json', /let the app change/],
    ['--suite a.json --html a.json -- x', /same file/],
    ['--html notes.txt -- x', /notes\.txt/],
  ] as const) {
    const result = await seerInProcess(['explore', ...flags.split(' ').filter(Boolean)], { cwd });
    assert.match(expectExit(result, 2).error.message, message);
  }
  for (const [name, text] of Object.entries(files)) assert.equal(readFileSync(join(cwd, name), 'utf8'), text);
});
