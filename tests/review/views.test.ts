import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { before, describe, test } from 'node:test';
import { intersect } from '../../helpers/base/geometry.ts';
import { project } from '../suite/support.ts';
import { eventually, expectExit } from '../support/cli.ts';
import { BLACK, BLUE, paint, pixelAt, RED, readPng, WHITE } from '../support/images.ts';
import { needsChromium, openPage } from './support.ts';

const GREEN = [0, 160, 0, 255];
const TEAL = [0, 128, 128, 255];
const FADED_BLUE = [191, 191, 255, 255];
const screen = (colour, ...more) =>
  paint(300, 200, WHITE, [30, 40, 60, 30, colour], [200, 120, 60, 40, colour], ...more);

async function pageOf(t, { shots, baselines }, flags = [], options = {}) {
  const here = project({ shots, baselines });
  await here.images('--html', 'page.html', ...flags);
  return openPage(t, here.path('page.html'), options);
}

describe('the views of a changed screen', needsChromium, () => {
  let path;
  before(async () => {
    const here = project({
      baselines: { home: screen(BLACK, [120, 150, 10, 10, RED]) },
      shots: { home: screen(GREEN, [120, 150, 10, 10, RED], [150, 10, 20, 10, BLUE], [200, 120, 60, 40, TEAL]) },
    });
    expectExit(await here.images('--html', 'page.html', '--ignore-rect', '140,5,40,20'), 1);
    path = here.path('page.html');
  });

  test('side by side shows both, with changes and masks outlined where they are', async (t) => {
    const { page, look, texts, text, press } = await openPage(t, path);
    const { at, point } = await look();
    assert.deepEqual([at('before', 50, 50), at('after', 50, 50)], [BLACK, GREEN]);
    const boxes = async (selector) => Promise.all((await page.locator(selector).all()).map((box) => box.boundingBox()));
    const expected = (x, y, width, height) => [...point('after', x, y), width, height];
    const rounded = (box) => Object.values(box).map(Math.round);
    assert.deepEqual((await boxes('#after .change')).map(rounded), [
      expected(200, 120, 60, 40),
      expected(30, 40, 60, 30),
    ]);
    assert.deepEqual((await boxes('#after .mask')).map(rounded), [expected(140, 5, 40, 20)]);
    assert.match((await texts('#changes .sentence'))[0], /#000000 to #008080/);
    assert.equal(await page.locator('#changes canvas').count(), 4);
    assert.match(await text('#facts'), /4,200 pixels \(7\.095%\).*140,5,40,20/);
    await press('h');
    assert.equal(await page.locator('.change:visible, .mask:visible').count(), 0);
  });

  test('the slider has the baseline on its left, and follows the pointer and the arrow keys', async (t) => {
    const { page, look, press } = await openPage(t, path);
    const ends = async () => {
      const { at } = await look();
      return [at('after', 50, 50), at('after', 230, 140)];
    };
    await page.getByRole('button', { name: 'Slider' }).click();
    assert.deepEqual(await ends(), [BLACK, TEAL]);
    await page.getByRole('slider').hover();
    await page.mouse.down();
    await page.mouse.move(1300, 400);
    await page.mouse.up();
    assert.deepEqual(await ends(), [BLACK, BLACK]);
    await press(...Array(20).fill('ArrowLeft'));
    assert.equal(await page.getByRole('slider').getAttribute('aria-valuenow'), '0');
    assert.deepEqual(await ends(), [GREEN, TEAL]);
  });

  test('blink alternates by itself', async (t) => {
    const { page, press } = await openPage(t, path);
    await press('3');
    for (const pane of ['#before', '#after', '#before']) await eventually(() => page.isVisible(pane), pane);
  });

  test('with reduced motion, blink starts paused and flips by hand', async (t) => {
    const { page, look, press } = await openPage(t, path, { reducedMotion: 'reduce' });
    await press('3');
    assert.equal(await page.getAttribute('#pause', 'aria-pressed'), 'true');
    for (const colour of [GREEN, BLACK, GREEN]) {
      assert.deepEqual((await look()).at('after', 50, 50), colour);
      await press('b');
    }
  });

  test('the diff marks what counted: not what was masked, nor what was red already', async (t) => {
    const { look, press } = await openPage(t, path);
    await press('4', 'h');
    const { at } = await look();
    assert.deepEqual([at('after', 50, 50), at('after', 29, 50)], [RED, WHITE]);
    assert.deepEqual([at('after', 155, 15), at('after', 125, 155)], [FADED_BLUE, [255, 191, 191, 255]]);
  });

  test('zoom keeps pixels sharp and the panes together, and reads out colours', async (t) => {
    const { page, look, press, text } = await openPage(t, path);
    await press('h', 'n', 'n');
    const framed = await look();
    assert.ok(framed.zoom >= 4);
    assert.deepEqual(
      [29, 30].map((x) => framed.at('after', x, 40)),
      [WHITE, GREEN],
    );
    assert.deepEqual(
      [29, 30].map((x) => framed.at('before', x, 40)),
      [WHITE, BLACK],
    );
    const corner = framed.point('after', 30, 40);
    await page.mouse.move(...corner);
    assert.equal(await text('#pixel'), '30,40 #000000 → #00a000');

    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -300);
    await page.keyboard.up('Control');
    await eventually(async () => (await text('#zoom-level')) === `${400 * framed.zoom}%`, 'the wheel to zoom');
    assert.match(await text('#pixel'), /^30,40 /);
    const [x, y] = (await look()).point('before', 30, 40);
    await page.mouse.down();
    await page.mouse.move(corner[0] + 50, corner[1] + 20);
    await page.mouse.up();
    await press('Shift+ArrowLeft');
    const moved = await look();
    assert.deepEqual(moved.point('before', 30, 40), [x + 130, y + 20]);
    assert.deepEqual(
      [29, 30].map((each) => moved.at('before', each, 40)),
      [WHITE, BLACK],
    );

    for (const [keys, level] of [
      [['0'], '100%'],
      [['+', '+'], '400%'],
      [['-'], '200%'],
      [['z'], '100%'],
    ]) {
      await press(...keys);
      assert.equal(await text('#zoom-level'), level);
    }
  });

  test('two fingers zoom', async (t) => {
    const { page, look } = await openPage(t, path, { hasTouch: true });
    const { zoom, point } = await look();
    const [x, y] = point('after', 150, 100);
    const input = await page.context().newCDPSession(page);
    const fingers = (type, apart) =>
      input.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: [-1, 1].map((side) => ({ x: x + side * apart, y })),
      });
    await fingers('touchStart', 30);
    for (const apart of [45, 60, 75, 90]) await fingers('touchMove', apart);
    await eventually(async () => Math.abs((await look()).zoom / zoom - 3) < 0.01, 'three times the zoom');
  });

  test('it follows the system into the dark, until the reader chooses', async (t) => {
    const { page, press } = await openPage(t, path, { colorScheme: 'dark' });
    const ground = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    assert.equal(await ground(), 'rgb(21, 24, 29)');
    await press('t');
    await page.reload();
    assert.equal(await ground(), 'rgb(255, 255, 255)');
  });
});

