import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { expectError, expectExit, ROOT, tempDir } from '../support/cli.ts';
import { PYTHON, startDesktop } from '../support/desktop.ts';
import { readPng } from '../support/images.ts';

const faulty = (...args) => [PYTHON, join(ROOT, 'tests/apps/faults.py'), ...args];
const summaries = (result) => result.changes.map(({ summary }) => summary);
let desktop;
before(async () => {
  desktop = await startDesktop();
});
after(() => desktop.stop());

async function approved(...fault) {
  const cwd = tempDir();
  const check = (args, ...flags) =>
    desktop.seer(['check', 'shop', '--stable-for', 0.4, ...flags, '--', ...faulty(...args)], { cwd });
  const first = expectExit(await check(fault, '--create-baseline'), 0);
  const elements = `${first.baseline_created}.elements.json`;
  const forgetLayers = () =>
    writeFileSync(elements, JSON.stringify({ ...JSON.parse(readFileSync(elements, 'utf8')), layers: undefined }));
  return { cwd, check, first, forgetLayers };
}

test('a popup fails the check whatever the tolerance, and is shown where it overhangs', async () => {
  const { check, cwd } = await approved();
  const result = expectExit(await check(['popup', 'Error: payment failed'], '--max-diff-percent', 100), 1);
  assert.deepEqual(summaries(result), ['a popup appeared: "Error: payment failed"']);
  const { width, height } = readPng(result.current);
  assert.deepEqual([width, height], [360, 210]);
  assert.deepEqual(result.alignment.baseline, { x: 60, y: 0 });
  expectExit(await desktop.seer(['report', result.artifacts.bundle, '--html', 'page.html'], { cwd }), 0);
  assert.doesNotMatch(readFileSync(join(cwd, 'page.html'), 'utf8'), /cannot be shown: /);
});

for (const [kind, gone] of [
  ['popup', 'a popup is no longer open: "Saved"'],
  ['dialog', 'the window "faults.py" is no longer open'],
]) {
  test(`an approved ${kind} is compared by its content`, async () => {
    const { check } = await approved(kind, 'Saved');
    assert.deepEqual(expectExit(await check([kind, 'Saved']), 0).warnings, []);
    assert.deepEqual(summaries(expectExit(await check([kind, 'Failed']), 1)), ['"Saved" now reads "Failed"']);
    assert.deepEqual(summaries(expectExit(await check([]), 1)), [gone]);
  });
}

test('a baseline that holds only the window cannot speak for a popup or a dialog', async () => {
  const { check, forgetLayers } = await approved();
  forgetLayers();
  const result = expectExit(await check(['popup', 'Oops']), 1);
  assert.deepEqual(summaries(result), ['a popup appeared: "Oops"']);
  assert.match(result.warnings.join(), /baseline has no picture of a popup/);
});

test('what changes no pixel is a warning, and fails on request', async () => {
  const { check } = await approved();
  const warnings = async (fault) => expectExit(await check([fault]), 0).warnings;
  assert.deepEqual(await warnings('title'), ['The window\'s title changed from "Shop" to "Offline".']);
  assert.deepEqual(await warnings('traceback'), ["The app's log has a traceback: KeyError: 'database'"]);
  assert.match(
    expectExit(await check(['unnamed'], '--fail-on-warning'), 1).summary,
    /button "Pay" lost its accessible name/,
  );
  expectError(await check(['stopped'], '--timeout', 4), 'app_unresponsive');
});

for (const declared of ['yes', '']) {
  test(`a splash screen that ${declared ? 'says' : 'does not say'} what it is never becomes the baseline`, async () => {
    assert.equal((await approved('splash', declared)).first.window.title, 'Shop');
  });
}

test('a bar that blinks on a canvas is a caret', async () => {
  const { check, first } = await approved('caret');
  assert.equal(first.status, 'pass');
  expectExit(await check(['caret'], '--stable-for', 1), 0);
});

for (const [fault, flag, code, basis] of [
  ['popup', '--text-absent', 1, 'accessibility_tree_text_fields'],
  ['canvas', '--text-absent', 2, 'text_like_ink_without_element'],
  ['renamed', '--text-absent', 2, 'text_like_ink_without_element'],
  ['logo', '--text-absent', 0, 'accessibility_tree_text_fields'],
  ['clear', '--text', 2, 'match_draws_nothing'],
  ['placeholder', '--text', 1, 'accessibility_tree_text_fields'],
]) {
  test(`assert ${flag} exits ${code} on a window with: ${fault}`, async () => {
    const app = await desktop.launch(faulty(fault, 'Invoice'), { title: 'Shop' });
    const result = await desktop.seer(['assert', '--window-id', app.id, flag, 'Invoice']);
    await app.close();
    assert.equal(expectExit(result, code).evidence.basis, basis);
  });
}

test('a WebKitGTK page is read', async () => {
  const app = await desktop.launch([PYTHON, join(ROOT, 'tests/apps/webkit.py'), join(ROOT, 'tests/apps/diary.html')]);
  expectExit(await desktop.seer(['wait', '--window-id', app.id, '--text', 'Pinned', '--timeout', 60]), 0);
  expectExit(await desktop.seer(['assert', '--window-id', app.id, '--text-absent', 'Pinned']), 1);
  await app.close();
});

test('a dialog of a program that the app started is part of its view', async () => {
  const script = `(sleep 1; exec zenity --error --text Declined --timeout 60) & exec ${faulty().join(' ')}`;
  const app = await desktop.launch(['sh', '-c', script], { title: 'Shop' });
  expectExit(await desktop.seer(['wait', '--window-id', app.id, '--text', 'Declined', '--timeout', 60]), 0);
  expectExit(await desktop.seer(['act', '--window-id', app.id, 'click OK']), 0);
  await app.close();
});
