import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { NEEDS_SANDBOX } from '../launch/support.ts';
import { needsChromium, openPage } from '../review/support.ts';
import { project } from '../suite/support.ts';
import { expectError, expectExit } from '../support/cli.ts';
import { PYTHON } from '../support/desktop.ts';
import { linesOf, NOTES, repository } from './support.ts';

const suiteOf = (command, checks, more = {}) => ({ defaults: { command, stable_for: 0.2 }, checks, ...more });

// Much of their time is waiting, so they wait together.
describe('a branch of a real app', { skip: process.platform !== 'linux', concurrency: true }, () => {
  test('is built and told by cause, in a comment and on a page, and nothing of the user is touched', async (t) => {
    const options = { name: 'options', steps: ['menu App > Preferences'], title: 'Options' };
    const checks = [{ name: 'main', env: { SHOW_PID: '1' } }, options];
    const prepare = 'mkdir -p out && cp notes.py out';
    const here = repository({ ...NOTES, 'seer.suite.json': suiteOf([PYTHON, 'out/notes.py'], checks, { prepare }) });
    here.edit('notes.py', 'Free edition', 'Pro <b>edition');
    here.sh('git checkout -qb work; git commit -qam footer');
    here.edit('notes.py', '"Autosave"', '"Spell check", "Autosave"');
    const before = [here.snapshot('.git'), here.read('notes.py')];

    const result = expectExit(await here.seer('diff', 'main', '--markdown', 'pr.md', '--html', 'pr.html'), 1);
    const footer = '"Free edition" now reads "Pro <b>edition"';
    assert.deepEqual(linesOf(result), [`${footer} [main,options]`, 'checkbox "Spell check" was added [options]']);
    assert.deepEqual(
      result.screens.map(({ unstable }) => unstable.length > 0),
      [true, false],
    );
    assert.deepEqual([here.snapshot('.git'), here.read('notes.py')], before);
    assert.equal(
      here.sh('git status --short --ignored | cut -c4- | xargs'),
      'notes.py pr-pictures/ pr.html pr.md .seer/\n',
    );
    assert.match(here.read('pr.md'), /### 2 changes on 2 of 2 screens.*Pro &lt;b&gt;edition.*change-2\.png/s);

    await t.test('the page', needsChromium, async (t) => {
      const { page, texts, text, listed } = await openPage(t, here.path('pr.html'));
      assert.deepEqual(await texts('#cause-list .sentence'), [footer, 'checkbox "Spell check" was added']);
      await page.locator('#cause-list button', { hasText: 'Spell check' }).click();
      assert.deepEqual([await listed(), await text('#name')], [['options'], 'options']);
      assert.deepEqual(
        [await page.locator('#after .mark:visible').count(), (await texts('#changes button')).length],
        [2, 4],
      );
      assert.match(await text('#before figcaption'), /^Before /);
      assert.deepEqual([await page.isVisible('#approval'), await page.isVisible('#accept-label')], [false, false]);
    });

    here.sh('git checkout -q main -- notes.py; echo "# A remark." >> notes.py');
    const quiet = expectExit(await here.seer('diff', 'main', '--only', 'options', '--markdown', 'pr.md'), 0);
    assert.deepEqual([quiet.effort.base_starts, quiet.effort.head_starts, here.snapshot('pr-pictures')], [0, 1, []]);
  });

  test('is judged by keyboard and between the stills though it looks the same, and an old flash is not new', async () => {
    const flash = `def about(_):
    from gi.repository import GLib
    label = column.get_children()[1]
    label.set_text("Error: undefined")
    GLib.timeout_add(300 + os.getpid() % 200, lambda: label.set_text("No notes yet"))
`;
    const notes = NOTES['notes.py'].replace(/def about.*\n.*\n/, flash);
    const checks = [
      { name: 'options', steps: ['menu App > Preferences'], keyboard: true },
      { name: 'about', steps: ['menu App > About', 'sleep 1'], never: ['Error'] },
    ];
    const here = repository({ ...NOTES, 'notes.py': notes, 'seer.suite.json': suiteOf([PYTHON, 'run.py'], checks) });
    here.edit('notes.py', 'label=option', 'label=option, can_focus=option != "Autosave"');
    const result = expectExit(await here.seer('diff', 'main'), 1);
    assert.match(
      linesOf(result).join('\n'),
      /^[^\n]*"Autosave"[^\n]*Tab[^\n]*\[options\]$|^[^\n]*Tab[^\n]*"Autosave"[^\n]*\[options\]$/,
    );
  });

  test(
    'is explored with no suite: a renamed item leads to the same screen, and a new crash comes first',
    NEEDS_SANDBOX,
    async () => {
      const here = repository({ ...NOTES, 'notes.py': NOTES['notes.py'].replace(', ("About", about)', '') });
      here.edit(
        'notes.py',
        '("Preferences", preferences)',
        '("Settings", preferences), ("Sync", lambda _: os.abort())',
      );
      const { code, stdout } = await here.seer('diff', 'main', '--explore', '--brief', '--', PYTHON, 'run.py');
      assert.equal(code, 1, stdout);
      const [headline, ...lines] = stdout.split('\n');
      assert.match(headline, /^fail: 1 new fault and 2 changes on 2 of 4 screens/);
      assert.match(lines[0], /^1\. the app ends after "menu App > Sync"/);
      assert.deepEqual(
        lines
          .slice(1, 3)
          .map((line) => line.slice(3))
          .sort(),
        ['menu item "Preferences" now reads "Settings" [app]', 'menu item "Sync" was added [app]'],
      );
    },
  );

  test("is explored down to a drop-down's list and the message that a press leaves", NEEDS_SANDBOX, async () => {
    const form = `sizes, save, remark = Gtk.ComboBoxText(), Gtk.Button(label="Save"), Gtk.Label()
for size in ("Small", "Large"):
    sizes.append_text(size)
sizes.set_active(0)
save.connect("clicked", lambda _: remark.set_text("Nothing to save"))
fill(column, sizes, save, remark)`;
    const here = repository({ ...NOTES, 'notes.py': NOTES['notes.py'].replace(/^fill\(column.*/m, form) });
    here.edit('notes.py', '"Large"', '"Lagre"');
    here.edit('notes.py', 'to save', 'to svae');
    const result = expectExit(await here.seer('diff', 'main', '--explore', '--', PYTHON, 'run.py'), 1);
    const lines = linesOf(result).sort();
    assert.equal(lines.length, 2, lines.join('\n'));
    assert.equal(lines[0], '"Nothing to save" now reads "Nothing to svae" [save]');
    assert.match(lines[1], /"Large" now reads "Lagre"/);
  });

  test("follows a suite's step to an item that has been renamed", async () => {
    const checks = [{ name: 'credits', steps: ['menu App > About'], title: 'Credits' }];
    const here = repository({ ...NOTES, 'seer.suite.json': suiteOf([PYTHON, 'run.py'], checks) });
    here.edit('notes.py', '"About"', '"Authors"');
    const result = expectExit(await here.seer('diff', 'main'), 1);
    assert.deepEqual(linesOf(result), ['the way there, "menu App > About", is now "menu App > Authors" [credits]']);
    assert.match(result.groups[0].crop, /change-1\.png$/);
  });

  test('is refused if its launcher runs an installed copy, though every screen is the same', async () => {
    const installed = project();
    installed.write('notes.py', NOTES['notes.py']);
    const here = repository({
      ...NOTES,
      'run.py': `import sys\nsys.path.insert(0, ${JSON.stringify(installed.cwd)})\nimport notes\n`,
      'seer.suite.json': suiteOf([PYTHON, 'run.py'], [{ name: 'main' }]),
    });
    here.edit('notes.py', 'Free edition', 'Pro edition');
    expectError(
      await here.seer('diff', 'main'),
      'same_files',
      /run.py imports notes.py, yet starts when that is empty/,
    );
  });
});
