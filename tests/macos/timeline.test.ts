import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventually, expectExit } from '../support/cli.ts';
import { onMac } from './support.ts';

test('a sampled window tells of a brief text, and says how short a state it could have seen', async () => {
  const mac = onMac();
  const setLabel = (text) =>
    mac.change(({ apps: [, { windows }] }) => {
      windows[0].text[0].text = text;
      windows[0].elements[0].value = text;
    });
  const stills = async (count) => {
    const from = mac.scene().stills;
    await eventually(() => mac.scene().stills >= from + count, 'some captures');
  };
  const acting = mac.seer('act', '--app', 'Notes', '--never', 'Failed', '--timeout', 60, 'click Cancel', 'wait Done');
  await eventually(() => mac.scene().clicks.length > 0, 'the click');
  setLabel('Failed to save');
  await stills(6);
  setLabel('Done');
  const { summary, timeline, shortest_state_ms } = expectExit(await acting, 1);
  assert.match(summary, /^Expected "Failed" never to show, but it showed after/);
  assert.ok(timeline.length > 0 && shortest_state_ms >= 50, JSON.stringify(timeline));
});
