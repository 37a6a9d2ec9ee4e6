import type { Element } from '../../base/contracts/element.ts';
import type { Assertion, Condition, Inspection } from '../../base/contracts/query.ts';
import { hasCode, type SeerError } from '../../base/errors.ts';
import type { Box } from '../../base/geometry.ts';
import {
  boxToArray,
  centre,
  containsPoint,
  intersect,
  roundOutward,
  scaleBox,
  translate,
  union,
} from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { placeElements } from '../elements/placed.ts';
import { textsOf, unwrapped } from '../elements/text.ts';
import type { Line } from '../explain/readings.ts';
import type { Image } from '../image/image.ts';
import type { Still } from '../image/picture.ts';
import type { View } from '../view/view.ts';
import { pictured, placedIn } from '../view/view.ts';
import { couldSpell } from '../writing/shapes.ts';
import { findUnaccounted, WORD_LETTERS } from '../writing/unaccounted.ts';
import { type Drawing, drawingOf } from './drawn.ts';
import { findBelied, findOnFaces } from './faces.ts';
import type { Doubt, TextCondition } from './judge.ts';
import { judge, subjectOf, textTest } from './judge.ts';
import { readsAsOther } from './reading.ts';

const MIN_READ_CONFIDENCE = 0.5;
const NAME_IT =
  'Give that text an accessible name, narrow the question with --region, or compare the window with a baseline.';
const READ_IT = 'Ask with --source ocr, which reads the pixels, or give that text an accessible name.';

/** What an assertion may go by besides its inspection. */
export interface Witness extends Omit<View, 'picture'> {
  picture?: Still;
  /** Why there is no picture, though one was wanted. */
  unseen?: SeerError;
  /** Layers that hold the user's other documents. What shows there is not absent, and proves nothing else. */
  asideLayers?: number[];
  /** What stands for each secret in the view's texts. */
  markers?: string[];
  /** OCR of the picture, or of parts cut from it. */
  read(image: Image): Promise<Line[]>;
}

/**
 * Judges a condition. The tree's word about text is held against what the view really draws. A wait that will ask again
 * is not `isFinal`, and is spared the search for a text that the tree lacks.
 */
