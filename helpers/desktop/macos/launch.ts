import { basename, resolve } from 'node:path';
import { hasCode } from '../../base/errors.ts';
import { findProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { shellQuote } from '../../base/shell.ts';
import type { Launch } from '../common/backend.ts';
import { MARK_PREFIX } from '../processes/family.ts';
import type { ProcessEntry } from '../processes/tables.ts';
import { PS_TABLE } from '../processes/tables.ts';
import { quickly, runScript } from './osascript.ts';
import { refuseAgentSandbox } from './windows.ts';

/** A line of ps whose program, rather than an argument, lies in an app bundle. */
const BUNDLED_PROGRAM = /^(?:\s*\S+){4}\s+(?:\/[^/]*[^/ ])*?\/([^/]+\.app)\/Contents\/MacOS\//;

/** One of the ways to name an app. */
interface Bundle {
  bundleId?: string;
  name?: string;
  path?: string | null;
}

export async function prepareLaunch(session: Session, given: string[], mark: string): Promise<Launch> {
  await refuseAgentSandbox(session);
  const script = scriptOf(given);
  const isOpen = isOpenCommand(given);
  // System Integrity Protection takes these away from Apple's own programs, sh and open among them.
  const stripped = Object.entries(session.env).flatMap(([name, value]) =>
    /^DYLD_\w+$/.test(name) ? `${name}=${value}` : [],
  );
  const flags = stripped.flatMap((variable) => ['--env', variable]);
  let command = given;
  if (script === undefined) command = isOpen ? given.toSpliced(1, 0, ...flags) : given;
  else if (stripped.length > 0) {
    const passing = isOpen
      ? script.replace(/\S+/, (open) => [open, ...flags.map(shellQuote)].join(' '))
      : `export ${stripped.map(shellQuote).join(' ')}\n${script}`;
    command = given.with(2, passing);
  }
  const bundle = isOpen ? await fileNameOf(openedBy(wordsIn(given).slice(1), session), session) : null;
  return { command, adopt: bundle ? await newcomer(bundle, mark, session) : undefined };
}

export function isOpenCommand(command: string[]): boolean {
  return basename(wordsIn(command)[0] ?? '') === 'open';
}

/** The bundle identifier of the app that a command names, or else the name of its program. */
export async function identityOf(session: Session, command: string[]): Promise<{ name: string; isBundle: boolean }> {
  const [program = '', ...args] = wordsIn(command);
  const path = /^.*\.app(?=\/Contents\/MacOS\/)/.exec(findProgram(session, program) ?? '')?.[0];
  const wanted = isOpenCommand(command) ? openedBy(args, session) : path ? { path } : null;
  const bundleId = wanted && (await findBundle(wanted, session))?.bundleId;
  return { name: bundleId || basename(program), isBundle: Boolean(bundleId) };
}

function wordsIn(command: string[]): string[] {
  const script = scriptOf(command);
  return script === undefined ? command : wordsOf(script);
}

function scriptOf(command: string[]): string | undefined {
  return command[0] === '/bin/sh' && command[1] === '-c' ? command[2] : undefined;
}

/** launchd starts what "open" asks for, and ps hides a restricted app's environment. So it is known by being new. */
async function newcomer(bundle: string, mark: string, session: Session): Promise<Launch['adopt']> {
  const folded = (name: string | undefined): string | undefined => name?.normalize().toLowerCase();
  const earlier = new Set((await PS_TABLE.list(session)).map(({ pid }) => pid));
  const isIt = ({ pid, environment }: ProcessEntry): boolean =>
    !earlier.has(pid) &&
    folded(BUNDLED_PROGRAM.exec(environment())?.[1]) === folded(bundle) &&
    (environment().includes(`${mark}=`) || !environment().includes(MARK_PREFIX));
  let found: number | undefined;
  return (table) => {
    // Once only: a copy that opens later is someone else's.
    found ??= table.find(isIt)?.pid;
    return table.find((entry) => entry.pid === found && isIt(entry))?.pid;
  };
}

/** The app that these arguments of "open" name, if they name one. */
function openedBy(all: string[], { cwd }: Session): Bundle | null {
  const args = all.includes('--args') ? all.slice(0, all.indexOf('--args')) : all;
  const after = (flag: RegExp): string | undefined => args.find((_, index) => flag.test(args[index - 1] ?? ''));
  const bundleId = after(/^-[A-Za-z]*b$/);
  if (bundleId) return { bundleId };
  const named = after(/^-[A-Za-z]*a$/);
  const app = named ?? args.find((word) => /\.app\/?$/i.test(word));
  if (!app) return null;
  const name = `${basename(app).replace(/\.app$/i, '')}.app`;
  return named && !app.includes('/') ? { name } : { name, path: resolve(cwd, app) };
}

async function fileNameOf(bundle: Bundle | null, session: Session): Promise<string | null> {
  return bundle && (bundle.name ?? basename((await findBundle(bundle, session))?.path ?? ''));
}

/** Without an answer, the app can still be found by its mark. */
function findBundle(wanted: Bundle, session: Session): Promise<Bundle | null> {
  return quickly(session, 'osascript', (limited) => runScript<Bundle>(limited, 'bundle', wanted)).catch((error) =>
    hasCode(error, 'subprocess_failed', 'invalid_subprocess_output') ? null : Promise.reject(error),
  );
}

/** Enough of the shell's quoting to find an app's name. The command itself is never rebuilt from these. */
function wordsOf(script: string): string[] {
  const words = script.match(/(?:"[^"]*"|'[^']*'|\\.|[^\s;&|])+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'|\\(.)/g, '$1$2$3'));
}
