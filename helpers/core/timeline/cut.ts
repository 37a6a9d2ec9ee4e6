import type { Point } from '../../base/geometry.ts';
import type { Film, Shot } from './film.ts';
import type { Input } from './input.ts';

/** Steps follow each other faster than anyone reads, so the video waits before each, before a further press, and at its end. */
const PAUSES_MS = { step: 900, press: 400, end: 1800 };
const MARK_MS = 350;
/** Players show no more frames than this allows. */
const FRAME_MS = 33;

/** One picture of a video. */
export interface Clip {
  shot: Shot;
  ms: number;
  /** From 1; 0 before the first. */
  step: number;
  /** Where the pointer presses, in screen points. */
  mark?: Point;
}

/** The film from the first step on, in real time but for the pauses. */
export function cutFilm(film: Film, inputs: Input[], stepsAtMs: number[]): Clip[] {
  const startMs = stepsAtMs[0] ?? film.shots.find(({ panes }) => panes.length > 0)?.atMs ?? film.endMs;
  const own = inputs.filter(({ step }) => step > 0);
  const changes = film.shots.map(({ atMs }) => atMs);
  const times = [startMs, ...changes, ...stepsAtMs, ...own.flatMap((input) => [input.startMs, input.endMs + MARK_MS])];
  const moments = [...new Set(times)].filter((ms) => ms >= startMs && ms <= film.endMs).sort((a, b) => a - b);
  const clips: Clip[] = [];
  const add = (clip: Clip): void => {
    const last = clips.at(-1);
    const isSame = last?.shot === clip.shot && last.step === clip.step && last.mark === clip.mark;
    // A frame that is too short to show gives its time to the next.
    if (last && (isSame || last.ms < FRAME_MS)) Object.assign(last, { ...clip, ms: last.ms + clip.ms });
    else clips.push(clip);
  };
  for (const [index, atMs] of moments.entries()) {
    const step = stepsAtMs.findLastIndex((ms) => ms <= atMs) + 1;
    const input = own.findLast((sent) => sent.startMs <= atMs);
    const mark = input?.step === step && atMs < input.endMs + MARK_MS ? input.at : undefined;
    const isFirst = own.find((sent) => sent.step === step) === input;
    const pauseMs = input?.startMs !== atMs ? 0 : isFirst ? PAUSES_MS.step : input.at ? PAUSES_MS.press : 0;
    add({ shot: film.at(atMs), ms: pauseMs + (moments[index + 1] ?? film.endMs + PAUSES_MS.end) - atMs, step, mark });
  }
  return clips;
}
