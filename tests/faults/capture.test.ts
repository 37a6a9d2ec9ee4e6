import assert from 'node:assert/strict';
import { chmodSync, lstatSync, mkdirSync, readdirSync, readlinkSync } from 'node:fs';
import { after, before, describe, test } from 'node:test';
import { assertPublished, assertShows, X11_ONLY } from '../capture/support.ts';
import { processesWith } from '../launch/support.ts';
import { eventually, expectError, expectExit, SEER } from '../support/cli.ts';
import { plainApp, startDesktop } from '../support/desktop.ts';
import { BLUE } from '../support/images.ts';
import { PLAIN, project, readJson, sha256 } from '../verify/support.ts';
import { assertNothingHalfWritten, dyingAt, withoutPrivileges } from './support.ts';

describe('a capture', X11_ONLY, () => {
  let desktop;
  let args;
  const withOldCapture = () => project({ 'out.png': PLAIN, 'out.png.seer.json': '{"source": "seer.capture"}' });
  const snapshot = (here) => here.files().map((name) => [name, here.read(name)]);
  const untouched = snapshot(withOldCapture());
  before(async () => {
    desktop = await startDesktop();
    const { id } = await desktop.launch(plainApp([{ title: 'Blue', size: [900, 700], colour: [0, 0, 255] }]));
    args = ['capture', '--window-id', id, '--out', 'out.png'];
  });
  after(() => desktop.stop());

  /** Starts a wait that cannot finish, and returns once it has connected to the display. */
  async function startWaiting(here, id) {
    const flags = ['--window-id', id, '--stable-for', 500, '--timeout', 600, '--interval', 0.01, '--out', 'out.png'];
    const waiting = desktop.start(SEER, ['wait', '--stable', ...flags], { cwd: here.cwd });
    const folder = `/proc/${waiting.child.pid}/fd`;
    const isSocket = (fd) => fd > 2 && linkOf(`${folder}/${fd}`).startsWith('socket');
    await eventually(() => readdirSync(folder).some(isSocket), 'the connection');
    // A round trip of our own, by which time the wait is under way.
    await desktop.windows();
    return waiting;
  }

  test('that is killed at any step leaves whole files, and never a new image with an old sidecar', async () => {
    let step = 1;
    for (; ; step++) {
      const here = withOldCapture();
      const { signal } = await desktop.seer(args, { cwd: here.cwd, ...dyingAt(step) });
      assertNothingHalfWritten(here);
      if (!here.read('out.png').equals(untouched[0][1])) {
        assert.equal(readJson(here.path('out.png.seer.json')).image_sha256, sha256(here.read('out.png')));
      }
      if (!signal) break;
    }
    assert.ok(step > 4);
  });

  test('on a disk with room for the sidecar but not the image changes neither', async () => {
    const here = withOldCapture();
    expectError(
      await here.shell(`ulimit -f 2; seer ${args.join(' ')}`, { env: desktop.env }),
      'filesystem_error',
      /EFBIG/,
    );
    assert.deepEqual(snapshot(here), untouched);
  });

  test('into a read-only folder changes nothing', {
    skip: !withoutPrivileges() && 'root cannot give up its rights here',
  }, async (t) => {
    const here = withOldCapture();
    const [program, ...prefix] = withoutPrivileges();
    chmodSync(here.cwd, 0o555);
    t.after(() => chmodSync(here.cwd, 0o755));
    expectError(
      await desktop.run(program, [...prefix, SEER, ...args], { cwd: here.cwd }),
      'filesystem_error',
      /EACCES/,
    );
    assert.deepEqual(snapshot(here), untouched);
  });

  test('never replaces a folder or a named pipe', async () => {
    const here = project();
    mkdirSync(here.path('shots'));
    await here.shell('mkfifo pipe');
    for (const [out, message] of [
      ['shots', /is a folder/],
      ['pipe', /device or a pipe/],
    ]) {
      expectError(await desktop.seer([...args, '--out', out], { cwd: here.cwd }), 'filesystem_error', message);
    }
    expectError(await desktop.seer([...args, '--out', 'new/'], { cwd: here.cwd }), 'invalid_arguments', /not a folder/);
    assert.match((await desktop.seer(['capture-window', 'new/'], { cwd: here.cwd })).stderr, /not a folder/);
    assert.deepEqual([here.files(), lstatSync(here.path('pipe')).isFIFO()], [[], true]);
  });

  test('goes to any path in any locale, and down a pipe from there', async () => {
    const here = project();
    const env = { ...desktop.env, LC_ALL: 'C', OUT: `a b'c"d\n설정/$(ü).png` };
    const line = `seer ${args.join(' ')} --out "$OUT" | tee result.json | loop-compare - home --create-baseline`;
    expectExit(await here.shell(line, { env }), 0);
    assertPublished(readJson(here.path('result.json')));
    assertShows(here.path(env.OUT), 900, 700, BLUE);
  });

  test('that waits and gets SIGTERM exits 143, and leaves --out alone', async () => {
    const here = withOldCapture();
    const { child, done } = await startWaiting(here, args[2]);
    child.kill('SIGTERM');
    assert.equal(expectExit(await done, 143).status, 'error');
    assert.deepEqual(snapshot(here), untouched);
  });

  test('of a frozen app that is partly hidden is an error, not a picture with a hole', async () => {
    const frozen = await desktop.launch(plainApp([{ title: 'Frozen', at: [1200, 0] }]));
    frozen.child.kill('SIGSTOP');
    const result = await desktop.seer(['capture', '--window-id', frozen.id]);
    assert.match(expectError(result, 'subprocess_failed', /did not draw/).recovery.next_action, /frozen/);
    await frozen.close();
  });

  test('whose app dies meanwhile is an error', async () => {
    const here = withOldCapture();
    const app = await desktop.launch(plainApp([{ title: 'Doomed' }]), { settle: false });
    const { done } = await startWaiting(here, app.id);
    app.child.kill('SIGKILL');
    expectError(await done, 'subprocess_failed', /not on screen|window not found/);
    assert.deepEqual(snapshot(here), untouched);
  });

  test('whose X server dies meanwhile is an error', async () => {
    const here = withOldCapture();
    const { done } = await startWaiting(here, args[2]);
    const server = processesWith('SEER_DESKTOP', desktop.env.SEER_DESKTOP).find(({ name }) => name === 'Xvfb');
    process.kill(server.pid, 'SIGKILL');
    expectError(await done, 'subprocess_failed', /X server closed the connection/);
    assert.deepEqual(snapshot(here), untouched);
  });
});

/** Empty for a descriptor that was closed since it was listed. */
function linkOf(path) {
  try {
    return readlinkSync(path);
  } catch {
    return '';
  }
}
