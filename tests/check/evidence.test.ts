import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { expectError, expectExit, ROOT, tempDir } from '../support/cli.ts';
import { PYTHON, startDesktop } from '../support/desktop.ts';

const shop = (scene) => [PYTHON, join(ROOT, 'tests/apps/shop.py'), scene];
const BUG = { BUG: '1' };
let desktop;
before(async () => {
  desktop = await startDesktop();
});
after(() => desktop.stop());

function project() {
  const cwd = tempDir();
  return Object.assign((args, env = {}) => desktop.seer(args, { cwd, env }), { cwd });
}

test("a running app's larger window is compared and read, but proves nothing of a window named by title or ID", async () => {
  const seer = project();
  const main = ['--app', 'shop', '--title', 'Shop'];
  const check = (...flags) => seer(['check', 'shop', ...main, '--stable-for', 0.3, ...flags]);
  const good = await desktop.launch(shop('report'), { title: 'Shop', settle: false });
  expectExit(await check('--create-baseline'), 0);
  await good.close();
  const bad = await desktop.launch(shop('report'), { title: 'Shop', env: BUG, settle: false });
  assert.equal(expectExit(await check(), 1).changes[0].summary, '"All paid" now reads "Error: payment failed"');
  assert.equal(expectExit(await seer(['assert', ...main, '--text-absent', 'Error']), 1).reason, 'text_present');
  assert.equal(expectExit(await seer(['assert', ...main, '--text', 'Error']), 1).reason, 'text_not_found');
  expectExit(await seer(['assert', '--window-id', bad.id, '--text-absent', 'Error']), 0);
  await bad.close();
});

test('audit and check --audit wait alike, and a faulty screen does not become a baseline', async () => {
  const seer = project();
  const steps = ['--step', 'click Load', '--', ...shop('slow')];
  const { findings } = expectExit(await seer(['audit', ...steps]), 1);
  const checked = expectExit(await seer(['check', 'slow', '--audit', '--create-baseline', ...steps]), 1);
  const errors = (all) => all.filter(({ severity }) => severity === 'error').map(({ summary }) => summary);
  assert.deepEqual(
    [errors(findings), errors(checked.findings)],
    Array(2).fill(['label "Total: NaN" shows the raw value NaN']),
  );
  assert.match(checked.summary, /baseline was not written/);
  assert.equal(existsSync(join(seer.cwd, '.seer/loop/baselines/slow.png')), false);
});

test('a text that is awaited and then leaves is compared as it showed', async () => {
  const seer = project();
  const check = (flags, env) =>
    seer(['check', 'toast', '--stable-for', 2.2, '--step', 'click Save', ...flags, '--', ...shop('slow')], env);
  expectExit(await check(['--wait-text', 'Saved', '--create-baseline']), 0);
  assert.equal(
    expectExit(await check(['--step', 'wait Saved'], BUG), 1).changes[0].summary,
    '"Saved" now reads "Saved %s"',
  );
  const late = expectExit(await check(['--wait-text', 'Saved'], { THEN: 'Error: lost' }), 1);
  assert.match(late.summary, /^once the text that was waited for had gone, the window showed "Error: lost"/);
});

test('an audit of a window that refuses the size asked for is no pass', async () => {
  const result = await desktop.seer(['audit', '--window-size', '20x20', '--', ...shop('slow')]);
  expectError(result, 'insufficient_evidence', /does not have the size.*not 20x20/);
  const sprung = await desktop.seer(['audit', '--window-size', '500x300', '--', ...shop('slow')], {
    env: { SPRINGS: '1' },
  });
  expectError(sprung, 'insufficient_evidence', /went from 500x300 to 360x200/);
});

test('an option is selected though its tab is, and a word that is only drawn is pressed, and never called missing', async (context) => {
  const app = await desktop.launch(shop('fruit'), { title: 'Shop', settle: false });
  context.after(app.close);
  const seer = (name, ...args) => desktop.seer([name, '--window-id', app.id, ...args]);
  expectExit(
    await seer('act', '--timeout', 30, 'select Fruit = Plum', 'wait Chose Plum', 'click Checkout', 'wait Checked out'),
    0,
  );
  expectExit(await seer('act', '--timeout', 30, 'select Chores = Cook', 'wait Next: Cook'), 0);
  expectExit(await seer('assert', '--checked', 'Cook'), 0);
  assert.match(
    expectError(await seer('assert', '--text', 'Checkout'), 'insufficient_evidence').recovery.next_action,
    /--source ocr/,
  );
  assert.equal(expectExit(await seer('assert', '--text', 'Fruit'), 1).reason, 'text_not_found');
});

test('an app that ends is said to have, at once, and how if that can be known', async () => {
  const app = await desktop.launch(shop('login'), { title: 'Shop', settle: false });
  const { stdout } = await desktop.seer(['act', '--brief', '--window-id', app.id, 'click Save and quit']);
  assert.match(stdout, /^pass: shop has gone/);
  const steps = ['--step', 'click Crash', '--step', 'click Quit', '--timeout', 3600];
  expectError(await desktop.seer(['check', 'crash', ...steps, '--', ...shop('login')]), 'app_exited', /SIGABRT/);
});
