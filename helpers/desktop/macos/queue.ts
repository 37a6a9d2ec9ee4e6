import { abortable } from '../../base/time.ts';
import type { Reply, Server } from './server.ts';

/** A request that takes longer waits for a frozen app, a prompt or Vision, and those behind it get another osascript. */
const SLOW_MS = 1000;
/** A first request also waits for osascript to start. */
const SLOW_FIRST_MS = 5000;
const MAX_SERVERS = 4;
/** The bridge frees nothing that a C function hands over, so an osascript is replaced before it has grown large. */
const LIFE = { requests: 2000, answeredCharacters: 16_000_000, ms: 30 * 60_000 };

export interface Asking {
  signal: AbortSignal;
  /** For input, which must be over before an abort is: how long it may still take, before osascript is killed. */
  windDownMs?: number;
  /** It must be the first request of its osascript, which then has nothing cached. */
  afresh?: boolean;
}

interface Job extends Asking {
  line: string;
  isSlow?: boolean;
  resolve(reply: Reply): void;
  reject(error: unknown): void;
}

/** Puts requests to one osascript in turn, and to a further one only while that is held up. */
export class Queue {
  private readonly start: () => Server;
  private readonly waiting: Job[] = [];
  private readonly busy: Map<Server, Job> = new Map();
  private readonly leaving: Set<Promise<void>> = new Set();
  private idle: Server | undefined;
  private isClosed: boolean = false;

  constructor(start: () => Server) {
    this.start = start;
  }

  async ask(line: string, asking: Asking): Promise<Reply> {
    const { signal, windDownMs } = asking;
    signal.throwIfAborted();
    let job: Job;
    const reply = new Promise<Reply>((resolve, reject) => {
      job = { ...asking, line, resolve, reject };
    });
    const onAbort = (): void => this.abandon(job);
    signal.addEventListener('abort', onAbort, { once: true });
    this.waiting.push(job!);
    this.advance();
    try {
      const answer = await (windDownMs === undefined ? abortable(reply, signal) : reply);
      signal.throwIfAborted();
      return answer;
    } finally {
      signal.removeEventListener('abort', onAbort);
    }
  }

  /** For when nobody waits for an answer any more. Resolves once no osascript is left. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const [server, { windDownMs = 0 }] of this.busy) this.retire(server, windDownMs);
    if (this.idle) this.retire(this.idle);
    await Promise.all(this.leaving);
  }

  private advance(): void {
    const isHeldUp = [...this.busy.values()].every(({ isSlow }) => isSlow);
    const job = isHeldUp && this.busy.size < MAX_SERVERS ? this.waiting.shift() : undefined;
    if (!job) return;
    if (this.idle && (job.afresh || isSpent(this.idle))) this.retire(this.idle);
    const server = this.idle ?? this.start();
    this.idle = undefined;
    void this.run(server, job);
  }

  private async run(server: Server, job: Job): Promise<void> {
    this.busy.set(server, job);
    const markSlow = (): void => {
      job.isSlow = true;
      if (job.signal.aborted && job.windDownMs === undefined) this.retire(server, 0);
      this.advance();
    };
    // As it repeats, it also keeps Node running until the answer is there.
    const timer = setInterval(markSlow, server.requests === 0 ? SLOW_FIRST_MS : SLOW_MS);
    await server.ask(job.line).then(job.resolve, job.reject);
    clearInterval(timer);
    this.busy.delete(server);
    if (this.idle || this.isClosed || server.isEnding) this.retire(server);
    else this.idle = server;
    this.advance();
  }

  /** A reading that nobody waits for is left to finish, unless it turns out slow. */
  private abandon(job: Job): void {
    if (this.waiting.includes(job)) {
      this.waiting.splice(this.waiting.indexOf(job), 1);
      job.reject(job.signal.reason);
    }
    for (const [server, running] of this.busy)
      if (running === job && job.windDownMs !== undefined) this.retire(server, job.windDownMs);
  }

  private retire(server: Server, withinMs: number = SLOW_MS): void {
    if (server === this.idle) this.idle = undefined;
    const left: Promise<void> = server.end(withinMs).then(() => void this.leaving.delete(left));
    this.leaving.add(left);
  }
}

function isSpent({ isEnding, requests, answeredCharacters, startMs }: Server): boolean {
  return (
    isEnding ||
    requests >= LIFE.requests ||
    answeredCharacters >= LIFE.answeredCharacters ||
    Date.now() - startMs >= LIFE.ms
  );
}
