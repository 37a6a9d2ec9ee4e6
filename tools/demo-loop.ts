import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { launcherPath, packagePath } from '../helpers/base/install.ts';
import { platformOf } from '../helpers/desktop/registry.ts';

/** One command of the demo, and the lines that it printed. */
export interface Turn {
  story: string;
  args: string[];
  lines: string[];
}

const CAFE =
  platformOf(process) === 'darwin'
    ? {
        name: 'osascript',
        file: 'cafe.js',
        runner: ['osascript', '-l', 'JavaScript'],
        narrowing: ['  app.mainMenu =', '  receipt.setFrameSize($.NSMakeSize(110, 22));\n$&'],
      }
    : {
        name: 'cafe',
        file: 'cafe.py',
        runner: ['/usr/bin/python3'],
        narrowing: [
          '    dialog.get_content_area()',
          '    receipt.set_properties(max_width_chars=14, halign=Gtk.Align.START)\n$&',
        ],
      };
const APP: string[] = ['--app', CAFE.name];
const COMMAND: string[] = [...CAFE.runner, CAFE.file];
const GIT: string[] = ['-c', 'user.name=Seer', '-c', 'user.email=seer@example.org', '-c', 'commit.gpgsign=false'];

/** Makes `project` a repository of the demo's app, and works on it. Throws if a command ends otherwise than the story says. */
export async function playLoop(project: string, tell: (turn: Turn) => void): Promise<void> {
  const source = readFileSync(packagePath('demo', CAFE.file), 'utf8');
  const write = (text: string): void => writeFileSync(join(project, CAFE.file), text);
  mkdirSync(project, { recursive: true });
  write(source);
  writeFileSync(join(project, '.gitignore'), '.seer\n*.html\n');
  for (const words of ['init -q', 'checkout -qB main', 'add -A', 'commit -qnm Cafe'])
    execFileSync('git', [...GIT, ...words.split(' ')], { cwd: project });

  const env = { ...process.env, SEER_OUT_DIR: '', SEER_CACHE_DIR: `${resolve(project)}-cache` };
  const seer = (story: string | null, args: string[], expected: RegExp): void => {
    const { stdout } = spawnSync(launcherPath(), args, { cwd: project, env, encoding: 'utf8' });
    // Many containers permit no sandbox, and this app is known to be harmless.
    if (stdout.startsWith('error: sandbox_unavailable'))
      seer(`${story} (This machine permits no sandbox.)`, args.toSpliced(1, 0, '--no-sandbox'), expected);
    else if (!expected.test(stdout)) throw new Error(`seer ${args[0]} should have said ${expected}:\n${stdout}`);
    else if (story) tell({ story, args, lines: stdout.trimEnd().split('\n') });
  };

  seer(
    'Find every screen of a small app.',
    ['explore', '--brief', '--html', 'map.html', '--', ...COMMAND],
    /^pass.*order\/pay/s,
  );
  write(source.replace('12.50', '12.80').replace(CAFE.narrowing[0]!, CAFE.narrowing[1]!));
  const diff = ['diff', 'main', '--explore', '--brief', '--html', 'diff.html', '--', ...COMMAND];
  seer('Someone edits two lines of it. What did that change on screen?', diff, /^fail: .*is cut.*12\.80/s);

  write(source);
  const app = spawn(COMMAND[0]!, COMMAND.slice(1), { cwd: project, stdio: 'ignore' });
  const ended = once(app, 'exit');
  try {
    seer(null, ['wait', ...APP, '--text', 'Take away', '--timeout', '30', '--brief'], /^pass/);
    seer(
      'The edit is undone, and the app is open. See what it shows.',
      ['look', ...APP, '--marks', '--brief'],
      /^pass/,
    );
    seer('Open its dialog through the menu.', ['act', ...APP, '--brief', 'menu Order > Pay'], /^pass/);
    seer(
      'Keep that screen as a check. It has no baseline yet.',
      ['check', 'pay', ...APP, '--brief'],
      /^needs_baseline/,
    );
    seer('A person looks at the picture and approves it.', ['approve', 'pay', '--brief'], /^pass/);
    seer('From now on, one changed pixel fails it.', ['check', 'pay', ...APP, '--brief'], /^pass/);
  } finally {
    app.kill();
    await ended;
  }
}
