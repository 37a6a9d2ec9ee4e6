import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import type { ExploreRequest, ExploreResult } from '../helpers/base/contracts/explore.ts';
import { jsonText, withTempDir } from '../helpers/base/files.ts';
import { packagePath } from '../helpers/base/install.ts';
import type { Session } from '../helpers/base/session.ts';
import { openSession } from '../helpers/base/session.ts';
import { perform } from '../helpers/workflows/operations.ts';
import type { ListedApp } from './explore-apps.ts';
import { LISTED_APPS } from './explore-apps.ts';
import { type Figure, shareAtLeast } from './measure.ts';

// EXPLORE_ONLY picks apps by a pattern, and EXPLORE_DIR keeps their maps, in which duplicates are counted by eye.
// An app of another Debian release is started from that release's root folder, EXPLORE_TREE.
const { EXPLORE_ONLY = '', EXPLORE_DIR, EXPLORE_TREE, EXPLORE_SECONDS = '300', EXPLORE_RERUNS = '3' } = process.env;
const LAUNCHER = packagePath('bench/explore-from-tree.sh');

export function measure(): Promise<Figure[]> {
  const release = Number.parseInt(readFileSync('/etc/debian_version', 'utf8'), 10);
  const apps = LISTED_APPS.filter(
    (app) => new RegExp(EXPLORE_ONLY).test(app.program) && (app.release === release || EXPLORE_TREE),
  );
  return withTempDir(openSession(), async (temporary) => {
    const figures: Figure[] = [];
    for (const app of apps) {
      const cwd = join(EXPLORE_DIR ?? temporary, app.program);
      mkdirSync(cwd, { recursive: true });
      const start =
        app.release === release
          ? { command: [app.program] }
          : { command: [LAUNCHER, EXPLORE_TREE!, app.program], allow_read: [EXPLORE_TREE!, LAUNCHER] };
      figures.push(...(await score(openSession({ cwd }), app, start)));
    }
    return figures;
  });
}

async function score(session: Session, app: ListedApp, start: ExploreRequest): Promise<Figure[]> {
  const reruns = Number(EXPLORE_RERUNS);
  const request = {
    ...start,
    max_time: Number(EXPLORE_SECONDS),
    html: 'map.html',
    suite: reruns > 0 ? 'seer.suite.json' : undefined,
  };
  const result = await perform('explore', session, request);
  writeFileSync(join(session.cwd, 'result.json'), jsonText(result));
  const what = `${app.program} (${app.toolkit}, Debian ${app.release})`;
  const missed = missedOf(app, result);
  if (missed.length > 0) console.error(`${app.program} missed: ${missed.join(', ')}`);
  const { screens, effort, suite } = result;
  const figures = [
    shareAtLeast(`${what}: listed screens found`, app.screens.length - missed.length, app.screens.length, 90),
    {
      what: `${what}: all screens`,
      measured: `${screens.length} in ${Math.round(effort.seconds)} s${result.complete ? '' : ', incomplete'}, at a load of ${loadavg()[1]!.toFixed(0)}`,
      target: '',
      met: null,
    },
  ];
  if (!suite?.added.length) return figures;
  await perform('suite', session, {});
  await perform('approve', session, { all: true });
  let passed = 0;
  for (let run = 0; run < reruns; run++) {
    const { checks, counts } = await perform('suite', session, {});
    for (const { name, status, summary } of checks)
      if (status !== 'pass') console.error(`${app.program} ${name}: ${summary}`);
    passed += counts.pass;
  }
  return [
    ...figures,
    shareAtLeast(`${what}: reruns of its ${suite.added.length} checks`, passed, reruns * suite.added.length, 100),
  ];
}

/** A found screen stands for one listed screen at most. Scrolling on the way to it does not count. */
function missedOf(app: ListedApp, { screens }: ExploreResult): string[] {
  const free = screens.map(({ name }) => name);
  return app.screens.filter((listed) => {
    const index = free.findIndex((name) => new RegExp(`(^|/)${listed}$`).test(name));
    return index < 0 || !free.splice(index, 1);
  });
}
