import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { PNG } from 'pngjs';
import { boxOf, centre, containsBox, containsPoint, scaleBox, sizeOf, translate } from '../../helpers/base/geometry.ts';
import { openSession } from '../../helpers/base/session.ts';
import { createImage } from '../../helpers/core/image/image.ts';
import { backendOf, platformOf } from '../../helpers/desktop/registry.ts';
import { cleanEnv, eventually, run, tempDir } from '../support/cli.ts';
import { BLUE, pixelAt, RED, readPng, WHITE } from '../support/images.ts';
import { STAGES } from './stages.ts';

// What every back end promises. Each stage shows the same things: see stages.ts.
for (const [platform, setStage] of Object.entries(STAGES)) {
  describe(`the Desktop contract on ${platform}`, {
    skip: platform === 'linux' && process.platform !== 'linux',
  }, () => {
    let stage;
    let desktop;
    const find = async (title) => (await desktop.listWindows()).windows.find((window) => window.title === title);
    const readForm = async () => (await desktop.readElements(await find('Form'))).elements;
    const isLabel = ({ name, value }) => [name, value].includes('Save changes?');
    const isField = ({ role, name }) => role === 'AXTextField' && name === 'Name';

    before(async () => {
      stage = await setStage();
      const session = openSession({ env: cleanEnv(stage.env) });
      assert.equal(platformOf(session), platform);
      desktop = await backendOf(session).open(session);
    });
    after(async () => {
      await desktop?.close();
      await stage?.stop();
    });

    test('a working desktop has no problems', async () => {
      const { frontmostProcess: _, problems, ...abilities } = await desktop.diagnose();
      assert.deepEqual([problems, await desktop.captureRefusal()], [[], null]);
      assert.deepEqual(Object.values(abilities), [true, true, true, true, true]);
    });

    test('windows are listed front to back, with their app and bounds in points', async () => {
      const { windows, ...skipped } = await desktop.listWindows();
      assert.deepEqual(skipped, { popups: [], processesSkipped: 0, windowsSkipped: 0 });
      assert.deepEqual(
        windows.map(({ title }) => title),
        ['Blue', 'Form', 'Red 설정'],
      );
      assert.deepEqual(windows[2].bounds, { x: 20, y: 40, width: 160, height: 120 });
      assert.equal(new Set(windows.map(({ pid }) => pid)).size, 3);
      for (const { names, process } of windows) assert.ok(names.includes(process));
    });

    test('a half-covered window is captured alone and whole, and its PNG holds those pixels', async () => {
      const picture = await desktop.captureWindow((await find('Red 설정')).id);
      const { image } = picture;
      assert.deepEqual(sizeOf(image), { width: 160 * stage.scale, height: 120 * stage.scale });
      for (let x = 0; x < image.width; x++) assert.deepEqual(pixelAt(image, x, 100 * stage.scale), RED);
      assert.ok(PNG.sync.read(await picture.png()).data.equals(image.data));
    });

    test('a display is captured at the size it is listed with, showing what is on top', async () => {
      const [main] = await desktop.listDisplays();
      assert.deepEqual(main.bounds, { x: 0, y: 0, width: 720, height: 450 });
      const { image } = await desktop.captureDisplay(main.id);
      assert.deepEqual([sizeOf(image), main.pixels.width], [main.pixels, 720 * stage.scale]);
      const at = (x, y) => pixelAt(image, x * stage.scale, y * stage.scale);
      assert.deepEqual([at(50, 140), at(150, 140)], [RED, BLUE]);
    });

    test('the video source records a region given in points', async () => {
      const region = { x: 40, y: 110, width: 120, height: 40 };
      const source = await desktop.videoSource({ region, framerate: 30, cursor: false, clicks: false });
      const file = join(tempDir(), 'frame.png');
      const output = ['-vf', [...source.filters, 'format=rgba'].join(','), '-frames:v', 1, file];
      const ffmpeg = await run('ffmpeg', ['-v', 'error', ...source.inputArguments, ...output], { env: stage.env });
      assert.equal(ffmpeg.code, 0, ffmpeg.stderr);
      const frame = readPng(file);
      assert.deepEqual(sizeOf(frame), sizeOf(scaleBox(region, stage.scale)));
      assert.deepEqual([pixelAt(frame, frame.width / 2 - 1, 20), pixelAt(frame, frame.width / 2, 20)], [RED, BLUE]);
    });

    test('the tree starts at the window, is depth first and complete, and lies within the capture', async () => {
      const window = await find('Form');
      const { elements, issues, advice } = await desktop.readElements(window);
      assert.deepEqual([issues, advice], [[], undefined]);
      assert.deepEqual(
        [elements[0].role, elements[0].parent_id, elements[0].bounds],
        ['AXWindow', null, boxOf(window.bounds)],
      );
      for (const [index, { id, parent_id, bounds }] of elements.entries()) {
        assert.ok(id === index + 1 && parent_id < id);
        assert.ok(containsBox(boxOf(window.bounds), bounds));
      }
    });

    test('controls have the same roles and states, and a password is not among them', async () => {
      const elements = await readForm();
      const states = ['Remember', 'Cancel', 'Save']
        .map((name) => elements.find((element) => element.name === name))
        .map(({ role, enabled, checked }) => [role, enabled, checked]);
      assert.deepEqual(states, [
        ['AXCheckBox', true, true],
        ['AXButton', true, null],
        ['AXButton', false, null],
      ]);
      assert.equal(elements.find(isLabel).role, 'AXStaticText');
      assert.equal(elements.find(({ name }) => name === 'Password').value, null);
      assert.doesNotMatch(JSON.stringify(elements), /hunter2/);
    });

    test('a tree that holds only the frame comes with advice', async () => {
      assert.match((await desktop.readElements(await find('Blue'))).advice, /--source ocr/);
    });

    test('text is read in order, where its element is', async () => {
      const { image } = await desktop.captureWindow((await find('Form')).id);
      const lines = await desktop.readText(image, { languages: [], scale: stage.scale });
      const wanted = ['Save changes?', 'Cancel'];
      const found = lines.filter(({ text }) => wanted.includes(text));
      assert.deepEqual(
        found.map(({ text }) => text),
        wanted,
      );
      assert.ok(containsPoint(scaleBox((await readForm()).find(isLabel).bounds, stage.scale), centre(found[0].bounds)));
      assert.ok(found[0].confidence > 0.5 && found[0].confidence <= 1);
    });

    test('both spellings of a language work, a missing one is named, and a blank image has no text', async () => {
      const read = (language) =>
        desktop.readText(createImage({ width: 80, height: 40 }, WHITE), { languages: [language], scale: 1 });
      assert.deepEqual([await read('eng'), await read('en-US')], [[], []]);
      await assert.rejects(read('chr'), { code: 'dependency_missing', message: /"chr"/ });
    });

    test("an aborted call rejects with the signal's reason", async () => {
      const window = await find('Form');
      const signal = AbortSignal.abort(new Error('stop'));
      const calls = [
        () => desktop.diagnose(signal),
        () => desktop.listWindows(signal),
        () => desktop.listDisplays(signal),
        () => desktop.captureWindow(window.id, signal),
        () => desktop.readElements(window, signal),
        () => desktop.readText(createImage({ width: 80, height: 40 }), { languages: [], scale: 1 }, signal),
        () => desktop.activate(window, signal),
        () => desktop.type('x', null, signal),
      ];
      for (const call of calls) await assert.rejects(call, (error) => error === signal.reason, String(call));
    });

    test('text reaches only the app that has the focus, and arrives exactly', async () => {
      const form = await find('Form');
      await desktop.activate(await find('Blue'));
      await assert.rejects(desktop.type('astray', form), { code: 'focus_failed' });
      await desktop.activate(form);
      assert.equal((await find('Form')).frontmost, true);
      const at = centre(translate((await readForm()).find(isField).bounds, form.bounds.x, form.bounds.y));
      const times = [performance.now()];
      await desktop.point({ kind: 'click', at, onPress: (atMs) => times.push(atMs) }, form);
      assert.ok(times.length === 2 && times[0] < times[1] && times[1] < performance.now(), 'the press is dated');
      const text = 'a "B" \\ é Я 한 😀';
      await desktop.type(text, form);
      await eventually(async () => (await readForm()).find(isField).value === text, 'the typed text', 20_000);
    });

    test('a closed window can be neither captured, read nor activated', async () => {
      const blue = await find('Blue');
      await stage.closeBlue();
      assert.equal(await find('Blue'), undefined);
      await assert.rejects(desktop.captureWindow(blue.id), { code: 'window_unavailable' });
      await assert.rejects(desktop.readElements(blue), { code: 'window_unavailable' });
      await assert.rejects(desktop.activate(blue), ({ code }) => ['focus_failed', 'window_unavailable'].includes(code));
    });
  });
}
