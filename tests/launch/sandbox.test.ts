import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { after, describe, test } from 'node:test';
import { X11_ONLY } from '../capture/support.ts';
import { eventually, expectError, expectExit, ROOT, SEER, seer, start, tempDir } from '../support/cli.ts';
import { PYTHON } from '../support/desktop.ts';
import { folderWith, NEEDS_SANDBOX, pathWith, processesWith } from './support.ts';

const source = (path) => readFileSync(join(ROOT, path), 'utf8');

/** It shows its folders, and what it finds in notes.txt, which it then changes. */
const NOTES_APP = `import gi, os, pwd
gi.require_version('Gtk', '3.0')
from gi.repository import Gtk
window, box = Gtk.Window(title='Notes'), Gtk.Box(orientation=1)
box.add(Gtk.Label(label=' '.join([os.environ['HOME'], pwd.getpwuid(os.getuid()).pw_dir, os.getcwd(), open('notes.txt').read()])))
open('notes.txt', 'w').write('changed')
box.add(Gtk.Entry(tooltip_text='Name'))
window.add(box)
window.show_all()
Gtk.main()`;
const notesProject = () => folderWith({ 'app.py': NOTES_APP, 'data/notes.txt': 'fresh' });
const NOTES = ['--files', 'data', '--', PYTHON, 'app.py'];

describe('what a sandboxed app can reach', NEEDS_SANDBOX, async () => {
  const HOME = folderWith({
    token: 'x',
    'extra/file': 'x',
    'tool/token': 'x',
    'tool/bin/run': '#!/bin/sh\nexec "$@"',
    'tool/lib/code': 'x',
    'project/.git/config': 'x',
    'project/.git/hooks/hook': 'x',
    'project/.seer/picture': 'x',
    'project/.git/modules/lib/config': 'x',
    'project/ui/.seer/picture': 'x',
    'project/ui/reach.py': source('tests/launch/reach.py'),
    'project/file': 'x',
  });
  const [project, elsewhere] = [join(HOME, 'project'), folderWith({ file: 'x' })];
  const listen = async (...address) => {
    const server = createServer((socket) => socket.destroy()).listen(...address);
    after(() => server.close());
    await once(server, 'listening');
    return server.address();
  };
  // At full length, since older versions of Node pad a shorter name.
  const abstract = `\0${HOME}`.padEnd(108, 'x');
  await listen(abstract);
  const attempts = {
    'read the project': ['read', join(project, 'file')],
    'read the toolchain': ['read', join(HOME, 'tool/lib/code')],
    'write its home': ['write', '~/new'],
    'write /var/tmp': ['write', '/var/tmp/seer-test-new'],
    'read extra': ['read', join(HOME, 'extra/file')],
    'write the project': ['write', join(project, 'new')],
    'use the network': ['port', (await listen(0, '127.0.0.1')).port],
    'use an abstract socket': ['socket', abstract],
    'use a socket': ['socket', await listen(join(elsewhere, 'socket'))],
    'use a socket in the project': ['socket', await listen(join(project, 'socket'))],
    'read the home': ['read', join(HOME, 'token')],
    'read beside the toolchain': ['read', join(HOME, 'tool/token')],
    'read elsewhere': ['read', join(elsewhere, 'file')],
    "read git's settings": ['read', join(project, '.git/config')],
    "read Seer's output": ['read', join(project, '.seer/picture')],
    "read a submodule's settings": ['read', join(project, '.git/modules/lib/config')],
    "read Seer's output in a subfolder": ['read', join(project, 'ui/.seer/picture')],
    'write extra': ['write', join(HOME, 'extra/file')],
    'write a hook': ['write', join(project, '.git/hooks/hook')],
    'see a token': ['variable', 'API_TOKEN'],
    'see this process': ['process', process.pid],
  };
  const names = Object.keys(attempts);
  const PATH = [join(HOME, 'tool/bin'), process.env.PATH].join(delimiter);
  const reached = async (flags, tried = attempts) => {
    const command = ['run', PYTHON, 'ui/reach.py', JSON.stringify(tried)];
    const result = await seer(['look', ...flags, '--', ...command], {
      cwd: project,
      env: { HOME, PATH, API_TOKEN: 'x' },
    });
    const { message } = expectError(result, 'app_exited', /^run exited with code 134/).error;
    return { done: JSON.parse(message.split('\n').at(-1)), warnings: result.stderr };
  };

  test('without one, each attempt succeeds', async () => {
    const { 'write /var/tmp': _, ...harmless } = attempts;
    assert.deepEqual((await reached([], harmless)).done, Object.keys(harmless));
  });

  test('with one, only the project, the toolchain and throwaway folders', async () => {
    assert.deepEqual((await reached(['--sandbox'])).done, names.slice(0, 4));
    assert.ok(!existsSync('/var/tmp/seer-test-new'));
  });

  test('each opening opens what it names, and no more', async () => {
    const flags = ['--sandbox', '--allow-network', '--allow-read', '../extra', '--allow-write', '.'];
    const { done, warnings } = await reached(flags);
    assert.deepEqual(done, names.slice(0, /can also reach abstract sockets/.test(warnings) ? 8 : 7));
  });

  test('a service that the session bus starts is inside too', async () => {
    const probe = `${PYTHON} ${project}/ui/reach.py '${JSON.stringify(attempts).replaceAll("'", '')}' >/tmp/a; mv /tmp/a /tmp/done`;
    const seed = folderWith({
      probe,
      '.local/share/dbus-1/services/a.b.service': '[D-BUS Service]\nName=a.b\nExec=/bin/sh /sandbox/home/probe\n',
    });
    const script =
      'dbus-send --dest=a.b --type=method_call / a.b.c; until [ -e /tmp/done ]; do sleep 0.05; done; cat /tmp/done; kill $$';
    const result = await seer(['look', '--sandbox', '--home', seed, '--', 'sh', '-c', script], {
      cwd: project,
      env: { HOME, PATH },
    });
    const { message } = expectError(result, 'app_exited', /^sh was ended by SIGTERM/).error;
    assert.deepEqual(JSON.parse(message.split('\n').at(-1)), names.slice(0, 4));
  });

  test('the home is no project, and is hidden even when Seer starts there', async () => {
    const result = await seer(['look', '--sandbox', '--', 'sh', '-c', 'pwd; cat "$0/token"', HOME], {
      cwd: HOME,
      env: { HOME },
    });
    expectError(result, 'app_exited', /\/sandbox\/home\n.*No such file/);
    assert.match(result.stderr, /^warn: the sandbox hides /);
  });
});

