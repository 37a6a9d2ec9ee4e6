import type { Restraint } from '../../base/contracts/explore.ts';
import type { Step } from '../../base/contracts/steps.ts';
import type { Move } from './moves.ts';
import { ODDS } from './moves.ts';
import { FIRST_SCREEN, freeName, namePart } from './names.ts';
import { isSameScreen, Place } from './novelty.ts';
import { keyOf, withMove } from './route.ts';
import type { Sight } from './sight.ts';
import { wording } from './surface.ts';

/** After this many of a kind in a row have shown nothing new, the rest are taken to be data. */
const MAX_BARREN = 3;
/** A page that goes on for longer than this is a document. */
const MAX_SCROLLS = 5;
/** A window that gains and loses this many parts shows something else now, so its menus may too. */
const NEW_SCENE_PARTS = 3;
/** A menu is opened this often again to see if a disabled item has come to life. Some never do. */
const MAX_REOPENINGS = 4;

/** What came of some steps. */
export type Outcome = {
  /** The app had just started, or had only opened and closed things, or may have kept something of earlier presses. */
  start: 'fresh' | 'restored' | 'touched';
} & (
  | {
      sight: Sight;
      isPictured?: boolean;
      /** Its controls and texts that the app did not show on the way there. */
      gained?: string[];
    }
  | { end: 'crashed' | 'quits' | 'external' | 'window' | 'failed'; detail?: string }
);

/** A state of the app that shows a new screen, or at least has something new to try. */
export interface Stop {
  steps: Step[];
  sight: Sight;
  parent?: Stop;
  /** The last move to it. */
  move?: Move;
  /** The parts of its name. */
  trail: string[];
  /** Only a screen has one. */
  name?: string;
  place: Place;
}

export interface Attempt {
  from: Stop;
  move: Move;
  steps: Step[];
  /** How unused the app must be for the outcome to count. */
  needs: Outcome['start'];
}

export interface LeftOut {
  from: Stop;
  move: Move;
  reason: Restraint;
  detail?: string;
}

export interface Chart {
  /** By their steps. */
  stops: Map<string, Stop>;
  screens: Stop[];
  /** No screens, yet with words that none has: a drop-down's list, or a message that a press leaves. */
  details: Stop[];
  /** What can be tried now. */
  open: Attempt[];
  /** What waits for the outcome of others of its kind. */
  waiting: Attempt[];
  leftOut: LeftOut[];
}

/** An attempt's turn: fewer steps first, then the likelier, then the earlier on its screen. */
type Queued = Attempt & { odds: number; turns: number[] };

type Verdict = 'waits' | Pick<Attempt, 'needs'> | Pick<LeftOut, 'reason' | 'detail'> | { isScreen: boolean };

/** How the moves of one kind have gone: how many in a row showed nothing, and how many are still to come in. */
interface Run {
  barren: number;
  unknown: number;
  hasMenu: boolean;
}

/**
 * All that follows from the outcomes so far. They are read in a fixed order, not the one that they came in, so the
 * screens and their names do not depend on how many apps ran at once, or on which was quicker.
 */
export function chartOf(first: Sight, outcomes: ReadonlyMap<string, Outcome>, maxSteps: number): Chart {
  return new Charting(first, outcomes, maxSteps).finish();
}

class Charting {
  private readonly chart: Chart = { stops: new Map(), screens: [], details: [], open: [], waiting: [], leftOut: [] };
  private readonly queue: Queued[] = [];
  private readonly home: Place = new Place();
  private readonly places: Map<string, Place> = new Map();
  private readonly books: Map<Place, Book> = new Map();
  private readonly outcomes: ReadonlyMap<string, Outcome>;
  private readonly maxSteps: number;

  constructor(first: Sight, outcomes: ReadonlyMap<string, Outcome>, maxSteps: number) {
    this.outcomes = outcomes;
    this.maxSteps = maxSteps;
    const root: Stop = {
      steps: [],
      sight: first,
      trail: [],
      name: FIRST_SCREEN,
      place: this.home,
    };
    this.enter(root, first.moves, { odds: 0, turns: [] });
  }

