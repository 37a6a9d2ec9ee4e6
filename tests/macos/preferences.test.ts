import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { eventually, expectError, expectExit, SEER, seer, start } from '../support/cli.ts';
import { onMac, sampleCommand } from './support.ts';

/** The sample counts its launches in the domain "osascript". A wrapper hides which app it starts. */
function annsMac(own = { Theme: 'Dark' }) {
  const mac = onMac({ apps: [] });
  for (const [key, value] of Object.entries(own)) mac.setPreference('osascript', key, value);
  mac.setPreference('org.example.other', 'Open', '1');
  const where = { cwd: mac.cwd, env: mac.env };
  const app = sampleCommand(mac, { countsLaunches: true });
  const copies = join(mac.home, 'Library/Caches/Seer/preferences');
  return {
    ...mac,
    app,
    copies,
    wrapped: ['env', 'A=1', ...app],
    look: (command, ...flags) => seer(['look', ...flags, '--', ...command], where),
    linger: (name, command) =>
      start(SEER, ['check', name, '--clean', '--stable-for', 60, '--timeout', 99, '--', ...command], where),
    launched: (count) => eventually(() => mac.preferences('osascript').SeerLaunches === count, 'the app to write'),
    isTidy: () => readdirSync(copies).length === 0,
  };
}

test('--clean puts the preferences back as they were, and a plain launch leaves them to the app', async () => {
  const mac = annsMac();
  expectExit(await mac.look(mac.app, '--clean'), 0);
  assert.deepEqual([mac.preferences('osascript'), mac.isTidy()], [{ Theme: 'Dark' }, true]);
  expectExit(await mac.look(mac.app), 0);
  assert.deepEqual(mac.preferences('osascript'), { Theme: 'Dark', SeerLaunches: '1' });
});

test('an app that a wrapper starts, and that had no preferences, has none afterwards', async () => {
  const mac = annsMac({});
  expectExit(await mac.look(mac.wrapped, '--clean'), 0);
  assert.deepEqual(readdirSync(join(mac.home, 'Library/Preferences')), ['org.example.other.plist']);
});

async function killedMidway(mac) {
  const { child } = mac.linger('main', mac.wrapped);
  await mac.launched('8');
  await eventually(() => mac.scene().stills > 0, 'a first picture');
  mac.setPreference('org.example.other', 'Open', '2');
  child.kill('SIGKILL');
}

for (const [name, meanwhile] of Object.entries({
  "they are put back after kill -9 too, and no other app's are touched": async () => {},
  'a run that begins before that is done does not take the changed ones for the real ones': async (mac) => {
    const { child, done } = mac.linger('next', mac.app);
    await eventually(() => readdirSync(mac.copies).length === 1 && mac.calls('osascript').length === 4, 'its turn');
    child.kill('SIGTERM');
    await done;
  },
})) {
  test(name, async () => {
    const mac = annsMac({ SeerLaunches: '7' });
    await killedMidway(mac);
    await meanwhile(mac);
    await eventually(mac.isTidy, 'the copies to go');
    assert.deepEqual(['osascript', 'org.example.other'].map(mac.preferences), [{ SeerLaunches: '7' }, { Open: '2' }]);
  });
}

test("a bundle's own domain is known before it starts, even if it is Apple's", async () => {
  const mac = annsMac();
  mac.setPreference('com.apple.Chess', 'Level', '3');
  const folder = join(mac.cwd, 'My Chess.app/Contents');
  mkdirSync(join(folder, 'MacOS'), { recursive: true });
  writeFileSync(join(folder, 'Info.plist'), 'CFBundleIdentifier=com.apple.Chess');
  const program = `#!/bin/sh\necho Level=9 >'${mac.home}/Library/Preferences/com.apple.Chess.plist'; exit 1`;
  writeFileSync(join(folder, 'MacOS/Chess'), program, { mode: 0o755 });
  expectError(await mac.look(['My Chess.app/Contents/MacOS/Chess'], '--clean'), 'app_exited');
  assert.deepEqual(mac.preferences('com.apple.Chess'), { Level: '3' });
});

test('preferences that could not be copied are never deleted, and a copy that cannot be put back is kept', async () => {
  const mac = annsMac();
  writeFileSync(join(mac.bin, 'defaults.refuses'), 'export');
  assert.match((await mac.look(mac.app, '--clean')).stderr, /could not copy the preferences of osascript/);
  assert.equal(mac.preferences('osascript').Theme, 'Dark');
  writeFileSync(join(mac.bin, 'defaults.refuses'), 'import');
  const [, copy] = /defaults import osascript '?([^'\n]+)/.exec((await mac.look(mac.app, '--clean')).stderr);
  assert.match(readFileSync(copy, 'utf8'), /Theme=Dark/);
});
