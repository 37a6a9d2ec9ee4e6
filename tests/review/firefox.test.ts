import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import puppeteer from 'puppeteer-core';
import which from 'which';
import { project, statuses } from '../suite/support.ts';
import { expectExit } from '../support/cli.ts';
import { BLACK, BLUE, paint, pixelAt, RED, WHITE } from '../support/images.ts';
import { inShell } from './support.ts';

const executablePath = which.sync('firefox-esr', { nothrow: true });
const needsFirefox = { skip: !executablePath && 'needs firefox-esr on PATH' };

// Playwright drives only its own build of Firefox, so this one test uses Puppeteer.
test('a whole review works in Firefox, offline', needsFirefox, async (t) => {
  const screen = (colour) => paint(300, 200, WHITE, [30, 40, 60, 30, colour]);
  const here = project({
    baselines: { a: screen(BLACK), b: screen(BLACK), c: screen(WHITE) },
    shots: { a: screen(BLUE), b: screen(BLUE), c: screen(BLUE) },
  });
  expectExit(await here.images('--html', 'page.html'), 1);

  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    timeout: 120_000,
    args: ['--offline'],
    extraPrefsFirefox: { 'network.dns.disabled': true, 'network.proxy.type': 0 },
  });
  t.after(() => browser.close());
  const [page] = await browser.pages();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.setViewport({ width: 1200, height: 800 });
  await page.goto(pathToFileURL(here.path('page.html')).href);
  assert.equal(await page.evaluate('navigator.onLine'), false);

  /** The colours on the screen in the middle of the outlined change. */
  const shown = async (...panes) => {
    await page.waitForSelector('#stage[aria-busy=false]');
    const picture = PNG.sync.read(Buffer.from(await page.screenshot()));
    const boxes = await Promise.all(panes.map(async (pane) => (await page.$(`#${pane} .change`)).boundingBox()));
    return boxes.map(({ x, y, width, height }) =>
      pixelAt(picture, Math.floor(x + width / 2) + 2, Math.floor(y + height / 2) + 2),
    );
  };
  assert.deepEqual(await shown('before', 'after'), [BLACK, BLUE]);
  await page.keyboard.type('n4');
  assert.deepEqual(await shown('after'), [RED]);
  await page.setViewport({ width: 390, height: 1400 });
  await page.keyboard.type('10');
  assert.deepEqual(await shown('before', 'after'), [BLACK, BLUE]);
  assert.equal(await page.evaluate('document.documentElement.scrollWidth <= innerWidth'), true);

  await page.keyboard.type('sc');
  await page.waitForSelector('#copy::-p-text(Copied)');
  await page.reload();
  expectExit(await inShell(await page.$eval('#command', (field) => field.value), here.cwd), 0);
  assert.deepEqual(statuses(expectExit(await here.images(), 1)), { a: 'pass', b: 'pass', c: 'fail' });
  assert.deepEqual(errors, []);
});
