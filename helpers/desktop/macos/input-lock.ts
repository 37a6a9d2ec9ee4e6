import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { SeerError, systemCode } from '../../base/errors.ts';
import { randomHex } from '../../base/locations.ts';
import { lastLines, runProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { sleep } from '../../base/time.ts';
import type { Lock } from '../common/backend.ts';
import { SYSTEM_PATH_HINT } from './osascript.ts';
import { refuseAgentSandbox } from './windows.ts';

/** Two that came at the same moment both give way, and must not come back together. */
const BACK_OFF_MS = 20;

/** Each contender listens on a socket of its own, and has the lock if it then finds no other that answers. */
export async function openInputLock(session: Session): Promise<Lock> {
  await refuseAgentSandbox(session);
  const folder = join(await userTempFolder(session), 'seer-turn');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const own = join(folder, randomHex(12));
  let server: Server | undefined;
  const close = async (): Promise<void> => {
    server?.close();
    server = undefined;
    rmSync(own, { force: true });
  };
  const isAlone = async (): Promise<boolean> => {
    const others = readdirSync(folder).flatMap((name) => (join(folder, name) === own ? [] : join(folder, name)));
    return !(await Promise.all(others.map(isLive))).includes(true);
  };
  const tryTake = async (): Promise<boolean> => {
    if (!(await isAlone())) return false;
    server = createServer((socket) => socket.destroy()).listen(own);
    await once(server, 'listening');
    // In the moment before it listened, another may have cleared our socket away as a dead one.
    if ((await isAlone()) && existsSync(own)) return true;
    await close();
    await sleep(Math.random() * BACK_OFF_MS);
    return false;
  };
  return { tryTake, close };
}

/** Not TMPDIR, which differs between one user's terminals and agents. macOS keeps other users out of this folder. */
async function userTempFolder(session: Session): Promise<string> {
  const found = await runProgram(session, 'getconf', ['DARWIN_USER_TEMP_DIR'], { installHint: SYSTEM_PATH_HINT });
  if (found.exitCode === 0) return found.stdout.trim();
  throw new SeerError('subprocess_failed', `getconf cannot name your temporary folder: ${lastLines(found.stderr)}`);
}

/** Removes a socket whose owner was killed. */
async function isLive(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    const code = systemCode(error);
    if (code === 'ECONNRESET' || code === 'EAGAIN') return true;
    if (code !== 'ECONNREFUSED' && code !== 'ENOENT') throw error;
    rmSync(path, { force: true });
    return false;
  } finally {
    socket.destroy();
  }
}
