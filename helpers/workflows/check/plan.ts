import type { CheckRequest } from '../../base/contracts/requests.ts';
import type { StepResult } from '../../base/contracts/steps.ts';
import { sameSize, scaleBox, sizeOf } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import { maskBoxes, masksToStore } from '../../core/compare/masks.ts';
import { comparePixels } from '../../core/image/compare.ts';
import { layoutOf } from '../../core/view/decide.ts';
import { backendOf } from '../../desktop/registry.ts';
import type { Baseline } from '../../operations/evidence/baselines.ts';
import { viewOf } from '../../operations/evidence/subject.ts';
import type { Plan } from '../../operations/observe/observe.ts';
import { forVerdict } from '../../operations/observe/patience.ts';
import type { LiveView, Watched } from '../../operations/observe/watched.ts';
import type { Recorder } from '../../operations/timeline/recorder.ts';
import type { VerifyOptions } from '../../operations/verify/verdict.ts';
import { masksOf } from '../../operations/verify/verdict.ts';
import type { Between } from './between.ts';

export type Check = CheckRequest &
  VerifyOptions & {
    baseline: Baseline | null;
    stepResults?: StepResult[];
    /** The baseline has been audited, so the same picture need not be. */
    auditsOnlyChanges?: boolean;
    skipExplaining?: boolean;
    /** Its result has a timeline. */
    isFilmed?: boolean;
    recorder?: Recorder;
    between?: Between;
  };

export function watchFor(
  session: Session,
  { baseline, command, clean }: Check,
): Pick<Watched, 'isStrict' | 'expected' | 'givesFocus'> {
  const approved = baseline && viewOf(baseline);
  const layers = approved && layoutOf(approved).layers;
  return {
    isStrict: true,
    expected: layers
      ? {
          title: approved.title ?? undefined,
          size: sizeOf(scaleBox(layers[0]!.bounds, 1 / approved.scale)),
          dialogs: layers.flatMap(({ kind, title }) => (kind === 'dialog' ? title : [])),
        }
      : undefined,
    givesFocus: backendOf(session).launchesInactive
      ? command !== undefined && (!baseline || baseline.elements?.conditions?.active === true)
      : clean === true,
  };
}

export function planFor(request: Check): Plan {
  const { baseline } = request;
  const masks = masksOf(request);
  return {
    // A tolerance for the baseline must not let a window that is still drawing count as settled.
    patience: forVerdict(request),
    elements: 'wanted',
    live: request.audit || request.keyboard ? 'outside' : undefined,
    rects: maskBoxes(masks),
    selectors: masksToStore(masks).ignore_elements,
    isKept: true,
    isKnown: (view) => showsBaseline(baseline, view),
  };
}

export async function showsBaseline(
  baseline: Baseline | null,
  { picture: { image, rim = [] } }: LiveView,
): Promise<boolean> {
  return (
    baseline !== null &&
    sameSize(baseline.image.size, image) &&
    comparePixels(await baseline.image.decode(), image, rim).changed === 0
  );
}
