import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { expectError, expectExit, ROOT } from '../support/cli.ts';
import { PYTHON, startDesktop } from '../support/desktop.ts';
import { chromiumOn, visit } from './support.ts';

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

test('GTK 3: a completing field, a slider, a row that scrolls sideways, and panels over buttons', async (context) => {
  const { seer, done, refused } = await open(context, 'gtk3');
  await done('fill Town = Bath', 'click Open', 'wait Pressed Open', 'fill Volume = 37', 'click Card 9');
  await refused('click Save', /covered by an unnamed panel/);
  assert.match(expectExit(await seer('look', []), 0).outline, /"Town" = "Bath"\n.*"Volume" = 37\b.*"Pressed Card 9"/s);
});

test("libadwaita: an entry row, and an option beyond a drop-down's edge", async (context) => {
  const { done } = await open(context, 'adwaita');
  await done('fill Captain = Ada', 'wait Captain is Ada', 'select Port = Pier 14', 'wait Chose 14');
});

test("Qt: the check boxes of a tree's rows, and two clicks that are no double click", async (context) => {
  const { act, done } = await open(context, 'qt');
  await done(
    'uncheck Manual',
    'wait Manual off',
    'check Samples',
    'click Overview',
    'click Overview',
    'wait Samples on',
  );
  expectError(await act('check Overview'), 'invalid_arguments', /does not say whether it is checked/);
});

test('Tk: with no tree, act reads the words that changed', async (context) => {
  const { done } = await open(context, 'tk');
  assert.match((await done('click Order')).summary, /^"Nothing ordered yet" now reads "Parcel on its way"/);
});

test('Chromium: a date with a time, and a button that scrolls under a fixed header', async (context) => {
  const { done } = await visit(context, desktop, chromiumOn('awkward.html'), 'Awkward');
  await done(
    ...['fill Due = 2031-07-24T14:05', 'wait Due 2031-07-24T14:05'],
    ...['scroll Item 39', 'click Item 10', 'wait Pressed 10'],
  );
});
