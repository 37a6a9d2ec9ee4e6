import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { before, describe, test } from 'node:test';
import { MARKED, PLAIN, project } from '../suite/support.ts';
import { eventually, expectExit } from '../support/cli.ts';
import { BLACK, BLUE, paint, WHITE } from '../support/images.ts';
import { needsChromium, openPage } from './support.ts';

describe('the list of checks', needsChromium, () => {
  const ORDER = ['ios/Überblick', 'login', 'broken', 'fresh', 'about'];
  let path;
  before(async () => {
    const here = project({
      baselines: { about: PLAIN, broken: PLAIN, 'ios/Überblick': PLAIN, login: PLAIN, gone: PLAIN },
      shots: { about: PLAIN, fresh: PLAIN, 'ios/Überblick': MARKED, login: paint(40, 30, WHITE, [5, 5, 4, 3, BLUE]) },
    });
    here.write('shots/broken.png', 'not an image');
    expectExit(await here.images('--html', 'page.html'), 2);
    path = here.path('page.html');
  });

  test('failures come first, with counts and the unused baseline', async (t) => {
    const { page, listed, texts, text } = await openPage(t, path);
    assert.deepEqual(await listed(), ORDER);
    assert.deepEqual(await texts('#groups button:visible'), [
      '5 all',
      '2 failed',
      '1 error',
      '1 new',
      '1 passed',
      '0 ticked',
    ]);
    assert.equal(await text('#verdict'), '4 of 5 checks to review');
    await page.getByText('1 unused baseline').click();
    assert.match(await page.innerText('#notices'), /gone/);
  });

  test('the filter takes words of names and changes, in any case or Unicode form', async (t) => {
    const { page, listed, press, text } = await openPage(t, path);
    await press('/');
    await page.keyboard.type('u\u0308berblick IOS');
    assert.deepEqual(await listed(), ['ios/Überblick']);
    await page.fill('#search', '#0000ff');
    assert.deepEqual([await listed(), await text('#name')], [['login'], 'login']);
    await page.fill('#search', 'nothing like it');
    assert.deepEqual([await text('#no-match'), await page.isVisible('main')], ['No check matches.', false]);
    await press('Escape', 'j', 'x', 'n');
    await page.fill('#search', '');
    await page.getByRole('button', { name: '1 new' }).click();
    assert.deepEqual(await listed(), ['fresh']);
  });

  test('a whole review needs only the keyboard, and survives a reload', async (t) => {
    const { page, press, text, command, listed } = await openPage(t, path);
    await press('k', 'a', 'j', 'a');
    assert.equal(await text('#name'), 'fresh');
    await press('x', 'ArrowDown', 'ArrowDown', 'x', 'ArrowUp');
    const line = await command();
    assert.match(line, /^seer approve '--run=ios_Überblick-[^ ]+' --run=fresh-[^ ]+$/);
    await page.reload();
    assert.deepEqual([await text('#name'), await command()], ['fresh', line]);
    await page.getByRole('button', { name: '2 ticked' }).click();
    assert.deepEqual(await listed(), ['ios/Überblick', 'fresh']);
  });

  test('X acts on the row that was just clicked, and an unticked row leaves "ticked"', async (t) => {
    const { page, press, text, listed, command } = await openPage(t, path);
    await page.getByLabel('Accept fresh').check();
    assert.equal(await text('#name'), 'fresh');
    await press('x');
    assert.equal(await command(), '');
    await page.check('#accept-shown');
    await page.getByRole('button', { name: '3 ticked' }).click();
    await page.getByLabel('Accept login').click();
    assert.deepEqual([await listed(), await text('#name')], [['ios/Überblick', 'fresh'], 'fresh']);
  });

  test('the help lists the keys, and can turn them off', async (t) => {
    const { page, press, text } = await openPage(t, path);
    await press('?');
    assert.match(await page.getByRole('dialog').innerText(), /Next check/);
    await page.getByLabel('Use these keys').uncheck();
    await press('Escape', 'j');
    assert.equal(await text('#name'), ORDER[0]);
  });

  test('accepting all takes only what the filter shows', async (t) => {
    const { page, command } = await openPage(t, path);
    assert.equal(await page.isDisabled('#copy'), true);
    await page.fill('#search', 'login');
    await page.getByLabel('Accept the 1 listed below').check();
    await page.fill('#search', '');
    assert.match(await command(), /^seer approve --run=login-[^ ]+$/);
    await page.getByLabel('Accept login').uncheck();
    assert.equal(await command(), '');
  });

  test('a reload keeps each filter, so the same checks are listed to accept', async (t) => {
    const { page, listed, text } = await openPage(t, path);
    for (const narrow of [
      () => page.getByRole('button', { name: '2 failed' }).click(),
      () => page.locator('#cause-list button', { hasText: '#0000ff' }).click(),
      () => page.fill('#search', 'nothing like it'),
    ]) {
      const all = await listed();
      await narrow();
      const before = [await listed(), await text('#accept-shown-text')];
      await page.reload();
      assert.deepEqual([await listed(), await text('#accept-shown-text')], before);
      assert.ok(before[0].length < all.length);
    }
  });

  test('a link opens its check, even past a filter', async (t) => {
    const { page, text } = await openPage(t, path, { hash: '#check=login' });
    assert.equal(await text('#name'), 'login');
    await page.fill('#search', 'login');
    await page.evaluate('location.hash = "check=about"');
    await eventually(async () => (await text('#name')) === 'about', 'the link to be followed');
  });

  test('without scripts it still says what failed', async (t) => {
    const { page } = await openPage(t, path, { javaScriptEnabled: false });
    assert.match(await page.innerText('body'), /1 unused baseline.*1 of 5 checks passed.*login \(failed\): .*#0000ff/s);
  });

  test('its policy refuses any script but its own', async (t) => {
    const { page, problems } = await openPage(t, path);
    await page.evaluate(
      'document.body.append(Object.assign(document.createElement("script"), { text: "ran = true" }))',
    );
    assert.equal(await page.evaluate('typeof ran'), 'undefined');
    await eventually(() => problems.length > 0, 'the refusal');
    assert.match(problems.pop(), /Content Security Policy/);
  });
});

test('on a phone, long names are shown whole and the open row is in sight', needsChromium, async (t) => {
  const names = Array.from({ length: 12 }, (_, index) => `settings/${'a_long_name_'.repeat(5)}${index + 10}`);
  const here = project({ shots: Object.fromEntries(names.map((name) => [name, PLAIN])) });
  expectExit(await here.images('--html', 'page.html'), 3);
  const options = { viewport: { width: 360, height: 700 }, hash: `#check=${names[9]}` };
  const { page, look } = await openPage(t, here.path('page.html'), options);
  await look();
  const [list, name] = [await page.locator('#checks').boundingBox(), page.locator('#checks [aria-current] .name')];
  await eventually(async () => {
    const { y, height } = await name.boundingBox();
    return y >= list.y && y + height <= list.y + list.height;
  }, 'the open row to be in sight');
  assert.deepEqual(await name.evaluate((it) => [it.textContent, it.scrollWidth - it.clientWidth]), [names[9], 0]);
  assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 360);
});

