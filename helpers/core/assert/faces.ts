import type { Box } from '../../base/geometry.ts';
import { containsBox, grow, intersect, sameBox, union } from '../../base/geometry.ts';
import { lettersOf } from '../audit/evidence.ts';
import { isMisplaced } from '../compare/misplaced.ts';
import { popupsAbove } from '../compare/views.ts';
import { floatingAbove } from '../elements/floating.ts';
import type { Placed } from '../elements/placed.ts';
import { clipsOf } from '../elements/press-point.ts';
import { hasRole, hasTrait, isControl, isTextInput } from '../elements/roles.ts';
import { textsOf } from '../elements/text.ts';
import { kinOf } from '../elements/tree.ts';
import type { Line } from '../explain/readings.ts';
import type { Image } from '../image/image.ts';
import type { View } from '../view/view.ts';
import { couldSpell, holdsOnlyIcons } from '../writing/shapes.ts';
import { drawingOf, roomForName } from './drawn.ts';
import { readParts } from './parts.ts';
import { compareReading, isLegible } from './reading.ts';

/** A longer text is a passage and no name, and would be slow to read. */
const MAX_CLAIM_LENGTH = 200;
/** A container's box may be rounded the other way. */
const ROUNDING_PX = 2;
/** A text whose ink ends within this many of its heights from the edge may have been cut there. */
const CUT_MARGIN = 1;
const ELLIPSIS = /…|\.\./;
const MIN_MARK_CONFIDENCE = 0.5;
/** A letter or a digit is narrower than this, in heights, and most icons are not. */
const MAX_CHARACTER_ASPECT = 0.9;

/** A view's pixels, with the means to read them. */
export interface Sight extends Pick<View, 'layers' | 'scale'> {
  image: Image;
  placed: Placed[];
  /** Where a secret was painted over. */
  covers: Box[];
  read(image: Image): Promise<Line[]>;
}

/** An element's word that it shows a text. */
export interface Claim {
  element: Placed;
  text: string;
}

/**
 * The claims that the element's own face belies, with other words or an icon. No tree tells a name that is written from
 * one that is only spoken. One claim that stands settles the question, so no more are read than it takes to find one.
 */
export async function findBelied(sight: Sight, claims: Claim[], wanted: string): Promise<Claim[]> {
  const byId = new Map(claims.map((claim) => [claim.element.id, claim]));
  const innerOf = ({ element }: Claim): Claim[] =>
    hasRole(element, 'AXWindow')
      ? []
      : kinOf(element, sight.placed).descendants.flatMap(({ id }) => byId.get(id) ?? []);
  const innermost = claims.filter((claim) => innerOf(claim).length === 0);
  const isTestable = ({ element, text }: Claim): boolean =>
    text.length <= MAX_CLAIM_LENGTH && isLegible(text) && faceOf(sight, element) !== null;
  if (!isLegible(wanted) || !innermost.every(isTestable)) return [];
  const belied: Claim[] = [];
  for (const batch of [innermost.slice(0, 1), innermost.slice(1)]) {
    const faces = batch.map(({ element }) => faceOf(sight, element)!);
    const readings = await readParts(sight.image, faces, sight.read);
    belied.push(...batch.filter((claim, at) => isBelied(sight.image, claim, faces[at]!, readings[at]!, wanted)));
    if (belied.length === 0) break;
  }
  // Where the tree's boxes are wrong, what was read is another element's.
  const { image, placed, layers, scale } = sight;
  const readLayers = [...new Set(belied.map(({ element }) => element.layer ?? 0))];
  if (readLayers.some((layer) => isMisplaced(image, { elements: placed, layers: layers!, scale }, layer))) return [];
  // A paragraph or a button has its text from what it holds.
  return claims.filter((claim) =>
    [claim, ...innerOf(claim)].every((own) => belied.includes(own) || !innermost.includes(own)),
  );
}

/** Where a control that does not write its name draws a text of a character or two, such as a count. */
export async function findOnFaces(sight: Sight, wanted: string): Promise<Box[]> {
  const { image, placed } = sight;
  const writes = (element: Placed): boolean =>
    textsOf(element).some((text) => drawingOf(element, text, placed, sight) === 'drawn');
  const faces = placed
    .filter((element) => isControl(element) && ![element, ...kinOf(element, placed).descendants].some(writes))
    .flatMap((element) => faceOf(sight, element) ?? [])
    .filter((face) => couldSpell(image, face, wanted));
  const saysIt = ({ text, confidence, bounds }: Line): boolean =>
    confidence >= MIN_MARK_CONFIDENCE &&
    bounds.width <= MAX_CHARACTER_ASPECT * bounds.height * text.length &&
    (isLegible(wanted) ? lettersOf(text).includes(lettersOf(wanted)) : text.includes(wanted));
  return (await readParts(image, faces, sight.read)).flat().flatMap((line) => (saysIt(line) ? line.bounds : []));
}

/** Where an element writes, if all of that is in sight. A field's text may be scrolled, and a title is not in the picture. */
function faceOf({ placed, covers, layers, scale }: Sight, element: Placed): Box | null {
  const { box, extent } = element;
  if (!box || !sameBox(box, extent!) || isTextInput(element) || hasRole(element, 'AXWindow')) return null;
  const panels = floatingAbove(element, placed).flatMap(({ panel }) => panel.box ?? []);
  const isPartlyHidden =
    [...covers, ...panels, ...popupsAbove(element, layers ?? [])].some((cover) => intersect(cover, box)) ||
    clipsOf(element, kinOf(element, placed).ancestors).some(
      (clip) => clip.box && !containsBox(grow(clip.box, ROUNDING_PX), box),
    );
  if (isPartlyHidden) return null;
  // With no frame, the letters may reach the edge.
  const fillsBox = isControl(element) ? hasTrait(element, 'frameless') : typeof element.value === 'string';
  const room = fillsBox ? box : roomForName(element, placed, scale);
  // So may a label that a control holds.
  const labels = isControl(element)
    ? kinOf(element, placed).descendants.filter((inner) => textsOf(inner).length > 0)
    : [];
  return room && labels.flatMap((label) => (label.box && intersect(label.box, box)) ?? []).reduce(union, room);
}

function isBelied(image: Image, { element, text }: Claim, face: Box, lines: Line[], wanted: string): boolean {
  const reading = compareReading(lines, text, wanted);
  const mayBeCut = lines.some(
    ({ text: read, bounds }) =>
      ELLIPSIS.test(read) ||
      (reading === 'part' && face.x + face.width - bounds.x - bounds.width < CUT_MARGIN * bounds.height),
  );
  if (reading === 'agrees' || mayBeCut) return false;
  if (reading === 'unclear') return holdsOnlyIcons(image, face, text);
  // A control's name may say more than it writes, where a label has only lost a line.
  return reading === 'other_words' || isControl(element);
}
