import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { findProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { SEARCH_PATHS } from '../../desktop/common/variables.ts';

/** What an installation keeps beside its programs. Not all that lies there: ~/.cargo also holds a token. */
const BESIDE_PROGRAMS =
  'bin lib lib64 libexec share conf pyvenv.cfg version versions installs plugins pyenv.d rbenv.d'.split(' ');
const PROGRAM_FOLDERS: readonly string[] = ['bin', 'sbin', 'shims'];
/** Folders of many programs or people, and the kernel's own. */
const SHARED = /^(\/private)?\/(tmp|var|var\/tmp|home|Users|Volumes|mnt|media)?$|^\/(proc|dev|run(?!\/media\/))(\/|$)/;

export function isTooWide(realPath: string): boolean {
  return SHARED.test(realPath);
}

/** The repository that a folder lies in, or else the folder. A home that is kept in git is no project. */
export function projectOf(folder: string, homes: string[]): string {
  for (let at = realpathSync(folder); !isTooWide(at) && !homes.includes(at); at = dirname(at))
    if (existsSync(join(at, '.git'))) return at;
  return folder;
}

/** What a command needs outside the system and the project: its program, and the toolchains on the search paths. */
export function toolsFor(session: Session, command: string[], homes: string[]): string[] {
  const searched = Object.entries(session.env)
    .flatMap(([name, value = '']) => (SEARCH_PATHS.test(name) ? value.split(delimiter) : []))
    .filter((path) => isAbsolute(path));
  const isScript = command[0] === '/bin/sh' && command[1] === '-c';
  const program = findProgram(session, (isScript && command[2]?.trim().split(/\s/)[0]) || command[0]!);
  const files = program ? linksFrom(resolve(session.cwd, program)) : [];
  const installations = [...searched, ...files.map((file) => dirname(file))]
    .filter((folder) => PROGRAM_FOLDERS.includes(basename(folder)))
    .map((folder) => dirname(folder))
    .filter((prefix) => existsSync(prefix) && !homes.includes(realpathSync(prefix)));
  const bundles = files.flatMap((file) => /^.*?\.app(?=\/Contents\/)/.exec(file) ?? []);
  const parts = [...new Set(installations)].flatMap((prefix) => BESIDE_PROGRAMS.map((name) => join(prefix, name)));
  return [...searched, ...files, ...bundles, ...parts];
}

function linksFrom(path: string): string[] {
  if (!lstatSync(path).isSymbolicLink()) return [path];
  return [path, ...linksFrom(resolve(realpathSync(dirname(path)), readlinkSync(path)))];
}
