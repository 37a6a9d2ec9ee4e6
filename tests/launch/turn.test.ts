import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, describe, test } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { openSession } from '../../helpers/base/session.ts';
import { connect } from '../../helpers/desktop/x11/connection.ts';
import { withTurn } from '../../helpers/operations/launch/turn.ts';
import { cleanEnv, ROOT, start } from '../support/cli.ts';
import { startDesktop } from '../support/desktop.ts';
import { fakeMac } from '../support/macos/index.ts';

const desktop = await startDesktop({ size: '320x240' });
after(() => desktop.stop());

/** It dies with Shift down, and the first keycode, which is always spare, bound. */
const DYING_TYPIST = `
  const { openSession } = await import('./helpers/base/session.ts');
  const { bindKey, EVENT, withBorrowed } = await import('./helpers/desktop/x11/borrowed-input.ts');
  const x = await (await import('./helpers/desktop/x11/connection.ts')).connect(process.env);
  const keyboard = { lockedMods: 0, lockedGroup: 0, keycodes: [x.setup.min_keycode] };
  await withBorrowed(openSession(), x, { keyboard }, async () => {
    bindKey(x, x.setup.min_keycode, 0xe9);
    (await x.extension('xtest')).FakeInput(EVENT.keyPress, 50, 0, 0, 0, 0);
    await x.sync();
    process.kill(process.pid, 'SIGKILL');
  });`;

const HOLDER = `
  const { openSession } = await import('./helpers/base/session.ts');
  const { withTurn } = await import('./helpers/operations/launch/turn.ts');
  await withTurn(openSession({ desktop: {} }), () => new Promise(() => console.log('held')));`;

test('the turn of a killed command ends with its keys released and its changes to the keyboard undone', async () => {
  const x = await connect(desktop.env);
  const keyboard = async () => ({
    down: await x.request('QueryKeymap'),
    mapping: await x.request('GetKeyboardMapping', x.setup.min_keycode, 1),
  });
  const before = await keyboard();
  const typist = start(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', DYING_TYPIST], {
    cwd: ROOT,
    env: desktop.env,
  });
  assert.equal((await typist.done).signal, 'SIGKILL');
  assert.notDeepEqual((await keyboard()).down, before.down);
  const { down, mapping } = await withTurn(openSession({ env: desktop.env, desktop: {} }), keyboard).finally(() =>
    x.close(),
  );
  assert.deepEqual([down, mapping.flat().filter(Boolean)], [before.down, []]);
});

for (const [system, env] of Object.entries({ X11: desktop.env, macOS: fakeMac().env })) {
  const session = (extra = {}) => openSession({ env: cleanEnv(env), desktop: {}, ...extra });

  describe(system, () => {
    test('calls in one process take turns, and a call within a turn does not wait for itself', async () => {
      const events = [];
      const drive = (own = session()) =>
        withTurn(own, async () => {
          events.push('in');
          await withTurn(own, () => delay(20));
          events.push('out');
        });
      await Promise.all([drive(), drive(), drive(), drive()]);
      assert.equal(events.join(' '), 'in out in out in out in out');
    });

    test("another process's turn is waited for, aloud and abortably, until that process is killed", async () => {
      const args = ['--import', 'tsx', '--input-type=module', '-e', HOLDER];
      const holder = start(process.execPath, args, { cwd: ROOT, env });
      await once(holder.child.stdout, 'data');
      const stop = new AbortController();
      const impatient = session({ signal: stop.signal, progress: (line) => stop.abort(new Error(line)) });
      await assert.rejects(withTurn(impatient, assert.fail), /waiting for another Seer command/);
      const killing = session({ progress: () => holder.child.kill('SIGKILL') });
      assert.equal(await withTurn(killing, async () => holder.child.killed), true);
    });
  });
}
