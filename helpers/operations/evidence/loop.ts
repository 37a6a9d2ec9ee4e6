import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { outputPath, pathIn } from '../../base/locations.ts';
import { DEFAULT_OUTPUT_FOLDER, keepPrivate } from '../../base/privacy.ts';
import type { Session } from '../../base/session.ts';
import { runStem } from './names.ts';

/** In the loop folder: the result of the latest suite or merge. */
export const LAST_SUITE_NAME = 'last-suite.json';

/** The folders in it that checks write to. */
export const LOOP_OUTPUTS: string[] = ['runs', 'latest', 'history', 'diffs', 'reports', 'last-run', 'unfinished'];

/** The folder of baselines, runs and history. */
export function loopFolder(session: Session, override?: string): string {
  const loop = chooseLoopFolder(session, override);
  keepLoopPrivate(loop);
  return loop;
}

export function keepLoopPrivate(loop: string): void {
  for (const name of [...LOOP_OUTPUTS, 'baselines', 'replaced', LAST_SUITE_NAME]) keepPrivate(join(loop, name));
}

function chooseLoopFolder(session: Session, override?: string): string {
  const chosen = override || session.env.SEER_LOOP_DIR;
  if (chosen) return pathIn(session, chosen);
  const root = outputPath(session);
  // Early versions kept these folders directly under the output folder.
  const isEarlyLayout = existsSync(join(root, 'baselines')) && !existsSync(join(root, 'loop', 'baselines'));
  return isEarlyLayout ? root : outputPath(session, 'loop');
}

/** The loop folder of a shell with none of Seer's variables set. A command printed for a person must name any other. */
export function defaultLoopFolder(session: Session): string {
  return pathIn(session, DEFAULT_OUTPUT_FOLDER, 'loop');
}

/** The file that holds the ID of a name's newest run. Folder names cannot tell: they hold local time, in seconds. */
export function lastRunPath(loop: string, name: string): string {
  // "ios/home" and "ios_home" are two checks where baselines are nested, so a look-alike keeps the slash.
  return join(loop, 'last-run', `${runStem(name.replaceAll('/', '\u2215'))}.txt`);
}

/** Called as a check starts: if it ends without a run, "approve NAME" must not fall back to an older picture. */
export function forgetLastRun(loop: string, name: string): void {
  rmSync(lastRunPath(loop, name), { force: true });
}
