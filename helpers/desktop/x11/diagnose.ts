import { hasCode, SeerError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { withDeadline } from '../../base/time.ts';
import { busRepair } from '../atspi/index.ts';
import type { Diagnosis, Problem } from '../common/desktop.ts';
import { installCommand } from '../common/packages.ts';
import { installedLanguages } from '../ocr/tesseract.ts';
import type { Connection } from './connection.ts';
import { busHints } from './reader.ts';
import { isWaylandSession, WAYLAND_SUPPORT } from './wayland.ts';
import { listWindows } from './windows.ts';

const PROBE_MS = 10_000;

export async function diagnose(session: Session, x: Connection): Promise<Diagnosis> {
  const { env } = session;
  const [{ windows }, composite, damage, busFix, languages] = await Promise.all([
    listWindows(x),
    x.extension('composite'),
    x.extension('damage'),
    busHints(x, env).then(busRepair),
    workingLanguages(session),
  ]);
  const problems: Problem[] = [];
  if (!composite || !damage) {
    problems.push({
      kind: 'service',
      name: 'X11 Composite and DAMAGE extensions',
      required: true,
      affects: 'capturing windows',
      fix: 'Start the X server with "+extension Composite +extension DAMAGE", or use "seer run".',
    });
  }
  if (busFix) {
    problems.push({
      kind: 'service',
      name: 'accessibility bus (AT-SPI)',
      required: false,
      affects: 'inspect, assert and wait with --source ax, and naming what changed',
      fix: busFix,
    });
  }
  if (languages.length === 0) {
    problems.push({
      kind: 'program',
      name: 'tesseract',
      required: false,
      affects: 'reading text from pixels (--source ocr)',
      fix: installCommand('tesseract'),
    });
  }
  if (isWaylandSession(env)) {
    problems.push({
      kind: 'service',
      name: 'X11 session',
      required: false,
      affects: 'native Wayland windows',
      fix: WAYLAND_SUPPORT,
    });
  }
  return {
    frontmostProcess: windows.find((window) => window.frontmost)?.process ?? null,
    canQueryWindows: true,
    windowReadable: windows.length > 0,
    canCapture: Boolean(composite && damage),
    canReadElements: busFix === null,
    canReadText: languages.length > 0,
    problems,
  };
}

/** None if tesseract is missing, broken or stalls. */
async function workingLanguages(session: Session): Promise<string[]> {
  const stalled = new SeerError('subprocess_failed', 'tesseract stalled');
  try {
    return await withDeadline(PROBE_MS, stalled, session.signal, (signal) =>
      installedLanguages({ ...session, signal }),
    );
  } catch (error) {
    if (hasCode(error, 'dependency_missing', 'subprocess_failed', 'ocr_failed')) return [];
    throw error;
  }
}
