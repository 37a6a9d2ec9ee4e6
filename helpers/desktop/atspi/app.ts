import type { Box } from '../../base/geometry.ts';
import { pidsOf, readProcessFile } from '../processes/facts.ts';
import { BUS_DAEMON, type Bus, dispensable, optional, type Reference } from './bus.ts';
import type { Lines } from './lines.ts';
import type { Profile } from './profile.ts';
import { decodeStates, type States } from './roles.ts';
import { type Profiles, profilesFor } from './toolkits.ts';

/** Far more than any sheet or timeline. */
const MAX_WIDTH_PX = 1e7;

const REGISTRY: Reference = ['org.a11y.atspi.Registry', '/org/a11y/atspi/accessible/root'];

/** One app on the accessibility bus. */
export interface App extends Profiles {
  bus: Bus;
  root: Reference;
  lines: Pick<Lines, 'remembered' | 'lineTo'>;
}

export interface Labels {
  name: string;
  description: string;
  identifier: string;
  childCount: number;
  /** A widget known to show text that it does not expose. */
  hidesText: boolean;
}

interface Properties {
  Name?: string;
  Description?: string;
  AccessibleId?: string;
  ChildCount: number;
}

/** The roots of the apps that may own a window of this process. Asks no app, since any of them may be frozen. */
export async function findRoots(bus: Bus, pid: number | null): Promise<{ roots: Reference[]; certain: boolean }> {
  const roots = await bus.call<Reference[]>(REGISTRY, 'Accessible.GetChildren');
  const pids = await Promise.all(
    roots.map(([owner]) =>
      dispensable(bus.call<number>(BUS_DAEMON, 'org.freedesktop.DBus.GetConnectionUnixProcessID', 's', owner)),
    ),
  );
  // A bus in a sandbox knows an app by its pid in there.
  const known = pid === null ? undefined : pidsOf(pid).find((number) => pids.includes(number));
  const own = roots.filter((_, index) => pids[index] === known);
  if (own.length > 0) return { roots: own, certain: true };
  // A Flatpak app reaches the bus through a proxy, so the bus knows only the proxy's process.
  const proxied = (index: number): boolean => readProcessFile(pids[index] ?? 0, 'comm').trim() === 'xdg-dbus-proxy';
  return { roots: roots.filter((_, index) => pid === null || proxied(index)), certain: false };
}

export async function openApp(bus: Bus, lines: App['lines'], root: Reference, mappedFiles: string): Promise<App> {
  const [name = '', version = ''] = await lines.remembered(`toolkit ${root[0]}`, () =>
    Promise.all([
      optional(bus.property<string>(root, 'Application.ToolkitName')),
      optional(bus.property<string>(root, 'Application.Version')),
    ]),
  );
  return { bus, root, lines, ...profilesFor(name, version, mappedFiles) };
}

export async function withDirectLine(app: App): Promise<App> {
  if (!app.profile.hasDirectLine) return app;
  const direct = await app.lines.lineTo(app.root, () =>
    optional(app.bus.call<string>(app.root, 'Application.GetApplicationBusAddress')),
  );
  if (!direct) return app;
  const lineTo = (object: Reference): Bus => (isEmbedded(app, object) ? app.bus : direct);
  const bus: Bus = {
    call: (object, ...rest) => lineTo(object).call(object, ...rest),
    property: (object, name) => lineTo(object).property(object, name),
  };
  return { ...app, bus };
}

export function profileOf(app: App, object: Reference): Profile {
  return isEmbedded(app, object) ? app.embeddedProfile : app.profile;
}

/** Whether another process serves it, as WebKit's do with a page. */
export function isEmbedded({ root }: App, [owner]: Reference): boolean {
  return owner !== root[0];
}

export async function readStates({ bus }: App, object: Reference): Promise<States> {
  return decodeStates(await bus.call<number[]>(object, 'Accessible.GetState'));
}

export async function readLabels(app: App, object: Reference): Promise<Labels> {
  const { givesAllProperties, stockName } = profileOf(app, object);
  const given = await (givesAllProperties ? readAllProperties : readEachProperty)(app.bus, object);
  const {
    Name: name = '',
    Description: description = '',
    AccessibleId: identifier = '',
    ChildCount: childCount,
  } = given;
  const stock = stockName?.(name);
  return { name: stock ? '' : name, description, identifier, childCount, hidesText: stock?.hidesText ?? false };
}

function readAllProperties(bus: Bus, object: Reference): Promise<Properties> {
  return bus.call(object, 'org.freedesktop.DBus.Properties.GetAll', 's', 'org.a11y.atspi.Accessible');
}

async function readEachProperty(bus: Bus, object: Reference): Promise<Properties> {
  const [Name, Description, AccessibleId, ChildCount] = await Promise.all([
    bus.property<string>(object, 'Accessible.Name'),
    optional(bus.property<string>(object, 'Accessible.Description')),
    optional(bus.property<string>(object, 'Accessible.AccessibleId')),
    bus.property<number>(object, 'Accessible.ChildCount'),
  ]);
  return { Name, Description, AccessibleId, ChildCount };
}

/** In the toolkit's own units. Null for an object that has no place. */
export async function readExtents(
  app: App,
  object: Reference,
  coordinates: number = app.profile.coordinates,
): Promise<Box | null> {
  const extents = await optional(
    app.bus.call<[number, number, number, number]>(object, 'Component.GetExtents', 'u', coordinates),
  );
  if (!extents) return null;
  const [x, y, width, height] = extents;
  // A toolkit may leave the size of what it has not laid out unset.
  return width < 0 || height < 0 || width > MAX_WIDTH_PX ? null : { x, y, width, height };
}