describe('other kinds of difference', needsChromium, () => {
  test('every pixel shown is the pixel compared, however the files were saved', async (t) => {
    const noise = (seed) => {
      const image = paint(260, 24, WHITE);
      for (let index = 0; index < image.data.length; index++)
        if (index % 4 < 3) image.data[index] = (((index * seed) >> 3) % 6) * 50;
      return image;
    };
    const touched = noise(77);
    for (const offset of [0, 4001, touched.data.length - 2]) touched.data[offset] ^= 1;
    const formats = {
      few: [],
      most: [],
      deep: ['-depth', '16', '-define', 'png:bit-depth=16'],
      gamma: ['-set', 'gamma', '1'],
      interlaced: ['-interlace', 'PNG'],
      palette: ['-define', 'png:color-type=3'],
    };
    const each = (make) => Object.fromEntries(Object.keys(formats).map((name) => [name, make(name)]));
    const here = project({
      baselines: each(() => noise(77)),
      shots: each((name) => (name === 'most' ? noise(91) : touched)),
    });
    for (const [name, flags] of Object.entries(formats))
      if (flags.length > 0)
        execFileSync('convert', [`base/${name}.png`, ...flags, `base/${name}.png`], { cwd: here.cwd });
    expectExit(await here.images('--html', 'page.html'), 1);
    const { look, press, text } = await openPage(t, here.path('page.html'));
    await press('h');
    const seen = new Set();
    for (const _ of Object.keys(formats)) {
      const [name, { at }] = [await text('#name'), await look()];
      for (const [pane, folder] of [
        ['before', 'base'],
        ['after', 'shots'],
      ]) {
        const image = readPng(here.path(folder, `${name}.png`));
        for (let y = 0; y < 24; y++)
          for (let x = 0; x < 260; x++)
            assert.deepEqual(at(pane, x, y), pixelAt(image, x, y), `${name} ${pane} ${x},${y}`);
      }
      seen.add(name);
      await press('j');
    }
    assert.equal(seen.size, 6);
  });

  test('a pixel that became transparent is not filled in from the baseline', async (t) => {
    const { page, look, text } = await pageOf(t, {
      baselines: { a: screen(BLACK) },
      shots: { a: screen(BLACK, [40, 50, 4, 4, [0, 0, 0, 0]]) },
    });
    await page.mouse.move(...(await look()).point('after', 41, 51));
    assert.equal(await text('#pixel'), '41,51 #000000 → #00000000');
  });

  test('one pixel in five million is found, and is never 0%', async (t) => {
    const { page, look, press, text } = await pageOf(t, {
      baselines: { big: paint(2500, 2000, WHITE) },
      shots: { big: paint(2500, 2000, WHITE, [1234, 987, 1, 1, BLUE]) },
    });
    assert.match(await text('#facts'), /1 pixel \(less than 0\.001%\)/);
    assert.doesNotMatch(await page.innerText('body'), /(?<![\d.])0(\.0+)?%/);
    await press('n');
    assert.deepEqual((await look()).at('after', 1234, 987), BLUE);
  });

  test('N and then + keep a changed pixel in sight, though the middle of the change is blank', async (t) => {
    const ring = paint(300, 200, WHITE, [20, 20, 200, 150, BLUE], [23, 23, 194, 144, WHITE]);
    const { page, look, press } = await pageOf(t, { baselines: { a: paint(300, 200, WHITE) }, shots: { a: ring } });
    await look();
    await press('n', '+', '+', '+');
    const middle = await page.locator('#after canvas').evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(canvas.width / 2 + 2, canvas.height / 2 + 2, 1, 1);
      return [...data];
    });
    assert.deepEqual([middle, (await look()).zoom], [BLUE, 16]);
  });

  test('+ goes to the only change, and N does so again after Fit', async (t) => {
    const { page, look, press } = await pageOf(t, {
      baselines: { a: paint(1200, 800, WHITE) },
      shots: { a: paint(1200, 800, WHITE, [20, 760, 4, 4, BLUE]) },
    });
    await look();
    await press('+', '+', '+', '+');
    assert.deepEqual((await look()).at('after', 21, 761), BLUE);
    await press('n');
    const framed = (await look()).zoom;
    await page.click('#zoom-fit');
    assert.ok((await look()).zoom < 1);
    await press('n');
    assert.equal((await look()).zoom, framed);
  });

  test('two sizes are both stated and shown at one scale, and can be accepted', async (t) => {
    const { page, look, press, text, command } = await pageOf(t, {
      baselines: { tall: paint(393, 420, WHITE) },
      shots: { tall: paint(393, 421, WHITE, [0, 420, 393, 1, BLUE], [9, 9, 5, 5, BLUE]) },
    });
    assert.match(await text('#facts'), /393x420 → 393x421/);
    const { width, height } = await page.locator('#before .unshared').boundingBox();
    assert.deepEqual([width, height], [393, 1]);
    await press('h', 'x');
    assert.deepEqual((await look()).at('after', 100, 420), BLUE);
    await press('4');
    assert.deepEqual((await look()).at('after', 10, 10), RED);
    assert.match(await command(), /--run=tall-/);
  });

  test('with --resize the current image lies on the baseline grid', async (t) => {
    const shots = { a: paint(600, 400, WHITE, [60, 80, 120, 60, GREEN]) };
    const { look, press, text } = await pageOf(t, { baselines: { a: screen(BLACK) }, shots }, ['--resize']);
    assert.match(await text('#facts'), /300x200 → 600x400, scaled to compare/);
    assert.deepEqual((await look()).at('after', 50, 50), GREEN);
    await press('4');
    assert.deepEqual((await look()).at('after', 230, 140), RED);
  });

  test('the diff leaves out what a tolerance forgave', async (t) => {
    const shots = { a: screen(GREEN, [120, 100, 20, 20, [251, 251, 251, 255]]) };
    const { look, press, text } = await pageOf(t, { baselines: { a: screen(BLACK) }, shots }, [
      '--color-threshold',
      '0.1',
    ]);
    await press('4');
    const { at } = await look();
    assert.deepEqual([at('after', 50, 50), at('after', 130, 110)], [RED, [254, 254, 254, 255]]);
    assert.match(await text('#facts'), /Within tolerance400 pixels/);
  });

  test('a new screen is shown alone, whichever view is chosen', async (t) => {
    const { page, look, press } = await pageOf(t, { shots: { a: screen(GREEN) } });
    await press('4');
    assert.deepEqual((await look()).at('after', 50, 50), GREEN);
    assert.equal(await page.locator('#views:visible, #before:visible').count(), 0);
  });
});

test(
  'twelve badges lie clear of each other and of their changes, and a tap on a phone shows one',
  needsChromium,
  async (t) => {
    const marks = Array.from({ length: 12 }, (_, at) => [
      50 + 45 * (at % 4),
      40 + 45 * (at >> 2),
      6,
      9,
      [20 * at, 0, 200, 255],
    ]);
    const pictures = { baselines: { a: paint(300, 200, WHITE) }, shots: { a: paint(300, 200, WHITE, ...marks) } };
    const { page, look } = await pageOf(t, pictures, [], { viewport: { width: 360, height: 640 }, hasTouch: true });
    await look();
    const boxesOf = (selector) =>
      page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const [badges, outlines] = [await boxesOf('#after .mark > *'), await boxesOf('#after .mark')];
    assert.deepEqual([badges.length, new Set(badges.map(({ height }) => height)).size], [12, 1]);
    for (const badge of badges)
      assert.deepEqual(
        [...badges, ...outlines].filter((other) => intersect(badge, other)),
        [badge],
      );

    await page.locator('#changes button').last().tap();
    const [outline] = await boxesOf('#after .mark[data-mark="11"]');
    assert.ok(outline.top >= 0 && outline.bottom <= 640, `the change is at ${outline.top}`);
  },
);
