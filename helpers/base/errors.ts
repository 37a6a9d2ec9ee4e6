import { ADVICE, type ErrorCode } from './error-codes.ts';

export interface ErrorExtras {
  /** Replaces the code's general advice. */
  nextAction?: string;
  /** Added to the top level of the JSON envelope. */
  fields?: Record<string, unknown>;
  /** For the path-printing scripts, whose exit codes vary by cause. */
  exitCode?: number;
  cause?: unknown;
}

/** A failure the user can act on: a stable code, the values involved and the next step. */
export class SeerError extends Error {
  readonly code: ErrorCode;
  readonly extras: ErrorExtras;

  constructor(code: ErrorCode, message: string, extras: ErrorExtras = {}) {
    super(message, { cause: extras.cause });
    this.code = code;
    this.extras = extras;
  }

  get nextAction(): string {
    return this.extras.nextAction ?? ADVICE[this.code];
  }

  with(extras: ErrorExtras): SeerError {
    const fields = { ...this.extras.fields, ...extras.fields };
    return new SeerError(this.code, this.message, { ...this.extras, ...extras, fields });
  }
}

export function usageError(message: string, nextAction?: string): SeerError {
  return new SeerError('invalid_arguments', message, { nextAction });
}

const FILESYSTEM_ADVICE: Record<string, string> = {
  ENOSPC: 'The disk is full: free some space (seer clean prunes old runs) and try again.',
  EDQUOT: 'Your disk quota is used up: free some space (seer clean prunes old runs) and try again.',
  EFBIG: 'The file would pass the limit on file size (ulimit -f): raise it and try again.',
  EROFS: 'That disk is read-only: set SEER_OUT_DIR, or the output flag, to a writable place.',
  EACCES: 'Permission was denied: fix the permissions, or set SEER_OUT_DIR to a writable folder.',
};

/** Names any thrown value: system-call failures are the filesystem's, the rest are our own faults. */
export function toSeerError(error: unknown): SeerError {
  if (error instanceof SeerError) return error;
  if (isOutOfMemory(error)) {
    const nextAction = 'Give Seer more memory, or use a smaller input.';
    return new SeerError('input_too_large', 'there is not enough memory for this input', { nextAction, cause: error });
  }
  const code = systemCode(error);
  if (code && /^E[A-Z0-9]+$/.test(code)) {
    return new SeerError('filesystem_error', messageOf(error), { nextAction: FILESYSTEM_ADVICE[code], cause: error });
  }
  return new SeerError('internal_error', messageOf(error), { cause: error });
}

export function isOutOfMemory(error: unknown): boolean {
  return error instanceof RangeError && error.message === 'Array buffer allocation failed';
}

export function systemCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? code : undefined;
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is SeerError {
  return error instanceof SeerError && codes.includes(error.code);
}

const UNREADABLE: ErrorCode[] = [
  'filesystem_error',
  'input_too_large',
  'invalid_input',
  'invalid_image',
  'invalid_evidence',
  'unsupported_schema',
  'unsafe_path',
  'evidence_tampered',
];

/** For a `catch` around a file that may be missing, closed to this user or damaged. Any other error is thrown again. */
export function nullIfUnreadable(error: unknown): null {
  if (UNREADABLE.includes(toSeerError(error).code)) return null;
  throw error;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
