import type { AssertionOutcome } from '../../base/contracts/suite.ts';
import { errorEnvelope } from '../../base/envelope.ts';
import { SeerError } from '../../base/errors.ts';
import { boxOf } from '../../base/geometry.ts';
import { quoted } from '../../base/words.ts';
import { expectationOf } from '../../core/assert/expectation.ts';
import { compareReading, isLegible } from '../../core/assert/reading.ts';
import { lettersOf } from '../../core/audit/evidence.ts';
import { unwrapped } from '../../core/elements/text.ts';
import { blank } from '../../core/secrets/secret.ts';
import type { Shot } from '../../core/timeline/film.ts';
import { stepInWords } from '../../core/timeline/moments.ts';
import { HELD_MS } from '../../core/timeline/states.ts';
import { durationInWords } from '../../core/timeline/words.ts';
import type { Read, Writing } from '../../core/timeline/writing.ts';
import { onlyShown } from '../../core/view/view.ts';
import { couldSpell } from '../../core/writing/shapes.ts';
import { secretsOn } from '../../desktop/processes/secrets.ts';
import type { AppSession } from '../observe/watched.ts';
import { runAssertions } from '../query/assertions.ts';
import type { Story } from './story.ts';

/** A longer gap in the film is a moment that could not be read. A desktop that must be sampled always has short ones. */
const MAX_MISSED_MS = { woken: 100, sampled: 1000 };
/** About a minute of OCR. */
const MAX_PIECES = 3000;
/** Above this, OCR gets at most a letter of a word wrong. */
const SURE = 0.85;
const LOOK_AGAIN = 'Look at the timeline, or film the steps with --video.';
const ON_A_QUIET_MACHINE = 'Run it again when the machine is less busy.';

export interface TimingRules {
  never?: string[];
  max_response?: number;
}

/** What the request asks of the time between the stills, each as an assertion. */
export async function judgeStory(session: AppSession, story: Story, rules: TimingRules): Promise<AssertionOutcome[]> {
  const outcomes: AssertionOutcome[] = [];
  for (const text of rules.never ?? []) outcomes.push(await judgeNever(session, story, text));
  return rules.max_response === undefined ? outcomes : [...outcomes, ...judgeResponses(story, rules.max_response)];
}

function outcomeOf(expected: string, condition: object, miss?: string, nextAction?: string): AssertionOutcome {
  if (miss === undefined) return { status: 'pass', summary: expected, condition };
  if (!nextAction) return { status: 'fail', summary: `${expected}, but ${miss}`, condition };
  const { error, recovery } = errorEnvelope(null, new SeerError('insufficient_evidence', miss, { nextAction }));
  return { status: 'error', summary: `${expected}, but cannot tell: ${miss}`, condition, error, recovery };
}

