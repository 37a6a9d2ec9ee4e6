import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { expectError, expectExit, ROOT, tempDir } from '../support/cli.ts';
import { PYTHON, plainApp, startDesktop } from '../support/desktop.ts';
import { readPng } from '../support/images.ts';
import { DIARIES, visit } from './support.ts';

let desktop;
before(async () => {
  desktop = await startDesktop();
});
after(() => desktop.stop());

test('look gives refs, act says what changed, and its steps are lasting ones', async (context) => {
  const { seer, act, done } = await visit(context, desktop, DIARIES.gtk3());
  await done('wait Ready');
  const { outline, artifacts } = expectExit(await seer('look', ['--marks']), 0);
  assert.match(
    outline,
    /^window "Diary" 460x420\n[\s\S]* @\d+ text field "Title:" = "Monday"[\s\S]* @\d+ button "Locked" disabled/,
  );
  assert.equal(readPng(artifacts.current).width, 460);
  const second = [...outline.matchAll(/(@\d+) button "Delete"/g)][1][1];
  const clicked = await done(`click ${second}`);
  assert.deepEqual([clicked.summary, clicked.steps], ['"Ready" now reads "Deleted second".', [{ click: 'Delete#2' }]]);
  assert.match((await done(`click ${second}`)).summary, /^Nothing changed/);

  const opened = await done('menu Edit > Preferences');
  assert.equal(opened.changes[0].summary, 'the window "Preferences" opened');
  const [, apply] = /(@\d+) button "Apply"/.exec(opened.outline);
  await done(`click ${apply}`);
  assert.equal(expectError(await act('sleep 0.1', `click ${apply}`), 'stale_ref', /^step 2: /).failed_step, 2);
});

