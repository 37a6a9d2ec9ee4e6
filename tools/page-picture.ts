import { pathToFileURL } from 'node:url';
import { chromium, type Page } from 'playwright-core';
import which from 'which';
import type { Size } from '../helpers/base/geometry.ts';
import { publish } from './publish-picture.ts';

/** Puts a picture of a page into the manual, once `prepare` is done with it. */
export async function publishPage(
  html: string,
  name: string,
  viewport: Size,
  prepare: (page: Page) => Promise<unknown>,
): Promise<void> {
  const browser = await chromium.launch({ executablePath: which.sync('chromium') });
  try {
    const page = await browser.newPage({ viewport });
    await page.goto(pathToFileURL(html).href);
    await prepare(page);
    await page.screenshot({ path: `${html}.png` });
  } finally {
    await browser.close();
  }
  publish(`${html}.png`, name);
}
