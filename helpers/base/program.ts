import type { ChildProcess, StdioOptions } from 'node:child_process';
import which from 'which';
import { SeerError } from './errors.ts';
import { pathIn } from './locations.ts';
import type { Session } from './session.ts';
import { withCleanup } from './session.ts';
import { shellQuote } from './shell.ts';
import { abortable } from './time.ts';

export interface StartOptions {
  stdio?: StdioOptions;
  /** Gives the program its own process group, which Ctrl-C does not reach. */
  detached?: boolean;
  /** What to tell the user if the program is not installed. */
  installHint?: string;
}

export interface Exit {
  exitCode: number | null;
  signal: NodeJS.Signals | null;
}

export interface Started {
  child: ChildProcess;
  exited: Promise<Exit>;
}

export interface Finished extends Exit {
  stdout: string;
  stderr: string;
}

export function findProgram(session: Session, name: string): string | null {
  return which.sync(name.includes('/') ? pathIn(session, name) : name, { nothrow: true, path: session.env.PATH });
}

/** Runs a program for its text. A non-zero exit is the caller's to interpret; the session's signal kills it. */
export async function runProgram(
  session: Session,
  name: string,
  args: readonly string[],
  { input, installHint }: { input?: Buffer | string; installHint?: string } = {},
): Promise<Finished> {
  const { $ } = await import('zx/core');
  const { cwd, env, signal } = session;
  signal.throwIfAborted();
  requireInstalled(session, name, installHint);
  // sh is on every system whatever PATH says, and reads no start-up file.
  const shell = { shell: '/bin/sh', prefix: '', postfix: '', quote: shellQuote, quiet: true, nothrow: true };
  const running = $({ ...shell, cwd, env })`exec ${name} ${args}`;
  const { child } = running;
  // zx decodes each chunk alone, which would break a character that lies across two.
  child?.stdout?.setEncoding('utf8');
  // A program may exit without reading its input; its exit code tells the story.
  child?.stdin?.on('error', () => {}).end(input);
  return withCleanup(
    session,
    () => void child?.kill('SIGKILL'),
    () => abortable(running, signal),
  );
}

/** Starts a program in the session's folder and environment, and leaves its streams and its end to the caller. */
export async function startProgram(
  session: Session,
  name: string,
  args: readonly string[],
  { stdio = ['ignore', 'pipe', 'pipe'], detached, installHint }: StartOptions = {},
): Promise<Started> {
  const { spawn } = await import('node:child_process');
  const { cwd, env } = session;
  requireInstalled(session, name, installHint);
  // A path that cannot be run ends as it would in a shell: with the reason, and the exit code 126 or 127.
  const words = findProgram(session, name) ? [name, ...args] : ['/bin/sh', '-c', 'exec "$0"', name];
  const child = spawn(words[0]!, words.slice(1), { cwd, env: { ...env, PWD: cwd }, stdio, detached });
  const exited = new Promise<Exit>((done) => child.once('exit', (exitCode, signal) => done({ exitCode, signal })));
  return new Promise((resolve, reject) => {
    child.once('error', (error) =>
      reject(new SeerError('subprocess_failed', `cannot start ${name}: ${error.message}`)),
    );
    child.once('spawn', () => resolve({ child, exited }));
  });
}

export function requireInstalled(session: Session, name: string, nextAction: string | undefined): void {
  if (name.includes('/') || findProgram(session, name)) return;
  throw new SeerError('dependency_missing', `${name} is not installed or not on PATH`, { nextAction });
}

/** The end of a program's error output, where the cause usually is. */
export function lastLines(text: string, count: number = 5): string {
  return text.trim().split(/\r?\n/).slice(-count).join('\n').slice(-2000);
}
