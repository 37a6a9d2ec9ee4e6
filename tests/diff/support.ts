import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { project } from '../suite/support.ts';
import { cleanEnv, ROOT, tempDir } from '../support/cli.ts';

export const NOTES = {
  'notes.py': readFileSync(join(ROOT, 'tests/diff/notes.py'), 'utf8'),
  'run.py': 'import notes\n',
};

const GIT = {
  ...{ GIT_CONFIG_GLOBAL: '/dev/null', GIT_AUTHOR_NAME: 'Ada', GIT_AUTHOR_EMAIL: 'ada@example.org' },
  ...{ GIT_COMMITTER_NAME: 'Ada', GIT_COMMITTER_EMAIL: 'ada@example.org' },
};

/** A repository with these files committed on main. */
export function repository(files, env = {}) {
  const here = project({ env: { SEER_CACHE_DIR: tempDir(), ...GIT, ...env } });
  const sh = (line) =>
    execFileSync('sh', ['-ec', line], { cwd: here.cwd, env: cleanEnv(GIT), stdio: 'pipe' }).toString();
  for (const [name, content] of Object.entries({ '.gitignore': '.seer\n__pycache__\nout\n', ...files }))
    here.write(name, content);
  sh('git init -qb main; git add -A; git commit -qm first');
  return {
    ...here,
    sh,
    edit(name, before, after) {
      assert.ok(here.read(name).includes(before), before);
      here.write(name, here.read(name).replace(before, after));
    },
  };
}

export const linesOf = ({ groups }) => groups.map(({ summary, screens }) => `${summary} [${screens}]`);
