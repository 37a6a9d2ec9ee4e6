import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { tempDir } from '../support/cli.ts';

const trial = spawnSync('bwrap', ['--ro-bind', '/', '/', '--unshare-all', '--proc', '/proc', 'true']);
export const NEEDS_SANDBOX = {
  skip: trial.status !== 0 && 'bubblewrap is missing, or user namespaces are not permitted',
};

/** A new folder with these files, by their paths in it. */
export function folderWith(files) {
  const folder = tempDir();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode: 0o755 });
  }
  return folder;
}

/** Living processes that inherited this variable, as { pid, name }. Tests set one of their own to find what they began. */
export function processesWith(variable, value) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const inherits = readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0').includes(`${variable}=${value}`);
      return inherits && /^\d+$/.test(pid)
        ? [{ pid: Number(pid), name: readFileSync(`/proc/${pid}/comm`, 'utf8').trim() }]
        : [];
    } catch {
      return [];
    }
  });
}

/** A PATH that holds only Node and these programs. */
export function pathWith(...programs) {
  const folder = tempDir();
  symlinkSync(process.execPath, join(folder, 'node'));
  for (const name of programs) symlinkSync(which.sync(name), join(folder, name));
  return folder;
}
