import { area, type Box, boxOf, containsBox, grow, intersect, type Point, translate } from '../../base/geometry.ts';
import { crop, type Image, pixelWords } from '../image/image.ts';
import type { Region } from '../image/regions.ts';
import { findLabels } from '../writing/labels.ts';
import type { Offset } from './cause.ts';
import { type Draft, rankOfMove } from './draft.ts';
import { SAME_SHAPE, shapeDistance, shapeIn } from './ink.ts';
import { looksAlike, surroundingColour } from './looks.ts';
import type { Unclaimed } from './unclaimed.ts';

const MAX_REGIONS = 200;
const LANDMARKS = 400;
const MAX_OFFSETS = 4;
const PATCH_RADIUS = 2;
/** A corner that appears more often than this says little about where anything went. */
const MAX_ECHOES = 32;
const MIN_EXPLAINED = 0.8;
const MIN_SEEN = 0.4;
/** What leaves one place arrives at another; a shape that only grew has arrivals alone. */
const MIN_BALANCE = 0.25;
const MAX_HIGHLIGHT_SHARE = 0.1;

/** Finds content that moved, from pixels alone: corners vote for offsets, and each offset must then explain a region. */
export function pixelMoves(
  before: Image,
  after: Image,
  regions: Region[],
  unclaimed: Unclaimed,
  known: Draft[],
): Draft[] {
  let open = withinBudget(regions, area(before));
  const drafts: Draft[] = [];
  for (const offset of voteOnOffsets(
    before,
    after,
    open.map(({ box }) => box),
  )) {
    const fitting = open
      .map((region) => tryOffset(before, after, region, offset, unclaimed))
      .filter((trial) => trial.fits);
    // Anything may have gone beyond the picture's edge, so that counts only beside a move that can be seen.
    const seen = fitting.filter(({ left, arrived, region }) => left + arrived >= MIN_SEEN * region.pixels);
    const pixelsOf = (trials: Trial[]): number => trials.reduce((sum, { region }) => sum + region.pixels, 0);
    const trials = pixelsOf(fitting) <= 2 * pixelsOf(seen) ? fitting : seen;
    const [left, arrived] = (['left', 'arrived'] as const).map((key) =>
      trials.reduce((sum, trial) => sum + trial[key], 0),
    ) as [number, number];
    if (trials.length === 0 || Math.min(left, arrived) < MIN_BALANCE * Math.max(left, arrived)) continue;
    const at = { x: Math.min(...trials.map(({ from }) => from.x)), y: Math.min(...trials.map(({ from }) => from.y)) };
    // What moved just as some elements did, or as an edge of the window, is part of that.
    const isAlike = ({ cause, strips, growth }: Draft): boolean =>
      strips && growth
        ? [0, growth.width].includes(offset.dx) && [0, growth.height].includes(offset.dy)
        : cause.type === 'moved' && cause.offset.dx === offset.dx && cause.offset.dy === offset.dy;
    const isHighlight = trials.every(({ region }) => keepsItsWords(before, after, region.box, offset));
    const draft: Draft = known.find(isAlike) ?? {
      cause: { type: 'areaMoved', at, offset, isHighlight },
      rank: rankOfMove(offset),
      areas: [],
    };
    for (const trial of trials) unclaimed.claim(draft, trial.region.box, trial.explains);
    open = open.filter((region) => !trials.some((trial) => trial.region === region));
    drafts.push(draft);
  }
  return drafts;
}

/** A fill or a frame that moves leaves the words in its way where they were. */
function keepsItsWords(before: Image, after: Image, box: Box, { dx, dy }: Offset): boolean {
  if (area(box) > area(before) * MAX_HIGHLIGHT_SHARE) return false;
  const around = intersect(grow(box, Math.min(box.width, box.height)), boxOf(before))!;
  const labels = findLabels(crop(before, around))
    .map((label) => translate(label.box, around.x, around.y))
    .filter((label) => containsBox(box, label));
  const stays = (label: Box): boolean => shapeDistance(shapeIn(before, label), shapeIn(after, label)) <= SAME_SHAPE;
  return labels.some(stays) && labels.every((label) => stays(label) || !looksAlike(before, after, label, dx, dy));
}

/** Regions' boxes can nest, so their total area is capped to keep the search linear. */
function withinBudget(regions: Region[], imageArea: number): Region[] {
  let remaining = 2 * imageArea;
  return regions.slice(0, MAX_REGIONS).filter((region) => {
    remaining -= area(region.box);
    return remaining >= 0;
  });
}

