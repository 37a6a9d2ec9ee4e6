import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonText, withTempDir } from '../helpers/base/files.ts';
import { launcherPath, packagePath } from '../helpers/base/install.ts';
import { openSession } from '../helpers/base/session.ts';
import { publishPage } from './page-picture.ts';

// Makes the manual's picture of the review page, from a suite run before and after an edit to its apps.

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
  const seer = (exitCode: number, ...args: string[]): void => {
    const { status, stdout } = spawnSync(launcherPath(), args, { cwd, encoding: 'utf8' });
    if (status !== exitCode) throw new Error(`seer ${args.join(' ')} exited with ${status}: ${stdout}`);
  };
  writeFileSync(join(cwd, 'seer.suite.json'), jsonText(suite(false)));
  seer(3, 'suite');
  seer(0, 'approve', '--all');
  writeFileSync(join(cwd, 'seer.suite.json'), jsonText(suite(true)));
  seer(2, 'suite', '--html', 'review.html');

  await publishPage(join(cwd, 'review.html'), 'review.png', { width: 1280, height: 660 }, async (page) => {
    await page.waitForSelector('#changes canvas');
    await page.keyboard.press('x');
  });
});