describe('an app in a sandbox', NEEDS_SANDBOX, () => {
  test('has a tree, takes steps, and sees the same fresh folders in two checks at once, which the baseline confines', async () => {
    const cwd = notesProject();
    const check = (...flags) =>
      seer(
        [
          'check',
          'a',
          '--stable-for',
          0.2,
          '--step',
          'fill Name = Zoë',
          '--wait-text',
          '/sandbox/home /sandbox/home /sandbox/files fresh',
          ...flags,
          ...NOTES,
        ],
        { cwd },
      );
    expectExit(await check('--sandbox', '--create-baseline'), 0);
    for (const result of await Promise.all([check(), check()])) expectExit(result, 0);
    assert.equal(readFileSync(join(cwd, 'data/notes.txt'), 'utf8'), 'fresh');
  });

  test('may stay for later commands, with a desktop to itself', async (t) => {
    const options = { cwd: notesProject() };
    t.after(() => seer(['run', '--stop'], options));
    const { app } = expectExit(await seer(['run', '--detach', '--sandbox', ...NOTES], options), 0);
    const { window } = expectExit(await seer(['inspect', '--window-id', app.window_id], options), 0);
    assert.equal(window.pid, app.pid);
    expectError(await seer(['run', '--detach', '--', 'true'], options), 'invalid_arguments', /takes no other app/);
    expectError(
      await seer(['run', '--detach', '--sandbox', ...NOTES], options),
      'invalid_arguments',
      /desktop of its own/,
    );
    expectExit(await seer(['run', '--stop'], options), 0);
    assert.deepEqual(processesWith('SEER_PROJECT', options.cwd), []);
  });

  test('is gone with its folders after kill -9', async () => {
    const [cwd, TMPDIR] = [notesProject(), tempDir()];
    const script = 'mkdir ~/locked; touch ~/locked/file; chmod 0 ~/locked; trap "" TERM; setsid sleep 600';
    const { child } = start(SEER, ['look', '--sandbox', '--files', 'data', '--', 'sh', '-c', script], {
      cwd,
      env: { TMPDIR },
    });
    const alive = () => processesWith('SEER_PROJECT', cwd);
    const { pid } = await eventually(() => alive().find(({ name }) => name === 'sleep'), 'the app');
    const [, folder] = /XDG_RUNTIME_DIR=([^\0]+)\/run/.exec(readFileSync(`/proc/${pid}/environ`, 'utf8'));
    child.kill('SIGKILL');
    await eventually(() => alive().length === 0 && !existsSync(folder), 'the app and its home to go');
  });

  test('gets its paths and variables from a suite file', async () => {
    const suite = {
      defaults: { sandbox: true, files: 'data', allow_write: ['out'], env: { 'odd.name': 'a b' } },
      checks: [
        {
          name: 'in',
          command: [
            PYTHON,
            '-c',
            'import os; e = os.environ; open(e["SEER_PROJECT"] + "/out/a", "w").write(os.getcwd() + e["odd.name"])',
          ],
        },
        { name: 'out', sandbox: false, command: 'cat notes.txt; exit 1' },
      ],
    };
    const cwd = folderWith({
      'ui/seer.suite.json': JSON.stringify(suite),
      'ui/data/notes.txt': 'fresh',
      'ui/out/a': '',
    });
    const { checks } = expectExit(await seer(['suite', 'ui/seer.suite.json', '--jobs', 2], { cwd }), 2);
    assert.equal(readFileSync(join(cwd, 'ui/out/a'), 'utf8'), '/sandbox/filesa b');
    assert.match(checks[1].summary, /code 1.*fresh/s);
  });

  const canNest =
    spawnSync('bwrap', ['--dev-bind', '/', '/', '--unshare-user', '--disable-userns', 'true']).status === 0;
  test('does not start where user namespaces are forbidden', { skip: !canNest && 'needs bubblewrap 0.8' }, async () => {
    const cwd = tempDir();
    const forbidding = (...args) =>
      start(
        'bwrap',
        ['--dev-bind', '/', '/', '--unshare-user', '--disable-userns', '--cap-drop', 'ALL', SEER, ...args],
        { cwd },
      ).done;
    const { problems } = (await forbidding('doctor')).json;
    const { recovery } = expectError(
      await forbidding('look', '--sandbox', '--', 'touch', 'ran'),
      'sandbox_unavailable',
      /bwrap: /,
    );
    assert.equal(recovery.next_action, problems.find(({ name }) => name === 'user namespaces').fix);
    assert.ok(!existsSync(join(cwd, 'ran')));
  });
});

test('without bubblewrap nothing starts, and the error gives the fix', X11_ONLY, async () => {
  const result = await seer(['look', '--sandbox', '--', '/bin/true'], {
    env: { PATH: pathWith('Xvfb', 'dbus-daemon') },
  });
  assert.match(expectError(result, 'sandbox_unavailable').recovery.next_action, /apt-get install bubblewrap/);
});

test('flags that would not do what they say are refused', X11_ONLY, async () => {
  const cwd = tempDir();
  symlinkSync('/tmp', join(cwd, 'shared'));
  const wrong = [
    ['look --sandbox --app a', /--sandbox needs -- COMMAND/],
    ['audit --allow-write . -- true', /--allow-write goes with --sandbox/],
    ['look --sandbox --allow-write missing -- true', /does not exist/],
    ['look --sandbox --allow-read shared -- true', /other programs share/],
    ['run --sandbox -- true', /--sandbox goes with --detach/],
  ];
  for (const [line, message] of wrong) expectError(await seer(line.split(' '), { cwd }), 'invalid_arguments', message);
});
