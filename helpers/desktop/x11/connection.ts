import type { EventEmitter } from 'node:events';
import type { Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import x11 from 'x11';
import { messageOf, SeerError } from '../../base/errors.ts';
import type { Size } from '../../base/geometry.ts';
import { withDeadline } from '../../base/time.ts';
import { readCookie } from './cookie.ts';
import type { ExtensionName } from './extensions.ts';

const CONNECT_TIMEOUT_MS = 10_000;
const REPLY_GRACE_MS = 100;
const ANY_TYPE = 0;
const PROPERTY_WORDS = 16_384;
/** The structure of the root window, and of its children. */
const ROOT_EVENTS = 0x80000 | 0x20000;

/** The core protocol or an extension, as the x11 package offers it: a method for each request. */
export type Requests = Record<string, (...args: unknown[]) => void>;

export interface XEvent {
  name?: string;
  [field: string]: unknown;
}

export interface Property {
  type: number;
  data: Buffer;
}

interface Client extends EventEmitter {
  stream: Socket;
  screenNum: number | string;
  AllocID(): number;
}

export interface Setup {
  client: Client;
  min_keycode: number;
  max_keycode: number;
  image_byte_order: number;
  screen: { root: number; pixel_width: number; pixel_height: number; depths: Record<number, Record<number, Visual>> }[];
}

export interface Visual {
  class: number;
  red_mask: number;
  green_mask: number;
  blue_mask: number;
}

/** The server refused a request, usually because its window had just gone. */
export class XRequestError extends Error {}

/** With `patienceMs`, a server that stays silent for that long ends the connection. */
export function connect(env: NodeJS.ProcessEnv, signal?: AbortSignal, patienceMs?: number): Promise<Connection> {
  const unreachable = (cause: string): SeerError =>
    new SeerError('platform_unsupported', `cannot use the X11 display ${env.DISPLAY}: ${cause}`, {
      nextAction: 'Check DISPLAY and XAUTHORITY, or start a private desktop with "seer run --detach".',
    });
  const opening = (limit: AbortSignal): Promise<Connection> =>
    new Promise<Connection>((resolve, reject) => {
      const options = { display: env.DISPLAY, shm: false, disableBigRequests: true, auth: readCookie(env) };
      const client = x11.createClient(options, (error, setup) =>
        error ? reject(error) : resolve(new Connection(setup as Setup, patienceMs)),
      );
      client.on('error', reject);
      limit.addEventListener('abort', () => (client as Partial<Client>).stream?.destroy());
    }).catch((error) => Promise.reject(unreachable(messageOf(error))));
  return withDeadline(patienceMs ?? CONNECT_TIMEOUT_MS, unreachable('it does not answer'), signal, opening);
}

/** Promises over the x11 package's callbacks. Every pending request rejects if the server goes away. */
export class Connection {
  readonly setup: Setup;
  readonly root: number;
  readonly core: Requests;
  readonly ended: Promise<void>;
  private readonly pending: Set<(error: Error) => void> = new Set();
  private readonly atoms: Map<string, Promise<number>> = new Map();
  private readonly extensions: Map<string, Promise<Requests | null>> = new Map();
  private lost: SeerError | undefined;
  private rootWatchers: number = 0;

  private silence: NodeJS.Timeout | undefined;

  constructor(setup: Setup, patienceMs?: number) {
    this.setup = setup;
    this.setPatience(patienceMs);
    setup.client.stream.on('data', () => this.silence?.refresh());
    this.root = (setup.screen[Number(setup.client.screenNum)] ?? setup.screen[0]!).root;
    this.core = setup.client as unknown as Requests;
    // The package shares its atom cache between connections, but atoms belong to one server.
    Object.assign(setup.client, { atoms: {}, atom_names: {} });
    setup.client.setMaxListeners(0);
    this.ended = new Promise((resolve) => setup.client.stream.once('close', () => resolve()));
    setup.client.stream.on('close', () => {
      clearTimeout(this.silence);
      this.lost ??= new SeerError('subprocess_failed', 'the X server closed the connection', {
        nextAction: 'The desktop has ended. Start it again, then the app.',
      });
      for (const reject of this.pending) reject(this.lost);
    });
  }

  /** Sends a request, to the core protocol or an extension, and waits for its reply. */
  ask<T>(target: Requests, request: string, ...args: unknown[]): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      if (this.lost) throw this.lost;
      if (this.pending.size === 0) this.silence?.refresh();
      this.pending.add(reject);
      this.batch();
      target[request]!(...args, (error: Error | null, reply: T) => {
        this.pending.delete(reject);
        if (error) reject(new XRequestError(`${request}: ${error.message}`));
        else resolve(reply);
        // Tells the package that the error is handled.
        return true;
      });
    });
  }

  request<T>(request: string, ...args: unknown[]): Promise<T> {
    return this.ask(this.core, request, ...args);
  }

  /** Resolves once the server has handled everything sent so far, and its events have arrived. */
  async sync(): Promise<void> {
    await this.request('GetInputFocus');
  }

  /** Null if the server lacks it. */
  extension(name: ExtensionName): Promise<Requests | null> {
    if (!this.extensions.has(name)) this.extensions.set(name, unlessRefused(this.request<Requests>('require', name)));
    return this.extensions.get(name)!;
  }

  atom(name: string): Promise<number> {
    if (!this.atoms.has(name)) this.atoms.set(name, this.request('InternAtom', false, name));
    return this.atoms.get(name)!;
  }

  async property(window: number, name: string): Promise<Property | null> {
    const found = await this.request<Property>(
      'GetProperty',
      0,
      window,
      await this.atom(name),
      ANY_TYPE,
      0,
      PROPERTY_WORDS,
    );
    return found.type === ANY_TYPE ? null : found;
  }

  /** A property of 32-bit values; empty if it is not set. */
  async numbers(window: number, name: string): Promise<number[]> {
    const data = (await this.property(window, name))?.data ?? Buffer.alloc(0);
    return Array.from({ length: data.length >> 2 }, (_, index) => data.readUInt32LE(index * 4));
  }

  async children(window: number): Promise<number[]> {
    return (await this.request<{ children: number[] }>('QueryTree', window)).children;
  }

  async screenSize(): Promise<Size> {
    const { width, height } = await this.request<Size>('GetGeometry', this.root);
    return { width, height };
  }

  allocateId(): number {
    return this.setup.client.AllocID();
  }

  /** Returns the function that stops listening. */
  onEvent(listener: (event: XEvent) => void): () => void {
    this.setup.client.on('event', listener);
    return () => void this.setup.client.off('event', listener);
  }

  /** Has the server tell of top-level windows, and pass on what apps send to the root. Returns the function that stops that. */
  watchRoot(): () => void {
    const select = (eventMask: number): void =>
      void (this.lost || this.core.ChangeWindowAttributes!(this.root, { eventMask }));
    if (this.rootWatchers++ === 0) select(ROOT_EVENTS);
    return () => void (--this.rootWatchers === 0 && select(0));
  }

  close(): void {
    this.setup.client.stream.destroy();
  }

  /** Requests that are made together go out in one write, which wakes the server once. */
  private batch(): void {
    const { stream } = this.setup.client;
    if (stream.writableCorked) return;
    stream.cork();
    process.nextTick(() => stream.uncork());
  }

  setPatience(patienceMs: number | undefined): void {
    const { stream } = this.setup.client;
    clearTimeout(this.silence);
    this.silence = undefined;
    if (patienceMs === undefined) return;
    this.silence = setTimeout(async () => {
      if (this.pending.size === 0) return;
      // A reply may have been waiting while this process was busy.
      const { bytesRead } = stream;
      await delay(REPLY_GRACE_MS);
      if (this.pending.size === 0 || stream.bytesRead > bytesRead) return;
      this.lost = new SeerError('subprocess_failed', 'the X server does not answer', {
        nextAction: 'It is stopped, or another program has locked it. Resume or restart it.',
      });
      stream.destroy();
    }, patienceMs).unref();
  }
}

/** Null where the server refuses; a lost connection still rejects. */
export function unlessRefused<T>(work: Promise<T>): Promise<T | null> {
  return work.catch((error) => (error instanceof XRequestError ? null : Promise.reject(error)));
}
