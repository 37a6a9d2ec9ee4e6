import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withTempDir } from '../helpers/base/files.ts';
import { launcherPath } from '../helpers/base/install.ts';
import { openSession } from '../helpers/base/session.ts';
import { type Figure, medianMs, ratioAtMost, runOnce, type Timed } from './measure.ts';

const CHECKS = 24;

/** A suite of a small app with default flags, against the `seer` of a built Seer 1.1 that SEER_REFERENCE names. */
export function measure(): Promise<Figure[]> {
  const reference = process.env.SEER_REFERENCE;
  if (!reference) return Promise.resolve([]);
  return withTempDir(openSession(), async (folder) => {
    const checks = Array.from({ length: CHECKS }, (_, index) => ({
      name: `order ${index}`,
      command: ['zenity', '--info', '--text', `Order ${index}`],
    }));
    const approved = (name: string, seer: string, defaults: object): Timed => {
      const cwd = join(folder, name);
      mkdirSync(cwd);
      writeFileSync(join(cwd, 'seer.suite.json'), JSON.stringify({ defaults, checks }));
      runOnce({ cwd, command: [seer, 'suite'], exitCode: 3 });
      runOnce({ cwd, command: [seer, 'approve', '--all'] });
      return { cwd, command: [seer, 'suite'] };
    };
    const ms = medianMs(
      { now: approved('now', launcherPath(), { clean: true }), old: approved('old', reference, { clean: true }) },
      1,
    );
    return [ratioAtMost(`A suite of ${CHECKS} clean checks, against the reference`, ms.now, ms.old, 0.4)];
  });
}
