import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { NEEDS_SANDBOX } from '../launch/support.ts';
import { expectError, expectExit, ROOT, seer, tempDir } from '../support/cli.ts';
import { PYTHON, startDesktop } from '../support/desktop.ts';
import { visit } from './support.ts';

const AWKWARD = join(ROOT, 'tests/apps/awkward.py');

let desktop;
before(async () => {
  desktop = await startDesktop();
});
after(() => desktop.stop());

const open = (context, toolkit) =>
  visit(
    context,
    desktop,
    ['env', 'GSK_RENDERER=cairo', 'QT_QUICK_BACKEND=software', PYTHON, AWKWARD, toolkit],
    'Awkward',
  );

test('GTK 3: a panel over a button is a cover, and one beside it is none', async (context) => {
  const { done, refused } = await open(context, 'gtk3');
  await done('click Open', 'wait Pressed Open');
  await refused('click Save', /covered by an unnamed panel/);
});

test('GTK 3: a version is no date, and a chooser that refuses a path fails the step', async (context) => {
  const { done, refused } = await open(context, 'gtk3');
  await done('fill text field: = 1.2.31', 'wait Ready', 'click Browse');
  await refused(`choose ${join(ROOT, 'README.md')}`, /it answered ".*folders/, 20);
});

test("GTK 3: a field's icon is neither pressed nor its name, and a long menu's arrow takes no press", async (context) => {
  const { done } = await open(context, 'crowded');
  assert.match((await done('fill Year = 99', 'wait Ready')).summary, /^the text field beside "Year" now reads "99"\.$/);
  for (const code of [60, 3, 41, 77]) await done(`select drop-down: = Code ${code}`);
});

test("GTK 3: a field answers to a label past an indent, to its role and label, and to its own frame's title", async (context) => {
  const { act, done } = await open(context, 'captions');
  await done('fill Address = 1 Quay', 'fill slider:Red = 7', 'select Language = Other');
  expectError(await act('select Printing = Other'), 'invalid_arguments', /not a drop-down/);
});

test("an assistant's next page is a new title, and no other window", async (context) => {
  const { done } = await open(context, 'wizard');
  const told = (await done('click Next')).changes.map(({ summary }) => summary).join('\n');
  assert.match(told, /the title of the window "Account" now reads "Summary"/);
  assert.doesNotMatch(told, /opened|closed/);
});

test('a window that was there all along is not said to open when the one before it closes', async (context) => {
  await open(context, 'twins');
  const { summary } = expectExit(
    await desktop.seer(['act', '--app', 'awkward.py', 'click Done'], { cwd: tempDir() }),
    0,
  );
  assert.equal(summary, 'the window "Awkward" closed.');
});

for (const [where, flags, needs] of [
  ['a detached app', [], {}],
  ['an app in the sandbox', ['--sandbox'], NEEDS_SANDBOX],
])
  test(`choose takes a relative path from the fresh folder of ${where}`, needs, async (context) => {
    const cwd = tempDir();
    mkdirSync(join(cwd, 'papers'));
    writeFileSync(join(cwd, 'papers/plan.txt'), '');
    copyFileSync(AWKWARD, join(cwd, 'papers/awkward.py'));
    const here = async (...args) => expectExit(await seer(args, { cwd }), 0);
    context.after(() => here('run', '--stop'));
    const { app } = await here('run', '--detach', ...flags, '--files', 'papers', '--', PYTHON, 'awkward.py', 'crowded');
    await here('act', '--window-id', app.window_id, 'click Browse', 'choose plan.txt', 'wait Chose plan.txt');
  });

test("Qt: a row wins over its page's heading, a label may hold a picture, and another page's box is no edit", async (context) => {
  const { done } = await open(context, 'pages');
  await done('click Editor', 'select Store = Memory');
  assert.doesNotMatch(JSON.stringify((await done('click Compare')).changes), /became unchecked/);
});

test('Qt Quick: a row that passes for its field gives no password away, and a toolbar floats over an editor', async (context) => {
  const { done, seer } = await open(context, 'quick');
  await done('fill Password = hunter2', 'click Italic', 'wait Pressed Italic');
  const { outline } = expectExit(await seer('look', []), 0);
  assert.match(outline, /password field "Password:"/);
  assert.doesNotMatch(outline, /hunter2/);
});

test('Qt Quick: a row that its list cuts off unsaid is scrolled to before it is pressed, and lists side by side stay two', async (context) => {
  const { done, seer } = await open(context, 'quick');
  for (const row of ['red', 'Limes', 'Apples']) await done(`click row:${row}`, `wait Picked ${row}`);
  const { outline } = expectExit(await seer('look', []), 0);
  assert.match(outline, /list\n.*"Apples".*\n.*"Pears".*\n[\s\S]*list\n.*"red"/);
});

test('GTK 4: any mask hides a password, a path of one sign is none, and a window may be named after its class', async (context) => {
  const { seer } = await open(context, 'gtk4');
  assert.match(
    expectExit(await seer('look', []), 0).outline,
    /password field( focused)?\n.*text field = "\/"\n.*button "MainWindow"/,
  );
});

test("Qt: the check boxes of a tree's rows, two clicks that are no double click, a plain swatch, and a slider without keys", async (context) => {
  const { act, done, refused } = await open(context, 'qt');
  await done(
    'uncheck Manual',
    'wait Manual off',
    'check Samples',
    'click Overview',
    'click Overview',
    'wait Samples on',
    'click Red',
    'wait Chose red',
  );
  expectError(await act('check Overview'), 'invalid_arguments', /does not say whether it is checked/);
  await refused('fill Zoom = 73', /takes no keys.*"drag"/, 20);
});

for (const [row, place] of [
  ['Bolt 19', 'header'],
  ['Bolt 30', 'scroll bar'],
])
  test(`Qt: a row under its view's ${place} is scrolled to, and no row is said to have come or gone for that`, async (context) => {
    const { done } = await open(context, 'parts');
    const { changes } = await done(`click ${row}`, `wait Picked ${row}`);
    assert.doesNotMatch(changes.map(({ summary }) => summary).join(), /added|removed/);
  });

test("Qt: a table's headers go with its scroll, take no press that is meant for a cell, and a scroll is told as one", async (context) => {
  const { done } = await open(context, 'sheet');
  await done('click Name 5', 'wait Picked Name 5');
  for (const way of ['down', 'right'])
    assert.match((await done(`scroll ${way} 2`)).summary, new RegExp(`^the table .* was scrolled ${way}\\.$`));
  await done('click button:Weight', 'wait Sorted by Weight');
});

test('Qt: a table too long to list is read wherever it stands, and a filter in a header takes no press', async (context) => {
  const { done } = await open(context, 'records');
  await done('click Field 0', 'wait Sorted by Field 0');
  await done('click Row 300 b', 'wait Picked Row 300 b');
  await done('click Row 280 g', 'wait Picked Row 280 g');
});

test('GTK 3: a cell that no longer draws the number that it gives is not pressed', async (context) => {
  const { done, seer } = await open(context, 'numbered');
  await done('click cell:25', 'wait Picked 25', 'click Delete');
  const refused = await seer('act', ['--timeout', 2, 'click cell:27']);
  expectError(refused, 'insufficient_evidence', /reads "27", but draws "26"/);
});

const swing = (file) => ['java', `-Duser.home=${tempDir()}`, join(ROOT, 'tests/apps', file)];

for (const [toolkit, command] of [
  ['GTK 3', () => [PYTHON, AWKWARD, 'ledger']],
  ['Swing', () => swing('Ledger.java')],
])
  test(`${toolkit}: a cell is reached by scrolling both ways, and no other is pressed on the way`, async (context) => {
    const { done } = await visit(context, desktop, command(), 'Awkward');
    await done('click Oct 31', 'click Feb 29', 'wait Picked Oct 31 Feb 29');
    assert.match((await done('scroll right 2')).summary, /was scrolled right\.$/);
  });

test('Swing: a menu that opens is not said to become checked', async (context) => {
  const { done } = await visit(context, desktop, swing('Ledger.java'), 'Awkward');
  const told = (await done('click Book')).changes.map(({ summary }) => summary).join();
  assert.match(told, /Close/);
  assert.doesNotMatch(told, /checked/);
});

test('Tk: with no tree, act reads the words that changed', async (context) => {
  const { done } = await open(context, 'tk');
  assert.match((await done('click Order')).summary, /^"Nothing ordered yet" now reads "Parcel on its way"/);
});

test('Swing: a dialog that is shown again has its own tree, and not that of its namesake', async (context) => {
  const { done } = await visit(context, desktop, swing('Reopens.java'), 'Awkward');
  for (const name of ['Ada', 'Bo']) {
    await done('click Ask', `fill Name = ${name}`);
    assert.doesNotMatch(JSON.stringify((await done('click Done', `wait Hello ${name}`)).changes), /opened/);
  }
});
