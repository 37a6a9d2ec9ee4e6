import type { Box } from '../../base/geometry.ts';
import { boxOf, grow, intersect } from '../../base/geometry.ts';
import { hasRole } from '../elements/roles.ts';
import type { Image } from '../image/image.ts';
import { crop } from '../image/image.ts';
import type { Frame, Spot } from './focus.ts';
import { takerOfTab } from './focus.ts';
import type { Showing } from './sighting.ts';
import { changesBeside, showingOf } from './sighting.ts';

/** A frame is judged against its neighbours. A whole walk's pictures would fill the memory. */
const KEPT_FRAMES = 4;
const CLOSE_UP_POINTS = 16;

/** An element that had the focus. */
export interface Visit {
  spot: Spot;
  showing: Showing;
  /** As it looked then. */
  closeUp?: Image;
}

/** What a walk through a window has found. */
export class Tour {
  readonly first: Frame;
  readonly scale: number;
  /** The stops, as Tab goes through them. */
  readonly order: Spot[] = [];
  /** By key, those that only Shift+Tab reached too. */
  readonly visits: Map<string, Visit> = new Map();
  /** Where the picture changed while the focus was on nothing that the tree has. */
  readonly unlisted: Box[] = [];
  /** Each is a stop, or a round of them, that no key left. */
  readonly traps: Spot[][] = [];
  /** The names of the menus' items, and the keys of the controls that have a shortcut, or that Return presses. */
  shortcuts: Record<'commands' | 'bound' | 'defaults', string[]> = { commands: [], bound: [], defaults: [] };
  /** Some toolkits never say that a list has the focus. */
  hasUntoldStop: boolean = false;
  /** Why there may be more stops. */
  gap: string | undefined;
  last: Frame;
  private recent: Frame[];

  constructor(first: Frame, scale: number) {
    [this.first, this.last, this.recent, this.scale] = [first, first, [first], scale];
  }

  has(spot: Spot): boolean {
    return this.order.some(({ key }) => key === spot.key);
  }

  /** As `takerOfTab`. A plain list in which nothing was selected has no selection to keep. */
  takerAt(focus: Spot | null): Spot | undefined {
    const taker = takerOfTab(focus);
    if (!taker || !hasRole(taker, 'AXList')) return taker;
    const atFirst = this.first.spots.find(({ key }) => key === taker.key);
    return atFirst?.children.some(({ selected }) => selected) ? taker : undefined;
  }

  note(frame: Frame): void {
    const { last } = this;
    if (!frame.focus) this.unlisted.push(...changesBeside(last, frame, [last.focus], this.scale));
    this.hasUntoldStop ||= !frame.focus && frame.isByKey;
    this.last = frame;
    if (frame.focus?.key === last.focus?.key) {
      if (frame.isByKey && !this.recent.at(-1)!.isByKey) this.recent.splice(-1, 1, frame);
      return;
    }
    this.recent = [...this.recent.slice(1 - KEPT_FRAMES), frame];
    // A ring that fades out may still be in the next frame, so the one after that gets a say too.
    if (this.recent.length > 2) this.judge(this.recent.length - 3, 2);
    this.judge(this.recent.length - 2);
  }

  /** Judges the frame that no other has followed. */
  close(): void {
    this.judge(this.recent.length - 1);
  }

  private judge(index: number, later: number = 1): void {
    const frame = this.recent[index]!;
    const { focus: spot, image, isByKey } = frame;
    const earlier = spot && this.visits.get(spot.key);
    if (!spot || earlier?.showing === 'shown') return;
    const others = [-1, later, -2, -3]
      .flatMap((step) => this.recent[index + step] ?? [])
      .filter((other, turn, all) => all.findIndex(({ focus }) => focus?.key === other.focus?.key) === turn)
      .filter(({ focus }) => focus?.key !== spot.key);
    const seen = showingOf(frame, others, this.scale);
    const showing = isByKey || seen === 'shown' ? seen : 'unknown';
    // One frame alone may differ by its own stop's mark, and so overturns nothing.
    if (later > 1 && (showing !== 'shown' || others.length < 2)) return;
    if (earlier && showing === 'unknown') return;
    const around = spot.box && intersect(grow(spot.box, Math.round(CLOSE_UP_POINTS * this.scale)), boxOf(image));
    this.visits.set(spot.key, { spot, showing, ...(around && showing === 'same' && { closeUp: crop(image, around) }) });
  }
}