  finish(): Chart {
    const { chart } = this;
    for (let next = this.queue.pop(); next; next = this.queue.pop()) {
      const { from, move, steps } = next;
      const run = move.alike === undefined ? undefined : this.bookOf(from.place).runOf(move.alike);
      const verdict = this.read(next, run);
      if (verdict === 'waits') chart.waiting.push(next);
      else if ('needs' in verdict) chart.open.push({ from, move, steps, ...verdict });
      else if ('reason' in verdict) chart.leftOut.push({ from, move, ...verdict });
      if (!run || verdict === 'waits') continue;
      if ('needs' in verdict) run.unknown++;
      else run.barren = 'isScreen' in verdict && verdict.isScreen ? 0 : run.barren + 1;
    }
    const isOffered = ({ from, move }: LeftOut): boolean => this.bookOf(from.place).offered.has(move.id);
    return { ...chart, leftOut: chart.leftOut.filter((entry) => entry.reason !== 'disabled' || !isOffered(entry)) };
  }

  private read(attempt: Queued, run?: Run): Verdict {
    const { from, move, steps } = attempt;
    if (run && run.barren + run.unknown >= MAX_BARREN) return run.unknown > 0 ? 'waits' : { reason: 'alike' };
    if (move.kind === 'scroll' && scrollsTo(from) >= MAX_SCROLLS) return { reason: 'alike' };
    if (steps.length > this.maxSteps) return { reason: 'depth' };
    const outcome = this.outcomes.get(keyOf(steps));
    // What is likely to be a screen would only have to be done again.
    if (!outcome) return { needs: move.odds === ODDS.likely ? 'restored' : 'touched' };
    if ('end' in outcome) {
      if (outcome.end !== 'external' && outcome.end !== 'window' && outcome.start !== 'fresh')
        return { needs: 'fresh' };
      return outcome.end === 'crashed' ? { isScreen: false } : { reason: outcome.end, detail: outcome.detail };
    }
    const { sight } = outcome;
    if (sight.chooser) return { reason: 'chooser', detail: `it opens the ${sight.chooser} chooser` };

    const place = this.placeOf(sight, attempt);
    const before = nearest(from, place);
    const opensMenu = sight.kind === 'menu' && place !== from.place;
    // A drop-down's list, and all but the first of many submenus, hold data.
    const isList = opensMenu && (move.kind === 'choice' || run?.hasMenu === true);
    const isScreen = !isList && place.isNew(sight, move, !before ? 'opened' : before === from ? 'stayed' : 'returned');
    const stop: Stop = { steps, sight, parent: from, move, trail: trailOf(from, move, sight), place };
    const own = isList && move.kind !== 'choice' ? [] : this.newMoves(stop, before, isScreen);
    const moves = [
      ...own,
      ...this.lockedMenus(stop, isScreen).filter(({ id }) => !own.some((other) => other.id === id)),
    ];
    const matters = isScreen || moves.some(({ restraint }) => !restraint);
    if (run && opensMenu) run.hasMenu = true;
    if (matters && (outcome.start === 'touched' || (isScreen && !outcome.isPictured))) return { needs: 'restored' };
    if (opensMenu && !isList) this.bookOf(from.place).openers.add(move.id);
    if (isScreen)
      stop.name = freeName(stop.trail.join('/'), (name) => this.chart.screens.some((screen) => screen.name === name));
    else if (isList ? move.kind === 'choice' : this.tellsNews(stop, outcome.gained)) this.chart.details.push(stop);
    if (matters) this.enter(stop, moves, attempt);
    return { isScreen };
  }

  /** What one of many rows or keys brings up is data. */
  private tellsNews({ place, move, sight }: Stop, gained: string[] = []): boolean {
    const { told } = this.bookOf(place);
    if (move!.alike !== undefined || sight.kind === 'menu') return false;
    const news = gained.filter((token) => !place.tokens.has(token) && !told.has(token));
    for (const token of news) told.add(token);
    return news.length > 0;
  }

