import { withTempDir } from '../helpers/base/files.ts';
import { launcherPath, packagePath } from '../helpers/base/install.ts';
import { openSession } from '../helpers/base/session.ts';
import { type Figure, runOnce } from './measure.ts';
import { openApp } from './screenshots.ts';

const CASES = [
  ['widgets', 'click Item 7', 'One click among 5,000 widgets'],
  ['windows', 'click Open all', 'A click that opens 60 windows'],
  ['rows', 'scroll Row 9995', 'Scrolling to row 9,995 of 10,000'],
] as const;

/** One `act` from the command line, on a window that has just opened. */
export function measure(): Promise<Figure[]> {
  return withTempDir(openSession(), async (cwd) => {
    const figures: Figure[] = [];
    for (const [kind, step, what] of CASES) {
      const app = await openApp(['/usr/bin/python3', packagePath('bench/large.py'), kind]);
      try {
        const startMs = performance.now();
        runOnce({ cwd, command: [launcherPath(), 'act', '--window-id', app.id, '--timeout', '20', step] });
        const measured = `${((performance.now() - startMs) / 1000).toFixed(1)} s`;
        figures.push({ what, measured, target: '', met: null });
      } finally {
        app.close();
      }
    }
    return figures;
  });
}
