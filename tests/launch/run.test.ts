import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { openSession } from '../../helpers/base/session.ts';
import { exitOf } from '../../helpers/operations/launch/exits.ts';
import { X11_ONLY } from '../capture/support.ts';
import { eventually, expectError, expectExit, SEER, seer, start, tempDir } from '../support/cli.ts';
import { PYTHON, plainApp } from '../support/desktop.ts';
import { assertFields } from '../verify/support.ts';
import { pathWith, processesWith } from './support.ts';

const WITH_SPLASH = `import gi
gi.require_version('Gtk', '3.0')
from gi.repository import GLib, Gtk
Gtk.Window(title='Loading', type_hint='splashscreen').show()
bare = Gtk.Window(title='Still loading', decorated=False)
GLib.timeout_add(300, bare.show)
GLib.timeout_add(900, lambda: (Gtk.Window(title='Main').show(), bare.hide()) and False)
Gtk.main()`;

/** A project whose processes can be told from everyone else's. */
function tracked(t) {
  const cwd = tempDir();
  const options = (more) => ({ cwd, ...more, env: { STARTED_FOR: cwd, ...more?.env } });
  const alive = () => processesWith('STARTED_FOR', cwd);
  t.after(() => existsSync(join(cwd, '.seer/desktop')) && seer(['run', '--stop'], { cwd }));
  return {
    cwd,
    alive,
    seer: (args, more) => seer(args, options(more)),
    /** Starts a script on a private desktop, in a process group of its own, and waits for it to be ready. */
    async begin(script) {
      const line = `${script}\necho "$SEER_DESKTOP" >starting; mv starting ready; sleep 600 & wait`;
      const started = start(SEER, ['run', '--', 'sh', '-c', line], options({ detached: true }));
      await eventually(() => existsSync(join(cwd, 'ready')) || started.child.exitCode !== null, 'the command');
      return { ...started, folder: readFileSync(join(cwd, 'ready'), 'utf8').trim() };
    },
  };
}

