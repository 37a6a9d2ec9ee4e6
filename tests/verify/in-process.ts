import { expectExit } from '../support/cli.ts';
import { seerInProcess } from '../support/in-process.ts';
import { project as spawningProject } from './support.ts';

/** A project whose commands run in this process. */
export function project(...content) {
  const here = spawningProject(...content);
  const seer = (args, options) => seerInProcess(args, { cwd: here.cwd, ...options });
  return { ...here, seer, verify: (...flags) => seer(['verify', 'now.png', 'home', ...flags]) };
}

export function verifyPair(baseline, current, ...flags) {
  return project({ baseline, 'now.png': current }).verify(...flags);
}

export async function changedPixels(baseline, current, ...flags) {
  const result = await verifyPair(baseline, current, ...flags);
  return expectExit(result, result.json.pixels_changed === 0 ? 0 : 1).pixels_changed;
}
