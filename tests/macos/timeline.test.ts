import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, expectExit } from '../support/cli.ts';
import { pixelAt, RED, readPng } from '../support/images.ts';
import { onMac } from './support.ts';

test('a sampled window tells of a flash, and says how short a state it could have seen', async () => {
  const mac = onMac();
  const change = (edit) => mac.change(({ apps: [, { windows }] }) => edit(windows[0]));
  const stills = async (count) => {
    const from = mac.scene().stills;
    await eventually(() => mac.scene().stills >= from + count, 'some captures');
  };
  const acting = mac.seer('act', '--app', 'Notes', '--timeout', 60, 'click Cancel', 'wait Done');
  await eventually(() => mac.scene().clicks.length > 0, 'the click');
  await stills(3);
  change((window) => Object.assign(window, { patches: [[230, 30, 80, 30, RED]] }));
  await stills(6);
  change((window) => Object.assign(window, { patches: [] }));
  await stills(2);
  change((window) => Object.assign(window.elements[0], { value: 'Done' }));
  const { timeline, shortest_state_ms } = expectExit(await acting, 0);
  const { summary, picture } = timeline.find(({ kind }) => kind === 'flash');
  assert.match(summary, /^the \d+x\d+ px area at 22\d,2\d flashed for/);
  assert.deepEqual(pixelAt(readPng(picture), 500, 80), RED);
  assert.ok(shortest_state_ms >= 50);
});
