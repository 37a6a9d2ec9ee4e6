import { existsSync, realpathSync } from 'node:fs';
import type { CompareRequest } from '../../base/contracts/requests.ts';
import type { CompareResult } from '../../base/contracts/verify.ts';
import type { ErrorEnvelope } from '../../base/envelope.ts';
import { errorEnvelope } from '../../base/envelope.ts';
import { usageError } from '../../base/errors.ts';
import { FieldError } from '../../base/fields.ts';
import { jsonText, removeEarlier, writeAtomic } from '../../base/files.ts';
import { pathIn } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { listMasks } from '../../core/compare/masks.ts';
import { comparisonResult } from '../../core/compare/metrics.ts';
import { compareSettings } from '../../core/compare/settings.ts';
import { decide } from '../../core/view/decide.ts';
import { viewOf } from '../evidence/subject.ts';
import { lineReader } from './line-reader.ts';
import { loadOperand } from './operand.ts';
import { explanationOf, summarise, summariseRefusal } from './summary.ts';
import { staleWarnings } from './warnings.ts';

/** Two images in, metrics out; it writes only the files it is asked for. */
export async function compare(session: Session, request: CompareRequest): Promise<CompareResult | ErrorEnvelope> {
  checkRequest('compare', request);
  const operands = [request.baseline, request.current] as const;
  const settings = compareSettings(request);
  const [diffOut, jsonOut] = [request.diff_out, request.json_out].map((path) => path && pathIn(session, path));
  if (operands.every((operand) => operand === '-'))
    throw usageError('only one of the two images can come from the pipe');
  if (diffOut && diffOut === jsonOut)
    throw new FieldError('diff_out', (spell) => `and ${spell('json_out')} name the same file`);
  // An earlier "pass" must not outlive a comparison that ends in an error.
  if (jsonOut) removeEarlier(jsonOut, 'result');
  const [baseline, current] = [
    await loadOperand(session, operands[0]),
    await loadOperand(session, operands[1], request.max_age),
  ];
  const inputs = [baseline, current].map((subject) => realpathSync(subject.sourcePath!));
  const clash = [diffOut, jsonOut].find((path) => path && existsSync(path) && inputs.includes(realpathSync(path)));
  if (clash) throw usageError(`${clash} is one of the images being compared; choose another output`);

  const decision = await decide(viewOf(baseline), viewOf(current), {
    settings,
    masks: listMasks(settings),
    refusesNewSize: true,
    read: request.ocr ? lineReader(session, true) : undefined,
  });
  const explained = {
    ...explanationOf(decision),
    warnings: [...staleWarnings(baseline, current), ...decision.warnings],
  };
  const publish = <R extends object>(result: R): R => {
    if (jsonOut) writeAtomic(jsonOut, jsonText({ ...result, recovery: undefined }));
    return result;
  };
  if (decision.error) {
    const failure = errorEnvelope('verify', decision.error);
    return publish(
      Object.assign(failure, explained, {
        summary: summariseRefusal(decision),
        error: { ...failure.error, details: decision.facts },
      }),
    );
  }
  if (diffOut) writeAtomic(diffOut, decision.diff);
  const { measured } = decision;
  const summary = summarise(measured.metrics, explained.changes, decision.omitted, measured.status === 'pass');
  const paths = { baseline: baseline.sourcePath!, current: current.sourcePath! };
  return publish({ ...comparisonResult(measured, diffOut ?? null), ...paths, summary, ...explained });
}
