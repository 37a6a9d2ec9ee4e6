import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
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

test('choose takes a relative path from the fresh folder of a detached app', async (context) => {
  const cwd = tempDir();
  mkdirSync(join(cwd, 'papers'));
  writeFileSync(join(cwd, 'papers/plan.txt'), '');
  const here = async (...args) => expectExit(await seer(args, { cwd }), 0);
  context.after(() => here('run', '--stop'));
  const { app } = await here('run', '--detach', '--files', 'papers', '--', PYTHON, AWKWARD, 'crowded');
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

test('Tk: with no tree, act reads the words that changed', async (context) => {
  const { done } = await open(context, 'tk');
  assert.match((await done('click Order')).summary, /^"Nothing ordered yet" now reads "Parcel on its way"/);
});
