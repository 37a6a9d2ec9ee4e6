import { existsSync, realpathSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { systemCode } from '../../base/errors.ts';
import { outputPath } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import type { Grant, SandboxPlan } from '../../desktop/common/sandbox.ts';
import { SEARCH_PATHS } from '../../desktop/common/variables.ts';
import type { LaunchRequest } from './launch-request.ts';
import { findPrivateParts, MAX_SEARCHED_FOLDERS, type PrivateParts } from './private-parts.ts';
import { isTooWide, projectOf, toolsFor } from './sandbox-needs.ts';

/** Parts of a home where programs keep credentials, and which a search path may still name. */
const PRIVATE_IN_HOME: readonly string[] = ['.config', '.local', '.local/share', 'Library'];
/** Accounts without a home of their own are given one of these. */
const SYSTEM_HOME = /^(\/usr)?\/(s?bin)?$/;

/** What an app in a sandbox may see and change, on any system. `fixed` is the clean start's environment. */
export function planSandbox(
  session: Session,
  request: LaunchRequest,
  { folder, cwd, fixed }: { folder: string; cwd: string; fixed: NodeJS.ProcessEnv },
): SandboxPlan {
  const { network, readable, writable } = request.sandbox!;
  const homes = homesOf(session);
  const projects = [session.cwd, request.cwd].map((start) => projectOf(start, homes));
  const closed = homes.flatMap((home) => PRIVATE_IN_HOME.map((part) => join(home, part)));
  const needed = [
    ...projects,
    request.cwd,
    ...toolsFor({ ...session, cwd: request.cwd }, request.command, homes),
  ].filter((path) => existsSync(path) && !isTooWide(realpathSync(path)) && !closed.includes(realpathSync(path)));
  const { repositories, gitSettings, outputFolders } = privatePartsOf(
    session,
    [...projects, request.cwd, session.cwd],
    homes,
  );
  const granting = (access: Grant['access'], paths: string[]): Grant[] => paths.map((path) => ({ path, access }));
  // No list of the variables that hold secrets could be complete, so only known ones pass.
  const passed = Object.entries(session.env).filter(([name]) => SEARCH_PATHS.test(name));
  return {
    folder,
    cwd,
    network,
    env: { ...Object.fromEntries(passed), ...fixed },
    grants: [
      ...granting('at_least_read', needed),
      // Seer's output holds pictures of the user's screen, and CI systems leave their token in git's settings.
      ...granting('none', [...homes, outputPath(session), ...outputFolders, ...gitSettings]),
      // A hook that the app wrote would run outside the sandbox.
      ...granting('at_most_read', repositories),
      ...granting('read', readable),
      ...granting('write', writable),
    ],
  };
}

function privatePartsOf(session: Session, folders: string[], homes: string[]): PrivateParts {
  const shown = folders.map((path) => realpathSync(path)).filter((path) => !isTooWide(path) && !homes.includes(path));
  const parts = findPrivateParts(shown);
  if (!parts.isComplete)
    session.warn(
      `the project has over ${MAX_SEARCHED_FOLDERS} folders, so the sandbox may show a .seer folder or git's settings deep inside it`,
    );
  return parts;
}

function homesOf({ env }: Session): string[] {
  return [env.HOME, registeredHome()].flatMap((home) =>
    home && existsSync(home) && !SYSTEM_HOME.test(realpathSync(home)) ? realpathSync(home) : [],
  );
}

function registeredHome(): string | undefined {
  try {
    return userInfo().homedir;
  } catch (error) {
    // A container may run as a user that the system does not list.
    if (systemCode(error) === 'ERR_SYSTEM_ERROR') return undefined;
    throw error;
  }
}
