import type { LookResult } from '../../base/contracts/look.ts';
import { hasCode } from '../../base/errors.ts';
import { centre, containsPoint } from '../../base/geometry.ts';
import { poll } from '../../base/time.ts';
import type { Sample } from '../../desktop/common/backend.ts';
import type { Window } from '../../desktop/common/desktop.ts';
import { backendOf } from '../../desktop/registry.ts';
import { type Check, expect, SAMPLE_TEXT, type Trial } from './checks.ts';
import { awaitWindow, LIFETIME_SECONDS, withSampleWindow } from './sample-window.ts';

/** For an animation, or for the system to tell of a change. */
const PATIENCE = { timeoutMs: 5000, intervalMs: 100 };

/** Rows for what Seer has only read of a system whose sample has controls: each fails if that system behaves otherwise. */
export function systemChecks(skip: string | undefined): Check[] {
  const rows = {
    'front app': frontApp,
    sheet,
    'covered point': coveredPoint,
    'disabled item': disabledItem,
    preferences,
  };
  return Object.entries(rows).map(([name, run]) => ({ name, needs: ['elements'], skip, run }));
}

/** `work` gets the second sample's window, or the one over it. */
function withSecond<T>(trial: Trial, over: Sample['over'], work: (window: Window) => Promise<T>): Promise<T> {
  const title = `${trial.window.title} with`;
  return withSampleWindow(trial, { ...SAMPLE_TEXT, title, over }, async (app) =>
    work(await awaitWindow(trial, app, over ? `${title} ${over}` : title)),
  );
}

function isListed({ desktop, signal }: Trial, fits: (window: Window) => boolean): Promise<boolean> {
  return poll({ ...PATIENCE, signal }, async () => (await desktop.listWindows(signal)).windows.some(fits));
}

/** The desktop has been open since before this app was started. */
function frontApp(trial: Trial): Promise<string> {
  return withSecond(trial, undefined, async (second) => {
    for (const window of [second, trial.window]) {
      await trial.desktop.activate(window, trial.signal);
      const isInFront = await isListed(trial, ({ id, frontmost }) => id === window.id && frontmost);
      expect(isInFront, 'an app that was activated is not listed as frontmost');
    }
    return 'an open desktop follows the app in front';
  });
}

function sheet(trial: Trial): Promise<string> {
  return withSecond(trial, 'sheet', async ({ id }) => {
    const isSheet = await isListed(trial, (window) => window.id === id && window.modal && window.parent !== null);
    expect(isSheet, 'a sheet is not listed as a modal dialog of its window');
    return 'a titled sheet is modal to its window';
  });
}

async function coveredPoint(trial: Trial): Promise<string> {
  const { desktop, window, signal } = trial;
  const isRefusedUnder = (over: Sample['over']): Promise<boolean> =>
    withSecond(trial, over, async ({ bounds }) => {
      expect(containsPoint(window.bounds, centre(bounds)), `the ${over} did not open over the window`);
      await desktop.activate(window, signal);
      return desktop.point({ kind: 'hover', at: centre(bounds) }, window, signal).then(
        () => false,
        (error) => hasCode(error, 'target_covered') || Promise.reject(error),
      );
    });
  expect(await isRefusedUnder('panel'), "the pointer was sent under another app's panel");
  expect(!(await isRefusedUnder('overlay')), 'a window that ignores the mouse stopped the pointer');
  return 'a panel stops the pointer, and a click-through overlay does not';
}

async function disabledItem({ desktop, window, signal }: Trial): Promise<string> {
  await desktop.activate(window, signal);
  const miss = await desktop.chooseMenu!(window, ['Other', 'Never'], signal);
  expect(miss?.titles === null, miss ? 'the item was not found' : 'a disabled item was chosen');
  expect(
    await poll({ ...PATIENCE, signal }, async () => !(await desktop.holdsKeys(window, signal))),
    'its menu stayed open',
  );
  return 'was refused, and its menu closed';
}

/** The app shows how often its preferences say that it was started. */
async function preferences(trial: Trial): Promise<string> {
  const sample = { ...SAMPLE_TEXT, title: `${trial.window.title} clean`, lifetimeSeconds: LIFETIME_SECONDS };
  const { command } = backendOf(trial).sampleApp({ ...sample, countsLaunches: true });
  const launch = async (): Promise<string | undefined> => {
    const result = await trial.seer<LookResult>('look', '--clean', '--timeout', 50, '--', 'env', ...command);
    return RegExp(`${SAMPLE_TEXT.label} (\\d+)`).exec(JSON.stringify(result))?.[1];
  };
  const [first, second] = [await launch(), await launch()];
  expect(first !== undefined && first === second, `two clean launches counted ${first} and ${second}`);
  return 'a clean launch left nothing in them';
}
