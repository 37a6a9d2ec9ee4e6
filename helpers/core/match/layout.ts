import type { Box } from '../../base/geometry.ts';
import { area, formatSize, sizeOf } from '../../base/geometry.ts';
import { distance } from './colours.ts';
import { type Axis, type Edge, type Item, inLine, itemsAlong, spanOf } from './edges.ts';
import { likewise } from './looks.ts';
import { nameOf } from './naming.ts';
import { type Difference, holds, isText, least, overlapOf, type Part, type Side } from './part.ts';

// An edge is accounted for if it keeps its distance from the window's, or from a neighbour that is accounted for.
// The first that is left is a cause, and accounts for those that it pushed along.

/** Small misses may add up to this many tolerances, down a row of neighbours. */
const MAX_DRIFT = 3;
/** Of the window. A larger box that changes size is more likely filling the room that is left. */
const MAX_OWN_SIZE = 0.4;
/** What is this near the window's side may be placed from inside its border. */
const BORDER_REACH_POINTS = 60;
/** What is this many times as high as a text is no neighbour in its row. */
const MAX_ROW_HEIGHTS = 4;
const WORDS = {
  x: { size: ['narrower', 'wider'], way: ['further left', 'further right'], side: 'width' },
  y: { size: ['shorter', 'taller'], way: ['higher', 'lower'], side: 'height' },
} as const;

interface Standing {
  cause: Difference | null;
  drift: number;
}

interface Found extends Difference {
  part: Part;
  axis: Axis;
  amount: number;
}

export interface Setting {
  tolerance: number;
  /** The width of the app's own border, which a mock-up may count as part of the window or not. */
  border: number;
  /** What is missing or extra, and so explains a gap that closed or opened. */
  absent: Difference[];
  /** Rows of data that only one side has, which do so too. */
  samples: Pick<Difference, 'mock' | 'app'>[];
}

export function layoutDifferences(mock: Side, app: Side, setting: Setting): Difference[] {
  const { tolerance, border } = setting;
  const isResized = (['width', 'height'] as const).some((side) =>
    [0, 2 * border].every((inset) => Math.abs(app.image[side] - inset - mock.image[side]) > tolerance),
  );
  const summary = `the window is ${formatSize(app.image)}; the mock-up's is ${formatSize(mock.image)}`;
  const window: Difference | null = isResized
    ? { kind: 'window_size', summary, mock: null, app: null, weight: 0, pushed: new Set() }
    : null;
  const pieces = mock.parts.filter(({ kind, twin, isPiece }) => kind === 'box' && isPiece && twin);
  // Pieces that are paired say all that the box they make up could.
  const isWhole = (part: Part): boolean =>
    !part.isPiece &&
    pieces
      .filter(({ box, colour }) => holds(part.box, box) && distance(colour, part.colour) <= 3)
      .reduce((sum, { box }) => sum + area(box), 0) >
      0.9 * area(part.box);
  const parts = mock.parts.filter(
    (part) =>
      part.twin &&
      !isWhole(part) &&
      !(part.kind === 'rule' && (part.isPiece || part.twin.isPiece)) &&
      !(part.isSample && !isText(part)),
  );
  const found = (['x', 'y'] as const).flatMap((axis) =>
    causesAlong(axis, itemsAlong(parts, axis), [mock, app], setting, window),
  );
  return [...(window ? [window] : []), ...merged(found, app, tolerance)];
}

