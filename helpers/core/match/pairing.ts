import type { Box } from '../../base/geometry.ts';
import { area, centre, grow, translate, union } from '../../base/geometry.ts';
import { likeness } from '../../base/words.ts';
import { sharesRow } from '../elements/nodes.ts';
import { isField } from '../elements/roles.ts';
import { gapBetween, holds, isText, least, type Part, pairCheapest, type Side } from './part.ts';
import { ICON_LETTERS, keyOf, wordsOf } from './texts.ts';

/** How far a part may be from where its neighbours put it, and still be known by its place alone. */
const NEAR_POINTS = 14;
/** Likewise for one that looks the same. */
const FAR_POINTS = 60;
const NEIGHBOURS = 3;
const SIMILAR_WORDS = 0.6;
const MAX_JOINED = 24;

/** Gives each part its twin, where it has one. Texts that the two sides break differently are joined first. */
export function pairParts(mock: Side, app: Side): void {
  joinBrokenTexts(mock, app);
  const pairBy = (
    isWanted: (part: Part) => boolean,
    costOf: (m: Part, a: Part, miss: () => number) => number,
  ): void => {
    const [left, right] = [mock, app].map(({ parts }) => parts.filter((part) => !part.twin && isWanted(part)));
    const anchors = mock.parts.filter(({ twin }) => twin);
    const places = new Map(left!.map((part) => [part, placesOf(part.box, anchors)]));
    const miss = (m: Part, a: Part): number => Math.min(...places.get(m)!.map((place) => missOf(place, a.box)));
    for (const [m, a] of pairCheapest(left!, right!, (m, a) => costOf(m, a, () => miss(m, a))))
      [m.twin, a.twin] = [a, m];
  };
  const keys = new Map([...mock.parts, ...app.parts].filter(isText).map((part) => [part, keyOf(part.writing!.text)]));
  const told = new Map(app.parts.filter(isText).map((part) => [part, keyOf(wordsOf(part))]));
  const isSame = (m: Part, a: Part): boolean => keys.get(m) === keys.get(a) || keys.get(m) === told.get(a);
  const counts = new Map<string, number>();
  for (const key of keys.values()) counts.set(key, (counts.get(key) ?? 0) + 1);
  // A value or an icon may read like a label elsewhere.
  const mayTravel = (a: Part): boolean =>
    (keys.get(a)!.length > ICON_LETTERS || a.writing!.told !== undefined) &&
    !a.isSample &&
    !(a.node && isField(a.node) && a.node.value === wordsOf(a));
  pairBy(isText, (m, a, miss) => (isSame(m, a) && counts.get(keys.get(m)!)! <= 2 && mayTravel(a) ? miss() : Infinity));
  pairBy(isText, (m, a, miss) =>
    isSame(m, a) && (mayTravel(a) || miss() <= (a.isSample ? NEAR_POINTS : FAR_POINTS)) ? miss() : Infinity,
  );
  pairBy(isText, (m, a, miss) => {
    const off = miss();
    if (off > FAR_POINTS) return Infinity;
    const alike = likeness(wordsOf(m), wordsOf(a));
    return off <= NEAR_POINTS || (alike >= SIMILAR_WORDS && !a.isSample) ? off - FAR_POINTS * alike : Infinity;
  });

  const contents = new Map(
    [mock, app].flatMap(({ parts }) => {
      const texts = parts.filter((part) => isText(part) && part.twin);
      return parts
        .filter(isBox)
        .map((part) => [part, new Set(texts.filter(({ box }) => holds(part.box, box)))] as const);
    }),
  );
  pairBy(isBox, (m, a) => {
    const [own, theirs] = [contents.get(m)!, contents.get(a)!];
    const common = theirs.size === 0 ? 0 : [...own].filter(({ twin }) => theirs.has(twin!)).length;
    const shared = common / (own.size + theirs.size - common || 1);
    const fit = fitOf(m.box, a.box);
    return shared > 0.5 && fit >= 0.3 && m.box.height < 2.2 * a.box.height && a.box.height < 2.2 * m.box.height
      ? -shared - fit
      : Infinity;
  });
  const isShape = (part: Part): boolean =>
    part.kind !== 'area' && (!isText(part) || keys.get(part)!.length <= ICON_LETTERS + 1);
  const isEmpty = (part: Part): boolean => !contents.get(part)?.size;
  for (const reach of [NEAR_POINTS, FAR_POINTS])
    pairBy(isShape, (m, a, miss) => {
      if ((m.kind === 'rule') !== (a.kind === 'rule') || !isEmpty(m) || !isEmpty(a)) return Infinity;
      const fit = m.kind === 'rule' ? fitOf(grow(m.box, 4), grow(a.box, 4)) : fitOf(m.box, a.box);
      if (
        fit < (reach === FAR_POINTS ? 0.7 : 0.3) ||
        (reach === FAR_POINTS && (m.kind !== a.kind || m.isPiece || a.isPiece))
      )
        return Infinity;
      return miss() <= reach ? miss() + NEAR_POINTS * (1 - fit) : Infinity;
    });
  // OCR may have read a text on one side only.
  pairBy(
    ({ kind }) => kind === 'text' || kind === 'mark',
    (m, a, miss) => (m.kind !== a.kind && fitOf(m.box, a.box) >= 0.5 && miss() <= NEAR_POINTS ? miss() : Infinity),
  );
}

