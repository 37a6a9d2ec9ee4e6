/** An agent thinks for less than this between two calls. An open connection makes the display server do some work. */
const IDLE_MS = 60_000;

/** A connection, or a program that answers requests. */
export interface Keepable {
  /** Readies it for a call. False if it is of no more use. */
  resume(): Promise<boolean>;
  /** From now on it must not keep this process running. */
  rest(): void;
  close(): void | Promise<void>;
}

export interface Loan<T> {
  thing: T;
  /** What a call that was cut off has left may be in any state, so that is closed. */
  giveBack(isSound: boolean): Promise<void>;
}

/** Keeps connections from one call to the next. Each serves one call at a time. */
export class Keeper {
  private readonly idle: Map<Keepable, { key: string; timer: ReturnType<typeof setTimeout> }> = new Map();
  private readonly idleMs: number;
  private isClosed: boolean = false;

  constructor(idleMs: number = IDLE_MS) {
    this.idleMs = idleMs;
  }

  /** Things that are lent under one key are of one type. */
  async lend<T extends Keepable>(key: string, open: () => T | Promise<T>): Promise<Loan<T>> {
    const [known] = [...this.idle].find(([, entry]) => entry.key === key) ?? [];
    if (known) this.take(known);
    const isUsable = await known?.resume();
    if (!isUsable) await known?.close();
    const thing = isUsable ? (known as T) : await open();
    const giveBack = async (isSound: boolean): Promise<void> => {
      if (!isSound || this.isClosed) return thing.close();
      thing.rest();
      this.idle.set(thing, { key, timer: setTimeout(() => void this.take(thing).close(), this.idleMs).unref() });
    };
    return { thing, giveBack };
  }

  /** What is out on loan is closed when it comes back. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.idle.keys()].map((thing) => this.take(thing).close()));
  }

  private take(thing: Keepable): Keepable {
    clearTimeout(this.idle.get(thing)?.timer);
    this.idle.delete(thing);
    return thing;
  }
}

/** With no keeper, it is opened for this one use. */
export async function borrow<T extends Keepable>(
  keeper: Keeper | undefined,
  key: string,
  open: () => T | Promise<T>,
): Promise<Loan<T>> {
  if (keeper) return keeper.lend(key, open);
  const thing = await open();
  return { thing, giveBack: async () => thing.close() };
}
