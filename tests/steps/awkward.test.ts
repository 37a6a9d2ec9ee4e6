import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { expectError, expectExit, ROOT } from '../support/cli.ts';
import { PYTHON, startDesktop } from '../support/desktop.ts';
import { visit } from './support.ts';

let desktop;
before(async () => {
  desktop = await startDesktop();
});
after(() => desktop.stop());

const open = (context, toolkit) =>
  visit(
    context,
    desktop,
    ['env', 'GSK_RENDERER=cairo', PYTHON, join(ROOT, 'tests/apps/awkward.py'), toolkit],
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

test('GTK 4: any mask hides a password, a path of one sign is none, and a window may be named after its class', async (context) => {
  const { seer } = await open(context, 'gtk4');
  assert.match(
    expectExit(await seer('look', []), 0).outline,
    /password field( focused)?\n.*text field = "\/"\n.*button "MainWindow"/,
  );
});

test("Qt: the check boxes of a tree's rows, two clicks that are no double click, and a plain swatch", async (context) => {
  const { act, done } = await open(context, 'qt');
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
});

test('Tk: with no tree, act reads the words that changed', async (context) => {
  const { done } = await open(context, 'tk');
  assert.match((await done('click Order')).summary, /^"Nothing ordered yet" now reads "Parcel on its way"/);
});
