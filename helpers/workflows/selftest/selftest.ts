import { mkdirSync } from 'node:fs';
import { release } from 'node:os';
import type { SelftestRequest } from '../../base/contracts/requests.ts';
import type { SelftestCheck, SelftestResult } from '../../base/contracts/selftest.ts';
import { envelope } from '../../base/envelope.ts';
import { withTempDir } from '../../base/files.ts';
import { formatSize } from '../../base/geometry.ts';
import { seerVersion } from '../../base/install.ts';
import { pathIn, randomHex } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { ANSWER_LOG_VARIABLE, type Own, readAnswers } from '../../desktop/common/answer-log.ts';
import { backendOf, platformOf, withDesktopForApp } from '../../desktop/registry.ts';
import { checksFor, SAMPLE_TEXT } from './checks.ts';
import { awaitWindow, withSampleWindow } from './sample-window.ts';
import { saveRun } from './save.ts';
import { Scoreboard } from './scoreboard.ts';
import { seerRunner } from './seer-runner.ts';
import { stepChecks } from './step-checks.ts';
import { systemChecks } from './system-checks.ts';
import { markdownTable } from './table.ts';

export async function selftest(session: Session, request: SelftestRequest): Promise<SelftestResult> {
  checkRequest('selftest', request);
  const board = new Scoreboard(session);
  // The title is unique, so that nothing is ever typed into a window of another run.
  const own: Own = { pid: undefined, title: `Seer self-test ${randomHex(6)}`, label: SAMPLE_TEXT.label };
  if (request.save === undefined) return runChecks(session, request, board, own);

  const folder = pathIn(session, request.save);
  // Before the checks, so that a wrong path does not waste them.
  mkdirSync(folder, { recursive: true });
  return withTempDir(session, async (log) => {
    const logging = { ...session, env: { ...session.env, [ANSWER_LOG_VARIABLE]: log } };
    const result = await runChecks(logging, request, board, own);
    await saveRun(session, folder, result, { logged: readAnswers(log), own, otherNames: board.otherNames });
    return result;
  });
}

async function runChecks(
  session: Session,
  request: SelftestRequest,
  board: Scoreboard,
  own: Own,
): Promise<SelftestResult> {
  const { recorders, sampleHasControls } = backendOf(session);
  const skip = request.typing ? undefined : 'pass --typing to run it';
  const checks = [
    ...checksFor(recorders, skip),
    ...(sampleHasControls ? systemChecks(skip) : []),
    ...stepChecks(skip, sampleHasControls),
  ];
  const { title } = own;
  try {
    await withDesktopForApp(session, {}, (there) =>
      withSampleWindow(there, { title, ...SAMPLE_TEXT }, async (app) => {
        own.pid = app.pid;
        const window = await awaitWindow(there, app, title, board.otherNames);
        board.add('list', 'pass', `found its window, ${formatSize(window.bounds)} points`);
        await withTempDir(there, async (folder) => {
          const trial = { ...there, window, folder, seer: seerRunner(there, folder) };
          for (const check of checks) await board.attempt(check, trial);
        });
      }),
    );
  } catch (error) {
    const listed = board.rows.length > 0;
    board.addError(listed ? 'clean-up' : 'list', 'fail', error);
    if (!listed) for (const { name } of checks) board.add(name, 'skipped', 'needs list');
  }

  const result = resultOf(platformOf(session), board.rows);
  session.note(result.table);
  return result;
}

function resultOf(platform: string, checks: SelftestCheck[]): SelftestResult {
  // A kernel's build suffix can name a company or a machine.
  const kernel = /^[\d.]*/.exec(release())![0];
  const runtime = process.versions.deno ? `Deno ${process.versions.deno}` : `Node ${process.versions.node}`;
  const system = `${platform} ${kernel} ${process.arch}, ${runtime}`;
  return {
    ...envelope('selftest', checks.some(({ status }) => status === 'fail') ? 'fail' : 'pass'),
    seer_version: seerVersion(),
    system,
    checks,
    table: `Seer ${seerVersion()} on ${system}\n\n${markdownTable(checks)}`,
  };
}
