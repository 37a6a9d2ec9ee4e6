import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { after, before, test } from 'node:test';
import { eventually, expectError, expectExit, ROOT, seer, tempDir } from '../support/cli.ts';
import { startDesktop } from '../support/desktop.ts';
import { bind, find, open } from './support.ts';

let desktop;
let form;
before(async () => {
  desktop = await startDesktop();
  form = await open(desktop, 'gtk3', { kind: 'form' });
  await form.until('--text', 'Nothing saved');
});
after(() => desktop.stop());

const saved = (path) => JSON.parse(readFileSync(path, 'utf8'));

async function withApp(kind, work, options = {}) {
  const app = await open(desktop, 'gtk3', { kind, ...options });
  try {
    await work(app);
  } finally {
    app.child.kill('SIGKILL');
  }
}

test('inspect lists what the window shows, with roles, values and states', async () => {
  const result = await form.inspect();
  const { elements } = result;
  assert.deepEqual([result.source, result.complete, result.issues, result.region], ['accessibility', true, [], null]);
  assert.deepEqual(result.window, {
    window_id: form.id,
    pid: form.child.pid,
    title: form.title,
    bounds: form.window.bounds,
  });
  assert.deepEqual([elements[0].role, elements[0].parent_id], ['AXWindow', null]);
  assert.ok(
    elements.every(({ id, parent_id }, index) => id === index + 1 && (id === 1 || (parent_id >= 1 && parent_id < id))),
  );
  const save = find(elements, 'Save changes');
  assert.deepEqual(
    [save.role, save.native_role, save.identifier, save.enabled, save.checked],
    ['AXButton', 'push button', 'save', false, null],
  );
  assert.equal(find(elements, 'Sync', 'AXCheckBox').checked, true);
  assert.equal(find(elements, 'Volume', 'AXSlider').value, 35);
  assert.equal(find(elements, 'Full name', 'AXTextField').value, '');
  assert.equal(find(elements, 'Notes', 'AXTextArea').focused, false);

  assert.equal(find(elements, 'Front page', 'AXStaticText').value, 'Front page');
  assert.equal(find(elements, 'Password', 'AXSecureTextField').value, null);
  assert.doesNotMatch(JSON.stringify(elements), /Back page|Never shown|Scrolled away|hunter2|●/);
  assert.match(result.artifacts.report, /\/\.seer\/inspect\/run-\d{19}-[0-9a-f]{10}\/report\.json$/);
  assert.deepEqual(saved(result.artifacts.report), result);
});

test('assert exits 0, 1 or 2, and a password field does not stand in its way', async () => {
  assert.deepEqual(expectExit(await form.seer('assert', '--text-absent', 'hunter2'), 0).condition, {
    text_absent: 'hunter2',
    match: 'contains',
    min_confidence: 0.8,
  });
  assert.equal(
    expectExit(await form.seer('assert', '--text', 'Nothing', '--match', 'exact'), 1).reason,
    'text_not_found',
  );
  assert.equal(expectExit(await form.seer('assert', '--enabled', 'Save changes'), 1).reason, 'control_disabled');
  assert.equal(
    expectError(await form.seer('assert', '--enabled', 'Sync'), 'selector_ambiguous').evidence.matches.length,
    2,
  );
  assert.deepEqual(expectExit(await form.seer('assert', '--enabled', 'Sync', '--role', 'AXCheckBox'), 0).condition, {
    enabled: 'Sync',
    role: 'AXCheckBox',
  });
});

test('a region narrows the elements, and must fit', async () => {
  const { x, y, width, height } = find((await form.inspect()).elements, 'Sync', 'AXButton').bounds;
  const region = `${x + 0.5},${y},${width - 1},${height}`;
  const { query } = expectExit(await form.seer('assert', '--enabled', 'Sync', '--region', region), 0);
  assert.deepEqual(query.region, { x: x + 0.5, y, width: width - 1, height });
  const empty = await form.inspect('--region', '0,0,4,4');
  assert.deepEqual(empty.elements, []);
  assert.match(empty.region_semantics, /centre/);
  expectError(
    await form.seer('assert', '--text-absent', 'x', '--region', '0,0,4,4'),
    'insufficient_evidence',
    /region/,
  );
  expectError(await form.seer('inspect', '--region', '0,0,5000,4'), 'invalid_arguments', /does not fit/);
});