function causesAlong(
  axis: Axis,
  items: Item[],
  [mock, app]: [Side, Side],
  setting: Setting,
  window: Difference | null,
): Found[] {
  const { tolerance, border } = setting;
  const length = sizeOf(mock.image)[WORDS[axis].side];
  const growth = app.image[WORDS[axis].side] - length;
  const edges = items.flatMap(({ start, middle, end }) => [start, middle, end]).sort((a, b) => a.at - b.at);
  const standings = new Map<Edge, Standing>();
  const spread = (seeds: Edge[], cause: Difference | null): Edge[] => {
    const queue = seeds.filter((seed) => !standings.has(seed));
    for (const seed of queue)
      standings.set(seed, {
        cause,
        drift: cause ? 0 : Math.min(tolerance, Math.abs(seed.shift)) * Math.sign(seed.shift),
      });
    for (const edge of queue) {
      const { item } = edge;
      for (const next of edge.links.filter((link) => !standings.has(link))) {
        const isOwn = next.item === item;
        if (next.isLoose && !isOwn) continue;
        const isFree =
          isOwn && (item.isSupple || (next.where === 'middle' && standings.has(item.start) && standings.has(item.end)));
        // A middle is off by only half of what the size is.
        const miss = isOwn ? item.end.shift - item.start.shift : next.shift - edge.shift;
        const drift = standings.get(edge)!.drift + (isFree ? 0 : next.shift - edge.shift);
        if (!isFree && (Math.abs(miss) > tolerance || Math.abs(drift) > MAX_DRIFT * tolerance)) continue;
        standings.set(next, { cause, drift });
        queue.push(next);
      }
    }
    return queue;
  };
  const anchored = (shifts: number[]): Edge[] =>
    edges.filter(
      ({ shift, where, item, isLoose }) =>
        !isLoose &&
        (where !== 'middle' || item.isSupple || isMidWindow(item, length)) &&
        shifts.some((anchor) => Math.abs(shift - anchor) <= tolerance),
    );
  spread(anchored([0]), null);
  spread(anchored([growth, growth / 2]), window);
  spread(
    anchored([border]).filter(({ at }) => at <= BORDER_REACH_POINTS),
    null,
  );
  spread(
    anchored([growth - border]).filter(({ at }) => at >= length - BORDER_REACH_POINTS),
    window,
  );

  const causes: Found[] = [];
  const isResize = ({ item, where }: Edge, known: (edge: Edge) => boolean): boolean =>
    !item.isSupple &&
    where !== 'middle' &&
    known(item[where === 'start' ? 'end' : 'start']) &&
    Math.abs(item.end.shift - item.start.shift) > tolerance;
  const isKnown = (edge: Edge): boolean => standings.has(edge);
  for (let at = 0; at < edges.length; at++) {
    let first = edges[at]!;
    if (standings.has(first) || first.where === 'middle') continue;
    if (first.item.isCentred) first = first.item.middle;
    // A label that stays in the middle of its button has not moved; the button has grown.
    const { parent } = first.item;
    const grown =
      parent &&
      Math.abs(parent.middle.shift - first.item.middle.shift) <= tolerance &&
      [parent.start, parent.end].find((edge) => !isKnown(edge) && isResize(edge, isKnown));
    if (grown) [first, at] = [grown, at - 1];
    if (window && first.shift * growth > 0 && Math.abs(first.shift) <= Math.abs(growth) + tolerance) {
      spread([first], window);
      continue;
    }
    const before = least(
      first.links.filter((link) => isKnown(link) && link.item !== first.item && link.at <= first.at + tolerance),
      (link) => first.at - link.at,
    );
    const offset = first.shift - (before?.shift ?? 0);
    const earlier = before ? standings.get(before)!.cause : null;
    // Little more than an earlier cause's push is told with it. What is left shows once that is mended.
    const slack =
      (earlier ? tolerance : 0) + (axis === 'x' && !first.item.isCentred ? fontSlack(first.item, items) : 0);
    if (slack > 0 && Math.abs(offset) <= tolerance + slack) {
      spread([first], earlier);
      continue;
    }
    // A text may be centred in, or set against, something that is not drawn. That excuses nothing but the text.
    const own = [first.item.start, first.item.middle, first.item.end];
    const isExcused = ({ isLoose, shift }: Edge): boolean =>
      Boolean(isLoose) && Math.abs(shift - (before?.shift ?? 0)) <= tolerance / 2;
    if (!first.item.isCentred && own.some(isExcused)) {
      for (const edge of own) standings.set(edge, { cause: null, drift: 0 });
      continue;
    }
    const known = new Set(standings.keys());
    const cause: Found = {
      kind: 'position',
      summary: '',
      mock: null,
      app: null,
      weight: 0,
      part: first.item.part,
      axis,
      amount: 0,
      pushed: new Set(),
    };
    const reached = spread([first], cause);
    const absent = [...setting.absent, ...(axis === 'y' ? setting.samples : [])].find((one) =>
      fillsGap(one, reached, [...known], axis, tolerance),
    );
    const wasKnown = (edge: Edge): boolean => known.has(edge);
    const isOwnSize = (edge: Edge): boolean =>
      edge.item.end.at - edge.item.start.at < MAX_OWN_SIZE * length && !holds(edge.item.part.box, first.item.part.box);
    const resizes = reached.filter((edge) => isResize(edge, wasKnown));
    const nearest = resizes.filter((edge) => Math.abs(edge.at - first.at) <= tolerance);
    let resized = least(nearest.length > 0 ? nearest : resizes.filter(isOwnSize), (edge) => area(edge.item.part.box));
    // Rows fill the width of the pane that they are in.
    const paneOf = (inner: Edge): Edge | undefined =>
      resizes.find(({ item }) => item === inner.item.parent && item.end.at - item.start.at < MAX_OWN_SIZE * length);
    while (axis === 'x' && resized && paneOf(resized)) resized = paneOf(resized);
    const mover = least(reached, (edge) =>
      Math.abs(edge.at - first.at) <= tolerance && edge.where === first.where ? -area(edge.item.part.box) : Infinity,
    )!;
    const { item } = resized ?? mover;
    const pushed = reached
      .map((edge) => edge.item)
      .filter((other) => other !== item && other.parent !== item && !wasKnown(other.start) && !wasKnown(other.end));
    const owner: Partial<Difference> = absent ?? cause;
    owner.pushed = new Set([...(owner.pushed ?? []), ...pushed.map(({ part }) => part)]);
    if (absent) continue;
    const amount = resized ? item.end.shift - item.start.shift : shiftOf(mover, before, tolerance);
    causes.push(Object.assign(cause, { kind: resized ? 'size' : 'position', part: item.part, amount }));
  }
  return causes;
}

