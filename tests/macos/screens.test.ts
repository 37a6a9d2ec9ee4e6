import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { readPngStructure } from '../../helpers/core/image/png-chunks.ts';
import { run, tempDir } from '../support/cli.ts';
import { pixelAt, RED } from '../support/images.ts';
import { notesApp } from '../support/macos/index.ts';
import { openFakeMac, requests } from './support.ts';

const plain = (id, extra = {}) => ({ id, title: `w${id}`, bounds: [10, 30, 60, 60], ...extra });
const THREE_DISPLAYS = [
  { id: 1, name: 'Built-in Retina Display', bounds: [0, 0, 300, 200], scale: 2 },
  { id: 7, name: 'Left', bounds: [-400, -50, 400, 300], scale: 1 },
  { id: 9, name: 'Right', bounds: [300, 0, 200, 100], scale: 2 },
];

describe('listing windows', () => {
  test('only visible, ordinary, capturable windows are listed, and the uncapturable are counted', async () => {
    const windows = [
      plain(1),
      plain(2, { layer: 101 }),
      plain(3, { alpha: 0 }),
      plain(4, { minimised: true }),
      plain(5, { shared: false }),
      plain(6, { bounds: [0, 0, 0, 0] }),
    ];
    const apps = [
      { pid: 1, name: 'Editor', windows },
      { pid: 2, name: 'Hidden', hidden: true, windows: [plain(7)] },
      { pid: 3, name: 'Vault', windows: [plain(8, { shared: false })] },
      { pid: 4, name: 'WindowManager', bundleId: 'com.apple.WindowManager', windows: [plain(9)] },
    ];
    const list = await (await openFakeMac({ apps })).desktop.listWindows();
    assert.deepEqual(
      list.windows.map(({ id }) => id),
      [1],
    );
    assert.deepEqual([list.windowsSkipped, list.processesSkipped], [2, 1]);
  });

  test('an app answers to each of its names, and any script survives the trip', async () => {
    const title = '설정 "x" \\ 😀\n';
    const { window } = await openFakeMac({ apps: [notesApp({ name: 'Café', executable: 'Electron' }, { title })] });
    assert.deepEqual(await window(), {
      id: 101,
      pid: 501,
      process: 'Café',
      names: ['Café', 'Electron'],
      bundleId: 'com.apple.Notes',
      title,
      frontmost: true,
      bounds: { x: 100, y: 80, width: 320, height: 200 },
      ...{ kind: 'window', parent: null, modal: false, bare: false },
    });
  });

  test('without Screen Recording titles come from Accessibility, and a frozen app has none', async () => {
    const apps = [notesApp(), { pid: 2, name: 'Stuck', frozen: true, windows: [plain(2), plain(3)] }];
    const { windows } = await (await openFakeMac({ apps, screenRecording: false })).desktop.listWindows();
    assert.deepEqual(
      windows.map(({ title }) => title),
      ['Shopping', '', ''],
    );
  });

  test('Screen Recording alone is enough to list and capture; with neither permission, both are named', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp()], accessibility: false });
    assert.equal((await window()).title, 'Shopping');
    assert.equal((await desktop.captureWindow(101)).image.width, 640);
    mac.change((scene) => Object.assign(scene, { screenRecording: false }));
    const message = /Terminal has neither the Accessibility nor the Screen Recording/;
    await assert.rejects(desktop.listWindows(), { code: 'accessibility_required', message });
  });

  test('a user with no graphical session is told so', async () => {
    const { desktop } = await openFakeMac({ session: 'none' });
    await assert.rejects(desktop.listWindows(), { code: 'platform_unsupported', message: /no graphical session/ });
  });

  test('log lines around the answer are ignored; a cut-off answer and a crash are errors', async () => {
    const { mac, desktop, window } = await openFakeMac({ apps: [notesApp()], faults: { osascript: 'noisy' } });
    assert.equal((await window()).id, 101);
    mac.change((scene) => Object.assign(scene, { faults: { osascript: 'garbage' } }));
    await assert.rejects(desktop.listWindows(), { code: 'invalid_subprocess_output' });
    mac.change((scene) => Object.assign(scene, { faults: { osascript: 'crashes' } }));
    await assert.rejects(desktop.listWindows(), { code: 'subprocess_failed', message: /ended with SIGKILL/ });
  });
});

