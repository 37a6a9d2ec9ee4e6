import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import type { ExploreResult } from '../../helpers/base/contracts/explore.ts';
import { renderMap } from '../../helpers/workflows/explore/map.ts';
import { needsChromium, openPage } from '../review/support.ts';
import { tempDir } from '../support/cli.ts';

const MARKUP = '</script><img src=x onerror=alert(1)><!--';
const SCREENS = 200;

async function writeMap(): Promise<string> {
  const folder = tempDir();
  const screens = Array.from({ length: SCREENS }, (_, index) => {
    const picture = join(folder, `${index}.png`);
    writeFileSync(
      picture,
      PNG.sync.write(Object.assign(new PNG({ width: 40, height: 30 }), { data: Buffer.alloc(4800, index) })),
    );
    const bounds = { x: 2, y: 2, width: 10, height: 10 };
    return {
      ...{ name: `screen-${index}`, kind: 'dialog', title: MARKUP, picture, rules_not_run: [] },
      parent: index === 0 ? null : `screen-${Math.floor(index / 8)}`,
      steps: [{ fill: 'Password', text: 'hunter2' }, { click: MARKUP }],
      findings: index === 150 ? [{ severity: 'error', rule: 'broken_text', summary: MARKUP, bounds }] : [],
    };
  });
  const crashes = [{ kind: 'crash', summary: MARKUP, steps: [], repeats: true, log: MARKUP }];
  const result = { summary: 'Found.', screens, crashes, not_pressed: [], notes: [] } as unknown as ExploreResult;
  const path = join(folder, 'map.html');
  await writeFile(path, renderMap(result, { command: ['./app'], sandbox: true }));
  return path;
}

test("a map of 200 screens can be searched and walked, and an app's words stay text", needsChromium, async (t) => {
  const { page, text, texts, press } = await openPage(t, await writeMap());
  assert.equal(await page.locator('.card').count(), SCREENS);
  assert.equal(await text('#title'), `Screens of ${MARKUP}`);
  assert.equal(await text('.crash pre'), MARKUP);
  assert.ok(!(await page.content()).includes('hunter2'));
  await page.waitForSelector('.card img[src]');
  assert.ok((await page.locator('.card img[src]').count()) < SCREENS, 'pictures load as they come near');

  await page.click('#only-findings');
  assert.deepEqual(await texts('.card:visible bdi'), ['screen-0', 'screen-2', 'screen-18', 'screen-150']);
  await page.click('.card[title="screen-150"]');
  await page.waitForSelector('#screen[open] .mark');
  assert.ok((await text('#facts .problem')).endsWith(MARKUP));
  await press('Escape');
  await page.click('#only-findings');

  await press('/');
  await page.keyboard.type('screen-19');
  await page.click('.card[title="screen-190"]');
  await page.waitForSelector('#screen[open]');
  await press('ArrowRight');
  assert.equal(await text('#name'), 'screen-191');
  assert.ok(page.url().endsWith('#screen-191'));
});
