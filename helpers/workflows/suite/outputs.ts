import { accessSync, constants, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { SuiteRequest } from '../../base/contracts/requests.ts';
import type { SuiteResult } from '../../base/contracts/suite.ts';
import { toSeerError } from '../../base/errors.ts';
import { FieldError } from '../../base/fields.ts';
import { jsonText, refuseOtherKind, removeEarlier, writeAtomic } from '../../base/files.ts';
import { pathIn } from '../../base/locations.ts';
import { isInside } from '../../base/paths.ts';
import { makeFoldersFor } from '../../base/privacy.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { secondsSince } from '../../base/time.ts';
import { isInMarkedStore } from '../../operations/evidence/baselines.ts';
import { LAST_SUITE_NAME, loopFolder } from '../../operations/evidence/loop.ts';
import { junitReport } from './junit.ts';
import { logLine } from './progress.ts';
import { buildResult, type Findings } from './result.ts';

const LISTED_UNUSED = 20;

export interface Outputs {
  loop: string;
  files: SuiteResult['artifacts'];
  /** What "seer approve" needs in order to find these runs. */
  approveFlags: string[];
  /** The result file may be among those being merged, so only a whole merge may replace it. */
  resultIsInput?: boolean;
}

export function readOutputs(session: Session, request: SuiteRequest): Outputs {
  const { loop_dir: loopFlag, baseline_dir } = request;
  // The rest of a suite's request is checked once the old reports are gone.
  checkRequest('suite', { loop_dir: loopFlag, baseline_dir, html: request.html, junit: request.junit });
  const loop = loopFolder(session, loopFlag);
  const [html, junit] = [reportPath(session, request, 'html'), reportPath(session, request, 'junit')];
  if (html && html === junit) throw new FieldError('html', (spell) => `and ${spell('junit')} must be different files`);
  return {
    loop,
    files: { result: join(loop, LAST_SUITE_NAME), html, junit },
    approveFlags: loopFlag ? ['--loop-dir', loopFlag] : [],
  };
}

function reportPath(session: Session, request: SuiteRequest, field: 'html' | 'junit'): string | null {
  const typed = request[field];
  if (typed === undefined) return null;
  const path = pathIn(session, typed);
  // "--html seer.suite.json" is what forgetting the value looks like.
  if (/\.(jsonc?|png|jpe?g)$|\/$|^-$/i.test(typed) || statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    const example = field === 'html' ? 'report.html' : 'junit.xml';
    throw new FieldError(field, `needs a file to write, such as ${example}; got ${JSON.stringify(typed)}`);
  }
  if ((request.baseline_dir && isInside(pathIn(session, request.baseline_dir), path)) || isInMarkedStore(path))
    throw new FieldError(field, `${typed} is in the baseline folder, which holds only baselines`);
  return path;
}

/** Runs the work and writes its reports. However it ends, no report of an earlier run is left to be taken for its own. */
export async function withOutputs(
  session: Session,
  operation: SuiteResult['operation'],
  outputs: Outputs,
  work: () => Promise<Findings>,
): Promise<SuiteResult> {
  const { loop, files, resultIsInput } = outputs;
  const [startedAt, startMs] = [new Date().toISOString(), performance.now()];
  const conclude = (findings: Findings): SuiteResult =>
    buildResult(operation, findings, {
      started_at: startedAt,
      elapsed_seconds: secondsSince(startMs),
      loop_dir: loop,
      artifacts: files,
    });
  makeWay(outputs);

  const findings = await work().catch((thrown) => {
    const nothing = { title: operation, checks: [], unused: [], allowUnused: false, notes: [], shard: null };
    if (files.junit) writeAtomic(files.junit, junitReport(conclude({ ...nothing, error: toSeerError(thrown) })));
    throw thrown;
  });
  session.signal.throwIfAborted();
  const result = conclude(findings);
  if (!(resultIsInput && findings.error)) writeAtomic(files.result, jsonText(result), { replacesAnything: true });
  if (files.junit) writeAtomic(files.junit, junitReport(result));
  if (files.html) {
    session.progress('writing the page…');
    await (await import('./page.ts')).writeSuitePage(session, files.html, result, outputs.approveFlags);
  }
  for (const line of closingLines(result)) session.note(line);
  return result;
}

/** Removes the earlier reports. Fails now, rather than after the last check, if a new one cannot be written. */
function makeWay({ files, resultIsInput }: Outputs): void {
  const named = [
    [files.html, 'page'],
    [files.junit, 'junit'],
  ] as const;
  if (!resultIsInput) rmSync(files.result, { force: true });
  for (const [path, kind] of named) if (path) removeEarlier(path, kind);
  for (const [path, kind] of named) if (path) refuseOtherKind(path, kind);
  for (const path of [files.result, files.html, files.junit].filter((path) => path !== null)) {
    makeFoldersFor(path);
    accessSync(dirname(path), constants.W_OK);
  }
}

function closingLines({ notes, unused_baseline_files: unused, summary, artifacts }: SuiteResult): string[] {
  return [
    ...notes.map((note) => logLine('note', note)),
    ...unused.slice(0, LISTED_UNUSED).map((file) => logLine('unused', file)),
    summary,
    ...(artifacts.html ? [`Review: ${artifacts.html}`] : []),
  ];
}
