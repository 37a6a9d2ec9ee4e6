import type { ConditionEntry, Step, StepEntry } from '../../base/contracts/steps.ts';
import type { FieldPath } from '../../base/fields.ts';
import { FieldError, inField } from '../../base/fields.ts';
import type { Point } from '../../base/geometry.ts';
import { parseSize } from '../../base/values.ts';
import { expectationOf } from '../../core/assert/expectation.ts';
import { checkSelector } from '../../core/elements/selector.ts';
import { parseChord } from '../../core/steps/chord.ts';
import { menuPath, parsePhrase } from '../../core/steps/phrase.ts';
import { checkTypable } from './typing.ts';

const AIMED = ['role', 'source', 'timeout'];
/** For each kind of step, the fields that it needs and those that it may have. */
const KINDS = {
  click: [[], AIMED],
  double_click: [[], AIMED],
  right_click: [[], AIMED],
  hover: [[], AIMED],
  menu: [[], ['source', 'timeout']],
  type: [[], ['tabs', 'enter', 'timeout']],
  fill: [['text'], AIMED],
  select: [['option'], ['role', 'timeout']],
  check: [[], ['role', 'timeout']],
  uncheck: [[], ['role', 'timeout']],
  choose: [[], ['timeout']],
  key: [[], ['timeout']],
  scroll: [[], ['by', 'in', ...AIMED]],
  drag: [['to'], AIMED],
  resize: [[], ['timeout']],
  window: [[], ['timeout']],
  wait: [[], ['timeout']],
  sleep: [[], []],
} satisfies Record<string, [string[], string[]]>;
export type StepKind = keyof typeof KINDS;
export const WINDOW_EDGE_POINTS = { min: 1, max: 16_384 };
export const DIRECTIONS: Map<string, Point> = new Map(
  Object.entries({ up: { x: 0, y: -1 }, down: { x: 0, y: 1 }, left: { x: -1, y: 0 }, right: { x: 1, y: 0 } }),
);

export function kindOf(step: Step): StepKind {
  return (Object.keys(KINDS) as StepKind[]).find((kind) => step[kind] !== undefined)!;
}

/** Turns phrases into objects, and finds the mistakes that a schema cannot, before anything runs. */
export function readSteps(entries: StepEntry[] = []): Step[] {
  return entries.map((entry, index) =>
    checked(typeof entry === 'string' ? inField(['steps', index], () => parsePhrase(entry)) : entry, ['steps', index]),
  );
}

export function conditionOf(wait: NonNullable<Step['wait']>): ConditionEntry {
  return typeof wait === 'string' ? { text: wait } : wait;
}

function checked(step: Step, at: FieldPath): Step {
  const given: string[] = (Object.keys(step) as (keyof Step)[]).filter((key) => step[key] !== undefined);
  const [kind, second] = given.filter((key): key is StepKind => Object.hasOwn(KINDS, key));
  if (!kind)
    throw new FieldError(
      at,
      `needs one of ${Object.keys(KINDS)
        .map((name) => `"${name}"`)
        .join(', ')}`,
    );
  if (second) throw new FieldError(at, `has both "${kind}" and "${second}"; make them two steps`);
  const [needed, allowed]: string[][] = KINDS[kind];
  const stray = given.find((key) => key !== kind && !needed!.includes(key) && !allowed!.includes(key));
  if (stray) throw new FieldError(at, `has "${stray}", which does not go with "${kind}"`);
  const lacking = needed!.find((key) => !given.includes(key));
  if (lacking) throw new FieldError(at, `needs "${lacking}" beside "${kind}"`);
  if ((step.by ?? step.in) !== undefined && !DIRECTIONS.has(step.scroll!))
    throw new FieldError([...at, 'scroll'], 'must be up, down, left or right to go with "by" or "in"');
  if (step.by !== undefined && !(step.by >= 1 && step.by <= 1000))
    throw new FieldError([...at, 'by'], 'must be from 1 to 1000');
  for (const key of ['type', 'text', 'choose'] as const) {
    const text = step[key];
    if (typeof text === 'string') inField([...at, key], () => checkTypable(text.replaceAll('\r', '')));
  }
  inField([...at, 'wait'], () => step.wait && expectationOf(conditionOf(step.wait)));
  inField([...at, 'key'], () => step.key && parseChord(step.key));
  inField([...at, 'menu'], () => menuPath(step.menu ?? []).forEach(checkSelector));
  if (step.resize) parseSize(step.resize, [...at, 'resize'], WINDOW_EDGE_POINTS);
  return step;
}

/** A tooltip is part of the view only if the last use of the pointer asked for one. */
export function endsHovering(steps: Step[]): boolean {
  return steps.findLast((step) => step.wait === undefined && step.sleep === undefined)?.hover !== undefined;
}
