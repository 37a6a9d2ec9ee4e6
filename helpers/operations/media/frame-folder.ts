import { existsSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { SeerError } from '../../base/errors.ts';
import { moveIntoPlace, STAGING_MARK, writeFolderAtomic } from '../../base/files.ts';
import { outputPath, runStamp, slug } from '../../base/locations.ts';
import { makeFoldersFor } from '../../base/privacy.ts';
import type { Session } from '../../base/session.ts';
import { withCleanup } from '../../base/session.ts';
import type { Video } from './video.ts';

export const FRAME_PATTERN = 'frame-%04d.png';

export function frameName(number: number): string {
  return `frame-${String(number).padStart(4, '0')}.png`;
}

export function framesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  if (!statSync(folder).isDirectory()) throw new SeerError('output_exists', `${folder} is a file; give a folder`);
  return readdirSync(folder).filter((name) => /^frame-.*\.png$/.test(name));
}

/** Makes files out of sight, and moves them into the folder only if all were made. Its other files stay. */
export async function fillFolder<T>(
  session: Session,
  folder: string,
  fill: (staging: string) => Promise<T>,
): Promise<T> {
  if (!existsSync(folder)) return writeFolderAtomic(session, folder, fill);
  return withStaging(session, folder, async (staging) => {
    const result = await fill(staging);
    moveIntoPlace(new Map(readdirSync(staging).map((name) => [join(staging, name), join(folder, name)])));
    return result;
  });
}

/** A scratch folder on the same disk as `parent`, so that a file can be renamed out of it. */
export function withStaging<T>(session: Session, parent: string, work: (staging: string) => Promise<T>): Promise<T> {
  const prefix = join(parent, `${STAGING_MARK}${process.pid}-`);
  makeFoldersFor(prefix);
  const staging = mkdtempSync(prefix);
  return withCleanup(
    session,
    () => rmSync(staging, { recursive: true, force: true }),
    () => work(staging),
  );
}

export function defaultFolder(session: Session, kind: 'frames' | 'summary', video: Video): string {
  return outputPath(session, 'record', `${kind}-${slug(parse(video.path).name, 'video')}-${runStamp()}`);
}
