import type { Session } from '../base/session.ts';

/** Every operation, as `(session, request) → result`. Each loads only when it is used. */
const OPERATIONS = {
  check: async () => (await import('./check/check.ts')).check,
  look: async () => (await import('./look/look.ts')).look,
  act: async () => (await import('./look/act.ts')).act,
  audit: async () => (await import('./look/audit.ts')).audit,
  match: async () => (await import('./match/match.ts')).match,
  explore: async () => (await import('./explore/explore.ts')).explore,
  verify: async () => (await import('../operations/verify/verify.ts')).verify,
  compare: async () => (await import('../operations/verify/compare.ts')).compare,
  windows: async () => (await import('../operations/capture/windows.ts')).windows,
  capture: async () => (await import('../operations/capture/capture.ts')).capture,
  wait: async () => (await import('../operations/query/wait.ts')).wait,
  inspect: async () => (await import('../operations/query/inspect.ts')).inspect,
  assert: async () => (await import('../operations/query/assert.ts')).assert,
  suite: async () => (await import('./suite/suite.ts')).suite,
  diff: async () => (await import('./diff/diff.ts')).diff,
  init: async () => (await import('./suite/init.ts')).init,
  merge: async () => (await import('./suite/merge.ts')).merge,
  approve: async () => (await import('./approve/approve.ts')).approve,
  report: async () => (await import('./report/report.ts')).report,
  clean: async () => (await import('./clean/clean.ts')).clean,
  doctor: async () => (await import('../operations/machine/doctor.ts')).doctor,
  diagnostics: async () => (await import('../operations/machine/diagnostics.ts')).diagnostics,
  run: async () => (await import('../operations/launch/run.ts')).run,
  selftest: async () => (await import('./selftest/selftest.ts')).selftest,
  'type-into-app': async () => (await import('../operations/steps/type-into-app.ts')).typeIntoApp,
  annotate: async () => (await import('../operations/annotate/annotate.ts')).annotate,
  mockup: async () => (await import('../operations/annotate/mockup.ts')).mockup,
  'record-screen': async () => (await import('../operations/media/record-screen.ts')).recordScreen,
  'record-window': async () => (await import('../operations/media/record-window.ts')).recordWindow,
  'extract-frames': async () => (await import('../operations/media/extract-frames.ts')).extractFrames,
  'summarize-video': async () => (await import('../operations/media/summarize-video.ts')).summarizeVideo,
  'excalidraw-from-text': async () =>
    (await import('../operations/wireframe/excalidraw-from-text.ts')).excalidrawFromText,
};

export type OperationName = keyof typeof OPERATIONS;
type Operation<N extends OperationName> = Awaited<ReturnType<(typeof OPERATIONS)[N]>>;
export type Requests = { [N in OperationName]: Parameters<Operation<N>>[1] };
export type Results = { [N in OperationName]: Awaited<ReturnType<Operation<N>>> };

/** A verdict is a result; what keeps an operation from reaching one is thrown, as a SeerError. */
export async function perform<N extends OperationName>(
  name: N,
  session: Session,
  request: Requests[N],
): Promise<Results[N]> {
  const operation: unknown = await OPERATIONS[name]();
  return (operation as (session: Session, request: Requests[N]) => Promise<Results[N]>)(session, request);
}
