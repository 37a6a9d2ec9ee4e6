import type { Point } from '../helpers/base/geometry.ts';
import { boxOf } from '../helpers/base/geometry.ts';
import type { Session } from '../helpers/base/session.ts';
import type { Shot } from '../helpers/operations/capture/shot.ts';
import { layersOf, pixelsPerPoint } from '../helpers/operations/capture/shot.ts';
import { loadSubject } from '../helpers/operations/evidence/subject.ts';
import { readSteps } from '../helpers/operations/steps/step-fields.ts';
import { runSteps } from '../helpers/operations/steps/steps.ts';
import { arrive } from '../helpers/workflows/look/arrive.ts';
import { glanceAfter } from '../helpers/workflows/look/visit.ts';
import type { Recorded } from '../tests/corpus/store.ts';

/** Longer than a command waits, since a fading scroll bar in a recording would stay there for good. */
const AT_EASE = { quietMs: 1500, limitMs: 8000 };

/** Starts an app and takes its view after the steps `at`, and again after `steps` if there are any. */
export function recordViews(
  session: Session,
  command: string,
  at: string[],
  steps: string[],
  isForAudit: boolean,
): Promise<{ views: Recorded[]; pointers: Point[] }> {
  const live = isForAudit ? 'outside' : undefined;
  return arrive(
    session,
    { command: ['sh', '-c', command], steps: at, clean: true },
    live,
    async ({ visit, progress }) => {
      const pointers: Point[] = [];
      const viewAfter = async ({ failure }: typeof progress): Promise<Recorded> => {
        const seen = failure === undefined && (await glanceAfter(visit, { ...AT_EASE, live }));
        if (!seen) throw new Error(`no view to record: ${failure ?? 'the window has closed'}`);
        return recordedOf(seen.shot);
      };
      const views = [await viewAfter(progress)];
      const course = { ...visit, startsInFront: true, onPointer: (point: Point) => pointers.push(point) };
      if (steps.length > 0) views.push(await viewAfter(await runSteps(course, readSteps(steps))));
      return { views, pointers };
    },
  );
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

function recordedOf(shot: Shot): Recorded {
  const { elements, issues, advice } = shot.tree!;
  const layers = layersOf(shot)!.map((layer, index) => {
    const { x, y } = shot.layers![index]!.window.bounds;
    return { ...layer, corner: { x, y } };
  });
  const { picture, window } = shot;
  return {
    image: picture.image,
    scale: pixelsPerPoint(shot),
    isActive: window.frontmost,
    layers,
    issues,
    advice,
    elements,
  };
}