/** The observed views answer by their trees, and every other moment by OCR. */
async function judgeNever(session: AppSession, { footage, missedMs }: Story, given: string): Promise<AssertionOutcome> {
  const { film, fromMs, isSampling } = footage.recorder;
  const text = unwrapped(blank(given, secretsOn(session))).trim();
  const unseen = isSampling ? ` for ${durationInWords(missedMs)} or longer` : '';
  const outcome = (miss?: string, nextAction?: string): AssertionOutcome =>
    outcomeOf(`expected ${quoted(text)} never to show${miss ? '' : unseen}`, { never: text }, miss, nextAction);
  const shots = film.since(fromMs);
  const sinceStart = (ms: number): number => Math.max(0, ms - fromMs);
  const when = (shot: Shot): string =>
    shot === shots[0] ? 'from the start' : `after ${durationInWords(sinceStart(shot.atMs))}`;

  const writing = shots.map(({ panes }) => panes.flatMap(({ sheet }) => footage.finder.in(sheet)));
  const pieces = [...new Map(writing.flat().map((piece) => [piece.key, piece])).values()];
  const readings = pieces.length > 0 ? await footage.read(pieces.slice(0, MAX_PIECES)) : new Map<string, Read>();
  const says = (own: Writing[]): boolean =>
    unwrapped(own.map(({ key }) => readings?.get(key)?.text ?? '').join(' ')).includes(text);
  const showing = shots.filter((_, index) => says(writing[index]!));
  if (showing.length > 0) {
    const shownMs = showing.reduce((sum, shot) => sum + sinceStart(film.endOf(shot)) - sinceStart(shot.atMs), 0);
    const time = showing.at(-1) === shots.at(-1) ? 'and is still there' : `for ${durationInWords(shownMs)}`;
    return outcome(`it showed ${when(showing[0]!)}, ${time}`);
  }

  const ofViews: AssertionOutcome[] = [];
  for (const view of footage.views.filter(({ tree }) => tree && !tree.advice && !tree.failure))
    ofViews.push(...(await runAssertions(session, onlyShown(view), [expectationOf({ text_absent: given.trim() })])));
  const failed = ofViews.find(({ status }) => status === 'fail');
  if (failed) return { ...outcome('it shows at rest'), found: failed === ofViews.at(-1) ? failed.found : undefined };
  const lacking = ofViews.find(({ error }) => error);
  if (lacking) return outcome(lacking.error!.message, lacking.recovery!.next_action);

  const vouched = footage.vouchedFor();
  const shownMs = new Map<string, number>();
  for (const [index, shot] of shots.entries())
    for (const { key } of writing[index]!) shownMs.set(key, (shownMs.get(key) ?? 0) + film.endOf(shot) - shot.atMs);
  // A frame of a fade cannot be read, and only leads to one that can.
  const doubt = pieces.find(
    (piece) =>
      !vouched.has(piece.key) &&
      (isSampling || shownMs.get(piece.key)! >= HELD_MS) &&
      mayBe(piece, readings?.get(piece.key), text),
  );
  if (doubt) {
    const place = `the writing that showed at ${doubt.box.x},${doubt.box.y} ${when(shots[writing.findIndex((own) => own.includes(doubt))]!)}`;
    if (!readings) return outcome(`there is no OCR to read ${place}`, 'Run "seer doctor".');
    const read = readings.get(doubt.key)?.text;
    return outcome(`${place} could not be read for sure${read ? `; it may be ${quoted(read)}` : ''}`, LOOK_AGAIN);
  }
  if (missedMs < MAX_MISSED_MS[isSampling ? 'sampled' : 'woken']) return outcome();
  return outcome(`a state of ${durationInWords(missedMs)} went by uncaptured`, ON_A_QUIET_MACHINE);
}

function mayBe({ image, letters }: Writing, read: Read | undefined, text: string): boolean {
  const line = { text: '', confidence: 0, ...read, bounds: boxOf(image) };
  if (lettersOf(line.text) && compareReading([line], text, text) === 'agrees') return true;
  // Letters that touch count as one.
  const hasEnough = 2 * letters >= lettersOf(text).length;
  return (line.confidence < SURE || !isLegible(text)) && hasEnough && couldSpell(image, boxOf(image), text);
}

/** None if no step sent any input. */
function judgeResponses({ footage, steps, answers, responses }: Story, limitMs: number): AssertionOutcome[] {
  const { inputs, film } = footage.recorder;
  const outcome = (miss?: string, nextAction?: string): AssertionOutcome =>
    outcomeOf(`expected each step to be answered within ${limitMs} ms`, { max_response: limitMs }, miss, nextAction);
  const misses = inputs.flatMap(({ step, kind, atMs }, index) => {
    if (step === 0 || kind === 'hover' || inputs[index + 1]?.step === step) return [];
    const { ms, slackMs } = responses.get(step) ?? { ms: 0, slackMs: 0 };
    const waitedMs = (inputs[index + 1]?.startMs ?? film.endMs) - atMs;
    const name = stepInWords(step, steps);
    if ((answers[index]!.atMs ?? answers[index]!.ownAtMs) === undefined)
      return outcome(`${name} got no visible answer in ${durationInWords(waitedMs)}`);
    if (ms <= limitMs) return outcome();
    if (ms - slackMs > limitMs) return outcome(`${name} took ${ms} ms`);
    const span = `${Math.max(0, Math.round(ms - slackMs))} and ${ms} ms`;
    return outcome(`${name} took between ${span}, and the window was not seen in between`, 'Allow a longer time.');
  });
  const worst = ['fail', 'error', 'pass'].flatMap((status) => misses.filter((miss) => miss.status === status));
  return worst.slice(0, 1);
}
