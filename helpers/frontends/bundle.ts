// What the built program offers to the small files that start it.
export { workAsThread } from '../workflows/suite/image-worker.ts';
export { assertPass } from './api/assert-pass.ts';
export { openSeer } from './api/open.ts';
export { main } from './cli/main.ts';
export const workAsLogFilter = async (): Promise<void> =>
  (await import('../desktop/processes/log-filter.ts')).filterLog(process.stdin, process.stdout, process.env);
