import { createConnection } from 'node:net';
import { join } from 'node:path';
import { unescape as unescapeAddress } from 'node:querystring';
import dbus from 'dbus-native';
import { SeerError } from '../../base/errors.ts';
import type { Keeper } from '../../base/keeper.ts';
import { installCommand } from '../common/packages.ts';
import { readProcessFile } from '../processes/facts.ts';

/** An app that owes answers and sends none for this long counts as frozen. */
export const SILENCE_LIMIT_MS = 5000;

/** An object on the bus: its owner and its path. */
export type Reference = readonly [string, string];

export const INSTALL_BUS: string = `Start the app with "seer run", or use --source ocr. The bus comes with: ${installCommand(['accessibility', 'dbus-daemon'])}`;

export const BUS_DAEMON: Reference = ['org.freedesktop.DBus', '/org/freedesktop/DBus'];

export interface Bus {
  /** `method` is "Interface.Member"; an interface without dots is one of AT-SPI's. Several results come as a list. */
  call<T>(object: Reference, method: string, signature?: string, ...body: unknown[]): Promise<T>;
  /** `name` is "Interface.Property". */
  property<T>(object: Reference, name: string): Promise<T>;
}

/** A connection of its own. */
export interface Line extends Bus {
  isOpen(): boolean;
  /** Whether it keeps this process running. */
  hold(isHeld: boolean): void;
}

/** The peer went quiet, or went away. */
export class PeerLost extends Error {
  readonly how: 'silent' | 'gone';

  constructor(how: 'silent' | 'gone') {
    super(how === 'silent' ? 'no answer' : 'the connection closed');
    this.how = how;
  }
}

/** The peer answered with an error, which concerns one object only: it has gone, or lacks what was asked for. */
export class Refusal extends Error {}

const GONE: RegExp = /\.(ServiceUnknown|NameHasNoOwner|NoReply|Disconnected)$/;

/** Connects until `lifetime` aborts. A `direct` connection goes to an app rather than to a bus daemon. */
export function connect(address: string, lifetime: AbortSignal, direct: boolean = false): Line {
  lifetime.throwIfAborted();
  const stream = createConnection(socketPath(address));
  const client = dbus.createClient({ stream, direct, plainValues: true, authMethods: ['EXTERNAL'] });
  let failure: PeerLost | undefined;
  let waiting = 0;
  const drop = (how: PeerLost['how']): void => {
    failure ??= new PeerLost(how);
    clearTimeout(watchdog);
    stream.destroy();
  };
  const watchdog = setTimeout(() => waiting > 0 && drop('silent'), SILENCE_LIMIT_MS).unref();
  client.connection.on('error', () => drop('gone')).on('close', () => drop('gone'));
  lifetime.addEventListener('abort', () => drop('gone'), { once: true });

  const call = <T>(
    [destination, path]: Reference,
    method: string,
    signature?: string,
    ...body: unknown[]
  ): Promise<T> =>
    new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      if (waiting++ === 0) watchdog.refresh();
      const [owner, member] = splitName(method);
      client.invoke({ destination, path, interface: owner, member, signature, body }, (error, ...values) => {
        waiting--;
        if (!failure) watchdog.refresh();
        if (!error) return resolve((values.length > 1 ? values : values[0]) as T);
        const { dbusName = '.Disconnected' } = error as { dbusName?: string };
        reject(failure ?? (GONE.test(dbusName) ? new PeerLost('gone') : new Refusal(`${method}: ${dbusName}`)));
      });
    });
  return {
    call,
    isOpen: () => !failure,
    hold: (isHeld) => void (isHeld ? stream.ref() : stream.unref()),
    property: (object, name) => call(object, 'org.freedesktop.DBus.Properties.Get', 'ss', ...splitName(name)),
  };
}

/** Where a desktop says its accessibility bus is. */
export interface BusHints {
  env: NodeJS.ProcessEnv;
  /** The root window's AT_SPI_BUS property. */
  advertised: string | null;
  /** Keeps the connections from one read to the next. */
  lines?: Keeper;
}

