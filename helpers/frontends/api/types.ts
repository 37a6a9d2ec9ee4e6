import type { Requests, Results } from '../../workflows/operations.ts';

// The build turns this file into the package's type declarations, with the import written out from the contracts.

export interface SeerOptions {
  /** The folder that relative paths start from, and that holds `.seer`. Default: the process's, at this moment. */
  cwd?: string;
  /** Added to the process's environment; `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
}

/** What kept a command from a verdict. */
export interface ErrorResult {
  schema_version: 1;
  operation: string | null;
  status: 'error';
  error: { code: string; message: string };
  recovery: { retryable: boolean; next_action: string };
}

type Request<N extends keyof Requests> = Requests[N] & { signal?: AbortSignal };
type Result<N extends keyof Results> = Promise<Results[N] | ErrorResult>;

/** Each method resolves to the object that its command prints, errors included. None prints, exits or rejects. */
export interface Seer {
  /** Finds or starts an app, waits for it to settle, captures it and says what changed. */
  check(request: Request<'check'>): Result<'check'>;
  /** Shows an app as a picture and an outline. It gives no verdict. */
  look(request: Request<'look'>): Result<'look'>;
  /** Runs steps in a running app, and says what changed. */
  act(request: Request<'act'>): Result<'act'>;
  /** Looks for visual bugs, with no baseline. */
  audit(request: Request<'audit'>): Result<'audit'>;
  /** Says how an app differs from a picture of its design, or from a wireframe. */
  match(request: Request<'match'>): Result<'match'>;
  /** Starts an app in the sandbox, finds its screens and audits each. An aborted call keeps what was found. */
  explore(request: Request<'explore'>): Result<'explore'>;
  /** Compares an image with its approved baseline, and keeps the evidence. */
  verify(request: Request<'verify'>): Result<'verify'>;
  /** Compares two images, with no baseline and no history. */
  compare(request: Request<'compare'>): Result<'compare'>;
  windows(request?: Request<'windows'>): Result<'windows'>;
  capture(request?: Request<'capture'>): Result<'capture'>;
  wait(request: Request<'wait'>): Result<'wait'>;
  inspect(request: Request<'inspect'>): Result<'inspect'>;
  assert(request: Request<'assert'>): Result<'assert'>;
  suite(request?: Request<'suite'>): Result<'suite'>;
  /** Says what a branch changed on screen, with no baseline. */
  diff(request: Request<'diff'>): Result<'diff'>;
  init(request: Request<'init'>): Result<'init'>;
  merge(request: Request<'merge'>): Result<'merge'>;
  /** Makes a reviewed run's image its baseline. This is a person's decision. */
  approve(request: Request<'approve'>): Result<'approve'>;
  report(request: Request<'report'>): Result<'report'>;
  clean(request?: Request<'clean'>): Result<'clean'>;
  doctor(request?: Request<'doctor'>): Result<'doctor'>;
  diagnostics(request?: Request<'diagnostics'>): Result<'diagnostics'>;
  /** Interrupts the calls that are still running, and resolves once all that they started has ended. */
  close(): Promise<void>;
}

export type OpenSeer = (options?: SeerOptions) => Promise<Seer>;

/** Throws unless the result is a pass. The error's message has the changes and the paths of the evidence. */
export type AssertPass = <R extends { status: string }>(result: R) => asserts result is Exclude<R, { status: 'error' }>;