const isBox = ({ kind }: Part): boolean => kind === 'box';

/** How alike their sizes are, from 0 to 1. */
function fitOf(a: Box, b: Box): number {
  const common = Math.min(a.width, b.width) * Math.min(a.height, b.height);
  return common / (area(a) + area(b) - common);
}

/** By whichever of their starts, middles and ends line up best. */
function missOf(a: Box, b: Box): number {
  const along = (start: number, growth: number): number =>
    Math.min(Math.abs(start), Math.abs(start + growth / 2), Math.abs(start + growth));
  return Math.max(along(b.x - a.x, b.width - a.width), along(b.y - a.y, b.height - a.height));
}

/** Where a box would be on the other side: moved as each of its nearest paired neighbours is, the nearest first, or not at all. */
export function placesOf(box: Box, paired: Part[]): Box[] {
  const middle = centre(box);
  const nearest = paired
    .map((part) => ({ part, gap: holds(part.box, box) ? rimGap(part.box, box) : gapBetween(part.box, box) }))
    .sort((a, b) => a.gap - b.gap)
    .slice(0, NEIGHBOURS);
  const moved = nearest.map(({ part: { box: own, twin } }) => {
    const theirs = twin!.box;
    const isRight = middle.x > own.x + own.width * 0.75 && (!twin!.writing || middle.x > own.x + own.width);
    const isBelow = middle.y > own.y + own.height * 0.75;
    const dx = theirs.x - own.x + (isRight ? theirs.width - own.width : 0);
    return translate(box, dx, theirs.y - own.y + (isBelow ? theirs.height - own.height : 0));
  });
  return [...moved, ...moved.map(({ y }) => ({ ...box, y })), box];
}

function rimGap(outer: Box, inner: Box): number {
  const across = Math.min(inner.x - outer.x, outer.x + outer.width - inner.x - inner.width);
  return Math.max(across, Math.min(inner.y - outer.y, outer.y + outer.height - inner.y - inner.height));
}

/** Another font wraps a paragraph at other words, and OCR may take a menu bar for one line or for several. */
function joinBrokenTexts(mock: Side, app: Side): void {
  const strays = (own: Side, other: Side): Map<Part, string> => {
    const known = other.parts.filter(isText).map((part) => [keyOf(part.writing!.text), keyOf(wordsOf(part))]);
    const keyed = own.parts.filter(isText).map((part) => [part, keyOf(part.writing!.text)] as const);
    const isSpare = (key: string): boolean =>
      keyed.filter(([, one]) => one === key).length > known.filter((keys) => keys.includes(key)).length;
    return new Map(keyed.filter(([, key]) => isSpare(key)));
  };
  const [left, right] = [strays(mock, app), strays(app, mock)];
  for (const [m, own] of left)
    for (const [a] of [...right]
      .filter(([, theirs]) => own.startsWith(theirs) || theirs.startsWith(own))
      .sort(([one], [other]) => gapBetween(one.box, m.box) - gapBetween(other.box, m.box))) {
      const runs = runsFrom([[m], [a]], [mock, app]);
      if (!runs) continue;
      if (runs.flat().length === 2) break;
      for (const [index, side] of [mock, app].entries()) {
        const run = runs[index]!;
        side.parts = [...side.parts.filter((part) => !run.includes(part)), joined(run)];
        for (const part of run) [left, right][index]!.delete(part);
      }
      break;
    }
}

/** Lengthens the shorter run by the text that follows it, until the two read the same. */
function runsFrom(runs: Part[][], sides: Side[]): Part[][] | null {
  while (runs[0]!.length + runs[1]!.length <= MAX_JOINED) {
    const keys = runs.map((run) => run.map(({ writing }) => keyOf(writing!.text)).join(''));
    if (keys[0] === keys[1]) return runs;
    const short = Number(keys[1]!.length < keys[0]!.length);
    const [run, rest] = [runs[short]!, keys[1 - short]!.slice(keys[short]!.length)];
    const [last, all] = [run.at(-1)!.box, run.map(({ box }) => box).reduce(union)];
    const next = least(sides[short]!.parts.filter(isText), (part) => {
      const key = keyOf(part.writing!.text);
      const follows = sharesRow(last, part.box) ? part.box.x > last.x : part.box.y > last.y;
      const gap = gapBetween(all, part.box);
      const isNear = gap <= (sharesRow(last, part.box) ? 2.5 : 1.2) * last.height;
      return follows && isNear && !run.includes(part) && (rest.startsWith(key) || key.startsWith(rest))
        ? gap
        : Infinity;
    });
    if (!next) return null;
    run.push(next);
  }
  return null;
}

function joined(run: Part[]): Part {
  const first = run[0]!;
  const text = run.map(({ writing }) => writing!.text).join(' ');
  const writing = { ...first.writing!, text, told: undefined, isJoined: true };
  const { colour } = least(run, ({ box }) => -box.width)!;
  return { ...first, box: run.map(({ box }) => box).reduce(union), colour, writing };
}