test('bad flags are refused before any window is looked for', async () => {
  const refusals = [
    [['assert'], /give one of/],
    [['assert', '--text', ' '], /empty/],
    [['assert', '--text-absent', '\u200b'], /visible/],
    [['assert', '--text', 'a', '--text', 'b'], /twice/],
    [['assert', '--text', 'a', '--enabled', 'b'], /together/],
    [['assert', '--text', 'a', '--role', 'AXButton'], /--role/],
    [['assert', '--enabled', 'a', '--source', 'ocr'], /--source ax/],
    [['assert', '--text', 'a', '--min-confidence', '80'], /from 0 to 1/],
    [['inspect', '--lang', 'ru'], /--source ocr/],
    [['wait'], /exactly one/],
    [['wait', '--stable', '--text', 'a'], /exactly one/],
    [['wait', '--stable', '--source', 'ocr'], /--source does not go with --stable/],
    [['wait', '--text', 'a', '--stable-for', '2'], /--stable-for needs --stable/],
    [['wait', '--text', 'a', '--elements'], /--elements needs --stable/],
  ];
  for (const [args, message] of refusals)
    expectError(await seer([...args, '--window-id', 5]), 'invalid_arguments', message);
  expectError(await seer(['inspect']), 'invalid_arguments', /--window-id/);
  expectExit(
    await form.seer('wait', '--text', 'Sync', '--stable-for', '1.0', '--max-diff-percent', '0', '--timeout', 60),
    0,
  );
});

test('a window that is not there is an error with a saved report, and ends a wait at once', async () => {
  const { details, recovery } = expectError(await desktop.seer(['inspect', '--window-id', 5]), 'window_unavailable');
  assert.equal(recovery.retryable, true);
  assert.equal(saved(details.report).error.code, 'window_unavailable');
  const waited = expectError(
    await desktop.seer(['wait', '--window-id', 5, '--text', 'a', '--timeout', 600]),
    'window_unavailable',
  );
  assert.deepEqual([waited.samples, waited.query_failure.sample, waited.last_assertion], [1, 1, null]);
  assert.ok(existsSync(waited.failed_query_artifacts.report));
});

test('an unwritable output folder fails a good query, and does not hide why a bad one failed', async () => {
  const env = { SEER_OUT_DIR: join(tempDir(), 'file') };
  writeFileSync(env.SEER_OUT_DIR, '');
  expectError(await desktop.seer(['inspect', '--window-id', form.id], { env }), 'filesystem_error');
  assert.equal(
    expectError(await desktop.seer(['inspect', '--window-id', 5], { env }), 'window_unavailable').details.report,
    null,
  );
});

test('a wait that runs out reports its last finished sample', async () => {
  const result = expectExit(
    await form.seer(
      'wait',
      '--enabled',
      'Save changes',
      '--timeout',
      3,
      '--interval',
      0.001,
      '--region',
      `0,0,${form.window.bounds.width},${form.window.bounds.height}`,
    ),
    1,
  );
  assert.deepEqual([result.reason, result.last_assertion.reason], ['timeout', 'control_disabled']);
  assert.deepEqual(result.region, [0, 0, form.window.bounds.width, form.window.bounds.height]);
  assert.equal(result.matched_basis, 'accessibility_tree_exact_control_name');
  assert.deepEqual(result.artifacts, result.last_assertion.artifacts);
  assert.ok(result.elapsed_seconds >= 2.99);
  assert.equal(
    expectError(await form.seer('wait', '--enabled', 'Sync', '--timeout', 600), 'selector_ambiguous').samples,
    1,
  );
});

test('a wait goes on while the tree is empty', () =>
  withApp('late', async (app) => {
    await eventually(async () => (await app.seer('inspect')).code === 0, 'the tree');
    const env = { SEER_OUT_DIR: tempDir() };
    const waiting = desktop.seer(['wait', '--window-id', app.id, '--text', 'Loaded', '--timeout', 60], { env });
    await eventually(() => readdirSync(env.SEER_OUT_DIR).length > 0, 'the first sample');
    app.spring('');
    const result = expectExit(await waiting, 0);
    assert.deepEqual([result.reason, result.evidence.matched_texts], ['condition_met', ['Loaded']]);
    assert.ok(result.samples >= 2);
  }));

test('a tree that holds only its frame never proves absence', () =>
  withApp('canvas', async (app) => {
    await app.until('--text', app.title);
    const result = expectError(
      await app.seer('assert', '--text-absent', 'Error'),
      'insufficient_evidence',
      /--force-renderer-accessibility.*--source ocr/,
    );
    assert.deepEqual(result.query.issues, ['content_not_exposed']);
    const waited = expectError(
      await app.seer('wait', '--text-absent', 'Error', '--timeout', 2),
      'insufficient_evidence',
    );
    assert.equal(waited.last_assertion.status, 'error');
    assert.ok(waited.elapsed_seconds >= 1.99);
  }));

test('of 10,000 rows, those on screen are read, and the result says it is incomplete', () =>
  withApp('list', async (app) => {
    await app.until('--text', 'Row 7005');
    const { complete, issues, elements } = await app.inspect();
    assert.deepEqual([complete, issues], [false, ['node_limit_reached']]);
    find(elements, 'Rows');
    assert.equal(find(elements, 'Row 7005', 'AXCell').selected, false);
    find(elements, 'Export');
    assert.ok(elements.length < 40);
    expectError(await app.seer('assert', '--text-absent', 'Row 1'), 'insufficient_evidence', /node_limit_reached/);
  }));

