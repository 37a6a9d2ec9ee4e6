import { SeerError } from '../../base/errors.ts';
import { FieldError } from '../../base/fields.ts';
import { validatorOf } from '../../base/validate.ts';
import { toNumber } from '../../base/values.ts';
import type { Arguments } from './arguments.ts';
import type { Command, Flag } from './command.ts';

type Row = Pick<Command, 'flags' | 'operands' | 'takesProgram'>;

/** The request that a command line stands for. Text that should be a number and is not stays text, for the operation to refuse. */
export function requestFrom(command: Row, args: Arguments, operation: string): Record<string, unknown> {
  const request: Record<string, unknown> = {};
  for (const [name, values] of args.flags) {
    const flag = command.flags[name];
    if (!flag || name === 'json' || name === 'brief') continue;
    const field = fieldOf(name, flag);
    if (!flag.value || flag.repeatable) request[field] = flag.value ? values : true;
    else {
      const { type } = validatorOf(`request-${operation}`).schema.properties?.[field] ?? {};
      const number = type === 'number' || type === 'integer' ? toNumber(values.at(-1)!, type === 'integer') : NaN;
      request[field] = Number.isNaN(number) ? values.at(-1) : number;
    }
  }
  for (const [index, [label, field]] of Object.entries(command.operands ?? {}).entries()) {
    if (index < args.operands.length)
      request[field] = label.endsWith('…') ? args.operands.slice(index) : args.operands[index];
  }
  if (Array.isArray(request.steps)) request.steps = request.steps.map(stepOf);
  if (args.program.length > 0) request.command = args.program;
  return request;
}

/** The fields of a command's request that name a place to write, each with what the command line gave for it. */
export function outputsFrom(command: Row, args?: Arguments): Record<string, string | undefined> {
  const flags = Object.entries(command.flags).filter(([, flag]) => flag.writes);
  const operands = Object.values(command.operands ?? {}).map((field, index) => [field, args?.operands[index]]);
  return Object.fromEntries([
    ...flags.map(([name, flag]) => [fieldOf(name, flag), args?.text(name)]),
    ...operands.filter(([field]) => field === 'out' || field === 'output'),
  ]);
}

function stepOf(word: string, index: number): unknown {
  if (!word.trimStart().startsWith('{')) return word;
  try {
    return JSON.parse(word);
  } catch {
    throw new FieldError(['steps', index], 'starts with "{", but is not JSON');
  }
}

/** A mistake in a request, in the words of the command line that made it. */
export function inFlagWords(command: Row, error: FieldError): SeerError {
  const spell = (field: string): string => {
    if (field === 'command' && command.takesProgram) return '-- COMMAND';
    const [operand] = Object.entries(command.operands ?? {}).find(([, own]) => own === field) ?? [];
    const [flag = field] = Object.entries(command.flags).find(([name, own]) => fieldOf(name, own) === field) ?? [];
    return operand?.replace('…', '') ?? (flag.startsWith('-') ? flag : `--${flag}`);
  };
  const [field, index, ...inner] = error.path;
  const step =
    field === 'steps' &&
    typeof index === 'number' &&
    [`step ${index + 1}`, ...inner.map((key) => `"${key}"`)].join(': ');
  const place = step ? `${step} ` : error.path.length > 0 ? `${spell(String(error.path[0]))} ` : '';
  return new SeerError(error.code, place + error.problem(spell), error.extras);
}

export function fieldOf(name: string, flag: Flag): string {
  return flag.field ?? name.replaceAll('-', '_');
}
