import type { MotionReport } from '../../base/contracts/capture.ts';
import { area, type Box, boxOf, boxToArray, grow, intersect, translate, union } from '../../base/geometry.ts';
import { shellCommand } from '../../base/shell.ts';
import { suggestSelector } from '../compare/suggest-mask.ts';
import type { Placed } from '../elements/placed.ts';

const KEPT_CHANGES = 12;
const LATEST_CHANGES = 3;
const MAX_REGIONS = 6;
const JOIN_PX = 8;
/** Masks over more of the window than this would leave little worth checking. */
const MAX_MASKED_SHARE = 0.25;

/** Remembers where a window last changed, to tell the user what keeps it from settling. */
export class Motion {
  /** One entry a changed frame: its regions, or null for a resize. */
  private recent: (Box[] | null)[] = [];

  private window: Box = boxOf({ width: 0, height: 0 });
  private onlyOverlays: boolean = false;

  /** `window` is where the window, or the one element that counts, lies in the picture. */
  note(regions: Box[], window: Box): void {
    this.window = window;
    this.remember(regions.length > 4 * MAX_REGIONS ? [regions.reduce(union)] : regions);
  }

  noteResize(onlyOverlays: boolean): void {
    this.onlyOverlays = onlyOverlays;
    this.recent = [];
    this.remember(null);
  }

  /** Where the picture changed in the last few frames. */
  latest(): Box[] {
    return this.recent.slice(-LATEST_CHANGES).flatMap((regions) => regions ?? []);
  }

  /** The same for the last one alone. */
  newest(): Box[] {
    return this.recent.at(-1) ?? [];
  }

  /** Null if nothing was seen to move. With the picture's elements, it suggests masks by name where it can. */
  report(elements: Placed[] = []): MotionReport | null {
    if (this.recent.length === 0) return null;
    if (this.recent.at(-1) === null) {
      const message = this.onlyOverlays
        ? 'Its popups or dialogs were still opening, closing or moving.'
        : 'The window was still changing size.';
      return { regions: [], resized: true, suggested_flags: [], message };
    }
    // The first change is often the app's own first paint.
    const joined = joinNear(this.recent.slice(this.recent.length > 2 ? 1 : 0).flatMap((regions) => regions ?? []));
    const regions = (joined.length > MAX_REGIONS ? [joined.reduce(union)] : joined).map((box) =>
      translate(box, -this.window.x, -this.window.y),
    );
    const rects = regions.map((region) => boxToArray(region).join(','));
    const flagFor = (region: Box, index: number): [value: string, flag: string] => {
      const selector = suggestSelector(translate(region, this.window.x, this.window.y), [elements], this.window);
      return selector ? [selector, '--ignore-element'] : [rects[index]!, '--ignore-rect'];
    };
    const isSmall = regions.reduce((sum, box) => sum + area(box), 0) <= MAX_MASKED_SHARE * area(this.window);
    const flags =
      isSmall && regions.every(({ x, y }) => x >= 0 && y >= 0)
        ? [...new Map(regions.map(flagFor)).entries()].flatMap(([value, flag]) => [flag, value])
        : [];
    const advice =
      flags.length > 0
        ? `If that is a clock or a spinner, add ${shellCommand(flags)}`
        : 'A mask there would hide too much; wait for the app, or turn its animation off.';
    return {
      regions,
      resized: false,
      suggested_flags: flags,
      message: `The window kept changing at ${rects.join(' and ')}. ${advice}`,
    };
  }

  private remember(entry: Box[] | null): void {
    this.recent = [...this.recent, entry].slice(-KEPT_CHANGES);
  }
}

export function joinNear(boxes: Box[]): Box[] {
  let joined: Box[] = [];
  for (const box of boxes) {
    const near = joined.filter((other) => intersect(grow(other, JOIN_PX), box));
    joined = [...joined.filter((other) => !near.includes(other)), near.reduce(union, box)];
  }
  return joined;
}
