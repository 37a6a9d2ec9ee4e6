import assert from 'node:assert/strict';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, test } from 'node:test';
import { withRememberedLaunch } from '../../helpers/workflows/check/remembered.ts';
import { X11_ONLY } from '../capture/support.ts';
import { eventually, expectError, SEER, seer, start } from '../support/cli.ts';
import { folderWith, NEEDS_SANDBOX } from './support.ts';

/** The lines that a check's script printed before it gave up. */
async function printed(cwd, flags, script) {
  const result = await seer(['check', cwd.replace(/\W/g, ''), ...flags, '--', 'sh', '-c', `${script}; exit 1`], {
    cwd,
  });
  return expectError(result, 'app_exited').error.message.split('\n').slice(1);
}

describe('a fresh home and working folder', X11_ONLY, () => {
  test('take read-only folders and odd links, and go afterwards', async (t) => {
    const cwd = folderWith({ 'seed/locked/file': 'kept\n', real: 'kept\n' });
    symlinkSync('host-123', join(cwd, 'seed/dangling'));
    symlinkSync('../real', join(cwd, 'seed/link'));
    symlinkSync('..', join(cwd, 'seed/locked/loop'));
    chmodSync(join(cwd, 'seed/locked'), 0o555);
    t.after(() => chmodSync(join(cwd, 'seed/locked'), 0o755));
    const script =
      'echo $HOME; readlink ~/dangling; echo new >link; cat locked/loop/link; echo new >locked/new && chmod 0 locked';
    const [home, ...rest] = await printed(cwd, ['--clean', '--home', 'seed', '--files', 'seed'], script);
    assert.deepEqual(rest, ['host-123', 'new']);
    assert.deepEqual([existsSync(dirname(home)), readFileSync(join(cwd, 'real'), 'utf8')], [false, 'kept\n']);
  });

  test('have the same paths for two checks of one name at once, and are shared by neither', async () => {
    const cwd = folderWith({ 'data/count': '' });
    const both = [1, 2].map(() =>
      printed(cwd, ['--clean', '--files', 'data'], 'echo $HOME $PWD; echo x >>count; sleep 0.3; cat count'),
    );
    const [first, second] = await Promise.all(both);
    assert.deepEqual([first, first.slice(1)], [second, ['x']]);
  });

  test('go after kill -9, and are taken over if even that failed', async () => {
    const cwd = folderWith({});
    const script = 'echo "$HOME" >new; mv new home; exec sleep 600';
    const { child } = start(SEER, ['check', cwd.replace(/\W/g, ''), '--clean', '--', 'sh', '-c', script], { cwd });
    await eventually(() => existsSync(join(cwd, 'home')), 'the app');
    const home = readFileSync(join(cwd, 'home'), 'utf8').trim();
    child.kill('SIGKILL');
    await eventually(() => !existsSync(dirname(home)), 'the home to go');
    mkdirSync(home, { recursive: true });
    for (const name of ['SEER_OWNER_0000000000000000', 'home/stale']) writeFileSync(join(dirname(home), name), '');
    assert.deepEqual(await printed(cwd, ['--clean'], 'echo $HOME; ls ~'), [home]);
  });
});

for (const flag of ['--clean', '--sandbox'])
  test(
    `with ${flag}, a check's log is never on disk, and kill -9 leaves no folder`,
    flag === '--clean' ? X11_ONLY : NEEDS_SANDBOX,
    async () => {
      const [cwd, TMPDIR] = [folderWith({}), folderWith({})];
      const flags = flag === '--clean' ? [flag] : [flag, '--allow-write', '.'];
      const script = 'echo said; sleep 0.3; touch ready; exec sleep 60';
      const { child } = start(SEER, ['look', ...flags, '--', 'sh', '-c', script], { cwd, env: { TMPDIR } });
      await eventually(() => existsSync(join(cwd, 'ready')), 'the app');
      child.kill('SIGKILL');
      assert.deepEqual(readdirSync(TMPDIR), []);
    },
  );

test('a baseline turns the sandbox on, and only a flag turns it off', () => {
  const start = (flags, approved) => withRememberedLaunch({ command: 'app', ...flags }, approved);
  const confined = { clean: true, sandbox: true, allow_network: true };
  assert.deepEqual(start({}, confined), { command: 'app', clean: true, sandbox: true });
  assert.deepEqual(start({ no_sandbox: true }, confined), {
    command: 'app',
    no_sandbox: true,
    clean: true,
    sandbox: false,
  });
  assert.equal(start({ sandbox: true }, { sandbox: false }).sandbox, true);
  assert.throws(() => start({ no_clean: true }, confined), /needs "no_sandbox" too/);
});
