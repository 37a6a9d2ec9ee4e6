import {
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';

const OWNER_WRITES = 0o200;
const PERMISSIONS = 0o777;

/**
 * Copies a folder with its times. Links are followed, so that an app cannot write through one into the original; one that
 * leads nowhere stays a link. Sockets and pipes are left out.
 */
export function copyTree(source: string, destination: string, { writable }: { writable: boolean }): void {
  const copy = (from: string, to: string, copiesAbove: ReadonlyMap<string, string>): void => {
    if (!existsSync(from)) return void symlinkSync(readlinkSync(from), to);
    const stats = statSync(from);
    if (stats.isFile()) copyFileSync(from, to, constants.COPYFILE_FICLONE);
    else if (stats.isDirectory()) {
      const real = realpathSync(from);
      const above = copiesAbove.get(real);
      if (above) return void symlinkSync(relative(dirname(to), above) || '.', to);
      mkdirSync(to);
      // The copy itself may lie in the source.
      const within = new Map([...copiesAbove, [real, to], [realpathSync(to), to]]);
      for (const name of readdirSync(from)) copy(join(from, name), join(to, name), within);
    } else return;
    chmodSync(to, (stats.mode & PERMISSIONS) | (writable || to === destination ? OWNER_WRITES : 0));
    utimesSync(to, stats.atime, stats.mtime);
  };
  copy(source, destination, new Map());
}
