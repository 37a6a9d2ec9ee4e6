import { readFileSync } from 'node:fs';
import type { ErrorCode } from '../../base/error-codes.ts';
import { SeerError } from '../../base/errors.ts';
import { packagePath } from '../../base/install.ts';
import { lastLines, runProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { withDeadline } from '../../base/time.ts';
import { noteAnswer } from '../common/answer-log.ts';

/** The files in jxa/ that make each script, after common.js. */
const SOURCES = {
  windows: ['elements', 'ax', 'windows'],
  tree: ['elements', 'ax', 'tree'],
  'system-events tree': ['elements', 'system-events', 'tree'],
  input: ['elements', 'ax', 'input'],
  bundle: ['bundle'],
  displays: ['displays'],
  text: ['text'],
  session: ['session'],
  sample: ['sample'],
} as const;
export type Script = keyof typeof SOURCES;

export const INSTALL_FFMPEG = 'brew install ffmpeg';
export const SYSTEM_PATH_HINT = 'It ships with macOS: run export PATH="$PATH:/usr/bin:/usr/sbin"';
/** For steps that normally take a fraction of a second, so that a stuck one cannot hold a command for ever. */
const QUICK_STEP_SECONDS = 30;

export interface ScriptOptions {
  /** Reaches the script as JSON on stdin. */
  input?: unknown;
  /** The code for a script that throws or crashes. */
  failure?: ErrorCode;
}

/** Runs one of our JXA scripts and returns the facts it gathered. The request is data, never part of the source. */
export async function runScript<T>(
  session: Session,
  script: Script,
  request: object,
  options: ScriptOptions = {},
): Promise<T> {
  const { failure = 'subprocess_failed' } = options;
  const input = options.input === undefined ? undefined : asciiJson(options.input);
  const run = await runProgram(session, 'osascript', scriptArguments(script, request), {
    input,
    installHint: SYSTEM_PATH_HINT,
  });
  noteAnswer(session, { call: script, request, exitCode: run.exitCode, stdout: run.stdout, stderr: run.stderr });
  if (run.exitCode !== 0) {
    const cause = lastLines(run.stderr) || `it ended with ${run.signal ?? `exit code ${run.exitCode}`}`;
    throw new BrokenScript(failure, `osascript failed in Seer's ${script} script: ${cause}`, {
      nextAction: 'Run "seer selftest" and report its table.',
    });
  }
  const facts = factsIn(run.stdout);
  if (facts) return facts as T;
  throw new SeerError('invalid_subprocess_output', `osascript gave no readable answer to Seer's ${script} script`);
}

/** System frameworks sometimes log to stdout, before or after the answer. Undefined if there is none. */
export function factsIn(stdout: string): unknown {
  try {
    return JSON.parse(/\{"facts":\{.*\}\}/.exec(stdout)?.[0] ?? '{}').facts;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Whether a script threw or crashed, so that another way may still work. */
export function hasBroken(error: unknown): error is SeerError {
  return error instanceof BrokenScript;
}

class BrokenScript extends SeerError {}

export function scriptArguments(script: Script, request: object): string[] {
  const sources = ['common', ...SOURCES[script]].map((name) =>
    readFileSync(packagePath('helpers/desktop/macos/jxa', `${name}.js`), 'utf8'),
  );
  return ['-l', 'JavaScript', '-e', [`// Seer: ${script}`, ...sources].join('\n'), '--', asciiJson(request)];
}

export function quickly<T>(session: Session, program: string, work: (session: Session) => Promise<T>): Promise<T> {
  const late = new SeerError('subprocess_failed', `${program} did not finish within ${QUICK_STEP_SECONDS} s`, {
    nextAction: 'The Mac may be busy or asleep. Try again.',
  });
  return withDeadline(QUICK_STEP_SECONDS * 1000, late, session.signal, (signal) => work({ ...session, signal }));
}

/** ASCII survives whichever encoding osascript assumes. */
function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