describe('seer run', X11_ONLY, () => {
  test("passes on the command's arguments, streams and exit code, and leaves nothing behind", async (t) => {
    const here = tracked(t);
    const words = ['a b', '', "it's", '$HOME `id`', 'two\nlines', '設定', '--help'];
    const script = 'setsid sleep 600 >/dev/null 2>&1 & cat; printf "[%s]" "$@"; echo "$SEER_DESKTOP" >&2; exit 7';
    const result = await here.seer(['run', '--', 'sh', '-c', script, 'sh', ...words], { input: 'in' });
    assertFields(result, { code: 7, stdout: `in${words.map((word) => `[${word}]`).join('')}` });
    assert.match(result.stderr, /^\/tmp\/seer-desktop-\w+\n$/);
    assert.deepEqual([here.alive(), existsSync(result.stderr.trim())], [[], false]);
    assert.equal((await here.seer(['run', '--', 'sh', '-c', 'kill -s KILL $$'])).code, 137);
  });

  test('several at once each get their own display, at their own size, away from Wayland', async (t) => {
    const here = tracked(t);
    const script =
      'touch "up$1"; until [ -e up1 -a -e up2 -a -e up3 ]; do sleep 0.1; done; echo $DISPLAY $WAYLAND_DISPLAY; xdotool getdisplaygeometry';
    const env = { WAYLAND_DISPLAY: 'wayland-0' };
    const runs = await Promise.all(
      [1, 2, 3].map((n) => here.seer(['run', '--size', `${n}00x200`, '--', 'sh', '-c', script, 'sh', n], { env })),
    );
    for (const [index, { stdout }] of runs.entries()) assert.match(stdout, RegExp(`^:\\d+\n${index + 1}00 200\n$`));
    assert.equal(new Set(runs.map(({ stdout }) => stdout.split('\n')[0])).size, 3);
    assert.deepEqual(here.alive(), []);
  });

  for (const [what, script, signal, toGroup, code] of [
    ['Ctrl-C', 'setsid sleep 600 &', 'SIGINT', true, 130],
    ['SIGTERM', '', 'SIGTERM', false, 143],
    ['SIGTERM that the command handles', 'trap "exit 9" TERM', 'SIGTERM', false, 9],
    ['SIGTERM that the command ignores', 'trap "" TERM', 'SIGTERM', false, 143],
  ]) {
    test(`${what} exits ${code} and leaves no process`, async (t) => {
      const here = tracked(t);
      const { child, done, folder } = await here.begin(script);
      assert.ok(here.alive().some(({ name }) => name === 'Xvfb'));
      process.kill(toGroup ? -child.pid : child.pid, signal);
      assertFields(await done, { code, stdout: '' });
      assert.deepEqual([here.alive(), existsSync(folder)], [[], false]);
    });
  }

  test('kill -9 leaves no process either', async (t) => {
    const here = tracked(t);
    const { child, folder } = await here.begin('setsid sleep 600 &');
    child.kill('SIGKILL');
    await eventually(() => here.alive().length === 0 && !existsSync(folder), 'the desktop to end');
  });

  test('a missing command or program is named, with the fix', async (t) => {
    const here = tracked(t);
    expectError(await here.seer(['run', '--', 'no-such-app']), 'dependency_missing', /no-such-app/);
    for (const [present, fix] of [
      [[], 'xvfb'],
      [['Xvfb'], 'dbus'],
    ]) {
      const result = await here.seer(['run', '--', 'true'], { env: { PATH: pathWith(...present) } });
      assert.match(expectError(result, 'dependency_missing').recovery.next_action, RegExp(`apt-get install ${fix}$`));
    }
    assert.deepEqual(here.alive(), []);
  });

  test('--detach keeps a desktop for this project alone, until --stop', async (t) => {
    const here = tracked(t);
    const started = expectExit(await here.seer(['run', '--detach', '--size', '640x480']), 0);
    assertFields(started, { action: 'started', app: null });
    const reused = expectExit(await here.seer(['run', '--detach', '--', ...plainApp([{ title: 'Kept' }])]), 0);
    assertFields(reused, { action: 'reused', desktop: started.desktop });
    const [window] = expectExit(await here.seer(['windows']), 0).windows;
    assertFields(window, { title: 'Kept', pid: reused.app.pid, window_id: reused.app.window_id });
    assert.equal(expectExit(await here.seer(['run', '--detach', '--', 'true']), 0).app.window_id, null);
    const crash = ['run', '--detach', '--', 'sh', '-c', 'echo no config; exit 4'];
    expectError(await here.seer(crash), 'app_exited', /code 4.*\nno config/);
    assert.equal((await here.seer(['run', '--', 'xdotool', 'getdisplaygeometry'])).stdout, '640 480\n');
    expectError(
      await here.seer(['run', '--detach', '--size', '800x600']),
      'invalid_arguments',
      /already running at 640x480/,
    );
    expectError(await seer(['windows']), 'platform_unsupported');

    assert.equal(expectExit(await here.seer(['run', '--stop']), 0).action, 'stopped');
    assert.deepEqual(here.alive(), []);
    assert.equal(expectExit(await here.seer(['run', '--stop']), 0).action, 'not_running');
  });

  test('--detach waits past splash screens, keeps how the app ends, and stops though its folder is gone', async (t) => {
    const here = tracked(t);
    const { app } = expectExit(await here.seer(['run', '--detach', '--', PYTHON, '-c', WITH_SPLASH]), 0);
    const { windows } = expectExit(await here.seer(['windows']), 0);
    assertFields(
      windows.find(({ title }) => title === 'Main'),
      { window_id: app.window_id, pid: app.pid },
    );
    const folder = readFileSync(join(here.cwd, '.seer/desktop'), 'utf8').trim();
    process.kill(app.pid, 'SIGTERM');
    const exit = await eventually(() => exitOf(openSession({ env: { SEER_DESKTOP: folder } }), app.pid), 'its end');
    assert.deepEqual(exit, { exitCode: null, signal: 'SIGTERM' });

    rmSync(folder, { recursive: true });
    assert.equal(expectExit(await here.seer(['run', '--stop']), 0).action, 'stopped');
    assert.deepEqual(here.alive(), []);
  });

  test('detaching several times at once makes one desktop', async (t) => {
    const here = tracked(t);
    const runs = await Promise.all([1, 2, 3].map(() => here.seer(['run', '--detach'])));
    assert.deepEqual(runs.map((result) => expectExit(result, 0).action).sort(), ['reused', 'reused', 'started']);
    assert.equal(new Set(runs.map(({ json }) => json.desktop.environment.DISPLAY)).size, 1);
    await here.seer(['run', '--stop']);
    assert.deepEqual(here.alive(), []);
  });

  test('a detached desktop that died is reported, and can be started again', async (t) => {
    const here = tracked(t);
    expectExit(await here.seer(['run', '--detach']), 0);
    const server = () => here.alive().find(({ name }) => name === 'Xvfb');
    process.kill(server().pid, 'SIGTERM');
    await eventually(() => !server(), 'the server to end');
    expectError(await here.seer(['windows']), 'platform_unsupported', /private desktop has ended/);
    assert.equal(expectExit(await here.seer(['run', '--detach']), 0).action, 'started');
    assert.deepEqual(expectExit(await here.seer(['windows']), 0).windows, []);
    await here.seer(['run', '--stop']);
    assert.deepEqual(here.alive(), []);
  });

  test('a wrong call is refused before anything starts', async () => {
    for (const [args, message] of [
      [[], /give a command/],
      [['xterm'], /put "--" before/],
      [['--size', '0x5', '--', 'true'], /--size must be WxH/],
      [['--stop', '--detach'], /cannot be used together/],
      [['--stop', '--', 'true'], /takes no command/],
    ]) {
      expectError(await seer(['run', ...args]), 'invalid_arguments', message);
    }
    expectError(
      await seer(['run', '--', 'true'], { env: { SEER_PLATFORM: 'darwin' } }),
      'platform_unsupported',
      /needs Linux/,
    );
  });
});
