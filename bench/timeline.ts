import { appendFileSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { ActResult } from '../helpers/base/contracts/look.ts';
import { SeerError } from '../helpers/base/errors.ts';
import { withTempDir } from '../helpers/base/files.ts';
import { packagePath } from '../helpers/base/install.ts';
import type { Session } from '../helpers/base/session.ts';
import { openSession } from '../helpers/base/session.ts';
import { poll } from '../helpers/base/time.ts';
import { perform } from '../helpers/workflows/operations.ts';
import { type Figure, shareAtLeast } from './measure.ts';

// TIMELINE_APPS="kcalc,gedit --new-window" walks those real apps in place of the planted faults. What it reports of
// them is listed with its picture in .seer/timeline-walk/reports.txt, to be judged by eye.

const planted = (file: string): string => packagePath('tests/timeline/apps', file);
const CHROMIUM_FLAGS = '--no-sandbox --test-type --disable-gpu --no-first-run --disable-background-networking';
const TOOLKITS: Record<string, string[]> = {
  'GTK 3': ['/usr/bin/python3', planted('gtk.py'), '3'],
  'GTK 4': ['/usr/bin/python3', planted('gtk.py'), '4'],
  Qt: ['/usr/bin/python3', planted('qt.py')],
  Chromium: [
    ...`chromium ${CHROMIUM_FLAGS} --disable-component-update --force-renderer-accessibility`.split(' '),
    ...['--user-data-dir=profile', '--window-size=700,500', `--app=file://${planted('page.html')}`],
  ],
};

/** Each button, how long its fault lasts, and what must be said of it. */
const FAULTS: [button: string, times: number[], named: RegExp][] = [
  ['Flash', [50, 100, 200, 2000], /"Error: undefined"/],
  ['Jump', [50, 100, 600], /jumped (40|56) px down and back|moved (40|56) px down/],
  ['Blank', [100, 200], /was blank/],
  ['Pop', [100, 200], /"Please wait"/],
  ['Late', [200, 900], /now reads/],
  ['Freeze', [700, 2000], /unresponsive|answered after/],
];
const RESPONSE_SLACK_MS = 50;
const ACTIONS_AN_APP = Number(process.env.TIMELINE_ACTIONS ?? 25);
const PRESSED =
  /(@\d+) (?:menu bar item|menu item|menu button|tab|toggle button|checkbox|radio button|switch|drop-down|button|row|cell)\b(.*)/;
const LEFT_ALONE =
  /disabled|quit|exit|close|help|manual|handbook|contents|web|online|report|donat|print|minimi|full ?screen|new window/i;

export function measure(): Promise<Figure[]> {
  const apps = process.env.TIMELINE_APPS?.split(',');
  return apps ? walkApps(apps) : plantFaults();
}

async function withApp<T>(
  session: Session,
  command: string[],
  sandbox: boolean,
  work: (app: { window_id: number }) => Promise<T>,
): Promise<T> {
  await perform('run', session, { command, detach: true, sandbox });
  try {
    const window = await poll(
      { timeoutMs: 60_000, intervalMs: 500 },
      async () => (await perform('windows', session, {})).windows[0],
    );
    const app = { window_id: window!.window_id };
    await perform('wait', session, { ...app, stable: true, timeout: 10 });
    return await work(app);
  } finally {
    await perform('run', session, { stop: true });
  }
}

/** On a desktop of its own, and not the benchmark's. */
function sessionIn(cwd: string): Session {
  const { DISPLAY: _, XAUTHORITY: __, SEER_DESKTOP: ___, ...env } = process.env;
  return openSession({ cwd, env });
}

async function plantFaults(): Promise<Figure[]> {
  const trials: { ms: number; isNamed: boolean; isInTimeline: boolean; errorMs?: number }[] = [];
  for (const [toolkit, command] of Object.entries(TOOLKITS))
    await withTempDir(openSession(), (cwd) =>
      withApp(sessionIn(cwd), command, false, async (app) => {
        const act = (...steps: string[]): Promise<ActResult> => perform('act', sessionIn(cwd), { ...app, steps });
        for (const [button, times, named] of FAULTS)
          for (const ms of times) {
            await act(`sleep ${trials.at(-1)?.isInTimeline ? 0.01 : 2}`, `fill Time = ${ms}`);
            const { timeline, changes, response_ms } = await act(`click ${button}`);
            const says = (entries: { summary: string }[]): boolean =>
              entries.some(({ summary }) => named.test(summary));
            const errorMs = /Late|Freeze/.test(button) ? Math.abs((response_ms ?? Infinity) - ms) : undefined;
            const isInTimeline = button === 'Late' ? response_ms !== null : says(timeline);
            trials.push({ ms, isInTimeline, isNamed: isInTimeline || says(changes), errorMs });
            console.error(
              toolkit,
              button,
              ms,
              response_ms,
              [...timeline, ...changes].map(({ summary }) => summary).join('; '),
            );
          }
      }),
    );
  const share = (
    what: string,
    among: typeof trials,
    test: (trial: (typeof trials)[number]) => boolean,
    target: number | null,
  ): Figure => shareAtLeast(what, among.filter(test).length, among.length, target);
  const long = trials.filter(({ ms }) => ms >= 100);
  return [
    share('Faults of 100 ms or more, named', long, ({ isNamed }) => isNamed, 95),
    share('The same, in the timeline and not as a change', long, ({ isInTimeline }) => isInTimeline, null),
    share(
      'Faults of 50 ms, named',
      trials.filter(({ ms }) => ms < 100),
      ({ isNamed }) => isNamed,
      null,
    ),
    share(
      '`response_ms` within 50 ms',
      trials.filter(({ errorMs }) => errorMs !== undefined),
      ({ errorMs }) => errorMs! <= RESPONSE_SLACK_MS,
      100,
    ),
  ];
}

async function walkApps(apps: string[]): Promise<Figure[]> {
  const folder = resolve('.seer/timeline-walk');
  let [actions, reports, seed] = [0, 0, 1];
  for (const command of apps.map((app) => app.split(' '))) {
    const session = sessionIn(join(folder, command[0]!));
    mkdirSync(session.cwd, { recursive: true });
    await withApp(session, command, true, async (app) => {
      for (let [done, tries] = [0, 0]; done < ACTIONS_AN_APP && tries < 2 * ACTIONS_AN_APP; tries++) {
        const { outline } = await perform('look', session, app);
        // The window in front is outlined last.
        const lines = outline
          .split(/^(?=\S)/m)
          .at(-1)!
          .split('\n');
        const refs = lines.flatMap((line) => (LEFT_ALONE.test(line) ? [] : (PRESSED.exec(line)?.[1] ?? [])));
        seed = (seed * 48_271) % 2_147_483_647;
        const isStuck = refs.length === 0 || (/\n\S/.test(outline) && seed % 4 === 0);
        const step = isStuck ? 'key Escape' : `click ${refs[seed % refs.length]}`;
        const result = await perform('act', session, { ...app, steps: [step], timeout: 1 });
        if (result.status !== 'pass') await perform('act', session, { ...app, steps: ['key Escape', 'sleep 0.1'] });
        else [done, actions] = [done + 1, actions + 1];
        for (const { kind, noticeable, summary, picture } of result.timeline) {
          if (!noticeable || kind === 'slow' || kind === 'freeze') continue;
          reports++;
          appendFileSync(
            join(folder, 'reports.txt'),
            `${command[0]}\t${JSON.stringify(result.steps)}\t${summary}\t${picture}\n`,
          );
        }
      }
    }).catch((error) =>
      error instanceof SeerError ? console.error(command[0], error.message) : Promise.reject(error),
    );
  }
  return [
    { what: `Reports of a flash or a jump in ${actions} actions`, measured: String(reports), target: '', met: null },
  ];
}
