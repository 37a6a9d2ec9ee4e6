import { join } from 'node:path';
import type { Backend } from '../common/backend.ts';
import { PS_TABLE } from '../processes/tables.ts';
import { INSTALL_FFMPEG, SYSTEM_PATH_HINT, sampleArguments } from './osascript.ts';

function cacheIn(home: string): string {
  return join(home, 'Library', 'Caches', 'Seer');
}

export const MAC_BACKEND: Backend = {
  open: async (session) => (await import('./index.ts')).openMacDesktop(session),
  openInputLock: async (session) => (await import('./input-lock.ts')).openInputLock(session),
  readText: async (session, image, request) => (await import('./vision.ts')).readText(image, request, session),
  sandbox: {
    program: 'sandbox-exec',
    installHint: SYSTEM_PATH_HINT,
    problems: async (session) => (await import('./sandbox.ts')).sandboxProblems(session),
    enclose: async (...args) => (await import('./sandbox.ts')).enclose(...args),
  },
  processes: PS_TABLE,
  launchesInactive: true,
  prepareLaunch: async (...args) => (await import('./launch.ts')).prepareLaunch(...args),
  keepSettings: async (session, command, work) =>
    (await import('./preferences.ts')).keepPreferences(session, command, cacheIn, work),
  ownAnswers: async (...args) => (await import('./own-answers.ts')).ownAnswers(...args),
  recorders: ['screencapture', 'ffmpeg'],
  ffmpegInstall: INSTALL_FFMPEG,
  desktopVariables: [],
  diagnoseOffline: () => ({ canReadText: false, problems: [] }),
  darkVariant: (command) => ({ command: [...command, '-AppleInterfaceStyle', 'Dark'] }),
  // Foundation ignores HOME, and takes its home from this.
  cleanVariables: async (_session, home) => ({ LANG: 'en_US.UTF-8', CFFIXED_USER_HOME: home }),
  clock: { variables: () => undefined, lack: 'Seer cannot set it on macOS' },
  sampleHasControls: true,
  sampleApp: (sample) => ({
    command: ['osascript', ...sampleArguments(sample)],
    installHint: SYSTEM_PATH_HINT,
  }),
  cacheFolder: (_env, home) => cacheIn(home),
  seenFolders(_env, home) {
    const folder = join(home, 'Library', 'Application Support', 'Seen');
    return {
      socket: join(folder, 'seen.sock'),
      captures: join(folder, 'Captures'),
      opener: 'open',
      maxSocketBytes: 103,
    };
  },
};
