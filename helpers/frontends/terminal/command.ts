import type { Envelope } from '../../base/envelope.ts';
import type { Session } from '../../base/session.ts';
import type { Arguments } from './arguments.ts';

export interface Flag {
  help: string;
  /** The value's placeholder in help. A flag without one is a switch. */
  value?: string;
  repeatable?: boolean;
  /** The request's field, where it is not the flag's name with "_" for "-". */
  field?: string;
  /** Refuses a second value, where keeping only the last would skip a condition. */
  once?: boolean;
  /** The value is a place Seer writes to; the MCP server keeps these in the project and away from baselines. */
  writes?: boolean;
  /** Lets the MCP server pass this flag. It refuses every flag that does not say so. "input" needs --allow-input. */ mcp?:
    | boolean
    | 'input';
}

export interface Command {
  /** One word, or two for a subcommand ("watch start"). */
  name: string;
  summary: string;
  /** Its heading in the help. */
  job?: string;
  /** What follows the name in each form of the command. */
  usage: string[];
  flags: Record<string, Flag>;
  /** The request's field for each operand, by its label in `usage`. A label that ends in "…" takes the rest. */
  operands?: Record<string, string>;
  /** What follows "--" is a program to start, rather than more operands. */
  takesProgram?: boolean;
  /** "envelope" prints one JSON object always; "plain" prints lines, or JSON with --json, and errors on stderr. */
  output: 'envelope' | 'plain';
  /** The envelope's operation, where it is not the name. */
  operation?: string;
  /** The file in schemas/ that its JSON must satisfy. */
  schema?: string;
  /** For plain output; both default to 1. `others` tells the reference of codes that errors choose themselves. */
  exitCodes?: { usage?: number; failure?: number; others?: string };
  /** The command winds down by itself when the session's signal aborts. */
  handlesSignals?: boolean;
  /** Lets the MCP server run it. A command that does not say so is refused. */ mcp?: boolean | 'input';
  load: () => Promise<Handler>;
}

export interface Program {
  name: string;
  summary: string;
  commands: readonly Command[];
}

export type Handler = (session: Session, args: Arguments, context: Context) => Promise<Outcome>;

export interface Context {
  /** Both command tables, for the commands that describe or guard the others. */
  programs: { seer: Program; seen: Program };
  command: Command;
}

export type Outcome = EnvelopeOutcome | PlainOutcome;

export interface EnvelopeOutcome {
  result: Envelope;
  /** Shown on stderr when that is a terminal. */
  summary?: string;
}

export interface PlainOutcome {
  lines: string[];
  /** Printed instead of the lines under --json. */
  json?: unknown;
  exitCode?: number;
}
