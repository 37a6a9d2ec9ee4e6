import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startDesktop } from '../support/desktop.ts';
import { tryControls } from './contract.ts';
import { limitOf } from './limits.ts';

// The cells that each toolkit finds hardest. "make bench AREAS=matrix" runs them all.
const SAMPLE = [
  ['GTK 3', 'plain', 'completing slider file-chooser'],
  ['GTK 3', 'covered', 'button'],
  ['GTK 4', 'plain', 'radio long-drop-down context-menu'],
  ['libadwaita', 'plain', 'text switch drawer'],
  ['Qt widgets', 'plain', 'date table right-to-left'],
  ['Qt Quick', 'plain', 'list'],
  ['Qt Quick', 'modal', 'checkbox'],
  ['wxWidgets', 'plain', 'time drop-down'],
  ['Swing', 'plain', 'drop-down menu'],
  ['Chromium', 'plain', 'date fixed-header'],
  ['WebKitGTK', 'disabled', 'button text'],
];

let desktop;
before(async () => {
  desktop = await startDesktop();
});
after(() => desktop.stop());

for (const [toolkit, mode, controls] of SAMPLE) {
  test(`${toolkit}, ${mode}: ${controls}`, async () => {
    const { lacks, departures } = await tryControls(desktop, toolkit, mode, controls.split(' '));
    assert.deepEqual([lacks, departures.filter((departure) => !limitOf(toolkit, departure))], [[], []]);
  });
}
