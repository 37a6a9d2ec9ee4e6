import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findShapes } from '../../helpers/core/match/shapes.ts';
import { textsIn } from '../../helpers/core/match/texts.ts';
import { button, draw, judge, label } from './support.ts';

// Things that real screens have and that look like a difference. Each comes with a true one that must still show.

const PAGE = [label('Settings', 20, 70), label('Start at login', 20, 270)];
const said = async (design, built, options) => (await judge([...PAGE, ...design], [...PAGE, ...built], options)).said;

test("a button in the top corner is not the window's own", async () => {
  for (const text of ['New', 'OK']) assert.deepEqual(await said([button(text, 380, 10)], [button(text, 380, 10)]), []);
  assert.match(
    String(await said([button('OK', 380, 10, { fill: '#26a269' })], [button('OK', 380, 10)])),
    /^button "OK" is #dcdcdc/,
  );
  assert.deepEqual(await said([button('New', 380, 10)], []), ['"New" is missing']);
});

test("a field's arrows may be ruled off, and read as letters", async () => {
  const field = (width) => [
    { box: [140, 100, width, 24], fill: '#ffffff', border: '#999999', radius: 0 },
    { text: '25', at: [146, 112] },
  ];
  const design = [...field(70), { text: 'A', at: [198, 109], points: 8 }];
  const arrows = (x) => [
    { box: [x, 100, 16, 24], fill: '#e8e8e8', border: '#999999', radius: 0 },
    { box: [x + 5, 106, 6, 5], fill: '#222222' },
  ];
  assert.deepEqual(await said(design, [...field(54), ...arrows(194)]), []);
  assert.match(String(await said(field(70), field(54))), /16 px narrower/);
  assert.match(String(await said(field(70), [...field(48), ...arrows(194)])), /is not in the mock-up/);
});

test('what a logo or an icon shows is not compared, but its place and size are', async () => {
  const logo = (x, side) => [
    { role: 'AXImage', box: [140, 90, 300, 150], fill: 'none' },
    { box: [x, 100, side, side], fill: '#f7e234', border: '#aa7700' },
    { box: [x + side, 100 + side, side, side], fill: '#3465a4', border: '#112244' },
  ];
  const design = [
    { box: [200, 100, 120, 120], fill: '#e8c820', radius: 30 },
    { box: [216, 116, 88, 88], fill: '#fafafa', radius: 20 },
  ];
  assert.deepEqual(await said(design, logo(200, 60)), []);
  assert.match(String(await said(design, logo(220, 60))), /^the picture .* further right[^,]*$/);
  assert.match(String(await said(design, logo(200, 45))), /narrower/);
  assert.match(String(await said([], logo(200, 60))), /^the picture .* is not in the mock-up$/);
  const icon = (fill, role) => [{ role, box: [200, 100, 16, 16], fill }];
  assert.deepEqual(await said(icon('#e01b24'), icon('#3584e4', 'AXImage')), []);
  assert.match(String(await said(icon('#e01b24'), icon('#3584e4', 'AXCheckBox'))), /the mock-up has #e01b24/);
});

test('an icon that OCR took into a line is parted from it', async () => {
  const ring = (x) => ({ box: [x, 94.5, 12, 12], fill: 'none', border: '#222222' });
  const read = async (items, text, width) => {
    const { image } = await draw(items);
    const lines = [{ text, confidence: 0.9, bounds: { x: 19, y: 92, width, height: 17 } }];
    return textsIn(image, lines).map(({ writing }) => writing.text);
  };
  assert.deepEqual(await read([ring(20), label('Objects', 42, 100)], 'Q Objects', 80), ['Q', 'Objects']);
  assert.deepEqual(await read([ring(20), ring(60)], 'OO', 56), []);
  assert.deepEqual(await read([label('A good day', 20, 100)], 'A good day', 80), ['A good day']);
});

const table = (...rows) => [{ role: 'AXList', id: 2, box: [20, 90, 440, 160], fill: '#ffffff' }, ...rows];

test('two cells that were read as one have not moved', async () => {
  const design = table(label('Plain text', 150, 110), label('12 March 2024, 09:30', 243, 110));
  assert.deepEqual(await said(design, table({ text: 'ChangeLog... 06 August 2021, 23...', at: [150, 110] })), []);
});

test('a button over the empty part of a list is no sample, and a badge in a row is', async () => {
  const built = table(label('Grace', 30, 110, { parent: 2 }));
  const row = label('Jane Doe', 30, 110);
  assert.deepEqual(await said(table(row, button('Share', 200, 200)), built), ['"Share" is missing']);
  assert.deepEqual(await said(table(row, button('Owner', 300, 95)), built), []);
});

test('a centred text is held by its middle, wherever the font puts its ends', async () => {
  const column = (shift) =>
    ['Sliding block puzzles', 'Website', 'This program comes with absolutely no warranty', 'Version three'].map(
      (text, at) => ({ text, box: [at === 2 ? shift : 0, 100 + 30 * at, 480, 20], fill: 'none' }),
    );
  assert.deepEqual(await said(column(0), column(0)), []);
  assert.match(String(await said(column(-19), column(0))), /^"This program.* is (1[89]|20) px further right[^,]*$/);
});

test('an underline is not a weight', async () => {
  const link = label('Copyright and privacy policy', 140, 100);
  const densityOf = async (items) => (await draw(items)).texts[0].writing.density;
  const ratio =
    (await densityOf([link, { box: [141, 106, 180, 1], fill: '#222222', radius: 0 }])) / (await densityOf([link]));
  assert.ok(Math.abs(ratio - 1) < 0.1, String(ratio));
});

test('nor is it a size', async () => {
  const menu = ['Session', 'Edit', 'Window', 'Favourites'].map((text, at) => label(text, 140, 100 + 30 * at));
  const lines = menu.map(({ at: [x, y] }) => ({ box: [x, y + 6, 8, 1], fill: '#222222', radius: 0 }));
  const heights = async (items) => (await draw(items)).texts.map(({ box }) => box.height);
  assert.deepEqual(await heights([...menu, ...lines]), await heights(menu));
});

test('bold that is no wider is still bold', async () => {
  const page = (more) => [label('Username', 140, 100, more), label('Password', 140, 130), label('Domain', 140, 160)];
  assert.match(
    String(await said(page({ bold: true, stretch: 0.785 }), page(), { mock: { scale: 2 }, app: { scale: 2 } })),
    /^"Username" has lighter text/,
  );
});

test('a pane reaches around buttons that compression has joined to its edge', async () => {
  const { image } = await draw([
    ...[0, 246].map((x) => ({ box: [x, 264, 234, 35], fill: '#26a269', radius: 0 })),
    { box: [235, 295, 10, 5], fill: '#d0e0d0', radius: 0 },
  ]);
  const [ground] = findShapes(image, [], true);
  assert.ok(ground.box.height >= 297, String(ground.box.height));
});
