import { join, relative, sep } from 'node:path';
import { SeerError } from '../../base/errors.ts';
import { outputPath } from '../../base/locations.ts';
import { foldPath, isInside } from '../../base/paths.ts';
import type { Session } from '../../base/session.ts';
import { LOOP_OUTPUTS, loopFolder } from '../../operations/evidence/loop.ts';
import type { Arguments } from '../terminal/arguments.ts';
import type { Command } from '../terminal/command.ts';
import { realPlaces } from './real-paths.ts';

const DEFAULT_OUTPUTS = ['capture', 'inspect', 'look', 'audit', 'match'];

export interface Output {
  path: string;
  label: string;
}

/** Every place that a call may write to, whether it names it or not. */
export function outputsOf(session: Session, command: Command, args: Arguments): Output[] {
  const loop = loopFolder(session, args.text('loop-dir'));
  const flags = Object.keys(command.flags).filter((name) => command.flags[name]!.writes);
  const implied = [
    ...('loop-dir' in command.flags ? LOOP_OUTPUTS.map((name) => join(loop, name)) : []),
    ...('window-id' in command.flags ? DEFAULT_OUTPUTS.map((name) => outputPath(session, name)) : []),
  ];
  return [
    ...flags.flatMap((name) => args.list(name).map((path) => ({ path, label: `--${name} ${path}` }))),
    ...implied.map((path) => ({ path, label: `the output folder ${path}` })),
  ];
}

/** An agent writes only in the project and in the output folders that the server's environment names. */
export function refuseStrays(session: Session, outputs: Output[]): void {
  const roots = [session.cwd, outputPath(session), loopFolder(session)].flatMap(realPlaces);
  // Even a new file there, such as index.lock or a ref, breaks the repository.
  const isInGit = (root: string, place: string): boolean => foldPath(relative(root, place)).split(sep).includes('.git');
  const isAllowed = (place: string): boolean => roots.some((root) => isInside(root, place) && !isInGit(root, place));
  for (const { path, label } of outputs) {
    const stray = realPlaces(path).find((place) => !isAllowed(place));
    if (!stray) continue;
    throw new SeerError('unsafe_path', `${label} leads to ${stray}, where MCP does not write`, {
      nextAction: `Give a path inside ${session.cwd} and outside .git, or leave the flag out.`,
    });
  }
}
