import type { Element } from '../../base/contracts/element.ts';
import type { Assertion, Condition, Evidence, Inspection } from '../../base/contracts/query.ts';
import { envelope, errorEnvelope } from '../../base/envelope.ts';
import { SeerError } from '../../base/errors.ts';
import { quoted } from '../../base/words.ts';
import { heldBy } from '../elements/choice.ts';
import { lookUp } from '../elements/lookup.ts';
import { isControl, isField } from '../elements/roles.ts';
import { isOfRole, ownFirst, select } from '../elements/selector.ts';
import { comparable, similarTexts, textsOf, unwrapped } from '../elements/text.ts';
import { kinOf } from '../elements/tree.ts';

const STATES = ['role', 'checked', 'enabled', 'value'] as const;

/** Gaps that can hide text, but not a second control of the same name. */
const TEXT_GAPS: unknown[] = ['text_not_exposed', 'value_truncated', 'overlay_not_exposed'];

export type TextCondition = Extract<Condition, { match: string }>;
type ControlCondition = Exclude<Condition, { match: string }>;

interface Match {
  element: Element;
  text: string;
}

/** A pass has neither a reason nor an error. */
interface Verdict {
  matches: Match[];
  basis: string;
  reason?: Assertion['reason'];
  error?: SeerError;
}

/** Why the pixels do not bear out what the tree says. */
export interface Doubt {
  basis: string;
  message: string;
  nextAction?: string;
}

/** What the pixels add to an inspection. */
export interface Testimony {
  /** False for a text that the element has and does not draw. */
  isShown?(element: Element, text: string): boolean;
  doubt?: Doubt;
}

/** Whether an inspection meets a condition. Lack of evidence is an error, never a pass. */
export function judge(inspection: Inspection, condition: Condition, { isShown, doubt }: Testimony = {}): Assertion {
  const { source, engine, window_id, region, complete, issues, elements, artifacts } = inspection;
  const verdict = verdictOn(inspection, condition, isShown);
  const { matches, basis, reason, error } = doubt
    ? unproven(verdict.matches, doubt.basis, doubt.message, doubt.nextAction)
    : verdict;
  const near = matches.length > 0 ? [] : similarTexts(subjectOf(condition), elements.flatMap(textsOf));
  const similar = near.filter((text) =>
    elements.some((element) => textsOf(element).includes(text) && isShown?.(element, text) !== false),
  );
  const name = reason === 'text_not_found' && elements.flatMap(textsOf).find(textTest(condition as TextCondition));
  return {
    ...(error ? errorEnvelope('assert', error) : envelope('assert', reason ? 'fail' : 'pass')),
    operation: 'assert',
    ...(reason && { reason }),
    source,
    window_id,
    condition,
    query: { source, ...(engine && { engine }), window_id, region, complete, issues, element_count: elements.length },
    evidence: { ...evidenceOf(matches), basis, similar_texts: similar },
    artifacts,
    ...(name && { warnings: [`An element has the accessible name ${quoted(name)}, but does not draw it.`] }),
  };
}

/** The text or the name that a condition is about. */
export function subjectOf(condition: Condition): string {
  return String(Object.values(condition)[0]);
}

export function textTest(condition: TextCondition): (text: string) => boolean {
  const read = 'text' in condition ? comparable : unwrapped;
  const wanted = read(subjectOf(condition));
  return (text) => (condition.match === 'exact' ? read(text) === wanted : read(text).includes(wanted));
}

function verdictOn(inspection: Inspection, condition: Condition, isShown: Testimony['isShown']): Verdict {
  const subject = subjectOf(condition);
  if (!('match' in condition)) return judgeControl(inspection, subject, condition);
  const fits = textTest(condition);
  const matches = inspection.elements.flatMap((element) => {
    const text = textsOf(element).find((own) => fits(own) && isShown?.(element, own) !== false);
    return text === undefined ? [] : { element, text };
  });
  return inspection.source === 'ocr'
    ? judgeRecognised(inspection, matches, condition.min_confidence, 'text' in condition)
    : judgeText(inspection, matches, 'text' in condition);
}

function judgeText(inspection: Inspection, matches: Match[], present: boolean): Verdict {
  const basis = 'accessibility_tree_text_fields';
  // Text that was found is there, however much else is missing.
  if (matches.length > 0) return { matches, basis, reason: present ? undefined : 'text_present' };
  if (!inspection.complete) return incomplete(inspection, matches, 'the text may be in the part that is missing');
  // A title says nothing of what the window holds.
  if (!inspection.elements.some((element) => element.role !== 'AXWindow' && textsOf(element).length > 0)) {
    return unproven(
      matches,
      'no_text_observed',
      `no text was found in ${scopeOf(inspection)}, so none can be ruled out`,
    );
  }
  return { matches, basis, reason: present ? 'text_not_found' : undefined };
}

function judgeRecognised(inspection: Inspection, all: Match[], minConfidence: number, present: boolean): Verdict {
  const matches = all.filter(({ element }) => (element.confidence ?? 0) >= minConfidence);
  if (matches.length > 0) {
    return present
      ? { matches, basis: 'ocr_text_match_at_or_above_min_confidence' }
      : { matches, basis: 'ocr_confident_match_proves_presence_only', reason: 'text_present' };
  }
  if (all.length > 0) {
    const message = `the text was recognised with confidence ${evidenceOf(all).confidence}, under --min-confidence ${minConfidence}`;
    return unproven(all, 'ocr_match_below_min_confidence', message, 'Look at the capture, or use --source ax.');
  }
  if (!present) {
    return unproven(
      all,
      'ocr_cannot_prove_absence',
      'OCR can miss text, so it cannot prove that text is absent',
      'Use --source ax, or assert the text that should be there instead.',
    );
  }
  if (inspection.elements.length === 0)
    return unproven(all, 'no_text_observed', `no text was recognised in ${scopeOf(inspection)}`);
  return { matches, basis: 'ocr_no_confident_text_match', reason: 'text_not_found' };
}

