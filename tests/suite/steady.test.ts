import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { sceneCommand } from '../../bench/seeded-order.ts';
import { expectError, expectExit, seer, tempDir } from '../support/cli.ts';
import { readPng } from '../support/images.ts';

const showing = (...texts) =>
  sceneCommand('gtk3', { title: 'Order', size: [300, 160], rows: texts.map((text) => [{ type: 'label', text }]) });

function project(suite) {
  const cwd = tempDir();
  if (suite) writeFileSync(join(cwd, 'seer.suite.json'), JSON.stringify(suite));
  return { cwd, run: (args, env) => seer(args, { cwd, env }) };
}

test("a clean check has nothing of the user's, and its baseline remembers that", async () => {
  const { cwd, run } = project();
  const HOME = tempDir();
  mkdirSync(join(cwd, 'seed'));
  writeFileSync(join(cwd, 'seed/count'), 'x');
  const command = ['sh', '-c', 'printf x >>~/count; cat ~/count; exec "$@"', 'sh', ...showing('Total')];
  const check = (flags, env) => run(['check', 'a', '--stable-for', 0.3, ...flags, '--', ...command], { HOME, ...env });
  const first = expectExit(await check(['--clean', '--home', 'seed', '--create-baseline']), 0);
  assert.match(readFileSync(first.artifacts.app_log, 'utf8'), /^xx/);
  expectExit(await check([], { GTK_THEME: 'Adwaita:dark', GDK_SCALE: '2' }), 0);
  assert.deepEqual([readdirSync(HOME), readFileSync(join(cwd, 'seed/count'), 'utf8')], [[], 'x']);
  assert.match(
    expectExit(await check(['--no-clean'], { GTK_THEME: 'Adwaita:dark' }), 1).summary,
    /^--clean differs from the baseline's: it was on and is off\./,
  );
});

test('a clean Qt app seeds its hash tables alike in every run', async () => {
  const command = ['sh', '-c', 'echo "seed $QT_HASH_SEED"; exec "$@"', 'sh', ...showing('Total')];
  const { artifacts } = expectExit(
    await project().run(['check', 'a', '--clean', '--', ...command], { QT_HASH_SEED: '7' }),
    3,
  );
  assert.match(readFileSync(artifacts.app_log, 'utf8'), /^seed 0$/m);
});

test('a failure names the theme first, where that differs', async () => {
  const { run } = project();
  const check = (env, ...flags) => run(['check', 'a', '--stable-for', 0.3, ...flags, '--', ...showing('Total')], env);
  expectExit(await check({ GTK_THEME: 'Adwaita' }, '--create-baseline'), 0);
  assert.match(
    expectExit(await check({ GTK_THEME: 'Adwaita:dark' }), 1).summary,
    /^The theme differs from the baseline's: it was "Adwaita" and is "Adwaita:dark"\./,
  );
});

test('init writes a suite that runs in light and dark, and overwrites nothing', async () => {
  const { cwd, run } = project();
  writeFileSync(join(cwd, '.gitignore'), 'dist\r\nbuild');
  expectExit(await run(['init', '--', ...showing('Total')]), 0);
  assert.equal(readFileSync(join(cwd, '.gitignore'), 'utf8'), 'dist\r\nbuild\r\n.seer/\r\n');
  expectError(await run(['init', '--', 'other']), 'invalid_arguments', /exists already/);
  const { checks } = expectExit(await run(['suite']), 3);
  assert.deepEqual(
    checks.map(({ name, artifacts }) => [name, readPng(artifacts.current).data[0] > 128]),
    [
      ['main/light', true],
      ['main/dark', false],
    ],
  );
});

test('variants set the size, can be left, and may not collide', async () => {
  const suite = {
    defaults: { command: showing('Total'), stable_for: 0.3 },
    variants: { wide: { window_size: '420x200' } },
  };
  const { checks } = expectExit(
    await project({ ...suite, checks: [{ name: 'a' }, { name: 'b', variants: false }] }).run(['suite']),
    3,
  );
  assert.deepEqual(
    checks.map(({ name, artifacts }) => [name, readPng(artifacts.current).width]),
    [
      ['a/wide', 420],
      ['b', 300],
    ],
  );
  const colliding = project({ ...suite, checks: [{ name: 'a/wide', variants: false }, { name: 'a' }] });
  assert.match(expectExit(await colliding.run(['suite']), 2).error.message, /gives "a\/wide", which is also the name/);
});

test('--repeat finds what varies, suggests a mask that cures it, and keeps it from being approved', async () => {
  const [python, script, toolkit, scene] = showing('Total', 'Session PID');
  const command = [
    'sh',
    '-c',
    'exec "$1" "$2" "$3" "$(echo "$4" | sed s/PID/$$/)"',
    'sh',
    python,
    script,
    toolkit,
    scene,
  ];
  const suite = (fields) => ({ checks: [{ name: 'a', command, stable_for: 0.3, ...fields }] });
  const { run } = project(suite());
  const [{ unstable }] = expectExit(await run(['suite', '--repeat', 2]), 1).checks;
  assert.deepEqual([unstable.ignore_elements, unstable.ignore_rects], [['Session *'], []]);
  assert.match(expectExit(await run(['approve', '--all']), 0).skipped[0].reason, /varies/);
  expectExit(await project(suite({ ignore_elements: unstable.ignore_elements })).run(['suite', '--repeat', 2]), 3);
});

test('--only-element follows its element, and sees nothing else', async () => {
  const { run } = project();
  const button = (enabled, ...above) =>
    sceneCommand('gtk3', {
      title: 'Order',
      size: [300, 200],
      rows: [...above.map((text) => [{ type: 'label', text }]), [{ type: 'button', text: 'Send', enabled }]],
    });
  const check = (command, ...flags) => run(['check', 'a', '--stable-for', 0.3, ...flags, '--', ...command]);
  const { baseline_created } = expectExit(
    await check(button(true, 'One'), '--only-element', 'Send', '--create-baseline'),
    0,
  );
  assert.ok(existsSync(baseline_created) && readPng(baseline_created).height < 50);
  expectExit(await check(button(true, 'Two', 'Three')), 0);
  assert.match(expectExit(await check(button(false, 'One')), 1).summary, /button "Send" became disabled/);
});