test('a page of 2,000 checks opens and scrolls, and decodes only what is open', needsChromium, async (t) => {
  const names = Array.from({ length: 2000 }, (_, index) => `s${String(index).padStart(4, '0')}`);
  const changed = (index) => paint(40, 30, WHITE, [(index / 10) % 30, Math.floor(index / 300), 4, 3, BLACK]);
  const here = project({
    baselines: Object.fromEntries(names.map((name) => [name, PLAIN])),
    shots: Object.fromEntries(names.map((name, index) => [name, index % 10 === 0 ? changed(index) : PLAIN])),
  });
  expectExit(await here.images('--html', 'page.html'), 1);
  assert.ok(statSync(here.path('page.html')).size < 1_000_000);
  const prepare =
    'decoded = 0; { const real = createImageBitmap; createImageBitmap = (...all) => (decoded++, real(...all)); }';
  const { page, look, text, command } = await openPage(t, here.path('page.html'), { prepare });
  await look();
  assert.equal(await page.evaluate('decoded'), 4);
  // One baseline, one black patch and one red one serve all 200.
  assert.equal(await page.locator('script[id^=image-]').count(), 3);
  await page.hover('#checks');
  await page.mouse.wheel(0, 200_000);
  await eventually(async () => (await page.locator('#checks li').last().boundingBox()).y < 900, 'the last row');
  await page.locator('#checks button').last().click();
  assert.equal(await text('#name'), 's1999');
  await page.check('#accept-shown');
  assert.equal((await command()).match(/--run=/g).length, 200);
});
