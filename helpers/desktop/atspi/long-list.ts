import type { Box } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import type { App } from './app.ts';
import { isObject, optional, type Reference } from './bus.ts';

const BATCH = 48;
const LEFT_PX = 24;
const SHARE_ABOVE = 0.4;

export interface LongList {
  object: Reference;
  childCount: number;
  /** Its part that is on screen, in the toolkit's coordinates. */
  view: Box;
  /** What is scrolled away is read too, so a run that starts in the wrong place would never end. */
  readsAway?: boolean;
}

/**
 * Visits the children on screen, of a list too long to enumerate: the first ones, which may be column headers,
 * and those around the middle of the view. Each run ends with a batch in which `visit` finds nothing.
 */
export async function visitLongList<T>(
  app: App,
  list: LongList,
  visit: (child: Reference) => Promise<T[]>,
  isInMiddle: (found: T) => boolean,
): Promise<T[]> {
  const batches = new Map<number, T[]>();
  const scan = async (first: number, step: number, share: number = 1): Promise<void> => {
    for (let batch = first; batch >= 0 && batch * BATCH < list.childCount; batch += step) {
      if (batches.size * BATCH > share * LIMITS.elements) return;
      if (!batches.has(batch)) batches.set(batch, await visitBatch(app, list, batch * BATCH, visit));
      if (batches.get(batch)!.length === 0) return;
    }
  };
  const middleBatch = (): number | undefined => [...batches].find(([, found]) => found.some(isInMiddle))?.[0];
  // A hit test may look at every child, so the start of the list and its last place are tried first.
  const last = await app.lines.remembered(`middle ${list.object}`, async () => ({ batch: 0 }));
  if (!list.readsAway)
    for (const batch of new Set([last.batch, 0])) for (const step of [1, -1]) await scan(batch, step);
  last.batch = middleBatch() ?? Math.floor((await indexInView(app, list)) / BATCH);
  // A run through what is scrolled away goes on to the limit, so the rows above get their share of that first.
  if (list.readsAway) await scan(last.batch, -1, SHARE_ABOVE);
  for (const step of [1, -1]) await scan(last.batch, step);
  await scan(0, 1);
  return [...batches].sort(([a], [b]) => a - b).flatMap(([, found]) => found);
}

async function visitBatch<T>(
  app: App,
  list: LongList,
  start: number,
  visit: (child: Reference) => Promise<T[]>,
): Promise<T[]> {
  const found = Array.from({ length: Math.min(BATCH, list.childCount - start) }, async (_, offset) => {
    const child = await optional(
      app.bus.call<Reference>(list.object, 'Accessible.GetChildAtIndex', 'i', start + offset),
    );
    return isObject(child) ? visit(child) : [];
  });
  return (await Promise.all(found)).flat();
}

/** Rows may be narrow, and so are looked for at the left; but a table may have its rows' numbers there, which take no hit. */
async function indexInView(app: App, { object, view }: LongList): Promise<number> {
  for (const x of [Math.min(view.width / 2, LEFT_PX), view.width / 2]) {
    const index = await indexAt(app, object, [view.x + x, view.y + view.height / 2].map(Math.round));
    if (index > 0) return index;
  }
  return 0;
}

async function indexAt({ bus, profile }: App, object: Reference, point: number[]): Promise<number> {
  let hit = await optional(
    bus.call<Reference>(object, 'Component.GetAccessibleAtPoint', 'iiu', ...point, profile.coordinates),
  );
  // Some toolkits answer with the deepest object there.
  for (let depth = 0; isObject(hit) && depth < LIMITS.elementDepth; depth++) {
    const parent = await optional(bus.property<Reference>(hit, 'Accessible.Parent'));
    if (parent?.[1] === object[1])
      return Math.max(0, (await optional(bus.call<number>(hit, 'Accessible.GetIndexInParent'))) ?? 0);
    hit = parent;
  }
  return 0;
}
