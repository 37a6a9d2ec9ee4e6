import type { Assertion, Condition } from '../../base/contracts/query.ts';
import type { AssertionOutcome } from '../../base/contracts/suite.ts';
import { errorEnvelope } from '../../base/envelope.ts';
import type { Box } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import type { Expectation } from '../../core/assert/expectation.ts';
import { subjectOf } from '../../core/assert/judge.ts';
import { textsOf } from '../../core/elements/text.ts';
import type { DesktopSession, Window } from '../../desktop/common/desktop.ts';
import type { Framing } from '../capture/view.ts';
import type { WindowReading } from './inspect.ts';
import { readWindow } from './inspect.ts';
import { judgeReading } from './pixel-guard.ts';
import type { Query } from './query.ts';

const MAX_CULPRITS = 20;

/** The window that steps and assertions act on. */
export interface Stage extends DesktopSession {
  window: Window;
  timeoutSeconds: number;
  framing?: Framing;
}

export function queryOn({ window, timeoutSeconds, framing }: Stage): Query {
  return { windowId: window.id, source: 'ax', timeoutSeconds, framing, saveEvidence: false };
}

/** An outcome, with what it found instead: boxes in points from the checked window's corner. */
export type Asserted = AssertionOutcome & { culprits: { windowId: number; bounds: Box }[] };

/** Judges every expectation. Those that read the window in the same way share one reading. */
export async function runAssertions(stage: Stage, expectations: Expectation[]): Promise<Asserted[]> {
  const readings = new Map<string, Promise<WindowReading>>();
  const outcomes: Asserted[] = [];
  for (const { condition, ...scope } of expectations) {
    const key = JSON.stringify(scope);
    if (!readings.has(key)) readings.set(key, readWindow(stage, { ...queryOn(stage), ...scope }));
    const judged = await readings
      .get(key)!
      .then((reading) => judgeReading(stage, reading, condition))
      .catch((error) => errorEnvelope('assert', error));
    stage.signal.throwIfAborted();
    const { status, error, recovery } = judged;
    const finding = error ? `, but cannot tell: ${error.message}` : describeMiss(judged as Assertion);
    outcomes.push({
      status,
      ...('warnings' in judged && { warnings: judged.warnings }),
      summary: `expected ${describeCondition(condition)}${finding}`,
      condition,
      error,
      recovery,
      culprits: status === 'fail' ? culpritsOf(judged as Assertion, await readings.get(key)!) : [],
    });
  }
  return outcomes;
}

function culpritsOf({ evidence }: Assertion, { inspection, windows }: WindowReading): Asserted['culprits'] {
  return inspection.elements
    .filter(
      (element) =>
        element.role !== 'AXWindow' &&
        (evidence.matched_node_ids.includes(element.id) ||
          textsOf(element).some((text) => evidence.similar_texts.includes(text))),
    )
    .flatMap(({ layer = 0, bounds }) => (bounds ? { windowId: windows[layer]!.id, bounds } : []))
    .slice(0, MAX_CULPRITS);
}

export function describeCondition(condition: Condition): string {
  const subject = quoted(subjectOf(condition));
  if ('text' in condition) return `the text ${subject}`;
  if ('text_absent' in condition) return `no text ${subject}`;
  return 'field' in condition
    ? `${subject} to hold ${quoted(condition.value)}`
    : `${subject} to be ${Object.keys(condition)[0]}`;
}

export function describeMiss({ reason, evidence }: Assertion): string {
  if (!reason) return '';
  const list = (texts: string[]): string =>
    texts
      .slice(0, 3)
      .map((text) => quoted(text))
      .join(', ');
  const similar = evidence.similar_texts.length > 0 ? ` (the window has ${list(evidence.similar_texts)})` : '';
  const findings = {
    text_not_found: `it is not there${similar}`,
    text_present: `the window has ${list(evidence.matched_texts)}`,
    control_not_found: `there is no such control${similar}`,
    control_disabled: 'it is disabled',
    control_enabled: 'it is enabled',
    control_checked: 'it is checked',
    control_unchecked: 'it is not checked',
    value_differs: `it holds ${list(evidence.matched_texts)}`,
  };
  return `, but ${findings[reason]}`;
}
