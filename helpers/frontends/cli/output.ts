import { type Envelope, EXIT_CODES, errorEnvelope } from '../../base/envelope.ts';
import { toSeerError } from '../../base/errors.ts';
import { assertSchema } from '../../base/validate.ts';
import { oneLine, printableJson } from '../../base/words.ts';
import { briefOfAny } from '../terminal/briefs.ts';
import type { Command, Outcome } from '../terminal/command.ts';

/** Each call prints whole lines. */
export interface Streams {
  out(text: string): void;
  err(text: string): void;
  errIsTerminal(): boolean;
}

export interface Printing extends Pick<Command, 'output' | 'schema' | 'exitCodes'> {
  operation: string | null;
  brief?: boolean;
  streams: Streams;
}

/** Checks an outcome against its schema, prints it and returns the exit code. */
export function printOutcome(printing: Printing, outcome: Outcome, wantsJson: boolean): number {
  const { streams } = printing;
  if ('result' in outcome) {
    assertSchema(printing.schema ?? 'error', outcome.result);
    const exitCode = printEnvelope(printing, outcome.result);
    if (outcome.summary && !printing.brief && streams.errIsTerminal()) streams.err(outcome.summary);
    return exitCode;
  }
  if (outcome.json !== undefined && printing.schema) assertSchema(printing.schema, outcome.json);
  if (wantsJson && outcome.json !== undefined) streams.out(printableJson(outcome.json));
  else for (const line of outcome.lines) streams.out(line);
  return outcome.exitCode ?? 0;
}

export function printFailure(printing: Printing, thrown: unknown): number {
  const { streams } = printing;
  const error = toSeerError(thrown);
  if (process.env.SEER_DEBUG) streams.err(String((error.cause instanceof Error ? error.cause : error).stack));
  if (printing.output === 'envelope') {
    const result = errorEnvelope(printing.operation, error);
    assertSchema('error', result);
    try {
      return printEnvelope(printing, result);
    } catch {
      // Stdout itself is what failed, as on a full disk; stderr can still say so.
      streams.err(labelled('error', error.message));
      return EXIT_CODES.error;
    }
  }
  streams.err(labelled('error', error.message));
  streams.err(labelled('hint', error.nextAction));
  const { usage = 1, failure = 1 } = printing.exitCodes ?? {};
  return error.extras.exitCode ?? (error.code === 'invalid_arguments' ? usage : failure);
}

/** One line, whatever the message quotes of an app's titles, labels or log. */
export function labelled(label: 'error' | 'warn' | 'hint', message: string): string {
  return `${label}: ${oneLine(message)}`;
}

function printEnvelope({ brief, streams }: Printing, result: Envelope): number {
  if (brief) {
    streams.out(briefOfAny(result, process.cwd()));
    return EXIT_CODES[result.status];
  }
  streams.out(printableJson(result));
  if (result.error) streams.err(labelled('error', result.error.message));
  if (result.recovery && streams.errIsTerminal()) streams.err(labelled('hint', result.recovery.next_action));
  return EXIT_CODES[result.status];
}
