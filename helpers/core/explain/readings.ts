import type { Box } from '../../base/geometry.ts';
import {
  boxOf,
  centre,
  containsBox,
  grow,
  intersect,
  roundOutward,
  sizeOf,
  subtract,
  union,
} from '../../base/geometry.ts';
import type { ChangeMap } from '../image/compare.ts';
import { countChanged } from '../image/compare.ts';
import type { Image } from '../image/image.ts';
import type { Cause, Presence } from './cause.ts';
import type { Draft } from './draft.ts';
import { RANK } from './draft.ts';
import { inkSwap } from './ink.ts';
import { inkBox, keepsEdges, looksAlike } from './looks.ts';

/** Below this, OCR was wrong about a changed line often enough to matter. */
const MIN_CONFIDENCE = 0.85;
const EDGE_SLACK_PX = 4;
const MAX_GAP_LINES = 8;
const MAX_PUSH_PX = 200;
const MIN_SAME_SHARE = 0.7;
/** What OCR takes for one another, or adds and drops. A difference in these alone is no evidence. */
const LOOK_ALIKES: [RegExp, string][] = [
  [/[il1|!]/g, 'l'],
  [/[o0]/g, 'o'],
  [/[\s.,'"`‘’“”_]/g, ''],
];

export interface Line {
  text: string;
  confidence: number;
  bounds: Box;
}

/** Reads at least the lines that touch the boxes. */
export type LineReader = (image: Image, within: Box[]) => Promise<Line[]>;

export type Readings = [before: Line[], after: Line[]];

export async function readPlaces(read: LineReader, images: [Image, Image], places: Box[]): Promise<Readings> {
  const readOne = async (image: Image): Promise<Line[]> =>
    (await read(image, places)).filter(({ bounds }) => places.some((box) => intersect(box, bounds)));
  return Promise.all([readOne(images[0]), readOne(images[1])]);
}

export function readTheSame([old, now]: Readings): boolean {
  const words = (lines: Line[]): string[] =>
    lines.filter(isConfident).flatMap(({ text }) => text.split(' ').map(skeleton));
  // Each word counts once, as all the rows of a list may share most of theirs.
  const [was, is] = [[...new Set(words(old))], new Set(words(now))];
  return was.length > 0 && was.filter((word) => is.has(word)).length >= MIN_SAME_SHARE * was.length;
}

/** The lines that now read differently, or that came or went, where the pixels bear it out. */
export function textsRead([old, now]: Readings, [before, after]: [Image, Image], map: ChangeMap): Draft[] {
  // A line that the other picture has too was pushed there, and says nothing of the one whose place it took.
  const onlyIn = (lines: Line[], others: Line[]): Line[] => {
    const known = new Set(others.map(({ text }) => skeleton(text)));
    return lines.filter(
      (line) => isConfident(line) && /[\p{L}\p{N}]/u.test(line.text) && !known.has(skeleton(line.text)),
    );
  };
  const [gone, come] = [onlyIn(old, now), onlyIn(now, old)];
  const touching = (line: Line, lines: Line[]): Line[] => lines.filter(({ bounds }) => intersect(bounds, line.bounds));
  const edits = gone.flatMap((was): Draft[] => {
    const [is, ...others] = touching(was, now);
    const across = is ? undefined : come.find((line) => isRealigned(was.bounds, line.bounds, before, after));
    if (across) return [readDraft({ type: 'lineEdited', before: was.text, after: across.text }, was, across)];
    if (!is || others.length > 0 || !come.includes(is) || touching(is, old).length > 1) return [];
    if (!isAligned(was.bounds, is.bounds) || !differsWherePixelsDo(was, is, map)) return [];
    if (wasPushed(was.bounds, before, after) || inkSwap(before, after, union(was.bounds, is.bounds))) return [];
    if (isCutShort(was, is, before, after)) return [];
    return [readDraft({ type: 'lineEdited', before: was.text, after: is.text }, was, is)];
  });
  const isAlone = (line: Line, [own, other]: [Image, Image], others: Line[]): boolean => {
    if (!/.{3}|\d\d/u.test(line.text) || !containsBox(boxOf(other), line.bounds) || wasPushed(line.bounds, own, other))
      return false;
    if (others.some(({ text }) => skeleton(text).includes(skeleton(line.text)))) return false;
    const displaced = touching(line, others);
    return (
      !inkBox(other, line.bounds) ||
      (displaced.length > 0 && displaced.every(({ bounds }) => wasPushed(bounds, other, own)))
    );
  };
  const alone = (lines: Line[], images: [Image, Image], others: Line[], kind: Presence): Draft[] =>
    lines
      .filter((line) => isAlone(line, images, others))
      .map((line) => readDraft({ type: 'linePresence', text: line.text, kind }, line));
  // A line that OCR missed at its new place would pass for gone, so this is said only if lines went one way.
  const isOneWay = (lines: Line[], others: Line[]): boolean => lines.length - others.length > 0;
  return [
    ...edits,
    ...(isOneWay(now, old) ? alone(come, [after, before], old, 'added') : []),
    ...(isOneWay(old, now) ? alone(gone, [before, after], now, 'removed') : []),
  ];
}

/** Whether the other picture shows this very box further along its row or its column. */
function wasPushed(box: Box, own: Image, other: Image): boolean {
  for (let px = -MAX_PUSH_PX; px <= MAX_PUSH_PX; px++)
    if (px !== 0 && (looksAlike(own, other, box, px, 0) || looksAlike(own, other, box, 0, px))) return true;
  return false;
}

function readDraft(cause: Cause, ...lines: Line[]): Draft {
  const [first, second] = lines.map(({ bounds }) => bounds) as [Box, Box?];
  const growth = second ? { width: second.width - first.width, height: 0 } : sizeOf(first);
  return { cause, rank: RANK.text, areas: lines.map(({ bounds }) => grow(bounds, 2)), growth };
}

function isConfident({ confidence }: Line): boolean {
  return confidence >= MIN_CONFIDENCE;
}

function skeleton(text: string): string {
  return LOOK_ALIKES.reduce((rest, [pattern, stand]) => rest.replace(pattern, stand), text.toLowerCase());
}

/** Text keeps its left edge, its right edge or its middle when it is edited. */
function isAligned(a: Box, b: Box): boolean {
  const isLevel = Math.abs(centre(a).y - centre(b).y) <= Math.min(a.height, b.height) / 2;
  return (
    isLevel && [0, 0.5, 1].some((share) => Math.abs(a.x + share * a.width - b.x - share * b.width) <= EDGE_SLACK_PX)
  );
}

/** A cell sets words at its left and figures at its right. Nothing then stands between the two, or at the other's place. */
function isRealigned(was: Box, is: Box, before: Image, after: Image): boolean {
  const both = union(was, is);
  if (both.width > was.width + is.width + MAX_GAP_LINES * was.height || both.height > 1.5 * was.height) return false;
  const isAlone = (image: Image, own: Box): boolean => {
    const ink = inkBox(image, { ...both, y: Math.max(was.y, is.y), height: Math.min(was.height, is.height) });
    return ink !== null && containsBox(grow(own, EDGE_SLACK_PX), ink);
  };
  return containsBox(boxOf(before), both) && isAlone(before, was) && isAlone(after, is);
}

/** OCR may stop where a selection begins, or drop a sign. What only one reading has is then drawn in both pictures. */
function isCutShort(was: Line, is: Line, before: Image, after: Image): boolean {
  const [short, long] = [was, is].sort((a, b) => a.text.length - b.text.length) as [Line, Line];
  if (!skeleton(long.text).includes(skeleton(short.text))) return false;
  const rest = subtract(long.bounds, { ...long.bounds, x: short.bounds.x, width: short.bounds.width });
  const [fewer, more] = [short, long].map(({ text }) => skeleton(text).replace(/[^\p{L}\p{N}]/gu, ''));
  const blank = rest.filter((part) => !inkBox(short === was ? before : after, part));
  if (fewer === more && blank.reduce((sum, { width }) => sum + width, 0) < EDGE_SLACK_PX) return true;
  return rest.some((part) => part.width >= part.height && keepsEdges(before, after, part, MIN_SAME_SHARE));
}

/** Two readings that differ where the pixels are equal hold a misreading. */
function differsWherePixelsDo(was: Line, is: Line, map: ChangeMap): boolean {
  const [old, now] = [[...was.text], [...is.text]];
  const shared = (a: string[], b: string[]): number => a.findIndex((letter, index) => letter !== b[index]) >>> 0;
  const [opening, ending] = [shared(old, now), shared(old.toReversed(), now.toReversed())].map((count) =>
    Math.min(count, old.length),
  ) as [number, number];
  const line = union(was.bounds, is.bounds);
  const letterPx = was.bounds.width / old.length;
  const slack = 2 * letterPx + 0.1 * was.bounds.width;
  const changesNear = (x: number): boolean =>
    countChanged(map, roundOutward({ ...line, x: x - slack, width: 2 * slack })) > 0;
  return (
    changesNear(was.bounds.x + opening * letterPx) &&
    changesNear(was.bounds.x + Math.max(opening, old.length - ending) * letterPx)
  );
}
