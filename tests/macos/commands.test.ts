import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { expectError, expectExit, ROOT, run, tempDir } from '../support/cli.ts';
import { BLUE, RED, readPng } from '../support/images.ts';
import { notesApp } from '../support/macos/index.ts';
import { onMac } from './support.ts';

describe('doctor', () => {
  test('passes with both permissions, naming the frontmost app', async () => {
    const json = expectExit(await onMac().seer('doctor'), 0);
    assert.deepEqual([json.frontmost_process, json.problems], ['Terminal', []]);
    assert.deepEqual(json.capabilities.platform, { available: true, value: 'darwin' });
    assert.deepEqual(json.capabilities.window_query, { available: true, authorized: true });
  });

  test('names each missing permission, its setting and the app to allow', async () => {
    const scene = { screenRecording: false, accessibility: false, automation: 'denied' };
    const mac = onMac(scene, { env: { __CFBundleIdentifier: 'com.googlecode.iterm2' } });
    const json = expectError(await mac.seer('doctor'), 'not_ready', /Screen Recording, Accessibility/);
    assert.deepEqual([json.frontmost_process, json.capabilities.window_query.authorized], ['Terminal', false]);
    const fixes = json.problems.map(({ fix }) => fix);
    assert.match(fixes[0], /Privacy & Security → Screen & System Audio Recording.*turn on iTerm, then quit and reopen/);
    assert.match(fixes[1], /Privacy & Security → Accessibility .*, turn on iTerm/);
    assert.match(fixes[2], /Automation, turn on System Events under iTerm/);
  });

  test('names the SSH server, or an unknown app by its bundle ID', async () => {
    const fix = async (env) => (await onMac({ accessibility: false }, { env }).seer('doctor')).json.problems[0].fix;
    assert.match(await fix({ SSH_CONNECTION: 'a 1 b 22' }), /sshd-keygen-wrapper.*log in again/);
    assert.match(await fix({ __CFBundleIdentifier: 'org.example.Shell' }), /org\.example\.Shell/);
    assert.match(await fix({ __CFBundleIdentifier: '' }), /the terminal or editor/);
  });

  test('a missing program outranks a missing permission', { skip: process.platform === 'darwin' }, async () => {
    for (const program of ['screencapture', 'osascript']) {
      const result = await onMac({ accessibility: false }, { without: [program] }).seer('doctor');
      assert.match(expectError(result, 'dependency_missing', new RegExp(program)).recovery.next_action, /\/usr\/sbin/);
    }
  });

  test('a locked screen, no session, no window and a broken osascript are each not ready', async () => {
    expectError(await onMac({ session: 'locked' }).seer('doctor'), 'not_ready', /unlocked screen/);
    expectError(await onMac({ session: 'none' }).seer('doctor'), 'not_ready', /graphical session/);
    expectError(await onMac({ apps: [] }).seer('doctor'), 'not_ready', /no app window/);
    expectError(
      await onMac({ faults: { osascript: 'garbage' } }).seer('doctor'),
      'not_ready',
      /JavaScript for Automation/,
    );
  });
});

describe('windows and captures', () => {
  test('windows lists front to back, built and under Deno', async () => {
    const mac = onMac();
    const json = expectExit(await mac.seer('windows'), 0);
    assert.deepEqual(
      json.windows.map(({ window_id, process, index, title, frontmost }) => [
        window_id,
        process,
        index,
        title,
        frontmost,
      ]),
      [
        [30, 'Terminal', 1, 'zsh', true],
        [101, 'Notes', 1, 'Shopping', false],
      ],
    );
    const deno = await run(
      join(ROOT, 'node_modules/.bin/deno'),
      ['run', '-A', join(ROOT, 'scripts/seer.ts'), 'windows'],
      { env: mac.env },
    );
    assert.deepEqual(expectExit(deno, 0), json);
  });

  test('capture writes a dot-file too, at 144 DPI, with one osascript', async () => {
    const mac = onMac();
    const { capture, artifacts } = expectExit(
      await mac.seer('capture', '--process', 'Notes', '--out', 'a b/.shot.png'),
      0,
    );
    assert.deepEqual([capture.window_id, capture.size], [101, { width: 640, height: 400 }]);
    assert.deepEqual(capture.dpi.map(Math.round), [144, 144]);
    assert.ok(readFileSync(artifacts.current).includes('iCCP'));
    assert.equal(mac.calls('osascript').length, 1);
  });

  test('capture-window takes the frontmost app, and an app name is only ever data', async () => {
    const mac = onMac();
    const result = await mac.script('capture-window');
    assert.match(result.stdout, /app-window-terminal-.*\.png\n$/);
    assert.equal(readPng(result.stdout.trim()).width, 400);
    const missing = await mac.script('capture-window', 'out.png', 'No "such" app\\');
    assert.deepEqual([missing.code, missing.stdout], [2, '']);
    assert.match(missing.stderr, /^error: window not found/);
  });

  test('without Screen Recording nothing is captured, and earlier output stays', async () => {
    const mac = onMac({ wallpaperWhenDenied: true });
    expectExit(await mac.seer('capture', '--window-id', 101, '--out', 'shot.png'), 0);
    const before = readFileSync(join(mac.cwd, 'shot.png'));
    mac.change((scene) => Object.assign(scene, { screenRecording: false }));
    for (const command of [['capture'], ['wait', '--stable']]) {
      const result = await mac.seer(...command, '--window-id', 101, '--out', 'shot.png');
      const json = expectError(result, 'subprocess_failed', /Terminal lacks the Screen Recording permission/);
      assert.match(json.recovery.next_action, /Privacy & Security/);
    }
    assert.match((await mac.script('capture-window', 'shot.png')).stderr, /lacks the Screen Recording/);
    assert.match((await mac.script('record-screen', '--out', 'a.mov')).stderr, /lacks the Screen Recording/);
    assert.ok(readFileSync(join(mac.cwd, 'shot.png')).equals(before));
    assert.ok(!existsSync(join(mac.cwd, 'a.mov')));
  });

  test('wait --stable saves the frame that the window settles on', async () => {
    const mac = onMac({ apps: [notesApp({}, { frames: [RED, BLUE, RED, BLUE] })] });
    const json = expectExit(
      await mac.seer('wait', '--stable', '--window-id', 101, '--stable-for', 0.3, '--timeout', 60),
      0,
    );
    assert.ok(json.samples >= 5);
    assert.deepEqual([...readPng(json.artifacts.current).data.subarray(1280, 1284)], BLUE);
  });

  test('the deadline cuts off a stuck screencapture, and leaves no temporary file', async () => {
    const TMPDIR = tempDir();
    const mac = onMac({ faults: { screencapture: 'hangs' } }, { env: { TMPDIR } });
    assert.equal(
      expectExit(await mac.seer('wait', '--stable', '--window-id', 101, '--timeout', 1.5), 1).reason,
      'timeout',
    );
    assert.deepEqual(readdirSync(TMPDIR), []);
  });
});

test('setting up for the demo needs neither Homebrew nor ffmpeg', async () => {
  const bin = tempDir();
  for (const [name, says] of [
    ['uname', 'Darwin'],
    ['npm', ''],
  ])
    writeFileSync(join(bin, name), `#!/bin/sh\necho ${says}\n`, { mode: 0o755 });
  const setUp = (...args) => run(join(ROOT, 'tools/setup.sh'), args, { env: { PATH: bin } });
  assert.equal((await setUp()).code, 0);
  assert.match((await setUp('tests')).stderr, /install Homebrew.*ffmpeg imagemagick/);
});
