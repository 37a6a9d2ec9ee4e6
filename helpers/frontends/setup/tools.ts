import { realpathSync } from 'node:fs';
import { launcherPath, packagePath } from '../../base/install.ts';
import { findProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { shellCommand } from '../../base/shell.ts';
import type { Harness } from './harnesses.ts';
import type { ServerEntry } from './server-entry.ts';

/** What differs between "seer setup" and "seen setup". */
export interface Tool {
  name: 'seer' | 'seen';
  /** The harness as this tool treats it. */
  adapt(harness: Harness): Harness;
  server(session: Session, projectRoot: string | undefined): ServerEntry;
  /** Whether a copy of the skill should be told where this install is. */
  recordsLocation(session: Session, project: boolean): boolean;
  /** Anything left for the user to do before it works. */
  warning(session: Session): string | undefined;
}

export const SEER_TOOL: Tool = {
  name: 'seer',
  adapt: (harness) => harness,
  server: (session, projectRoot) => ({
    name: 'seer',
    command: seerIsOnPath(session) ? 'seer' : launcherPath(),
    args: ['mcp', ...(projectRoot ? ['--project-root', projectRoot] : ['--here']), '--brief'],
  }),
  // A project's skill gets committed, so it holds this machine's path only if it cannot work without.
  recordsLocation: (session, project) => !project || !seerIsOnPath(session),
  warning: () => undefined,
};

export const SEEN_TOOL: Tool = {
  name: 'seen',
  // Its skill stays where Seen put it.
  adapt: ({ formerSkillsFolder, ...harness }) =>
    formerSkillsFolder ? { ...harness, skillsFolder: formerSkillsFolder, projectSteps: [] } : harness,
  // Exactly what Seen wrote, so that its users' entries count as current.
  server: () => ({ name: 'seen', command: 'seen', args: ['mcp'] }),
  recordsLocation: () => false,
  warning: (session) =>
    findProgram(session, 'seen')
      ? undefined
      : `agents start "seen" by name, and it is not on PATH. Run: ${shellCommand(['npm', 'install', '--global', packagePath()])}`,
};

function seerIsOnPath(session: Session): boolean {
  const found = findProgram(session, 'seer');
  // npx and "npm run" put node_modules/.bin on PATH for their own children only.
  return (
    found !== null && !found.includes('/node_modules/.bin/') && realpathSync(found) === realpathSync(launcherPath())
  );
}
