import type { DoctorResult } from '../../base/contracts/machine.ts';
import type { EmptyRequest } from '../../base/contracts/requests.ts';
import type { Envelope } from '../../base/envelope.ts';
import { envelope, errorEnvelope } from '../../base/envelope.ts';
import { hasCode, SeerError } from '../../base/errors.ts';
import { checkRequest } from '../../base/request.ts';
import type { Session } from '../../base/session.ts';
import type { Diagnosis } from '../../desktop/common/desktop.ts';
import { missingPrograms } from '../../desktop/common/packages.ts';
import { backendOf, platformOf, withDesktop } from '../../desktop/registry.ts';

type Findings = Omit<DoctorResult, keyof Envelope>;

export async function doctor(session: Session, request: EmptyRequest): Promise<Envelope & Findings> {
  checkRequest('empty', request);
  const backend = backendOf(session);
  let unreachable: SeerError | undefined;
  let diagnosis: Diagnosis | undefined;
  try {
    diagnosis = await withDesktop(session, ({ desktop, signal }) => desktop.diagnose(signal));
  } catch (error) {
    if (!hasCode(error, 'platform_unsupported')) throw error;
    unreachable = error;
  }
  const video = missingPrograms(
    session,
    ['ffmpeg', 'ffprobe'],
    'recording and summarising video',
    backend.ffmpegInstall,
  );
  const headless = backend.isolation?.problems(session);
  const confining = await backend.sandbox?.problems(session);
  const offline = diagnosis ? null : backend.diagnoseOffline(session);
  const findings: Findings = {
    frontmost_process: diagnosis?.frontmostProcess ?? null,
    capabilities: {
      platform: { available: diagnosis !== undefined, value: platformOf(session) },
      window_query: { available: diagnosis?.canQueryWindows ?? false, authorized: diagnosis?.windowReadable ?? false },
      screen_capture: { available: diagnosis?.canCapture ?? false, permission: 'checked_on_capture' },
      image_diff: { available: true },
      video: { available: video.length === 0, required: false },
      accessibility: { available: diagnosis?.canReadElements ?? false },
      ocr: { available: (diagnosis ?? offline!).canReadText },
      private_desktop: { available: headless?.length === 0 },
      sandbox: { available: confining?.length === 0 },
    },
    problems: [diagnosis?.problems, headless, confining, offline?.problems, video].flatMap(
      (problems) => problems ?? [],
    ),
  };
  const failure = unreachable ?? blocker(diagnosis!);
  return { ...(failure ? errorEnvelope('doctor', failure) : envelope('doctor', 'pass')), ...findings };
}

function blocker(diagnosis: Diagnosis): SeerError | undefined {
  const required = diagnosis.problems.filter((problem) => problem.required);
  if (required.length > 0) {
    const code = required.some((problem) => problem.kind === 'program') ? 'dependency_missing' : 'not_ready';
    const nextAction = required.map((problem) => problem.fix).join(' ');
    return new SeerError(code, `missing: ${required.map((problem) => problem.name).join(', ')}`, { nextAction });
  }
  return diagnosis.windowReadable
    ? undefined
    : new SeerError('not_ready', 'no app window is on screen, so window access is unconfirmed');
}
