import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { SeerError } from '../../base/errors.ts';
import { findProgram, lastLines, runProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import type { Problem } from '../common/desktop.ts';
import type { Access, Enclosure, Grant, Rule, SandboxPlan } from '../common/sandbox.ts';
import { rulesFor, workingFolder } from '../common/sandbox.ts';
import { isOpenCommand } from './launch.ts';
import { SYSTEM_PATH_HINT } from './osascript.ts';

const PROGRAM = 'sandbox-exec';
/** Where people's own files are. */
const PERSONAL: readonly string[] = ['/Users', '/Volumes', '/tmp'];

// An app with a window needs services that no list could name, so the profile starts from allowing them. Later rules win.
const BASE = `(version 1)
(allow default)
(deny file-write*)
(allow file-write-data (literal "/dev/null") (literal "/dev/zero") (literal "/dev/dtracehelper") (subpath "/dev/fd"))
(deny network*)
(deny lsopen appleevent-send job-creation user-preference-write)
(deny signal)
(allow signal (target same-sandbox))
(deny mach-lookup (global-name "com.apple.SecurityServer") (global-name "com.apple.securityd.xpc") (global-name "com.apple.pasteboard.1"))`;
const NETWORK = `(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))
(allow network-bind network-inbound (local ip "*:*"))`;

/** Metadata stays readable, since a path cannot be resolved without that of the folders above it. */
const CLAUSES: Record<Access, (filter: string) => string> = {
  none: (filter) => `(deny file-read-data file-read-xattr file-write* ${filter})`,
  read: (filter) => `(allow file-read-data file-read-xattr ${filter})\n(deny file-write* ${filter})`,
  write: (filter) => `(allow file-read-data file-read-xattr file-write* ${filter})`,
};

export async function sandboxProblems(session: Session): Promise<Problem[]> {
  const problem = { name: PROGRAM, required: false, affects: '--sandbox' };
  if (!findProgram(session, PROGRAM)) return [{ ...problem, kind: 'program', fix: SYSTEM_PATH_HINT }];
  const { exitCode, stderr } = await runProgram(session, PROGRAM, ['-p', `${BASE}\n${NETWORK}`, '/usr/bin/true']);
  const fix = `Run Seer outside any other sandbox, such as an agent's: macOS does not nest them (${lastLines(stderr, 1)})`;
  return exitCode === 0 ? [] : [{ ...problem, kind: 'permission', fix }];
}

export function enclose(session: Session, plan: SandboxPlan, command: string[]): Enclosure {
  if (isOpenCommand(command))
    throw new SeerError('sandbox_unavailable', '"open" has launchd start the app, outside any sandbox', {
      nextAction: "Give the app's own program: -- My.app/Contents/MacOS/My",
    });
  const temporary = join(plan.folder, 'tmp');
  mkdirSync(temporary);
  const granting = (access: Access, paths: readonly string[]): Grant[] => paths.map((path) => ({ path, access }));
  const own = [plan.env.HOME!, temporary, join(plan.folder, 'files')];
  const rules = rulesFor([
    ...granting('read', ['/']),
    ...granting('none', PERSONAL),
    ...plan.grants,
    ...granting('write', own),
  ]);
  // BASE says what holds for the root.
  const exceptions = rules.slice(1);
  // Paths are parameters, so that none is ever read as part of the profile.
  const parameters = exceptions.flatMap(({ path }, index) => ['-D', `PATH_${index}=${path}`]);
  const profile = [
    BASE,
    ...(plan.network ? [NETWORK] : []),
    `(allow network* (subpath (param "OWN")))`,
    ...exceptions.map(clauseFor),
  ].join('\n');
  return {
    prefix: [
      findProgram(session, PROGRAM) ?? PROGRAM,
      '-D',
      `OWN=${realpathSync(plan.folder)}`,
      ...parameters,
      '-p',
      profile,
    ],
    cwd: workingFolder(session, plan, rules),
    env: { ...plan.env, TMPDIR: temporary, USER: session.env.USER },
    inputs: [],
  };
}

function clauseFor({ access }: Rule, index: number): string {
  return CLAUSES[access](`(subpath (param "PATH_${index}"))`);
}
