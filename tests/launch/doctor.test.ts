import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { X11_ONLY } from '../capture/support.ts';
import { expectError, expectExit, seer } from '../support/cli.ts';
import { plainApp, startDesktop } from '../support/desktop.ts';
import { assertFields, project } from '../verify/support.ts';
import { NEEDS_SANDBOX, pathWith } from './support.ts';

const fixes = ({ problems }) => Object.fromEntries(problems.map(({ name, fix }) => [name, fix]));

describe('doctor on Linux', X11_ONLY, () => {
  let desktop;
  before(async () => {
    desktop = await startDesktop();
  });
  after(() => desktop.stop());

  test('on a bare machine it names each missing program and the command that installs it', async () => {
    const result = expectError(await seer(['doctor'], { env: { PATH: pathWith() } }), 'platform_unsupported');
    assertFields(result, { operation: 'doctor', frontmost_process: null });
    assertFields(result.capabilities, {
      platform: { available: false, value: 'linux' },
      window_query: { available: false, authorized: false },
      screen_capture: { available: false, permission: 'checked_on_capture' },
      image_diff: { available: true },
      video: { available: false, required: false },
    });
    assert.deepEqual(fixes(result), {
      Xvfb: 'sudo apt-get install xvfb',
      'dbus-daemon': 'sudo apt-get install dbus',
      bwrap: 'sudo apt-get install bubblewrap',
      tesseract: 'sudo apt-get install tesseract-ocr',
      ffmpeg: 'sudo apt-get install ffmpeg',
      ffprobe: 'sudo apt-get install ffmpeg',
    });
  });

  test('an empty desktop is not ready, which is worth a retry', async () => {
    const result = expectError(await desktop.seer(['doctor']), 'not_ready', /no app window/);
    assert.deepEqual(
      [result.recovery.retryable, result.capabilities.window_query],
      [true, { available: true, authorized: false }],
    );
  });

  test('with a window it passes, and optional programs do not stop it', async () => {
    await desktop.launch(plainApp([{ title: 'One' }], 'one'), { settle: false });
    const ready = expectExit(await desktop.seer(['doctor']), 0);
    assertFields(ready, { frontmost_process: 'one' });
    const lacking = Object.keys(ready.capabilities).filter((name) => !ready.capabilities[name].available);
    assert.deepEqual([lacking, ready.problems.length], NEEDS_SANDBOX.skip ? [['sandbox'], 1] : [[], 0]);
    const lean = expectExit(await desktop.seer(['doctor'], { env: { PATH: pathWith('ffmpeg') } }), 0);
    assert.equal(lean.capabilities.video.available, false);
    assert.match(fixes(lean).tesseract, /apt-get install tesseract-ocr/);
  });

  test('under XWayland, doctor and windows say what cannot be seen', async () => {
    const env = { XDG_SESSION_TYPE: 'wayland' };
    assert.match(fixes((await desktop.seer(['doctor'], { env })).json)['X11 session'], /GDK_BACKEND=x11/);
    assert.match((await desktop.seer(['windows'], { env })).stderr, /^warn: Under Wayland/);
  });

  test('a display that refuses us is named, with what to check', async () => {
    const env = { XAUTHORITY: project().write('empty', '') };
    const result = expectError(
      await desktop.seer(['doctor'], { env }),
      'platform_unsupported',
      /cannot use the X11 display :\d+/,
    );
    assert.match(result.recovery.next_action, /XAUTHORITY/);
  });
});
