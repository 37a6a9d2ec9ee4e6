import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { DiffRequest } from '../../base/contracts/diff.ts';
import { SeerError } from '../../base/errors.ts';
import { chooseField, FieldError } from '../../base/fields.ts';
import { pathIn } from '../../base/locations.ts';
import type { Session } from '../../base/session.ts';
import { isTooWide } from '../../operations/launch/sandbox-needs.ts';
import { mergeBase, repositoryRoot } from './git.ts';

/** The user's working tree, and what it is compared with: a commit or a folder. */
export interface Project {
  root: string;
  base: { name: string } & ({ commit: string; folder?: undefined } | { commit: null; folder: string });
}

export async function projectOf(session: Session, request: DiffRequest): Promise<Project> {
  if (chooseField(request, 'ref', 'base_dir') === 'ref') {
    const { root, commit } = await mergeBase(session, request.ref!);
    return { root, base: { name: request.ref!, commit } };
  }
  const given = pathIn(session, request.base_dir!);
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory())
    throw new FieldError('base_dir', `is not a folder: ${given}`);
  const folder = realpathSync(given);
  const top = await repositoryRoot(session, session.cwd);
  // From a subfolder, the base may be a whole checkout or just that part.
  const root = top && existsSync(join(folder, relative(top, session.cwd))) ? top : session.cwd;
  if (folder === root || folder === session.cwd)
    throw new SeerError('same_files', `the base ${given} is the working tree itself`, {
      nextAction: 'Give another folder.',
    });
  if (isTooWide(root) || root === session.env.HOME)
    throw new FieldError(
      'base_dir',
      `is compared with a copy of the current folder, and ${root} is no project's`,
      "Run it in the project's folder.",
    );
  return { root, base: { name: request.base_dir!, commit: null, folder } };
}
