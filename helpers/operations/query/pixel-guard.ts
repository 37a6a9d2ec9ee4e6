import type { Assertion, Condition } from '../../base/contracts/query.ts';
import { hasCode } from '../../base/errors.ts';
import type { Box } from '../../base/geometry.ts';
import {
  boxToArray,
  centre,
  containsPoint,
  intersect,
  roundOutward,
  scaleBox,
  translate,
} from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import type { Doubt } from '../../core/assert/judge.ts';
import { judge } from '../../core/assert/judge.ts';
import type { Placed } from '../../core/elements/placed.ts';
import { placeElements } from '../../core/elements/placed.ts';
import { unwrapped } from '../../core/elements/text.ts';
import type { Image } from '../../core/image/image.ts';
import { drawsNothing, findUnaccounted } from '../../core/writing/unaccounted.ts';
import type { DesktopSession, TextLine, Window } from '../../desktop/common/desktop.ts';
import type { WindowReading } from './inspect.ts';

/** An icon can read as a letter or two. */
const MIN_READ_LENGTH = 3;
const MIN_READ_CONFIDENCE = 0.5;
/** Their text is a name, which they need not draw. */
const ONLY_NAMED = /^AX(Window|Image|Group|Unknown|WebArea)$/;
const USE_PIXELS =
  'Give that text an accessible name, narrow the question with --region, or compare the window with a baseline.';

/** A window of the view, with its elements in its picture. */
interface Pane {
  window: Window;
  image: Image;
  scale: number;
  elements: Placed[];
}

/** Judges a reading. A pass that rests on the tree's word about text is held against what the view really draws. */
export async function judgeReading(
  session: DesktopSession,
  reading: WindowReading,
  condition: Condition,
): Promise<Assertion> {
  const assertion = judge(reading.inspection, condition);
  if (assertion.status !== 'pass' || reading.inspection.source === 'ocr' || !('match' in condition)) return assertion;
  if ('text' in condition && !session.desktop.capturesQuietly) return assertion;
  const panes = await panesOf(session, reading).catch((error) => {
    if (!hasCode(error, 'screen_recording_required', 'window_unavailable', 'dependency_missing', 'subprocess_failed'))
      throw error;
    return error;
  });
  if (!Array.isArray(panes)) {
    const warnings =
      'text' in condition
        ? []
        : [`The pixel guard did not run, so text that is drawn without an element was not ruled out: ${panes.message}`];
    return { ...assertion, warnings, evidence: { ...assertion.evidence, pixel_guard: 'not_run' } };
  }
  const doubt = 'text' in condition ? undrawn(panes, assertion) : await unaccounted(session, panes, reading, condition);
  const guarded = doubt ? judge(reading.inspection, condition, doubt) : assertion;
  return { ...guarded, evidence: { ...guarded.evidence, pixel_guard: 'ran' } };
}

async function panesOf({ desktop, signal }: DesktopSession, { windows, elements }: WindowReading): Promise<Pane[]> {
  const corner = windows[0]!.bounds;
  const panes: Pane[] = [];
  for (const [index, window] of windows.entries()) {
    const { image } = await desktop.captureWindow(window.id, signal, { detached: windows.length > 1 });
    const scale = image.width / window.bounds.width;
    const own = elements
      .filter(({ layer = 0 }) => layer === index)
      .map((element) => ({
        ...element,
        bounds: element.bounds && translate(element.bounds, corner.x - window.bounds.x, corner.y - window.bounds.y),
      }));
    panes.push({ window, image, scale, elements: placeElements({ elements: own, scale }, image) });
  }
  return panes;
}

function undrawn(panes: Pane[], { evidence }: Assertion): Doubt | null {
  const isUndrawn = (id: number): boolean =>
    panes.some(({ image, elements }) =>
      elements.some(
        (element) =>
          element.id === id && !ONLY_NAMED.test(element.role ?? '') && element.box && drawsNothing(image, element.box),
      ),
    );
  if (!evidence.matched_node_ids.every(isUndrawn)) return null;
  return {
    basis: 'match_draws_nothing',
    message: 'an element has the text, but nothing is drawn where it lies',
    nextAction: 'Look at a capture: the text may be transparent, in the colour of its background, or not painted yet.',
  };
}

async function unaccounted(
  { desktop, signal }: DesktopSession,
  panes: Pane[],
  { inspection: { region } }: WindowReading,
  condition: Extract<Condition, { text_absent: string }>,
): Promise<Doubt | null> {
  const wanted = unwrapped(condition.text_absent);
  const corner = panes[0]!.window.bounds;
  for (const { window, image, scale, elements } of panes) {
    const inPoints = (box: Box): Box =>
      roundOutward(translate(scaleBox(box, 1 / scale), window.bounds.x - corner.x, window.bounds.y - corner.y));
    const inScope = (box: Box): boolean => !region || intersect(region, inPoints(box)) !== null;
    const doubt = (box: Box, what: string): Doubt => ({
      basis: 'text_like_ink_without_element',
      message: `${what} is drawn at ${boxToArray(inPoints(box)).join(',')}, and no element accounts for it`,
      nextAction: USE_PIXELS,
    });
    const writing = findUnaccounted(image, elements, scale).find(inScope);
    if (writing) return doubt(writing, 'something like text');
    // An element may draw other words than those that it gives. Without OCR, only the tree speaks for it.
    const lines = await desktop.readText(image, { languages: [], scale }, signal).catch(() => []);
    const says = ({ text, confidence }: TextLine): boolean =>
      wanted.length >= MIN_READ_LENGTH &&
      confidence >= MIN_READ_CONFIDENCE &&
      (condition.match === 'exact' ? unwrapped(text) === wanted : unwrapped(text).includes(wanted));
    const read = lines.find((line) => says(line) && (!region || containsPoint(region, centre(inPoints(line.bounds)))));
    if (read) return doubt(read.bounds, quoted(wanted));
  }
  return null;
}