/** Looks where the toolkits look, in their order, so that we join the bus the apps are on. */
export async function connectToAccessibilityBus({ env, advertised }: BusHints, lifetime: AbortSignal): Promise<Line> {
  const session =
    env.DBUS_SESSION_BUS_ADDRESS ||
    (env.XDG_RUNTIME_DIR && `unix:path=${encodeURIComponent(join(env.XDG_RUNTIME_DIR, 'bus'))}`);
  const askSession = (): Promise<string> => {
    const asking = new AbortController();
    return connect(session!, AbortSignal.any([lifetime, asking.signal]))
      .call<string>(['org.a11y.Bus', '/org/a11y/bus'], 'org.a11y.Bus.GetAddress')
      .finally(() => asking.abort());
  };
  for (const source of [env.AT_SPI_BUS_ADDRESS, advertised, session && askSession]) {
    if (!source) continue;
    let address = typeof source === 'string' ? source : session!;
    try {
      if (typeof source !== 'string') address = await source();
      const bus = connect(address, lifetime);
      await bus.call(BUS_DAEMON, 'org.freedesktop.DBus.GetId');
      return bus;
    } catch (error) {
      lifetime.throwIfAborted();
      if (!(error instanceof PeerLost || error instanceof Refusal)) throw error;
      // The apps are on this bus, so another one would only seem to lack them.
      if (error instanceof PeerLost && isOutOfReach(address)) throw outOfReach();
    }
  }
  throw new SeerError('accessibility_required', 'this desktop has no accessibility bus (AT-SPI)', {
    nextAction: INSTALL_BUS,
  });
}

/** libuv before 1.48, which Node 20 has, pads an abstract socket's name, and so misses every such socket of a C program. */
function isOutOfReach(address: string): boolean {
  const name = /(?:^|;)unix:(?:[^;]*,)?abstract=([^,;]+)/.exec(address)?.[1];
  const isOld = !process.versions.deno && /^1\.([0-3]?\d|4[0-7])\./.test(process.versions.uv);
  return (
    isOld && name !== undefined && readProcessFile(process.pid, 'net/unix').includes(` @${unescapeAddress(name)}\n`)
  );
}

function outOfReach(): SeerError {
  const message = `the accessibility bus is behind an abstract socket, which Node ${process.versions.node} cannot connect to`;
  // The fix is in the message too, since a check that does without elements quotes only that.
  return new SeerError('accessibility_required', `${message} but Node 22 can`, {
    nextAction: 'Run Seer with Node 22 or later, which can reach an abstract socket, or start the app with "seer run".',
  });
}

/** For what an object may lack: its refusal becomes undefined, but a lost app still ends the read. */
export function optional<T>(answer: Promise<T>): Promise<T | undefined> {
  return answer.catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    return undefined;
  });
}

/** For a peer that the work can do without: its refusal or its loss becomes undefined. */
export function dispensable<T>(answer: Promise<T>): Promise<T | undefined> {
  return optional(answer).catch((error: unknown) => {
    if (!(error instanceof PeerLost)) throw error;
    return undefined;
  });
}

export function isObject(reference: Reference | undefined): reference is Reference {
  return reference !== undefined && reference[0] !== '' && !reference[1].endsWith('/null');
}

function splitName(name: string): [string, string] {
  const dot = name.lastIndexOf('.');
  const owner = name.slice(0, dot);
  return [owner.includes('.') ? owner : `org.a11y.atspi.${owner}`, name.slice(dot + 1)];
}

/** Only local sockets: the library would also dial TCP and start programs, and it does not undo %-escapes. */
function socketPath(address: string): string {
  const [, kind, path] = /(?:^|;)unix:(?:[^;]*,)?(path|abstract)=([^,;]+)/.exec(address) ?? [];
  if (!path) throw new PeerLost('gone');
  return (kind === 'abstract' ? '\0' : '') + unescapeAddress(path);
}
