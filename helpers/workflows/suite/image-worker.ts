import { openSession } from '../../base/session.ts';

/** What each extra thread of "suite --images" does. Null says that the thread has finished. */
export async function workAsThread(): Promise<void> {
  const [{ parentPort, workerData }, { drainQueue }, { keepLoopPrivate }] = await Promise.all([
    import('node:worker_threads'),
    import('./image-check.ts'),
    import('../../operations/evidence/loop.ts'),
  ]);
  keepLoopPrivate(workerData.options.store.loop);
  await drainQueue(openSession({ cwd: workerData.cwd }), workerData, (check) => parentPort!.postMessage(check));
  parentPort!.postMessage(null);
}
