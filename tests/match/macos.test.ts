import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { encodePng } from '../../helpers/core/image/png-encode.ts';
import { onMac, terminal } from '../macos/support.ts';
import { expectExit } from '../support/cli.ts';
import { paint } from '../support/images.ts';
import { notesApp } from '../support/macos/index.ts';
import { inkOf } from '../support/macos/render.ts';

const TITLE_BAR = 28;
const GREEN = { srgb: [38, 162, 105, 255], displayP3: [80, 160, 110, 255] };
const BUTTON = [220, 160, 80, 24];

test('a Retina capture in Display P3, with its title bar, is held against a 1x sRGB picture with none', async () => {
  const mac = onMac({ apps: [terminal, notesApp({}, { patches: [[...BUTTON, GREEN.displayP3]] })] });
  const match = async (fill) => {
    const texts = notesApp().windows[0].text.map(({ text, bounds }) => [...bounds, inkOf(text)]);
    const patches = [[...BUTTON, fill], ...texts].map((patch) => patch.with(1, patch[1] - TITLE_BAR));
    writeFileSync(
      join(mac.cwd, 'design.png'),
      await encodePng(paint(320, 200 - TITLE_BAR, [236, 236, 236, 255], ...patches)),
    );
    return mac.seer('match', 'design.png', '--window-id', 101);
  };
  const same = expectExit(await match(GREEN.srgb), 0);
  assert.deepEqual([same.paired.texts, same.mockup.scale], [3, 1]);
  assert.ok(same.not_compared.includes("the title bar, which only the app's picture has"));
  const { differences } = expectExit(await match([53, 132, 228, 255]), 1);
  assert.deepEqual(
    differences.map(({ element, bounds }) => [element.name, bounds]),
    [['Save', { x: 440, y: 320, width: 160, height: 48 }]],
  );
  assert.match(differences[0].summary, /^button "Save" is #2.a26.; the mock-up has #3584e4$/);
});
