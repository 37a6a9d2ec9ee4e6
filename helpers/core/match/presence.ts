import type { Box } from '../../base/geometry.ts';
import { area, boxOf, grow, intersect, roundOutward, union } from '../../base/geometry.ts';
import { namesInWords, quoted } from '../../base/words.ts';
import { isThin } from '../compare/caret.ts';
import { sharesRow } from '../elements/nodes.ts';
import { hasRole, hasTrait, isControl, isField } from '../elements/roles.ts';
import type { Image } from '../image/image.ts';
import { coloursIn, distance, medianColour, SAME_FILL } from './colours.ts';
import { hasEdge } from './framing.ts';
import { nameOf } from './naming.ts';
import { placesOf } from './pairing.ts';
import {
  type Difference,
  gapBetween,
  holds,
  isText,
  MAX_CONTROL_HEIGHT,
  type Part,
  type Side,
  shareInside,
} from './part.ts';
import { ICON_LETTERS, keyOf, wordsOf } from './texts.ts';

// What one side has and the other lacks. A shape counts only if the other picture is seen to have nothing like it there.

/** Toolkits draw lines and shades that designers leave out, so the app's must stand out more to count. */
const NOTICEABLE = { missing: 16, extra: 32 };
const FAINT_EDGE = 4;
const SAME_GROUP_POINTS = 24;

export interface Absences {
  differences: Difference[];
  /** Parts of which nothing can be said. */
  unpaired: Part[];
}

export function absences(own: Side, other: Side, kind: 'missing' | 'extra', tolerance: number): Absences {
  const paired = own.parts.filter(({ twin }) => twin);
  const unpaired: Part[] = [];
  const outlines: Part[] = [];
  const lone = own.parts.filter((part) => {
    if (part.twin || part.isSample || part.kind === 'area' || (part.kind === 'box' && part.isPiece)) return false;
    if (part.node && hasRole(part.node, 'AXScrollBar', 'AXSplitter')) return false;
    // What is drawn in a picture is not compared, however it falls into parts.
    if (
      !isText(part) &&
      paired.some(({ box, kind, twin }) => [kind, twin!.kind].includes('mark') && holds(grow(box, 2), part.box))
    )
      return false;
    const places = placesOf(part.box, paired);
    const doubt = (): false => {
      unpaired.push(part);
      return false;
    };
    if (isText(part) && keyOf(wordsOf(part)).length > ICON_LETTERS)
      return part.writing!.isSure || isBlank(other.image, places[0]!) || doubt();
    if (part.kind === 'mark' || isText(part)) {
      const isTrim = isTrimming(part, paired);
      // A caret that the mock-up draws may be between two blinks in the app.
      if (isTrim && (kind === 'extra' || isThin(roundOutward(part.box)))) return doubt();
      // Something else may have slid into its place, but then that has a twin.
      const isFree = (place: Box): boolean =>
        isBlank(other.image, place) ||
        other.parts.some(
          (there) =>
            there.twin &&
            there.kind !== 'box' &&
            shareInside(place, there.box) > 0.2 &&
            !(sharesRow(there.twin.box, part.box) && gapBetween(there.twin.box, part.box) < SAME_GROUP_POINTS / 2),
        );
      // A divider may cut a field short of its arrows, and so mislead about where they would be.
      return (isTrim ? places.every(isFree) : isFree(places[0]!)) || doubt();
    }
    const strength = Math.max(distance(part.colour, part.ground), part.outline ?? 0);
    if (places.some((place) => hasEdges(other.image, place, part.kind === 'rule', tolerance + 2))) return false;
    if (strength < NOTICEABLE[kind]) return part.kind === 'rule' && doubt();
    if (!paired.some(({ box }) => holds(part.box, box))) return true;
    // With another fill, the texts on it tell of it.
    if (distance(part.colour, part.ground) <= SAME_FILL + 4 && area(part.box) < area(own.image) / 2)
      outlines.push(part);
    return false;
  });
  const differenceOf = (summary: string, box: Box, { node }: Part, weight: number): Difference =>
    kind === 'missing'
      ? { kind, summary, mock: box, app: null, weight }
      : { kind, summary, mock: null, app: box, node, weight };
  const differences = grouped(lone).map((group) => {
    const texts = group.filter(isText);
    const lead = texts[0] ?? group[0]!;
    const box = group.map((part) => part.box).reduce(union);
    const rest = texts.slice(1).map((part) => quoted(wordsOf(part), 30));
    const subject = nameOf(lead, own) + (rest.length > 0 ? `, with ${namesInWords(rest)},` : '');
    const size =
      texts.length > 0 || (lead.node && isControl(lead.node))
        ? ''
        : ` (${Math.round(box.width)}x${Math.round(box.height)} px)`;
    return differenceOf(
      `${subject}${size} is ${kind === 'missing' ? 'missing' : 'not in the mock-up'}`,
      box,
      lead,
      area(box),
    );
  });
  for (const part of outlines) {
    const summary = `${nameOf(part, own)} has ${kind === 'missing' ? 'no outline; the mock-up has one' : 'an outline; the mock-up has none'}`;
    differences.push({ ...differenceOf(summary, part.box, part, area(part.box) / 10), kind: 'style' });
  }
  return { differences, unpaired };
}

