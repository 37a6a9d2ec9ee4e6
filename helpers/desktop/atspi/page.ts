import type { Point } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { sleep } from '../../base/time.ts';
import { type Bus, type BusHints, dispensable, isObject, type Reference } from './bus.ts';
import { withBus } from './lines.ts';
import { COORDINATES } from './profile.ts';
import { nativeRole } from './roles.ts';

const SCROLL_ANYWHERE = 6;
/** Chromium answers a first hit test from a guess, and only then asks the page. */
const HIT_SETTLE_MS = 40;

export function reveal(hints: BusHints, handle: string, signal?: AbortSignal): Promise<void> {
  return withBus(hints, signal, async (bus) => {
    await dispensable(bus.call(JSON.parse(handle), 'Component.ScrollTo', 'u', SCROLL_ANYWHERE));
  });
}

export function isHit(hints: BusHints, handle: string, at: Point, signal?: AbortSignal): Promise<boolean | null> {
  const object: Reference = JSON.parse(handle);
  const test = async (bus: Bus): Promise<boolean | null> => {
    const line = await lineInPage(bus, object);
    const [x, y, width, height] = await bus.call<[number, number, number, number]>(
      object,
      'Component.GetExtents',
      'u',
      COORDINATES.screen,
    );
    const probe = (): Promise<Reference> =>
      bus.call(
        line.at(-1)!.object,
        'Component.GetAccessibleAtPoint',
        'iiu',
        Math.floor(x + at.x * width),
        Math.floor(y + at.y * height),
        COORDINATES.screen,
      );
    await probe();
    await sleep(HIT_SETTLE_MS, signal);
    const hit = await probe();
    if (!isObject(hit)) return null;
    const isSame = (other: Reference): boolean => other[1] === object[1];
    const hitLine = await lineInPage(bus, hit);
    if (hitLine.some((inner) => isSame(inner.object))) return true;
    // Chromium may answer for a menu with what lies under it.
    if (line.some(floats) && !hitLine.some(floats)) return null;
    // A label passes a press on to its control, and plain text is hit as the element around it.
    const outer = line.findIndex((entry) => entry.object[1] === hit[1]);
    return outer > 0 && (line[outer]!.native === 'label' || (outer === 1 && /^(static|text)$/.test(line[0]!.native)));
  };
  return withBus(hints, signal, async (bus) => (await dispensable(test(bus))) ?? null);
}

function floats({ native }: { native: string }): boolean {
  return native === 'menu' || native === 'dialog';
}

/** The object and its ancestors, up to its page. */
async function lineInPage(bus: Bus, innermost: Reference): Promise<{ object: Reference; native: string }[]> {
  const line = [];
  for (
    let object = innermost;
    isObject(object) && line.length <= LIMITS.elementDepth;
    object = await bus.property(object, 'Accessible.Parent')
  ) {
    const native = nativeRole(await bus.call(object, 'Accessible.GetRole'));
    line.push({ object, native });
    if (native === 'document web') break;
  }
  return line;
}
