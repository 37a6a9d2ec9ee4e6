import type { Box } from '../../base/geometry.ts';
import { grow, sameBox, sameSize } from '../../base/geometry.ts';
import type { Film, Pane, Shot } from './film.ts';
import { boxOfCell, CELL_PX, changedCells, paneIn } from './film.ts';
import type { Field, Input } from './input.ts';
import { inPane } from './input.ts';
import type { Attention } from './substance.ts';
import { attentionOf, realChanges } from './substance.ts';

/** What changed within this before an input was moving by itself. */
const RESTLESS_MS = 120;

export interface Answer {
  /** When the first change came that is more than the control's own look. */
  atMs?: number;
  /** When the control itself answered, as a check box, a row or a button with a new face does, or a field that it edits. */
  ownAtMs?: number;
}

/** How the app answered one of the inputs, before the next was sent. `atEnd` are the fields after all of them. */
export function answerTo(film: Film, inputs: Input[], index: number, atEnd: Field[] = []): Answer {
  const input = inputs[index]!;
  const next = inputs[index + 1];
  const [base, ...following] = film.since(input.atMs) as [Shot, ...Shot[]];
  const later = following.filter(({ seenMs }) => !next || seenMs <= next.atMs);
  const restless = new Map(
    base.panes.map((pane) => [
      pane.id,
      [...inPane(input.restless, pane).map((box) => grow(box, CELL_PX)), ...restlessIn(film, pane, input.startMs)],
    ]),
  );
  const differs = ({ panes }: Shot, attention: Attention): boolean =>
    base.panes.some(({ id, kind }) => kind !== 'popup' && !panes.some((pane) => pane.id === id)) ||
    panes.some((pane) => {
      const was = paneIn(base, pane.id);
      if (!was || was.title !== pane.title || !sameSize(was.sheet, pane.sheet)) return true;
      return realChanges(was.sheet, pane, attention, restless.get(pane.id)).length > 0;
    });
  const attention = attentionOf(inputs.slice(0, index + 1));
  const timeOf = (shot: Shot | undefined): number | undefined => shot && Math.max(shot.atMs, input.atMs);
  const beyond = { ...attention, own: [...attention.own, ...input.left.map(({ box }) => box)] };
  const atMs = timeOf(later.find((shot) => differs(shot, beyond)));
  if (atMs !== undefined || later.length === 0) return { atMs };
  if (input.isOwnAnswer) return { ownAtMs: timeOf(later[0]) };
  // A field that was left answers only with another text, as it does to "Clear".
  const afterwards = inputs.slice(index + 1).find(({ kind }) => kind === 'press')?.fields ?? atEnd;
  const unedited = input.left.filter(({ box, value }) =>
    afterwards.some((field) => value !== null && field.value === value && sameBox(field.box, box)),
  );
  const faces = { own: unedited.map(({ box }) => box), tinted: [...attention.own, ...attention.tinted] };
  return { ownAtMs: differs(later.at(-1)!, faces) ? timeOf(later.find((shot) => differs(shot, faces))) : undefined };
}

function restlessIn(film: Film, { id }: Pane, beforeMs: number): Box[] {
  const first = film.shots.indexOf(film.at(beforeMs - RESTLESS_MS));
  const sheets = film.shots.slice(first).flatMap((shot) => (shot.atMs <= beforeMs && paneIn(shot, id)?.sheet) || []);
  const changes = sheets.slice(1).map((sheet, at) => changedCells(sheets[at]!, sheet));
  // One change is only the last of what came before.
  const cells = changes.filter(({ length }) => length > 0).length > 1 ? new Set(changes.flat()) : [];
  return [...cells].map((cell) => grow(boxOfCell(cell), CELL_PX));
}

export interface Response {
  /** When the input was sent. */
  fromMs: number;
  ms: number;
  /** It may have come this much sooner, unseen. */
  slackMs: number;
}

/** For each step that was answered, the longest that any of its inputs waited. */
export function responsesOf(film: Film, inputs: Input[], answers: Answer[]): Map<number, Response> {
  const responses = new Map<number, Response>();
  for (const [index, { step, kind, atMs: fromMs }] of inputs.entries()) {
    const atMs = answers[index]!.atMs ?? answers[index]!.ownAtMs;
    if (step === 0 || kind === 'hover' || atMs === undefined) continue;
    const ms = Math.round(atMs - fromMs);
    if (ms >= (responses.get(step)?.ms ?? 0)) responses.set(step, { fromMs, ms, slackMs: film.at(atMs).missedMs });
  }
  return responses;
}
