import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { boxOf } from '../../helpers/base/geometry.ts';
import { createImage, paste } from '../../helpers/core/image/image.ts';
import { frame, opaqueBox } from '../../helpers/core/match/framing.ts';
import { textsIn } from '../../helpers/core/match/texts.ts';
import { button, draw, judge, label } from './support.ts';

function screen({ side = 120, gap = 0, rows = ['Name', 'Email', 'Favourite'], save = {}, title = {} } = {}) {
  const below = 110 + gap + 30 * rows.length;
  return [
    { box: [0, 0, side, 300], fill: '#e4e4e4', radius: 0 },
    label('Family', 14, 80),
    label('Friends', 14, 110),
    label('Contact details', side + 20, 70, title),
    ...rows.map((text, at) => label(text, side + 20, 110 + gap + 30 * at)),
    button('Cancel', side + 20, below),
    button('Save', side + 122, below, { fill: '#26a269', ink: '#ffffff', ...save }),
  ];
}

const CASES = [
  ['a fill', { save: { fill: '#3584e4' } }, /^button "Save" is #3584e4; the mock-up has #26a269$/],
  ['a pane, with all that it pushed', { side: 100 }, /^the sidebar is 20 px narrower than in the mock-up/],
  ['a gap', { gap: 14 }, /^"Name" is 14 px lower than in the mock-up$/],
  ['a row that is left out', { rows: ['Name', 'Favourite'] }, /^"Email" is missing$/],
  ['a row too many', { rows: ['Name', 'Phone', 'Email', 'Favourite'] }, /^"Phone" is not in the mock-up$/],
  ['one letter', { rows: ['Name', 'Email', 'Favorite'] }, /^"Favorite" reads "Favourite" in the mock-up$/],
  ['an order', { rows: ['Email', 'Name', 'Favourite'] }, /have changed places$/],
  ['a width', { save: { box: [242, 200, 120, 32] } }, /^button "Save" is 30 px wider/],
  ['corners', { save: { radius: 16 } }, /^button "Save" has corners of about 1\d px radius/],
  ['a size of text', { title: { points: 19 } }, /^"Contact details" has about \d+% larger text/],
  ['a weight', { title: { bold: true } }, /^"Contact details" has bolder text/],
  ['an ink', { title: { ink: '#c01c28' } }, /^"Contact details" is written in about #c/],
];
for (const [what, change, sentence] of CASES)
  test(`${what} gives one line`, async () => {
    const { said } = await judge(screen(), screen(change));
    assert.equal(said.length, 1, String(said));
    assert.match(said[0], sentence);
  });

test('another font, another scale and a pixel here and there are no difference', async () => {
  const nudges = fc.array(fc.tuple(fc.integer({ min: -1, max: 1 }), fc.integer({ min: -1, max: 1 })), {
    minLength: 9,
    maxLength: 9,
  });
  await fc.assert(
    fc.asyncProperty(
      nudges,
      fc.integer({ min: 82, max: 112 }),
      fc.integer({ min: 1, max: 3 }),
      async (moves, percent, scale) => {
        const moved = (place, at) => place && [place[0] + moves[at][0], place[1] + moves[at][1], ...place.slice(2)];
        const design = screen().map((item, at) =>
          at === 0 ? item : { ...item, box: moved(item.box, at), at: moved(item.at, at) },
        );
        const { said, lack } = await judge(design, screen(), { mock: { stretch: percent / 100, scale } });
        assert.deepEqual([said, lack], [[], undefined]);
      },
    ),
    { seed: 27, numRuns: 6, endOnFailure: true },
  );
});

test('a text that ends in place by chance, or a missing one nearby, does not excuse a pane', async () => {
  for (const stretch of [0.76, 0.8, 0.84]) {
    const { said } = await judge([...screen(), label('Colleagues', 14, 140)], screen({ side: 100 }), {
      mock: { stretch },
    });
    assert.match(said.join('; '), /^"Colleagues" is missing; the sidebar is 20 px narrower[^;]*$/);
  }
});

test('nor does a button that has grown with its label', async () => {
  const page = (side, width) => [
    ...screen({ side }),
    button('Mark everything as read', side + 20, 250, { box: [side + 20, 250, width, 32] }),
  ];
  const { said } = await judge(page(120, 170), page(100, 190), { mock: { stretch: 0.87 } });
  assert.match(String(said), /^the sidebar is 20 px narrower/);
});

test('any one thing that is left out, or moved past the tolerance, fails', async () => {
  for (const at of screen().keys()) {
    assert.notDeepEqual((await judge(screen(), screen().toSpliced(at, 1))).said, [], `without ${at}`);
    const moved = screen().map((item, index) =>
      index !== at
        ? item
        : item.box
          ? { ...item, box: item.box.with(1, item.box[1] + 11) }
          : { ...item, at: [item.at[0], item.at[1] + 11] },
    );
    assert.notDeepEqual((await judge(screen(), moved)).said, [], `moved ${at}`);
  }
});

test('the tolerance and ignored places let a difference by', async () => {
  assert.deepEqual((await judge(screen(), screen({ gap: 14 }), { tolerance: 16 })).said, []);
  const ignored = [{ x: 230, y: 190, width: 120, height: 50 }];
  assert.deepEqual((await judge(screen(), screen({ save: { fill: '#3584e4' } }), { ignored })).said, []);
});

test('a dark theme, another size of window and another screen are one line each', async () => {
  const dark = screen().map((item) => ({ ...item, ink: '#ffffff', fill: '#444444' }));
  assert.deepEqual((await judge(screen(), dark, { app: { ground: '#242424' } })).said, [
    'the window is dark (#242424); the mock-up is light (#fafafa)',
  ]);
  assert.deepEqual((await judge(screen(), screen(), { app: { size: [560, 300] } })).said, [
    "the window is 560x300; the mock-up's is 480x300",
  ]);
  const { said } = await judge(screen(), [label('Sign in', 200, 20), button('Continue', 300, 250)]);
  assert.match(String(said), /^the app shows another screen: it lacks "Family", "Friends"/);
});

test('data in a list or a field may differ, but a menu may not', async () => {
  const list = (names, value) => [
    label('People', 20, 70),
    label('Search', 260, 70),
    {
      role: 'AXTextField',
      name: 'Search',
      value,
      text: value,
      at: [268, 105],
      box: [260, 90, 160, 30],
      fill: '#ffffff',
      border: '#999999',
    },
    { role: 'AXList', id: 2, box: [20, 90, 200, 160], fill: '#ffffff', border: '#999999' },
    ...names.map((name, at) => label(name, 30, 110 + 28 * at, { parent: 2 })),
  ];
  const data = await judge(list(['Jane Doe', 'John Roe', 'Ann Other'], 'jane'), list(['Grace', 'Linus'], 'hopper'));
  assert.deepEqual([data.said, data.lack], [[], undefined]);
  assert.match(String(data.notCompared), /sample data, in the mock-up: .*"Ann Other"/);
  const menu = await judge(list(['Inbox', 'Drafts', 'Archive'], 'jane'), list(['Inbox', 'Drafts'], 'jane'));
  assert.deepEqual(menu.said, ['"Archive" is missing']);

  const marked = (names) => list(names, 'jane').toSpliced(4, 0, { box: [21, 96, 198, 28], fill: '#f6d32d' });
  const drawn = list(['Jane Doe', 'John Roe', 'Ann Other'], 'jane');
  assert.deepEqual((await judge(drawn, marked(['Grace', 'Linus', 'Edsger']))).said, []);
  assert.deepEqual((await judge(drawn, marked(['Jane Doe', 'Linus', 'Edsger']))).said, [
    '"Jane Doe" stands on #f6d32d; the mock-up has #ffffff',
  ]);
});

test('a caret in a field may be on either side alone', async () => {
  const field = { role: 'AXTextField', box: [140, 250, 200, 32], fill: '#ffffff', border: '#999999' };
  const [empty, withCaret] = [[], [{ box: [150, 258, 1, 16], fill: '#000000' }]].map((more) => [
    ...screen(),
    field,
    ...more,
  ]);
  assert.deepEqual([(await judge(withCaret, empty)).said, (await judge(empty, withCaret)).said], [[], []]);
});

test('a paragraph may wrap at other words', async () => {
  const wrapped = (...lines) => [...screen(), ...lines.map((text, at) => ({ text, at: [140, 255 + 18 * at] }))];
  assert.deepEqual(
    (
      await judge(
        wrapped('Changes apply to every', 'device you own'),
        wrapped('Changes apply to', 'every device you own'),
      )
    ).said,
    [],
  );
});

test('what was read unsurely accuses nobody, and proves nothing', async () => {
  const blurred = screen().map((item, at) =>
    at >= 4 && at <= 6 ? { ...item, text: `${item.text.slice(0, -1)}q`, confidence: 0.4 } : item,
  );
  const { said, lack, notCompared } = await judge(blurred, screen());
  assert.deepEqual(said, []);
  assert.match(lack, /^3 of 8 texts of the mock-up could not be read/);
  assert.match(notCompared[0], /^not read with certainty, in the mock-up: "Namq"/);
  assert.match((await judge([screen()[0]], [screen()[0]])).lack, /^only 0 texts/);
});

test('the window is found in a margin, under a title bar and at any usual scale', async () => {
  const app = {
    ...(await draw(screen())),
    scale: 1,
    titles: ['Contacts'],
    windows: [{ x: 0, y: 0, width: 480, height: 300 }],
  };
  for (const [scale, bar, backdrop] of [
    [1, 0, [0, 0, 0, 40]],
    [2, 28, [200, 210, 230, 255]],
    [3, 28, [0, 0, 0, 0]],
  ]) {
    const lowered = screen().map((item) => ({
      ...item,
      box: item.box?.with(1, item.box[1] + bar),
      at: item.at?.with(1, item.at[1] + bar),
    }));
    const titled = [
      ...lowered,
      ...(bar ? [{ box: [0, 0, 480, bar], fill: '#cccccc', radius: 0, text: 'Contacts' }] : []),
    ];
    const { image: window, lines } = await draw(titled, { scale, stretch: 0.88, size: [480, 300 + bar] });
    const image = createImage({ width: window.width + 100, height: window.height + 120 }, backdrop);
    paste(image, window, { x: 50, y: 40 });
    const texts = textsIn(
      image,
      lines.map((line) => ({ ...line, bounds: { ...line.bounds, x: line.bounds.x + 50, y: line.bounds.y + 40 } })),
    );
    const found = frame({ image, texts }, opaqueBox(image), app);
    assert.deepEqual(
      [found.scale, found.mock, found.app],
      [scale, { x: 50, y: 40 + bar * scale, width: 480 * scale, height: 300 * scale }, boxOf(app.image)],
    );
  }
});

test('a heading that the app lacks is not taken for a title bar', async () => {
  const lowered = screen().map((item) => ({
    ...item,
    box: item.box?.with(1, item.box[1] + 40),
    at: item.at?.with(1, item.at[1] + 40),
  }));
  const mock = await draw([...lowered, { box: [0, 0, 480, 40], radius: 0, text: 'Your trial ends today' }], {
    size: [480, 340],
  });
  const app = {
    ...(await draw(screen())),
    scale: 1,
    titles: ['Contacts'],
    windows: [{ x: 0, y: 0, width: 480, height: 300 }],
  };
  assert.deepEqual(frame(mock, null, app).mock, boxOf(mock.image));
});