/** The likeliest moves of what lies in these places. */
export function voteOnOffsets(before: Image, after: Image, places: Box[]): Offset[] {
  const searchable = grow(boxOf(before), -PATCH_RADIUS);
  const boxes = places.flatMap((box) => intersect(grow(box, PATCH_RADIUS), searchable) ?? []);
  const [old, now] = [pixelWords(before), pixelWords(after)];
  const { width } = before;
  // Every corner is kept at first; each time there are too many, half are dropped and the pace halves.
  let landmarks: number[] = [];
  let [seen, pace] = [0, 1];
  forEachCorner(old, width, boxes, (at) => {
    if (seen++ % pace !== 0 || landmarks.push(at) < 2 * LANDMARKS) return;
    landmarks = landmarks.filter((_, index) => index % 2 === 0);
    pace *= 2;
  });
  const hashes = new Uint8Array(1 << 16);
  const echoes = new Map<number, { from: number[]; to: number[] }>();
  for (const at of landmarks) {
    hashes[roughHash(old, width, at)] = 1;
    const hash = patchHash(old, width, at);
    if (!echoes.get(hash)?.from.push(at)) echoes.set(hash, { from: [at], to: [] });
  }
  forEachCorner(now, width, boxes, (at) => {
    const found = hashes[roughHash(now, width, at)] ? echoes.get(patchHash(now, width, at)) : undefined;
    if (found && found.to.length <= MAX_ECHOES) found.to.push(at);
  });

  const votes = new Map<string, Offset & { weight: number }>();
  for (const { from, to } of echoes.values()) {
    for (const [start, end] of from.flatMap((start) => to.map((end) => [start, end] as const))) {
      const offset = { dx: (end % width) - (start % width), dy: Math.floor(end / width) - Math.floor(start / width) };
      const key = `${offset.dx},${offset.dy}`;
      if (start !== end) votes.set(key, { ...offset, weight: (votes.get(key)?.weight ?? 0) + 1 / to.length });
    }
  }
  const ranked = [...votes.values()].filter((vote) => vote.weight >= 1).sort((a, b) => b.weight - a.weight);
  return ranked.slice(0, MAX_OFFSETS).map(({ dx, dy }) => ({ dx, dy }));
}

function forEachCorner(words: Int32Array, width: number, boxes: Box[], visit: (at: number) => void): void {
  for (const box of boxes) {
    for (let y = box.y; y < box.y + box.height; y++) {
      for (let at = y * width + box.x, end = at + box.width; at < end; at++) {
        const colour = words[at];
        if (
          (colour !== words[at - 1] || colour !== words[at + 1]) &&
          (colour !== words[at - width] || colour !== words[at + width])
        )
          visit(at);
      }
    }
  }
}

/** Cheap enough to take at every corner, so that the full hash is needed at few. */
function roughHash(words: Int32Array, width: number, at: number): number {
  return Math.imul(words[at]! ^ Math.imul(words[at + 1]! ^ Math.imul(words[at + width]!, 31), 31), 0x9e3779b1) >>> 16;
}

function patchHash(words: Int32Array, width: number, at: number): number {
  let hash = 0;
  for (let dy = -PATCH_RADIUS; dy <= PATCH_RADIUS; dy++) {
    for (let dx = -PATCH_RADIUS; dx <= PATCH_RADIUS; dx++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ words[at + dy * width + dx]!, 0x01000193);
  }
  return hash;
}

interface Trial {
  region: Region;
  fits: boolean;
  left: number;
  arrived: number;
  /** The corner of what left. The region also holds where that went. */
  from: Point;
  explains(x: number, y: number): boolean;
}

/** Background matches itself at any offset, so only what is drawn on it counts as evidence. */
function tryOffset(before: Image, after: Image, region: Region, { dx, dy }: Offset, { map }: Unclaimed): Trial {
  const [old, now] = [pixelWords(before), pixelWords(after)];
  const { width, height } = before;
  const background = surroundingColour(before, region.box);
  const isInside = (x: number, y: number): boolean => x >= 0 && y >= 0 && x < width && y < height;
  const holds = (words: Int32Array, x: number, y: number, colour: number): boolean =>
    !isInside(x, y) || words[y * width + x] === colour;
  const explains = (x: number, y: number): boolean => {
    const [was, is] = [old[y * width + x]!, now[y * width + x]!];
    return (
      (was === background || holds(now, x + dx, y + dy, was)) && (is === background || holds(old, x - dx, y - dy, is))
    );
  };
  const trial: Trial = { region, fits: false, left: 0, arrived: 0, from: { x: Infinity, y: Infinity }, explains };
  let misses = (1 - MIN_EXPLAINED) * region.pixels;
  const { box } = region;
  for (let y = box.y; y < box.y + box.height && misses >= 0; y++) {
    const row = map.rows[y];
    for (let x = box.x; row && x < box.x + box.width; x++) {
      if (row[x] === 0) continue;
      if (!explains(x, y)) misses--;
      else {
        if (old[y * width + x] !== background && isInside(x + dx, y + dy)) {
          trial.left++;
          trial.from.x = Math.min(trial.from.x, x);
          trial.from.y = Math.min(trial.from.y, y);
        }
        if (now[y * width + x] !== background && isInside(x - dx, y - dy)) trial.arrived++;
      }
    }
  }
  return { ...trial, fits: misses >= 0 };
}
