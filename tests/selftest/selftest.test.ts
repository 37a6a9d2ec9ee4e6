import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir, hostname, tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { openSession } from '../../helpers/base/session.ts';
import { anonymise } from '../../helpers/workflows/selftest/privacy.ts';
import { markdownTable } from '../../helpers/workflows/selftest/table.ts';
import { eventually, expectError, expectExit, isRunning, SEER, seer, start, tempDir } from '../support/cli.ts';
import { fakeMac, notesApp } from '../support/macos/index.ts';
import { readRecording } from '../support/macos/replay.ts';

const onLinux = { skip: process.platform !== 'linux' };
const notPassed = ({ checks }) =>
  checks.filter(({ status }) => status !== 'pass').map(({ name, status }) => `${name} ${status}`);

test('with no display, every capability passes on a private desktop, and nothing is left behind', onLinux, async () => {
  const [cwd, TMPDIR] = [tempDir(), tempDir()];
  const result = await seer(['selftest', '--typing'], { cwd, env: { TMPDIR } });
  const json = expectExit(result, 0);
  assert.deepEqual(json.checks.map(({ name }) => name).slice(0, 13), [
    'list',
    'doctor',
    'settle',
    'capture',
    'verify',
    'relaunch',
    'elements',
    'ocr',
    'match',
    'record (ffmpeg)',
    'explore',
    'typing',
    'step: fill',
  ]);
  assert.deepEqual(
    notPassed(json),
    ['check', 'uncheck', 'select', 'scroll'].map((kind) => `step: ${kind} skipped`),
  );
  assert.equal(result.stderr, `${json.table}\n`);
  assert.deepEqual([readdirSync(cwd), readdirSync(TMPDIR)], [[], []]);
});

const saved = join(tempDir(), 'new folder');

test('on the macOS back end it passes too, and types only into its own windows, which it then closes', async () => {
  const displays = [{ id: 1, name: "Ann's iPad", bounds: [0, 0, 720, 450], scale: 1 }];
  const mac = fakeMac({
    apps: [notesApp()],
    displays,
    profile: 'Serial 4711',
    launchesInactive: true,
    keyboardNavigation: true,
  });
  const json = expectExit(await seer(['selftest', '--typing', '--save', saved], { env: mac.env }), 0);
  assert.deepEqual([json.checks.length, notPassed(json)], [37, []]);
  assert.match(json.table, /relaunch .* with its rim left out/);
  const pids = Object.keys(mac.scene().typed).map(Number);
  assert.deepEqual([pids.length, pids.includes(501)], [2, false]);
  await eventually(() => !pids.some(isRunning), 'the window and the file chooser to close');
});

test('what --save keeps has each kind of call, and nothing of other apps, menus, displays or paths', () => {
  const calls = new Set(readRecording(saved).map(({ call }) => call));
  assert.deepEqual([...calls].sort(), ['displays', 'input', 'screencapture', 'session', 'text', 'tree', 'windows']);
  for (const name of readdirSync(saved)) {
    const content = readFileSync(join(saved, name), 'latin1');
    assert.doesNotMatch(content, /Notes|Shopping|Save changes|iPad|iCCP|Copy/, name);
    assert.ok(!content.includes(tmpdir()), name);
  }
});

// SEER_RECORDING names a folder that was saved on a real Mac.
test('Seer lists, captures and reads the window again from the saved answers alone', async () => {
  const recording = resolve(process.env.SEER_RECORDING ?? saved);
  const { env } = fakeMac({ recording });
  const ask = async (...args) => expectExit(await seer(args, { env }), 0);
  const { window_id, bounds } = (await ask('windows')).windows.find(({ title }) => /^Seer self-test \w+$/.test(title));
  const { size } = (await ask('capture', '--window-id', window_id)).capture;
  assert.ok([1, 2].includes(Math.round(size.width / bounds.width)));
  for (const source of ['ax', 'ocr'])
    await ask('assert', '--window-id', window_id, '--source', source, '--text', 'Every capability works');
});

