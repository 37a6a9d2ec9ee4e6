import { join } from 'node:path';
import { eventually, expectExit, ROOT, run, seer, start, tempDir, UNCOUNTED } from './cli.ts';

// The system's Python is the one that has the GTK bindings.
export const PYTHON = '/usr/bin/python3';

/** The command for tests/apps/window.py, which describes the window objects. */
export function plainApp(windows, name = 'test-window') {
  return [PYTHON, join(ROOT, 'tests/apps/window.py'), JSON.stringify(windows), name];
}

const OFFLINE = [
  '--no-sandbox',
  '--test-type',
  '--disable-gpu',
  '--no-first-run',
  // A keyring's prompt would grab the pointer.
  '--password-store=basic',
  '--disable-background-networking',
  '--disable-component-update',
];

/** The command that shows a local page, with its tree. */
export const chromiumOn = (page) => [
  'chromium',
  ...OFFLINE,
  '--force-renderer-accessibility',
  '--window-size=600,520',
  `--user-data-dir=${tempDir()}`,
  `--app=file://${page}`,
];

/** Polling with Seer itself would take a core from the app that is starting, so xdotool says when to look. */
async function watchWindows(desktop) {
  const visible = async () => (await desktop.run('xdotool', ['search', '--onlyvisible', '--name', ''])).stdout;
  let last = await visible();
  let dueMs = Date.now() + 1000;
  return async () => {
    const now = await visible();
    // A title can change while the windows stay the same.
    if (now === last && Date.now() < dueMs) return false;
    [last, dueMs] = [now, Date.now() + 500];
    return true;
  };
}

/** A private X11 desktop with session and accessibility buses. Call stop() in after(). */
export async function startDesktop({ size = '1280x900', windowManager = false } = {}) {
  const cwd = tempDir();
  // cat holds the desktop open until its stdin closes, so it also ends if this process dies.
  const holder = start(
    join(ROOT, 'scripts/seer'),
    ['run', '--size', size, '--', 'sh', '-c', 'env -0; printf READY; exec cat'],
    { cwd, input: null },
  );
  let printed = '';
  holder.child.stdout.on('data', (chunk) => {
    printed += chunk;
  });
  await eventually(() => printed.endsWith('READY') || holder.child.exitCode !== null, 'the desktop');
  if (holder.child.exitCode !== null) throw new Error((await holder.done).stderr);
  const env = Object.fromEntries(
    printed
      .split('\0')
      .slice(0, -1)
      .map((line) => line.split(/=(.*)/s, 2)),
  );
  const inside = (options = {}) => ({ cwd, ...options, env: { ...env, ...options.env } });

  const desktop = {
    cwd,
    env,
    seer: (args, options) => seer(args, inside(options)),
    run: (program, args, options) => run(program, args, inside(options)),
    start: (program, args, options) => start(program, args, inside(options)),
    windows: async () => expectExit(await desktop.seer(['windows'], { env: UNCOUNTED }), 0).windows,

    /** Starts an app and waits until its new window (with this title, if given) is drawn. */
    async launch([program, ...args], { title, env: extra, settle = true } = {}) {
      const known = new Set((await desktop.windows()).map((window) => window.window_id));
      const mayHaveChanged = await watchWindows(desktop);
      const { child, done } = desktop.start(program, args, { env: extra });
      const window = await eventually(async () => {
        if (child.exitCode) throw new Error(`${program} exited: ${(await done).stderr}`);
        if (!(await mayHaveChanged())) return undefined;
        const isNew = (found) => !known.has(found.window_id) && (title === undefined || found.title === title);
        return (await desktop.windows()).find(isNew);
      }, `a window of ${program}`);
      if (settle) {
        const flags = ['--window-id', window.window_id, '--stable-for', 0.3, '--timeout', 3];
        await desktop.seer(['wait', '--stable', ...flags], { env: UNCOUNTED });
      }
      const close = async () => {
        child.kill('SIGKILL');
        await eventually(
          async () => !(await desktop.windows()).some((found) => found.window_id === window.window_id),
          'the window to close',
        );
      };
      return { child, done, window, id: window.window_id, close };
    },

    async stop() {
      holder.child.stdin.end();
      await holder.done;
    },
  };
  if (windowManager) {
    const manager = desktop.start('openbox', ['--sm-disable', '--startup', 'echo ready']);
    await new Promise((resolve) => manager.child.stdout.once('data', resolve));
  }
  return desktop;
}
