import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { expectError, expectExit, tempDir } from '../support/cli.ts';
import { startDesktop } from '../support/desktop.ts';
import { BASE, brief, edited, project } from './support.ts';

let desktop;
before(async () => {
  desktop = await startDesktop({ windowManager: true });
});
after(() => desktop.stop());

const clock = (more = {}) => edited({ tax: { text: '12:00:00', tick_ms: 150 }, ...more });

test('a clock times out with its place; a pattern masks it, and approval keeps the mask', async () => {
  const own = project(desktop);
  const unsettled = expectExit(await own.check(clock(), '--timeout', 8, '--stable-for', 2), 1);
  assert.equal(unsettled.reason, 'timeout');
  assert.match(unsettled.summary, /kept changing at \d+,\d+,\d+,\d+/);
  const suggested = /--ignore-element '(.*)'$/.exec(unsettled.summary)?.[1];
  assert.equal(suggested, String.raw`/^\d+:\d+:\d+$/`);

  await own.approved(clock(), '--ignore-element', suggested);
  const { masks, pixels_excluded } = expectExit(await own.check(clock()), 0);
  assert.deepEqual(
    masks.map(({ kind, value }) => [kind, value]),
    [['element', suggested]],
  );
  assert.ok(pixels_excluded > 0);
  const changed = expectExit(await own.check(clock({ send: { enabled: false } })), 1);
  assert.deepEqual(brief(changed), ['state: button "Send" became disabled']);
});

test('a label that comes to fit a stored wildcard still fails the check', async () => {
  const own = await project(desktop).approved(BASE, '--ignore-element', 'Total *');
  expectExit(await own.check(edited({ total: { text: 'Total 99.00' } })), 0);
  const result = expectExit(await own.check(edited({ heading: { text: 'Total failure' } })), 1);
  assert.deepEqual(brief(result), ['text: "Your order" now reads "Total failure"']);
});

test('an app with no tree is not waited for, and the error says what to use', async () => {
  for (const [flag, advice] of [
    ['--ignore-element', /--ignore-rect/],
    ['--wait-text', /--source ocr/],
  ]) {
    const result = await desktop.seer(['check', 'a', flag, 'x', '--timeout', 3600, '--', 'xterm'], { cwd: tempDir() });
    assert.match(expectError(result, 'window_unavailable').recovery.next_action, advice);
  }
});

test('an element mask that matches nothing is an error', async () => {
  expectError(await project(desktop).check(BASE, '--ignore-element', 'Clock'), 'mask_unmatched', /"Clock"/);
});

for (const toolkit of ['gtk3', 'gtk4', 'qt']) {
  test(`a caret in ${toolkit} never fails a check, nor hides a letter that looks like it`, async () => {
    const focused = (text) => ({ ...edited({ name: { text } }), focus: 'name' });
    const own = await project(desktop, toolkit).approved(focused('Harbour'), '--stable-for', 1.5);
    const actions = [];
    for (const stableFor of [0.9, 1.2, 1.5]) {
      actions.push(expectExit(await own.check(focused('Harbour'), '--stable-for', stableFor), 0).caret.action);
    }
    assert.ok(
      actions.some((action) => action !== 'none'),
      'the caret never blinked',
    );
    const result = expectExit(await own.check(focused('Harbourl'), '--stable-for', 1), 1);
    assert.deepEqual([result.changes[0].kind, result.changes[0].after], ['text', 'Harbourl']);
  });
}

for (const toolkit of ['gtk3', 'qt']) {
  test(`a caret in ${toolkit} that has moved is known from the tree`, async () => {
    const focused = { ...edited({ name: { text: 'Harbour' } }), focus: 'name' };
    const own = await project(desktop, toolkit).approved(focused, '--step', 'key End');
    expectExit(await own.check(focused, '--step', 'key Home'), 0);
  });
}
