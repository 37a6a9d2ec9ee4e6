import { run } from 'node:test';
import { spec } from 'node:test/reporters';

// Runs test files in the order given, after the number of jobs. "node --test" sorts them, which leaves a slow one for last.

const [jobs, ...files] = process.argv.slice(2);
run({ files: [...new Set(files)], concurrency: Number(jobs) })
  .on('test:fail', () => {
    process.exitCode = 1;
  })
  .compose(new spec())
  .pipe(process.stdout);