describe('capturing', () => {
  test("a capture keeps screencapture's own file, with its profile and DPI", async () => {
    const { desktop } = await openFakeMac({ apps: [notesApp({}, { colour: RED })] });
    const picture = await desktop.captureWindow(101);
    assert.deepEqual([picture.image.width, picture.image.height, Math.round(picture.dpi.x)], [640, 400, 144]);
    assert.deepEqual([pixelAt(picture.image, 0, 0)[3], pixelAt(picture.image, 320, 20)], [0, RED]);
    const png = await picture.png();
    assert.deepEqual(
      [...readPngStructure(png).chunks.keys()],
      ['IHDR', 'iCCP', 'eXIf', 'pHYs', 'iTXt', 'iDOT', 'IEND'],
    );
    const strict = await run('convert', ['-regard-warnings', 'png:-', '-format', '%wx%h', 'info:'], { input: png });
    assert.deepEqual([strict.stdout, strict.stderr], ['640x400', '']);
  });

  test('a run of frames costs one look at the windows each', async (t) => {
    const { mac, desktop } = await openFakeMac({ apps: [notesApp()] });
    t.mock.method(performance, 'now', () => 0);
    await desktop.listWindows();
    for (let frame = 0; frame < 3; frame++) await desktop.captureWindow(101);
    assert.deepEqual([requests(mac, 'windows').length, mac.calls('screencapture').length], [4, 3]);
  });

  test('the wallpaper that comes back without Screen Recording is never a capture', async () => {
    const { mac, desktop } = await openFakeMac({
      apps: [notesApp()],
      screenRecording: false,
      wallpaperWhenDenied: true,
    });
    assert.equal((await run('screencapture', ['-l', 101, `${tempDir()}/a.png`], { env: mac.env })).code, 0);
    assert.equal((await desktop.captureRefusal()).code, 'screen_recording_required');
    await assert.rejects(desktop.captureWindow(101), { code: 'screen_recording_required' });
    await assert.rejects(desktop.captureDisplay(1), { code: 'screen_recording_required' });
    await assert.rejects(desktop.videoSource({ framerate: 30 }), { code: 'screen_recording_required' });
  });

  for (const wallpaperWhenDenied of [true, false]) {
    test(`a permission withdrawn after the listing is noticed (wallpaper: ${wallpaperWhenDenied})`, async () => {
      const { mac, desktop } = await openFakeMac({ apps: [notesApp()], wallpaperWhenDenied });
      await desktop.listWindows();
      mac.change((scene) => Object.assign(scene, { screenRecording: false }));
      await assert.rejects(desktop.captureWindow(101), { code: 'screen_recording_required' });
    });
  }

  test('a window minimised before or during the shot is unavailable, though macOS still has its pixels', async () => {
    const afterNextStill = { apps: [notesApp({}, { minimised: true })] };
    const { mac, desktop } = await openFakeMac({ apps: [notesApp()], afterNextStill });
    await assert.rejects(desktop.captureWindow(101), { code: 'window_unavailable' });
    await assert.rejects(desktop.captureWindow(101), { code: 'window_unavailable' });
    assert.equal(mac.scene().stills, 1);
  });

  const faults = {
    'no-file': /cannot write file/,
    truncated: /damaged PNG/,
  };
  for (const [screencapture, message] of Object.entries(faults)) {
    test(`screencapture fault: ${screencapture}`, async () => {
      const { desktop } = await openFakeMac({ apps: [notesApp()], faults: { screencapture } });
      await assert.rejects(desktop.captureWindow(101), { code: 'subprocess_failed', message });
    });
  }

  test('displays are measured in pixels, and one left of the main display is captured', async () => {
    const apps = [notesApp({}, { bounds: [-380, -40, 320, 200], colour: RED })];
    const { desktop } = await openFakeMac({ displays: THREE_DISPLAYS, apps });
    assert.deepEqual(
      (await desktop.listDisplays()).map(({ id, name, pixels }) => `${id} ${name} ${pixels.width}x${pixels.height}`),
      ['1 Built-in Retina Display 600x400', '7 Left 400x300', '9 Right 400x200'],
    );
    const { image } = await desktop.captureDisplay(7);
    assert.deepEqual([image.width, image.height, pixelAt(image, 100, 15)], [400, 300, RED]);
    await assert.rejects(desktop.captureDisplay(2), { code: 'invalid_arguments', message: /1, 7, 9/ });
  });
});

describe('the video source', () => {
  const request = { framerate: 10, cursor: true, clicks: false };

  test('the first screen comes after the cameras, and a given device needs no look-up', async () => {
    const { mac, desktop } = await openFakeMac({ cameras: 2 });
    assert.equal(
      (await desktop.videoSource(request)).inputArguments.join(' '),
      '-f avfoundation -framerate 10 -pixel_format bgr0 -capture_cursor 1 -capture_mouse_clicks 0 -i 2:none',
    );
    assert.equal((await desktop.videoSource({ ...request, deviceIndex: '5' })).deviceIndex, '5');
    assert.equal(mac.calls('ffmpeg').length, 1);
  });

  test('a region in points picks its display and becomes a crop in pixels', async () => {
    const { desktop } = await openFakeMac({ displays: THREE_DISPLAYS });
    const source = (x, extra) =>
      desktop.videoSource({ ...request, region: { x, y: 10, width: 51, height: 40 }, ...extra });
    const [left, right] = [await source(-100), await source(310)];
    assert.deepEqual([left.deviceIndex, left.filters[0]], ['3', 'crop=51:40:300:60']);
    assert.deepEqual([right.deviceIndex, right.filters[0]], ['2', 'crop=102:80:20:20']);
    await assert.rejects(source(280), { code: 'invalid_arguments', message: /does not lie on one display/ });
    await assert.rejects(source(0, { deviceIndex: '0' }), {
      code: 'invalid_arguments',
      message: /device 0 is not one/,
    });
  });
});
