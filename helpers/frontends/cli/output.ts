import { type Envelope, EXIT_CODES, errorEnvelope } from '../../base/envelope.ts';
import { toSeerError } from '../../base/errors.ts';
import { assertSchema } from '../../base/validate.ts';
import { printableJson } from '../../base/words.ts';
import { briefOf } from '../terminal/brief.ts';
import type { Command, Outcome } from '../terminal/command.ts';
import { printErr, printMessage, printOut, stderrIsTerminal } from '../terminal/streams.ts';

export type Printing = Pick<Command, 'output' | 'schema' | 'exitCodes'> & { operation: string | null; brief?: boolean };

/** Checks an outcome against its schema, prints it and returns the exit code. */
export function printOutcome(printing: Printing, outcome: Outcome, wantsJson: boolean): number {
  if ('result' in outcome) {
    assertSchema(printing.schema ?? 'error', outcome.result);
    const exitCode = printEnvelope(printing, outcome.result);
    if (outcome.summary && !printing.brief && stderrIsTerminal()) printErr(outcome.summary);
    return exitCode;
  }
  if (outcome.json !== undefined && printing.schema) assertSchema(printing.schema, outcome.json);
  if (wantsJson && outcome.json !== undefined) printOut(printableJson(outcome.json));
  else for (const line of outcome.lines) printOut(line);
  return outcome.exitCode ?? 0;
}

export function printFailure(printing: Printing, thrown: unknown): number {
  const error = toSeerError(thrown);
  if (process.env.SEER_DEBUG) printErr(String((error.cause instanceof Error ? error.cause : error).stack));
  if (printing.output === 'envelope') {
    const result = errorEnvelope(printing.operation, error);
    assertSchema('error', result);
    try {
      return printEnvelope(printing, result);
    } catch {
      // Stdout itself is what failed, as on a full disk; stderr can still say so.
      printMessage('error', error.message);
      return EXIT_CODES.error;
    }
  }
  printMessage('error', error.message);
  printMessage('hint', error.nextAction);
  const { usage = 1, failure = 1 } = printing.exitCodes ?? {};
  return error.extras.exitCode ?? (error.code === 'invalid_arguments' ? usage : failure);
}

function printEnvelope({ brief }: Printing, result: Envelope): number {
  if (brief) {
    printOut(briefOf(result, process.cwd()));
    return EXIT_CODES[result.status];
  }
  printOut(printableJson(result));
  if (result.error) printMessage('error', result.error.message);
  if (result.recovery && stderrIsTerminal()) printMessage('hint', result.recovery.next_action);
  return EXIT_CODES[result.status];
}
