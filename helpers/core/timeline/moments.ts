import type { TimelineEntry } from '../../base/contracts/timeline.ts';
import type { Box } from '../../base/geometry.ts';
import { scaleBox, translate } from '../../base/geometry.ts';
import type { Placed } from '../elements/placed.ts';
import type { Film, Shot } from './film.ts';
import { scaleOf } from './film.ts';
import type { Happening } from './happenings.ts';
import type { Input } from './input.ts';
import type { Response } from './response.ts';
import { durationInWords, happeningInWords } from './words.ts';

/** A state with no words or movement in it goes unseen if it is shorter than this. */
const NOTICED_MS = 100;
/** An answer that takes this long no longer feels like one. */
const SLOW_MS = 500;

/** An entry of the timeline, before its picture is drawn. */
export interface Moment extends Pick<TimelineEntry, 'kind' | 'summary' | 'noticeable'> {
  atMs: number;
  endMs: number;
  shot: Shot;
  /** In screen points. */
  place?: Box;
  happening?: Happening;
  element?: Placed;
}

/** `elements` are those of its window, from that window's corner, if they still show what was there. */
export function momentOf(happening: Happening, elements: Placed[]): Moment {
  const { kind, atMs, endMs, shot, pane, box } = happening;
  const isPlain = kind === 'text' || happening.jump?.cameBack === true;
  return {
    ...{ kind, atMs, endMs, shot, happening },
    ...happeningInWords(happening, elements),
    noticeable: kind !== 'animation' && (isPlain || endMs - atMs >= NOTICED_MS),
    place: translate(scaleBox(box, 1 / scaleOf(pane)), pane.bounds.x, pane.bounds.y),
  };
}

/** The times that the app kept a person waiting. A freeze explains the slow answer that it caused. */
export function waitsIn(
  film: Film,
  responses: Map<number, Response>,
  stalls: { atMs: number; endMs: number }[],
  steps: string[],
): Moment[] {
  const wait = (kind: Moment['kind'], atMs: number, endMs: number, summary: string): Moment => ({
    ...{ kind, atMs, endMs, summary, noticeable: true },
    shot: film.at((atMs + endMs) / 2),
  });
  const slow = [...responses].filter(
    ([, { fromMs, ms, slackMs }]) =>
      ms - slackMs >= SLOW_MS &&
      !stalls.some(({ atMs, endMs }) => Math.min(endMs, fromMs + ms) - Math.max(atMs, fromMs) > ms - SLOW_MS),
  );
  return [
    ...stalls.map(({ atMs, endMs }) =>
      wait('freeze', atMs, endMs, `the app was unresponsive for ${durationInWords(endMs - atMs)}`),
    ),
    ...slow.map(([step, { fromMs, ms }]) =>
      wait('slow', fromMs, fromMs + ms, `${stepInWords(step, steps)} was answered after ${durationInWords(ms)}`),
    ),
  ];
}

/** The view as each step found it. */
export function stepsIn(film: Film, inputs: Input[], steps: string[]): Moment[] {
  return inputs
    .filter(({ step }, index) => step > 0 && step !== inputs[index - 1]?.step)
    .map(({ step, startMs: atMs, at }) => ({
      ...{ kind: 'step', atMs, endMs: atMs, shot: film.at(atMs), noticeable: false },
      summary: `before ${stepInWords(step, steps)}`.replace(/,$/, ''),
      place: at && { ...at, width: 1, height: 1 },
    }));
}

/** `step 2, click Save,` */
export function stepInWords(step: number, steps: string[]): string {
  return `step ${step}, ${steps[step - 1]},`;
}
