import { LIMITS } from '../../base/limits.ts';
import type { Shortcuts } from '../common/desktop.ts';
import { type Bus, type BusHints, dispensable, isObject, type Reference } from './bus.ts';
import { withBus } from './lines.ts';
import { decodeStates } from './roles.ts';

/** A menu bar, its menus, and submenus two deep, each perhaps with a popup between it and its items. */
const MENU_LEVELS = 7;
/** In the second word of an object's states. */
const IS_DEFAULT: number = 1 << 7;

export function focusedAmong(hints: BusHints, handles: string[], signal?: AbortSignal): Promise<string[]> {
  return withBus(hints, signal, (bus) =>
    those(handles, async (object) => decodeStates(await bus.call<number[]>(object, 'Accessible.GetState')).focused),
  );
}

/** GTK 4 refuses. */
export function moveFocus(hints: BusHints, handle: string, signal?: AbortSignal): Promise<boolean> {
  return withBus(
    hints,
    signal,
    async (bus) => (await dispensable(bus.call<boolean>(JSON.parse(handle), 'Component.GrabFocus'))) === true,
  );
}

export function readShortcuts(
  hints: BusHints,
  bars: string[],
  controls: string[],
  signal?: AbortSignal,
): Promise<Shortcuts> {
  return withBus(hints, signal, async (bus) => ({
    commands: await namesUnder(
      bus,
      bars.map((handle) => JSON.parse(handle)),
      MENU_LEVELS,
    ),
    bound: await those(controls, (object) => hasShortcut(bus, object)),
    defaults: await those(
      controls,
      async (object) => ((await bus.call<number[]>(object, 'Accessible.GetState'))[1]! & IS_DEFAULT) !== 0,
    ),
  }));
}

async function those(handles: string[], test: (object: Reference) => Promise<boolean>): Promise<string[]> {
  const answers = await Promise.all(handles.map((handle) => dispensable(test(JSON.parse(handle)))));
  return handles.filter((_, index) => answers[index]);
}

async function namesUnder(bus: Bus, parents: Reference[], levels: number): Promise<string[]> {
  if (levels === 0 || parents.length === 0) return [];
  const listed = await Promise.all(
    parents.map((parent) => dispensable(bus.call<Reference[]>(parent, 'Accessible.GetChildren'))),
  );
  const children = listed.flatMap((list) => list?.filter(isObject) ?? []).slice(0, LIMITS.elements);
  const names = await Promise.all(children.map((child) => dispensable(bus.property<string>(child, 'Accessible.Name'))));
  return [...names.flatMap((name) => name || []), ...(await namesUnder(bus, children, levels - 1))];
}

async function hasShortcut(bus: Bus, object: Reference): Promise<boolean> {
  const [attributes, interfaces] = await Promise.all([
    dispensable(bus.call<Record<string, string>>(object, 'Accessible.GetAttributes')),
    bus.call<string[]>(object, 'Accessible.GetInterfaces'),
  ]);
  if (attributes?.keyshortcuts) return true;
  if (!interfaces.includes('org.a11y.atspi.Action') || !(await bus.property<number>(object, 'Action.NActions')))
    return false;
  // For none, GTK 4 gives a stand-in or the key that works once it has the focus, and others the separators of an empty list.
  return /[^;\s]/.test(
    (await bus.call<string>(object, 'Action.GetKeyBinding', 'i', 0)).replace(/^<(VoidSymbol|Space|Return)>$/i, ''),
  );
}
