import { existsSync, realpathSync } from 'node:fs';
import { unlessGone } from '../../base/files.ts';
import { isInside } from '../../base/paths.ts';
import type { Session } from '../../base/session.ts';
import type { Problem } from './desktop.ts';

/** A system's way of confining an app. */
export interface Sandbox {
  /** The program that it needs, and how to get it. */
  program: string;
  installHint: string;
  /** Why an app could not be confined here, found by trying. */
  problems(session: Session): Promise<Problem[]>;
  /** Throws `sandbox_unavailable` for a command that it cannot confine. */
  enclose(session: Session, plan: SandboxPlan, command: string[]): Promise<Enclosure>;
}

export interface SandboxPlan {
  /** Thrown away afterwards. It holds `home`, and `files` if the app has a fresh working folder. */
  folder: string;
  cwd: string;
  network: boolean;
  /** All of the environment, but for what the desktop needs. */
  env: NodeJS.ProcessEnv;
  /** Beyond the system's own files. Of two for one path, the later wins. */
  grants: Grant[];
}

/** What runs a command in a sandbox. */
export interface Enclosure {
  /** Goes before the command. */
  prefix: string[];
  cwd: string;
  /** The path by which the app knows its working folder, if that is not `cwd`. */
  cwdInside?: string;
  env: NodeJS.ProcessEnv;
  /** Files that it reads from descriptor 4 onwards. */
  inputs: string[];
  /** Where the sandbox numbers its own processes: the system's pid for one of them. */
  pidOutside?(prefixPid: number, pidInside: number): Promise<number | undefined>;
}

export type Access = 'none' | 'read' | 'write';

export interface Grant {
  path: string;
  /** The last two depend on the folders above: one only opens what they hide, the other only closes what they open. */
  access: Access | 'at_least_read' | 'at_most_read';
}

/** It holds for a real path and all below it, until a later rule says otherwise. */
export interface Rule {
  path: string;
  access: Access;
}

/** The fewest rules that give these grants, outermost first. What no rule covers is hidden. */
export function rulesFor(grants: Grant[]): Rule[] {
  const real = grants.flatMap(({ path: given, access }) => {
    const path = realPathIfAny(given);
    return path ? { path, access } : [];
  });
  const rules: Rule[] = [];
  for (const path of [...new Set(real.map((grant) => grant.path))].sort((a, b) => a.length - b.length)) {
    const inherited = accessTo(rules, path);
    const access = real.filter((grant) => grant.path === path).reduce(applied, inherited);
    if (access !== inherited) rules.push({ path, access });
  }
  return rules;
}

/** Other programs' sockets are among the paths, and may go at any moment. */
export function realPathIfAny(path: string): string | undefined {
  return existsSync(path) ? unlessGone(() => realpathSync(path)) : undefined;
}

export function accessTo(rules: Rule[], realPath: string): Access {
  return rules.findLast(({ path }) => isInside(path, realPath))?.access ?? 'none';
}

/** The plan's working folder, unless the rules hide it, as they do the user's home. */
export function workingFolder(session: Session, { cwd, folder, env }: SandboxPlan, rules: Rule[]): string {
  if (isInside(folder, cwd)) return cwd;
  if (accessTo(rules, realpathSync(cwd)) !== 'none') return realpathSync(cwd);
  session.warn(`the sandbox hides ${cwd}, so the app starts in its own home; start it from a project's folder instead`);
  return env.HOME!;
}

function applied(current: Access, { access }: Grant): Access {
  if (access === 'at_least_read') return current === 'none' ? 'read' : current;
  if (access === 'at_most_read') return current === 'write' ? 'read' : current;
  return access;
}
