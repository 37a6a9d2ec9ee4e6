import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import fc from 'fast-check';
import { Stillness } from '../../helpers/core/view/stillness.ts';
import { startDrawingClock } from '../../helpers/operations/observe/drawing-clock.ts';
import { AFTER_INPUT, forVerdict } from '../../helpers/operations/observe/patience.ts';
import { settle } from '../../helpers/operations/observe/settle.ts';
import { BLACK, paint, WHITE } from '../support/images.ts';
import { box, viewOf } from './support.ts';

const FRAME_MS = 5;
const READ_MS = 20;
const label = (value, bounds = box(10, 10, 30, 10)) => ({ role: 'AXStaticText', value, bounds });
const screen = (marks = [], elements = []) => viewOf(paint(80, 60, WHITE, [0, 0, 1, 1, BLACK], ...marks), elements);

/** Settles on an app that shows `screenAt(ms)`, by a clock that moves only as frames are taken and waited for. */
async function watch(
  screenAt,
  {
    patience = forVerdict(),
    rules = {},
    until,
    shown,
    busyAt = () => false,
    starvedBy = () => 0,
    drawsAtMs,
    readMs = READ_MS,
    frozen = { fromMs: 0, untilMs: 0 },
    limitMs = 10_000,
  } = {},
) {
  let nowMs = 0;
  const clock = mock.method(performance, 'now', () => nowMs);
  const thaw = () => {
    const isFrozen = nowMs >= frozen.fromMs && nowMs < frozen.untilMs;
    if (isFrozen) nowMs = frozen.untilMs;
    return isFrozen;
  };
  const source = {
    async frame() {
      nowMs += FRAME_MS;
      if (nowMs > limitMs) throw new Error('late');
      return { ...screenAt(nowMs), tree: null };
    },
    async tree() {
      thaw();
      nowMs += readMs;
      return screenAt(nowMs).tree;
    },
    wasBusy: async (frame) => ((patience.isExact || !frame) && thaw()) || busyAt(nowMs),
    starving() {
      const startMs = nowMs;
      return () => starvedBy(nowMs) - starvedBy(startMs);
    },
    lastDrawnMs: () => drawsAtMs?.findLast((atMs) => atMs <= nowMs),
    async pause(ms) {
      nowMs += Math.max(0, ms);
    },
  };
  const stillness = new Stillness({ overlooks: patience.overlooks, ...rules });
  const wait = { ...patience, endMs: patience.limitMs ?? limitMs, blankMs: 0, until };
  try {
    const { view, isSettled } = await settle(source, stillness, wait, { samples: 0, shown });
    return { view, isSettled, atMs: nowMs, texts: view.tree.elements.slice(1).map(({ value }) => value) };
  } catch (error) {
    if (error.message !== 'late') throw error;
    return { isSettled: false };
  } finally {
    clock.mock.restore();
  }
}

test('a view is taken a full quiet time after its last change, with the tree of that picture', () =>
  fc.assert(
    fc.asyncProperty(fc.integer({ min: 0, max: 950 }), async (changeMs) => {
      const loading = screen([[10, 10, 8, 8, BLACK]], [label('Loading')]);
      const done = screen([[10, 10, 30, 8, BLACK]], [label('Done')]);
      const { texts, atMs } = await watch((ms) => (ms < changeMs ? loading : done));
      assert.deepEqual(texts, ['Done']);
      assert.ok(atMs >= changeMs + 1000 && atMs < changeMs + 1400, `taken at ${atMs}`);
    }),
    { seed: 1, numRuns: 40 },
  ));

test('no block that blinks at a period under the quiet time hides between frames', () =>
  fc.assert(
    fc.asyncProperty(fc.integer({ min: 300, max: 1900 }), async (periodMs) => {
      const phases = [screen(), screen([[10, 10, 20, 20, BLACK]])];
      const { isSettled } = await watch((ms) => phases[Math.floor((2 * ms) / periodMs) % 2], { limitMs: 4000 });
      assert.equal(isSettled, false);
    }),
    { seed: 1, numRuns: 60 },
  ));

