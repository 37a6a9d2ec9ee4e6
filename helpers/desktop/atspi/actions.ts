import { type Bus, optional, type Reference } from './bus.ts';

/** The names of what an object offers to do, untranslated. Only for an object that is known to have the interface. */
export async function actionsOf(bus: Bus, object: Reference): Promise<(string | undefined)[]> {
  const length = (await optional(bus.property<number>(object, 'Action.NActions'))) ?? 0;
  return Promise.all(
    Array.from({ length }, (_, index) => optional(bus.call<string>(object, 'Action.GetName', 'i', index))),
  );
}
