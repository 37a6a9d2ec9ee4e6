import type { Change } from '../../helpers/base/contracts/comparison.ts';
import type { Assertion, Inspection } from '../../helpers/base/contracts/query.ts';
import type { ConditionEntry } from '../../helpers/base/contracts/steps.ts';
import type { Point } from '../../helpers/base/geometry.ts';
import { expectationOf } from '../../helpers/core/assert/expectation.ts';
import { assertOn } from '../../helpers/core/assert/pixel-guard.ts';
import { chooseRules } from '../../helpers/core/audit/choice.ts';
import { type Examination, examine } from '../../helpers/core/audit/examine.ts';
import { compareSettings } from '../../helpers/core/compare/settings.ts';
import type { Line } from '../../helpers/core/explain/readings.ts';
import { witness } from '../../helpers/core/explain/witness.ts';
import type { Image } from '../../helpers/core/image/image.ts';
import { type Picture, pictureOf, stillOf } from '../../helpers/core/image/picture.ts';
import { type Decision, decide } from '../../helpers/core/view/decide.ts';
import { momentOf, onlyShown, type View } from '../../helpers/core/view/view.ts';
import type { Recorded } from './store.ts';

/** Gives what OCR reads in the whole picture. */
export type Reader = (image: Image) => Promise<Line[]>;

/** `pixels` is the number that changed, where the windows have one size. */
export async function replayChange(
  before: Recorded,
  after: Recorded,
  read?: Reader,
): Promise<{ changes: Change[]; omitted: number; pixels?: number; warnings: string[] }> {
  const { changes, omitted, measured, warnings } = await decisionOn(before, after, 'known', read);
  return { changes, omitted, warnings, pixels: measured?.metrics.pixels_changed };
}

export async function replayAct(
  before: Recorded,
  after: Recorded,
  pointers: Point[],
  read?: Reader,
): Promise<{ summary: string; changes: Change[] }> {
  const [was, is] = [before, after].map((view) =>
    momentOf(
      viewOf(view),
      view.layers.map(({ corner }) => corner),
    ),
  );
  return witness(await decisionOn(before, after, 'likely', read), was!, is!, pointers);
}

export function replayAudit(
  view: Recorded,
  read: Reader,
  { rules = [], ignore = [] }: { rules?: string[]; ignore?: string[] } = {},
): Promise<Examination> {
  return examine(viewOf(view), view.isActive, chooseRules(rules, ignore), read);
}

export function replayAssertion(recorded: Recorded, entry: ConditionEntry, read: Reader): Promise<Assertion> {
  const view = onlyShown(viewOf(recorded));
  const { elements, issues } = view.tree!;
  const inspection = { source: 'accessibility', complete: issues.length === 0, issues, region: null, elements };
  return assertOn({ ...view, read }, inspection as Inspection, expectationOf(entry).condition);
}

export function viewOf({ image, scale, layers, elements, issues, advice }: Recorded): View & { picture: Picture } {
  return {
    picture: stillOf(pictureOf(image)),
    scale,
    title: layers[0]!.title,
    layers,
    tree: { elements, issues, advice },
  };
}

function decisionOn(before: Recorded, after: Recorded, carets: 'known' | 'likely', read?: Reader): Promise<Decision> {
  return decide(viewOf(before), viewOf(after), {
    settings: compareSettings({}),
    masks: [],
    carets,
    skipDiff: true,
    read,
  });
}
