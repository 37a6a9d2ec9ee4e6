import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { MARKED, PLAIN, project, statuses } from '../suite/support.ts';
import { expectExit, ROOT } from '../support/cli.ts';
import { PYTHON } from '../support/desktop.ts';
import { BLACK, BLUE, paint, WHITE } from '../support/images.ts';
import { inShell, needsChromium, openPage } from './support.ts';

const MARK = [20, 30, 4, 3, BLACK];
const screen = (...parts) => paint(60, 160, WHITE, ...parts);

test('checks with the very same change are accepted together, and no others', needsChromium, async (t) => {
  const within = { beside: [2, 30, 9, 3, BLUE], caption: [20, 45, 9, 3, BLUE], heading: [2, 2, 9, 3, BLUE] };
  const around = { ...within, y: [0, 150, 60, 4, BLUE] };
  const shots = {
    ...Object.fromEntries(Object.entries(around).map(([name, part]) => [name, screen(MARK, part)])),
    a: screen(MARK),
    elsewhere: screen([40, 30, 4, 3, BLACK]),
    forgiven: screen(MARK, [35, 140, 1, 1, [254, 255, 255, 255]]),
    shade: screen([20, 30, 4, 3, [0, 0, 1, 255]]),
    z: screen(MARK, [52, 2, 4, 4, BLUE]),
  };
  const baselines = Object.keys(shots).map((name) => [name, around[name] ? screen(around[name]) : screen()]);
  const here = project({ shots, baselines: Object.fromEntries(baselines) });
  const settings = ['--color-threshold', '0.1', '--ignore-rect', '50,0,10,10'];
  expectExit(await here.images('--html', 'page.html', ...settings), 1);

  const { page, listed, text, press, command } = await openPage(t, here.path('page.html'));
  const unlike = ['beside', 'caption', 'elsewhere', 'forgiven', 'heading', 'shade'];
  assert.deepEqual(await listed(), ['a', 'y', 'z', ...unlike]);
  assert.equal(await text('#twin-names'), 'The same change, in the same surroundings, is in y, z.');
  await page.getByLabel('Accept all 3').check();
  const line = await command();
  await page.getByLabel('Accept all 3').uncheck();
  await press('s');
  assert.deepEqual([await command(), await text('#name'), await page.isVisible('#twins')], [line, 'beside', false]);

  expectExit(await inShell(line, here.cwd), 0);
  const left = Object.fromEntries(unlike.map((name) => [name, 'fail']));
  assert.deepEqual(statuses(expectExit(await here.images(...settings), 1)), {
    a: 'pass',
    y: 'pass',
    z: 'pass',
    ...left,
  });
});

test(
  "a value is told by its label and its window's title, and only a toolbar's button by its name",
  needsChromium,
  async (t) => {
    const here = project();
    const label = (text) => ({ type: 'label', text });
    const suite = (count) => {
      const saving = (below) => [[{ type: 'toolbar', text: count ? 'Keep' : 'Save' }], [label(below)]];
      const tile = (below) => [[{ type: 'button', text: `${count}` }], [label(below)]];
      const option = (below) => [[{ type: 'check', text: 'Enabled', checked: count > 0 }], [label(below)]];
      const screens = {
        cart: ['Shop', [[label('Items in cart'), label(`${count}`)]]],
        health: ['Shop', [[label('Failed payments'), label(`${count}`)]]],
        returns: ['Returns', [[label('Items in cart'), label(`${count}`)]]],
        items: ['Shop', tile('Items in cart')],
        payments: ['Shop', tile('Failed payments')],
        news: ['Shop', option('Send me the newsletter')],
        wipe: ['Shop', option('Erase all backups')],
        drafts: ['Mail', saving('Drafts')],
        sent: ['Mail', saving('Sent')],
      };
      const checks = Object.entries(screens).map(([name, [title, rows]]) => ({
        name,
        command: [PYTHON, join(ROOT, 'tests/apps/scene.py'), 'gtk3', JSON.stringify({ title, size: [300, 120], rows })],
      }));
      here.write('seer.suite.json', { defaults: { stable_for: 0.2, timeout: 90 }, checks });
      return here.seer('suite', '--html', 'page.html');
    };
    expectExit(await suite(0), 3);
    expectExit(await here.seer('approve', '--all'), 0);
    assert.equal(expectExit(await suite(1), 1).counts.fail, 9);
    const { page } = await openPage(t, here.path('page.html'));
    assert.deepEqual(await page.locator('#checks li:has(.flag) .name').allTextContents(), ['drafts', 'sent']);
  },
);

test('no way of ticking many takes in an error, which approve --all refuses too', needsChromium, async (t) => {
  const here = project({ shots: { a: MARKED, grown: paint(80, 60, WHITE) }, baselines: { a: PLAIN, grown: PLAIN } });
  const [changed, grown] = expectExit(await here.images('--html', 'page.html'), 2).checks;
  const { page, text, press, command } = await openPage(t, here.path('page.html'));
  const onlyChanged = `seer approve --run=${changed.run_id}`;
  await press('a', 'a', 'a', 's');
  assert.deepEqual([await command(), await text('#name')], [onlyChanged, 'grown']);
  assert.match(await text('#caution'), /only accepted by itself. Press X/);
  const bulk = page.getByLabel('Accept the 1 listed below, but not the 1 with a fault or an error');
  await bulk.uncheck();
  await bulk.check();
  assert.equal(await command(), onlyChanged);
  const { approved } = expectExit(await here.seer('approve', '--all'), 0);
  assert.deepEqual(
    approved.map(({ run_id }) => run_id),
    [changed.run_id],
  );
  await press('x');
  assert.equal(await command(), `${onlyChanged} --run=${grown.run_id}`);
});