/** A box goes with what it holds, and a text with what stands beside or under it. */
function grouped(parts: Part[]): Part[][] {
  let groups: Part[][] = [];
  for (const part of parts.toSorted((a, b) => area(b.box) - area(a.box))) {
    const belongs = ({ box, kind, node }: Part): boolean => {
      if (holds(box, part.box)) return true;
      if (kind === 'box' && part.kind === 'box') return false;
      if (
        isText(part) &&
        kind === 'text' &&
        node !== part.node &&
        [node, part.node].some((one) => one && isControl(one))
      )
        return false;
      const isRow = sharesRow(box, part.box) && box.height < MAX_CONTROL_HEIGHT && (kind === 'text') !== isText(part);
      return (
        gapBetween(box, part.box) <=
        (isRow
          ? 20 * SAME_GROUP_POINTS
          : kind === 'rule' || part.kind === 'rule'
            ? SAME_GROUP_POINTS
            : SAME_GROUP_POINTS / 2)
      );
    };
    const joined = groups.filter((group) => group.some(belongs));
    groups = [...groups.filter((group) => !joined.includes(group)), [...joined.flat(), part]];
  }
  const order = (a: Part, b: Part): number => (sharesRow(a.box, b.box) ? a.box.x - b.box.x : a.box.y - b.box.y);
  return groups.map((group) => group.sort(order));
}

/** An arrow, a pencil or a spinner's buttons, which a toolkit adds to a field by itself. */
function isTrimming({ node, box }: Part, paired: Part[]): boolean {
  if (node && (isField(node) || node.ancestors.some(isField) || hasTrait(node, 'listPart')))
    return !hasRole(node, 'AXSlider');
  if (node && isControl(node)) return false;
  return paired.some(
    (part) =>
      part.kind === 'box' &&
      part.box.height <= MAX_CONTROL_HEIGHT &&
      !part.isPiece &&
      part.box.x > 8 &&
      holds(part.box, box),
  );
}

export function isBlank(image: Image, place: Box): boolean {
  const box = intersect(roundOutward(place), boxOf(image));
  const colours = box ? coloursIn(image, box) : [];
  const usual = medianColour(colours);
  return colours.filter((colour) => distance(colour, usual) > SAME_FILL).length <= 0.04 * colours.length;
}

/** Whether a line runs along a rule's place, or along most sides of a box's. */
function hasEdges(image: Image, place: Box, isRule: boolean, slack: number): boolean {
  const box = intersect(roundOutward(place), boxOf(image));
  if (!box) return false;
  const near = (axis: 'x' | 'y', at: number): boolean => {
    const limit = axis === 'x' ? image.width : image.height;
    if (at <= slack || at >= limit - slack) return true;
    const reach = Math.ceil(slack);
    return Array.from({ length: 2 * reach + 1 }, (_, step) => at - reach + step).some(
      (line) => line > 0 && line < limit && hasEdge(image, box, axis, line, 0.4, FAINT_EDGE),
    );
  };
  if (isRule) return box.width > box.height ? near('y', box.y) : near('x', box.x);
  const sides = [near('x', box.x), near('x', box.x + box.width), near('y', box.y), near('y', box.y + box.height)];
  return sides.filter(Boolean).length >= 3;
}
