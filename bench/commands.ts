import { withTempDir } from '../helpers/base/files.ts';
import { launcherPath } from '../helpers/base/install.ts';
import { openSession } from '../helpers/base/session.ts';
import { medianCallMs, openBuiltSeer, serveSeer } from './calls.ts';
import { type Figure, runOnce } from './measure.ts';
import { openApp } from './screenshots.ts';

const APPS = {
  small: { command: ['galculator'], env: {}, text: 'Edit' },
  large: {
    command: ['geany', '--new-instance', '/usr/share/common-licenses/GPL-3'],
    env: { GDK_SCALE: '2' },
    text: 'Edit',
  },
};
const ROUNDS = 3;
/** The fields that the command line takes as operands. */
const OPERANDS = ['mockup', 'name'];

/** Each command that looks at an app, through the command line, MCP and the API. Needs `galculator geany`. */
export async function measure(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [size, { command, env, text }] of Object.entries(APPS))
    await withTempDir(openSession(), async (cwd) => {
      const isLarge = size === 'large';
      const app = await openApp(command, { ...env, HOME: cwd }, isLarge ? { width: 2880, height: 1800 } : undefined);
      const [seer, server] = await Promise.all([openBuiltSeer(cwd), serveSeer(cwd)]);
      const window_id = Number(app.id);
      const requests = {
        windows: {},
        capture: { window_id, out: 'window.png' },
        inspect: { window_id },
        assert: { window_id, text },
        look: { window_id },
        check: { name: 'app', window_id },
        audit: { window_id },
        match: { mockup: 'window.png', window_id },
      };
      try {
        runOnce({ cwd, command: [launcherPath(), 'check', 'app', '--window-id', app.id, '--create-baseline'] });
        for (const [name, request] of Object.entries(requests)) {
          const words = [name, ...Object.entries(request).flatMap(wordsOf)];
          const viaApi = async (): Promise<string> => {
            const { status } = await seer[name as 'look'](request as never);
            if (status === 'error') throw new Error(`${name} gave an error`);
            return status;
          };
          const exitCode = (await viaApi()) === 'pass' ? 0 : 1;
          const ms = await medianCallMs(
            {
              line: () => runOnce({ cwd, command: [launcherPath(), ...words], exitCode }),
              mcp: () => server.call('seer_run', { arguments: words }),
              api: viaApi,
            },
            name === 'match' ? 1 : ROUNDS,
            1,
          );
          const measured = Object.entries(ms).map(([way, time]) => `${way} ${Math.round(time)} ms`);
          figures.push({ what: `\`${name}\`, ${size}`, measured: measured.join(', '), target: '', met: null });
        }
      } finally {
        await Promise.all([seer.close(), server.close()]);
        app.close();
      }
    });
  return figures;
}

function wordsOf([field, value]: [string, unknown]): string[] {
  return [...(OPERANDS.includes(field) ? [] : [`--${field.replace('_', '-')}`]), String(value)];
}
