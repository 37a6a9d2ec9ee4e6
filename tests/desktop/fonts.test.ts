import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { containsBox } from '../../helpers/base/geometry.ts';
import { openSession } from '../../helpers/base/session.ts';
import { hasMissingGlyphs } from '../../helpers/core/audit/missing-glyphs.ts';
import { readText } from '../../helpers/desktop/ocr/index.ts';
import { expectExit, ROOT, run, tempDir } from '../support/cli.ts';
import { PYTHON } from '../support/desktop.ts';
import { readPng } from '../support/images.ts';

const LABELS = ['Full name', 'Front page', 'Nothing saved', 'Email address', '3 items', 'Invoice 1041'];
const LACKING = ['Room \u{10fffa}\u{10fffb}', 'Gate \u0378 B'];
const BOXY = ['Вид Окно Дом', 'ПОИСК ШЕВ', 'DOB → 80 €', 'שלום עולם', '中国 回 品'];

const onLinux = { skip: process.platform !== 'linux' };

async function draw(font, style, texts) {
  const path = join(tempDir(), 'specimen.png');
  const args = [join(ROOT, 'tests/desktop/specimen.py'), path, font, style, ...texts];
  const boxes = expectExit(await run(PYTHON, args, { env: { FONTCONFIG_FILE: undefined } }), 0);
  return { image: readPng(path), boxes };
}

for (const family of ['DejaVu Sans', 'Noto Sans', 'Cantarell', 'Liberation Sans']) {
  test(`OCR reads labels in ${family}, and places each within its own box`, onLinux, async () => {
    const { image, boxes } = await draw(`${family} 11`, 'snapped', LABELS);
    const lines = await readText(openSession(), image, { languages: [], scale: 1 });
    assert.deepEqual(
      lines.map(({ text, confidence, bounds }, row) => [text, confidence >= 0.8, containsBox(boxes[row], bounds)]),
      LABELS.map((text) => [text, true, true]),
    );
  });

  test(`the boxes of missing glyphs are told from square letters in ${family}`, onLinux, async () => {
    const texts = [...LACKING, ...BOXY];
    for (const style of ['snapped', 'exact']) {
      const { image, boxes } = await draw(`${family} 10`, style, texts);
      const flagged = texts.filter((text, row) => hasMissingGlyphs(image, boxes[row], text));
      assert.deepEqual(flagged, LACKING, style);
    }
  });
}
