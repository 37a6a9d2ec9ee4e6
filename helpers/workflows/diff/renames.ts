import type { Step } from '../../base/contracts/steps.ts';
import type { CheckFields } from '../../base/contracts/suite-file.ts';
import { lookUp } from '../../core/elements/lookup.ts';
import { labelOf } from '../../core/elements/nodes.ts';
import { menuPath } from '../../core/steps/phrase.ts';
import { layoutOf } from '../../core/view/decide.ts';
import { NO_MASKS } from '../../operations/evidence/baselines.ts';
import { viewOf } from '../../operations/evidence/subject.ts';
import { kindOf, readSteps } from '../../operations/steps/step-fields.ts';
import { type Contrast, contrast } from './differences.ts';
import type { Lookout } from './lookout.ts';
import { isSeen, type Missed, type Seen } from './shot.ts';

type Ways = Record<'base' | 'head', CheckFields>;
const AIMED: readonly string[] = [
  'menu',
  'click',
  'double_click',
  'right_click',
  'hover',
  'fill',
  'select',
  'check',
  'uncheck',
];

/** The lost side's steps with its own name for what it could not find, if the two sides show that as renamed. */
export async function renamedWay(
  lookout: Lookout,
  ways: Ways,
  lost: keyof Ways,
  missed: Missed,
): Promise<{ steps: Step[]; proof: Contrast } | undefined> {
  const at = missed.steps?.findIndex(({ status }) => status === 'failed') ?? -1;
  const steps = { base: readSteps(ways.base.steps), head: readSteps(ways.head.steps) };
  const other = lost === 'base' ? 'head' : 'base';
  const [step, known] = [steps[lost][at], steps[other][at]];
  if (!step || !known || kindOf(step) !== kindOf(known) || !AIMED.includes(kindOf(step))) return undefined;
  const kind = kindOf(step);
  const namesOf = (one: Step): unknown[] => (one.menu === undefined ? [one[kind]] : menuPath(one.menu));
  // An item is renamed more often than its menu.
  for (const [level, name] of [...namesOf(step).entries()].toReversed()) {
    if (typeof name !== 'string' || namesOf(known)[level] !== name) continue;
    const upTo = (side: keyof Ways): CheckFields => {
      const opening = level > 0 ? [{ menu: namesOf(steps[side][at]!).slice(0, level) as string[] }] : [];
      const { title: _, only_element: __, wait_text: ___, assert: ____, ...start } = ways[side];
      return { ...start, audit: false, ignore_elements: [], steps: [...steps[side].slice(0, at), ...opening] };
    };
    const renamed = await renameOf(lookout, name, { base: upTo('base'), head: upTo('head') }, other);
    if (!renamed) continue;
    const target = kind === 'menu' ? namesOf(step).with(level, renamed.name) : renamed.name;
    return { steps: steps[lost].with(at, { ...step, [kind]: target }), proof: renamed.proof };
  }
  return undefined;
}

async function renameOf(
  { session, camera, loop, memory }: Lookout,
  name: string,
  ways: Ways,
  having: keyof Ways,
): Promise<{ name: string; proof: Contrast } | undefined> {
  const label = 'the way to a screen';
  const base = (await memory.screen(label, ways.base))?.shot ?? (await camera.shoot('base', label, ways.base));
  if (!isSeen(base)) return undefined;
  memory.keepScreen(label, ways.base, { shot: base, unstable: NO_MASKS });
  const head = await camera.shoot('head', label, ways.head, { like: base });
  if (!isSeen(head)) return undefined;
  const labelsIn = ({ subject }: Seen): (string | null)[] =>
    lookUp(name, layoutOf(viewOf(subject)).elements ?? [], { forgiving: true }).map(labelOf);
  const labels = labelsIn(having === 'base' ? base : head);
  const found = await contrast(session, { name: label, fields: {}, masks: NO_MASKS, loop }, base, head);
  const [own, others] = having === 'base' ? (['before', 'after'] as const) : (['after', 'before'] as const);
  const edit = found.differences.find(
    ({ change }) =>
      change?.kind === 'text' && change.element?.role !== 'AXWindow' && labels.includes(String(change[own])),
  );
  const renamed = String(edit?.change?.[others] ?? '').trim();
  // A name that reads as a selector might match something else.
  if (!renamed || renamed === name || /[*?]|^[/@]|#\d+$/.test(renamed)) return undefined;
  return { name: renamed, proof: { ...found, differences: [edit!] } };
}