test('a caret that blinks or fades is passed over, and is shown at its plainest', async () => {
  const bar = (level) => screen([[20, 10, 1, 14, [level, level, level, 255]]]);
  const blinking = (ms) => bar(ms % 1200 < 800 ? 0 : 255);
  const fading = (ms) => bar(Math.round(255 * Math.min(1, Math.max(0, Math.abs((ms % 1200) - 600) / 300 - 0.5))));
  for (const caret of [blinking, fading]) {
    const { view } = await watch(caret);
    assert.deepEqual(view.blink.box, box(20, 10, 1, 14));
    assert.equal(Buffer.compare(view.picture.image.data, bar(0).picture.image.data), 0);
  }
});

test('a thin bar that comes once restarts the wait', async () => {
  const { atMs, view } = await watch((ms) => screen(ms < 700 ? [] : [[20, 10, 2, 14, BLACK]]));
  assert.ok(atMs >= 1700 && view.blink === undefined);
});

test('the last still picture that showed the awaited text is the view, not one that was fading', async () => {
  const toast = (level) => screen([[10, 10, 30, 10, [level, level, level, 255]]], [label('Saved')]);
  const at = (ms) => (ms < 300 ? screen() : ms < 1100 ? toast(0) : ms < 1280 ? toast(128) : screen());
  const until = async ({ tree }) => tree.elements.some(({ value }) => value === 'Saved');
  const { view } = await watch(at, { until });
  assert.deepEqual(view.picture.image.data, toast(0).picture.image.data);
  assert.equal((await watch(() => screen(), { until })).isSettled, false);
  const glimpsed = await watch(() => screen(), { until, shown: { view: toast(0), stillMs: 0 } });
  assert.deepEqual([glimpsed.isSettled, glimpsed.texts], [true, ['Saved']]);
});

test('time in which the app was busy does not count as still', async () => {
  assert.ok((await watch(() => screen(), { busyAt: (ms) => ms > 600 && ms < 900 })).atMs > 1600);
});

test('a glance shows what an app draws after a freeze that outlasts its limit', async () => {
  const [before, done] = [screen(), screen([[10, 10, 30, 8, BLACK]], [label('Done')])];
  for (const fromMs of [0, 40])
    for (const drawnMs of [2501, 2510, 2524]) {
      const at = (ms) => (ms < drawnMs ? before : done);
      const { view, isSettled } = await watch(at, { patience: AFTER_INPUT, frozen: { fromMs, untilMs: 2500 } });
      assert.deepEqual(view.picture.image, done.picture.image, `frozen from ${fromMs}, drawn at ${drawnMs}`);
      assert.ok(isSettled || fromMs > 0);
    }
});

test('a focus ring that times out under a slow reading stays in the picture, and any other late change does not', async () => {
  const button = [{ role: 'AXButton', name: 'Next', bounds: box(20, 20, 40, 24), focused: true }];
  const ringed = (colour, ...more) => screen([[20, 20, 40, 24, colour], [22, 22, 36, 20, WHITE], ...more], button);
  const first = ringed([0, 0, 255, 255]);
  const shown = async (later, patience = forVerdict()) =>
    (await watch((ms) => (ms < 3000 ? first : later), { readMs: 3000, patience, limitMs: 20_000 })).view.picture.image;
  const plain = ringed(WHITE);
  assert.deepEqual(await shown(plain), first.picture.image);
  assert.deepEqual(await shown(plain, forVerdict({ stable_for: 5 })), plain.picture.image);
  for (const later of [
    ringed([255, 0, 0, 255]),
    ringed(WHITE, [36, 28, 8, 8, BLACK]),
    ringed(WHITE, [2, 2, 9, 4, BLACK]),
  ])
    assert.deepEqual(await shown(later), later.picture.image);
});

