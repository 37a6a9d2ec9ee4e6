import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { eventually, expectError, expectExit } from '../support/cli.ts';
import { startDesktop } from '../support/desktop.ts';
import { assertSwatchLinesUp, bind, find, open } from './support.ts';

let desktop;
before(async () => {
  desktop = await startDesktop({ size: '1500x1300', windowManager: true });
});
after(() => desktop.stop());

const TEXT = `"Ünï" \\ 'ß' Привет 设置 😀`;
const scaled = (scale) => ({ GDK_SCALE: String(scale), QT_SCALE_FACTOR: String(scale) });

// The same assertions on each toolkit; 2× is where their coordinates differ most.
const FORMS = [
  ['gtk3', 2, { kind: 'form' }],
  ['gtk4', 1, {}],
  ['gtk4', 2, { args: ['header'] }],
  ['qt', 1, {}],
  ['qt', 2, {}],
  ['chromium', 2, { args: ['--force-renderer-accessibility'] }],
];

for (const [toolkit, scale, options] of FORMS) {
  test(`${toolkit} at ${scale}×: one vocabulary, true bounds, no password, exact typing`, async (t) => {
    const app = await open(desktop, toolkit, { ...options, env: scaled(scale) });
    t.after(app.close);
    await app.until('--text', 'Front page');
    await app.until('--disabled', 'Save changes', '--role', 'AXButton');
    const { elements, complete } = await app.inspect();
    assert.equal(complete, true);
    assert.equal(find(elements, 'Sync', 'AXCheckBox').checked, true);
    assert.ok(elements.some((element) => element.role === 'AXSecureTextField'));
    assert.doesNotMatch(JSON.stringify(elements), /hunter2|Never shown|Scrolled away|Page that was left|Gtk[A-Z]/);
    if (toolkit === 'chromium') find(elements, 'Pinned notice');
    await assertSwatchLinesUp(app, toolkit === 'chromium' ? 2 : 0);

    const { x, y } = find(elements, 'Full name', 'AXTextField').bounds;
    const typed = await app.type(['--click-rel', `${x + 20},${y + 10}`, '--delay-ms', 200, '--text', TEXT]);
    assert.equal(typed.code, 0, typed.stderr);
    await app.until('--text', TEXT, '--match', 'exact');
    assert.equal(find((await app.inspect()).elements, 'Full name', 'AXTextField').focused, true);
  });
}

test('bounds line up under client-side decorations, with and without a shadow to crop', async (t) => {
  const app = await open(desktop, 'gtk3', { kind: 'header' });
  t.after(app.close);
  await eventually(async () => (await app.inspect()).elements?.some(({ name }) => name === 'swatch'), 'the swatch');
  await assertSwatchLinesUp(app, 0);
  await desktop.run('xprop', [
    '-id',
    app.id,
    '-f',
    '_GTK_FRAME_EXTENTS',
    '32c',
    '-set',
    '_GTK_FRAME_EXTENTS',
    '9,4,7,3',
  ]);
  assert.equal((await app.inspect()).window.bounds.width, app.window.bounds.width - 13);
  await assertSwatchLinesUp(app, 0);
});

test('Chromium without its flag never calls the text of its page absent', async (t) => {
  const app = await open(desktop, 'chromium');
  t.after(app.close);
  const result = await eventually(async () => {
    const attempt = await app.seer('assert', '--text-absent', 'Front page');
    return !/window_(unavailable|changed)/.test(attempt.json.error?.code) && attempt;
  }, 'Chromium to join the bus');
  // Being read makes it build the page's tree, which may or may not be there in time.
  if (result.code === 1) assert.equal(result.json.reason, 'text_present');
  else expectError(result, 'insufficient_evidence', /--force-renderer-accessibility/);
});

test('gtk3-widget-factory is read whole', async (t) => {
  const app = bind(desktop, await desktop.launch(['gtk3-widget-factory'], { settle: false }));
  t.after(app.close);
  const { query } = await app.until('--text', 'Redenbacher');
  assert.ok(query.complete && query.element_count > 100);
  const { elements } = await app.inspect();
  assert.equal(find(elements, 'Middle', 'AXPopUpButton').value, 'Middle');
  assert.equal(find(elements, 'page 1', 'AXTab').selected, true);
});

test('text that a GTK 4 tree view keeps to itself is not called absent', async (t) => {
  const app = bind(
    desktop,
    await desktop.launch(['gtk4-widget-factory'], { settle: false, env: { GSK_RENDERER: 'cairo' } }),
  );
  t.after(app.close);
  await app.until('--enabled', 'link button');
  // GTK 4.8 names the tree view, which gives it away. In 4.18 only its pixels do.
  const why = /text_not_exposed|no element accounts for it/;
  expectError(await app.seer('assert', '--text-absent', 'Orville'), 'insufficient_evidence', why);
});

test('xterm has no tree and points to OCR, which reads what was typed there', async (t) => {
  const command = ['xterm', '-fa', 'DejaVu Sans Mono', '-fs', '11', '-geometry', '50x8', '-e', 'cat'];
  const app = bind(desktop, await desktop.launch(command));
  t.after(app.close);
  expectError(await app.seer('wait', '--text', 'x', '--timeout', 600), 'window_unavailable', /--source ocr/);
  assert.equal((await app.type(['--text', 'Build finished without errors', '--enter'])).code, 0);
  expectExit(await app.seer('wait', '--source', 'ocr', '--text', 'Build finished without errors', '--timeout', 30), 0);
});
