import { accessSync, constants, existsSync, lstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { systemCode } from '../../base/errors.ts';
import { unlessGone } from '../../base/files.ts';
import { isInside } from '../../base/paths.ts';
import { accessTo, type Grant, type Rule, realPathIfAny } from '../common/sandbox.ts';
import { readProcessFile } from '../processes/facts.ts';

/** Not all of /, because a read-only mount still lets an app connect to the sockets under /run, /tmp and /var. */
const SYSTEM: readonly string[] = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/etc', '/opt', '/sys'],
  ...['/nix/store', '/gnu/store', '/run/current-system', '/run/opengl-driver', '/home/linuxbrew/.linuxbrew'],
  ...['aspell', 'dbus', 'dictionaries-common', 'ghostscript', 'libreoffice', 'texmf'].map((name) => `/var/lib/${name}`),
  ...['/var/cache/fontconfig', '/var/spool/libreoffice', '/etc/resolv.conf'],
];
const OTHERS_READ = 0o004;
const OTHERS_ENTER = 0o001;

export function systemGrants(): Grant[] {
  return SYSTEM.map((path) => ({ path, access: 'at_least_read' }));
}

/** Hides what the grants would let through by the way: the system's secrets from root, and listening sockets. */
export function closingGrants(cwd: string): Grant[] {
  const sockets = readProcessFile(process.pid, 'net/unix')
    .split('\n')
    .flatMap((line) => /^\w+:(?: +\w+){6} ([^@].*)$/.exec(line)?.[1] ?? [])
    .map((path) => resolve(cwd, path))
    .filter((path) => existsSync(path) && unlessGone(() => statSync(path))?.isSocket());
  return [...privateIn('/etc'), ...sockets].map((path) => ({ path, access: 'none' }));
}

/** bubblewrap's arguments for the rules. A hidden file reads as `emptyFile`. */
export function mountsFor(rules: Rule[], grants: Grant[], emptyFile: string): string[] {
  const statsOf = (path: string): Stats | undefined => unlessGone(() => statSync(path));
  const isFolder = (path: string): boolean => statsOf(path)?.isDirectory() ?? false;
  const mounts = rules.flatMap(({ path, access }) => {
    if (access !== 'none') return [access === 'write' ? '--bind' : '--ro-bind', path, path];
    if (isFolder(path)) return ['--tmpfs', path];
    return statsOf(path) ? ['--ro-bind', emptyFile, path] : [];
  });
  const links = linksFor(rules, grants).flatMap(({ path, real }) => ['--symlink', real, path]);
  const hidden = rules.filter(({ path, access }) => access === 'none' && isFolder(path));
  return [...mounts, ...links, ...hidden.flatMap(({ path }) => ['--remount-ro', path])];
}

/** Paths that lead to something shown by way of a link that is not, such as /bin. */
function linksFor(rules: Rule[], grants: Grant[]): { path: string; real: string }[] {
  const links = [...new Set(grants.map(({ path }) => resolve(path)))].flatMap((path) => {
    const real = realPathIfAny(path);
    return real && accessTo(rules, path) === 'none' && accessTo(rules, real) !== 'none' ? { path, real } : [];
  });
  return links.filter((link) => !links.some((other) => other !== link && isInside(other.path, link.path)));
}

/** What this user can read in a folder and others cannot, such as /etc/shadow for root. */
function privateIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    const stats = entry.isSymbolicLink() ? undefined : lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return [];
    const open = stats.isDirectory() ? OTHERS_READ | OTHERS_ENTER : OTHERS_READ;
    if ((stats.mode & open) !== open) return isReadable(path) ? path : [];
    return stats.isDirectory() ? privateIn(path) : [];
  });
}

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch (error) {
    if (systemCode(error) === 'EACCES') return false;
    throw error;
  }
}
