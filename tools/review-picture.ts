import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonText, withTempDir } from '../helpers/base/files.ts';
import { launcherPath, packagePath } from '../helpers/base/install.ts';
import { openSession } from '../helpers/base/session.ts';
import { publishPage } from './page-picture.ts';

// Makes the manual's pictures of the review page, from a suite and a diff, before and after an edit to their apps.

function settings(edited: boolean): string[] {
  const rows = [
    [
      { type: 'label', text: 'Account', bold: true, expand: true },
      { type: 'label', text: edited ? 'Synced 14:07' : 'Synced 09:30' },
    ],
    [
      { type: 'label', text: 'Name', width: 70 },
      { type: 'entry', text: 'Work laptop', expand: true },
    ],
    [
      { type: 'label', text: 'Cache', width: 70 },
      { type: 'slider', value: 30, expand: true },
    ],
    [{ type: 'check', text: 'Sync on start', checked: !edited }],
    [{ type: 'check', text: 'Show notifications', checked: true }],
    [
      { type: 'label', expand: true },
      { type: 'button', text: 'Cancel' },
      { type: 'button', text: edited ? 'Apply' : 'Save', width: 90 },
    ],
  ];
  return [
    '/usr/bin/python3',
    packagePath('tests/apps/scene.py'),
    'gtk3',
    JSON.stringify({ title: 'Settings', size: [420, 236], rows }),
  ];
}

function suite(edited: boolean): object {
  const dialog = (name: string, kind: string, text: string): object => ({
    name,
    command: ['zenity', kind, '--no-wrap', '--text', text],
  });
  const checks = [
    { name: 'settings', command: settings(edited), ignore_elements: ['Synced *'] },
    dialog('dialogs/delete', '--question', edited ? 'Delete this file and its earlier versions?' : 'Delete this file?'),
    dialog('dialogs/offline', '--warning', 'You are offline.'),
    dialog('dialogs/saved', '--info', 'All changes are saved.'),
    ...(edited ? [dialog('dialogs/disk-full', '--error', 'The disk is full.')] : []),
  ];
  return { baseline_dir: 'baselines', checks };
}

await withTempDir(openSession(), async (cwd) => {
  const env = { ...process.env, SEER_CACHE_DIR: join(cwd, 'cache') };
  const seerIn = (folder: string, exitCode: number, ...args: string[]): void => {
    const { status, stdout } = spawnSync(launcherPath(), args, { cwd: folder, env, encoding: 'utf8' });
    if (status !== exitCode) throw new Error(`seer ${args.join(' ')} exited with ${status}: ${stdout}`);
  };
  const seer = seerIn.bind(null, cwd);
  writeFileSync(join(cwd, 'seer.suite.json'), jsonText(suite(false)));
  seer(3, 'suite');
  seer(0, 'approve', '--all');
  writeFileSync(join(cwd, 'seer.suite.json'), jsonText(suite(true)));
  seer(1, 'suite', '--html', 'review.html');

  const notes = readFileSync(packagePath('tests/diff/notes.py'), 'utf8');
  const checks = [
    { name: 'main' },
    { name: 'options', steps: ['menu App > Preferences'], title: 'Options' },
    { name: 'about', steps: ['menu App > About'], title: 'Credits' },
  ];
  for (const folder of ['main', 'branch']) mkdirSync(join(cwd, folder));
  writeFileSync(join(cwd, 'main/notes.py'), notes);
  writeFileSync(join(cwd, 'branch/notes.py'), notes.replace('Free', 'Pro').replace('"Autosave"', '"Spell check", $&'));
  writeFileSync(
    join(cwd, 'branch/seer.suite.json'),
    jsonText({ defaults: { command: '/usr/bin/python3 notes.py' }, checks }),
  );
  seerIn(join(cwd, 'branch'), 1, 'diff', '--base-dir', '../main', '--html', '../diff.html');

  await publishPage(join(cwd, 'review.html'), 'review.png', { width: 1280, height: 660 }, async (page) => {
    await page.waitForSelector('#changes canvas');
    await page.keyboard.press('x');
  });
  await publishPage(join(cwd, 'diff.html'), 'diff.png', { width: 1280, height: 620 }, async (page) => {
    await page.getByRole('button', { name: /^options/ }).click();
    await page.waitForSelector('#changes canvas');
  });
});
