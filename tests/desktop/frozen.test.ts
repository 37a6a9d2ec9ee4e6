import assert from 'node:assert/strict';
import { once } from 'node:events';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { openSession } from '../../helpers/base/session.ts';
import { withDesktop } from '../../helpers/desktop/registry.ts';
import { eventually, expectError, ROOT } from '../support/cli.ts';
import { PYTHON, startDesktop } from '../support/desktop.ts';

const TK = `
import sys, time, tkinter
root = tkinter.Tk(); root.title('Tk'); tkinter.Label(root, text='Ready').pack(padx=40, pady=30)
def freeze(*_):
    print('frozen', flush=True)
    while True: time.sleep(0.01)
root.bind('x', lambda _: (root.configure(bg='red'), root.update(), freeze()))
root.createfilehandler(sys.stdin, tkinter.READABLE, freeze); root.mainloop()`;

const onLinux = { skip: process.platform !== 'linux' };

let stage;
before(async () => {
  if (!onLinux.skip) stage = await startDesktop();
});
after(() => stage?.stop());

function onStage(t, [program, ...args], work) {
  const { child } = stage.start(program, args, { input: null });
  t.after(() => child.kill('SIGKILL'));
  return withDesktop(openSession({ env: stage.env }), ({ desktop }) => {
    const titled = (title) =>
      eventually(async () => (await desktop.listWindows()).windows.find((found) => found.title === title), title);
    return work({ desktop, child, titled });
  });
}

async function freezeByLine(child) {
  child.stdin.write('\n');
  await once(child.stdout, 'data');
}

async function assertAnswersUntil(freeze, desktop, window) {
  const pixels = async () => (await desktop.captureWindow(window.id)).image.data;
  // An app that is still starting may be awake without having answered yet.
  await eventually(() => desktop.proveAlive(window, AbortSignal.timeout(30_000)), 'an answer');
  await freeze();
  await new Promise((resolve) => setTimeout(resolve, 200));
  const frozen = await pixels();
  await assert.rejects(desktop.proveAlive(window, AbortSignal.timeout(500)), { name: 'TimeoutError' });
  assert.deepEqual(await pixels(), frozen);
}

test('a Tk window answers until its event loop stops, though its process keeps waking', onLinux, (t) =>
  onStage(t, [PYTHON, '-c', TK], async ({ desktop, child, titled }) =>
    assertAnswersUntil(() => freezeByLine(child), desktop, await titled('Tk')),
  ),
);

test('a step that changes a window and then freezes it is no pass', onLinux, (t) =>
  onStage(t, [PYTHON, '-c', TK], async ({ titled }) =>
    expectError(await stage.seer(['act', '--window-id', (await titled('Tk')).id, 'key x']), 'app_unresponsive'),
  ),
);

test('xterm answers until it is stopped', onLinux, (t) =>
  onStage(t, ['xterm', '-T', 'Terminal', '-e', 'cat'], async ({ desktop, child, titled }) =>
    assertAnswersUntil(() => child.kill('SIGSTOP'), desktop, await titled('Terminal')),
  ),
);

test("Java's splash screen is known for one, and Swing answers until its event thread stops", onLinux, (t) => {
  const splash = `-splash:${join(ROOT, 'tests/corpus/views/planted-qt.png')}`;
  return onStage(t, ['java', splash, join(ROOT, 'tests/desktop/Freezes.java')], async ({ desktop, child, titled }) => {
    assert.equal((await titled('Java')).kind, 'splash');
    child.stdin.write('\n');
    const window = await titled('Swing');
    assert.equal(window.kind, 'window');
    await assertAnswersUntil(() => freezeByLine(child), desktop, window);
  });
});
