import { existsSync, realpathSync } from 'node:fs';
import type { CaptureRequest, WaitRequest } from '../../base/contracts/requests.ts';
import { usageError } from '../../base/errors.ts';
import { refuseTogether } from '../../base/fields.ts';
import { outputPath, pathIn, runStamp, slug } from '../../base/locations.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import { refuseFolderPath } from '../../base/values.ts';
import { baselinePath, storeOf } from '../../operations/evidence/baselines.ts';
import { perform } from '../../workflows/operations.ts';
import type { Arguments } from '../terminal/arguments.ts';
import type { Handler } from '../terminal/command.ts';
import { requestFrom } from '../terminal/flag-request.ts';
import { summariseWait } from '../terminal/summaries.ts';

// The single-purpose scripts, whose command lines are other spellings of an operation's request.

const STATELESS_FLAGS = ['diff-out', 'json-out'];
const STATEFUL_FLAGS = [
  'loop-dir',
  'baseline-dir',
  'per-platform',
  'create-baseline',
  'update-baseline',
  'no-stored-masks',
];

export const captureWindow: Handler = async (session, args, { command }) => {
  const { out, process, ...rest } = requestFrom(command, args, 'capture') as CaptureRequest;
  const request = { ...rest, process: process || undefined };
  checkRequest('capture', request);
  refuseTogether(request, 'window_id', 'process');
  refuseFolderPath(out ?? '', 'out');
  const { captureResult, shoot } = await import('../../operations/capture/capture.ts');
  const target = { windowId: request.window_id, app: request.process };
  const shot = await shoot(session, target);
  const label = target.windowId === undefined ? slug(shot.windows[0].process) : `window-${target.windowId}`;
  const path = out || outputPath(session, 'capture', `app-window-${label}-${runStamp()}.png`);
  return { lines: [path], json: await captureResult(session, shot, target, pathIn(session, path)) };
};

export const waitStable: Handler = async (session, args, { command }) => {
  const result = await perform('wait', session, {
    ...(requestFrom(command, args, 'wait') as WaitRequest),
    stable: true,
  });
  return { result, summary: summariseWait(result) };
};

export const loopCompare: Handler = async (session, args, context) => {
  const [stateless, stateful] = [STATELESS_FLAGS, STATEFUL_FLAGS].map((flags) => flags.find((flag) => args.has(flag)));
  if (stateless && stateful)
    throw usageError(`--${stateless} compares two images, so it cannot be used with --${stateful}`);
  const name = stateless || (!stateful && namesSecondImage(session, args)) ? 'compare' : 'verify';
  const command = context.programs.seer.commands.find((row) => row.name === name)!;
  return (await command.load())(session, args, { ...context, command });
};

/** A check may be named "home.png". It stays a name if it has a baseline, or would only be compared with itself. */
function namesSecondImage(session: Session, args: Arguments): boolean {
  const [first = '', second = ''] = args.operands;
  if (second === '-') return true;
  if (!/\.(png|jpe?g|webp)$/i.test(second) || !existsSync(second) || first === '-') return false;
  const isSameFile = existsSync(first) && realpathSync(first) === realpathSync(second);
  return !isSameFile && !existsSync(baselinePath(storeOf(session, {}), second));
}