export async function assertOn(
  view: Witness,
  whole: Inspection,
  condition: Condition,
  isFinal: boolean = true,
): Promise<Assertion> {
  const isAside = (layer: number = 0): boolean =>
    !('text_absent' in condition) && view.asideLayers?.includes(layer) === true;
  const inspection = { ...whole, elements: whole.elements.filter(({ layer }) => !isAside(layer)) };
  if (inspection.source === 'ocr' || !('match' in condition)) return judge(inspection, condition);

  const image = await view.picture?.decode();
  const elements = pictured({ ...view, tree: { elements: inspection.elements, issues: [] } });
  const placed = placeElements(
    { elements, scale: view.scale },
    image ?? view.layers!.map(({ bounds }) => bounds).reduce(union),
  );
  const byId = new Map(placed.map((element) => [element.id, element]));
  const covers = placed.flatMap((element) =>
    element.role !== 'AXWindow' &&
    textsOf(element).some((text) => view.markers?.some((marker) => text.includes(marker)))
      ? (element.box ?? [])
      : [],
  );
  const belied = new Set<number>();
  const drawing = (id: number, text: string): Drawing =>
    belied.has(id) && textTest(condition)(text)
      ? 'undrawn'
      : drawingOf(byId.get(id)!, text, placed, { ...view, image });
  const isShown = ({ id }: Element, text: string): boolean => drawing(id, text) !== 'undrawn';
  let assertion = judge(inspection, condition, { isShown });
  const guarded = (guard: 'ran' | 'not_run', doubt?: Doubt, warning?: string, base = assertion): Assertion => {
    const result = doubt ? judge(inspection, condition, { isShown, doubt }) : base;
    return { ...result, ...(warning && { warnings: [warning] }), evidence: { ...result.evidence, pixel_guard: guard } };
  };
  const unguarded = ({ message }: SeerError): Assertion =>
    guarded(
      'not_run',
      undefined,
      'text' in condition
        ? undefined
        : `The pixel guard did not run, so text that is drawn without an element was not ruled out: ${message}`,
    );
  const needsGuard = (): boolean => assertion.status === 'pass' || (assertion.reason === 'text_not_found' && isFinal);
  if (!image) return view.unseen && needsGuard() ? unguarded(view.unseen) : assertion;

  const sight = { ...view, image, placed, covers };
  const wanted = unwrapped(subjectOf(condition));
  const claims = assertion.evidence.matches
    .filter(({ node_id, text }) => drawing(node_id, text) === 'drawn')
    .map(({ node_id, text }) => ({ element: byId.get(node_id)!, text }));
  const refuted = await orOcrError(findBelied(sight, claims, wanted));
  if (!Array.isArray(refuted))
    return guarded('not_run', refuted.code === 'ocr_failed' ? ocrFailed(refuted) : undefined);
  for (const { element } of refuted) belied.add(element.id);
  if (belied.size > 0) assertion = judge(inspection, condition, { isShown });
  if (assertion.evidence.matches.length > 0)
    return guarded('ran', refuted.length < claims.length ? undefined : DRAWS_NOTHING);
  if (!needsGuard()) return assertion;

  const layerAt = (box: Box): number => view.layers!.findLastIndex(({ bounds }) => containsPoint(bounds, centre(box)));
  const inPoints = (box: Box): Box => {
    const { x = 0, y = 0 } = view.shifts?.[layerAt(box)] ?? {};
    return roundOutward(translate(scaleBox(box, 1 / view.scale), -x, -y));
  };
  const inScope = (box: Box): boolean =>
    !isAside(layerAt(box)) && (!whole.region || intersect(whole.region, inPoints(box)) !== null);
  const drawnAt = (box: Box, what: string): Doubt => ({
    basis: 'text_like_ink_without_element',
    message: `${what} is drawn at ${boxToArray(inPoints(box)).join(',')}, and no element accounts for it`,
    nextAction: 'text' in condition ? READ_IT : NAME_IT,
  });
  const unaccounted = (minLetters: number): Box[] =>
    findUnaccounted(image, { ...view, elements: placedIn({ ...view, picture: view.picture! }) }, minLetters).filter(
      inScope,
    );
  const isShort = [...wanted].length < WORD_LETTERS;
  const [words] = unaccounted(WORD_LETTERS);
  if (words && 'text_absent' in condition) return guarded('ran', drawnAt(words, 'something like text'));
  const marks = isShort ? unaccounted([...wanted].length).filter((mark) => couldSpell(image, mark, wanted)) : [];
  const writing = words ?? marks[0];
  const likeText = writing && drawnAt(writing, 'something like text');

  const unread = (error: SeerError): Assertion => {
    const doubt =
      likeText ?? (error.code === 'ocr_failed' && 'text_absent' in condition ? ocrFailed(error) : undefined);
    return doubt ? guarded('not_run', doubt) : unguarded(error);
  };

  // An element may draw other words than those that it gives.
  const lines = await orOcrError(view.read(image));
  if (!Array.isArray(lines)) return unread(lines);
  const textsAt = ({ bounds }: Line): { id: number; text: string }[] =>
    placed.flatMap((element) =>
      element.box && containsPoint(element.box, centre(bounds))
        ? textsOf(element).map((text) => ({ id: element.id, text }))
        : [],
    );
  const line = lines.find(
    (found) =>
      says(found, condition, wanted) &&
      inScope(found.bounds) &&
      !isMisread(
        found,
        wanted,
        textsAt(found).filter(({ id, text }) => id > 1 && drawing(id, text) === 'drawn'),
      ),
  );
  if (!line) {
    const mark = 'text_absent' in condition && marks.find((box) => !readsAsOther(lines, box, wanted));
    if (mark) return guarded('ran', drawnAt(mark, 'something like text'));
    const onFaces = isShort ? await orOcrError(findOnFaces(sight, wanted)) : [];
    if (!Array.isArray(onFaces)) return unread(onFaces);
    const face = onFaces.find(inScope);
    return guarded('ran', face && drawnAt(face, `something like ${quoted(wanted)}`));
  }
  // A picture or an icon that does show its name is settled by the two agreeing.
  const named = textsAt(line).find(({ text }) => textTest(condition)(text));
  return named
    ? guarded('ran', undefined, undefined, judge(inspection, condition, { isShown: ({ id }) => id === named.id }))
    : guarded('ran', drawnAt(line.bounds, quoted(wanted)));
}

const DRAWS_NOTHING: Doubt = {
  basis: 'match_draws_nothing',
  message: 'an element has the text, but nothing is drawn where it lies',
  nextAction: 'Look at a capture: the text may be transparent, in the colour of its background, or not painted yet.',
};

function ocrFailed({ message, nextAction }: SeerError): Doubt {
  return { basis: 'ocr_failed', message: `the pixels could not be read: ${message}`, nextAction };
}

function orOcrError<T>(reading: Promise<T[]>): Promise<T[] | SeerError> {
  return reading.catch((error) => (hasCode(error, 'dependency_missing', 'ocr_failed') ? error : Promise.reject(error)));
}

function says({ text, confidence }: Line, { match }: TextCondition, wanted: string): boolean {
  return (
    confidence >= MIN_READ_CONFIDENCE &&
    (match === 'exact' ? unwrapped(text) === wanted : unwrapped(text).includes(wanted))
  );
}

/** The line is part of a text that the tree gives, or, where a letter or two would decide, a misreading of one. */
function isMisread({ text }: Line, wanted: string, known: { text: string }[]): boolean {
  const line = unwrapped(text);
  return known.some(
    (own) =>
      unwrapped(own.text).includes(line) ||
      (wanted.length < WORD_LETTERS && line !== wanted && Math.abs(own.text.length - line.length) <= 1),
  );
}
