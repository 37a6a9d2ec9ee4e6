import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { expectError, expectExit } from '../support/cli.ts';
import { notesApp } from '../support/macos/index.ts';
import { onMac, QUICK, sampleCommand } from './support.ts';

const WINDOW = ['--window-id', 101];
const BROKEN = { unbindable: ['AXUIElementCopyAttributeValue', 'AXUIElementCopyMultipleAttributeValues'] };

describe('when the Accessibility functions fail', () => {
  const faults = {
    'cannot be bound': { unbindable: ['AXIsProcessTrusted', 'AXUIElementCreateApplication'] },
    crash: { crashing: ['AXUIElementCopyAttributeValue'] },
    'give empty structs': { emptyStructs: true },
  };
  let usual;
  for (const [name, fault] of Object.entries(faults)) {
    test(`System Events reads the same tree, and says so, where they ${name}`, async () => {
      usual ??= expectExit(await onMac().seer('inspect', ...WINDOW), 0);
      const mac = onMac({ apps: [notesApp({ pid: 400 }, { id: 40, elements: [] }), notesApp()], ...fault });
      const result = await mac.seer('inspect', ...WINDOW);
      const { engine, complete, elements } = expectExit(result, 0);
      assert.deepEqual([usual.engine, engine, complete, elements], ['ax', 'system_events', true, usual.elements]);
      assert.match(result.stderr, /read through System Events/);
      assert.deepEqual(mac.scene().passwordReads, []);
    });
  }

  test('a launched app is still checked, and doctor names the fault', async () => {
    const mac = onMac({ ...BROKEN, launchesInactive: true });
    const { elements } = expectExit(await mac.seer('check', 'order', ...QUICK, '--', ...sampleCommand(mac)), 3);
    assert.deepEqual([elements.engine, elements.complete], ['system_events', true]);
    const { problems } = expectExit(await mac.seer('doctor'), 0);
    assert.deepEqual([problems.length, problems[0].name], [1, 'Accessibility functions']);
  });

  test('windows are listed without their titles where only Accessibility could give those', async () => {
    const { windows } = expectExit(
      await onMac({ apps: [notesApp()], ...BROKEN, screenRecording: false }).seer('windows'),
      0,
    );
    assert.deepEqual(
      windows.map(({ window_id, title }) => [window_id, title]),
      [[101, '']],
    );
  });

  test('the Automation permission that System Events needs is named', async () => {
    const result = await onMac({ ...BROKEN, automation: 'denied' }).seer('assert', ...WINDOW, '--text-absent', 'Error');
    assert.match(
      expectError(result, 'accessibility_required').recovery.next_action,
      /Automation, turn on System Events/,
    );
  });
});

test("text is read in Vision's fast mode where the accurate one fails, and the result says which", async () => {
  const mac = onMac();
  const read = (...flags) => mac.seer('assert', ...WINDOW, '--source', 'ocr', '--text', 'Cancel', ...flags);
  assert.equal(expectExit(await read(), 0).query.engine, 'vision_accurate');
  mac.change((scene) => Object.assign(scene, { accurateVisionError: 'no model' }));
  const fast = await read();
  assert.equal(expectExit(fast, 0).query.engine, 'vision_fast');
  assert.match(fast.stderr, /fast mode.*no model/);
  expectError(await read('--lang', 'kor'), 'ocr_failed', /no model/);
});

describe('the Screen Recording probe', () => {
  for (const [name, fault] of Object.entries({
    'says no': { probeSays: false },
    'cannot be bound': { unbindable: ['CGPreflightScreenCaptureAccess'] },
  })) {
    test(`where it ${name}, other apps' titles show the permission, but the terminal's own do not`, async () => {
      const mac = onMac({ ...fault, wallpaperWhenDenied: true });
      mac.change(({ apps }) => Object.assign(apps[0], { bundleId: 'com.apple.Terminal' }));
      expectExit(await mac.seer('capture', ...WINDOW), 0);
      mac.change((scene) => Object.assign(scene, { screenRecording: false }));
      expectError(await mac.seer('check', 'notes', ...WINDOW), 'screen_recording_required');
    });
  }

  test('where it says yes and macOS refuses, the permission is named, unless the screen is locked', async () => {
    const mac = onMac({ faults: { screencapture: 'fails' } });
    const denied = expectError(await mac.seer('check', 'notes', ...WINDOW), 'screen_recording_required');
    assert.match(denied.recovery.next_action, /allow any alert.*turn on Terminal/);
    mac.change((scene) => Object.assign(scene, { session: 'locked' }));
    expectError(await mac.seer('check', 'notes', ...WINDOW), 'subprocess_failed', /screen is locked/);
  });
});
