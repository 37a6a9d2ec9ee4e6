import { join } from 'node:path';
import { sha256 } from '../../helpers/base/files.ts';
import { openSession } from '../../helpers/base/session.ts';
import { openImage } from '../../helpers/core/image/decode.ts';
import { encodePng } from '../../helpers/core/image/png-encode.ts';
import { BaseMemory } from '../../helpers/workflows/diff/base-memory.ts';
import { tell } from '../../helpers/workflows/diff/evidence.ts';
import { groupsOf, withRenamedWays } from '../../helpers/workflows/diff/groups.ts';
import { resultOf } from '../../helpers/workflows/diff/result.ts';
import { runTrials } from '../../helpers/workflows/diff/trials.ts';
import { readView } from '../corpus/store.ts';
import { cleanEnv, tempDir } from '../support/cli.ts';

/** A start that showed a view of the corpus. `edit` may change the view first. */
export async function seen(name, facts = {}, edit = () => {}) {
  const view = readView(name);
  edit(view);
  const bytes = await encodePng(view.image);
  const elements = {
    ...{ schema_version: 1, source: 'seer.elements', image_sha256: sha256(bytes), scale: view.scale, complete: true },
    window_title: view.layers[0].title,
    elements: view.elements,
    layers: view.layers.map(({ corner: _, ...layer }) => layer),
  };
  const capture = { sidecar: null, reason: 'missing_sidecar' };
  const image = await openImage(bytes, name);
  return {
    subject: { image, sha256: sha256(bytes), sourcePath: null, capture, elements, stale: [] },
    ...{
      findings: [],
      failedAssertions: [],
      logged: [],
      printed: [],
      restless: { ignore_elements: [], ignore_rects: [] },
    },
    ...facts,
  };
}

/**
 * All that a diff does between its starts and its result. Each screen is [the base's starts, the working tree's], in
 * order, and the last of each repeats.
 */
export async function replayDiff(screens, cache = tempDir()) {
  const cwd = tempDir();
  const session = openSession({ cwd, env: cleanEnv() });
  const folder = join(cwd, 'evidence');
  const starts = [];
  const camera = {
    async shoot(side, name) {
      const shots = [screens[name][side === 'base' ? 0 : 1]].flat();
      const earlier = starts.filter((start) => start === `${side} ${name}`).length;
      starts.push(`${side} ${name}`);
      return shots[Math.min(earlier, shots.length - 1)];
    },
  };
  const lookout = { session, camera, memory: new BaseMemory(session, cache, 'one base'), loop: folder };
  const listed = Object.keys(screens).map((name) => ({ name, fields: { command: ['app'] } }));
  const kept = [];
  for (const trial of await runTrials(lookout, listed)) kept.push(await tell(session, trial, false));
  const told = withRenamedWays(kept);
  const groups = groupsOf(told, folder).map(({ group }) => group);
  const result = resultOf(told, groups, {
    ...{ base: { name: 'main', commit: null }, complete: true, notes: [], inheritedCrashes: 0, startAdvice: '' },
    effort: { base_starts: 0, head_starts: 0, seconds: 0 },
    artifacts: { folder, markdown: null, html: null },
  });
  return { result, starts, lines: groups.map(({ summary, screens: names }) => `${summary} [${names}]`) };
}