test('the element and depth limits are reported', async () => {
  await withApp('crowd', async (app) => {
    const { query } = await app.until('--text', app.title);
    assert.deepEqual([query.element_count, query.issues], [2000, ['node_limit_reached']]);
  });
  await withApp('nest', async (app) => {
    assert.deepEqual((await app.until('--text', 'Near the top')).query.issues, ['depth_limit_reached']);
  });
});

test('windows of one title are told apart by place, or else called ambiguous', async () => {
  const twinsOf = (app) =>
    eventually(async () => {
      const twins = (await desktop.windows()).filter((window) => window.title === app.title);
      return (
        twins.length === 2 &&
        twins.sort((a, b) => a.bounds.x - b.bounds.x).map((window) => bind(desktop, { id: window.window_id }))
      );
    }, 'both windows');
  await withApp(
    'twins',
    async (app) => {
      const [first, second] = await twinsOf(app);
      await first.until('--text', 'First twin');
      await second.until('--text-absent', 'First twin');
    },
    { args: ['400'] },
  );
  await withApp(
    'twins',
    async (app) => {
      await twinsOf(app);
      expectError(await app.seer('wait', '--text', 'no such text', '--timeout', 60), 'window_ambiguous');
    },
    { args: ['20'] },
  );
});

test('a stopped app is accessibility_timeout, and does not hold up queries of other apps', () =>
  withApp('trap', async (app) => {
    await app.until('--text', 'Still here');
    app.child.kill('SIGSTOP');
    assert.equal(
      expectError(await app.seer('inspect', '--timeout', 4), 'accessibility_timeout', /stopped/).recovery.retryable,
      true,
    );
    await form.inspect();
  }));

test('an app that hangs in mid-query is accessibility_timeout, or query_timeout if that comes first', () =>
  withApp('trap', async (app) => {
    await app.until('--text', 'Still here');
    app.spring('hang');
    expectError(await app.seer('inspect'), 'accessibility_timeout', /did not answer for 5 seconds/);
    expectError(await app.seer('inspect', '--timeout', 0.3), 'query_timeout');
    const waited = expectError(await app.seer('wait', '--text', 'x', '--timeout', 0.3), 'query_timeout');
    assert.equal(waited.query_failure.error.code, 'query_timeout');
  }));

for (const [action, code] of [
  ['quit', 'accessibility_failed'],
  ['hide', 'stale_window'],
  ['resize', 'window_changed'],
]) {
  test(`an app that does "${action}" in mid-query is ${code}`, () =>
    withApp('trap', async (app) => {
      await app.until('--text', 'Still here');
      app.spring(action);
      expectError(await app.seer('assert', '--text-absent', 'Error'), code);
      if (action !== 'resize') return;
      app.spring(action);
      assert.equal((await app.until('--text', 'Still here')).samples, 2);
    }));
}

test('an app that is kept off the bus is told how to join it', () =>
  withApp(
    'form',
    async (app) => {
      const { recovery } = expectError(
        await app.seer('assert', '--text', 'Sync'),
        'window_unavailable',
        /no accessibility tree/,
      );
      assert.match(recovery.next_action, /NO_AT_BRIDGE/);
    },
    { env: { NO_AT_BRIDGE: '1' } },
  ));

test('an app behind a bus proxy, as in Flatpak, is found by its title', async () => {
  const asked = await desktop.run('dbus-send', [
    '--print-reply=literal',
    '--dest=org.a11y.Bus',
    '/org/a11y/bus',
    'org.a11y.Bus.GetAddress',
  ]);
  const socket = join(tempDir(), 'bus');
  const proxy = desktop.start('xdg-dbus-proxy', [asked.stdout.trim(), socket]);
  try {
    await eventually(() => existsSync(socket), 'the proxy');
    await withApp('russian', (app) => app.until('--text', 'Сохранить'), {
      env: { AT_SPI_BUS_ADDRESS: `unix:path=${socket}` },
    });
  } finally {
    proxy.child.kill();
  }
});

test('inspect runs from source under Deno', async () => {
  const args = [
    'run',
    '-A',
    join(ROOT, 'scripts/seer.ts'),
    'assert',
    '--window-id',
    form.id,
    '--disabled',
    'Save changes',
  ];
  expectExit(await desktop.run(join(ROOT, 'node_modules/.bin/deno'), args), 0);
});

test('no file that a query wrote holds the password', async () => {
  const runs = dirname(dirname((await form.inspect()).artifacts.report));
  for (const file of readdirSync(runs, { recursive: true }).filter((name) => name.endsWith('.json')))
    assert.doesNotMatch(readFileSync(join(runs, file), 'utf8'), /hunter2/);
});
