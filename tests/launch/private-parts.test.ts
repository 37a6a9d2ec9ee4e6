import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { findPrivateParts } from '../../helpers/operations/launch/private-parts.ts';
import { folderWith } from './support.ts';

const SETTINGS = [
  '.git/config',
  '.git/modules/libs/config/config',
  '.git/modules/libs/config/modules/inner/config',
  '.git/worktrees/old/config.worktree',
  'vendor/clone/.git/config',
];
const OTHERS = ['.git/HEAD', '.git/refs/heads/config', 'src/config', 'libs/config/.git', 'ui/deep/.seer/picture'];
const project = () => folderWith(Object.fromEntries([...SETTINGS, ...OTHERS].map((path) => [path, 'x'])));

test("git's settings and Seer's output are found at any depth, and nothing else", () => {
  const root = project();
  symlinkSync(root, join(root, 'loop'));
  const { gitSettings, outputFolders, repositories, isComplete } = findPrivateParts([root]);
  const short = (paths) => paths.map((path) => relative(root, path)).sort();
  assert.deepEqual(short(gitSettings), SETTINGS);
  assert.deepEqual(short(repositories), ['.git', 'libs/config/.git', 'vendor/clone/.git']);
  assert.deepEqual([short(outputFolders), isComplete], [['ui/deep/.seer'], true]);
});

test("a search that is cut short says so, and still has the project's own repository", () => {
  const { gitSettings, isComplete } = findPrivateParts([project()], 1);
  assert.deepEqual([gitSettings.length, isComplete], [4, false]);
});
