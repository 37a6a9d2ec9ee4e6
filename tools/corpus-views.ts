import type { Point } from '../helpers/base/geometry.ts';
import { boxOf } from '../helpers/base/geometry.ts';
import type { Session } from '../helpers/base/session.ts';
import { pictured } from '../helpers/core/view/view.ts';
import { loadSubject } from '../helpers/operations/evidence/subject.ts';
import { observe } from '../helpers/operations/observe/observe.ts';
import { AFTER_INPUT } from '../helpers/operations/observe/patience.ts';
import type { LiveView } from '../helpers/operations/observe/watched.ts';
import { readSteps } from '../helpers/operations/steps/step-fields.ts';
import { runSteps } from '../helpers/operations/steps/steps.ts';
import { visit } from '../helpers/workflows/look/visit.ts';
import type { Recorded } from '../tests/corpus/store.ts';

/** Longer than a command waits, since a fading scroll bar in a recording would stay there for good. */
const AT_EASE = { ...AFTER_INPUT, quietMs: 1500, limitMs: 8000 };

/** Starts an app and takes its view after the steps `at`, and again after `steps` if there are any. */
export function recordViews(
  session: Session,
  command: string,
  at: string[],
  steps: string[],
  isForAudit: boolean,
): Promise<{ views: Recorded[]; pointers: Point[] }> {
  const live = isForAudit ? 'outside' : undefined;
  return visit(session, { command: ['sh', '-c', command], steps: at, clean: true }, async (there, progress) => {
    const pointers: Point[] = [];
    const viewAfter = async ({ failure }: typeof progress): Promise<Recorded> => {
      if (failure !== undefined) throw new Error(`no view to record: ${failure}`);
      return recordedOf(await observe(there, { patience: AT_EASE, elements: 'wanted', live }));
    };
    const views = [await viewAfter(progress)];
    const course = { ...there, timeoutSeconds: 30, startsInFront: true, onPointer: (at: Point) => pointers.push(at) };
    if (steps.length > 0) views.push(await viewAfter(await runSteps(course, readSteps(steps))));
    return { views, pointers };
  });
}

/** A picture that Seer stored, with the elements beside it if there are any. */
export async function importView(path: string): Promise<Recorded> {
  const { image, elements: tree } = await loadSubject(path);
  const layers = tree?.layers ?? [{ kind: 'window', title: tree?.window_title ?? '', bounds: boxOf(image.size) }];
  return {
    image: await image.decode(),
    scale: tree?.scale ?? 1,
    isActive: true,
    layers: layers.map((layer) => ({ ...layer, corner: { x: 0, y: 0 } })),
    issues: tree?.complete === false ? ['incomplete'] : [],
    elements: tree?.elements ?? [],
  };
}

function recordedOf(view: LiveView): Recorded {
  const { picture, scale, windows, tree } = view;
  const layers = view.layers.map((layer, index) => {
    const { x, y } = windows[index]!.bounds;
    return { ...layer, corner: { x, y } };
  });
  const { issues, advice } = tree!;
  return {
    image: picture.image,
    scale,
    isActive: windows[0].frontmost,
    layers,
    issues,
    advice,
    elements: pictured(view),
  };
}