test('a step that cannot do what it says is refused, with the cause', async (context) => {
  const { act, done, refused } = await visit(context, desktop, DIARIES.gtk3());
  await done('wait Ready');
  expectError(await act('click Delete'), 'selector_ambiguous', /#1 AXButton.*#2 AXButton/);
  await refused('click Locked', /it is disabled/);
  await refused('click Foto', /no such element \(near: "Photo"\)/);
  await refused('menu File > Print', /"Print" to choose, but it is disabled/);
  await done('click File');
  await refused('click Photo', /an open menu or list is in the way/);
  await done('key Escape', 'menu Edit > Preferences');
  await refused('click Photo', /the dialog "Preferences" is in the way/);
  assert.match((await done('click Apply', 'resize 50x500')).notes[0], /^The app allowed \d{3}x500, not 50x500/);
});

test('an answer that comes late is not called "Nothing changed"', async (context) => {
  const app =
    "import tkinter as t; r = t.Tk(); r.title('Slow'); r.bind('<1>', lambda _: r.after(900, r.title, 'Done')); r.mainloop()";
  const { done } = await visit(context, desktop, [PYTHON, '-c', app], 'Slow');
  assert.match((await done('click 50,50')).summary, /the title now reads "Done"/);
});

test('a press never goes to a window that covers the app', async (context) => {
  const { act, done } = await visit(context, desktop, DIARIES.gtk3());
  await done('wait Ready');
  const cover = desktop.start(PYTHON, [
    '-c',
    "import tkinter as t; r = t.Tk(); r.overrideredirect(1); r.geometry('600x600+0+0'); r.update(); print(flush=True)\ndef up(): r.lift(); r.after(5, up)\nup(); r.after(60000, r.quit); r.mainloop()",
  ]);
  context.after(() => cover.child.kill());
  await new Promise((resolve) => cover.child.stdout.once('data', resolve));
  expectError(await act('click Photo'), 'target_covered');
});

test('passwords appear in no output, and conditions read states and values', async (context) => {
  const { seer, act, done } = await visit(context, desktop, DIARIES.gtk4());
  const typed = await act('fill Password = hunter2', 'wait Password of 7', 'check Pinned');
  assert.deepEqual(expectExit(typed, 0).steps[0], { fill: 'Password', text: { env: 'SEER_PASSWORD' } });
  const shown = await seer('act', ['fill Title = env:TOKEN'], { TOKEN: 'hunter2' });
  assert.deepEqual(expectExit(shown, 0).steps, [{ fill: 'Title', text: { env: 'TOKEN' } }]);
  assert.doesNotMatch(typed.stdout + shown.stdout, /hunter2/);
  await done('fill Title = Friday');
  const holds = (...flags) => desktop.seer(['assert', '--app', 'diary', ...flags]);
  expectExit(await holds('--checked', 'Pinned'), 0);
  assert.equal(expectExit(await holds('--unchecked', 'Pinned'), 1).reason, 'control_checked');
  expectExit(await holds('--field', 'Title:', '--value', 'Friday'), 0);
  assert.equal(expectExit(await holds('--field', 'Title:', '--value', 'Fri'), 1).reason, 'value_differs');
  expectError(await holds('--field', 'Password', '--value', ''), 'insufficient_evidence');
});

test('with no tree, points work and a name is found in the pixels', async (context) => {
  const { act, done } = await visit(context, desktop, [PYTHON, join(ROOT, 'tests/apps/plain_tk.py')], 'Plain');
  assert.match(expectError(await act('check Confirm'), 'window_unavailable').recovery.next_action, /ocr:NAME/);
  assert.equal((await done('fill 100,25 = new', 'click Confirm')).window.title, 'Got new');
  assert.equal((await done('click 240,85', 'key Escape')).window.title, 'Let go');
  expectError(await act('click 240,85', 'type secret'), 'focus_failed');
});

test('something that never stops moving does not make act wait out its timeout', async (context) => {
  const { done } = await visit(
    context,
    desktop,
    plainApp([{ title: 'Busy', patch: { box: [10, 10, 30, 30], blink_ms: 70 } }]),
    'Busy',
  );
  const { settled, notes } = await done('click 200,200');
  assert.deepEqual([settled, notes], [false, ['The picture was still changing at 10,10,30,30.']]);
});

test('a check reaches a menu or a dialog, and says what the last edit changed', async () => {
  const cwd = tempDir();
  const check = (name, flags, env) =>
    desktop.seer(['check', name, '--stable-for', 0.4, ...flags, '--', ...DIARIES.gtk3()], { cwd, env });
  expectExit(await check('menu', ['--step', 'click File', '--create-baseline']), 0);
  const { code, stdout } = await check('menu', ['--step', 'click File', '--brief'], { SAVE: 'Svae' });
  assert.ok(code === 1 && stdout.length < 400, stdout);
  assert.match(stdout, /^fail menu: menu item "Save" now reads "Svae"/);

  const flags = ['--step', 'menu Edit > Preferences', '--title', 'Preferences'];
  const first = expectExit(await check('dialog', flags), 3);
  assert.deepEqual([first.window.title, first.since_last], ['Preferences', undefined]);
  const { since_last } = expectExit(await check('dialog', flags, { HINT: 'Saves never' }), 3);
  assert.deepEqual(
    [since_last.run_id, since_last.changes[0].summary],
    [first.run_id, '"Saves every minute" now reads "Saves never"'],
  );
});

test('a change in a text area is never put down to the focus', async (context) => {
  const { done } = await visit(
    context,
    desktop,
    [
      'sh',
      '-c',
      'seq 300 >"$0"; exec zenity --text-info --editable --title Lines --filename "$0" --height 300',
      join(tempDir(), 'lines'),
    ],
    'Lines',
  );
  assert.notDeepEqual(
    (await done('click text area:', 'key ctrl+Home', 'sleep 0.5').then(() => done('scroll down 5'))).changes,
    [],
  );
});

const board = (context) => visit(context, desktop, [PYTHON, join(ROOT, 'tests/apps/board.py')], 'Board');

test('a GTK 3 popover blocks the rest, and a tick that it keeps out of the tree is read from its pixels', async (context) => {
  const { seer, done, refused } = await board(context);
  await refused('menu Options > Zebra', /no such element/);
  await done('click Options');
  await refused('click Ask', /an open dialog, drawer or menu is in the way/);
  expectError(await seer('assert', ['--unchecked', 'Hints']), 'insufficient_evidence');
  assert.equal((await done('check Hints')).summary, 'Nothing changed.');
  assert.match((await done('uncheck Sound')).summary, /"Sound" became unchecked/);
  assert.match((await done('check Sound')).summary, /"Sound" became checked/);
});

test("a dialog's title is not something to click", async (context) => {
  const { done, refused } = await board(context);
  await done('click Ask');
  await refused('click Replace', /no such element \(near: "Find and Replace"\)/);
});

test('a new icon is not hover, an emptied field has not gone, and a new pane is no theme', async (context) => {
  const { done } = await board(context);
  const sentences = async (step) => (await done(step)).changes.map(({ summary }) => summary).join('\n');
  await done('hover Swap');
  assert.equal(await sentences('hover Tile'), '');
  assert.match(await sentences('click Tile'), /button "Tile"/);
  assert.match(await sentences('click Swap'), /^.*now reads "" instead of "12\*3"\n.*now reads "1\/0"$/);
  assert.match(await sentences('click Pane'), /^.*"Function 0" and \d+ other elements were added/);
});

test('a menu that is read from pixels leaves nothing under the pointer', async (context) => {
  const { done } = await visit(context, desktop, [PYTHON, join(ROOT, 'tests/apps/plain_tk.py'), 'menu'], 'Plain');
  assert.equal((await done('menu ocr:Tools > Locate', 'sleep 0.3')).window.title, 'Over None');
});

test('a brief pass says which condition held', async (context) => {
  const { seer } = await board(context);
  assert.equal((await seer('assert', ['--brief', '--text-absent', 'Zebra'])).stdout, 'pass: "Zebra" is absent\n');
  assert.equal((await seer('assert', ['--brief', '--enabled', 'Ask'])).stdout, 'pass: "Ask" is enabled\n');
});
