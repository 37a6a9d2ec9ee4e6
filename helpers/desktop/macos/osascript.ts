import { readFileSync } from 'node:fs';
import type { ErrorCode } from '../../base/error-codes.ts';
import { SeerError } from '../../base/errors.ts';
import { packagePath } from '../../base/install.ts';
import type { Session } from '../../base/session.ts';
import { withDeadline, withWindingDown } from '../../base/time.ts';
import { noteAnswer } from '../common/answer-log.ts';
import { type Asking, Queue } from './queue.ts';
import { Server } from './server.ts';

/** The files in jxa/ that make each script, beside common.js and serve.js. */
const SOURCES = {
  windows: ['elements', 'ax', 'windows'],
  tree: ['elements', 'ax', 'tree'],
  'system-events tree': ['elements', 'system-events', 'tree'],
  natures: ['elements', 'ax', 'natures'],
  input: ['elements', 'ax', 'menus', 'input'],
  hit: ['hit'],
  layout: ['layout'],
  apps: ['apps'],
  bundle: ['bundle'],
  displays: ['displays'],
  text: ['text'],
  session: ['session'],
} as const;
export type Script = keyof typeof SOURCES;

export const INSTALL_FFMPEG = 'brew install ffmpeg';
export const SYSTEM_PATH_HINT = 'It ships with macOS: run export PATH="$PATH:/usr/bin:/usr/sbin"';
/** For steps that normally take a fraction of a second, so that a stuck one cannot hold a command for ever. */
const QUICK_STEP_SECONDS = 30;

/** For a caller that has no deadline of its own. It leaves time to answer a prompt. */
const HUNG_SECONDS = 300;
/** The answer of an osascript that did nothing, since what it knows of the displays is out of date. */
const STALE = '{"stale":true}';

export interface ScriptOptions extends Omit<Asking, 'signal'> {
  /** Reaches the script beside the request, and is never logged. */
  input?: unknown;
  /** The code for a script that throws or crashes. */
  failure?: ErrorCode;
}

/** By the PATH on which osascript is found. */
const queues: Map<string | undefined, { queue: Queue; holders: number }> = new Map();

/** Keeps one osascript, from the first request on, for all who hold it. It ends when the last has let go. */
export function holdOsascript(session: Session): { queue: Queue; release(): Promise<void> } {
  const path = session.env.PATH;
  const shared = queues.get(path) ?? {
    queue: new Queue(() => new Server(session, serverArguments(), SYSTEM_PATH_HINT)),
    holders: 0,
  };
  queues.set(path, shared);
  shared.holders++;
  let isHeld = true;
  const release = async (): Promise<void> => {
    const isLast = isHeld && --shared.holders === 0;
    isHeld = false;
    if (!isLast) return;
    queues.delete(path);
    await shared.queue.close();
  };
  return { queue: shared.queue, release };
}

/** Runs one of our JXA scripts and returns the facts it gathered. The request is data, never part of the source. */
export async function runScript<T>(
  session: Session,
  script: Script,
  request: object,
  { failure = 'subprocess_failed', input, ...asking }: ScriptOptions = {},
): Promise<T> {
  const line = asciiJson({ script, request, input });
  const hung = new SeerError(failure, `osascript did not answer Seer's ${script} script within ${HUNG_SECONDS} s`);
  const { queue, release } = holdOsascript(session);
  const reply = await withWindingDown(HUNG_SECONDS * 1000, hung, session.signal, async (signal) => {
    const first = await queue.ask(line, { ...asking, signal });
    return 'line' in first && first.line === STALE ? queue.ask(line, { ...asking, signal, afresh: true }) : first;
  }).finally(release);
  const { facts, thrown: cause } = 'line' in reply ? answerIn(reply.line) : { thrown: reply.ending };
  const stdout = 'line' in reply && cause === undefined ? reply.line : '';
  noteAnswer(session, { call: script, request, exitCode: cause === undefined ? 0 : 1, stdout, stderr: cause ?? '' });
  if (cause !== undefined) {
    throw new BrokenScript(failure, `osascript failed in Seer's ${script} script: ${cause}`, {
      nextAction: 'Run "seer selftest" and report its table.',
    });
  }
  if (facts) return facts as T;
  throw new SeerError('invalid_subprocess_output', `osascript gave no readable answer to Seer's ${script} script`);
}

/** Empty for a line that is cut off. */
export function answerIn(line: string): { facts?: unknown; thrown?: string } {
  try {
    return JSON.parse(line);
  } catch (error) {
    if (error instanceof SyntaxError) return {};
    throw error;
  }
}

/** Whether a script threw or crashed, so that another way may still work. */
export function hasBroken(error: unknown): error is SeerError {
  return error instanceof BrokenScript;
}

/** For the `catch` of a script that Seer can do without. */
export function nullIfBroken(error: unknown): null {
  if (hasBroken(error)) return null;
  throw error;
}

class BrokenScript extends SeerError {}

export function sampleArguments(request: object): string[] {
  return ['-l', 'JavaScript', '-e', `// Seer: sample\n${sourceOf('common', 'sample')}`, '--', asciiJson(request)];
}

function serverArguments(): string[] {
  const scripts = Object.entries(SOURCES).map(
    ([name, files]) => `'${name}'() {\n${sourceOf(...files)}\nreturn gather;\n},`,
  );
  const source = ['// Seer: server', sourceOf('common', 'serve'), 'const SCRIPTS = {', ...scripts, '};'];
  return ['-l', 'JavaScript', '-e', source.join('\n')];
}

function sourceOf(...names: string[]): string {
  return names.map((name) => readFileSync(packagePath('helpers/desktop/macos/jxa', `${name}.js`), 'utf8')).join('\n');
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
