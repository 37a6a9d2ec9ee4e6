import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomHex } from '../../base/locations.ts';
import type { Exit } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { poll } from '../../base/time.ts';
import { readSupervision } from '../../desktop/processes/supervisor.ts';

/** An app's windows close a moment before its process ends. */
const ENDING_MS = 500;
const POLL_MS = 20;

/**
 * How an app that "run --detach" started on the session's desktop has ended; ask once its windows are gone.
 * Undefined if it still runs, or was started another way.
 */
export async function exitOf({ env, signal }: Session, pid: number): Promise<Exit | undefined> {
  const path = env.SEER_DESKTOP && join(folderOn(env.SEER_DESKTOP), String(pid));
  if (!path || !existsSync(path)) return undefined;
  return poll({ timeoutMs: ENDING_MS, intervalMs: POLL_MS, signal }, () => readSupervision(path).exit);
}

/** The folder that "run --detach" started this app in; undefined if it was started another way. */
export function startFolderOf({ env }: Session, pid: number | null | undefined): string | undefined {
  const path = env.SEER_DESKTOP && pid && join(folderOn(env.SEER_DESKTOP), `${pid}.cwd`);
  return path && existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

/** Completes "the app …". */
export function describeExit({ exitCode, signal }: Exit): string {
  return signal ? `was ended by ${signal}` : `exited with code ${exitCode}`;
}

/** A path for a supervisor's record, which lasts as long as the desktop in this folder. */
export function newRecordPath(desktopFolder: string): string {
  mkdirSync(folderOn(desktopFolder), { recursive: true });
  return join(folderOn(desktopFolder), `new-${randomHex(12)}`);
}

/** Lets `exitOf` and `startFolderOf` answer for this pid. */
export function fileRecord(desktopFolder: string, record: string, pid: number, cwd: string): void {
  const path = join(folderOn(desktopFolder), String(pid));
  rmSync(path, { force: true });
  linkSync(record, path);
  writeFileSync(`${path}.cwd`, cwd);
}

function folderOn(desktopFolder: string): string {
  return join(desktopFolder, 'exits');
}
