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
import { findUnaccounted, WORD_LETTERS } from '../writing/unaccounted.ts';
import { drawingOf } from './drawn.ts';
import type { Doubt, TextCondition } from './judge.ts';
import { judge, subjectOf, textTest } from './judge.ts';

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
  /** OCR of the whole picture. */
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
  const drawing = (id: number, text: string): string => drawingOf(byId.get(id)!, text, placed, { ...view, image });
  const isShown = ({ id }: Element, text: string): boolean => drawing(id, text) !== 'undrawn';
  const assertion = judge(inspection, condition, { isShown });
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

  const { status, reason, evidence } = assertion;
  if (status !== 'pass' && !(reason === 'text_not_found' && isFinal)) return assertion;
  if (!image) return view.unseen ? unguarded(view.unseen) : assertion;
  if (evidence.matches.length > 0)
    return guarded(
      'ran',
      evidence.matches.every(({ node_id, text }) => drawing(node_id, text) === 'blank') ? DRAWS_NOTHING : undefined,
    );

  const wanted = unwrapped(subjectOf(condition));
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
  const writing = findUnaccounted(
    image,
    { ...view, elements: placedIn({ ...view, picture: view.picture! }) },
    Math.min([...wanted].length, WORD_LETTERS),
  ).find(inScope);
  const likeText = writing && drawnAt(writing, 'something like text');
  if (likeText && 'text_absent' in condition) return guarded('ran', likeText);

  // An element may draw other words than those that it gives.
  const lines = await view
    .read(image)
    .catch((error) => (hasCode(error, 'dependency_missing', 'ocr_failed') ? error : Promise.reject(error)));
  if (!Array.isArray(lines)) {
    const failed = {
      basis: 'ocr_failed',
      message: `the pixels could not be read: ${lines.message}`,
      nextAction: lines.nextAction,
    };
    const doubt = likeText ?? (lines.code === 'ocr_failed' && 'text_absent' in condition ? failed : undefined);
    return doubt ? guarded('not_run', doubt) : unguarded(lines);
  }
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
  if (!line) return guarded('ran');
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
