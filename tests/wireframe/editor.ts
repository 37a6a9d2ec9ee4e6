import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import which from 'which';
import { ROOT, tempDir } from '../support/cli.ts';

const ASSETS = join(ROOT, 'node_modules/@excalidraw/excalidraw/dist/prod/');

/** The real Excalidraw package in an offline Chromium, as `window.excalidraw` of the page. */
export async function openEditor() {
  const executablePath = process.env.SEER_TEST_CHROMIUM ?? which.sync('chromium', { nothrow: true });
  assert.ok(executablePath, 'install chromium, or name a Chromium program in SEER_TEST_CHROMIUM');
  const folder = tempDir();
  await build({
    stdin: {
      contents: "export { exportToCanvas, loadFromBlob, loadLibraryFromBlob } from '@excalidraw/excalidraw';",
      resolveDir: ROOT,
    },
    bundle: true,
    globalName: 'excalidraw',
    conditions: ['production'],
    define: { 'process.env.NODE_ENV': '"production"' },
    // Loaded only on demand, and most of the package's weight.
    external: ['@excalidraw/mermaid-to-excalidraw', './locales/*', './subset-*'],
    outfile: join(folder, 'editor.js'),
    logLevel: 'error',
  });
  const html = `<!doctype html><meta charset="utf-8">
    <script>EXCALIDRAW_ASSET_PATH = ${JSON.stringify(pathToFileURL(ASSETS).href)}</script>
    <script>doubled = (width, height) => ({ width: width * 2, height: height * 2, scale: 2 })</script>
    <script src="editor.js"></script>`;
  writeFileSync(join(folder, 'index.html'), html);

  // With no graphics card, Chromium would emulate one, which costs more than drawing directly.
  const args = ['--disable-gpu', '--disable-software-rasterizer'];
  const browser = await chromium.launch({ executablePath, timeout: 120_000, args });
  const page = await browser.newPage({ offline: true });
  await page.route(/^https?:/, (route) => route.abort());
  await page.goto(pathToFileURL(join(folder, 'index.html')).href, { timeout: 120_000 });

  return {
    close: () => browser.close(),
    /** Opens a scene file's text. Gives the elements that the editor kept, its picture and each text's real width. */
    async open(sceneText) {
      const { png, ...opened } = await page.evaluate(async (text) => {
        const { elements, appState } = await excalidraw.loadFromBlob(new Blob([text]), null, null);
        const canvas = await excalidraw.exportToCanvas({
          elements,
          appState,
          files: {},
          exportPadding: 40,
          getDimensions: doubled,
        });
        const context = canvas.getContext('2d');
        const widths = {};
        for (const element of elements.filter(({ type }) => type === 'text')) {
          context.font = `${element.fontSize}px Nunito`;
          widths[element.id] = Math.max(...element.text.split('\n').map((line) => context.measureText(line).width));
        }
        const fonts = [...document.fonts].filter((font) => font.status === 'loaded').map((font) => font.family);
        return { elements, widths, fonts, png: canvas.toDataURL().split(',')[1] };
      }, sceneText);
      return { ...opened, png: Buffer.from(png, 'base64') };
    },
    importLibrary: (text) => page.evaluate((json) => excalidraw.loadLibraryFromBlob(new Blob([json])), text),
  };
}
