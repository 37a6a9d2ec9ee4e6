import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Size } from '../helpers/base/geometry.ts';
import { launcherPath } from '../helpers/base/install.ts';
import { runOnce } from './measure.ts';

export interface Pair {
  before: string;
  after: string;
  size: Size;
}

export interface OpenApp {
  id: string;
  close(): void;
}

/** Starts an app and waits for its window, which is then given `size`, in pixels. */
export async function openApp(command: string[], env: NodeJS.ProcessEnv = {}, size?: Size): Promise<OpenApp> {
  const list = (): { window_id: number; title: string; bounds: Size }[] =>
    JSON.parse(runOnce({ command: [launcherPath(), 'windows'] }).stdout).windows;
  const known = new Set(list().map((window) => window.window_id));
  const child = spawn(command[0]!, command.slice(1), { env: { ...process.env, ...env }, stdio: 'ignore' });
  for (;;) {
    if (child.exitCode !== null) throw new Error(`${command[0]} exited with ${child.exitCode}`);
    const window = list().find((found) => !known.has(found.window_id) && found.bounds.width > 100);
    await sleep(window ? 1500 : 200);
    if (!window) continue;
    const id = String(window.window_id);
    if (size)
      runOnce({
        command: ['xdotool', 'windowmove', id, '0', '0', 'windowsize', '--sync', id, `${size.width}`, `${size.height}`],
      });
    await sleep(1000);
    return { id, close: () => void child.kill('SIGKILL') };
  }
}

/**
 * The GTK widget factory at 2x, before and after a word is typed; and the same tiled to 37 megapixels.
 * `later` are as many more pictures as are asked for, each after one more letter.
 * ImageMagick writes them, so that no tool in the race reads its own encoder's output.
 */
export async function screenshotPairs(
  folder: string,
  more: number,
): Promise<{ retina: Pair; huge: Pair; later: string[] }> {
  const pair = (name: string, width: number, height: number): Pair => ({
    before: join(folder, `${name}-before.png`),
    after: join(folder, `${name}-after.png`),
    size: { width, height },
  });
  const [retina, huge] = [pair('retina', 2880, 1800), pair('huge', 7680, 4800)];
  const app = await openApp(['gtk3-widget-factory'], { GDK_SCALE: '2' }, retina.size);
  const later = Array.from({ length: more }, (_, index) => join(folder, `later-${index}.png`));
  try {
    runOnce({ command: ['import', '-window', app.id, `PNG32:${retina.before}`] });
    for (const [index, path] of [retina.after, ...later].entries()) {
      const text = index === 0 ? 'changed' : (10 + (index % 26)).toString(36);
      runOnce({ command: [launcherPath(), 'type-into-app', '--window-id', app.id, '--text', text] });
      await sleep(500);
      runOnce({ command: ['import', '-window', app.id, `PNG32:${path}`] });
    }
  } finally {
    app.close();
  }
  const tiled = ['convert', '-size', `${huge.size.width}x${huge.size.height}`, `tile:${retina.before}`];
  runOnce({ command: [...tiled, `PNG32:${huge.before}`] });
  runOnce({ command: [...tiled, retina.after, '-composite', `PNG32:${huge.after}`] });
  return { retina, huge, later };
}
