import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { eventually, expectError, expectExit, run, SEER, start } from '../support/cli.ts';
import { notesApp } from '../support/macos/index.ts';
import { onMac, requests, terminal } from './support.ts';

const WINDOW = ['--window-id', 101];

describe('inspect, assert and wait', () => {
  test('a window with a password field is complete, and the password reaches no file', async () => {
    const mac = onMac();
    const json = expectExit(await mac.seer('inspect', ...WINDOW), 0);
    assert.deepEqual([json.complete, json.window.pid, json.elements[1].value], [true, 501, 'Save changes?']);
    expectExit(await mac.seer('assert', ...WINDOW, '--text-absent', 'Error'), 0);
    assert.equal(expectExit(await mac.seer('assert', ...WINDOW, '--enabled', 'Save'), 1).reason, 'control_disabled');
    assert.equal((await run('grep', ['-r', 'hunter2', mac.cwd])).code, 1);
  });

  test('OCR of a region on a Retina display gives bounds in window points', async () => {
    const mac = onMac();
    const flags = ['--source', 'ocr', '--region', '200,150,120,50', '--lang', 'eng'];
    const { elements } = expectExit(await mac.seer('inspect', ...WINDOW, ...flags), 0);
    assert.deepEqual(
      elements.map(({ value, bounds }) => [value, bounds]),
      [['Save', { x: 240, y: 165, width: 40, height: 14 }]],
    );
    assert.deepEqual(mac.scene().ocrLanguages, ['en-US']);
  });

  test('absence is not proved by a bare frame, and Electron is woken rather than believed', async () => {
    const absent = (app) => onMac({ apps: [app] }).seer('assert', ...WINDOW, '--text-absent', 'Save changes?');
    const bare = expectError(await absent(notesApp({}, { elements: [] })), 'insufficient_evidence');
    assert.match(bare.error.message + bare.recovery.next_action, /--force-renderer-accessibility/);
    assert.equal(expectExit(await absent(notesApp({ electron: true })), 1).reason, 'text_present');
  });

  test('OCR never reads the wallpaper', async () => {
    const mac = onMac({ screenRecording: false, wallpaperWhenDenied: true });
    const result = await mac.seer('assert', ...WINDOW, '--source', 'ocr', '--text', 'Save');
    assert.match(expectExit(result, 2).error.message, /lacks the Screen Recording permission/);
  });

  test('a missing permission and a frozen app are told apart', async () => {
    const denied = await onMac({ accessibility: false }).seer('inspect', ...WINDOW);
    assert.match(
      expectError(denied, 'accessibility_required').recovery.next_action,
      /Accessibility .*, turn on Terminal/,
    );
    const frozen = await onMac({ apps: [notesApp({ frozen: true })] }).seer('inspect', ...WINDOW, '--timeout', 1);
    assert.doesNotMatch(JSON.stringify(expectError(frozen, 'query_timeout')), /permission/i);
  });

  test('wait ends when the button becomes enabled', async () => {
    const mac = onMac();
    const waiting = mac.seer('wait', ...WINDOW, '--enabled', 'Save', '--timeout', 60);
    await eventually(() => requests(mac, 'tree').length > 1, 'a first sample');
    mac.change(({ apps }) => Object.assign(apps[1].windows[0].elements.at(-1), { enabled: true }));
    const json = expectExit(await waiting, 0);
    assert.deepEqual([json.reason, json.samples > 1], ['condition_met', true]);
  });
});

describe('type-into-app', () => {
  const stubborn = notesApp({ ignoresAxFrontmost: true });

  test('activates, clicks, tabs and types, in silence', async () => {
    const mac = onMac();
    const flags = ['--click-rel', '30,75', '--tabs', 1, '--text', '-"é\\한😀"', '--enter', '--delay-ms', 0];
    const result = await mac.script('type-into-app', '--bundle-id', 'com.apple.Notes', ...flags);
    assert.deepEqual([result.code, result.stdout, result.stderr], [0, '', '']);
    assert.deepEqual([mac.scene().typed, mac.scene().clicks], [{ 501: '\t-"é\\한😀"\n' }, [[130, 155]]]);
  });

  test('neither clicks nor types when the app stays behind, or is not permitted to come forward', async () => {
    const causes = [
      [{ apps: [terminal, notesApp({ refusesFocus: true })] }, /does not have the keyboard focus/],
      [{ apps: [terminal, stubborn], automation: 'denied' }, /Terminal lacks Automation → System Events/],
      [{ accessibility: false }, /lacks the Accessibility.*Accessibility and Automation → System Events/],
    ];
    for (const [scene, message] of causes) {
      const mac = onMac(scene);
      const result = await mac.script('type-into-app', '--app', 'Notes', '--click', '1,1', '--text', 'x');
      assert.match(result.stderr, message);
      assert.deepEqual([result.code, mac.scene().typed, mac.scene().clicks], [1, {}, []]);
    }
  });

  test('typing stops when Seer is killed outright', async () => {
    const mac = onMac();
    const { child } = start(SEER, ['type-into-app', '--no-activate', '--text', 'x'.repeat(20_000)], { env: mac.env });
    const typed = () => mac.scene().typed[300]?.length;
    await eventually(typed, 'the first key');
    child.kill('SIGKILL');
    const hasStopped = async () => typed() === (await delay(500).then(typed));
    await eventually(hasStopped, 'the typing to stop', 10_000);
  });

  test('a timeout is not blamed on permissions', async () => {
    const mac = onMac({ apps: [terminal, stubborn], automation: 'unanswered' });
    const { stderr } = await mac.script('type-into-app', '--app', 'Notes', '--text', 'x', '--timeout-sec', 1);
    assert.match(stderr, /^error: timed out/);
    assert.doesNotMatch(stderr, /permission|Automation/i);
  });
});
