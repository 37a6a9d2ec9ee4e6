import type { Step } from '../../base/contracts/steps.ts';
import { area, translate } from '../../base/geometry.ts';
import type { Placed } from '../../core/elements/placed.ts';
import { encodePng } from '../../core/image/png-encode.ts';
import { describeStep } from '../../core/steps/phrase.ts';
import { CELL_PX, changedCells, paneIn } from '../../core/timeline/film.ts';
import type { Happening } from '../../core/timeline/happenings.ts';
import { happeningsIn } from '../../core/timeline/happenings.ts';
import { fieldsOf } from '../../core/timeline/input.ts';
import type { Moment } from '../../core/timeline/moments.ts';
import { momentOf, stepsIn, waitsIn } from '../../core/timeline/moments.ts';
import type { Answer, Response } from '../../core/timeline/response.ts';
import { answerTo, responsesOf } from '../../core/timeline/response.ts';
import { onStage, stageOf } from '../../core/timeline/scene.ts';
import { placedIn } from '../../core/view/view.ts';
import type { Drawn } from '../evidence/timing.ts';
import type { AppSession, LiveView } from '../observe/watched.ts';
import { Footage } from './footage.ts';
import type { Recorder } from './recorder.ts';

/** What is sure to be seen where drawing wakes the recorder, and nothing holds it up. */
const SHORTEST_STATE_MS = 50;
const MAX_ENTRIES = 20;
/** The last view's elements name what happened only while this share of their window has changed since. */
const MAX_CHANGED_SHARE = 0.25;

/** What happened between the stills. */
export interface Story {
  footage: Footage;
  /** Each as a phrase, without any text that it types. */
  steps: string[];
  moments: Moment[];
  answers: Answer[];
  responses: Map<number, Response>;
  /** The longest that anything may have shown unseen. */
  missedMs: number;
}

/** Ends the film and reads it. `views` are those that were observed meanwhile, the last one last. */
export async function storyOf(
  session: AppSession,
  recorder: Recorder,
  given: Step[],
  views: LiveView[],
): Promise<Story> {
  await recorder.stop();
  const { film, inputs, stalls, fromMs } = recorder;
  const secretSteps = given.flatMap((step, index) => (typeof (step.text ?? step.type) === 'object' ? index + 1 : []));
  const footage = new Footage(session, recorder, views, secretSteps);
  const steps = given.map(describeStep);
  const last = views.at(-1);
  const fields = last && fieldsOf(last.tree?.elements ?? [], last.windows[0].bounds);
  const answers = inputs.map((_, index) => answerTo(film, inputs, index, fields));
  const responses = responsesOf(film, inputs, answers);
  const account = { film, inputs, answers, read: footage.read.bind(footage) };
  const happenings = (await happeningsIn(account)).filter(
    ({ atMs }) => atMs >= Math.min(fromMs, inputs[0]?.startMs ?? fromMs),
  );
  const moments = [
    ...happenings.map((happening) => momentOf(happening, elementsAfter(recorder, happening, last))),
    ...waitsIn(film, responses, stalls, steps),
  ];
  const missed = film.since(fromMs).map(({ missedMs }) => missedMs);
  return { footage, steps, moments, answers, responses, missedMs: Math.round(Math.max(0, ...missed)) };
}

function elementsAfter({ film }: Recorder, { pane: { id }, endMs }: Happening, view: LiveView | undefined): Placed[] {
  const layer = view?.windows.findIndex((window) => window.id === id) ?? -1;
  const [then, now] = [endMs, Infinity].map((ms) => paneIn(film.at(ms), id)?.sheet);
  if (layer < 0 || !then || !now || changedCells(then, now).length * CELL_PX ** 2 > MAX_CHANGED_SHARE * area(now))
    return [];
  const { x, y } = view!.layers[layer]!.bounds;
  return placedIn(view!).flatMap((element) =>
    (element.layer ?? 0) === layer && element.box ? { ...element, box: translate(element.box, -x, -y) } : [],
  );
}

/** `withSteps` adds the view as each step found it, which tells how a failure came about. */
export async function drawTimeline(story: Story, withSteps: boolean): Promise<Drawn> {
  const { footage, steps, responses, missedMs } = story;
  const { film, inputs, fromMs } = footage.recorder;
  const all = [...story.moments, ...(withSteps ? stepsIn(film, inputs, steps).reverse() : [])].filter(
    ({ shot }) => shot.panes.length > 0,
  );
  const moments = all
    .toSorted((a, b) => Number(b.noticeable) - Number(a.noticeable))
    .slice(0, MAX_ENTRIES)
    .sort((a, b) => a.atMs - b.atMs);
  await footage.prepare(moments.map(({ shot }) => shot));
  const entries = await Promise.all(
    moments.map(async ({ kind, atMs, endMs, summary, noticeable, shot, place }) => {
      const stage = stageOf([shot])!;
      return {
        ...{ kind, at_ms: Math.max(0, Math.round(atMs - fromMs)), duration_ms: Math.round(endMs - atMs) },
        ...{ summary, noticeable, bounds: place ? onStage(stage, place) : null },
        png: await encodePng(footage.draw(stage, shot)),
      };
    }),
  );
  return {
    entries,
    timeline_omitted: all.length - moments.length,
    response_ms: responses.size > 0 ? Math.max(...[...responses.values()].map(({ ms }) => ms)) : null,
    shortest_state_ms: Math.max(SHORTEST_STATE_MS, missedMs),
  };
}
