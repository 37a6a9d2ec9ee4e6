import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import jpeg from 'jpeg-js';
import { encodePng } from '../../helpers/core/image/png-encode.ts';
import { openSeer } from '../../helpers/frontends/api/open.ts';
import { pictureBlocks } from '../../helpers/frontends/mcp/result-pictures.ts';
import { expectError, expectExit, ROOT, seer, tempDir } from '../support/cli.ts';
import { PYTHON, startDesktop } from '../support/desktop.ts';
import { draw } from './support.ts';

const ROWS = [
  [{ type: 'label', text: 'Send the order now?' }],
  [
    { type: 'button', text: 'Cancel', width: 100 },
    { type: 'button', text: 'Send', width: 100 },
  ],
];
const APP = [
  PYTHON,
  join(ROOT, 'tests/apps/scene.py'),
  'gtk3',
  JSON.stringify({ title: 'Order', size: [320, 120], rows: ROWS }),
];
const face = { fill: '#f1f0ee', border: '#cdc7c2' };
const design = (send = {}) => [
  { text: 'Send the order now?', at: [12, 20] },
  { text: 'Cancel', box: [12, 36, 100, 34], ...face },
  { text: 'Send', box: [120, 36, 100, 34], ...face, ...send },
];

let desktop;
let window;
before(async () => {
  desktop = await startDesktop();
  window = ['--window-id', (await desktop.launch(APP)).id];
});
after(() => desktop.stop());

async function exported(name, items, scale) {
  const { image } = await draw(items, { size: [320, 120], scale, stretch: 0.92, ground: '#f6f5f4' });
  writeFileSync(join(desktop.cwd, name), name.endsWith('jpg') ? jpeg.encode(image, 85).data : await encodePng(image));
  return name;
}

test('a faithful build passes against a JPEG at 2x', async () => {
  const json = expectExit(await desktop.seer(['match', await exported('same.jpg', design(), 2), ...window]), 0);
  assert.deepEqual([json.mockup.scale, json.mockup.size, json.paired.texts], [2, { width: 320, height: 120 }, 3]);
});

test('a departure comes with its element, its places and its pictures, through the API and for MCP', async () => {
  const api = await openSeer({ cwd: desktop.cwd, env: desktop.env });
  const mockup = await exported('green.png', design({ fill: '#26a269', ink: '#ffffff' }), 3);
  const result = await api.match({ mockup, window_id: window[1] });
  await api.close();
  const [{ kind, element, mockup_bounds, crop }, ...others] = result.differences;
  assert.deepEqual([result.status, kind, element, others], ['fail', 'colour', { role: 'AXButton', name: 'Send' }, []]);
  assert.ok(Math.abs(mockup_bounds.x - 360) <= 6 && existsSync(crop));
  assert.deepEqual(
    (await pictureBlocks(result)).map(({ type }) => type),
    ['text', 'image'],
  );
});

test('a dialog that the mock-up does not show is a difference', async () => {
  const app = `import gi, runpy, sys
gi.require_version('Gtk', '3.0')
from gi.repository import GLib, Gtk
def warn():
    main = next(window for window in Gtk.Window.list_toplevels() if window.get_title() == 'Order')
    dialog = Gtk.MessageDialog(transient_for=main, title='Offline', text='The printer is offline')
    dialog.move(500, 400)
    dialog.show_all()
GLib.idle_add(warn)
sys.argv = sys.argv[1:]
runpy.run_path(sys.argv[0], run_name='__main__')`;
  const mockup = await exported('plain.png', design(), 1);
  const words = ['match', mockup, '--step', 'wait The printer is offline', '--', PYTHON, '-c', app, ...APP.slice(1)];
  const { differences } = expectExit(await desktop.seer(words), 1);
  assert.match(differences[0].summary, /^the app has the dialog "Offline" open, which is not in the mock-up$/);
});

test('a picture with nothing to read is never a pass', async () => {
  const blurred = design().map(({ text, at, box, ...rest }) =>
    box ? { box, ...rest } : { box: [12, 15, 130, 10], fill: '#555555' },
  );
  const { code } = await desktop.seer(['match', await exported('bare.png', blurred, 1), ...window]);
  assert.notEqual(code, 0);
  await desktop.seer(['excalidraw-from-text', '--text', 'header: Order; list: Tea, Milk', '--out', 'thin.excalidraw']);
  const blank = await desktop.launch([
    ...APP.slice(0, -1),
    JSON.stringify({ title: 'Order', size: [320, 120], rows: [ROWS[0]] }),
  ]);
  expectError(
    await desktop.seer(['match', 'thin.excalidraw', '--window-id', blank.id]),
    'insufficient_evidence',
    /only 0 labels/,
  );
  await blank.close();
});

test('sketch, build, match: with no tree, it says what it could not compare', async () => {
  await desktop.seer([
    'excalidraw-from-text',
    '--text',
    'text: Send the order now?; row; button: Cancel; button: Send; button: Print',
    '--out',
    'order.excalidraw',
  ]);
  const { code, stdout } = await desktop.seer([
    'match',
    'order.excalidraw',
    '--brief',
    '--',
    'env',
    'NO_AT_BRIDGE=1',
    ...APP,
  ]);
  assert.equal(code, 1, stdout);
  assert.match(
    stdout,
    /^fail: 1 difference\n1\. button "Print" is missing\nnot compared: the kinds of the controls.*no accessibility tree\npicture: \.seer\/match\//,
  );
});

test('a mock-up that cannot be used is refused before any app starts', async () => {
  const cwd = tempDir();
  const files = {
    'a.svg': '<svg/>',
    'a.json': '\ufeff{"name":"x"}',
    'a.excalidraw': '{"type":"excalidraw","elements":[]}',
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const match = (...words) => seer(['match', ...words, '--', 'touch', 'started'], { cwd });
  expectError(await match('gone.png'), 'image_not_found');
  assert.match(expectError(await match('a.svg'), 'invalid_image', /an SVG drawing/).recovery.next_action, /^Export/);
  expectError(await match('a.json'), 'invalid_input', /no Excalidraw scene/);
  expectError(await match('a.excalidraw'), 'insufficient_evidence', /no labels/);
  expectError(await match('a.excalidraw', '--tolerance', 2), 'invalid_arguments', /--tolerance goes with a picture/);
  assert.ok(!existsSync(join(cwd, 'started')));
});
