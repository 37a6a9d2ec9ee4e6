import assert from 'node:assert/strict';
import { test } from 'node:test';
import { replayAudit } from '../corpus/replay.ts';
import { readView } from '../corpus/store.ts';

/** The window that bench/planted.ts describes. */
const PLANTED = readView('planted-gtk3');

async function findings({ edit = (element) => element, isActive = true, ...choice }) {
  const view = { ...PLANTED, isActive, elements: PLANTED.elements.map(edit) };
  const { findings } = await replayAudit(view, async () => [], choice);
  return findings.map(({ severity, summary }) => `${severity}: ${summary}`);
}

test('a text that only looks like a placeholder or a raw value is left alone', async () => {
  const saying = async (text) => {
    const edit = (element) => (element.name === 'Hello, %s' ? { ...element, name: text, value: text } : element);
    return (await findings({ rules: ['broken_text'], edit })).filter((line) => line.includes(text.slice(0, 6)));
  };
  for (const text of ['Use %s for the file name', '100%sure', 'The result is undefined', 'São João, déjà', 'Nancy'])
    assert.deepEqual(await saying(text), []);
  for (const text of ['Saved %1$s', 'Copy %1', 'Items {0}', 'Hi, undefined', '[object Object]', 'Donâ€™t go'])
    assert.equal((await saying(text)).length, 1, text);
});

test('pale text is exempt when disabled, and only a warning in a window without the focus', async () => {
  const rules = ['low_contrast'];
  assert.deepEqual(await findings({ rules, edit: (element) => ({ ...element, enabled: false }) }), []);
  assert.deepEqual(
    (await findings({ rules, isActive: false })).map((line) => line.split(':')[0]),
    ['warning', 'warning'],
  );
});

test('an ignored selector takes away only its own rule and elements', async () => {
  assert.deepEqual(
    (await findings({ rules: ['low-contrast'], ignore: ['low_contrast:Last *', 'overlap:Share now'] })).map(
      (line) => /"(.*)"/.exec(line)[1],
    ),
    ['Share now'],
  );
});

test('text that a split pane cuts away is not measured against what is drawn in its place', async () => {
  const { parent_id } = PLANTED.elements.find(({ name }) => name?.startsWith('Last ed'));
  const edit = (element) =>
    element.id === parent_id
      ? { ...element, role: 'AXSplitGroup', bounds: { x: 0, y: 140, width: 560, height: 300 } }
      : element;
  assert.deepEqual(await findings({ rules: ['low_contrast'], edit }), []);
});

test('a control that is kept above the window, as the hidden one of two docks is, has not been pushed out', async () => {
  const movedTo = (y) =>
    findings({
      rules: ['outside_window'],
      edit: (element) => (element.role === 'AXButton' ? { ...element, bounds: { ...element.bounds, y } } : element),
    });
  assert.deepEqual(await movedTo(-900), []);
  assert.notDeepEqual(await movedTo(900), []);
});
