import { SeerError } from './errors.ts';

/** A place in a request, such as ['steps', 2, 'click']. */
export type FieldPath = (string | number)[];

/** How the caller writes a field's name: a flag on the command line, the name itself elsewhere. */
export type Spelling = (field: string) => string;
type Problem = string | ((spell: Spelling) => string);

export const AS_FIELD: Spelling = (field) => `"${field}"`;

/** A mistake in a request. It keeps its place and its wording apart, so that each front end can name the place its own way. */
export class FieldError extends SeerError {
  readonly path: FieldPath;
  readonly problem: (spell: Spelling) => string;

  /** The problem follows the field's name: "must not be empty". With an empty path it is the whole sentence. */
  constructor(field: string | FieldPath, problem: Problem, nextAction?: string) {
    const path = [field].flat();
    const word = typeof problem === 'string' ? (): string => problem : problem;
    super('invalid_arguments', `${path.length > 0 ? `${AS_FIELD(formatPath(path))} ` : ''}${word(AS_FIELD)}`, {
      nextAction,
    });
    this.path = path;
    this.problem = word;
  }
}

export function formatPath(path: FieldPath): string {
  return path.map((part, depth) => (typeof part === 'number' ? `[${part}]` : depth > 0 ? `.${part}` : part)).join('');
}

/** Reads one part of a request, and places any mistake in it. */
export function inField<T>(path: FieldPath, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof SeerError)) throw error;
    const isPlaced = error instanceof FieldError && error.path.length > 0;
    if (isPlaced) throw new FieldError([...path, ...error.path], error.problem);
    throw new FieldError(path, error.message.startsWith('"') ? error.message : `is wrong: ${error.message}`);
  }
}

/** Those of the fields that the request gives. False is the same as leaving a switch out. */
export function givenFields<R, F extends keyof R>(request: R, ...fields: F[]): F[] {
  return fields.filter((field) => request[field] !== undefined && request[field] !== false);
}

/** Just these fields, without those that are not set. */
export function pickFields<R, F extends keyof R>(request: R, ...fields: F[]): Pick<R, F> {
  const set = fields.filter((field) => request[field] !== undefined);
  return Object.fromEntries(set.map((field) => [field, request[field]])) as Pick<R, F>;
}

export function refuseTogether<R>(request: R, ...fields: (keyof R & string)[]): void {
  const [first, second] = givenFields(request, ...fields);
  if (second) throw new FieldError([], (spell) => `${spell(first!)} and ${spell(second)} cannot be used together`);
}

/** The one of these fields that the request gives. */
export function chooseField<R, F extends keyof R & string>(request: R, ...fields: F[]): F {
  refuseTogether(request, ...fields);
  const [chosen] = givenFields(request, ...fields);
  if (chosen) return chosen;
  throw new FieldError(
    [],
    (spell) => `give one of ${fields.slice(0, -1).map(spell).join(', ')} and ${spell(fields.at(-1)!)}`,
  );
}

/** A field that takes one value or several. */
export function listOf<T>(value: T | T[] | undefined): T[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}
