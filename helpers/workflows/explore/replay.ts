import type { CheckFields } from '../../base/contracts/suite-file.ts';
import type { RecordedResult, UnmetCheck } from '../../base/contracts/verify.ts';
import { SeerError } from '../../base/errors.ts';
import { withTempDir } from '../../base/files.ts';
import type { Session } from '../../base/session.ts';
import { quoted } from '../../base/words.ts';
import type { Structure } from '../../core/explore/sight.ts';
import { partsAmong } from '../../core/explore/surface.ts';
import { loadSubject, viewOf } from '../../operations/evidence/subject.ts';
import { check } from '../check/check.ts';
import { repeated } from '../suite/repeat.ts';
import type { FoundScreen } from './find-screens.ts';
import type { Entry, SuiteTarget } from './suite-target.ts';

/** Two starts would miss half of what varies between two looks. */
const STARTS = 3;
/** A mask may uncover the next thing that varies. */
const MAX_AMENDMENTS = 4;
/** A screen is reached if this share of its parts is there. The rest may be data. */
const REACHED_SHARE = 0.7;

/** `mayBeSlow`: a busy machine could have caused it. */
type Refusal = { reason: string; mayBeSlow?: boolean };

export type Replayed = { entry: Entry; comment?: string } | Refusal;

type Fault = { masks: string[] } | { inAudit: true } | Refusal;

/** A check of the screen that was seen to repeat from fresh starts, or why there is none. `timeout` hurries the replays. */
export async function provenCheck(
  session: Session,
  target: SuiteTarget,
  screen: FoundScreen,
  draft: Entry,
  timeout?: number,
): Promise<Replayed> {
  const isFaulty = screen.allFindings.some(({ severity }) => severity === 'error');
  const isAudited = target.suite.defaults?.audit === true;
  const unwalked = { keyboard: target.suite.defaults?.keyboard ? false : undefined };
  const unaudited = { audit: isAudited ? false : undefined, ...unwalked };
  let entry: Entry = {
    ...draft,
    ...(screen.kind === 'menu' && unwalked),
    ...(isFaulty || screen.rules_not_run.length > 0 ? unaudited : {}),
  };
  for (let amendments = 0; ; amendments++) {
    const fault = await faultOf(session, target.runsOf(entry), screen, timeout);
    if (!fault) return { entry, comment: commentOn(entry, isFaulty) };
    const hasVariants = target.runsOf(entry).size > 1 || !target.runsOf(entry).has(entry.name);
    if (amendments === MAX_AMENDMENTS) return { reason: 'reason' in fault ? fault.reason : 'too much of it varies' };
    if ('masks' in fault) entry = { ...entry, ignore_elements: [...(entry.ignore_elements ?? []), ...fault.masks] };
    else if ('inAudit' in fault) entry = { ...entry, audit: false, ...unwalked };
    else if (fault.mayBeSlow && timeout !== undefined) return fault;
    else if (hasVariants) entry = { ...entry, variants: false };
    else return fault;
  }
}

function commentOn({ ignore_elements = [], audit, variants }: Entry, isFaulty: boolean): string | undefined {
  const sentences = [
    ignore_elements.length > 0 &&
      `Masked, as it differs from start to start: ${ignore_elements.map((mask) => quoted(mask)).join(', ')}.`,
    audit === false &&
      (isFaulty ? 'Not audited until its errors are fixed.' : 'Not audited, as the audit did not pass here.'),
    variants === false && 'It did not repeat in every variant.',
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

async function faultOf(
  session: Session,
  runs: Map<string, CheckFields>,
  screen: FoundScreen,
  timeout: number | undefined,
): Promise<Fault | undefined> {
  for (const [name, fields] of runs) {
    if (isLooser(fields, screen.check)) return { reason: 'the suite would start it with less of a sandbox' };
    const fault = await withTempDir(session, (loop_dir) =>
      replay(session, { ...fields, timeout: fields.timeout ?? timeout, name, loop_dir }, screen.structure),
    );
    if (fault) return fault;
  }
  return undefined;
}

/** Whether a check could do harm that the exploring could not. */
function isLooser(fields: CheckFields, start: CheckFields): boolean {
  const writes = (given: CheckFields): number => new Set(given.allow_write).size;
  return (
    start.sandbox === true &&
    (!fields.sandbox || (fields.allow_network === true && !start.allow_network) || writes(fields) > writes(start))
  );
}

async function replay(
  session: Session,
  request: CheckFields & { name: string; loop_dir: string },
  wanted: Structure,
): Promise<Fault | undefined> {
  let fault: Fault | undefined;
  const ended = new Error('one start has shown a fault');
  const once = async (): Promise<RecordedResult | UnmetCheck> => {
    const result = await check(session, request);
    fault = await faultIn(result, wanted);
    if (fault) throw ended;
    return result;
  };
  try {
    const { unstable } = await repeated(STARTS, request, once);
    if (!unstable) return undefined;
    const masks = unstable.ignore_elements.filter((mask) => !request.ignore_elements?.includes(mask));
    if (masks.length > 0 && unstable.ignore_rects.length === 0) return { masks };
    return {
      reason: `it differs from start to start, and no element holds just that (${unstable.varies[0] ?? 'its size'})`,
    };
  } catch (error) {
    session.signal.throwIfAborted();
    if (error === ended) return fault;
    if (error instanceof SeerError) return { reason: error.message.split('\n')[0]!, mayBeSlow: true };
    throw error;
  }
}

async function faultIn(result: RecordedResult | UnmetCheck, wanted: Structure): Promise<Fault | undefined> {
  if (!('run_id' in result)) {
    const flags = result.motion?.suggested_flags ?? [];
    const masks = flags.filter((_, index) => flags[index - 1] === '--ignore-element');
    if (masks.length > 0 && 2 * masks.length === flags.length) return { masks };
    if (result.motion?.regions.length) return { reason: 'it never settles, and no element holds just what moves' };
    return { reason: result.summary, mayBeSlow: true };
  }
  const { tree, layers } = viewOf(await loadSubject(result.current));
  const elements = tree?.elements ?? [];
  const shown = new Set(partsAmong(elements, elements, layers ?? []).map(({ token }) => token));
  // What OCR read is in no tree.
  const sought = wanted.isDrawn ? [] : [...wanted.controls, ...(wanted.controls.length === 0 ? wanted.texts : [])];
  if (sought.filter((token) => shown.has(token)).length < REACHED_SHARE * sought.length)
    return { reason: 'its steps led to another screen when they were replayed' };
  if (result.status === 'needs_baseline') return undefined;
  const isAudit =
    result.findings?.some(({ severity }) => severity === 'error') ||
    result.rules_not_run?.length ||
    (result.findings && result.error?.code === 'insufficient_evidence');
  return isAudit ? { inAudit: true } : { reason: result.summary };
}
