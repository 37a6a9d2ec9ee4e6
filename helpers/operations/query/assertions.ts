import { createHash } from 'node:crypto';
import type { Assertion, Condition, Inspection } from '../../base/contracts/query.ts';
import type { AssertionOutcome } from '../../base/contracts/suite.ts';
import { errorEnvelope } from '../../base/envelope.ts';
import { SeerError } from '../../base/errors.ts';
import type { Box } from '../../base/geometry.ts';
import { intersect } from '../../base/geometry.ts';
import type { Expectation } from '../../core/assert/expectation.ts';
import { assertOn } from '../../core/assert/pixel-guard.ts';
import { describeCondition, describeMiss } from '../../core/assert/words.ts';
import { textsOf } from '../../core/elements/text.ts';
import { inkBox } from '../../core/explain/looks.ts';
import type { Image } from '../../core/image/image.ts';
import { blank } from '../../core/secrets/secret.ts';
import { onlyShown, placedIn } from '../../core/view/view.ts';
import type { Desktop, DesktopSession, TextLine } from '../../desktop/common/desktop.ts';
import { secretsOn } from '../../desktop/processes/secrets.ts';
import { detailsOf } from '../observe/failure-details.ts';
import type { LiveView } from '../observe/watched.ts';
import type { Inspected } from './inspect.ts';
import { inspectionOf } from './inspect.ts';

const MAX_CULPRITS = 20;
const MAX_READINGS = 16;

/** By the hash of the pixels, so that assertions on one view share its OCR, and a wait reads nothing twice. */
const readings: WeakMap<Desktop, Map<string, TextLine[]>> = new WeakMap();

/** Where a capture is slow, or may raise a prompt, the tree alone proves presence. */
export function needsPixels({ desktop }: DesktopSession, condition: Condition): boolean {
  return 'text_absent' in condition || ('text' in condition && desktop.capturesQuietly);
}

export function judgeView(
  { desktop, signal, env }: DesktopSession,
  { view, inspection }: Inspected,
  condition: Condition,
  isFinal?: boolean,
): Promise<Assertion> {
  const known = readings.get(desktop) ?? new Map<string, TextLine[]>();
  readings.set(desktop, known);
  const read = async (image: Image): Promise<TextLine[]> => {
    const key = `${image.width} ${createHash('sha1').update(image.data).digest('hex')}`;
    const lines = known.get(key) ?? (await desktop.readText(image, { languages: [], scale: view.scale }, signal));
    if (known.size >= MAX_READINGS) known.clear();
    known.set(key, lines);
    return lines;
  };
  const asideLayers = view.asides.map((window) => view.windows.indexOf(window));
  // A secret is blanked in the view, so it must be in the question too.
  const secrets = secretsOn({ env });
  const asked = Object.entries(condition).map(([field, text]) => [
    field,
    field === 'match' || field === 'role' || typeof text !== 'string' ? text : blank(text, secrets),
  ]);
  const markers = secrets.map(({ marker }) => marker);
  return assertOn({ ...view, asideLayers, markers, read }, inspection, Object.fromEntries(asked), isFinal);
}

/** Whether a view meets the expectation yet. It throws if no later view could. */
export async function meets(
  session: DesktopSession,
  whole: LiveView,
  { condition, ...scope }: Expectation,
): Promise<boolean> {
  const view = onlyShown(whole);
  if (scope.source === 'ax' && detailsOf(view.tree!.failure).tree_pending) return false;
  const inspection = await inspectionOf(session, view, scope);
  return (await judgeView(session, { view, inspection }, condition, false)).status === 'pass';
}

/** Judges every expectation on one view. */
export async function runAssertions(
  session: DesktopSession,
  view: LiveView,
  expectations: Expectation[],
): Promise<AssertionOutcome[]> {
  const inspections = new Map<string, Promise<Inspection>>();
  const outcomes: AssertionOutcome[] = [];
  for (const { condition, ...scope } of expectations) {
    const key = JSON.stringify(scope);
    if (!inspections.has(key)) inspections.set(key, inspectionOf(session, view, scope));
    const judged = await inspections
      .get(key)!
      .then((inspection) => judgeView(session, { view, inspection }, condition))
      .catch((error) => (error instanceof SeerError ? errorEnvelope('assert', error) : Promise.reject(error)));
    session.signal.throwIfAborted();
    const { status, error, recovery } = judged;
    const finding = error ? `, but cannot tell: ${error.message}` : describeMiss(judged as Assertion);
    const found = status === 'fail' ? culpritsOf(judged as Assertion, await inspections.get(key)!, view) : [];
    outcomes.push({
      status,
      ...('warnings' in judged && { warnings: judged.warnings }),
      summary: `expected ${describeCondition(condition)}${finding}`,
      condition,
      error,
      recovery,
      ...(found.length > 0 && { found }),
    });
  }
  return outcomes;
}

/** Where the picture shows what an assertion found: its ink, as the element may be a whole text area. */
function culpritsOf({ evidence }: Assertion, { elements }: Inspection, view: LiveView): Box[] {
  return placedIn({ ...view, tree: { elements, issues: [] } })
    .filter(
      (element) =>
        element.role !== 'AXWindow' &&
        (evidence.matched_node_ids.includes(element.id) ||
          textsOf(element).some((text) => evidence.similar_texts.includes(text))),
    )
    .flatMap(({ box, layer = 0 }) => (box && intersect(box, view.layers[layer]!.bounds)) ?? [])
    .slice(0, MAX_CULPRITS)
    .map((box) => inkBox(view.picture.image, box) ?? box);
}
