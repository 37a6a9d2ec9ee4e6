import assert from 'node:assert/strict';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { project } from '../suite/support.ts';
import { expectError, expectExit, ROOT } from '../support/cli.ts';
import { PYTHON } from '../support/desktop.ts';
import { inShell, needsChromium, openPage } from './support.ts';

const form = (scene, ...widgets) => [
  PYTHON,
  join(ROOT, 'tests/apps/scene.py'),
  'gtk3',
  JSON.stringify({ title: 'Shop', size: [760, 120], rows: widgets.map((widget) => [widget]), ...scene }),
];
const label = (text, more = {}) => ({ type: 'label', text, expand: true, ...more });
const logging = (line, command) => ['sh', '-c', 'echo "$0" >&2; exec "$@"', line, ...command];
const PAY = { type: 'button', text: 'Pay' };
const CRASH = 'CRITICAL: <b>no stock</b>';

function suite(edited) {
  const total = form({}, label(edited ? 'Total 12.80' : 'Total 12.50'));
  const checks = [
    { name: 'total', description: 'The <i>sum</i> to pay.', command: total, variants: true },
    {
      name: 'receipt',
      command: form({}, label(edited ? 'Error: declined' : 'Paid')),
      assert: [{ text_absent: 'Error' }],
    },
    { name: 'titled', command: form({ title: edited ? 'Store' : 'Shop' }, PAY), audit: true },
  ];
  const added = [
    { name: 'pale', command: form({}, label('Last edited', { colour: '#e4e4e4' })), audit: true },
    { name: 'noisy', command: logging(CRASH, form({}, PAY)), fail_on_warning: true },
    {
      name: 'lost',
      command: form({}, { type: 'entry' }, PAY),
      steps: ['type hunter2', { click: 'Refund', timeout: 1 }, 'key Escape'],
    },
    { name: 'dead', command: logging(CRASH, ['false']) },
    { name: 'menu', command: form({}, { type: 'entry' }), steps: ['right-click 30,25'] },
    { name: 'asking', command: form({ dialog: 'Really?' }, PAY), title: 'Shop' },
  ];
  return {
    baseline_dir: 'base',
    defaults: { stable_for: 0.3, timeout: 90 },
    variants: { light: {}, dark: { env: { GTK_THEME: 'Adwaita:dark' } } },
    checks: [...checks, ...(edited ? added : [])].map((check) => ({ variants: false, ...check })),
  };
}

