import { test } from 'node:test';
import { ROOT, tempDir } from '../support/cli.ts';
import { doesTheMainJob, install, succeed } from './installing.ts';

test('installed from a git URL, it builds itself and does the main job', async () => {
  const repository = tempDir();
  const git = (...args) =>
    succeed(repository, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args);
  await git('init');
  await git('--work-tree', ROOT, 'add', '--all');
  await git('commit', '--no-gpg-sign', '--message', 'The working tree');
  await doesTheMainJob(await install(`git+file://${repository}`));
});
