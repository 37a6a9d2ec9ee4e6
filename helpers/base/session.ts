import type { Readable } from 'node:stream';
import type { Keeper } from './keeper.ts';

export type Stdin = Readable & { isTTY?: boolean; setRawMode?(raw: boolean): unknown };
type Cleanup = () => void | Promise<void>;

export interface SavedPicture {
  bytes: Buffer;
  decode(): Promise<{ width: number; height: number; data: Uint8Array }>;
}

/** All that an operation knows of its surroundings. A copy with another signal or environment shares the clean-ups. */
export interface Session {
  /** The absolute folder that relative paths start from. */
  cwd: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  /** How long a display server may stay silent, for work that has a timeout. */
  patienceMs?: number;
  cleanups: Set<() => Promise<void>>;
  /** Where one process serves many calls, it holds their connections to the desktop. */
  keeper?: Keeper;
  /** Told while the work only waits to see whether a view stays still, so that other work can be let in. */
  onRest?(isResting: boolean): void;
  /** Told of the picture that a result is about, so that whoever shows it need not decode its file again. */
  onPicture?(picture: SavedPicture): void;
  /** What the path "-" reads, where the caller has such a stream. */
  stdin?: () => Stdin;
  warn(message: string): void;
  /** A line for people. */
  note(message: string): void;
  /** A status line that replaces the one before. */
  progress(message: string): void;
}

/** A silent session in this process's folder and environment, except for what is given. */
export function openSession(given: Partial<Session> = {}): Session {
  const ignore = (): void => {};
  return {
    cwd: given.cwd ?? process.cwd(),
    env: process.env,
    signal: new AbortController().signal,
    cleanups: new Set(),
    warn: ignore,
    note: ignore,
    progress: ignore,
    ...given,
  };
}

/** For work that must finish after an interruption, such as ending an app. */
export function uninterrupted<S extends Session>(session: S): S {
  return { ...session, signal: new AbortController().signal };
}

/** Runs the work, then the cleanup. The cleanup also runs when the session is ended first. */
export async function withCleanup<T>({ cleanups }: Session, cleanup: Cleanup, work: () => Promise<T>): Promise<T> {
  let started: Promise<void> | undefined;
  const once = (): Promise<void> => {
    started ??= Promise.resolve().then(cleanup);
    return started;
  };
  cleanups.add(once);
  try {
    return await work();
  } finally {
    await once().finally(() => cleanups.delete(once));
  }
}

/** Newest first, so an app is closed before the desktop it runs on. */
export async function runCleanups({ cleanups }: Session): Promise<void> {
  for (const cleanup of [...cleanups].reverse()) await Promise.allSettled([cleanup()]);
}
