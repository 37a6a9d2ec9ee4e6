import { copyFileSync, existsSync, lstatSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { SeerError } from '../../base/errors.ts';
import { withTempDir } from '../../base/files.ts';
import { findProgram, lastLines, runProgram } from '../../base/program.ts';
import { removeTree } from '../../base/remove-tree.ts';
import type { Session } from '../../base/session.ts';
import { shellQuote } from '../../base/shell.ts';
import { quoted } from '../../base/words.ts';

/** A hook's variables, which would point every git command, a build's too, at the user's repository and index. */
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)$/;
/** Otherwise git would leave files out, write beside the user's index, or run their hooks. */
const SETTINGS = [
  ...['core.sparseCheckout', 'core.splitIndex', 'core.fsmonitor', 'index.sparse'].map((key) => `${key}=false`),
  'core.hooksPath=/dev/null',
].flatMap((setting) => ['-c', setting]);
const UNSHALLOW = 'Run "git fetch --unshallow origin"; in GitHub Actions, give actions/checkout "fetch-depth: 0".';
const SUBMODULE_MODE = '160000';

export function outsideRepository(session: Session): Session {
  const kept = Object.entries(session.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  return { ...session, env: Object.fromEntries(kept) };
}

/** The top of the repository that a folder lies in. */
export async function repositoryRoot(session: Session, folder: string): Promise<string | undefined> {
  const root = findProgram(session, 'git') ? await ask(session, folder, 'rev-parse', '--show-toplevel') : undefined;
  return root && realpathSync(root);
}

/** The commit at which the working tree's history and the ref's part. */
export async function mergeBase(session: Session, ref: string): Promise<{ root: string; commit: string }> {
  const root = realpathSync(
    await git(session, session.cwd, 'rev-parse', '--show-toplevel').catch((error) => {
      const nextAction = 'Run it in a git repository, or give a ready folder with --base-dir.';
      throw error.code === 'base_unavailable' ? error.with({ nextAction }) : error;
    }),
  );
  const commitOf = (name: string): Promise<string | undefined> =>
    ask(session, root, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`);
  const isShallow = async (): Promise<boolean> =>
    (await ask(session, root, 'rev-parse', '--is-shallow-repository')) === 'true';
  const tip = await commitOf(ref);
  if (!tip) {
    const remote = `origin/${ref}`;
    const branch = ref.replace(/^origin\//, '');
    const fetch = `If it is a branch of the remote, run: git fetch origin ${shellQuote(`+${branch}:refs/remotes/origin/${branch}`)}`;
    const nextAction = (await commitOf(remote))
      ? `Use ${quoted(remote)}.`
      : (await isShallow())
        ? `This clone is shallow. ${UNSHALLOW} ${fetch}`
        : `"git branch --all" lists the branches. ${fetch}`;
    throw new SeerError('base_unavailable', `git knows no commit ${quoted(ref)}`, { nextAction });
  }
  const commit = await ask(session, root, 'merge-base', tip, 'HEAD');
  if (commit) return { root, commit };
  if (await isShallow())
    throw new SeerError(
      'base_unavailable',
      `this shallow clone does not reach back to where it parts from ${quoted(ref)}`,
      { nextAction: UNSHALLOW },
    );
  throw new SeerError('base_unavailable', `HEAD has no history in common with ${quoted(ref)}`);
}

/** What is tracked, and what is new and not ignored, in submodules too. A tracked file may have been deleted. */
export async function workingFiles(session: Session, root: string): Promise<string[]> {
  const files: string[] = [];
  for (const path of new Set(
    entries(await git(session, root, 'ls-files', '-z', '--cached', '--others', '--exclude-standard')),
  )) {
    if (!lstatSync(join(root, path), { throwIfNoEntry: false })?.isDirectory()) files.push(path);
    else if (existsSync(join(root, path, '.git')))
      for (const inner of await workingFiles(session, join(root, path))) files.push(join(path, inner));
  }
  return files;
}

export async function ignoredPaths(session: Session, root: string): Promise<string[]> {
  const listed = await ask(
    session,
    root,
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
  );
  return entries(listed ?? '').map((path) => path.replace(/\/$/, ''));
}

/** Writes a commit's files as a checkout would, through an index of its own. No hook runs. */
export async function exportCommit(session: Session, root: string, commit: string, folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  await withTempDir(session, async (scratch) => {
    const apart = { ...session, env: { ...session.env, GIT_INDEX_FILE: join(scratch, 'index') } };
    await git(apart, root, 'read-tree', commit);
    await git(apart, root, `--work-tree=${folder}`, 'checkout-index', '--all', '--force');
  });
  for (const entry of entries(await git(session, root, 'ls-tree', '-r', '-z', commit))) {
    const [, mode, id, path] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(entry)!;
    const module = join(root, path!);
    // One that the working tree does without is empty on both sides.
    if (mode !== SUBMODULE_MODE || (existsSync(module) && !existsSync(join(module, '.git')))) continue;
    if (!existsSync(module) || (await ask(session, module, 'cat-file', '-e', `${id}^{commit}`)) === undefined)
      throw new SeerError(
        'base_unavailable',
        `the base needs commit ${id!.slice(0, 12)} of the submodule ${quoted(path!)}, which is not here`,
        {
          nextAction: existsSync(module)
            ? `Run: git -C ${shellQuote(module)} fetch origin ${id}`
            : 'Check the base out yourself, with its submodules, and give that folder with --base-dir.',
        },
      );
    await exportCommit(session, module, id!, join(folder, path!));
  }
}

/** Makes a folder a repository that stands at the commit and borrows its history, so that "git describe" works in a build. */
export async function standAt(session: Session, root: string, commit: string, folder: string): Promise<void> {
  const own = join(folder, '.git');
  const [format, common] = (await git(session, root, 'rev-parse', '--show-object-format', '--git-common-dir')).split(
    '\n',
  );
  const lender = resolve(root, common!);
  removeTree(own);
  await git(session, folder, 'init', '--quiet', '--template=', `--object-format=${format}`);
  mkdirSync(join(own, 'objects/info'), { recursive: true });
  writeFileSync(join(own, 'objects/info/alternates'), `${join(lender, 'objects')}\n`);
  if (existsSync(join(lender, 'shallow'))) copyFileSync(join(lender, 'shallow'), join(own, 'shallow'));
  const tags = await git(session, root, 'for-each-ref', '--format=create %(refname) %(objectname)', 'refs/tags');
  await feed(session, folder, `update HEAD ${commit}\n${tags && `${tags}\n`}`, 'update-ref', '--no-deref', '--stdin');
}

/**
 * Lets "git ls-files" in a copy list its files, since builds find their sources that way. They are entered as empty, so
 * that "git describe --dirty" says the same on both sides.
 */
export async function trackFiles(session: Session, folder: string, files: string[]): Promise<void> {
  const empty = await feed(session, folder, '', 'hash-object', '-w', '--stdin');
  rmSync(join(folder, '.git/index'), { force: true });
  const lines = files.map((file) => `100644 ${empty}\t${file}\0`);
  await feed(session, folder, lines.join(''), 'update-index', '-z', '--index-info');
}

function git(session: Session, cwd: string, ...args: string[]): Promise<string> {
  return feed(session, cwd, '', ...args);
}

async function feed(session: Session, cwd: string, input: string, ...args: string[]): Promise<string> {
  const { exitCode, stdout, stderr } = await runProgram({ ...session, cwd }, 'git', [...SETTINGS, ...args], {
    input,
    installHint: 'Install git, or give a ready folder with --base-dir.',
  });
  if (exitCode !== 0) throw new SeerError('base_unavailable', `git: ${lastLines(stderr, 3)}`);
  return stdout.replace(/\n$/, '');
}

/** Undefined if git's answer is no. */
function ask(session: Session, cwd: string, ...args: string[]): Promise<string | undefined> {
  return git(session, cwd, ...args).catch((error) =>
    error.code === 'base_unavailable' ? undefined : Promise.reject(error),
  );
}

function entries(output: string): string[] {
  return output.split('\0').filter(Boolean);
}
