import assert from 'node:assert/strict';
import { test } from 'node:test';
import { expectError, expectExit, seer, tempDir } from '../support/cli.ts';
import { fakeMac, notesApp } from '../support/macos/index.ts';

const CONTROLS = [
  { role: 'AXButton', title: 'Open', focused: true },
  { role: 'AXTextArea', description: 'Note', value: 'Milk' },
  { role: 'AXCheckBox', title: 'Pinned', value: 0, refusesFocus: true },
  { role: 'AXButton', title: 'Send', ringless: true },
];
const RULES = 'keyboard_unreachable,focus_invisible,focus_trap,focus_order';

function auditOn(keyboardNavigation) {
  const top = (index) => 36 + 40 * index;
  const elements = CONTROLS.map((node, index) => ({
    focused: false,
    ...node,
    enabled: true,
    bounds: [20, top(index), 120, 24],
  }));
  const text = CONTROLS.map(({ title, value }, index) => ({
    text: title ?? value,
    bounds: [40, top(index) + 5, 50, 14],
  }));
  const mac = fakeMac({ apps: [notesApp({}, { elements, text })], keyboardNavigation });
  return {
    mac,
    done: seer(['audit', '--app', 'Notes', '--keyboard', '--rule', RULES], { env: mac.env, cwd: tempDir() }),
  };
}

test('on macOS it finds the faults, types nothing into an editor, and leaves the focus where it was', async () => {
  const { mac, done } = auditOn(true);
  const { findings, focus_order } = expectExit(await done, 1);
  assert.deepEqual(
    findings.map(({ rule, element }) => `${rule} ${element.name}`),
    ['keyboard_unreachable Pinned', 'focus_invisible Send'],
  );
  assert.deepEqual(
    focus_order.map(({ name, visible }) => [name, visible]),
    [
      ['Open', true],
      ['Note', true],
      ['Send', false],
    ],
  );
  const [open, note] = mac.scene().apps[0].windows[0].elements;
  assert.deepEqual([open.focused, note.value], [true, 'Milk']);
});

test('without keyboard navigation no key is pressed, and there is neither a pass nor a finding', async () => {
  const { mac, done } = auditOn(false);
  const { findings, rules_not_run } = expectError(await done, 'insufficient_evidence', /Keyboard navigation/);
  assert.deepEqual([findings, rules_not_run.map(({ rule }) => rule).join(), mac.scene().typed], [[], RULES, {}]);
});