function isMidWindow({ middle }: Item, length: number): boolean {
  return Math.abs(middle.at - length / 2) <= 2;
}

/** How far it is from its place in the mock-up, less what an earlier cause did. */
function shiftOf({ shift }: Edge, before: Edge | undefined, tolerance: number): number {
  return before &&
    Math.abs(before.shift) > tolerance &&
    Math.abs(shift - before.shift) > tolerance &&
    Math.abs(shift - before.shift) < Math.abs(shift)
    ? shift - before.shift
    : shift;
}

/** A row that is centred, or shares out its room, moves by up to half of what its texts gain in another font. */
function fontSlack(item: Item, items: Item[]): number {
  const isMate = (other: Item): boolean => other.parent === item.parent || other.parent?.parent === item.parent;
  const texts = items.filter(
    (other) =>
      isText(other.part) && !other.part.isSample && isMate(other) && inLine(other.part.box, item.part.box, 'x'),
  );
  const isRow = item.part.box.height <= MAX_ROW_HEIGHTS * (texts[0]?.part.box.height ?? 0);
  return isRow ? Math.abs(texts.reduce((sum, { start, end }) => sum + end.shift - start.shift, 0)) / 2 : 0;
}

/** Whether something that only one side has lies just before or just after the edges that moved, and had the room to move them. */
function fillsGap(
  { mock, app }: Pick<Difference, 'mock' | 'app'>,
  moved: Edge[],
  known: Edge[],
  axis: Axis,
  tolerance: number,
): boolean {
  const box = (mock ?? app)!;
  const [start, end] = spanOf(box, axis);
  const boxIn = ({ item: { part } }: Edge): Box => (mock ? part.box : part.twin!.box);
  const at = (edge: Edge): number => edge.at + (mock ? 0 : edge.shift);
  const isBeside = (edge: Edge): boolean =>
    edge.where !== 'middle' &&
    (axis === 'y' || (inLine(boxIn(edge), box, axis) && boxIn(edge).height <= MAX_ROW_HEIGHTS * box.height));
  return moved.filter(isBeside).some((edge) => {
    const isAfter = at(edge) >= end - tolerance;
    if (!isAfter && at(edge) > start + tolerance) return false;
    // What is missing draws its neighbours in, and what is extra pushes them out.
    if (edge.shift < 0 !== (isAfter === Boolean(mock))) return false;
    if (Math.abs(edge.shift) < (end - start) / 3) return false;
    const [from, to] = isAfter ? [end, at(edge)] : [at(edge), start];
    const isBetween = (other: Edge): boolean =>
      at(other) > from + tolerance &&
      at(other) < to - tolerance &&
      other.where !== 'middle' &&
      inLine(boxIn(other), box, axis);
    return to - from <= 3 * (end - start) + 24 && ![...known, ...moved].some(isBetween);
  });
}