function judgeControl(inspection: Inspection, name: string, condition: ControlCondition): Verdict {
  const { role } = condition;
  const basis = 'accessibility_tree_exact_control_name';
  const asked = JSON.stringify(name);
  // A row of a list can be checked too, by a box of its own or one on its line.
  const isOfTicks = 'checked' in condition || 'unchecked' in condition;
  const isTick = (element: Element): boolean => isOfTicks && element.checked !== null;
  const isAsked = (element: Element): boolean => isControl(element) || isTick(element);
  const byName = 'field' in condition ? [] : select(name, inspection.elements);
  const byLabel = (suits: typeof isTick): Element[] => lookUp(name, inspection.elements, { suits, forgiving: false });
  const selected = ownFirst(
    'field' in condition ? byLabel(isField) : isOfTicks && !byName.some(isControl) ? byLabel(isTick) : byName,
  );
  const asMatches = (elements: Element[]): Match[] =>
    elements.map((element) => ({ element, text: element.name ?? name }));
  // A label that only shows the text, or fits the pattern, does not claim the name.
  const named = asMatches(
    selected.filter((element) => isControl(element) || comparable(element.name ?? '') === comparable(name)),
  );
  const controls = named.filter(({ element }) => isControl(element));
  const asking = selected.filter((element) => isAsked(element) && (role === undefined || isOfRole(element, role)));
  // A row may stand for the switch inside it.
  const isRepeat = (inner: Element): boolean =>
    kinOf(inner, inspection.elements).ancestors.some(
      (outer) => asking.includes(outer) && STATES.every((state) => outer[state] === inner[state]),
    );
  const matches = asMatches(asking.filter((element) => !isRepeat(element)));
  if (matches.length > 1) {
    const error = new SeerError(
      'selector_ambiguous',
      `${matches.length} controls are named ${asked} (${rolesOf(matches)})`,
    );
    return { matches, basis: 'several_controls_share_the_name', error };
  }
  if (!inspection.issues.every((issue) => TEXT_GAPS.includes(issue))) {
    return incomplete(inspection, matches, `a control named ${asked} may be in the part that is missing`);
  }
  if (matches.length === 1) {
    const { element, text } = matches[0]!;
    return judgeState({ element: { ...element, value: heldBy(element, inspection.elements) }, text }, condition, basis);
  }
  const others = named.filter(
    (match) => !controls.includes(match) && (controls.length === 0 || match.element.role === role),
  );
  if (others.length > 0)
    return unproven(others, 'name_matches_no_control', `${asked} names no control, only ${rolesOf(others)}`);
  if (inspection.elements.length === 0)
    return unproven(matches, 'no_elements_observed', `nothing was found in ${scopeOf(inspection)}`);
  return { matches, basis, reason: 'control_not_found' };
}

function judgeState({ element, text }: Match, condition: ControlCondition, basis: string): Verdict {
  const matches = [{ element, text }];
  const unknown = (what: string, question: string): Verdict =>
    unproven(matches, `${what}_unknown`, `${JSON.stringify(subjectOf(condition))} does not say ${question}`);
  if ('field' in condition) {
    if (element.value === null) return unknown('value', 'what it holds');
    const held = String(element.value);
    const isSame =
      typeof element.value === 'number'
        ? condition.value.trim() !== '' && element.value === Number(condition.value)
        : comparable(held) === comparable(condition.value);
    return { matches: [{ element, text: held }], basis, reason: isSame ? undefined : 'value_differs' };
  }
  const [state, opposite] =
    'enabled' in condition || 'disabled' in condition
      ? (['enabled', 'disabled'] as const)
      : (['checked', 'unchecked'] as const);
  if (element[state] === null) return unknown(`${state}_state`, `whether it is ${state}`);
  const found = element[state] ? state : opposite;
  return { matches, basis, reason: found in condition ? undefined : `control_${found}` };
}

function incomplete({ issues, advice }: Inspection, matches: Match[], consequence: string): Verdict {
  const codes = new Set(issues.map((issue) => (typeof issue === 'string' ? issue : issue.code)));
  const message = `the accessibility tree is incomplete (${[...codes].join(', ')}), and ${consequence}`;
  return unproven(matches, 'inspection_incomplete', advice ? `${message}. ${advice}` : message, advice);
}

function unproven(matches: Match[], basis: string, message: string, nextAction?: string): Verdict {
  return { matches, basis, error: new SeerError('insufficient_evidence', message, { nextAction }) };
}

function scopeOf({ region }: Inspection): string {
  return region ? 'the region' : 'the window';
}

function rolesOf(matches: Match[]): string {
  return [...new Set(matches.map(({ element }) => element.role ?? 'an element without a role'))].join(', ');
}

function evidenceOf(matches: Match[]): Omit<Evidence, 'basis' | 'similar_texts'> {
  const confidences = matches.flatMap(({ element }) => element.confidence ?? []);
  return {
    matched_node_ids: matches.map(({ element }) => element.id),
    matched_texts: matches.map(({ text }) => text),
    matches: matches.map(({ element: { id, role, enabled, confidence, bounds }, text }) => ({
      node_id: id,
      text,
      role,
      enabled,
      confidence,
      bounds,
    })),
    bounds: matches.flatMap(({ element: { id, bounds } }) => (bounds ? { node_id: id, bounds } : [])),
    enabled: matches.length === 1 ? matches[0]!.element.enabled : null,
    confidence: confidences.length > 0 ? Math.max(...confidences) : null,
  };
}
