import { mkdtempSync, rmSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import type { RunResult } from '../../base/contracts/machine.ts';
import type { RunRequest } from '../../base/contracts/requests.ts';
import { envelope } from '../../base/envelope.ts';
import { SeerError, systemCode, usageError } from '../../base/errors.ts';
import { FieldError, givenFields, refuseTogether } from '../../base/fields.ts';
import { writeTogether } from '../../base/files.ts';
import { formatSize, type Size, sameSize } from '../../base/geometry.ts';
import { startProgram } from '../../base/program.ts';
import { checkRequest } from '../../base/request.ts';
import { type Session, uninterrupted } from '../../base/session.ts';
import { abortable, sleep } from '../../base/time.ts';
import { parseSize, SCREEN_EDGE_PX } from '../../base/values.ts';
import type { DesktopWish, Isolation } from '../../desktop/common/backend.ts';
import {
  desktopEnvironment,
  detachedFolder,
  detachedPointerPath,
  environmentOf,
  isServing,
  type PrivateDesktop,
  readDetached,
} from '../../desktop/common/environment.ts';
import { signalProcess } from '../../desktop/processes/facts.ts';
import { backendOf } from '../../desktop/registry.ts';
import { startInBackground } from './background-app.ts';
import { type LaunchRequest, launchRequestOf } from './launch-request.ts';
import { sandboxOf } from './sandbox-support.ts';
import { furnish } from './surroundings.ts';

const SIGNAL_GRACE_MS = 2000;

/** Starts or stops the project's lasting desktop, or runs a command on a private one and gives its exit code. */
export async function run(session: Session, request: RunRequest): Promise<RunResult | number> {
  checkRequest('run', request);
  refuseTogether(request, 'stop', 'detach');
  refuseTogether(request, 'stop', 'size');
  const { command = [] } = request;
  const [needsDetach] = request.detach ? [] : givenFields(request, 'sandbox', 'files');
  if (needsDetach) throw new FieldError(needsDetach, (spell) => `goes with ${spell('detach')}`);
  if (request.home !== undefined && !request.sandbox)
    throw new FieldError('home', (spell) => `goes with ${spell('sandbox')}`);
  const launch = launchRequestOf(session, { ...request, command: command.length > 0 ? command : undefined });
  const size = request.size === undefined ? undefined : parseSize(request.size, 'size', SCREEN_EDGE_PX);
  const { isolation } = backendOf(session);
  if (!isolation) {
    throw new SeerError('platform_unsupported', '"seer run" starts a private X11 desktop, which needs Linux', {
      nextAction: 'On macOS, run the command itself; Seer uses the real desktop.',
    });
  }
  if (request.stop && command.length > 0) throw new FieldError('stop', 'takes no command');
  if (request.stop) return stop(session, isolation);
  if (request.detach) return detach(session, isolation, size, launch);
  if (command.length === 0) throw usageError('give a command after "--", or --detach, or --stop');
  return readDetached(session) && !size && !session.env.SEER_DESKTOP
    ? runInForeground({ ...session, env: desktopEnvironment(session) }, command)
    : isolation.within(session, { size }, (inside) => runInForeground(inside, command));
}

async function runInForeground(session: Session, command: string[]): Promise<number> {
  const [name, ...rest] = backendOf(session).processes.stamped(session, command, session.env.SEER_DESKTOP);
  const codeFor = (signal: NodeJS.Signals): number => 128 + constants.signals[signal];
  const received = (): NodeJS.Signals => session.signal.reason.cause;
  if (session.signal.aborted) return codeFor(received());
  const { child, exited } = await startProgram(session, name!, rest, {
    stdio: 'inherit',
    installHint: 'Check the command after "--".',
  });
  const exit = await abortable(exited, session.signal).catch(async (error) => {
    if (error !== session.signal.reason) throw error;
    // Not child.kill, after which Deno reports death by the signal however the command ends.
    signalProcess(child.pid!, received());
    return Promise.race([exited, sleep(SIGNAL_GRACE_MS).then(() => void child.kill('SIGKILL'))]);
  });
  return exit?.exitCode ?? codeFor(exit?.signal ?? received());
}

async function detach(
  session: Session,
  isolation: Isolation,
  size: Size | undefined,
  launch: LaunchRequest | undefined,
): Promise<RunResult> {
  const sandboxed = launch?.sandbox !== undefined;
  if (sandboxed) sandboxOf(session);
  const { desktop, reused } = await lastingDesktop(session, isolation, { size, sandboxed });
  const refusal = (problem: string): SeerError => usageError(problem, 'Run "seer run --stop" first.');
  if (size && !sameSize(size, desktop.size))
    throw refusal(`this project's desktop is already running at ${formatSize(desktop.size)}`);
  // Programs on one display can read and drive each other.
  if (reused && sandboxed) throw refusal("a sandbox needs a desktop of its own, and this project's is already running");
  if (reused && launch && desktop.variables.SEER_SANDBOX)
    throw refusal("this project's desktop is a sandbox's, and takes no other app");
  const app = launch ? await startOn(session, isolation, desktop, launch) : null;
  const environment = Object.fromEntries(
    backendOf(session).desktopVariables.map((name) => [name, desktop.variables[name]!]),
  );
  return {
    ...envelope('run', 'pass'),
    action: reused ? 'reused' : 'started',
    desktop: { size: desktop.size, environment },
    app,
  };
}

async function startOn(
  session: Session,
  isolation: Isolation,
  desktop: PrivateDesktop,
  launch: LaunchRequest,
): Promise<RunResult['app']> {
  const there = { ...session, env: environmentOf(session, desktop) };
  const folder = desktop.variables.SEER_SANDBOX ?? mkdtempSync(join(desktop.folder, 'app-'));
  try {
    return await startInBackground(there, (await furnish(there, launch, folder)).start);
  } catch (error) {
    // The desktop was for this app alone.
    if (launch.sandbox) await stop(uninterrupted(session), isolation);
    throw error;
  }
}

async function lastingDesktop(
  session: Session,
  isolation: Isolation,
  wish: DesktopWish,
): Promise<{ desktop: PrivateDesktop; reused: boolean }> {
  const known = readDetached(session);
  if (known !== null && known !== 'ended' && isServing(known)) return { desktop: known, reused: true };
  if (known !== null) await stop(session, isolation);
  const record = ({ folder }: PrivateDesktop): void =>
    writeTogether(new Map([[detachedPointerPath(session), `${folder}\n`]]), { exclusive: true });
  try {
    return { desktop: await isolation.startLasting(session, wish, record), reused: false };
  } catch (error) {
    // Agents make calls in parallel. Another came first, so its desktop is the project's.
    if (systemCode(error) === 'EEXIST' && readDetached(session)) return lastingDesktop(session, isolation, wish);
    throw error;
  }
}

async function stop(session: Session, isolation: Isolation): Promise<RunResult> {
  const folder = detachedFolder(session);
  if (folder !== null) await isolation.stop(session, folder);
  rmSync(detachedPointerPath(session), { force: true });
  return { ...envelope('run', 'pass'), action: folder === null ? 'not_running' : 'stopped', desktop: null, app: null };
}
