import { SeerError, usageError } from '../../base/errors.ts';
import { FieldError } from '../../base/fields.ts';
import { seerVersion } from '../../base/install.ts';
import type { Session } from '../../base/session.ts';
import { withHousekeeping } from '../../workflows/clean/housekeeping.ts';
import { type Arguments, parseArguments } from '../terminal/arguments.ts';
import type { Command, Outcome, Program } from '../terminal/command.ts';
import { inFlagWords, outputsFrom } from '../terminal/flag-request.ts';
import { commandHelp, programHelp } from '../terminal/help.ts';
import { type Printing, printFailure, printOutcome, type Streams } from './output.ts';
import { findCommand, SEEN, SEER } from './table.ts';

/** A command line, with its command looked up. */
export interface Invocation {
  program: Program;
  words: string[];
  found: ReturnType<typeof findCommand>;
  printing: Printing;
}

/** `invokedAs` is "seer", "seen" or a command's own name. */
export function readInvocation(invokedAs: string, argv: string[], streams: Streams): Invocation {
  const program = invokedAs === SEEN.name ? SEEN : SEER;
  const words = program === SEER && findCommand(SEER, [invokedAs]) ? [invokedAs, ...argv] : commandFirst(program, argv);
  const found = findCommand(program, words);
  return { program, words, found, printing: printingFor(program, found?.command, streams) };
}

/** Runs the command, prints how it ended and returns the exit code. It prints only once `mayPrint` has resolved. */
export async function dispatch(
  session: Session,
  { program, words, found, printing }: Invocation,
  mayPrint?: () => Promise<void>,
): Promise<number> {
  try {
    refuseOldNode();
    if (!found) return printOutcome(printing, withoutCommand(program, words), false);
    const args = parseArguments(found.command, found.rest);
    printing.brief = args.has('brief');
    const outcome = args.has('help')
      ? { lines: [commandHelp(program, found.command)] }
      : await runCommand(session, found.command, args);
    await mayPrint?.();
    return printOutcome(printing, outcome, args.has('json'));
  } catch (error) {
    await mayPrint?.();
    return printFailure(printing, error instanceof FieldError && found ? inFlagWords(found.command, error) : error);
  }
}

async function runCommand(session: Session, command: Command, args: Arguments): Promise<Outcome> {
  const handler = await command.load();
  const context = { programs: { seer: SEER, seen: SEEN }, command };
  return withHousekeeping(session, outputsFrom(command, args), () => handler(session, args, context));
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

function printingFor(program: Program, command: Command | undefined, streams: Streams): Printing {
  if (command) return { ...command, operation: command.operation ?? command.name, streams };
  return { output: program === SEER ? 'envelope' : 'plain', operation: null, exitCodes: { usage: 64 }, streams };
}
