import type { App } from './app.ts';
import { optional, type Reference } from './bus.ts';
import { nativeRole } from './roles.ts';

const PREFIX = '/org/a11y/atspi/accessible/';
const BATCH = 128;
const MAX_PROBES = 8192;

/** The menus that hang under nothing, among the numbers near those of the objects that the walk has `seen`. */
export async function findLooseMenus(app: App, seen: Set<string>): Promise<Reference[]> {
  const { firstObjectNumber } = app.profile;
  const numbers = numbersOf([...seen]);
  if (firstObjectNumber === undefined || numbers.length === 0) return [];
  const [lowest, highest] = [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];
  return probe(app, /^(popup )?menu$/, Math.max(lowest - BATCH, firstObjectNumber), highest, seen);
}

/** The windows that the app has, beside those that it has `listed`. */
export async function findLooseWindows(app: App, listed: Reference[]): Promise<Reference[]> {
  if (!app.profile.forgetsWindows) return [];
  const keys = listed.map((object) => object.join(''));
  return probe(app, /^(dialog|frame)$/, 1, Math.max(0, ...numbersOf(keys)), new Set(keys));
}

function numbersOf(keys: string[]): number[] {
  return keys.map((key) => Number(key.split(PREFIX)[1])).filter(Number.isInteger);
}

/** Asks each number for its role, until a whole batch beyond `highest` is unused. */
async function probe(
  { bus, root }: App,
  wanted: RegExp,
  lowest: number,
  highest: number,
  known: Set<string>,
): Promise<Reference[]> {
  const found: Reference[] = [];
  for (let first = lowest; first < lowest + MAX_PROBES; first += BATCH) {
    const objects = Array.from(
      { length: BATCH },
      (_, offset): Reference => [root[0], PREFIX + (first + offset)],
    ).filter((object) => !known.has(object.join('')));
    const roles = await Promise.all(objects.map((object) => optional(bus.call<number>(object, 'Accessible.GetRole'))));
    found.push(...objects.filter((_, index) => wanted.test(nativeRole(roles[index] ?? 0))));
    if (first > highest && roles.every((role) => role === undefined)) break;
  }
  return found;
}
