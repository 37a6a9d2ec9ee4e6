import { existsSync, mkdirSync, statSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { isTaken } from '../../base/paths.ts';
import type { Session } from '../../base/session.ts';
import type { NoticeProcesses } from '../../desktop/common/backend.ts';
import type { SandboxPlan } from '../../desktop/common/sandbox.ts';
import { PERSONAL } from '../../desktop/common/variables.ts';
import { backendOf } from '../../desktop/registry.ts';
import { copyTree } from './copy-tree.ts';
import type { LaunchRequest } from './launch-request.ts';
import { planSandbox } from './sandbox-plan.ts';
import { textScaleOn } from './text-scale.ts';

/** A command that is ready to run. */
export interface Start {
  command: string[];
  cwd: string;
  /** For the command alone, not for the desktop's services. */
  env: NodeJS.ProcessEnv;
  sandbox?: SandboxPlan;
  notice?: NoticeProcesses;
}

/** Makes the fresh home and working folder that the request asks for, in `folder`. `env` is for all that runs with the app. */
export async function furnish(
  session: Session,
  request: LaunchRequest,
  folder: string,
): Promise<{ env: NodeJS.ProcessEnv; start: Start }> {
  let start: Start = { command: request.command, cwd: request.cwd, env: request.env };
  if (request.files) {
    const cwd = join(folder, 'files');
    copyTree(request.files, cwd, { writable: true });
    const command = request.command.map((word) =>
      isLeftBehind(word, request.cwd, cwd) ? resolve(request.cwd, word) : word,
    );
    start = { command, cwd, env: { SEER_PROJECT: request.cwd, ...request.env } };
  }
  if (!request.clean) return { env: session.env, start };
  const home = join(folder, 'home');
  if (request.home) copyTree(request.home, home, { writable: false });
  else mkdirSync(home);
  const fixed = { HOME: home, TZ: 'UTC', ...(await backendOf(session).cleanVariables(session, home)) };
  if (request.textScale) {
    const there = { ...session, cwd: request.cwd };
    const { command, env } = await textScaleOn(session).enlarge(there, request.textScale, home, start.command);
    start = { ...start, command, env: { ...start.env, ...env } };
  }
  const kept = Object.entries(session.env).filter(([name]) => !PERSONAL.test(name));
  const sandbox = request.sandbox && planSandbox(session, request, { folder, cwd: start.cwd, fixed });
  return { env: { ...Object.fromEntries(kept), ...fixed }, start: { ...start, sandbox } };
}

/** Whether a word of the command names something in its usual folder, such as the program, that the fresh one lacks. */
function isLeftBehind(word: string, usual: string, fresh: string): boolean {
  if (isAbsolute(word) || !existsSync(resolve(usual, word)) || isTaken(resolve(fresh, word))) return false;
  // A bare word that matches a folder is more likely a subcommand, such as "build" or "test".
  return word.includes('/') || (word.includes('.') && statSync(resolve(usual, word)).isFile());
}
