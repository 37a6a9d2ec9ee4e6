import type { VerifyRequest } from '../../base/contracts/requests.ts';
import type { NeedsBaselineResult, RecordedResult } from '../../base/contracts/verify.ts';
import { envelope } from '../../base/envelope.ts';
import { area } from '../../base/geometry.ts';
import type { Keeper } from '../../base/keeper.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { baselinePath } from '../evidence/baselines.ts';
import { forgetLastRun } from '../evidence/loop.ts';
import type { Subject } from '../evidence/subject.ts';
import { loadOperand } from './operand.ts';
import { record } from './record.ts';
import { askApproval, baselineFor, judge, verifyOptions } from './verdict.ts';

/** A 5K screen. */
const MAX_KEPT_PIXELS = 15e6;
const lastBaselines: WeakMap<Keeper, Pick<Subject, 'sha256' | 'image'>> = new WeakMap();

/** Someone who is mending a screen verifies it again and again, so the last baseline's pixels are kept, by its hash. */
function keepPixels(keeper: Keeper, baseline: Subject): void {
  const last = lastBaselines.get(keeper);
  if (last?.sha256 === baseline.sha256) baseline.image = last.image;
  else if (area(baseline.image.size) <= MAX_KEPT_PIXELS) lastBaselines.set(keeper, baseline);
}

/** Compares an image file with its baseline. */
export async function verify(session: Session, request: VerifyRequest): Promise<RecordedResult | NeedsBaselineResult> {
  checkRequest('verify', request);
  const { name, no_explain: skipExplaining } = request;
  const options = verifyOptions(session, request);
  if (options.mode !== 'create') forgetLastRun(options.store.loop, name);
  const current = await loadOperand(session, request.image, request.max_age);
  const baseline = await baselineFor(options, name, current);
  if (baseline && session.keeper) keepPixels(session.keeper, baseline);
  const judged = await judge(session, {
    ...options,
    name,
    current,
    baseline,
    skipExplaining,
    refusesNewSize: true,
    operation: 'verify',
  });
  if (judged.decision) return record(session, judged);
  // As in Seer 0.9, this makes no run.
  const { summary, legacy_baseline, thresholds } = judged.verdict;
  return {
    ...envelope('verify', 'needs_baseline'),
    ...{ name, summary, legacy_baseline, ...askApproval('repeat this command with --create-baseline.') },
    ...{ baseline: baselinePath(options.store, name), current: current.sourcePath!, thresholds },
  };
}
