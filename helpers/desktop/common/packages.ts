import { findProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import type { Problem } from './desktop.ts';

/** The Debian package that holds each program Seer calls. */
const PACKAGES = {
  Xvfb: 'xvfb',
  'dbus-daemon': 'dbus',
  bwrap: 'bubblewrap',
  tesseract: 'tesseract-ocr',
  zenity: 'zenity',
  ffmpeg: 'ffmpeg',
  ffprobe: 'ffmpeg',
} as const;

export type KnownProgram = keyof typeof PACKAGES;

export function aptCommand(program: KnownProgram): string {
  return `sudo apt-get install ${PACKAGES[program]}`;
}

export function missingPrograms(session: Session, programs: KnownProgram[], affects: string, fix?: string): Problem[] {
  return programs
    .filter((name) => !findProgram(session, name))
    .map((name) => ({ kind: 'program', name, required: false, affects, fix: fix ?? aptCommand(name) }));
}
