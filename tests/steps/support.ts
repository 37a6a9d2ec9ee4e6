import assert from 'node:assert/strict';
import { join } from 'node:path';
import { expectExit, ROOT, tempDir } from '../support/cli.ts';
import { chromiumOn, PYTHON } from '../support/desktop.ts';

const app = (name) => join(ROOT, 'tests/apps', name);

export const DIARIES = {
  gtk3: () => [PYTHON, app('diary_gtk.py'), '3'],
  gtk4: () => ['env', 'GSK_RENDERER=cairo', PYTHON, app('diary_gtk.py'), '4'],
  qt: () => [PYTHON, app('diary_qt.py')],
  webkit: () => [PYTHON, app('webkit.py'), app('diary.html')],
  chromium: () => chromiumOn(app('diary.html')),
};

/** Starts an app for one test, and gives `look` and `act` on it. */
export async function visit(context, desktop, command, title = 'Diary') {
  const { id, close } = await desktop.launch(command, { title, settle: false });
  context.after(close);
  const cwd = tempDir();
  const seer = (name, args, env) => desktop.seer([name, '--window-id', id, ...args], { cwd, env });
  const act = (...steps) => seer('act', ['--timeout', 40, ...steps]);
  const refused = async (step, sentence, seconds = 1.5) =>
    assert.match(expectExit(await seer('act', ['--timeout', seconds, step]), 1).summary, sentence);
  return { seer, act, refused, done: async (...steps) => expectExit(await act(...steps), 0) };
}