/** One line for a part that moved or grew both ways, for two that changed places, and for several that differ alike. */
function merged(found: Found[], app: Side, tolerance: number): Difference[] {
  const told = new Set<Found>();
  const pixels = ({ kind, axis, amount }: Found): string =>
    `${Math.round(Math.abs(amount))} px ${WORDS[axis][kind === 'size' ? 'size' : 'way'][Number(amount > 0)]}`;
  const grown = found.filter(({ kind }) => kind === 'size');
  return found.flatMap((one) => {
    if (told.has(one)) return [];
    const { part } = one;
    const left = found.filter((other) => !told.has(other));
    const own = left.filter((other) => other.part === part);
    const tookPlaceOf = (a: Part, b: Part): boolean => overlapOf(a.twin!.box, b.box) > 0.2;
    const swapped = left.find(
      (other) =>
        other.kind === 'position' &&
        one.kind === 'position' &&
        other.axis === one.axis &&
        other.amount * one.amount < 0 &&
        tookPlaceOf(part, other.part) &&
        tookPlaceOf(other.part, part),
    );
    const alike = left.filter(
      (other) =>
        own.length === 1 &&
        other.part !== part &&
        other.part.twin!.node?.role === part.twin!.node?.role &&
        other.kind === one.kind &&
        other.axis === one.axis &&
        Math.abs(other.amount - one.amount) <= tolerance / 2,
    );
    const all = [...own, ...(swapped ? [swapped] : alike)];
    for (const each of all) told.add(each);
    const name = nameOf(part.twin!, app);
    const sizes = own.some((each) => grown.includes(each))
      ? ` (${formatSize(rounded(part.twin!.box))}, not ${formatSize(rounded(part.box))})`
      : '';
    const summary = swapped
      ? `${name} and ${nameOf(swapped.part.twin!, app)} have changed places`
      : `${name} is ${own.map(pixels).join(' and ')} than in the mock-up${sizes}${likewise(
          alike.map((other) => nameOf(other.part.twin!, app)),
          name,
        )}`;
    const pushed = new Set(
      all.flatMap((each) => [...each.pushed!]).filter((other) => !all.some((each) => each.part === other)),
    );
    const weight = Math.abs(one.amount) * Math.sqrt(area(part.box)) * (1 + pushed.size);
    return {
      kind: swapped ? 'order' : one.kind,
      summary,
      mock: part.box,
      app: part.twin!.box,
      node: part.twin!.node,
      weight,
      pushed,
    };
  });
}

function rounded({ x, y, width, height }: Box): Box {
  return { x, y, width: Math.round(width), height: Math.round(height) };
}