describe('the page of a suite of apps', needsChromium, () => {
  const here = project();
  const open = (t, name, file = here.path('page.html')) => openPage(t, file, { hash: `#check=${name}` });
  let result;
  const runOf = (name) => result.checks.find((check) => check.name === name).run_id;
  before(async () => {
    here.write('seer.suite.json', suite(false));
    expectExit(await here.seer('suite'), 3);
    expectExit(await here.seer('approve', '--all'), 0);
    here.write('seer.suite.json', suite(true));
    result = expectExit(await here.seer('suite', '--html', 'page.html'), 2);
  });

  test('a failed assertion is outlined, warned of, and accepted only by itself', async (t) => {
    const { page, look, text, press, command } = await open(t, 'receipt');
    assert.equal(
      await text('#caution'),
      'Accepting this image will not make the check pass: an assertion did not hold.',
    );
    assert.match(await text('#notes'), /^What to do: .*edit the assertion/);
    const { zoom, point } = await look();
    const outline = await page.locator('#after .problem').boundingBox();
    // The label is as wide as the window, and its text about 95 pixels.
    assert.ok(outline.width / zoom > 60 && outline.width / zoom < 140, `${outline.width / zoom} pixels wide`);
    assert.ok(outline.x < point('after', 30, 0)[0]);
    assert.equal(await page.locator('#before .problem').count(), 0);

    await press('a', 's');
    assert.deepEqual([await command(), await text('#name')], ['', 'receipt']);
    await page.getByLabel('Accept the 4 listed below, but not the 3 with a fault').check();
    const accepted = (await command()).match(/(?<=--run=)\S+/g);
    assert.deepEqual(accepted.sort(), ['asking', 'menu', 'total/dark', 'total/light'].map(runOf));
    await page.getByLabel('Accept anyway').check();
    assert.equal(await text('#ticked'), 'Approve 5 of 8 runs (1 will still not pass)');
  });

  test("an audit's error and a fatal warning stand beside the box", async (t) => {
    const { page, text, texts } = await open(t, 'pale');
    assert.match(await text('#caution'), /the audit found 1 error/);
    assert.match((await texts('#problems .sentence'))[0], /"Last edited" is 1\.\d:1/);
    assert.equal(await page.locator('#after .problem').count(), 1);
    await page.locator('#checks button', { hasText: 'noisy' }).click();
    assert.match(await text('#caution'), /it fails on a warning about the app's log/);
    assert.equal(await text('#log-text'), CRASH);
  });

  test('N frames the digit that changed, not its label', async (t) => {
    const { page, look, press } = await open(t, 'total/light');
    await look();
    await press('n');
    const { zoom } = await look();
    const { width } = await page.locator('#after .change').boundingBox();
    assert.ok(zoom >= 4 && width / zoom < 12, `${width / zoom} pixels at ${zoom}x`);
  });

  test('a check has its description, and links to its other variants', async (t) => {
    const { page, text, texts, listed } = await open(t, 'total/light');
    assert.equal(await text('#description'), 'The <i>sum</i> to pay.');
    assert.deepEqual(await texts('#variants a'), ['dark failed', 'light failed']);
    await page.click('#variants a');
    await page.getByRole('heading', { name: 'total/dark' }).waitFor();
    await page.selectOption('#variant', 'light');
    assert.deepEqual(await listed(), ['total/light']);
  });

  test('popups and dialogs are named where they lie', async (t) => {
    const { page, texts } = await open(t, 'menu');
    assert.deepEqual(await texts('#after .surface'), ['popup']);
    await page.locator('#checks button', { hasText: 'asking' }).click();
    assert.deepEqual(await texts('#after .surface'), ['dialog "Really?"']);
  });

  for (const maker of ['suite', 'report, after a move'])
    test(`a failed step has its picture, and an error its advice and log: ${maker}`, async (t) => {
      let file = here.path('page.html');
      if (maker !== 'suite') {
        const there = project();
        cpSync(here.path('.seer/loop'), there.path('download'), { recursive: true });
        there.write('download/result.json', JSON.stringify(result).replaceAll(here.cwd, '/gone'));
        expectExit(await there.seer('report', 'download/result.json', '--html', 'page.html'), 0);
        file = there.path('page.html');
      }
      const { page, text, texts } = await open(t, 'lost', file);
      assert.match(await text('#summary'), /^Step 2 waited 1 second for/);
      assert.deepEqual(await texts('#steps li'), ['1. type …', '2. click Refund failed', '3. key Escape not run']);
      assert.equal(await text('#after figcaption'), 'Current 760x120');
      assert.match(await text('#notes'), /^What to do: .*edit the step/);
      await page.locator('#checks button', { hasText: 'dead' }).click();
      const { recovery } = result.checks.find((check) => check.name === 'dead');
      assert.equal(await text('#notes'), `What to do: ${recovery.next_action}`);
      assert.equal(await page.innerText('#log-text'), CRASH);
    });

  test('approve --all takes what the bulk tick takes, and a fault needs its flag however the run is named', async (t) => {
    const elsewhere = ['--baseline-dir', 'other'];
    const { approved, skipped } = expectExit(await here.seer('approve', '--all', ...elsewhere), 0);
    assert.deepEqual(approved.map(({ name }) => name).sort(), ['asking', 'menu', 'total/dark', 'total/light']);
    assert.equal(
      skipped.find(({ name }) => name === 'receipt').reason,
      `an assertion did not hold; if its image is right, approve it with --run=${runOf('receipt')} --despite-faults`,
    );
    for (const naming of [['titled', 'receipt'], ['--run', runOf('pale')], ['noisy']])
      expectError(await here.seer('approve', ...naming, ...elsewhere), 'faulty_run', /nothing was approved/);
    expectError(await here.seer('approve', '--all', '--despite-faults'), 'invalid_arguments', /needs a NAME or --run/);
    assert.ok(!existsSync(here.path('other/titled.png')) && !existsSync(here.path('other/receipt.png')));

    const { press, command } = await open(t, 'receipt');
    await press('x');
    const { warnings } = expectExit(await inShell(`${await command()} ${elsewhere.join(' ')}`, here.cwd), 0);
    assert.match(warnings.join(), /will not make the check pass: an assertion did not hold\..*Error: declined/);
  });

  test('a check that passed with a new title can be accepted, which ends its warning', async (t) => {
    const { page, text, texts, listed, press, command } = await open(t, 'titled');
    assert.deepEqual(await texts('#problems .sentence'), [`The window's title changed from "Shop" to "Store".`]);
    assert.match(await text('#facts'), /Auditno findings/);
    await press('x');
    await page.getByRole('button', { name: '2 with warnings' }).click();
    assert.deepEqual(await listed(), ['noisy', 'titled']);
    expectExit(await inShell(await command(), here.cwd), 0);
    assert.equal(expectExit(await here.seer('suite', '--only', 'titled'), 0).checks[0].warnings, undefined);
  });
});

test(
  'a screen that varies is marked on the page, and approving it by name needs the flag',
  needsChromium,
  async (t) => {
    const here = project();
    const command = 'exec zenity --info --width 300 --text "Order $$"';
    here.write('seer.suite.json', { checks: [{ name: 'order', command, stable_for: 0.3, timeout: 90 }] });
    expectExit(await here.seer('suite', '--repeat', '2', '--html', 'page.html'), 1);
    const { page, text } = await openPage(t, here.path('page.html'));
    assert.match(await text('#caution'), /its picture varies from run to run/);
    assert.equal(await page.isVisible('#accept-shown'), false);
    expectError(await here.seer('approve', 'order'), 'faulty_run', /its picture varies/);
    const { warnings } = expectExit(await here.seer('approve', 'order', '--despite-faults'), 0);
    assert.match(warnings[0], /will not make the check pass: its picture varies from run to run/);
  },
);

test("the page of one check's result shows the window in which a step was refused", needsChromium, async (t) => {
  const here = project();
  const refused = await here.seer(
    'check',
    'twice',
    '--timeout',
    '90',
    '--step',
    'click Pay',
    '--',
    ...form({}, PAY, PAY),
  );
  assert.equal(expectExit(refused, 2).error.code, 'selector_ambiguous');
  here.write('result.json', refused.stdout);
  expectExit(await here.seer('report', 'result.json', '--html', 'page.html'), 0);
  const { text } = await openPage(t, here.path('page.html'));
  assert.deepEqual([await text('#steps'), await text('#after figcaption')], ['1. click Pay failed', 'Current 760x120']);
});

test('a crash is blamed on its step, and a frozen or restless app has its picture', needsChromium, async (t) => {
  const here = project();
  const app = (action) => [
    PYTHON,
    '-c',
    `import gi, os, time
gi.require_version('Gtk', '3.0')
from gi.repository import GLib, Gtk
window, pay = Gtk.Window(default_width=300, default_height=120), Gtk.Button(label='Pay', halign=3, valign=3)
pay.connect('clicked', lambda _: ${action})
window.add(pay)
window.show_all()
Gtk.main()`,
  ];
  const checks = [
    { name: 'crash', command: app('os._exit(3)'), timeout: 90 },
    { name: 'frozen', command: app('time.sleep(300)') },
    { name: 'restless', command: app("GLib.timeout_add(50, lambda: not pay.set_label('%.3f' % (time.time() % 9)))") },
  ];
  here.write('seer.suite.json', { defaults: { clean: true, steps: ['click Pay'], timeout: 12 }, checks });
  expectExit(await here.seer('suite', '--jobs', '3', '--html', 'page.html'), 2);
  const { page, text, look } = await openPage(t, here.path('page.html'), { hash: '#check=crash' });
  assert.match(await text('#summary'), /the app ended after step 1, click Pay/);
  assert.match(await text('#notes'), /The command did start the app/);
  for (const name of ['frozen', 'restless']) {
    await page.locator('#checks button', { hasText: name }).click();
    await look();
    assert.deepEqual([await page.isVisible('#viewer'), await text('#after figcaption')], [true, 'Current 300x120']);
  }
  assert.ok((await page.locator('#after .problem.moving').count()) > 0);
});
