import assert from 'node:assert/strict';
import { test } from 'node:test';
import { expectExit } from '../support/cli.ts';
import { readPng } from '../support/images.ts';
import { seerInProcess } from '../support/in-process.ts';
import { boxWhen, colourAt, makeVideo, readWords } from './support.ts';

const WHITE = 'color=white:s=320x180:r=5:d=20';
const BAR = `${WHITE}[page];color=blue:s=320x12:r=5[bar];[page][bar]overlay=x='floor(t*2)*8-312':y=20:shortest=1`;
const TILE = { left: 12, top: 40 };

/** With one row, the sheet's width gives the number of tiles. `colours` reads the same point of each. */
async function sheetOf(graph, ...flags) {
  const result = await seerInProcess([
    'summarize-video',
    makeVideo(graph),
    '--sheet',
    '--sheet-cols',
    '99',
    '--json',
    ...flags,
  ]);
  const summary = expectExit(result, 0);
  const { width, height } = readPng(summary.sheet_path);
  const scale = (height - TILE.top - TILE.left) / 180;
  const count = Math.round((width - TILE.left) / (320 * scale + TILE.left));
  const pitch = (width - TILE.left) / count;
  const colours = (x, y) =>
    Array.from({ length: count }, (_, index) =>
      colourAt(summary.sheet_path, Math.round(TILE.left + index * pitch + x * scale), Math.round(TILE.top + y * scale)),
    );
  return { summary, count, colours, stderr: result.stderr };
}

test('a progress bar gets four tiles from empty to full, and the folder keeps its frames', async () => {
  const { summary, colours, stderr } = await sheetOf(BAR);
  assert.deepEqual(colours(60, 26), ['white', 'blue', 'blue', 'blue']);
  assert.deepEqual(colours(316, 26), ['white', 'white', 'white', 'blue']);
  assert.equal(summary.frame_count, 24);
  assert.match(stderr, /the sheet shows 4 of 24 frames/);
});

test('a slow fade gets four tiles', async () => {
  assert.equal((await sheetOf(`${WHITE},fade=in:d=20`)).count, 4);
});

test('a panel that slides slowly gets four tiles', async () => {
  const slide = `${WHITE}[page];color=blue:s=100x100:r=5[panel];[page][panel]overlay=x='floor(t*2)*5':y=40:shortest=1`;
  assert.equal((await sheetOf(slide)).count, 4);
});

test('something small that comes and goes meanwhile keeps its tile', async () => {
  for (const when of ['between(t,9,10.4)', 'between(t,0.9,1.4)']) {
    const { count, colours } = await sheetOf(`${BAR},${boxWhen(when, 'red', [100, 140, 16, 16])}`);
    assert.ok(colours(108, 148).includes('red') && count <= 12, `${when}: ${colours(108, 148)}`);
  }
});

test('a still video is one tile that names the whole span', async () => {
  const { summary, count } = await sheetOf(WHITE);
  assert.deepEqual([count, summary.mode_used, summary.frame_count], [1, 'fps', 24]);
  assert.match(readWords(summary.sheet_path), /0\.00.*19\.50/s);
});

test('page after page in one place keeps every tile', async () => {
  const pages = Array.from({ length: 10 }, (_, page) =>
    boxWhen(`between(t,${2 * page},${2 * page + 1.9})`, 'black', [20, 40 + 8 * page, 280, 3]),
  );
  assert.equal((await sheetOf(`${WHITE},${pages}`)).count, 10);
});

test('a steady rate that was asked for, and --max 0, show every frame', async () => {
  for (const flags of [
    ['--mode', 'fps'],
    ['--max', '0'],
  ])
    assert.equal((await sheetOf(WHITE, '--fps', '0.5', ...flags)).count, 10);
});
