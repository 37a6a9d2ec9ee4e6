import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { onMac, openFakeMac, requests, sampleCommand } from '../macos/support.ts';
import { eventually, expectExit } from '../support/cli.ts';
import { notesApp } from '../support/macos/index.ts';

const item = (title: string, children?: object[], enabled = true) => ({
  ...{ role: 'AXMenuItem', title, enabled },
  ...(children && { children: [{ role: 'AXMenu', children }] }),
});

test("the menu bar is listed to its leaves, without the Apple menu or the system's services", async () => {
  const menus = [
    item('Apple', [item('Shut Down…')]),
    item('Notes', [item('Services', [item('Send File')]), item(''), item('Settings…')]),
    item('File', [item('Export', [item('PDF…')]), item('Revert', undefined, false)]),
  ];
  const { desktop, window } = await openFakeMac({ apps: [notesApp({ menus })] });
  const items = await desktop.listMenus!((await window())!);
  assert.deepEqual(
    items.map(({ path, enabled }) => [path.join(' > '), enabled]),
    [
      ['Notes > Services', true],
      ['Notes > Settings…', true],
      ['File > Export > PDF…', true],
      ['File > Revert', false],
    ],
  );
});

test('on a Mac it starts the app under sandbox-exec, chooses from the menu bar, and closes the app', async () => {
  const mac = onMac();
  const result = await mac.seer(
    'explore',
    '--depth',
    1,
    '--avoid',
    '/^(?!Edit$|Select All$)./',
    '--timeout',
    60,
    '--',
    ...sampleCommand(mac),
  );
  const { screens, not_pressed, effort } = expectExit(result, 0);
  assert.deepEqual([screens[0].title, effort.starts], ['Order', 1]);
  assert.ok(not_pressed.some(({ control, reason }) => control === 'Close' && reason === 'quits'));
  assert.ok(requests(mac, 'input').some(({ path }) => String(path) === 'Edit,Select All'));
  assert.ok(existsSync(join(mac.env.PATH.split(':')[0]!, 'sandbox-exec.arguments')));
  await eventually(() => !mac.scene().apps.some(({ real }) => real), 'the app to close');
});
