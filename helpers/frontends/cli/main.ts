import { existsSync, realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { SeerError, usageError } from '../../base/errors.ts';
import { FieldError } from '../../base/fields.ts';
import { seerVersion } from '../../base/install.ts';
import type { Session } from '../../base/session.ts';
import { openSession, runCleanups } from '../../base/session.ts';
import { withHousekeeping } from '../../workflows/clean/housekeeping.ts';
import { type Arguments, parseArguments } from '../terminal/arguments.ts';
import type { Command, Outcome, Program } from '../terminal/command.ts';
import { inFlagWords, outputsFrom } from '../terminal/flag-request.ts';
import { commandHelp, programHelp } from '../terminal/help.ts';
import { clearProgress, printErr, printMessage, showProgress } from '../terminal/streams.ts';
import { type Printing, printFailure, printOutcome } from './output.ts';
import { findCommand, SEEN, SEER } from './table.ts';

const SIGNAL_EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

/** Runs one command and exits. `invokedAs` is "seer", "seen" or a command's own name. */
export async function main(invokedAs: string, argv: string[]): Promise<never> {
  restoreCertificateSetting();
  const program = invokedAs === SEEN.name ? SEEN : SEER;
  const words = program === SEER && findCommand(SEER, [invokedAs]) ? [invokedAs, ...argv] : commandFirst(program, argv);
  const found = findCommand(program, words);
  const printing = printingFor(program, found?.command);
  const { session, unlessInterrupted } = watchSignals(printing, found?.command.handlesSignals ?? false);

  let exitCode: number;
  try {
    refuseOldNode();
    if (found) {
      const args = parseArguments(found.command, found.rest);
      printing.brief = args.has('brief');
      const outcome = args.has('help')
        ? { lines: [commandHelp(program, found.command)] }
        : await runCommand(session, found.command, args);
      await unlessInterrupted();
      exitCode = printOutcome(printing, outcome, args.has('json'));
    } else exitCode = printOutcome(printing, withoutCommand(program, words), false);
  } catch (error) {
    await unlessInterrupted();
    exitCode = printFailure(printing, error instanceof FieldError && found ? inFlagWords(found.command, error) : error);
  }
  return finish(exitCode);
}

async function runCommand(session: Session, command: Command, args: Arguments): Promise<Outcome> {
  const handler = await command.load();
  const context = { programs: { seer: SEER, seen: SEEN }, command };
  return withHousekeeping(session, outputsFrom(command, args), () => handler(session, args, context));
}

/** The entry point of the files in scripts/, under zx, Deno or a Node that runs TypeScript. */
export function runScript(name: string, scriptUrl: string): Promise<never> {
  // zx leaves its own path and flags before the script's.
  const script = realpathSync(fileURLToPath(scriptUrl));
  const position = process.argv.findIndex((word) => existsSync(word) && realpathSync(word) === script);
  return main(name, process.argv.slice(Math.max(position, 1) + 1));
}

/** "seer --json doctor" and "seer help verify" mean what they would with the flag after the command. */
function commandFirst(program: Program, argv: string[]): string[] {
  const [first, ...words] = argv;
  const found = first === '--json' || first === 'help' ? findCommand(program, words) : null;
  return found ? [...found.command.name.split(' '), first === 'help' ? '--help' : '--json', ...found.rest] : argv;
}

/** Debian 12 and Ubuntu 24.04 ship Node 18, which would fail later and less clearly. */
function refuseOldNode(): void {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 2) || (major === 20 && minor >= 19)) return;
  throw new SeerError('dependency_missing', `Node.js ${process.versions.node} is too old for Seer`, {
    nextAction: 'Install a current Node.js from https://nodejs.org: 20.19, 22.2 or later.',
  });
}

function withoutCommand(program: Program, words: string[]): Outcome {
  const [first] = words;
  const isGroup = program.commands.some((command) => command.name.startsWith(`${first} `));
  const asksHelp = (word: string | undefined): boolean => word === '--help' || word === '-h' || word === 'help';
  if (asksHelp(first) || (isGroup && asksHelp(words[1]))) return { lines: [programHelp(program)] };
  if (first === '--version') return { lines: [seerVersion()] };
  const typed = words.slice(0, isGroup ? 2 : 1).join(' ');
  const problem = first === undefined ? 'a command is required' : `unknown command ${JSON.stringify(typed)}`;
  throw usageError(problem, `Run "${program.name} --help" to list the commands.`);
}

function printingFor(program: Program, command: Command | undefined): Printing {
  if (command) return { ...command, operation: command.operation ?? command.name };
  return { output: program === SEER ? 'envelope' : 'plain', operation: null, exitCodes: { usage: 64 } };
}

/** Ends the process on a signal or a stray exception, once the cleanups have run. */
function watchSignals(printing: Printing, handled: boolean): { session: Session; unlessInterrupted(): Promise<void> } {
  const controller = new AbortController();
  const session = openSession({
    signal: controller.signal,
    stdin: () => process.stdin,
    warn: (message) => printMessage('warn', message),
    note: printErr,
    progress: showProgress,
  });
  let ending: Promise<never> | undefined;
  const end = async (error: unknown, exitCode?: number): Promise<never> => {
    await runCleanups(session);
    const failureCode = printFailure(printing, error);
    return finish(exitCode ?? failureCode);
  };
  for (const [name, exitCode] of Object.entries(SIGNAL_EXIT_CODES)) {
    process.on(name, () => {
      controller.abort(new SeerError('interrupted', `stopped by ${name}`, { exitCode, cause: name }));
      if (!handled) ending ??= end(controller.signal.reason, exitCode);
    });
  }
  // Node would exit with 1, which callers read as a failed check.
  process.on('uncaughtException', (error) => {
    ending ??= end(error).catch(() => process.exit(2));
  });
  process.on('beforeExit', () => {
    ending ??= end(new Error('the command stopped without a result'));
  });
  return { session, unlessInterrupted: async () => ending };
}

function finish(exitCode: number): never {
  clearProgress();
  return process.exit(exitCode);
}

/** Undoes what scripts/seer does to start quickly. */
function restoreCertificateSetting(): void {
  if (!process.env.SEER_KEPT_CA_CERTS) return;
  process.env.NODE_EXTRA_CA_CERTS = process.env.SEER_KEPT_CA_CERTS;
  delete process.env.SEER_KEPT_CA_CERTS;
}
