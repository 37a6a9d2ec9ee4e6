import { boxOf, formatSize, type Size, sameBox, sameSize, translate } from '../../base/geometry.ts';
import { groupBy } from '../../base/lists.ts';
import { byPlace, type Pair } from '../elements/nodes.ts';
import { hasTrait, isControl } from '../elements/roles.ts';
import { crop, type Image } from '../image/image.ts';
import { groupOf, type Offset, thingOf } from './cause.ts';
import { type Draft, RANK, rankOfMove } from './draft.ts';
import { areasOf, STATES } from './edits.ts';
import { inkSwap } from './ink.ts';
import { hasOtherFace, inkBox, looksAlike, unlikeness } from './looks.ts';
import { swapsAmong } from './swaps.ts';

/** A thing that moved may differ this much, from its new background, and still be the same thing. */
const MAX_UNLIKENESS = 0.15;
/** A move is the least of it if this much of the thing looks different too. */
const REPAINTED = 0.6;
/** Growth below this share is usually an element giving way to another that moved. */
const DELIBERATE_GROWTH = 0.1;

type Outcome = { kind: 'moved'; offset: Offset } | { kind: 'resized' | 'restyled' } | null;

/** How unedited items moved or changed size. Items that did so alike share one draft. */
export function layoutChanges(pairs: Pair[], before: Image, after: Image): Draft[] {
  const judged = pairs.map((pair) => ({ pair, outcome: judgeLayout(pair, before, after) }));
  const moved = judged.flatMap(({ pair, outcome }) =>
    outcome?.kind === 'moved' ? { pair, offset: outcome.offset } : [],
  );
  const offsets: Offset[] = [];
  const roundedAlike = (offset: Offset): Offset => {
    const isNear = ({ dx, dy }: Offset): boolean => Math.abs(dx - offset.dx) + Math.abs(dy - offset.dy) <= 1;
    return offsets.find(isNear) ?? offsets[offsets.push(offset) - 1]!;
  };
  const ofKind = (kind: string): Pair[] =>
    judged.filter(({ outcome }) => outcome?.kind === kind).map(({ pair }) => pair);
  return [
    ...moved.flatMap(({ pair, offset }) => repaintedDraft(pair, offset, before, after) ?? []),
    ...ofKind('restyled').map(restyledDraft),
    ...groupBy(ofKind('resized'), (pair) => formatSize(growthOf(pair))).map(resizedDraft),
    ...swapsAmong(moved.map(({ pair }) => pair)),
    ...groupBy(moved, ({ offset }) => roundedAlike(offset)).map((group) =>
      movedDraft(
        group.map(({ pair }) => pair),
        group[0]!.offset,
      ),
    ),
  ];
}

export function growthOf({ before, after }: Pair): Size {
  return { width: after.extent.width - before.extent.width, height: after.extent.height - before.extent.height };
}

function judgeLayout({ before, after }: Pair, beforeImage: Image, afterImage: Image): Outcome {
  const offset = { dx: after.extent.x - before.extent.x, dy: after.extent.y - before.extent.y };
  const keptSize = sameSize(before.extent, after.extent);
  const hasMoved = offset.dx !== 0 || offset.dy !== 0;
  if (keptSize && hasMoved) {
    const isInFullView = [before, after].every(({ box, extent }) => sameBox(box, extent));
    const isRepainted =
      isInFullView &&
      isControl(before) &&
      unlikeness(beforeImage, afterImage, before.box, offset.dx, offset.dy) > REPAINTED;
    return isRepainted ? { kind: 'restyled' } : { kind: 'moved', offset };
  }
  // Web layouts sit between pixels, so a box that moves may round to another size.
  const { width, height } = growthOf({ before, after });
  if (Math.max(Math.abs(width), Math.abs(height)) <= 1 && Math.hypot(offset.dx, offset.dy) > 2)
    return { kind: 'moved', offset };
  if (!hasTrait(before, 'frameless')) return keptSize ? null : { kind: 'resized' };

  const [old, now] = [inkBox(beforeImage, before.box), inkBox(afterImage, after.box)];
  if (!old || !now) return keptSize ? null : { kind: 'resized' };
  const shift = { dx: now.x - old.x, dy: now.y - old.y };
  if (sameSize(old, now) && unlikeness(beforeImage, afterImage, old, shift.dx, shift.dy) <= MAX_UNLIKENESS) {
    return shift.dx !== 0 || shift.dy !== 0 ? { kind: 'moved', offset: shift } : null;
  }
  if (keptSize) return null;
  // Text in a new weight or face keeps its height.
  return { kind: Math.abs(old.height - now.height) <= 1 && before.role === 'AXStaticText' ? 'restyled' : 'resized' };
}

/** Something that was pushed along may have a new colour or icon as well, which its move must not hide. */
function repaintedDraft(pair: Pair, { dx, dy }: Offset, oldImage: Image, newImage: Image): Draft | null {
  const { before, after } = pair;
  const isSteady = STATES.every((state) => before[state] === after[state]);
  const isInView = sameBox(before.box, before.extent) && sameBox(translate(before.box, dx, dy), after.box);
  if (!isSteady || !isInView || looksAlike(oldImage, newImage, before.box, dx, dy)) return null;
  const [old, now] = [crop(oldImage, before.box), crop(newImage, after.box)];
  const ink = hasTrait(before, 'frameless') ? inkSwap(old, now, boxOf(old)) : null;
  if (!ink && !hasOtherFace(old, now, before.role, boxOf(old))) return null;
  const cause = { type: 'look', thing: thingOf(before), part: 'whole', ...ink } as const;
  return { cause, rank: RANK.restyled, areas: areasOf(pair) };
}

function movedDraft(group: Pair[], offset: Offset): Draft {
  return {
    cause: { type: 'moved', ...groupOf(group.map((pair) => pair.before).sort(byPlace)), offset },
    rank: rankOfMove(offset),
    weight: Math.hypot(offset.dx, offset.dy),
    areas: group.flatMap(areasOf),
  };
}

function resizedDraft(group: Pair[]): Draft {
  const share = (pair: Pair): number => {
    const growth = growthOf(pair);
    return Math.max(
      Math.abs(growth.width) / pair.before.extent.width,
      Math.abs(growth.height) / pair.before.extent.height,
    );
  };
  const ordered = group.toSorted((a, b) => share(b) - share(a));
  const { before, after } = ordered[0]!;
  const weight = share(ordered[0]!);
  return {
    cause: {
      type: 'resized',
      ...groupOf(ordered.map((pair) => pair.before)),
      before: before.extent,
      after: after.extent,
    },
    rank: weight >= DELIBERATE_GROWTH ? RANK.resized : RANK.squeezed,
    weight,
    areas: group.flatMap(areasOf),
    growth: growthOf(ordered[0]!),
  };
}

function restyledDraft(pair: Pair): Draft {
  return {
    cause: { type: 'restyled', thing: thingOf(pair.before) },
    rank: RANK.restyled,
    areas: areasOf(pair),
    growth: growthOf(pair),
  };
}