test('with one element compared, rectangles from its corner still mask, and its surroundings may move', async () => {
  const panel = { role: 'AXGroup', name: 'Panel', bounds: box(20, 20, 40, 30) };
  const tick = (ms, x, y) => [x, y, 8, 4, [Math.floor(ms / 100) % 250, 0, 0, 255]];
  const at = (ms) => screen([tick(ms, 2, 2), tick(ms, 25, 25)], [panel]);
  assert.equal((await watch(at, { rules: { only: 'Panel', rects: [box(5, 5, 8, 4)] } })).isSettled, true);
  assert.equal((await watch(at, { rules: { only: 'Panel' } })).isSettled, false);
});

test('a glance passes over what the tree calls a spinner, and gives up on other motion at its limit', async () => {
  const at = (role) => (ms) =>
    screen([[10, 10, 12, 12, [ms % 250, 0, 0, 255]]], [{ role, bounds: box(10, 10, 12, 12) }]);
  const [spinner, image] = [
    await watch(at('AXBusyIndicator'), { patience: AFTER_INPUT }),
    await watch(at('AXImage'), { patience: AFTER_INPUT }),
  ];
  assert.deepEqual(
    [spinner.isSettled, spinner.atMs < 700, image.isSettled, image.atMs < 1700],
    [true, true, false, true],
  );
});

test('time in which the app waited for a core is no quiet time, though it cannot put rest off for ever', async () => {
  const [loading, done] = ['Loading', 'Done'].map((text, at) =>
    screen([[10, 10, 8 + 20 * at, 8, BLACK]], [label(text)]),
  );
  const late = (ms) => (ms < 1500 ? loading : done);
  assert.deepEqual((await watch(late)).texts, ['Loading']);
  assert.deepEqual((await watch(late, { starvedBy: (ms) => Math.min(ms, 1500) * 0.6 })).texts, ['Done']);
  assert.equal((await watch(() => done, { starvedBy: (ms) => ms })).isSettled, true);
});

test("a glance's quiet runs from the last drawing, is never shorter for that, and still leaves out starved time", () =>
  fc.assert(
    fc.asyncProperty(fc.integer({ min: 10, max: 240 }), async (changeMs) => {
      const [loading, done] = [8, 30].map((width) => screen([[10, 10, width, 8, BLACK]], [label(`${width}`)]));
      const quietOf = async (options) =>
        (await watch((ms) => (ms < changeMs ? loading : done), { patience: AFTER_INPUT, ...options })).atMs - changeMs;
      const quietMs = await quietOf({ drawsAtMs: [changeMs] });
      assert.ok(quietMs >= AFTER_INPUT.quietMs && quietMs <= AFTER_INPUT.quietMs + 3 * FRAME_MS, `${quietMs}`);
      assert.ok(quietMs <= (await quietOf({})));
      const starvedBy = (ms) => Math.min(Math.max(0, ms - changeMs), 40);
      assert.ok((await quietOf({ drawsAtMs: [changeMs], starvedBy })) >= AFTER_INPUT.quietMs + 40);
    }),
    { seed: 7, numRuns: 40 },
  ));

test('only drawing on the places that changed, in any window of the view, says when they did', () => {
  let tell;
  const clock = startDrawingClock({
    onDrawing(listener) {
      tell = listener;
      return () => {};
    },
  });
  const frame = {
    windows: [{ id: 1 }, { id: 2 }],
    layers: [box(0, 0, 80, 60), box(96, 0, 40, 40)].map((bounds) => ({ bounds })),
  };
  tell({ atMs: 10, place: { windowId: 2, box: box(0, 0, 10, 10) } });
  for (const windowId of [1, 3]) tell({ atMs: 20, place: { windowId, box: box(0, 0, 10, 10) } });
  tell({ atMs: 30 });
  const ask = () => clock.lastDrawnMs(frame, [box(100, 4, 4, 4)]);
  assert.deepEqual([ask(), ask()], [10, undefined]);
});