  private enter(stop: Stop, moves: Move[], { odds, turns }: Pick<Queued, 'odds' | 'turns'>): void {
    const { chart } = this;
    const book = this.bookOf(stop.place);
    chart.stops.set(keyOf(stop.steps), stop);
    if (stop.name) chart.screens.push(stop);
    if (stop.name) stop.place.learn(stop.sight);
    // A command that opens a list of commands is a roundabout way to each of them.
    const detour = stop.sight.kind === 'menu' && stop.move?.kind === 'item' ? ODDS.possible : 0;
    for (const [turn, move] of moves.entries()) {
      const seen = move.restraint === 'disabled' ? book.disabled : book.offered;
      if (move.restraint && !seen.has(move.id)) chart.leftOut.push({ from: stop, move, reason: move.restraint });
      seen.add(move.id);
      if (move.restraint === 'disabled' && move.odds !== ODDS.unlikely) this.noteLocked(stop, move);
      if (move.restraint) continue;
      book.locks.get(move.id)?.reopenedAfter.push(stop.move!.alike);
      const steps = withMove(stop.steps, stop.sight.kind === 'menu', move);
      const queued: Queued = {
        from: stop,
        move,
        steps,
        needs: 'touched',
        odds: odds + detour + move.odds,
        turns: [...turns, turn],
      };
      // The queue ends with what is read next.
      this.queue.splice(this.queue.findLastIndex((other) => inTurn(other, queued) > 0) + 1, 0, queued);
    }
  }

  private placeOf(sight: Sight, { from, move }: Attempt): Place {
    if (sight.kind === 'window') return this.home;
    const twin = this.chart.screens.find((screen) => isSameScreen(screen.sight, sight))?.place;
    if (twin) return twin;
    if (sight.kind !== 'menu' && this.home.isCopiedBy(sight)) return this.home;
    // A page, a scroll or a tick stays where it is, though the title may follow the page.
    const stays = ['page', 'scroll', 'toggle', 'row'].includes(move.kind) && sight.kind === from.sight.kind;
    if (stays && sight.controls.some((token) => from.sight.controls.includes(token))) return from.place;
    const key =
      sight.kind === 'menu' ? `menu ${this.bookOf(from.place).number} ${move.id}` : `titled ${wording(sight.title)}`;
    if (!this.places.has(key)) this.places.set(key, new Place());
    return this.places.get(key)!;
  }

  /** Each control is tried once, from the first state that has it enabled. */
  private newMoves({ sight, place, move, parent }: Stop, before: Stop | undefined, isScreen: boolean): Move[] {
    const { offered, openers } = this.bookOf(place);
    const page =
      isScreen && before && (move!.kind === 'page' || move!.kind === 'row')
        ? changedPart(sight, before.sight)
        : undefined;
    const reopensMenus = before
      ? isScreen && sight.kind === 'window' && isNewScene(sight, before.sight)
      : sight.kind === 'menu' && this.bookOf(parent!.place).openers.has(move!.id);
    const isOwn = ({ id, kind, line }: Move): boolean => {
      if (reopensMenus && (openers.has(id) || kind === 'menu')) return true;
      if (kind === 'scroll')
        return (
          isScreen &&
          (move!.kind === 'scroll'
            ? id === move!.id
            : !before ||
              move!.kind === 'page' ||
              move!.kind === 'row' ||
              !offered.has(id) ||
              isNewScene(sight, before.sight))
        );
      if (!before) return isScreen && sight.kind !== 'menu';
      // An assistant has one Next for all its pages.
      if (isScreen && before === parent && kind === 'button' && id === move!.id) return isNewScene(sight, before.sight);
      // Two pages may each have an Add button.
      return page !== undefined && !['page', 'row', 'menu'].includes(kind) && line.includes(page);
    };
    const moves = sight.moves.filter((other) => (other.kind !== 'scroll' && !offered.has(other.id)) || isOwn(other));
    return move!.kind === 'choice'
      ? moves.map((option) => ({ ...option, odds: ODDS.unlikely, alike: 'options' }))
      : moves;
  }

  private noteLocked(menu: Stop, { id }: Move): void {
    let outermost = menu;
    while (outermost.parent?.sight.kind === 'menu') outermost = outermost.parent;
    if (menu.sight.kind !== 'menu' || !outermost.parent) return;
    const { locks } = this.bookOf(outermost.parent.place);
    const lock = locks.get(outermost.move!.id) ?? { items: [], reopenedAfter: [] };
    lock.items.push({ book: this.bookOf(menu.place), id });
    locks.set(outermost.move!.id, lock);
  }

