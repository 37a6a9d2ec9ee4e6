import { once } from 'node:events';
import { lstatSync, rmSync } from 'node:fs';
import { connect, type Server } from 'node:net';
import { nullIfUnreadable, SeerError, systemCode } from '../../../base/errors.ts';
import type { Session } from '../../../base/session.ts';
import { withLock } from './lock.ts';

/** Listens on the path, taking it over only from a service that has died. Returns a test of whether it is still ours. */
export function claimSocket(session: Session, server: Server, path: string): Promise<() => boolean> {
  // Without the lock, two services could both find the socket dead, and the second delete the first's new one.
  return withLock(session, `${path}.lock`, async () => {
    if (lstatSync(path, { throwIfNoEntry: false })?.isSocket() === false) {
      throw new SeerError('output_exists', `${path} exists and is not a socket`, {
        nextAction: 'Move it away, or set SEEN_SOCKET to another path.',
      });
    }
    if (await hasListener(path)) {
      throw new SeerError('output_exists', `a service is already listening on ${path}`, {
        nextAction: 'Use it, or end it with "seen stop".',
      });
    }
    rmSync(path, { force: true });
    // The mask makes the socket private as it is created; a chmod would come too late.
    const mask = process.umask(0o177);
    await once(server.listen(path), 'listening').finally(() => process.umask(mask));
    const ours = identity(path);
    return () => identity(path) === ours;
  });
}

export async function hasListener(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    if (meansNoListener(error)) return false;
    // The listener's queue is full.
    if (systemCode(error) === 'EAGAIN') return true;
    throw error;
  } finally {
    socket.destroy();
  }
}

export function meansNoListener(error: unknown): boolean {
  return ['ENOENT', 'ECONNREFUSED', 'ENOTSOCK'].includes(systemCode(error) ?? '');
}

/** An open socket holds its inode, so no other file can take that number meanwhile. */
function identity(path: string): bigint | null {
  try {
    return lstatSync(path, { bigint: true }).ino;
  } catch (error) {
    return nullIfUnreadable(error);
  }
}