test('a folder that cannot be made is refused before any window opens', async () => {
  const mac = fakeMac();
  expectError(await seer(['selftest', '--save', join(SEER, 'x')], { env: mac.env }), 'filesystem_error');
  assert.deepEqual(mac.calls('osascript'), []);
});

test('a window that differs at its second launch fails that row', async () => {
  const mac = fakeMac({ launchesVary: true });
  const { checks } = expectExit(await seer(['selftest'], { env: mac.env }), 1);
  const { status, detail } = checks.find(({ name }) => name === 'relaunch');
  assert.deepEqual([status, /second launch differs/.test(detail)], ['fail', true]);
});

test('a missing permission fails its rows, skips what needs them, and the table gives nothing away', async () => {
  const mac = fakeMac({ apps: [notesApp({ name: 'Terminal' }, { title: 'Merger plans' })], screenRecording: false });
  const folder = tempDir();
  const result = await seer(['selftest', '--save', folder], { env: mac.env });
  const json = expectExit(result, 1);
  assert.deepEqual(
    notPassed(json).filter((row) => !/^(step: .*|timeline|keyboard) skipped$/.test(row)),
    [
      ...[
        'doctor fail',
        'settle fail',
        'capture fail',
        'verify skipped',
        'relaunch skipped',
        'ocr skipped',
        'match skipped',
      ],
      ...['record (screencapture) skipped', 'record (ffmpeg) skipped', 'explore skipped', 'typing skipped'],
      ...['front app', 'sheet', 'covered point', 'disabled item', 'preferences'].map((row) => `${row} skipped`),
    ],
  );
  assert.match(json.table, /\| capture +\| FAIL .*lacks the Screen Recording permission.*turn on Terminal/);
  assert.doesNotMatch(result.stdout + result.stderr, /Merger|\//);
  assert.deepEqual(mac.scene().typed, {});
  assert.deepEqual(readdirSync(folder), ['answers.json', 'selftest.json']);
  const answers = JSON.stringify(readRecording(folder));
  assert.deepEqual([/Merger|Terminal/.test(answers), /Every capability works/.test(answers)], [false, true]);
});

test('a window that cannot open is a failure with a table, without the path in its error', onLinux, async () => {
  const bin = tempDir();
  writeFileSync(join(bin, 'zenity'), '#!/bin/sh\necho "cannot load $HOME/My Theme/gtk.css" >&2\n', { mode: 0o755 });
  const json = expectExit(await seer(['selftest'], { env: { PATH: `${bin}${delimiter}${process.env.PATH}` } }), 1);
  assert.deepEqual([json.checks[0].error_code, notPassed(json).length], ['app_exited', 31]);
  assert.match(json.checks[0].detail, /cannot load <path>$/);
});

test('SIGTERM closes the window', async () => {
  const mac = fakeMac();
  const { child, done } = start(SEER, ['selftest'], { env: mac.env });
  await eventually(() => mac.scene().apps.length === 1, 'the window');
  child.kill('SIGTERM');
  assert.equal((await done).code, 143);
  await eventually(() => mac.scene().apps.length === 0, 'the window to close');
});

test('messages lose paths, the host and other windows', () => {
  const message = `open '${homedir()}/a.png': "Q3 (draft)" of Mail on ${hostname()}; on screen: Bank "Balance"`;
  assert.equal(
    anonymise(openSession(), message, ['Mail', 'Q3 (draft)', '']),
    `open '<path>': "<app>" of <app> on <host>`,
  );
});

test('any title is removed, and any detail stays within its cell', () => {
  const holds = (text) => {
    const title = `Secret ${text}`;
    assert.doesNotMatch(anonymise(openSession(), `lost to ${JSON.stringify(title)}`, [title]), /Secret/);
    const [, , row, ...rest] = markdownTable([
      { name: 'a', status: 'fail', seconds: 0, error_code: null, detail: text },
    ]).split('\n');
    assert.deepEqual([row.replace(/\\./g, '').split('|').length, rest], [6, []]);
  };
  fc.assert(fc.property(fc.string({ unit: fc.constantFrom(...'a /|\\"\n(é') }), holds), { seed: 8 });
});