  /** A new mode, a document or a selected row may enable an item, which shows only once its menu is open. */
  private lockedMenus({ sight, place, move }: Stop, isScreen: boolean): Move[] {
    const { locks, disabled, offered } = this.bookOf(place);
    const hasWoken = sight.moves.some(({ id, restraint }) => !restraint && disabled.has(id) && !offered.has(id));
    const isWorthIt = ({ items, reopenedAfter }: Lock): boolean =>
      items.some(({ book, id }) => !book.offered.has(id)) &&
      (hasWoken ||
        (reopenedAfter.length < MAX_REOPENINGS &&
          (isScreen ? move!.kind !== 'scroll' : move!.kind === 'row' && !reopenedAfter.includes(move!.alike))));
    return sight.moves
      .filter(({ id, restraint }) => !restraint && locks.has(id) && isWorthIt(locks.get(id)!))
      .map((opener) => ({ ...opener, odds: ODDS.possible }));
  }

  private bookOf(place: Place): Book {
    if (!this.books.has(place)) this.books.set(place, new Book(this.books.size));
    return this.books.get(place)!;
  }
}

/** A menu's disabled items that may open something, and the kind of move before each further look. */
interface Lock {
  items: { book: Book; id: string }[];
  reopenedAfter: Move['alike'][];
}

/** What has been done in one place, by the IDs of its moves. */
class Book {
  readonly number: number;
  readonly offered: Set<string> = new Set();
  readonly disabled: Set<string> = new Set();
  /** Those that opened a menu. */
  readonly openers: Set<string> = new Set();
  /** The controls and texts of its details. */
  readonly told: Set<string> = new Set();
  readonly locks: Map<string, Lock> = new Map();
  private readonly runs: Map<string, Run> = new Map();

  constructor(number: number) {
    this.number = number;
  }

  runOf(alike: string): Run {
    if (!this.runs.has(alike)) this.runs.set(alike, { barren: 0, unknown: 0, hasMenu: false });
    return this.runs.get(alike)!;
  }
}

function inTurn(a: Queued, b: Queued): number {
  const parted = a.turns.findIndex((turn, index) => turn !== b.turns[index]);
  const byTurn = parted < 0 ? a.turns.length - b.turns.length : a.turns[parted]! - (b.turns[parted] ?? -1);
  return a.steps.length - b.steps.length || a.odds - b.odds || byTurn;
}

/** The last stop on the way here that was in this place. */
function nearest(stop: Stop | undefined, place: Place): Stop | undefined {
  return !stop || stop.place === place ? stop : nearest(stop.parent, place);
}

function scrollsTo({ move, parent }: Stop): number {
  return move?.kind === 'scroll' ? 1 + scrollsTo(parent!) : 0;
}

function trailOf(from: Stop, move: Move, sight: Sight): string[] {
  const base = from.move?.kind === 'scroll' ? from.trail.slice(0, -1) : from.trail;
  // A label of figures alone, such as a version, would not last.
  const own = (/\p{L}/u.test(move.label) ? move.label : '')
    .split(move.id.startsWith('bar ') ? '/' : /$/)
    .map(namePart)
    .filter(Boolean);
  const title = sight.title === from.sight.title ? '' : namePart(sight.title);
  return [...base, ...(own.length > 0 ? own : [title || (sight.kind === 'menu' ? 'menu' : move.kind)])];
}

/** The ID of the smallest element around all that is new. */
function changedPart(now: Sight, before: Sight): number | undefined {
  const [first, ...others] = Object.entries(now.lines).flatMap(([token, line]) =>
    token in before.lines ? [] : [line],
  );
  return first?.findLast((id) => others.every((line) => line.includes(id)));
}

function isNewScene(now: Sight, before: Sight): boolean {
  const lacking = (a: Sight, b: Sight): number => Object.keys(a.lines).filter((token) => !(token in b.lines)).length;
  return Math.min(lacking(now, before), lacking(before, now)) >= NEW_SCENE_PARTS;
}

/** The stop that this many of the steps to another lead to. */
export function stopAfter(stop: Stop, steps: number): Stop {
  return stop.steps.length <= steps ? stop : stopAfter(stop.parent!, steps);
}
