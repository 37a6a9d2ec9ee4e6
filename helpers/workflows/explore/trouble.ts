import { stripVTControlCharacters } from 'node:util';
import type { Crash } from '../../base/contracts/explore.ts';
import { hasCode, SeerError } from '../../base/errors.ts';
import { lastLines } from '../../base/program.ts';
import { poll } from '../../base/time.ts';
import type { App } from '../../operations/launch/app.ts';
import { describeExit } from '../../operations/launch/exits.ts';
import { observe } from '../../operations/observe/observe.ts';
import { AT_REST } from '../../operations/observe/patience.ts';
import type { AppSession } from '../../operations/observe/watched.ts';

const LOG_LINES = 40;
const MAX_SUMMARY = 200;
/** An app that is ending loses its windows and its tree first. */
const EXIT_NOTICE_MS = 600;
/** How an error that nothing caught is logged. The group is the line that names it. */
const UNCAUGHT =
  /Traceback \(most recent call last\).*\n(?:[ \t].*\n)*(\S.*)|^(.*(?:Exception in thread|panicked at|JS ERROR|\b(?:Uncaught|Unhandled)\b.*(?:Error|[Ee]xception)|\b(?:Type|Reference|Range)Error: ).*)/m;

export type Trouble = Pick<Crash, 'kind' | 'summary' | 'log'>;

/** Reads an app's output as it grows. */
export class LogWatch {
  private readonly app: App;
  private read: string = '';

  constructor(app: App) {
    this.app = app;
  }

  async newTraceback(): Promise<Trouble | undefined> {
    const [before, log] = [this.read, await logOf(this.app)];
    this.read = log;
    // A long log loses its middle, and then only the lines can be compared.
    const known = new Set(log.startsWith(before) ? [] : before.split('\n'));
    const added =
      known.size === 0
        ? log.slice(before.length)
        : log
            .split('\n')
            .filter((line) => !known.has(line) || /^(\s|Traceback)/.test(line))
            .join('\n');
    const [found, last, only] = UNCAUGHT.exec(added) ?? [];
    if (found === undefined) return undefined;
    const line = (last ?? only)!.replace(/^\(\S+:\d+\): |\d\d:\d\d:\d\d\.\d+: /g, '').trim();
    return {
      kind: 'traceback',
      summary: `The app logged ${line.slice(0, MAX_SUMMARY)}`,
      log: lastLines(added, LOG_LINES),
    };
  }
}

/** What is wrong with the app, if that is why a step or a look failed. A program that is one question exits with 1 if it `wasDeclined`. */
export async function troubleFrom(
  error: unknown,
  session: AppSession,
  wasDeclined: boolean,
): Promise<Trouble | 'quit' | undefined> {
  const { watched, signal } = session;
  const app = watched.launched!;
  const told = async (kind: Crash['kind'], summary: string): Promise<Trouble> => ({
    kind,
    summary,
    log: lastLines(await logOf(app), LOG_LINES),
  });
  if (hasCode(error, 'app_unresponsive') && (await staysSilent(session)))
    return told('freeze', 'The app stopped answering');
  const exit = await poll({ timeoutMs: EXIT_NOTICE_MS, intervalMs: 25, signal }, app.exit);
  if (exit?.exitCode === 1 && wasDeclined) return 'quit';
  if (exit && exit.exitCode !== 0) return told('crash', `The app ${describeExit(exit)}`);
  return hasCode(error, 'app_exited') ? 'quit' : undefined;
}

/** Several copies at once can starve one for a while, which is no fault of the app's. */
async function staysSilent(session: AppSession): Promise<boolean> {
  try {
    await observe(session, { patience: AT_REST, elements: 'wanted' });
    return false;
  } catch (error) {
    session.signal.throwIfAborted();
    if (!(error instanceof SeerError)) throw error;
    return error.code === 'app_unresponsive';
  }
}

async function logOf(app: App): Promise<string> {
  return stripVTControlCharacters((await app.log()).toString()).replaceAll('\r\n', '\n');
}
